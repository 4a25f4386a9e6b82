package pattern

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/editblock/editblock/internal/phrase"
)

// A user's pattern holds in each of these dialects, so that "*.{pem,key}" and
// "app/[id]/**" match what they seem to, as well as what git makes of them.
var dialects = []dialect{asGit, {classes: true, alternatives: true}, {}}

// Limits are the paths that a user denies and allows. The zero value has none.
type Limits struct {
	deny  List
	allow []string
	// Allowed are the patterns to allow, as they were given.
	Allowed []string
}

// NewLimits reads a user's patterns, and refuses one that can match nothing.
// root is the absolute path of the folder that they are for, or "".
func NewLimits(allow, deny []string, root string) (Limits, error) {
	l := Limits{Allowed: allow}
	for _, text := range allow {
		if err := l.addAllowed(text, root); err != nil {
			return Limits{}, fmt.Errorf("the pattern %q %w", text, err)
		}
	}
	for _, text := range deny {
		if err := l.addDenied(text, root); err != nil {
			return Limits{}, fmt.Errorf("the pattern %q %w", text, err)
		}
	}
	return l, nil
}

// Denies reports whether a path is denied.
func (l Limits) Denies(name string, isFolder bool) bool {
	return len(l.deny) > 0 && l.deny.Covers(fold(name), isFolder)
}

// Allows reports whether a file is allowed. With no patterns, all are.
func (l Limits) Allows(name string) bool {
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) }
	return len(l.allow) == 0 || slices.ContainsFunc(l.allow, matches)
}

// fold makes equal the spellings that are usually one file on this system.
func fold(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(norm.NFC.String(name))
	}
	return name
}

func (l *Limits) addDenied(text, root string) error {
	text, negated := strings.CutPrefix(text, "!")
	if negated && len(l.deny) == 0 {
		return errors.New("makes an exception, and nothing is denied before it")
	}
	lines, err := readings(text, root)
	if negated && err == nil {
		lines = lines[:1] // what opens a path is not read generously
	}
	first := len(l.deny)
	for _, line := range lines {
		for _, d := range dialects {
			r := newRule(fold(line), negated, d)
			if doublestar.ValidatePattern(r.glob) && !slices.Contains(l.deny[first:], r) {
				l.deny = append(l.deny, r)
			}
		}
	}
	return err
}

// addAllowed reads a pattern from the root, and lets only a plain name or a
// final slash cover a whole folder. As in a .gitignore, it would open more than it seems to.
func (l *Limits) addAllowed(text, root string) error {
	if strings.HasPrefix(text, "!") {
		return errors.New("cannot take a path out of those allowed; deny that path")
	}
	lines, err := readings(text, root)
	if err != nil {
		return err
	}
	line, foldersOnly := strings.CutSuffix(strings.TrimPrefix(lines[0], "/"), "/")
	for _, d := range dialects {
		glob := d.translate(line)
		if !doublestar.ValidatePattern(glob) || slices.Contains(l.allow, glob) {
			continue
		}
		if !foldersOnly {
			l.allow = append(l.allow, glob)
		}
		if foldersOnly || !strings.ContainsAny(line, "*?") {
			l.allow = append(l.allow, glob+"/**/*")
		}
	}
	return nil
}

// readings returns the lines of a .gitignore that a pattern may stand for, likeliest first.
func readings(text, root string) ([]string, error) {
	text = trimSpaces(filepath.ToSlash(text))
	if err := check(text); err != nil {
		return nil, err
	}
	line := path.Clean(text)
	switch {
	case line == "." || line == "/":
		return []string{"**"}, nil
	case line == ".." || strings.HasPrefix(line, "../"):
		return nil, errors.New("leads outside the root")
	case strings.HasSuffix(text, "/"):
		line += "/"
	}
	switch {
	case root != "" && (path.IsAbs(text) || filepath.IsAbs(text)):
		return absoluteReadings(line, root)
	case strings.Contains(strings.TrimRight(text, "/"), "/") && line[0] != '/':
		line = "/" + line // cleaning "./a" must not make a bare name of it
	}
	return []string{line}, nil
}

// check refuses a pattern that git would pass over, or would read otherwise than it seems.
func check(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("is empty")
	case strings.Contains(text, "\n") || strings.ContainsFunc(text, phrase.Control):
		return errors.New("holds a line break or a control character; give each pattern on its own")
	case text[0] == '#':
		return errors.New(`is a comment; for a name that starts so, write \#`)
	case text == "~" || strings.HasPrefix(text, "~/"):
		return errors.New("starts with a ~ that no shell has expanded")
	case !doublestar.ValidatePattern(asGit.translate(text)):
		return errors.New("is malformed")
	}
	for _, rest, ok := strings.Cut(text, `\`); ok; _, rest, ok = strings.Cut(rest[1:], `\`) {
		if !strings.ContainsAny(rest[:1], `*?[]{},\!#^- `) {
			return errors.New("has a backslash that escapes nothing; separate folders with /")
		}
	}
	return nil
}
