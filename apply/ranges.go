package apply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

func isCorrectableRange(e edit.Edit) bool { return e.Type == edit.LineRange && e.Correctable }

// sequence returns the order in which the edits run: the reply's, or with the
// line ranges of a file bottom-up if they are all its edits and do not overlap.
func (p *planner) sequence() []int {
	order := make([]int, len(p.edits))
	byFile := make(map[*file][]int)
	for i := range order {
		if order[i] = i; p.bottomUp {
			f := p.byName[p.edits[i].Path]
			byFile[f] = append(byFile[f], i)
		}
	}
	for _, f := range p.files {
		slots := byFile[f]
		sorted := slices.SortedFunc(slices.Values(slots), func(a, b int) int { return cmp.Compare(p.edits[b].StartLine, p.edits[a].StartLine) })
		sound := !slices.Equal(sorted, slots)
		for n, i := range sorted {
			sound = sound && isCorrectableRange(p.edits[i]) && (n == 0 || p.edits[i].EndLine < p.edits[sorted[n-1]].StartLine)
		}
		if !sound {
			continue
		}
		for n, slot := range slots {
			order[slot] = sorted[n]
		}
		p.plan.Corrected = append(p.plan.Corrected, f.path+": the line ranges were numbered against the file as read, so they were applied bottom-up")
	}
	return order
}

// lineRange replaces lines by their numbers, or inserts before one.
func (p *planner) lineRange(f *file) error {
	doc, start, end := f.doc, p.e.StartLine-1, p.e.EndLine
	if start < 0 || end > doc.Len() || end < start || end == start && p.e.Correctable {
		return p.refuse(edit.PositionOutOfRange, fmt.Sprintf("is for lines %d to %d, and the file has %s", p.e.StartLine, p.e.EndLine, phrase.Count(doc.Len(), "line")),
			"count lines from 1, with both ends included, in the file as the edits before leave it")
	}
	fresh := lines.Bare(p.e.New)
	if p.e.Correctable {
		p.indentLike(doc.Bare(start, end), fresh)
	}
	if p.e.Correctable && len(fresh) > 0 {
		text := strings.Join(fresh, "\n") + "\n"
		if kept := p.withoutDuplicates(f, start, end, text); kept != text {
			if fresh = lines.Bare(kept); slices.Equal(fresh, doc.Bare(start, end)) {
				p.plan.Corrected[len(p.plan.Corrected)-1] += allLeftOut
				return nil
			}
		}
	}
	return p.record(f, doc.Apply(start, match.Patch{Old: doc.Bare(start, end), New: fresh}.Rows(), false, p.index))
}

// indentLike gives text that was written flush left the indentation of the lines that it replaces.
func (p *planner) indentLike(old, fresh []string) {
	isText := func(line string) bool { return !lines.Blank(line) }
	i, first := slices.IndexFunc(old, isText), slices.IndexFunc(fresh, isText)
	if i < 0 || first < 0 || lines.Indent(old[i]) == "" || lines.Indent(fresh[first]) != "" {
		return
	}
	indent, stayed := lines.Indent(old[i]), 0
	for n, line := range fresh {
		switch {
		case lines.Blank(line):
		case p.keepShallow && n > first && (stayed > 0 || len(lines.Indent(line)) < len(indent)): // and what is nested in it
			stayed++
		default:
			fresh[n] = indent + line
		}
	}
	note := "its flush-left text took the indentation of the lines that it replaces"
	if stayed > 0 {
		note += ", but for " + phrase.Count(stayed, "line") + " left as written, since only that passes the check"
	}
	p.correct(note)
}
