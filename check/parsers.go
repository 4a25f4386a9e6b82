package check

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/editblock/editblock/edit"
)

func oneDiagnostic(line, column int, message string) ([]edit.Diagnostic, error) {
	return []edit.Diagnostic{{Line: line, Column: column, Message: message}}, nil
}

// commentedJSON are parts of the paths of JSON files that may have comments.
var commentedJSON = []string{"tsconfig", "jsconfig", ".vscode/", "devcontainer"}

func parseJSON(_ context.Context, path, text string) ([]edit.Diagnostic, error) {
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	fault, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return nil, err
	}
	if slices.ContainsFunc(commentedJSON, func(part string) bool { return strings.Contains(path, part) }) {
		return nil, ErrUnavailable
	}
	read := text[:max(fault.Offset-1, 0)]
	return oneDiagnostic(strings.Count(read, "\n")+1, len(read)-strings.LastIndexByte(read, '\n'), fault.Error())
}

func parseShell(_ context.Context, _, text string) ([]edit.Diagnostic, error) {
	if tooDeep(text) || len(text) > maxShellBytes {
		return nil, ErrUnavailable
	}
	_, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		return oneDiagnostic(int(fault.Pos.Line()), int(fault.Pos.Col()), fault.Text)
	}
	if err != nil {
		return nil, ErrUnavailable // it is in another shell's dialect
	}
	return nil, nil
}

// These limits keep the TOML and shell parsers from overflowing the stack.
const (
	maxNesting    = 10_000
	maxShellBytes = 4 << 20
)

func tooDeep(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth <= maxNesting; i++ {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return depth > maxNesting
}
