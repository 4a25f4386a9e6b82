package claim

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Each file has the cues of one language. A line names a kind, and then lists its cues between commas.
// A cue is one or more words. Single words that end in "!" or "*" need no commas.
// "!" marks the form that gives an order, "*" a stem, "#" a number or a letter, and "_" any word.
//
// The lists are short on purpose. Words that no cue knows lead to a question, which costs one key.
//
//go:embed cues/*.txt
var cueFiles embed.FS

// A kind is what a cue says. It is the name that the files give it.
type kind string

type cue struct {
	words  []string
	kind   kind
	orders bool
}

// A hit is a cue in a sentence: it takes the words from start up to end.
type hit struct {
	*cue
	start, end int
}

// stemBytes is the length of the start of a word by which its cues are found.
const stemBytes = 3

func initial(word string) string { return word[:min(len(word), stemBytes)] }

var cuesByInitial = sync.OnceValue(func() map[string][]*cue {
	index := make(map[string][]*cue)
	names, _ := fs.Glob(cueFiles, "cues/*.txt") // the files are built in
	for _, name := range names {
		data, _ := cueFiles.ReadFile(name)
		for line := range strings.Lines(string(data)) {
			name, list, _ := strings.Cut(line, ":")
			for _, text := range splitCues(list) {
				c := &cue{kind: kind(name), orders: strings.HasSuffix(text, "!")}
				c.words = cueWords(strings.TrimSuffix(text, "!"))
				index[initial(c.words[0])] = append(index[initial(c.words[0])], c)
			}
		}
	}
	return index
})

func splitCues(list string) (cues []string) {
	for text := range strings.SplitSeq(list, ",") {
		if words := strings.Fields(text); strings.HasSuffix(words[0], "!") {
			cues = append(cues, words...)
		} else {
			cues = append(cues, strings.Join(words, " "))
		}
	}
	return cues
}

func cueWords(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		if first, _ := utf8.DecodeRuneInString(word); isUnspaced(first) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

// isUnspaced reports whether r is of a script with no spaces. Each of its characters counts as a word.
func isUnspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// hitsIn returns the cues among some words, in order.
func hitsIn(words []word) (hits []hit) {
	for i, w := range words {
		for _, c := range cuesByInitial()[initial(w.text)] {
			if end := i + len(c.words); end <= len(words) && slices.EqualFunc(c.words, words[i:end], matches) {
				hits = append(hits, hit{c, i, end})
			}
		}
	}
	return hits
}

func matches(pattern string, w word) bool {
	if stem, isStem := strings.CutSuffix(pattern, "*"); isStem {
		return strings.HasPrefix(w.text, stem)
	}
	if pattern == "_" {
		return w.text != ""
	}
	if pattern == "#" {
		return len(w.text) == 1 || strings.Contains("一二三", w.text) && w.text != ""
	}
	return pattern == w.text
}
