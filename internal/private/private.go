// Package private hides the values of files that hold credentials, such as .env.
package private

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/editblock/editblock/internal/lines"
)

const hidden = "***"

// A variable's name is all that is surely no secret. The value must follow, since Base64 ends in "=" too.
var variable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*(?:export )?[A-Z][A-Z0-9_]*\s*=)\s*[^=\s]`)
})

// Mask returns lines of a private file with nothing left but the names of variables.
func Mask(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if name := variable().FindStringSubmatch(line); name != nil {
			b.WriteString(name[1])
		}
		if !lines.Blank(line) {
			b.WriteString(hidden)
		}
		b.WriteString(lines.Ending(line))
	}
	return b.String()
}

// Scrubber returns a replacer that hides the values of some private files in any other text.
func Scrubber(texts []string) *strings.Replacer {
	const minLength = 6 // shorter ones, such as "true" and "8080", stand everywhere
	var values, pairs []string
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		if name, value, ok := strings.Cut(line, "="); ok && !lines.Blank(strings.Trim(value, "=")) {
			if len(lines.Trim(value)) < minLength {
				pairs = append(pairs, lines.Trim(line), lines.Trim(name)+"="+hidden) // with its name, a short one is plain
			}
			line = value
		}
		// A program may print a value whole, or only the password of a URL.
		isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\r\n\"',:@/", r) }
		values = append(values, strings.Trim(line, " \t\r\n\"'"))
		if !strings.HasPrefix(line, "#") {
			values = append(values, strings.FieldsFunc(line, isSeparator)...)
		}
	}
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for _, value := range values {
		if len(value) >= minLength {
			pairs = append(pairs, value, hidden)
		}
	}
	return strings.NewReplacer(pairs...)
}
