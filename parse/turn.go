package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/searchreplace"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/formats/udiff"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/parse/transcript"
)

// turn parses the parts of a turn in order.
func (p *parser) turn(turn transcript.Turn) {
	var total size
	for _, part := range turn.Parts {
		if !p.admits(&total, part.Text) || part.Call != nil && !p.admits(&total, part.Call.Arguments) {
			return
		}
	}
	p.log = &turnLog{Turn: turn, onlyAskedFor: len(p.opts.Only) > 0}
	line := 1
	for i, part := range turn.Parts {
		p.log.part = part
		p.readCallsAs(toolcall.Format{Verbatim: isVerbatim(part)})
		if part.Call != nil {
			p.call(part, line)
			line++
		} else {
			p.text(part.Text, line)
			line += countLines(part.Text)
			if i+1 < len(turn.Parts) && sharesLine(part, turn.Parts[i+1]) {
				line--
			}
		}
	}
	p.endTurn(turn, line)
}

// readCallsAs puts a format in the place of the one for calls.
func (p *parser) readCallsAs(calls toolcall.Format) {
	for i, format := range p.formats {
		if _, isForCalls := format.(toolcall.Format); isForCalls {
			p.formats[i] = calls
		}
	}
}

// sharesLine reports whether the text of next starts in the last line of the text before it.
func sharesLine(text, next transcript.Part) bool {
	return next.Call == nil && strings.TrimRight(text.Text, "\r\n") == text.Text && text.Text != ""
}

func countLines(text string) int { return lines.Count(lines.CRToLF(text)) }

const (
	maxNameLength = 80
	failedReason  = "the log shows that it failed, or was declined or undone"
)

// call parses a part that is a call.
func (p *parser) call(part transcript.Part, line int) {
	skip := func(reason string) {
		p.ignore(edit.Ignored{ReplyLine: line, Reason: "call to " + phrase.Clip(part.Call.Name, maxNameLength) + reason})
	}
	switch {
	case part.Failed:
		skip(" skipped: " + failedReason)
		return
	case part.Gap != "":
		skip(": " + part.Gap)
	case part.Edits == nil:
		toolcall.Format{Verbatim: isVerbatim(part)}.ReadCall(&p.newWalker(formats.Lines("", line)).site, *part.Call)
	}
	for _, logged := range part.Edits {
		e := *logged
		e.Format, e.ReplyLine, e.Recorded = toolcall.Name, line, true
		if e.Section != nil {
			e.Section = &edit.Section{Diff: line, Line: line}
		}
		p.emit(e)
	}
}

// filterEndings are in the reasons for an end that no token limit has caused.
var filterEndings = []string{"refusal", "content_filter", "guardrail", "SAFETY", "RECITATION", "PROHIBITED"}

// endTurn refuses a turn that was cut off. nextLine is the line after its last.
func (p *parser) endTurn(turn transcript.Turn, nextLine int) {
	if turn.CutOff == "" {
		return
	}
	hint := "ask again, with a higher token limit or for fewer edits"
	if slices.ContainsFunc(filterEndings, func(word string) bool { return strings.Contains(turn.CutOff, word) }) {
		hint = "the provider stopped it for its content; ask again in other words"
	}
	if !slices.ContainsFunc(turn.Skips, isForAll) {
		p.refuseReply(edit.TruncatedReply, max(nextLine-1, 1), "the response is cut off: "+turn.CutOff, hint)
	}
}

func isForAll(skip transcript.Skip) bool { return skip.Path == "" && skip.Old == "" }

// A turnLog is what a log says about the edits of a turn.
type turnLog struct {
	transcript.Turn
	// onlyAskedFor says that the caller named the formats, so any of them counts as an edit.
	onlyAskedFor bool
	// part is the one that is being parsed.
	part transcript.Part
	// filled are those of aider's new files that a block has given content.
	filled []string
	// lastHunk is the one after which Codex seeks the next.
	lastHunk edit.Edit
}

// shownFormats are those in which an agent shows code without meaning it as an edit.
var shownFormats = []string{shown.WholeFileName, udiff.Name, shown.SnippetName}

