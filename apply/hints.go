package apply

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

const (
	// mostDetailed is how many conflicts get hints that take a search.
	mostDetailed = 100
	mostQuoted   = 12
	longestLine  = 160
	// A place must share this much of its words to count as a near miss.
	leastLikeness = 0.2
)

func (p *planner) detailed() bool { return len(p.plan.Conflicts) < mostDetailed }

// quote shows lines of a file, numbered as on disk. Those that the reply added get a plus.
func quote(doc *match.Doc, start, end int) string {
	var b strings.Builder
	for pos := max(start, 0); pos < min(end, doc.Len()); pos++ {
		number := "+"
		if doc.Newest(pos, pos+1) < 0 {
			number = strconv.Itoa(doc.Number(pos))
		}
		fmt.Fprintf(&b, "%5s | %s\n", number, phrase.Clip(lines.Chomp(doc.Line(pos)), longestLine))
	}
	return strings.TrimSuffix(b.String(), "\n")
}

func firstDifference(a, b []string) (i int) {
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return i
}

func (p *planner) notFound(f *file, old []string) *refusal {
	r := p.refuse(notFoundKind(p.e), "is not in the file", "read the file again, and copy the old lines exactly")
	if !p.detailed() {
		return r
	}
	if misses := nearest(f.doc, old); len(misses) > 0 {
		r.hint = "copy the old lines exactly as the file has them.\n" + describe(f.doc, old, misses)
		for _, miss := range misses {
			r.candidates = append(r.candidates, f.doc.Number(miss.Start))
		}
	}
	if other := p.holder(f, old); other != "" {
		r.hint = "it is in " + phrase.Clip(other, longestPath) + "; if that file is meant, name it. If not, " + r.hint
	}
	return r
}

// nearest returns up to three near misses that do not overlap.
func nearest(doc *match.Doc, old []string) (best []match.Miss) {
	for _, miss := range doc.Nearest(old) {
		if len(best) == 3 || miss.Likeness < leastLikeness || len(best) > 0 && miss.Likeness < best[0].Likeness*0.8 {
			break
		}
		if !slices.ContainsFunc(best, func(m match.Miss) bool { return m.Start < miss.End && miss.Start < m.End }) {
			best = append(best, miss)
		}
	}
	return best
}

// describe quotes the near misses, as far as a hint has room, and the first line that differs.
func describe(doc *match.Doc, old []string, misses []match.Miss) string {
	var b strings.Builder
	for n, miss := range misses {
		i, pos := difference(doc, old, miss.Start)
		var part string
		for height := mostQuoted; height > 0 && (part == "" || len(part) > longestHint/2); height -= 3 {
			start := max(miss.Start, min(pos-height/2, miss.End-height))
			part = quote(doc, start, max(min(start+height, miss.End), pos+1))
		}
		switch {
		case n > 0 && b.Len()+len(part) < longestHint-400:
			fmt.Fprintf(&b, "\nAlso near, at line %d:\n%s", doc.Number(miss.Start), part)
		case n > 0:
		case pos < doc.Len():
			yours, its := excerpts(old[i], lines.Chomp(doc.Line(pos)))
			fmt.Fprintf(&b, "The nearest place is at line %d:\n%s\nThe first line that differs is %d:\n  yours | %s\n   file | %s",
				doc.Number(miss.Start), part, doc.Number(pos), yours, its)
		default:
			fmt.Fprintf(&b, "The nearest place is at line %d:\n%s\nThe file ends before your line: %s", doc.Number(miss.Start), part, phrase.Clip(old[i], longestLine))
		}
	}
	return b.String()
}

// difference returns the first old line and the file's line that differ in more
// than spacing, or failing that the first that differ at all.
func difference(doc *match.Doc, old []string, start int) (i, pos int) {
	for pos = start; i < len(old) && pos < doc.Len(); {
		switch yours, its := lines.Trim(old[i]), lines.Trim(doc.Line(pos)); {
		case yours == its:
			i, pos = i+1, pos+1
		case yours == "":
			i++
		case its == "":
			pos++
		default:
			return i, pos
		}
	}
	if i == len(old) {
		i = min(firstDifference(old, doc.Bare(start, min(start+len(old), doc.Len()))), len(old)-1)
		pos = start + i
	}
	return i, pos
}

// excerpts shortens two long lines around the place where they part.
func excerpts(a, b string) (string, string) {
	if skip := lines.CommonPrefix(a, b) - longestLine/2; skip > longestLine/4 {
		a, b = "…"+strings.ToValidUTF8(a[skip:], ""), "…"+strings.ToValidUTF8(b[skip:], "")
	}
	return phrase.Clip(a, longestLine), phrase.Clip(b, longestLine)
}

// holder returns another file of the reply that has the old text, or "".
func (p *planner) holder(f *file, old []string) string {
	for _, other := range p.files[:min(len(p.files), 500)] {
		if other != f && other.content != nil && other.doc != nil && len(p.placesOf(other.doc, old, 1)) > 0 {
			return other.path
		}
	}
	return ""
}

// literalMiss explains why text does not match byte for byte.
func (p *planner) literalMiss(f *file, text string) *refusal {
	old := lines.Bare(text)
	if f.doc.Edited() {
		for _, place := range occurrences(f.doc.Original(), text, true).places {
			if by := f.doc.Blame(place); by >= 0 {
				return p.changedBy(f, by, place.Start+1, old)
			}
		}
	}
	r := p.notFound(f, old)
	if !p.detailed() {
		return r
	}
	if crlf := withEndings(text, "\r\n"); crlf != text && occurrences(f.doc, crlf, true).count > 0 {
		r.hint = `only whitespace differs: the file's lines end in \r\n, and the text must match byte for byte`
	} else if misses := f.doc.Nearest(old); len(misses) > 0 && strings.Contains(lines.Squeeze(f.doc.Bare(misses[0].Start, misses[0].End)...), lines.Squeeze(old...)) {
		r.hint = "only whitespace differs; " + r.hint
	}
	return r
}

func (p *planner) changedBy(f *file, by, line int, old []string) *refusal {
	r := p.refuse(edit.CascadingEdit, fmt.Sprintf("was at line %d until edits[%d], at reply line %d, changed it", line, by, p.edits[by].ReplyLine),
		"join the two edits into one, or quote the text as the earlier edit leaves it")
	if r.candidates = []int{line}; p.detailed() {
		if misses := nearest(f.doc, old); len(misses) > 0 {
			r.hint += ":\n" + quote(f.doc, misses[0].Start, min(misses[0].End, misses[0].Start+mostQuoted/2))
		}
	}
	return r
}
