package udiff

import (
	"cmp"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
)

// A target is the file that a section is for, and the others that it may be for.
type target struct {
	path  string
	doubt *edit.Doubt
}

// fileAbove returns what the text above a place says about the file of a hunk with no header.
func fileAbove(s *formats.Site) target {
	files := s.Files
	if len(files) == 0 {
		files = s.Earlier
	}
	if isHeaded(s) || len(files) == 0 {
		return target{path: cmp.Or(s.Path, s.Default)}
	}
	return target{files[0], &edit.Doubt{Files: files}}
}

// isHeaded reports whether a place has a path of its own, and needs none from a sentence.
func isHeaded(s *formats.Site) bool { return s.Path != "" || s.Default != "" }

// bareTarget returns the file of a fence that has no header, and the line at which its hunks start.
func bareTarget(s *formats.Site) (target, formats.Line) {
	// The first line's indentation is its own: a space for "unchanged", then the code's.
	first := s.Line.WithMargin(s.Fence.Indent)
	text := first.Text()
	if signs.Changes(text) || !inDiffFence(s) {
		return fileAbove(s), first
	}
	name, _ := pathname.InComment(text)
	if name == "" && s.Path == "" && !signs.Has(text) {
		name, _ = pathname.Alone(text)
	}
	switch {
	case !filekind.KnownExt(name) && !filekind.WellKnown(name):
		return fileAbove(s), first
	case s.Path == "":
		return target{path: name}, first.Next()
	case strings.HasSuffix("/"+s.Path, "/"+name):
		return fileAbove(s), first.Next()
	}
	return fileAbove(s), first // under another path, the comment is a line of that file
}

// atBareHunk reports whether the fence that starts here holds changed lines of a
// known file, and no header above them. Unless it is labelled as a diff, it must
// be of a programming language and have a sign on every line.
func atBareHunk(s *formats.Site) bool {
	if !s.First {
		return false
	}
	labelled := inDiffFence(s)
	if !labelled && (!isHeaded(s) || !filekind.Program(s.Fence.Language)) {
		return false
	}
	file, first := bareTarget(s)
	if file.path == "" {
		return false
	}
	changed := false
	for at := first; !at.Done(); at = at.Next() {
		text := at.Text()
		if lines.HasAnyPrefix(text, "```", "~~~") || s.Fence.ClosedBy(text) {
			break
		}
		switch {
		case lines.HasAnyPrefix(text, "@@", "diff ", "---", "<<<", "*** ", "From "):
			return false
		case labelled && signs.Changes(text):
			return true
		case !labelled && text != "" && !signs.Has(text):
			return false
		}
		changed = changed || signs.Changes(text) && !strings.HasPrefix(text, "--")
	}
	return changed
}

func readBareHunk(s *formats.Site) {
	file, first := bareTarget(s)
	s.Line = first
	if file.doubt == nil {
		readDiff(s, file)
		return
	}
	// Only a sentence ties the fence to a file, so it is code that the reply shows, and may be no edit.
	file.doubt.Types = []edit.Type{edit.Hunk}
	readDiff(s, file)
}

// shownAddition returns the edit for a hunk that only adds lines, in a fence that only a sentence
// ties to a file. If the hunk is all of the fence, its signs say no more than "this is new", and it
// is read like the same code without them. Otherwise it needs an anchor, as any hunk with no context does.
func (r *reader) shownAddition(hunk edit.Edit, isFirst bool) edit.Edit {
	hunk.Doubt = &edit.Doubt{Files: hunk.Doubt.Files}
	if !isFirst || !r.Fence.ClosedBy(r.Line.Text()) {
		return hunk
	}
	// In "+ code", the space belongs to the sign. That shows as an odd indentation on every line.
	padding := " "
	for _, line := range hunk.Lines {
		if !lines.Blank(line.Text) && lines.Run(line.Text, ' ')%2 == 0 {
			padding = ""
		}
	}
	var code strings.Builder
	for _, line := range hunk.Lines {
		code.WriteString(strings.TrimPrefix(line.Text, padding))
	}
	hunk.Doubt.Types = []edit.Type{edit.Write, edit.Snippet}
	claim := r.Claim
	claim.Adds = true
	return edit.Edit{
		Claim: &claim, Type: edit.Snippet, ReplyLine: hunk.ReplyLine, Path: hunk.Path, New: code.String(), Doubt: hunk.Doubt,
	}
}
