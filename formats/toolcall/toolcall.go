// Package toolcall reads tool calls, written into a reply as JSON or as tags, or
// made through an API.
package toolcall

import (
	_ "embed"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/toolargs"
)

// Name is the format's name.
const Name = "tool-call"

//go:embed prompt.md
var prompt string

// Format implements [formats.Format].
type Format struct{}

// Name returns [Name].
func (Format) Name() string { return Name }

// Prompt teaches the format to a model.
func (Format) Prompt() string { return prompt }

// Detect looks for a tool's tag, or for JSON that starts as a call does.
func (Format) Detect(s *formats.Site) bool {
	if s.Opening {
		return false
	}
	_, isTag := findTag(s.Line.Text())
	start, isJSON := findJSON(s.Line)
	if !isTag && !isJSON || !s.First || s.Path == "" {
		return isTag || isJSON
	}
	// A fence under a path holds that file, unless the file cannot be in the fence's language.
	language := s.Fence.Language
	if !filekind.In(" json xml ", language) || filekind.LanguageOf(s.Path) == "" || filekind.WrittenIn(s.Path, language) {
		return false
	}
	return isTag || len(callsIn(scanJSON(start).text)) > 0
}

// Read reads one call, or one array of them.
func (Format) Read(s *formats.Site) {
	if t, ok := findTag(s.Line.Text()); ok {
		readTags(s, t)
		return
	}
	readJSON(s)
}

// ReadCall reports the edits of a call that was made through an API. They get
// the number of s.Line, which does not move.
func ReadCall(s *formats.Site, call edit.Call) {
	run(s, s.Line.Number(), call.Name, toolargs.FromJSON(call.Arguments))
}

// run maps a call onto edits, by the contract of its tool.
func run(s *formats.Site, number int, name string, args *toolargs.Arguments) {
	t, known := lookUp(name)
	if !known {
		s.Ignore(edit.Ignored{ReplyLine: number, Reason: whyIgnored(name)})
		return
	}
	c := call{Arguments: args, site: s}
	t.read(&c)
	if args.Err() != nil {
		refusing := *s
		refusing.Emit = func(e edit.Edit) {
			e.Format, e.Conflict.Err = Name, args.Err()
			s.Emit(e)
		}
		refusing.Refuse(edit.MalformedEdit, c.path, number, t.name+" call", "cannot be read: "+args.Err().Error(), "correct the arguments, and call it again")
		return
	}
	if c.ignored != "" {
		s.Ignore(edit.Ignored{ReplyLine: number, Reason: "call to " + t.name + ", which " + c.ignored})
		return
	}
	for _, e := range c.edits {
		e.Format, e.ReplyLine = Name, number
		s.Emit(e)
	}
}

const shellTools = " bash shell local_shell exec exec_command execute_command shell_command run_shell_command container.exec "

func whyIgnored(name string) string {
	name = phrase.Clip(name, 80)
	if filekind.In(shellTools, strings.ToLower(name)) {
		return "call to " + name + ": shell commands are never run, so any edits in it are not applied"
	}
	return "call to " + name + ", which is no known edit tool"
}

// restOfLine returns the place of unread, which is the end of the line at, so
// that a second call on the same line is not lost.
func restOfLine(at formats.Line, unread string) formats.Line {
	unread = strings.TrimLeft(unread, " \t,;")
	if lines.Blank(unread) {
		return at.Next()
	}
	return at.Skip(len(at.Text()) - len(unread))
}
