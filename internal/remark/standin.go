package remark

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/editblock/editblock/internal/lines"
)

// standInSigns spare most text the pattern, which cannot match without one of them.
var standInSigns = []string{"<", "our", "OUR", "***", "••", "xxxx", "XXXX", "...", "…", "edacted", "EDACTED", "\ufffd"}

// standIns matches a whole value that only marks the place of one. It is the first group, or the second.
var standIns = sync.OnceValue(func() *regexp.Regexp {
	const (
		secret = `key|token|secret|password`
		named  = `[<\[](?:your[-_ ][\w -]+|redacted|hidden)[>\]]|<[\w -]*(?:` + secret + `)>|your[-_][\w-]*(?:` + secret + `|here)`
		masked = `\**redacted\**|(?:[a-z]{1,4}[-_])?(?:\*{3,}|•{2,}|x{4,})|\x{FFFD}`
		dots   = `(?-i:[a-z]{1,4}[-_]\w*)?(?:\.\.\.|…)`
	)
	// Dots after a space are code in Python, and words in prose.
	return regexp.MustCompile(`(?i)(?:(?:["'=:]|[=:] )(` + named + `|` + masked + `)|["'=](` + dots + `))(?:["'@;]|,?$| +#)`)
})

// StandIn finds a value of the old text that gives way to a stand-in, such as "<your key>" or "***", in the
// fresh text. It returns the stand-in and the trimmed old line, or two empty strings.
func StandIn(old, fresh string) (standIn, lost string) {
	if old == "" || !containsAny(fresh, standInSigns) {
		return "", ""
	}
	const maxInLine = 8
	gone := Missing(old, fresh)
	slices.Sort(gone)
	for _, line := range Missing(fresh, old) {
		if len(gone) == 0 || !containsAny(line, standInSigns) {
			continue
		}
		for _, m := range standIns().FindAllStringSubmatchIndex(line, maxInLine) {
			start, end := max(m[2], m[4]), max(m[3], m[5])
			if i, _ := slices.BinarySearch(gone, line[:start]); i < len(gone) && hasValueAfter(gone[i], line[:start]) {
				return line[start:end], gone[i]
			}
		}
	}
	return "", ""
}

// hasValueAfter reports whether a line starts with a key, and goes on with a real value.
func hasValueAfter(line, key string) bool {
	value, ok := strings.CutPrefix(line, key)
	isNamed := strings.Trim(key, `"'-=: `) != ""
	return ok && isNamed && strings.Trim(value, `"',;) `) != "" && !standIns().MatchString(line)
}

// Missing returns the lines of text that the other has less often. They are trimmed, and not blank.
func Missing(text, other string) (missing []string) {
	counts := make(map[string]int)
	for line := range strings.Lines(other) {
		counts[lines.Trim(line)]++
	}
	for line := range strings.Lines(text) {
		line = lines.Trim(line)
		if counts[line]--; counts[line] < 0 && line != "" {
			missing = append(missing, line)
		}
	}
	return missing
}
