package applypatch

import (
	"cmp"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/lines"
)

const lacksPlus = `does not start with "+", as every line of a new file must`

// add reads the section of a new file. Lines that have lost their "+" are
// content if lines with one stand above and below them.
func (r *reader) add(name string, number int) {
	var content strings.Builder
	// length is that of the content up to the last line with a plus, and unsigned
	// is the first reply line after that which is not blank.
	length, unsigned := 0, 0
	for ; !r.atSectionEnd(); r.Line = r.Line.Next() {
		text := r.Line.Text()
		switch {
		case strings.HasPrefix(text, "+"):
			content.WriteString(text[1:])
			content.WriteByte('\n')
			length, unsigned = content.Len(), 0
		case lines.Blank(text):
			content.WriteByte('\n')
		case strings.HasPrefix(text, noNewline):
			length = len(strings.TrimSuffix(content.String()[:length], "\n"))
		case strings.HasPrefix(text, endOfFile), length == 0 && strings.HasPrefix(text, "@@"):
		case length > 0 && signs.LostPlus(text):
			content.WriteString(text + "\n")
			unsigned = cmp.Or(unsigned, r.Line.Number())
		default:
			r.refuseSection(name, r.Line.Number(), lacksPlus)
			return
		}
	}
	switch {
	case unsigned > 0:
		r.refuseSection(name, unsigned, lacksPlus)
	case !r.Line.Done():
		e := edit.Edit{Type: edit.Create, ReplyLine: number, Path: name, New: content.String()[:length]}
		fence.EmitUnlessWrapped(r.Site, e)
	}
}

// delete reads the section of a deleted file. It needs no lines; if it lists
// some, they must be all that the file holds.
func (r *reader) delete(name string, number int) {
	e := edit.Edit{Type: edit.Delete, ReplyLine: number, Path: name}
	var content strings.Builder
	for ; lines.HasAnyPrefix(r.Line.Text(), "-", "@@"); r.Line = r.Line.Next() {
		if line, ok := strings.CutPrefix(r.Line.Text(), "-"); ok {
			content.WriteString(line + "\n")
		}
	}
	if content.Len() > 0 {
		e.Old, e.Section = content.String(), &edit.Section{Diff: r.start, Line: number}
	}
	r.Emit(e)
}
