//go:build !js

package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

// DefaultTimeout applies to a [Command] that gives none.
const DefaultTimeout = 10 * time.Minute

const (
	maxKeptBytes   = 1 << 20 // of the output's start, and again of its end
	maxQuotedBytes = 1500    // of the end of an output that names no place
	maxDiagnostics = 100
)

// A Command is the user's own build or test command. It must never come from a reply.
type Command struct {
	// Line is run by the system's shell.
	Line    string
	Timeout time.Duration
}

// Verify runs the command in dir. If it fails or times out, there is at least one diagnostic.
func (c Command) Verify(ctx context.Context, dir string) ([]edit.Diagnostic, error) {
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var out output
	cmd := shell(limited, c.Line)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &out, &out, time.Second
	err := cmd.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil, nil
	case limited.Err() != nil:
		message := fmt.Sprintf("the verify command timed out after %v", timeout)
		return append(locate(out.String(), dir), edit.Diagnostic{Message: message}), nil
	case !exited:
		return nil, fmt.Errorf("cannot run the verify command: %w", err)
	}
	found := locate(out.String(), dir)
	if len(found) > 0 {
		return found, nil
	}
	text := strings.TrimSpace(out.String())
	text = strings.ToValidUTF8(text[max(len(text)-maxQuotedBytes, 0):], "")
	return oneDiagnostic(0, 0, strings.TrimSpace(fmt.Sprintf("the verify command failed (%v)\n%s", exit, text)))
}

// output keeps the start and the end of what a command prints.
type output struct{ head, tail []byte }

func (o *output) Write(data []byte) (int, error) {
	n := min(len(data), maxKeptBytes-len(o.head))
	o.head, o.tail = append(o.head, data[:n]...), append(o.tail, data[n:]...)
	if len(o.tail) > 2*maxKeptBytes {
		o.tail = slices.Delete(o.tail, 0, len(o.tail)-maxKeptBytes)
	}
	return len(data), nil
}

func (o *output) String() string {
	return patterns().colour.ReplaceAllString(string(o.head)+string(o.tail), "")
}

type patternSet struct {
	colour *regexp.Regexp
	// Each place has a file, a line, a column and a message.
	places []*regexp.Regexp
}

var patterns = sync.OnceValue(func() patternSet {
	const file = `((?:[A-Za-z]:)?[^\s:()"][^:()"]*\.\w+|[\w./-]*/[\w.-]+|[A-Z]\w*file)`
	return patternSet{regexp.MustCompile(`\x1b\[[0-9;]*m`), []*regexp.Regexp{
		regexp.MustCompile(`^\s*(?:--> |vet: |Error: |\[ERROR\] )?` + file + `:(\d+)(?::(\d+))?(?::\s*|\s+|$)(.*)`),
		regexp.MustCompile(`^\s*` + file + `\((\d+),(\d+)\): (.*)`),
	}}
})

// locate reads the places that compilers and test runners print, such as "a.go:3:4: undefined: x".
// A place with no message takes the line above it, as Rust prints them.
func locate(text, dir string) (found []edit.Diagnostic) {
	previous := ""
	for line := range strings.Lines(text) {
		line = phrase.Clip(strings.TrimRight(line, "\r\n"), 1000)
		for _, pattern := range patterns().places {
			m := pattern.FindStringSubmatch(line)
			if m == nil || len(found) == maxDiagnostics || isNumber(m[1]) {
				continue
			}
			d := edit.Diagnostic{File: filepath.Clean(m[1]), Message: cmp.Or(m[4], previous)}
			if inside, err := filepath.Rel(dir, d.File); err == nil && filepath.IsLocal(inside) {
				d.File = inside
			}
			d.File = filepath.ToSlash(d.File)
			d.Line, _ = strconv.Atoi(m[2]) // 0 is unknown
			d.Column, _ = strconv.Atoi(m[3])
			found = append(found, d)
			break
		}
		previous = line
	}
	return found
}

// isNumber tells a time or a version from a file's name.
func isNumber(text string) bool { return strings.Trim(text, "0123456789.") == "" }
