package place

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

// PatchOf returns the old and the new lines of a hunk.
func PatchOf(rows []edit.Line) match.Patch {
	p := match.Patch{
		Old: make([]string, 0, len(rows)),
		New: make([]string, 0, len(rows)),
		Ops: make([]edit.Op, len(rows)),
	}
	for i, row := range rows {
		text := lines.Chomp(row.Text)
		p.Ops[i] = row.Op
		if row.Op != edit.Add {
			p.Old = append(p.Old, text)
		}
		if row.Op != edit.Remove {
			p.New = append(p.New, text)
		}
	}
	return p
}

// NewText returns the text that a hunk leaves.
func NewText(rows []edit.Line) string { return textWithout(rows, edit.Remove) }

func textWithout(rows []edit.Line, op edit.Op) string {
	var b strings.Builder
	for _, row := range rows {
		if row.Op != op {
			b.WriteString(row.Text)
		}
	}
	return b.String()
}

// hunk places one hunk of a diff.
func (r *Request) hunk() ([]Result, error) {
	rows := r.Edit.Lines
	patch := PatchOf(rows)
	if len(patch.Old) == 0 {
		return one(r.insert(patch))
	}
	if first := r.withoutMark(patch.Old[0]); first != patch.Old[0] {
		patch.Old[0] = first
		if len(patch.New) > 0 {
			patch.New[0] = r.withoutMark(patch.New[0])
		}
	}
	if slices.Equal(patch.Old, patch.New) && textWithout(rows, edit.Add) == NewText(rows) {
		return one(r.contextOnly(patch))
	}
	return r.patch(patch)
}

// contextOnly places a hunk that changes nothing. Its place still tells where the next hunks are.
func (r *Request) contextOnly(patch match.Patch) (Result, error) {
	places := r.find(patch.Old, 2)
	switch {
	case len(places) == 1 && r.Edit.Count != edit.First: // which goes by the next hunk's anchors alone
		return Result{NoChange: SameText, Place: places[0], Sure: true}, nil
	case len(places) == 0 && !slices.Contains(patch.Ops, edit.Add):
		return Result{}, miss.NotFound{Old: patch.Old} // these may be new lines that lost their signs
	}
	return Result{NoChange: SameText}, nil
}

// QuotesEncoding reports whether a hunk's old lines hold a byte order mark or a
// lone CR, as when a program made the diff from the bytes of a file.
func QuotesEncoding(rows []edit.Line) bool {
	return slices.ContainsFunc(rows, func(row edit.Line) bool {
		line := lines.Chomp(row.Text)
		return row.Op != edit.Add && (strings.HasPrefix(line, textenc.BOM) || strings.Contains(line, "\r"))
	})
}

// AsWritten returns the result of a hunk whose old lines stand at pos byte for byte.
func AsWritten(doc *match.Doc, rows []edit.Line, pos int) (Result, bool) {
	end := pos
	for _, row := range rows {
		if row.Op == edit.Add {
			continue
		}
		if end < 0 || end >= doc.Len() || doc.Written(end) != row.Text {
			return Result{}, false
		}
		end++
	}
	result := Result{Place: match.Place{Start: pos, End: end}, Rows: rows, AsWritten: true}
	if end == doc.Len() {
		result.FinalNewline = new(!lacksNewline(rows, edit.Remove))
	}
	return result, true
}

// lacksNewline reports whether a hunk, without the lines of one operation, says
// that the file has no final newline.
func lacksNewline(rows []edit.Line, without edit.Op) bool {
	for _, row := range slices.Backward(rows) {
		if row.Op != without {
			return lines.Ending(row.Text) == ""
		}
	}
	return false
}

// finalNewline returns what a hunk at place says of the final newline, or nil.
func (r *Request) finalNewline(place match.Place) *bool {
	before, after := lacksNewline(r.Edit.Lines, edit.Add), lacksNewline(r.Edit.Lines, edit.Remove)
	if place.End == r.Doc.Len() && (before || after) {
		return new(!after)
	}
	return nil
}

// insert places a hunk that has no old lines. Nothing in it can confirm its place.
func (r *Request) insert(patch match.Patch) (Result, error) {
	pos, asWritten, err := r.insertionPoint()
	if err != nil {
		return Result{}, err
	}
	if earlier, ok := r.Evidence.Repeats(); ok && sameHints(earlier.Edit, r.Edit) {
		return repeatOf(earlier.Index), nil
	}
	result := Result{Place: match.Place{Start: pos, End: pos}, Rows: patch.Rows()}
	result.FinalNewline = r.finalNewline(result.Place)
	if asWritten {
		result, _ = AsWritten(r.Doc, r.Edit.Lines, pos) // with no old lines, it fits anywhere
	}
	result.Sure = true
	return result, nil
}

func (r *Request) insertionPoint() (pos int, asWritten bool, err error) {
	e, order := r.Edit, r.Evidence.Order()
	pos = e.StartLine - 1 + order.Growth
	stated := e.StartLine > 0 && pos >= 0 && pos <= r.Doc.Len()
	switch {
	case r.Doc.Len() == 0:
		return 0, true, nil
	case stated && order.Holds && r.Evidence.Proven():
		return pos, true, nil
	case e.AtEnd:
		return r.Doc.Len(), false, nil
	}
	anchors := r.anchors()
	switch {
	case e.WeakAnchor || len(e.Anchors) == 0 || len(anchors) > 1:
		return 0, false, miss.Unconfirmed{Anchors: anchors[:min(len(anchors), miss.MaxPlaces)]}
	case len(anchors) == 0:
		return 0, false, miss.AnchorMissing{Anchor: e.Anchors[len(e.Anchors)-1]}
	}
	if r.splitsFromBody(anchors[0]) {
		return 0, false, miss.Unconfirmed{Anchors: anchors}
	}
	return anchors[0] + 1, false, nil
}

// splitsFromBody reports whether the hunk's lines, put right below an anchor,
// would part it from its body. They may then be meant to follow that body.
func (r *Request) splitsFromBody(anchor int) bool {
	added := match.Texts(r.Edit.Lines, edit.Add)
	first := slices.IndexFunc(added, hasText)
	depth := match.Depth(r.Doc.Line(anchor))
	return first >= 0 && match.Depth(added[first]) <= depth && r.Doc.DepthBelow(anchor+1) > depth
}

func hasText(line string) bool { return !lines.Blank(line) }
