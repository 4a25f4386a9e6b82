package shown

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
)

// editStarts begin a fence, a block or a diff.
var editStarts = []string{"```", "~~~", "<<<<<<< SEARCH", "------- SEARCH", "@@", "--- ", "diff --git"}

// atTag reports whether s.Line opens a tag such as `<file path="a.go">` that holds a file's text.
// A tag above a fence or another edit is only a heading.
func atTag(s *formats.Site) bool {
	text := s.Line.Text()
	name, _, rest := pathname.InTag(text)
	if name == "" {
		return false
	}
	// In a fence, such a tag may be part of an XML file or a report.
	if s.Fence.Length > 0 && (s.Path != "" || !strings.Contains(strings.ToLower(text), "path=")) {
		return false
	}
	next := lines.Trim(s.Line.Next().SkipBlank().Text())
	return rest != "" || !lines.HasAnyPrefix(next, editStarts...)
}

// readTag reads a file between tags.
func readTag(s *formats.Site) {
	name, tag, rest := pathname.InTag(s.Line.Text())
	opening, closing := s.Line, "</"+tag+">"
	text, closed := strings.CutSuffix(rest, closing)
	if text != "" {
		text += "\n"
	}
	end := opening
	if !closed {
		end = findClosingTag(opening.Next(), closing)
		text += opening.Next().Until(end)
		if last := strings.TrimSuffix(lines.TrimRight(end.Text()), closing); !lines.Blank(last) {
			text += last + "\n"
		}
	}
	s.Line = end.Next()
	text = unwrap(unwrap(text, "<content>", "</content>"), "<![CDATA[", "]]>")
	switch {
	case end.Done():
		s.Refuse(edit.TruncatedReply, name, opening.Number(), "tag", "has no "+closing+"; the reply seems cut off",
			"send the whole file again")
	case statesOtherAction(opening.Text()), strings.HasPrefix(strings.TrimSpace(text), "<change>"):
		s.Refuse(edit.MalformedEdit, name, opening.Number(), "tag", "asks for something other than writing the file",
			"send the whole file between the tags, or use a diff")
	default:
		doubt := &edit.Doubt{Types: []edit.Type{edit.Write, edit.Snippet}}
		emit(s, fence.Body{Text: text, Line: opening.Number()}, edit.Edit{Type: edit.Write, Path: name, Doubt: doubt})
	}
}

// findClosingTag returns the line that ends in the closing tag. Tags of the same name may nest.
func findClosingTag(at formats.Line, closing string) formats.Line {
	opening := "<" + strings.Trim(closing, "</>")
	for depth := 0; !at.Done(); at = at.Next() {
		text := lines.Trim(at.Text())
		if lines.HasAnyPrefix(text, opening+" ", opening+">") && !strings.HasSuffix(text, "/>") {
			depth++
		}
		if strings.HasSuffix(text, closing) {
			depth--
		}
		if depth < 0 {
			break
		}
	}
	return at
}

// statesOtherAction reports whether a tag has an attribute such as action="delete".
func statesOtherAction(tag string) bool {
	tag, _, _ = strings.Cut(strings.ReplaceAll(tag, "'", `"`), ">")
	for _, verb := range [...]string{"delete", "remove", "rename", "move", "append", "insert", "patch"} {
		if strings.Contains(tag, `="`+verb+`"`) {
			return true
		}
	}
	return false
}

// unwrap removes a pair of marks that encloses all of text.
func unwrap(text, opening, closing string) string {
	inner, opens := strings.CutPrefix(strings.TrimSpace(text), opening)
	inner, closes := strings.CutSuffix(inner, closing)
	if !opens || !closes {
		return text
	}
	return lines.TrimRight(strings.TrimPrefix(inner, "\n")) + "\n"
}
