// Package fence reads a Markdown fence: where it ends, and whether it is commands or output.
package fence

import (
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/syntax"
)

// Read moves s.Line past the fence that opens there, and returns its text from first on.
// If the end is missing or in doubt, it refuses the edit to the named file.
func Read(s *formats.Site, first formats.Line, name string) (body Body, ok bool) {
	start := s.Line.Number()
	end, doubt := FindEnd(first, s.Fence, name)
	s.Line = end.Next()
	switch {
	case end.Done():
		s.Refuse(edit.TruncatedReply, name, start, "fence", "never closes; the reply seems cut off",
			"send the whole file again")
	case doubt:
		problem := fmt.Sprintf("may end at line %d, or hold another fence there", end.Number())
		s.Refuse(edit.MalformedEdit, name, start, "fence", problem,
			"put a file that holds fences in a longer one, such as ````")
	default:
		return Body{Language: s.Fence.Language, Text: first.Until(end), Line: start}, true
	}
	return Body{}, false
}

// FindEnd returns the line that closes the fence, and whether that line may as
// well open an inner one.
func FindEnd(first formats.Line, fence formats.Fence, name string) (end formats.Line, doubt bool) {
	prose := filekind.Prose(name) || filekind.WrittenIn(".md", fence.Language)
	depth, previous := 0, ""
	for end = first; !end.Done(); previous, end = end.Text(), end.Next() {
		text := end.Text()
		info, isMark := fence.Mark(text)
		switch {
		case !isMark || isIndented(text, prose):
		case depth == 0 && lines.HasAnyPrefix(info, "</", "[/"):
			return end, true // a closing tag is no language, and may end the reasoning round a draft
		case info != "":
			depth++
		case depth > 0:
			depth--
		case prose && opensInner(end, fence, previous):
			depth++
		case prose || lines.Indent(text) != "" || endsInsideString(first.Until(end), name, fence.Language):
			return end, mayOpen(end, fence, previous)
		default:
			return end, false
		}
	}
	return end, false
}

// isIndented reports whether a fence line belongs to one of the file's lists or docstrings.
func isIndented(text string, prose bool) bool {
	indent := lines.Indent(text)
	return len(indent) > 3 || indent != "" && (prose || indent[0] == '\t')
}

// opensInner reports whether the bare fence line at surely opens a block: it follows a blank
// line, text follows at once, and the bare line after that text is not the start of another file.
func opensInner(at formats.Line, fence formats.Fence, previous string) bool {
	if !lines.Blank(previous) || lines.Blank(at.Next().Text()) {
		return false
	}
	last := ""
	for at = at.Next(); !at.Done(); at = at.Next() {
		text := at.Text()
		if info, isMark := fence.Mark(text); isMark {
			return info == "" && !lines.Blank(last) && !announces(last)
		}
		if startsEdit(text) {
			return false
		}
		last = text
	}
	return false
}

// announces reports whether a line may be the path or the sentence above a fence.
func announces(text string) bool {
	return isPath(text) || strings.HasSuffix(strings.TrimRight(text, "* "), ":")
}

func isPath(text string) bool {
	_, sure := pathname.Alone(strings.TrimLeft(text, "#-+ "))
	return sure
}

func startsEdit(text string) bool {
	kind, _ := marker.Of(text)
	return kind == marker.Opening || lines.HasAnyPrefix(text, "*** Begin Patch", "diff --git ", "+++ ")
}

// endsInsideString reports whether code stops in a string or comment that can hold Markdown.
func endsInsideString(code, name, language string) bool {
	lang := syntax.Of(name)
	if named := syntax.Named(language); name == "" && named != nil {
		lang = named
	}
	return lang.EndsOpen(code)
}

// mayOpen reports whether the bare fence at end can be read as opening an inner
// block: another bare fence follows, and does not look like the start of something new.
func mayOpen(end formats.Line, fence formats.Fence, previous string) bool {
	// An inner block seldom starts with a blank line, unless the text has just announced one.
	apart := lines.Blank(end.Next().Text()) && !strings.HasSuffix(lines.TrimRight(previous), ":")
	above, between := "", 0
	for at := end.Next(); !at.Done(); at = at.Next() {
		text := at.Text()
		if apart && startsEdit(text) {
			return false
		}
		info, isMark := fence.Mark(text)
		filled := isMark && !lines.Blank(at.Next().Text())
		switch {
		case isMark && info != "":
			return false
		case isMark && apart:
			return !isPath(above) && (!filled || !announces(above))
		case isMark:
			// One path, right between two fences, heads the next file. Several lines are a listing.
			headsFile := between == 1 && isPath(above) && !lines.Blank(previous)
			return !filled || !headsFile
		case !lines.Blank(text):
			above = text
			between++
		}
	}
	return false
}
