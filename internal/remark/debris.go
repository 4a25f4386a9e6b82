package remark

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// A debrisMark is something that a chat or a viewer leaves inside a line.
type debrisMark struct {
	// sign is in each match of pattern. Text that has it already may gain more.
	sign    string
	pattern func() *regexp.Regexp
	// inQuotes says that it is debris in a string too. Others may be a test's data there.
	inQuotes bool
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var debrisMarks = [...]debrisMark{
	{sign: "[cite", pattern: lazily(`\[cite(?:_start|: \d[\d, -]*)\]`)},
	{sign: "[oaicite:", pattern: lazily(`\[oaicite:\d+\]`)},
	{sign: "†", pattern: lazily(`【[\d:]+†[^】]*】`)},
	{sign: "\ufffd", pattern: lazily(`[\pL\x{FFFD}]\x{FFFD}|\x{FFFD}\pL`), inQuotes: true},
}

// Debris returns what a chat or a viewer has left in fresh text, or "". The text goes into the
// file called name at a position, and had reports whether that file held some string before.
func Debris(name, fresh string, pos int, had func(string) bool) string {
	for _, mark := range debrisMarks {
		if !strings.Contains(fresh, mark.sign) || had(mark.sign) {
			continue
		}
		for line := range strings.Lines(fresh) {
			at := mark.pattern().FindStringIndex(line)
			if at != nil && (mark.inQuotes || !isQuoted(line[:at[0]], line[at[1]:])) {
				return line[at[0]:at[1]]
			}
		}
	}
	first, rest, isSeveral := strings.Cut(fresh, "\n")
	isFenced := pos == 0 && strings.HasPrefix(first, "```") && strings.HasSuffix(lines.TrimRight(rest), "```")
	if isSeveral && (isFenced || isNumbered(fresh, pos)) && filekind.LanguageOf(name) != "" && !filekind.Prose(name) {
		return lines.Trim(first)
	}
	return ""
}

func isQuoted(before, after string) bool {
	return slices.ContainsFunc([]string{`"`, "'", "`"}, func(quote string) bool {
		return strings.Count(before, quote)%2 == 1 && strings.Contains(after, quote)
	})
}

// isNumbered reports whether each line of text starts with its own number, as a viewer shows it.
func isNumbered(text string, pos int) bool {
	for line := range strings.Lines(text) {
		pos++
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), strconv.Itoa(pos))
		if !ok || !lines.HasAnyPrefix(rest, "\t", "|", " |", "→") {
			return false
		}
	}
	return true
}
