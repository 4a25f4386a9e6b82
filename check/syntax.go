// Package check judges planned files by their syntax, and edited folders by the
// user's own command. Its methods fit the Check and Verify of editblock.Options.
package check

import (
	"context"
	"errors"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/textenc"
)

// ErrUnavailable is what a [Checker] returns when it cannot judge a file.
var ErrUnavailable = errors.New("no checker is available")

// A Checker parses one kind of file.
type Checker struct {
	// Extensions are in lower case, with no dot.
	Extensions []string
	// Parse returns the errors in text, which is UTF-8 with no byte order mark.
	// It need not fill in their File.
	Parse func(ctx context.Context, path, text string) ([]edit.Diagnostic, error)
}

var builtIn = [...]Checker{
	{[]string{"json", "ipynb"}, parseJSON},
	{[]string{"sh", "bash"}, parseShell},
}

// Syntax checks Go, JSON, YAML, TOML and shell with real parsers, and Python and
// JavaScript where python3 and node are installed. It never runs the file.
// An interpreter stays open for the next file, until it has been idle for ten seconds.
type Syntax struct {
	// Extra checkers are tried before the built-in ones.
	Extra []Checker
}

// Check returns the errors that after has and before did not, and whether the file could be checked.
func (s Syntax) Check(
	ctx context.Context, path, before, after string,
) (found []edit.Diagnostic, checked bool, err error) {
	checkers := slices.Concat(s.Extra, builtIn[:], native)
	i := slices.IndexFunc(checkers, func(c Checker) bool { return slices.Contains(c.Extensions, filekind.Ext(path)) })
	if i < 0 {
		return nil, false, nil
	}
	before, after = textOf(before), textOf(after)
	found, err = checkers[i].Parse(ctx, path, after)
	if len(found) > 0 && err == nil && before != "" {
		var old []edit.Diagnostic
		old, err = checkers[i].Parse(ctx, path, before)
		if len(old) > 0 {
			// A parser may stop at an old error, and say nothing of what follows.
			found = newErrors(found, old, linediff.Changes(lines.Bare(before), lines.Bare(after)))
			checked = len(found) > 0
			return withFile(found, path), checked, err
		}
	}
	if errors.Is(err, ErrUnavailable) {
		return nil, false, nil
	}
	return withFile(found, path), true, err
}

// textOf returns a file's text with no byte order mark, in UTF-8, and with no line ended by CR alone.
func textOf(data string) string { return lines.CRToLF(textenc.Input(data)) }

func withFile(found []edit.Diagnostic, path string) []edit.Diagnostic {
	for i := range found {
		found[i].File, found[i].Message = path, phrase.Clip(found[i].Message, 500)
	}
	return found
}

// newErrors returns the errors that a change has caused. An old error may have
// moved. One below an old error, on a line that did not change, was only hidden before.
func newErrors(found, old []edit.Diagnostic, changes []linediff.Change) []edit.Diagnostic {
	firstOld := old[0].Line
	return slices.DeleteFunc(found, func(d edit.Diagnostic) bool {
		first, last, changed := oldLines(d.Line, changes)
		i := slices.IndexFunc(old, func(o edit.Diagnostic) bool {
			samePlace := o.Line == 0 || o.Line >= first && o.Line <= last
			return samePlace && withoutNumbers(o.Message) == withoutNumbers(d.Message)
		})
		if i >= 0 {
			old = slices.Delete(old, i, i+1)
		}
		wasHidden := !changed && first >= firstOld && firstOld > 0
		return i >= 0 || wasHidden
	})
}

// oldLines returns the old lines that a new line stands for.
func oldLines(line int, changes []linediff.Change) (first, last int, changed bool) {
	shift := 0
	for _, c := range changes {
		if line > c.B && line <= c.BEnd {
			return c.A + 1, c.AEnd, true
		}
		if line > c.BEnd {
			shift = c.AEnd - c.BEnd
		}
	}
	return line + shift, line + shift, false
}

// withoutNumbers drops the digits of a message, which may name lines.
func withoutNumbers(message string) string {
	return string(slices.DeleteFunc([]byte(message), func(c byte) bool { return c >= '0' && c <= '9' }))
}
