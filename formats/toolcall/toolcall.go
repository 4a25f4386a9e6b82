// Package toolcall reads tool calls, written into a reply or made through an API.
//
// In a reply, a call is written as JSON (json.go), between a model's special
// tokens (tokens.go), in tags (tags.go) or as one tag (attributes.go). This package finds its name and its
// arguments. What they mean is in the table of tools that it shares with toolset.
// Calls in other spellings, and those cut off before their names end, are in unreadable.go.
package toolcall

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/toolargs"
	"github.com/editblock/editblock/internal/tooltable"
)

// Name is the format's name.
const Name = "tool-call"

// maxNameBytes bounds the name of a tool or of an argument.
const maxNameBytes = 80

// maxMisses bounds the tags and tokens of one line that look like the start of a call and are none.
const maxMisses = 1000

//go:embed prompt.md
var prompt string

// Format implements [formats.Format].
type Format struct {
	// Verbatim says that the calls were carried out, so that their text is taken as it stands.
	Verbatim bool
}

// Name returns [Name].
func (Format) Name() string { return Name }

// Prompt teaches the format to a model.
func (Format) Prompt() string { return prompt }

// Detect looks for the start of a call, anywhere in the line.
func (Format) Detect(s *formats.Site) bool {
	if s.Opening {
		return false
	}
	start, found := findCall(s)
	if !found || !s.First || s.Path == "" {
		return found
	}
	// A fence under a path holds that file, unless the file cannot be in the fence's language.
	language := s.Fence.Language
	if language != "json" && language != "xml" {
		return false
	}
	if filekind.LanguageOf(s.Path) == "" || filekind.WrittenIn(s.Path, language) {
		return false
	}
	return start.name != "" || len(callsIn(cutJSON(start.body).text)) > 0
}

// Read reads one call, or one array of them.
func (f Format) Read(s *formats.Site) {
	start, _ := findCall(s)
	at := position{line: s.Line.Number(), column: start.body.Column(), verbatim: f.Verbatim}
	switch {
	case start.crowded:
		problem := fmt.Sprintf("has more than %d openings of calls with no call after them", maxMisses)
		s.Refuse(edit.LimitExceeded, "", at.line, "text", problem, "send the reply without them")
		s.Line = s.Line.SkipUntil(func(string) bool { return false })
	case start.cutOff:
		refuseCutOff(s, at, "", "tool", "end")
	case start.inSentence:
		s.Refuse(edit.MalformedEdit, "", at.line, "call", "starts in the middle of a line",
			"start each call on a line of its own, and put one that is only spoken of in backticks")
		s.Line = s.Line.Next()
	case start.attributes != nil:
		readAttributeTag(s, at, start)
	case start.foreign:
		readForeign(s, at, start)
	case start.tags != nil:
		readTags(s, at, start)
	case start.tokens != nil:
		readTokens(s, at, start)
	default:
		readJSON(s, at, start)
	}
}

// ReadCall reports the edits of a call that was made through an API. They get
// the number of s.Line, which does not move.
func (f Format) ReadCall(s *formats.Site, call edit.Call) {
	report(s, position{line: s.Line.Number(), verbatim: f.Verbatim}, call.Name, toolargs.FromJSON(call.Arguments))
}

// A position is where a call starts in the reply.
type position struct {
	line, column int
	// verbatim is that of the Format.
	verbatim bool
}

// An opening is the start of a call in a reply.
type opening struct {
	// name is the tool's, and tags or tokens the form of the call. All are unset for a call in JSON.
	name   string
	tags   *tagForm
	tokens *tokenForm
	// attributes are the arguments of a call that is one tag.
	attributes []toolargs.Member
	// body is what follows the name, or the start of the JSON.
	body formats.Line
	// wrapper is the one that announces the call, if any does.
	wrapper *wrapper
	// foreign says that the call is in a spelling that is not read, and cutOff that the reply ends in its opening.
	foreign, cutOff bool
	// inSentence says that words stand before the JSON of the call, which may thus be only spoken of.
	inSentence bool
	// crowded says that the line is past maxMisses.
	crowded bool
}

