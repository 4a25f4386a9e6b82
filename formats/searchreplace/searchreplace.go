// Package searchreplace reads SEARCH/REPLACE blocks.
package searchreplace

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
)

// Name is the format's name.
const Name = "search-replace"

const shape = "write each block as <<<<<<< SEARCH, the old lines, =======, the new lines, >>>>>>> REPLACE, " +
	"with each marker on a line of its own"

//go:embed prompt.md
var prompt string

// Format implements [formats.Format].
type Format struct{}

// Name returns [Name].
func (Format) Name() string { return Name }

// Prompt teaches the format to a model.
func (Format) Prompt() string { return prompt }

// Detect looks for an opening marker, or a closing one that has strayed.
func (Format) Detect(s *formats.Site) bool {
	text := s.Line.Text()
	kind, run := marker.Loose(text)
	if kind == marker.None || kind == marker.Divider {
		return false
	}
	// "--- SEARCH" is a diff's header, and ">>> REPLACE" a Python prompt.
	return run > 3 || text[0] == '<'
}

// Read reads one block.
func (Format) Read(s *formats.Site) {
	opening, path := s.Line, cmp.Or(s.Name, s.Previous, s.Default, s.Mentioned)
	refuse := func(kind edit.Kind, problem, hint string) {
		s.Refuse(kind, path, opening.Number(), "block", problem, hint)
	}
	kind, run := marker.Loose(opening.Text())
	if kind == marker.Closing {
		s.Line = opening.Next()
		s.Refuse(edit.MalformedEdit, path, opening.Number(), "closing marker", "has no opening marker before it", shape)
		return
	}

	end, kind := findEnd(opening.Next(), run)
	s.Line = end
	switch kind {
	case marker.None:
		refuse(edit.TruncatedReply, "has no closing >>>>>>> REPLACE; the reply seems cut off",
			"send the whole block again")
		return
	case marker.Opening:
		refuse(edit.MalformedEdit, fmt.Sprintf("is still open where another starts, at line %d", end.Number()), shape)
		return
	}
	s.Line = end.Next()
	if run < marker.MinRun || run > marker.MaxRun {
		refuse(edit.MalformedEdit, fmt.Sprintf("opens with %d marks, not 7", run), shape)
		return
	}

	e, problem := divide(cutEarlyFence(s, opening.Next().Until(end)), run)
	if problem != "" {
		refuse(edit.MalformedEdit, problem, shape)
		return
	}
	e.Path, e.ReplyLine = path, opening.Number()
	isCarriedOver := s.Name == "" && s.Previous != "" && s.Default == ""
	if s.Name == "" && s.Mentioned != "" && (s.Default == "" || path != s.Default) {
		e.Doubt = cmp.Or(e.Doubt, new(edit.Doubt))
		e.Doubt.Files = s.Files
		if s.Mentioned != path {
			e.Doubt.Mentioned = s.Mentioned
		}
	} else if isCarriedOver && s.Prose != "" {
		// The prose may describe another file without naming it.
		e.Doubt = cmp.Or(e.Doubt, new(edit.Doubt))
		e.Doubt.Files = []string{path}
	}
	fence.EmitUnlessWrapped(s, e)
}

// cutEarlyFence removes the last line of a block's body if that closes the fence around the
// block, one line too early. s.Line is the line after the block.
func cutEarlyFence(s *formats.Site, body string) string {
	last := strings.LastIndexByte(lines.Chomp(body), '\n') + 1
	if !s.Fence.ClosedBy(body[last:]) {
		return body
	}
	marks := 0
	for line := range strings.Lines(body) {
		if _, isMark := s.Fence.Mark(line); isMark {
			marks++
		}
	}
	next := s.Line.SkipBlank()
	if marks%2 == 0 || s.Fence.ClosedBy(next.Text()) || marker.MayBe(next.Text()) && next.Text()[0] == '<' {
		return body
	}
	s.Fence = formats.Fence{}
	return body[:last]
}

// findEnd returns the marker that ends a block: its closing one, or the opening
// of the next block if it has none. Whole blocks inside it are content. Nesting
// goes one level deep, so that a reply full of openings is read in linear time.
func findEnd(at formats.Line, openingRun int) (formats.Line, marker.Kind) {
	var firstInner formats.Line
	seen, inside := false, false
	for at = at.SkipUntil(marker.MayBe); !at.Done(); at = at.Next().SkipUntil(marker.MayBe) {
		switch kind := kindOf(at, openingRun); {
		case kind == marker.Closing && !inside:
			return at, marker.Closing
		case kind == marker.Closing:
			inside = false
		case kind == marker.Opening && inside:
			return firstInner, marker.Opening
		case kind == marker.Opening:
			inside = true
			if !seen {
				firstInner, seen = at, true
			}
		}
	}
	if seen {
		return firstInner, marker.Opening
	}
	return at, marker.None
}

func kindOf(at formats.Line, openingRun int) marker.Kind {
	kind, run := marker.Loose(at.Raw())
	if run != openingRun && (run < marker.MinRun || run > marker.MaxRun) {
		return marker.None
	}
	return kind
}