// skipReason says why the log rules out an edit, or returns "".
func (l *turnLog) skipReason(e *edit.Edit) string {
	switch {
	case l.part.Failed:
		return "edit skipped: " + failedReason
	case l.onlyAskedFor:
	case l.Tools != "" && l.part.Call == nil, l.Agent && slices.Contains(shownFormats, e.Format):
		return "code that the agent only showed; it edits through tool calls"
	case l.Aider != nil && e.Format == shown.SnippetName:
		return "code that the model only showed; aider applies no snippets"
	}
	for _, skip := range l.Skips {
		samePath := skip.Path == "" || path.Clean(skip.Path) == path.Clean(e.Path)
		// Logs do not quote white space faithfully.
		if samePath && (skip.Old == "" || lines.Squeeze(skip.Old) == lines.Squeeze(e.Old)) {
			return "edit skipped: " + skip.Reason
		}
	}
	return ""
}

// callsTool reports whether a part is a call to the named tool, through the API or in tags.
func callsTool(part transcript.Part, name string) bool {
	return part.Call != nil && part.Call.Name == name || strings.HasPrefix(part.Text, "<"+name+">")
}

// isVerbatim reports whether a part's calls were carried out with their text as it stands.
// Cline's and Roo Code's write_to_file takes a fence off, and keeps the file's line endings.
func isVerbatim(part transcript.Part) bool {
	return part.Succeeded && !callsTool(part, "write_to_file")
}

// repeatCall takes the guesswork out of an edit that a tool has made. That of a tool
// which itself merges snippets, or guesses as editblock does, is left alone.
func (l *turnLog) repeatCall(e *edit.Edit) {
	if e.Type == edit.Snippet || isShown(e) || callsTool(l.part, "apply_edits") {
		return
	}
	e.Recorded = true
	if e.Type == edit.Write || e.Type == edit.Append {
		e.Literal = e.Literal || isVerbatim(l.part)
	}
	switch {
	case l.part.Edits != nil:
	case l.Tools == transcript.Codex:
		l.repeatCodex(e)
	case l.Tools == transcript.ClaudeCode && (callsTool(l.part, "Edit") || callsTool(l.part, "MultiEdit")):
		// It deletes a text together with the line break after it.
		if e.Type == edit.Replace && e.New == "" && !strings.HasSuffix(e.Old, "\n") {
			e.Doubt = &edit.Doubt{Readings: []edit.Reading{{Old: e.Old + "\n"}}}
		}
	}
}

// repeatCodex gives a part of an envelope the meaning that it has for Codex.
func (l *turnLog) repeatCodex(e *edit.Edit) {
	switch {
	case e.Type == edit.Create:
		e.Type, e.Literal = edit.Write, true
	case e.Type != edit.Hunk:
	case !slices.ContainsFunc(e.Lines, func(line edit.Line) bool { return line.Op != edit.Add }):
		e.Anchors, e.AtEnd, l.lastHunk = nil, true, edit.Edit{}
	default:
		e.Count = edit.First
		// The search starts below all of the hunk before, so its last context counts as anchors.
		for _, line := range slices.Backward(l.lastHunk.Lines) {
			if line.Op != edit.Keep || l.lastHunk.Section != e.Section || e.AtEnd {
				break
			}
			e.Anchors = slices.Concat([]string{strings.TrimSpace(line.Text)}, e.Anchors)
		}
		if slices.ContainsFunc(e.Lines, func(line edit.Line) bool { return line.Op != edit.Keep }) {
			l.lastHunk = *e
		}
	}
}

// repeatRecorded gives a block the meaning that it had for aider, if aider applied it, and
// likewise a call that succeeded.
func (l *turnLog) repeatRecorded(e *edit.Edit) {
	if l.part.Succeeded && e.Format == toolcall.Name {
		l.repeatCall(e)
	}
	isBlock := e.Format == searchreplace.Name && e.Type == edit.Replace
	if !isBlock || l.Aider == nil || !l.Aider.Applied {
		return
	}
	name := path.Clean(e.Path)
	switch {
	case !lines.Blank(e.Old):
		e.Count = edit.First
	case slices.Contains(l.Aider.Created, name) && !slices.Contains(l.filled, name):
		l.filled = append(l.filled, name) // a file that is there already must not get the text twice
	case e.Doubt == nil || len(e.Doubt.Readings) < 2:
		e.Type, e.Old = edit.Append, ""
	}
}
