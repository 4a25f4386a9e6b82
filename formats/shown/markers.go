package shown

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
)

const markerHint = "send either the whole file, or blocks that have <<<<<<< SEARCH, ======= and >>>>>>> REPLACE"

// emitChanges reports shown code, with its lines as a hunk if it has markers.
func emitChanges(s *formats.Site, e edit.Edit) {
	text := strings.TrimPrefix(e.New, e.Doubt.Label)
	first, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	trimmed := lines.TrimRight(text)
	last := trimmed[strings.LastIndexByte(trimmed, '\n')+1:]
	starts, ends := marker.AnyWording(first) == marker.Opening, marker.AnyWording(last) == marker.Closing
	blocks := markedRows(text)
	switch {
	case starts && ends && len(blocks) > 0:
		for _, rows := range blocks {
			s.Emit(withHunk(e, rows, nil))
		}
	case (starts || ends) && !isAboutMarkers(e.Path, text) && !hasOwnWording(blocks, last):
		s.Refuse(edit.MalformedEdit, e.Path, e.ReplyLine, "fence",
			"is partly a file and partly a SEARCH/REPLACE block", markerHint)
	case len(blocks) > 0:
		s.Emit(withHunk(e, slices.Concat(blocks...), e.Doubt.Types))
	default:
		s.Emit(e)
	}
}

// isAboutMarkers reports whether text is a document that shows blocks.
func isAboutMarkers(name, text string) bool {
	return filekind.Prose(name) && strings.Contains(text, " SEARCH")
}

// hasOwnWording reports whether the blocks are whole, and their last marker is not one that we teach.
func hasOwnWording(blocks [][]edit.Line, last string) bool {
	kind, _ := marker.Of(last)
	return len(blocks) > 0 && kind == marker.None
}

// withHunk returns e with rows as a reading, beside the other types that it may have.
func withHunk(e edit.Edit, rows []edit.Line, others []edit.Type) edit.Edit {
	if rows != nil {
		doubt := *e.Doubt
		doubt.Types = append([]edit.Type{edit.Hunk}, others...)
		e.Lines, e.Doubt = rows, &doubt
	}
	return e
}

// markedRows reads text with markers of any wording as hunks. Blocks with nothing but blank
// lines between them are separate hunks. It returns nil if the markers are out of order.
func markedRows(text string) (hunks [][]edit.Line) {
	if !strings.Contains(text, "\n=====") {
		return nil
	}
	escaped := strings.Contains(text, "&lt;&lt;&lt;&lt;&lt;")
	op, closed := edit.Keep, -1 // closed is the length of rows at the last closing marker
	var rows []edit.Line
	for line := range strings.Lines(strings.TrimLeft(text, "\n")) {
		kind := marker.AnyWording(line)
		switch {
		case kind == marker.Opening && op == edit.Keep:
			if closed >= 0 && allBlank(rows[closed:]) {
				hunks, rows = append(hunks, rows[:closed]), nil
			}
			op = edit.Remove
		case kind == marker.Divider && op == edit.Remove:
			op = edit.Add
		case kind == marker.Closing && op == edit.Add:
			op, closed = edit.Keep, len(rows)
		case kind != marker.None && (op != edit.Keep || kind == marker.Closing):
			return nil
		case escaped && strings.Contains(line, "&"):
			return nil // the entity may be the code's own, or the transport's
		default:
			rows = append(rows, edit.Line{Op: op, Text: line})
		}
	}
	if op != edit.Keep || closed < 0 {
		return nil
	}
	if allBlank(rows[closed:]) {
		rows = rows[:closed]
	}
	return append(hunks, rows)
}

func allBlank(rows []edit.Line) bool {
	return !slices.ContainsFunc(rows, func(row edit.Line) bool { return !lines.Blank(row.Text) })
}
