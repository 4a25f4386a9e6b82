package apply

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
	"github.com/editblock/editblock/internal/textenc"
)

// block places a Replace edit of whole lines.
func (p *planner) block(f *file) error {
	r := edit.Reading{Old: p.e.Old, New: p.e.New}
	if p.e.Doubt != nil {
		if f.text() == nil && len(p.e.Doubt.Readings) > 1 {
			r = p.chooseReading(f.doc, p.e.Doubt.Readings)
		}
		if err := p.checkDoubt(f, r); err != nil {
			return err
		}
	}
	if f.content != nil && !f.encoding.Plain() {
		r.Old, r.New = strings.TrimPrefix(r.Old, textenc.BOM), strings.TrimPrefix(r.New, textenc.BOM)
	}
	if lines.Blank(r.Old) {
		if f.text() == nil && f.doc.Len() < shortFile && lines.Blank(f.doc.String()) {
			return p.record(f, f.doc.Apply(0, match.Patch{Old: f.doc.Bare(0, f.doc.Len()), New: lines.Bare(r.New)}.Rows(), false, p.index))
		}
		return p.create(f, r.New)
	}
	if err := f.text(); err != nil {
		return err
	}
	if r.Old == r.New {
		p.correct("its new text equals its old text, so it changes nothing")
		return nil
	}
	return p.patch(f, match.Patch{Old: lines.Bare(r.Old), New: lines.Bare(r.New)}, p.e.StartLine)
}

// chooseReading returns the reading with the longest old text that the file
// holds. Each starts with the one before, so a binary search finds it.
func (p *planner) chooseReading(doc *match.Doc, readings []edit.Reading) edit.Reading {
	n := sort.Search(len(readings), func(i int) bool {
		return readings[i].Old != "" && len(p.placesOf(doc, lines.Bare(readings[i].Old), 1)) == 0
	})
	if n == 0 || n == len(readings) || readings[n-1].Old == "" {
		return readings[max(n-1, 0)]
	}
	// If the file goes on with a divider too, the longer reading was meant and has a slip in it,
	// unless the new text ends in the same title, which then keeps its underline.
	old, fresh := lines.Bare(readings[n-1].Old), lines.Bare(readings[n-1].New)
	divider, _, _ := strings.Cut(readings[n].Old[len(readings[n-1].Old):], "\n")
	if len(p.placesOf(doc, append(slices.Clip(old), divider), 1)) > 0 && fresh[len(fresh)-1] != old[len(old)-1] {
		return readings[n]
	}
	return readings[n-1]
}

// placesOf returns where the file holds some lines.
func (p *planner) placesOf(doc *match.Doc, old []string, limit int) []match.Place {
	return doc.Find(match.NewPattern(old), match.Search{Limit: limit, Ceiling: p.ceiling()})
}

// checkDoubt refuses markers that would reach the file, and a block that fits two files.
func (p *planner) checkDoubt(f *file, r edit.Reading) error {
	fresh := lines.Bare(r.New)
	for _, back := range p.e.Doubt.Markers {
		i := len(fresh) - 1 - back
		if i < 0 || back < 0 || f.text() == nil && f.doc.Has(fresh[i]) {
			continue
		}
		kind, _ := marker.Of(fresh[i])
		if kind != marker.Divider || !filekind.Prose(f.path) || !underlines(fresh, i) {
			return &refusal{
				kind: edit.MalformedEdit, located: true, problem: fmt.Sprintf("the block at reply line %d has the marker %s left over in its new text", p.e.ReplyLine, fresh[i]),
				hint: `write one ======= in each block, and a backslash before a marker that is content, as in \=======`,
			}
		}
	}
	if other := p.mentioned(); other != nil && other != f && !lines.Blank(r.Old) && f.text() == nil {
		if old := lines.Bare(r.Old); len(p.placesOf(other.doc, old, 1)) > 0 && len(p.placesOf(f.doc, old, 1)) > 0 {
			return p.refuse(edit.AmbiguousMatch, "names no file, and fits both this one and "+other.path+", which the text above it speaks of",
				"write the file's path on a line of its own above the block")
		}
	}
	return nil
}

// mentioned returns the text file that the prose above the edit speaks of, or nil.
func (p *planner) mentioned() *file {
	for name := p.e.Doubt.Mentioned; name != ""; _, name, _ = strings.Cut(name, " ") {
		if f, err := p.open(name); err == nil && f.text() == nil {
			return f
		}
	}
	return nil
}

// underlines reports whether line i stands under a title, or over one that is underlined too.
func underlines(text []string, i int) bool {
	title := func(n int) bool { return n >= 0 && n < len(text) && !lines.Blank(text[n]) && text[n] != text[i] }
	if title(i+1) && i+2 < len(text) && text[i+2] == text[i] && (i == 0 || lines.Blank(text[i-1])) {
		return true
	}
	return title(i-1) && (i == 1 || !title(i-2)) && len(text[i-1]) <= 80 && !strings.HasSuffix(text[i-1], ".")
}
