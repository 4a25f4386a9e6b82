package claim

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/parse/internal/markdown"
)

// A word is one of a sentence. A name from the code or of a file counts as one, and has no text.
type word struct {
	text       string // in lower case
	code, file string
	clause     int
}

// A sentence is cut into words, and knows its cues.
type sentence struct {
	markdown.Paragraph
	words []word
	hits  []hit
	// isStep says that it is one of the steps that a list describes the code with.
	isStep bool
	// stop is the mark that ends it, or 0.
	stop rune
}

// sentencesOf returns the sentences of a passage that have words or names.
func sentencesOf(passage string) (list []*sentence) {
	for _, p := range markdown.Read(passage) {
		for _, text := range split(p.Text) {
			s := &sentence{Paragraph: p, words: wordsOf(text)}
			s.Text, s.hits = strings.TrimSpace(text), hitsIn(s.words)
			s.stop, _ = utf8.DecodeLastRuneInString(strings.TrimRight(text, "*_ \n\u00a0"))
			if len(s.words) > 0 {
				list = append(list, s)
			}
		}
	}
	return list
}

// split cuts a paragraph at the ends of its sentences. A line ends one too, unless the next goes on in lower case.
func split(text string) (list []string) {
	start, quoted := 0, false
	for i, r := range text {
		quoted = quoted != (r == '`')
		end := i + utf8.RuneLen(r)
		if quoted || r == utf8.RuneError {
			continue
		}
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[end:], "*"))
		isStop := strings.ContainsRune(".!?", r) && next == ' ' && !isAbbreviation(text[start:i])
		if isStop || strings.ContainsRune("。！？", r) || r == '\n' && !unicode.IsLower(next) {
			list, start = append(list, text[start:end]), end
		}
	}
	return append(list, text[start:])
}

// isAbbreviation reports whether a full stop after text is that of "e.g." or of a number in a list.
func isAbbreviation(text string) bool {
	last := text[strings.LastIndexAny(text, " (*")+1:]
	return last == "e.g" || last == "i.e" || last == "etc" || len(last) < 3 && strings.Trim(last, "0123456789") == ""
}

func wordsOf(text string) (words []word) {
	files, clause := pathname.InSentence(text), 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		w, end := word{clause: clause}, at+size
		switch {
		case r == '`':
			end = at + 1 + max(0, strings.IndexByte(text[at+1:], '`')) + 1
			w.code = strings.Trim(text[at:min(end, len(text))], "`")
		case len(files) > 0 && files[0].Offset <= at && (unicode.IsLetter(r) || r == '.'):
			end = at + size + max(0, strings.IndexFunc(text[at+size:]+" ", endsPath))
		case isUnspaced(r):
			w.text = string(r)
		case isInWord(r):
			end = at + strings.IndexFunc(text[at:]+" ", func(r rune) bool { return !isInWord(r) || isUnspaced(r) })
			if w.text = strings.ToLower(text[at:end]); isIdentifier(text[at:end]) {
				w.text, w.code = "", text[at:end]
			}
		case strings.ContainsRune(",;:()，；：（）—–", r) || strings.HasPrefix(text[at:], " - "):
			clause++
			w.clause = clause
		}
		for len(files) > 0 && files[0].Offset < end && end > at+size {
			w, files = word{file: files[0].Name, clause: clause}, files[1:]
		}
		// The number of a step is no word.
		isNumber := len(words) == 0 && strings.Trim(w.text, "0123456789") == "" && w.code+w.file == ""
		if w != (word{clause: clause}) && !isNumber {
			words = append(words, w)
		}
		at = end
	}
	return words
}

func isInWord(r rune) bool { return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit) }

func endsPath(r rune) bool {
	return unicode.IsSpace(r) || isUnspaced(r) || strings.ContainsRune(",;:*，：）", r)
}

// isIdentifier reports whether a plain word is a name from the code, as "load_all" and "CartItem" are.
func isIdentifier(text string) bool {
	inner := strings.Trim(text, "_")
	hasLower := strings.ContainsFunc(inner, unicode.IsLower)
	return strings.Contains(inner, "_") || hasLower && strings.ContainsFunc(inner[1:], unicode.IsUpper)
}

// find returns the last cue of one of some kinds, or nil.
func (s *sentence) find(kinds ...kind) *hit {
	for n := range slices.Backward(s.hits) {
		if slices.Contains(kinds, s.hits[n].kind) {
			return &s.hits[n]
		}
	}
	return nil
}

func (s *sentence) has(kinds ...kind) bool { return s.find(kinds...) != nil }

// is reports whether all of the sentence is one cue of a kind, as a label such as "After:" is. An aside in brackets may follow.
func (s *sentence) is(k kind) bool {
	return slices.ContainsFunc(s.hits, func(h hit) bool {
		isAll := h.end == len(s.words) || s.words[h.end].clause > s.words[h.start].clause && strings.Contains(s.Text, "(")
		return h.kind == k && isAll && (h.start == 0 || s.opens(h.start) && h.end-h.start > 1)
	})
}

// endingAt returns a cue of a kind that ends right before word i, or nil.
func (s *sentence) endingAt(i int, k kind) *hit {
	if n := slices.IndexFunc(s.hits, func(h hit) bool { return h.kind == k && h.end == i }); n >= 0 {
		return &s.hits[n]
	}
	return nil
}

// follows reports whether a cue of a kind stands before word i, articles aside.
func (s *sentence) follows(i int, k kind) bool {
	for s.endingAt(i, k) == nil {
		article := s.endingAt(i, "article")
		if article == nil {
			return false
		}
		i = article.start
	}
	return true
}

// startsClause reports whether word i is the first of its clause.
func (s *sentence) startsClause(i int) bool {
	return i == 0 || s.words[i-1].clause != s.words[i].clause
}

// opens reports whether word i stands where the verb of an order does: first, after an opener, or after "in a.py".
func (s *sentence) opens(i int) bool {
	afterFile := i > 0 && s.words[i-1].file != "" && (i < 3 || s.startsClause(i-2))
	return s.startsClause(i) || s.endingAt(i, "opener") != nil || afterFile
}

// isNegated reports whether a word such as "not" stands in the clause before word i.
func (s *sentence) isNegated(i int) bool {
	isBefore := func(k kind) bool {
		return slices.ContainsFunc(s.hits, func(h hit) bool {
			return h.kind == k && (h.end <= i || k == "reminder" && h.start == i) && s.words[h.start].clause == s.words[i].clause
		})
	}
	return isBefore("negation") && !isBefore("reminder")
}

// plainWords counts the words that are no names. Two characters of a script with no spaces count as one.
func (s *sentence) plainWords() int {
	halves := 0
	for _, w := range s.words {
		if first, _ := utf8.DecodeRuneInString(w.text); isUnspaced(first) {
			halves++
		} else if w.text != "" {
			halves += 2
		}
	}
	return (halves + 1) / 2
}

func (s *sentence) leadsIn() bool { return s.stop == ':' || s.stop == '：' }