// findCall returns the first call that starts in the line. Inline code only quotes
// one, and so does a line of fenced code, unless it starts with a tag or a token.
func findCall(s *formats.Site) (opening, bool) {
	text, fenced := s.Line.Text(), s.Fence.Length > 0
	switch {
	case text == "":
		return opening{}, false
	case (text[0] == '{' || text[0] == '[') && startsJSONCall(s.Line):
		return opening{body: s.Line}, true
	case (!fenced || s.Fence.Language == pythonCallFence) && startsPythonCall(text):
		return opening{body: s.Line, foreign: true}, true
	case fenced && !lines.HasAnyPrefix(text, "<", mistralCalls):
		return opening{}, false
	case !hasBracket(text):
		return opening{}, false
	}
	if start, found := openingAttributeTag(s); found {
		return start, true
	}
	inCode, misses, brace := false, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '`':
			inCode = !inCode
			i += lines.Run(text[i:], '`') - 1
		case '{':
			if brace == 0 && !inCode {
				brace = i
			}
		case '<', '[':
			if inCode || !mayOpenCall(text[i:], i == 0) {
				continue
			}
			if start, found := openingAt(s.Line.Skip(i), i == 0, fenced); found {
				return start, !isMargin(text[:i])
			}
			misses++
			if misses > maxMisses {
				return opening{body: s.Line, crowded: true}, true
			}
		}
	}
	if brace > 0 && !fenced && !isMargin(text[:brace]) && holdsEditCall(s.Line.Skip(brace)) {
		return opening{body: s.Line, inSentence: true}, true
	}
	return opening{body: s.Line, cutOff: true}, !fenced && isLast(s.Line) && endsInOpening(text)
}

// hasBracket lets plain prose pass quickly. It looks only at the start of a long
// line, whose rest is offered again after each call on it.
func hasBracket(text string) bool {
	const long = 4096
	return len(text) > long || strings.Contains(text, "<") || strings.Contains(text, "[") || strings.Contains(text, "{")
}

// openingAt tries each form of call at the given place.
func openingAt(at formats.Line, startsLine, fenced bool) (opening, bool) {
	text := at.Text()
	if start, found := openingWrapper(at, text, fenced); found {
		return start, true
	}
	if start, found := openingTokens(at, text); found {
		return start, true
	}
	return openingTag(at, text, startsLine)
}

// mayOpenCall rules out most brackets at a glance.
func mayOpenCall(text string, startsLine bool) bool {
	switch {
	case len(text) < len("<a>"):
		return false
	case text[0] == '[':
		return strings.HasPrefix(text, mistralCalls)
	case text[1] == '|' || strings.HasPrefix(text, "<｜"):
		return hasOpener(text)
	}
	name, rest := cutName(text[1:])
	rest, isTag := strings.CutPrefix(rest, ">")
	if !isTag {
		return name == "function" || name == "invoke"
	}
	return wrapperAt(text) != nil || mayOpenPlainCall(name, rest, startsLine)
}

// hasOpener reports whether text starts as a wrapper does, or a call whose name follows a fixed opening.
func hasOpener(text string) bool {
	for i := range tokenForms {
		if hasPrefix(text, tokenForms[i].open) {
			return true
		}
	}
	return wrapperAt(text) != nil || strings.HasPrefix(text, dsmlInvoke)
}

// hasPrefix is strings.HasPrefix for tokens, which start alike and so are told apart sooner by their ends.
func hasPrefix(text, token string) bool {
	last := len(token) - 1
	return last < len(text) && text[last] == token[last] && text[:last] == token[:last]
}

// isMargin reports whether lead is only the marks of a quote or a list. The parser then
// offers the line again, and takes those marks off the lines that follow too.
func isMargin(lead string) bool {
	if lead == "" || len(lead) > maxNameBytes {
		return false
	}
	for {
		lead = strings.TrimLeft(lead, "> \t")
		mark, rest, spaced := strings.Cut(lead, " ")
		sign := strings.TrimLeft(mark, "0123456789")
		signs := []string{"-", "*", "+"}
		if sign != mark {
			signs = []string{".", ")"}
		}
		if !spaced || !slices.Contains(signs, sign) {
			return lead == ""
		}
		lead = rest
	}
}

