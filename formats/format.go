// Package formats says what a format is: one syntax for edits. The built-in
// ones are in the folders below, and a program can add its own through
// parse.Options.
//
// The parser walks a reply once, and asks each format about each line that is
// not part of an edit. A format reads lines through a [Line], which waits for
// more input when the reply is a stream, so the same code serves both.
package formats

import (
	"fmt"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A Format is one syntax for edits. It knows nothing of files.
type Format interface {
	// Name is the format's name in options and reports.
	Name() string
	// Prompt teaches the format to a model.
	Prompt() string
	// Detect reports whether the format's text starts at s.Line. It is called
	// for most lines, so it should look no further ahead than it must.
	Detect(s *Site) bool
	// Read reports what Detect saw, and moves s.Line to the first line after it.
	Read(s *Site)
}

// A Site is a place in a reply, with what the lines above say about it.
type Site struct {
	// Line is the line to read next.
	Line Line
	// Fence is the fence that is open here, if its Length is not 0.
	Fence Fence
	// Opening says that Line is the one that opens Fence. Only formats whose
	// edit is the whole fence need to look at such a line.
	Opening bool
	// First says that Line is the first in Fence that is not blank.
	First bool

	// Path is the file that heads this place, or "".
	Path string
	// Name is Path, or failing that a lone word that may be a file's name.
	Name string
	// The next five fields describe the prose above this place.
	// They are set in a fence, and when Read is called.

	// Mentioned is the first of Files, or "".
	Mentioned string
	// Files are those that the prose since the edit before speaks of, likeliest
	// first. They are only looked for if no Path heads this place.
	Files []string
	// Earlier are the files of the edits and the prose before that, nearest first.
	Earlier []string
	// Prose is the text since the fence or the edit before, from its last heading on.
	Prose string
	// Claim is what the parser has understood of it. A format reads no sentence itself.
	Claim edit.Claim

	// CitedLine is the line that the heading cites with its Path, as "a.go:12" does, or 0.
	CitedLine int
	// Previous is the file of the edit before this one.
	Previous string
	// Default is the file that the caller gave for edits that name none.
	Default string

	// Emit reports an edit. The parser fills in an empty Format, Prose and Claim.
	Emit func(edit.Edit)
	// Ignore reports something that looks like an edit and is none.
	Ignore func(edit.Ignored)
	// Nested returns the edits of a reply that an edit carries, as a tool
	// call's argument does. Those that name no file get the given one.
	Nested func(reply, file string) []edit.Edit
}

// Refuse reports that the edit to path which starts at replyLine cannot be
// read. The message is "the <what> at reply line N <problem>".
func (s *Site) Refuse(kind edit.Kind, path string, replyLine int, what, problem, hint string) {
	message := fmt.Sprintf("the %s at reply line %d %s", what, replyLine, problem)
	if path != "" {
		message = path + ": " + message
	}
	s.Emit(edit.Edit{Type: edit.Broken, Path: path, ReplyLine: replyLine, Conflict: &edit.Conflict{
		Kind: kind, File: path, Edit: -1, ReplyLine: replyLine, Message: message, Hint: hint, Candidates: []int{},
	}})
}

// A Fence is a Markdown code fence.
type Fence struct {
	Char   byte // '`' or '~'
	Length int
	// Indent is the width of what stands before the fence on its line.
	Indent int
	// Language is the first word of the info string, in lower case.
	Language string
}

// Mark reads text as a line of the fence's character that is at least as long.
// It returns what follows the run: "" closes the fence, and anything else opens
// another.
func (f Fence) Mark(text string) (info string, ok bool) {
	text = lines.Trim(text)
	n := lines.Run(text, f.Char)
	if f.Length == 0 || n < f.Length {
		return "", false
	}
	info = lines.Trim(text[n:])
	for i := range len(info) {
		if info[i] == '`' {
			return "", false // inline code
		}
	}
	return info, true
}

// ClosedBy reports whether text closes the fence.
func (f Fence) ClosedBy(text string) bool {
	info, ok := f.Mark(text)
	return ok && info == ""
}
