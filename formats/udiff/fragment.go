package udiff

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
)

// A fragment has the shape of a diff, and too little of its syntax to be read.
// It refuses the reply, or the other edits would be applied without it.

// atFragment reports whether half a header stands above changed lines, or, with no fence, a removed line above an added one.
func atFragment(s *formats.Site) bool {
	text := s.Line.Text()
	if lines.HasAnyPrefix(text, "--- ", "+++ ") {
		return (!inOtherFence(s) || s.Fence.Language == "") && headsChanges(s.Line)
	}
	if s.Fence.Length > 0 || !strings.HasPrefix(text, "-") || isProse(text) {
		return false
	}
	next := s.Line.Next().Text()
	return strings.HasPrefix(next, "+") && !isProse(next)
}

// headsChanges reports whether a "---" or "+++" line names a file, and a changed line follows its context.
func headsChanges(at formats.Line) bool {
	const maxContext = 20
	side, err := parseSide(at.Text()[markLength:])
	if err != nil || !pathname.Sure(side.name) {
		return false
	}
	// Without git's prefix the line may be a title, above bullets or comments.
	isGits := lines.HasAnyPrefix(side.name, "a/", "b/")
	for range maxContext {
		at = at.Next()
		text := at.Text()
		if signs.Changes(text) && (isGits || !isProse(text)) {
			return true
		}
		if !signs.Has(text) {
			break
		}
	}
	return false
}

func refuseFragment(s *formats.Site) {
	s.Refuse(edit.MalformedEdit, "", s.Line.Number(), "diff", `has changed lines, but no full header and no "@@"`, syntaxHint)
	s.Line = s.Line.Next().SkipUntil(func(raw string) bool { return !signs.Has(raw) })
}
