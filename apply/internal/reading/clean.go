package reading

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/syntax"
)

// This file takes out of the code what is not to be merged as it stands.

// rows returns the lines of the code with their signs, if it is a hunk, and notes in c what that removes.
func (code *Code) rows(f *File, c *Candidate) []edit.Line {
	rows := slices.Clone(code.hunk(f))
	c.Signed, c.Removes = rows != nil, match.Texts(rows, edit.Remove)
	for n, row := range rows {
		rows[n].Text = lines.Chomp(row.Text)
		// Lines that a hunk adds are new, so what else it has must be there.
		isQuoted := row.Op == edit.Remove || row.Op == edit.Keep && code.OnlyHunk
		c.Assumes = c.Assumes || isQuoted && match.HasWord(row.Text) && !f.Has(row.Text) && remark.ShapeOf(f.Path, row.Text) < remark.Likely
	}
	if c.Signed {
		return rows
	}
	for _, line := range code.Lines {
		rows = append(rows, edit.Line{Op: edit.Keep, Text: line})
	}
	return rows
}

// expandInline gives a remark in a line, as in "f() { /* unchanged */ }", a line of its own.
func expandInline(f *File, rows []edit.Line) (expanded []edit.Line) {
	for _, row := range rows {
		before, after, ok := remark.CutInline(f.Path, row.Text)
		if !ok || f.Has(row.Text) {
			expanded = append(expanded, row)
			continue
		}
		indent := lines.Indent(row.Text)
		for _, text := range [...]string{lines.TrimRight(before), indent + "\t/* ... */", indent + lines.Trim(after)} {
			expanded = append(expanded, edit.Line{Op: row.Op, Text: text})
		}
	}
	return expanded
}

// followNotes marks the lines whose own comment says to remove them, and takes the notes off lines that the file has.
func followNotes(rows []edit.Line, c *Candidate) (text []string, signs []edit.Op) {
	for _, row := range rows {
		text, signs = append(text, row.Text), append(signs, row.Op)
	}
	for i, l := range syntax.Read(syntax.Of(c.File.Path), text).Lines {
		comment := l.Text[len(l.Code):]
		if l.Kind != syntax.CodeLine || !remark.IsNote(c.File.Path, comment) || c.File.Has(l.Raw) {
			continue
		}
		if remark.SpeaksOfRemoval(comment) && c.File.Has(l.Code) || strings.Contains(comment, "❌") {
			signs[i], c.Removes = edit.Remove, append(c.Removes, l.Code)
		}
		if c.Noted = true; c.File.Has(l.Code) {
			text[i] = lines.Indent(l.Raw) + l.Code
		}
	}
	return text, signs
}

func isBareDots(line string) bool { return lines.Trim(line) == "..." }
