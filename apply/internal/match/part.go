package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A Part is a place where old text starts or ends inside a line.
type Part struct {
	Place
	head, tail string
}

// FindParts returns up to limit places where old stands between word boundaries.
func (d *Doc) FindParts(old []string, limit int) (parts []Part) {
	text := strings.Join(old, "\n")
	if lines.Blank(old[0]) || lines.Blank(old[len(old)-1]) {
		return nil
	}
	for _, r := range d.Around(text) {
		region := strings.Join(d.Bare(r.Start, r.End), "\n")
		budget := 8 * len(region) // overlapping matches inside words could be many and long
		for from, line := 0, r.Start; len(parts) < limit && budget > 0; budget -= len(text) {
			i := strings.Index(region[from:], text)
			if i < 0 {
				break
			}
			line += strings.Count(region[from:from+i], "\n")
			i, from = from+i, from+i+1
			if before, after := region[:i], region[i+len(text):]; apart(before, text) && apart(text, after) {
				tail, _, _ := strings.Cut(after, "\n")
				parts = append(parts, Part{Place{Start: line, End: line + len(old)}, before[strings.LastIndexByte(before, '\n')+1:], tail})
			}
		}
		if budget <= 0 {
			return nil // one place would prove nothing
		}
	}
	return parts
}

// apart reports whether a cut between two texts leaves words and operators whole.
func apart(left, right string) bool {
	l, _ := utf8.DecodeLastRuneInString(left)
	r, _ := utf8.DecodeRuneInString(right)
	const operator = "=+-*&|!"
	return (!isWord(l) || !isWord(r)) && (!strings.ContainsRune(operator, l) || !strings.ContainsRune(operator, r))
}

func isWord(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Rows fits a patch to the part. It reports false unless the rest of each line stays with that line.
func (part Part) Rows(p Patch) ([]edit.Line, bool) {
	if len(p.New) == 0 {
		return nil, false
	}
	// Only the first line lacks its indentation. A new one as shallow may lack it too, or not.
	shallow := func(line string) bool {
		return !lines.Blank(line) && !slices.Contains(p.Old[1:min(len(p.Old), 1000)], line) &&
			(len(p.Old) == 1 || len(lines.Indent(line)) < len(part.head+lines.Indent(p.Old[0])))
	}
	if part.head != "" && lines.Blank(part.head) && slices.ContainsFunc(p.New[1:], shallow) {
		return nil, false
	}
	lastOld, lastNew := len(p.Old)-1, len(p.New)-1
	if part.head != "" && !corresponds(p, 0, 0) || !lines.Blank(part.tail) && !corresponds(p, lastOld, lastNew) {
		return nil, false
	}
	whole := Patch{Old: slices.Clone(p.Old), New: slices.Clone(p.New)}
	whole.Old[0], whole.New[0] = part.head+whole.Old[0], part.head+whole.New[0]
	whole.Old[lastOld] += part.tail
	if corresponds(p, lastOld, lastNew) {
		whole.New[lastNew] += part.tail
	}
	return whole.Rows(), true
}

// corresponds reports whether an old line became the given new one, and no other.
func corresponds(p Patch, old, fresh int) bool {
	if p.Old[old] == p.New[fresh] || len(p.Old) == 1 && len(p.New) == 1 {
		return true
	}
	oldWords, newWords := countWords(p.Old[old:old+1]), countWords(p.New[fresh:fresh+1])
	score := oldWords.likeness(p.New[fresh : fresh+1])
	for i := range p.New {
		if i != fresh && oldWords.likeness(p.New[i:i+1]) >= score {
			return false
		}
	}
	for i := range p.Old {
		if i != old && newWords.likeness(p.Old[i:i+1]) >= score {
			return false
		}
	}
	return true
}
