package fence

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// Unwrap returns the inside of a text whose first line opens a fence and whose last line closes it.
func Unwrap(text string) (inner string, found bool) {
	opening, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	mark := opening[:lines.Run(opening, '`')]
	if len(mark) < 3 || strings.Contains(opening[len(mark):], "`") {
		return text, false
	}
	lastLine := strings.LastIndexByte(rest, '\n') + 1
	if strings.TrimSpace(rest[lastLine:]) != mark {
		return text, false
	}
	return rest[:lastLine], true
}

// EmitUnlessWrapped reports an edit, or refuses it if a fence stands round all of its new text.
// That fence is content in a document, in place of another fence, and indented, as in a docstring.
func EmitUnlessWrapped(s *formats.Site, e edit.Edit) {
	_, wrapped := Unwrap(e.New)
	wrapped = wrapped && strings.HasPrefix(strings.TrimLeft(e.New, "\r\n"), "```")
	if !wrapped || filekind.Prose(e.Path) || strings.Contains(e.Old, "```") {
		s.Emit(e)
		return
	}
	s.Refuse(edit.MalformedEdit, e.Path, e.ReplyLine, "edit",
		"has a code fence round its new text, which may or may not be meant for the file",
		"send the text bare; if the file is to have the fence, include a line that stands beside it")
}
