package render

import (
	"regexp"
	"strings"
	"sync"

	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
)

// markWords shows in reverse video the words that differ between the removed lines at the
// start of diff and the added lines after them. A rewrite is left alone: all of it would be marked.
func markWords(diff []string) {
	const maxWords = 2_000
	old, before := signedRun(diff, "-")
	fresh, after := signedRun(diff[len(old):], "+")
	if len(fresh) == 0 || len(before)+len(after) > maxWords {
		return
	}
	changes, kept := linediff.Changes(before, after), len(lines.Squeeze(before...))
	for _, c := range changes {
		kept -= len(lines.Squeeze(before[c.A:c.AEnd]...))
	}
	if 3*kept < min(len(lines.Squeeze(before...)), len(lines.Squeeze(after...))) {
		return
	}
	for _, c := range changes {
		reverse(before[c.A:c.AEnd])
		reverse(after[c.B:c.BEnd])
	}
	for i, line := range strings.Split(strings.Join(before, ""), "\n")[:len(old)] {
		old[i] = "-" + strings.ReplaceAll(line, reverseOff+reverseOn, "")
	}
	for i, line := range strings.Split(strings.Join(after, ""), "\n")[:len(fresh)] {
		fresh[i] = "+" + strings.ReplaceAll(line, reverseOff+reverseOn, "")
	}
}

const reverseOn, reverseOff = "\x1b[7m", "\x1b[27m"

var wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pM\pN_]+|[ \t]+|(?s:.)`) })

// signedRun returns the lines at the start of diff that have a sign, and their words.
func signedRun(diff []string, sign string) (run, words []string) {
	n := 0
	for ; n < len(diff) && strings.HasPrefix(diff[n], sign); n++ {
		words = append(words, wordPattern().FindAllString(diff[n][1:]+"\n", -1)...)
	}
	return diff[:n], words
}

func reverse(words []string) {
	for i, word := range words {
		if word != "\n" {
			words[i] = reverseOn + word + reverseOff
		}
	}
}
