package planner

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/answer"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// overrule carries out an answer that needs no question: it skips an edit, or places its code by hand.
func (p *planner) overrule(s *step, given answer.Given) (err error) {
	if given.Skip {
		p.leaveOut(s)
		return nil
	}
	code, ok := newCode(s.edit)
	if !ok {
		return given.Bad("that edit has no lines to place")
	}
	s.name, p.names[s.index], s.answered = given.Path, given.Path, true
	if s.file, err = p.tree.Open(s.name); err != nil {
		return err
	}
	s.file.Name = s.name
	if holdsNUL(s.edit) {
		return miss.WritesNUL
	}
	if s.file.Content == nil && given.End == 0 {
		return p.create(s, lines.Join(code))
	}
	if err := s.file.CheckText(); err != nil {
		return err
	}
	doc := s.file.Doc
	at, err := regionOf(doc, given)
	if err != nil {
		return err
	}
	if code = s.withoutOuterRemarks(code); s.remarkIn(code) != "" && !s.mayLookAbridged() {
		return miss.Placeholder{Line: s.remarkIn(code)}
	}
	rows := match.Patch{Old: doc.Bare(at.Start, at.End), New: indentedFor(doc, at, code)}.Rows()
	if err := p.checkOmissions(s, rows); err != nil {
		return err
	}
	p.note(s, hint.PlacedByHand, edit.RepairByHand)
	return p.recordEffect(s, doc.Apply(at.Start, rows, false, s.index))
}

// newCode returns the lines that an edit would write.
func newCode(e *edit.Edit) (code []string, ok bool) {
	switch e.Type {
	case edit.Hunk:
		return place.PatchOf(e.Lines).New, true
	case edit.Replace, edit.LineRange, edit.Write, edit.Create, edit.Append, edit.Snippet:
		if e.Doubt != nil && slices.Equal(e.Doubt.Types, []edit.Type{edit.Hunk}) {
			return place.PatchOf(e.Lines).New, true
		}
		return lines.Bare(e.New), true
	}
	return nil, false
}

// withoutOuterRemarks drops the remarks above and below some code, which only say that the file goes on.
func (s *step) withoutOuterRemarks(code []string) []string {
	for {
		switch text := trimBlank(code); {
		case len(text) > 0 && s.remarkIn(text[:1]) != "":
			code = trimBlank(text[1:])
		case len(text) > 0 && s.remarkIn(text[len(text)-1:]) != "":
			code = trimBlank(text[:len(text)-1])
		default:
			return code
		}
	}
}

// regionOf returns where the lines that an answer names on disk are by now.
func regionOf(doc *match.Doc, given answer.Given) (match.Region, error) {
	if length := doc.Original().Len(); given.End > length {
		return match.Region{}, given.Bad(hint.FileEndsAt(length))
	}
	at, ok := reading.Now(doc, given.Start, given.End)
	if !ok {
		return at, given.Bad("an earlier edit of the reply changes those lines")
	}
	return at, nil
}

// indentedFor gives flush-left code the indentation of the first line that it replaces or comes before.
// Before a line that closes a block, it takes that of the line above. Indented code stays as it is.
func indentedFor(doc *match.Doc, at match.Region, code []string) []string {
	if first := slices.IndexFunc(code, hasText); first < 0 || lines.Indent(code[first]) != "" {
		return code
	}
	below, above := nearestText(doc, at.Start, 1), nearestText(doc, at.Start-1, -1)
	indent := lines.Indent(below)
	if at.Start == at.End && below != "" && !match.HasWord(below) {
		indent = lines.Indent(above)
	}
	code = slices.Clone(code)
	for i, line := range code {
		if hasText(line) {
			code[i] = indent + line
		}
	}
	return code
}

func hasText(line string) bool { return !lines.Blank(line) }

// nearestText returns the first line with text from pos on, going up or down, or "".
func nearestText(doc *match.Doc, pos, step int) string {
	for ; pos >= 0 && pos < doc.Len(); pos += step {
		if line := doc.Line(pos); hasText(line) {
			return line
		}
	}
	return ""
}
