package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/notebook"
	"github.com/editblock/editblock/internal/pathname"
)

// wantsCells reports whether the edits see a notebook as its cells. They do unless one of them speaks of its JSON.
func (p *planner) wantsCells(f *worktree.File, cells string) bool {
	return !slices.ContainsFunc(p.edits, func(e edit.Edit) bool {
		if e.Path != "" && !pathname.Same(e.Path, f.Path) && p.tree.Known(e.Path) != f {
			return false
		}
		old := slices.Concat(lines.Bare(e.Old), place.PatchOf(e.Lines).Old)
		isJSON := func(line string) bool {
			line = lines.Trim(line)
			return match.HasWord(line) && strings.Contains(line, `"`) && strings.Contains(f.Data, line) && !strings.Contains(cells, line)
		}
		hasSource := strings.Contains(e.New, `"cells"`) || strings.Contains(e.New, "\\n\",\n")
		return slices.ContainsFunc(old, isJSON) || len(old) == 0 && e.Cell == nil && hasSource
	})
}

// findCell turns an edit to a cell into one to the lines that the cell has by now.
func (p *planner) findCell(s *step) error {
	e, f := *s.edit, s.file
	if f.Content == nil || f.Notebook == nil {
		return cmp.Or(f.CheckText(), error(miss.NoCells))
	}
	f.Notebook.Expect(e.New)
	spans := f.Notebook.Spans(f.Doc.Bare(0, f.Doc.Len()))
	i := slices.IndexFunc(spans, func(span notebook.Span) bool { return span.Key == e.Cell.ID })
	if n, err := strconv.Atoi(strings.TrimPrefix(e.Cell.ID, "cell-")); err == nil && n >= 0 && n < len(spans) && (i < 0 || !f.Notebook.HasIDs) {
		i = n
	}
	header := notebook.Header(cmp.Or(e.Cell.Kind, "code"), notebook.NewKey(f.Doc.String()))
	switch {
	case e.Cell.Insert && e.Cell.ID == "":
		e.StartLine, e.EndLine, e.New = 1, 0, header+e.New
	case i < 0 || e.Cell.ID == "":
		return miss.NoSuchCell
	case e.Cell.Insert:
		e.StartLine, e.EndLine, e.New = spans[i].End+1, spans[i].End, header+e.New
	case e.Cell.Delete:
		e.StartLine, e.EndLine, e.New = spans[i].Start+1, spans[i].End, ""
	default:
		e.StartLine, e.EndLine = spans[i].Start+1, spans[i].End
		e.New = notebook.Header(cmp.Or(e.Cell.Kind, spans[i].Kind), spans[i].Key) + e.New
		rows := match.Patch{Old: f.Doc.Bare(e.StartLine-1, e.EndLine), New: lines.Bare(e.New)}.Rows()
		if err := p.checkOmissions(s, rows); err != nil {
			return err
		}
	}
	s.edit = &e
	return nil
}
