//go:build !js

package check

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/editblock/editblock/edit"
)

// native has the checkers that WebAssembly lacks, since they are large or start a program.
var native = []Checker{
	{[]string{"go"}, parseGo},
	{[]string{"yaml", "yml"}, parseYAML},
	{[]string{"toml"}, parseTOML},
	{[]string{"py", "pyi"}, parsePython},
	{[]string{"js", "mjs", "cjs"}, parseJavaScript},
}

func parseGo(_ context.Context, path, text string) (found []edit.Diagnostic, _ error) {
	_, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	list, ok := errors.AsType[scanner.ErrorList](err)
	if !ok {
		return nil, err
	}
	for _, e := range list {
		found = append(found, edit.Diagnostic{Line: e.Pos.Line, Column: e.Pos.Column, Message: e.Msg})
	}
	return found, nil
}

func parseYAML(_ context.Context, _, text string) ([]edit.Diagnostic, error) {
	// A node keeps aliases unexpanded, and unknown tags unjudged.
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		err := decoder.Decode(new(yaml.Node))
		if errors.Is(err, io.EOF) {
			return nil, nil
		}
		if err != nil {
			message, line := strings.TrimPrefix(err.Error(), "yaml: "), 0
			if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
				_, message, _ = strings.Cut(message, ": ")
			}
			return oneDiagnostic(line, 0, message)
		}
	}
}

func parseTOML(_ context.Context, _, text string) ([]edit.Diagnostic, error) {
	if tooDeep(text) {
		return nil, ErrUnavailable
	}
	var document map[string]any // a struct would hide keys that are defined twice
	err := toml.Unmarshal([]byte(text), &document)
	if err == nil {
		return nil, nil
	}
	var line, column int
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column = fault.Position()
	}
	return oneDiagnostic(line, column, strings.TrimPrefix(err.Error(), "toml: "))
}
