package wholefile

import (
	"strings"

	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
	"github.com/editblock/editblock/internal/pathname"
)

// findEnd returns the line that closes the fence, and whether that line may as
// well open an inner one.
func findEnd(first formats.Line, fence formats.Fence, name string) (end formats.Line, doubt bool) {
	prose := filekind.Prose(name) || filekind.WrittenIn(".md", fence.Language)
	depth, previous := 0, ""
	for end = first; !end.Done(); end = end.Next() {
		text := end.Text()
		info, ok := fence.Mark(text)
		switch indent := len(lines.Indent(text)); {
		case !ok || indent > 3 || indent > 0 && (prose || text[0] == '\t'):
			// Indented fences belong to the file's lists and docstrings.
		case info != "":
			depth++
		case depth > 0:
			depth--
		case prose || endsInsideString(first.Until(end)):
			return end, mayOpen(end, fence, previous)
		default:
			return end, false
		}
		if !lines.Blank(text) {
			previous = text
		}
	}
	return end, false
}

// endsInsideString reports whether code stops in a string or comment that can hold Markdown.
func endsInsideString(code string) bool {
	return strings.Count(code, `"""`)%2 == 1 || strings.Count(code, "'''")%2 == 1 || strings.Count(code, "`")%2 == 1 ||
		strings.LastIndex(code, "\n/*") > strings.LastIndex(code, "*/") || strings.HasPrefix(code, "/*") && !strings.Contains(code, "*/") ||
		opensHereDocument(code)
}

func opensHereDocument(code string) bool {
	at := strings.LastIndex(code, "<<")
	if at < 0 {
		return false
	}
	line, rest, _ := strings.Cut(code[at+2:], "\n")
	word := strings.TrimLeft(line, "-~ '\"")
	word = word[:len(word)-len(strings.TrimLeft(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"))]
	return len(word) > 1 && !strings.Contains(rest, word)
}

// mayOpen reports whether the bare fence at end can be read as opening an inner
// block: another bare fence follows, and does not look like the start of something new.
func mayOpen(end formats.Line, fence formats.Fence, previous string) bool {
	// An inner block seldom starts with a blank line, unless the text has just announced one.
	apart := lines.Blank(end.Next().Text()) && !strings.HasSuffix(lines.TrimRight(previous), ":")
	above := ""
	for at := end.Next(); !at.Done(); at = at.Next() {
		text := at.Text()
		if kind, _ := marker.Of(text); apart && (kind == marker.Opening || lines.HasAnyPrefix(text, "*** Begin Patch", "diff --git ", "+++ ")) {
			return false
		}
		info, ok := fence.Mark(text)
		if !ok {
			if !lines.Blank(text) {
				above = text
			}
			continue
		}
		if info != "" {
			return false
		}
		_, headed := pathname.Alone(strings.TrimLeft(above, "#-+ "))
		filled := !lines.Blank(at.Next().Text())
		announced := strings.HasSuffix(strings.TrimRight(above, "* "), ":")
		startsAnew := headed && (apart || filled) || apart && filled && announced
		return !startsAnew
	}
	return false
}
