package planner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/textenc"
)

// A file shorter than this may well be rewritten at any length.
const shortFile = 20

// write makes the edit's text all that a file holds, and keeps the way it is stored.
func (p *planner) write(s *step) error {
	f, text := s.file, s.edit.New
	if f.Content == nil {
		return p.create(s, text)
	}
	if s.edit.Literal {
		return p.writeLiteral(s)
	}
	if err := f.CheckText(); err != nil {
		return err
	}
	if !f.Encoding.Plain() {
		text = strings.TrimPrefix(text, textenc.BOM)
	}
	rows := match.Patch{Old: f.Doc.Bare(0, f.Doc.Len()), New: lines.Bare(text)}.Rows()
	omitted := p.checkOmissions(s, rows)
	if omitted != nil && f.Doc.Len() > 0 && !p.opts.NoSnippets {
		return p.asShown(s, text, claimOf(s.edit))
	}
	if err := cmp.Or(omitted, p.checkExcerpt(s, rows)); err != nil {
		return err
	}
	if f.Doc.Len() == 0 {
		return p.recordEffect(s, f.Doc.SetText(0, 0, text, s.index))
	}
	return p.recordEffect(s, f.Doc.Apply(0, rows, false, s.index))
}

// writeLiteral writes text as it is given, but in the file's encoding, and with no remark in the place of its lines.
func (p *planner) writeLiteral(s *step) error {
	f, text := s.file, s.edit.New
	if f.IsText() && !holdsNUL(s.edit) {
		rows := match.Patch{Old: f.Doc.Bare(0, f.Doc.Len()), New: lines.Bare(text)}.Rows()
		if err := p.checkOmissions(s, rows); err != nil {
			return err
		}
		if !f.Encoding.Plain() {
			return p.recordEffect(s, f.Doc.SetText(0, f.Doc.Len(), strings.TrimPrefix(text, textenc.BOM), s.index))
		}
	}
	before := match.New(f.Bytes())
	f.Set(text)
	f.Size = len(before.String()) // the effect adds the difference
	return p.recordEffect(s, before.SetText(0, before.Len(), text, s.index))
}

// checkExcerpt refuses a whole file that is much shorter than the one it
// replaces, unless most of the lost lines move to other files.
func (p *planner) checkExcerpt(s *step, rows []edit.Line) error {
	f := s.file
	if s.mayLookAbridged() || p.opts.WholeFiles {
		return nil
	}
	before, after := f.Doc.Len(), len(rows)-len(match.Texts(rows, edit.Remove))
	if before < shortFile || 2*after >= before {
		return nil
	}
	lost, moved := remark.Lost(rows), 0
	for _, line := range lost {
		if p.movesOut(line, f) {
			moved++
		}
	}
	if 2*moved > len(lost) || len(lost) == 0 {
		return nil
	}
	return miss.Excerpt{Lines: after}
}

// movesOut reports whether the reply writes a line of f to another file.
func (p *planner) movesOut(line string, f *worktree.File) bool {
	return len(p.edits) > 1 && slices.ContainsFunc(p.writers(line), func(name string) bool {
		return p.tree.Known(name) != f && !pathname.Same(name, f.Path)
	})
}

// writers returns up to two files to which the reply writes a line.
func (p *planner) writers(line string) []string {
	if p.newLines != nil {
		return p.newLines[line]
	}
	p.newLines = make(map[string][]string)
	for i := range p.edits {
		if p.skip[i] {
			continue
		}
		e, name := &p.edits[i], p.nameOf(i)
		for _, text := range append(match.Texts(e.Lines, edit.Add), e.New) {
			for line := range strings.Lines(text) {
				line = lines.Trim(line)
				if len(p.newLines[line]) < 2 && !slices.Contains(p.newLines[line], name) {
					p.newLines[line] = append(p.newLines[line], name)
				}
			}
		}
	}
	return p.newLines[line]
}
