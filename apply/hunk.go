package apply

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

func patchOf(rows []edit.Line) match.Patch {
	p := match.Patch{Old: make([]string, 0, len(rows)), New: make([]string, 0, len(rows)), Ops: make([]edit.Op, len(rows))}
	for i, row := range rows {
		text := lines.Chomp(row.Text)
		if p.Ops[i] = row.Op; row.Op != edit.Add {
			p.Old = append(p.Old, text)
		}
		if row.Op != edit.Remove {
			p.New = append(p.New, text)
		}
	}
	return p
}

// side returns the text of a hunk without the lines of one operation.
func side(rows []edit.Line, without edit.Op) string {
	var b strings.Builder
	for _, row := range rows {
		if row.Op != without {
			b.WriteString(row.Text)
		}
	}
	return b.String()
}

// hunk places one hunk of a diff.
func (p *planner) hunk(f *file) error {
	patch := patchOf(p.e.Lines)
	if f.content == nil && len(patch.Old) == 0 && p.e.StartLine == 1 {
		return p.create(f, side(p.e.Lines, edit.Remove)) // "@@ -0,0" says that there was nothing
	}
	if err := f.text(); err != nil {
		return err
	}
	if !f.encoding.Plain() && showsEncoding(patch) {
		if done, err := p.rawHunk(f); done {
			return err
		}
		for _, list := range [...][]string{patch.Old, patch.New} {
			if len(list) > 0 {
				list[0] = strings.TrimPrefix(list[0], textenc.BOM)
			}
		}
	}
	switch {
	case len(patch.Old) == 0:
		return p.insert(f, patch)
	case slices.Equal(patch.Old, patch.New) && side(p.e.Lines, edit.Add) == side(p.e.Lines, edit.Remove):
		places := p.placesOf(f.doc, patch.Old, 2)
		if len(places) == 0 && len(match.Texts(p.e.Lines, edit.Add)) == 0 {
			return p.notFound(f, patch.Old) // these may be new lines that lost their signs
		} else if len(places) == 1 {
			p.section.advance(places[0], match.Effect{End: places[0].End})
		}
		p.correct("its new text equals its old text, so it changes nothing")
		return nil
	}
	return p.patch(f, patch, p.e.StartLine)
}

// showsEncoding reports whether a hunk quotes a byte order mark, or lines that end in a lone CR.
func showsEncoding(patch match.Patch) bool {
	shows := func(line string) bool { return strings.HasPrefix(line, textenc.BOM) || strings.Contains(line, "\r") }
	return slices.ContainsFunc(patch.Old, shows)
}

// rawHunk applies a hunk that a program made from the file's bytes, if it fits them at its stated line.
func (p *planner) rawHunk(f *file) (bool, error) {
	doc, pos := match.New(f.bytes()), p.e.StartLine-1+p.section.growth
	if p.e.StartLine < 1 || !p.fitsAsWritten(doc, pos) {
		return false, nil
	}
	effect := p.applyAsWritten(doc, pos)
	f.set(doc.String())
	p.section.pristine = false
	p.section.advance(match.Place{Start: pos, End: effect.End}, effect)
	return true, p.record(f, effect)
}

// fitsAsWritten reports whether the hunk's old lines stand at pos byte for byte.
func (p *planner) fitsAsWritten(doc *match.Doc, pos int) bool {
	for _, row := range p.e.Lines {
		if row.Op == edit.Add {
			continue
		}
		if pos < 0 || pos >= doc.Len() || doc.Written(pos) != row.Text {
			return false
		}
		pos++
	}
	return true
}

func (p *planner) applyAsWritten(doc *match.Doc, pos int) match.Effect {
	end := pos + len(p.e.Lines) - len(match.Texts(p.e.Lines, edit.Add))
	atEnd := end == doc.Len()
	effect := doc.Apply(pos, p.e.Lines, true, p.index)
	if atEnd {
		doc.Unended = p.endsBare(edit.Remove)
	}
	return effect
}

// endsBare reports whether one side of the hunk says that the file has no final newline.
func (p *planner) endsBare(without edit.Op) bool {
	for _, row := range slices.Backward(p.e.Lines) {
		if row.Op != without {
			return lines.Ending(row.Text) == ""
		}
	}
	return false
}

// insert places a hunk that has no old lines. Nothing in it can confirm its place.
func (p *planner) insert(f *file, patch match.Patch) error {
	doc, pos := f.doc, p.e.StartLine-1+p.section.growth
	anchors, asWritten := p.anchors(doc), false
	switch {
	case doc.Len() == 0:
		pos, asWritten = 0, true
	case p.e.StartLine > 0 && pos >= 0 && pos <= doc.Len() && !p.section.disordered && p.section.matchesBlob():
		asWritten = true
	case p.e.AtEnd:
		pos = doc.Len()
	case len(anchors) == 1 && !p.e.WeakAnchor:
		pos = anchors[0] + 1
	case len(anchors) == 0 && len(p.e.Anchors) > 0 && !p.e.WeakAnchor:
		return p.anchorMissing(f)
	default:
		r := p.refuse(edit.AmbiguousMatch, "only adds lines, and nothing confirms where", "put a few unchanged lines above and below the new ones")
		for _, anchor := range anchors[:min(len(anchors), mostPlaces)] {
			r.candidates = append(r.candidates, doc.Number(anchor))
		}
		return r
	}
	if twin := f.done[p.ownKey]; twin != nil && twin.stands(doc) && twin.sameHints(p.e) {
		return p.repeated(twin)
	}
	rows := patch.Rows()
	if err := p.checkOmissions(f, rows); err != nil {
		return err
	}
	return p.splice(f, found{Place: match.Place{Start: pos, End: pos}, sure: true}, rows, asWritten)
}
