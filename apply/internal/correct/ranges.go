package correct

import (
	"cmp"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// Order returns the order in which one file's edits run, given by their indexes.
// That is bottom-up, with a note, in the reading that asks for it, if all are
// line ranges that do not overlap. Otherwise it returns nil.
func (c Corrector) Order(edits []edit.Edit, indexes []int) (order []int, note string) {
	if !c.bottomUp {
		return nil, ""
	}
	order = slices.SortedFunc(slices.Values(indexes), func(a, b int) int {
		return cmp.Compare(edits[b].StartLine, edits[a].StartLine)
	})
	if slices.Equal(order, indexes) {
		return nil, ""
	}
	for n, i := range order {
		overlaps := n > 0 && edits[i].EndLine >= edits[order[n-1]].StartLine
		if overlaps || !isRange(edits[i]) {
			return nil, ""
		}
	}
	return order, "the line ranges were numbered against the file as read, so they were applied bottom-up"
}

// lineRange places a range that is known to be inside the text.
func (c Corrector) lineRange(r place.Request) ([]place.Result, []Note, error) {
	region := match.Region{Start: r.Edit.StartLine - 1, End: r.Edit.EndLine}
	old, fresh := r.Doc.Bare(region.Start, region.End), lines.Bare(r.Edit.New)
	notes := c.indentLike(old, fresh)
	if len(fresh) > 0 && mayAddOperators(r) {
		text, leftOut := leaveOutOperators(r.Doc, region, strings.Join(fresh, "\n")+"\n")
		fresh, notes = lines.Bare(text), append(notes, leftOut...)
		if len(leftOut) > 0 && slices.Equal(fresh, old) {
			return nil, allLeftOut(notes), nil
		}
	}
	rows := match.Patch{Old: old, New: fresh}.Rows()
	return []place.Result{{Place: match.Place{Start: region.Start, End: region.End}, Rows: rows}}, notes, nil
}

// indentLike gives text that was written flush left the indentation of the lines that it replaces.
func (c Corrector) indentLike(old, fresh []string) (notes []Note) {
	isText := func(line string) bool { return !lines.Blank(line) }
	firstOld, firstNew := slices.IndexFunc(old, isText), slices.IndexFunc(fresh, isText)
	if firstOld < 0 || firstNew < 0 {
		return nil
	}
	indent := lines.Indent(old[firstOld])
	if indent == "" || lines.Indent(fresh[firstNew]) != "" {
		return nil
	}
	stayed := 0
	for n, line := range fresh {
		// Once a line stays, so does all that is nested in it.
		shallow := stayed > 0 || len(lines.Indent(line)) < len(indent)
		switch {
		case lines.Blank(line):
		case c.keepShallow && n > firstNew && shallow:
			stayed++
		default:
			fresh[n] = indent + line
		}
	}
	note := "its flush-left text took the indentation of the lines that it replaces"
	if stayed > 0 {
		note += ", but for " + phrase.Count(stayed, "line") + " left as written, since only that passes the check"
	}
	return []Note{{note, edit.RepairIndent}}
}