// report maps a call, or each of those that it carries, onto edits, by the contract of its tool.
func report(s *formats.Site, at position, name string, args *toolargs.Arguments) {
	var calls []edit.Call
	if name == "multi_tool_use.parallel" && len(args.Members) == 1 { // OpenAI's call that carries others
		calls = callsIn(args.Members[0].Bare())
	}
	if len(calls) == 0 {
		reportOne(s, at, name, args)
		return
	}
	for _, c := range calls {
		reportOne(s, at, c.Name, toolargs.FromJSON(c.Arguments))
		at.column += len(c.Arguments)
	}
}

func reportOne(s *formats.Site, at position, name string, args *toolargs.Arguments) {
	request := tooltable.Read(name, args, tooltable.Options{Nested: s.Nested, Column: at.column, Verbatim: at.verbatim})
	name = phrase.Line(phrase.Clip(name, maxNameBytes))
	path := strings.ReplaceAll(request.Path, `\`, "/")
	ignore := func(reason string) { s.Ignore(edit.Ignored{ReplyLine: at.line, Reason: "call to " + name + reason}) }
	switch {
	case request.Action == tooltable.View:
		ignore(", which only views a file")
	case request.Action == tooltable.Skip:
		ignore(request.Ignored)
	case request.Action == tooltable.Unknown || request.Action == tooltable.Undo:
		refuseUnknown(s, at, path, name, request.Err)
	case request.Err != nil:
		problem, hint := "cannot be read: "+request.Err.Error(), tooltable.CorrectCall
		withCause(s, request.Err).Refuse(edit.MalformedEdit, path, at.line, name+" call", problem, hint)
	case request.DryRun:
		ignore(", which asks for a dry run")
	default:
		for _, e := range request.Edits {
			e.Format, e.ReplyLine = Name, at.line
			s.Emit(e)
		}
		if request.Ignored != "" {
			ignore(request.Ignored)
		}
	}
}

// refuseUnknown refuses a call that changes files, and cannot be repeated.
func refuseUnknown(s *formats.Site, at position, path, name string, err error) {
	problem, cause := "changes files in a way that editblock does not know", error(nil)
	if errors.Is(err, tooltable.ErrShellEdit) {
		problem = "has a command that changes a file, and no command is run"
		cause = fmt.Errorf("call to %s: %w", name, err)
	}
	const hint = "make the change with str_replace, write_file or apply_patch, or in SEARCH/REPLACE blocks"
	withCause(s, cause).Refuse(edit.UnknownTool, path, at.line, name+" call", problem, hint)
}

// withCause returns a site whose refusals are in this format, as those of ReadCall
// must be, and have the given cause.
func withCause(s *formats.Site, cause error) *formats.Site {
	return &formats.Site{Emit: func(e edit.Edit) {
		e.Format, e.Conflict.Err = Name, cause
		s.Emit(e)
	}}
}

// refuseCutOff refuses a call that the reply ends in, and moves past the last line.
func refuseCutOff(s *formats.Site, at position, path, name, lacks string) {
	s.Refuse(edit.TruncatedReply, path, at.line, name+" call", "has no "+lacks+"; the reply seems cut off",
		"send the whole call again")
	s.Line = s.Line.Next()
}

// cutName cuts the name of a tool or of an argument off the start of text.
func cutName(text string) (name, rest string) {
	n := 0
	for n < min(len(text), maxNameBytes) && isNameByte(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

func isNameByte(c byte) bool {
	switch {
	case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
		return true
	}
	return c == '_' || c == '-' || c == '.'
}

// upTo returns the place in the line at of rest, which is the end of its text.
func upTo(at formats.Line, rest string) formats.Line { return at.Skip(len(at.Text()) - len(rest)) }

// nextWord moves past white space, line ends included.
func nextWord(at formats.Line) formats.Line {
	text := at.Text()
	spaces := len(lines.Indent(text))
	if spaces < len(text) {
		return at.Skip(spaces)
	}
	at = at.Next().SkipBlank()
	return at.Skip(len(lines.Indent(at.Text())))
}

// isLast reports whether nothing but white space follows the line.
func isLast(at formats.Line) bool { return at.Next().SkipBlank().Done() }

// afterCall returns where to go on after a call that ends at the given place.
// That may be on the same line, which may hold a second call.
func afterCall(end formats.Line) formats.Line {
	if rest := strings.TrimLeft(end.Text(), " \t,;"); rest != "" {
		return upTo(end, rest)
	}
	return end.Next()
}
