// Package pattern matches paths against the lines of a .gitignore, and against
// the patterns that a user denies or allows. It translates them for doublestar.
package pattern

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A rule is one line of a .gitignore.
type rule struct {
	// glob is for doublestar, and for a whole path.
	glob                 string
	negated, foldersOnly bool
}

// A List is the rules of a .gitignore, in order.
type List []rule

// Gitignore reads the text of a .gitignore. Like git, it passes over a malformed line.
func Gitignore(text string) (list List) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = trimSpaces(strings.TrimRight(line, "\r\n"))
		if line == "" || line[0] == '#' {
			continue
		}
		line, negated := strings.CutPrefix(line, "!")
		if r := newRule(line, negated, asGit); doublestar.ValidatePattern(r.glob) {
			list = append(list, r)
		}
	}
	return list
}

// Decide returns what the last rule that matches this very path says, if there is one.
func (l List) Decide(name string, isFolder bool) (matched, decided bool) {
	for _, r := range slices.Backward(l) {
		if (isFolder || !r.foldersOnly) && doublestar.MatchUnvalidated(r.glob, name) {
			return !r.negated, true
		}
	}
	return false, false
}

// Covers reports whether git would ignore a path: for itself, or for a folder above it.
func (l List) Covers(name string, isFolder bool) bool {
	if len(l) == 0 || name == "." {
		return false
	}
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		if matched, _ := l.Decide(name[:i], true); matched {
			return true
		}
	}
	matched, _ := l.Decide(name, isFolder)
	return matched
}

// trimSpaces takes off the spaces at the end of a line, but for an escaped one.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if trimmed != line && backslashes%2 == 1 {
		return trimmed + " "
	}
	return trimmed
}

func newRule(line string, negated bool, d dialect) rule {
	line, foldersOnly := strings.CutSuffix(line, "/")
	glob := d.translate(strings.TrimPrefix(line, "/"))
	if !strings.Contains(line, "/") {
		glob = "**/" + glob
	}
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // to git, "a/**" is what is inside a, and not a itself
	}
	return rule{glob, negated, foldersOnly}
}
