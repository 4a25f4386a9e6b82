package toolcall

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/tooltable"
)

// This file finds the calls that cannot be read, so that a reply is not applied without them:
// foreign ones, which are spelled in Python, YAML or other tags, and those whose opening is cut off.

// pythonCallFence is the language of a fence that holds calls in Python.
const pythonCallFence = "tool_code"

// argumentKeys are what a call names its arguments.
var argumentKeys = []string{"arguments", "parameters", "args", "input"}

// isForeign reports whether the text after a wrapper starts a foreign call.
func isForeign(text string, startsLine bool) bool {
	if lines.HasAnyPrefix(text, "name:", "tool:", "<name>", "<tool_name>") {
		return true
	}
	name, rest := cutName(strings.TrimPrefix(text, "["))
	return name != "" && strings.HasPrefix(rest, "(") || startsLine && rest == "" && tooltable.Edits(name)
}

// startsPythonCall reports whether a line with no wrapper starts a call to an edit
// tool in Python: Edit(path=…), [Edit(path=…)] or {'name': 'Edit', 'arguments': …}.
func startsPythonCall(text string) bool {
	if text[0] == '[' {
		text = text[1:]
	}
	if rest, isDictionary := strings.CutPrefix(text, "{'name':"); isDictionary {
		name, rest := cutName(strings.TrimLeft(rest, " '"))
		key, _ := cutName(strings.TrimLeft(rest, " ',"))
		return tooltable.Edits(name) && slices.Contains(argumentKeys, key)
	}
	name, rest := cutName(strings.TrimPrefix(text, "print("))
	if !strings.HasPrefix(rest, "(") || !tooltable.Edits(strings.TrimPrefix(name, "default_api.")) {
		return false
	}
	argument, rest := cutName(rest[1:])
	return lines.HasAnyPrefix(rest, `="`, "='") && tooltable.IsParameter(argument)
}

// holdsEditCall reports whether the text from a brace on has the name of an edit tool, and arguments.
func holdsEditCall(at formats.Line) bool {
	const maxLines = 8 // of an object that goes on below
	text := at.Text()
	for range maxLines {
		if !strings.HasSuffix(at.Text(), "{") && !strings.HasSuffix(at.Text(), ",") {
			break
		}
		at = at.Next()
		text += at.Text()
	}
	isKey := func(key string) bool { return strings.Contains(text, `"`+key+`"`) }
	// A name such as "str_replace" is no plain word, and tells a call whatever its keys are.
	isToolName := func(word string) bool { return strings.Contains(word, "_") && tooltable.Edits(word) }
	return slices.ContainsFunc(argumentKeys, isKey) && editToolIn(text) != "" ||
		strings.Count(text, "{") > 1 && slices.ContainsFunc(strings.Split(text, `"`), isToolName)
}

// readForeign moves past a foreign call: to the end of its wrapper, or else of its line.
func readForeign(s *formats.Site, at position, start opening) {
	if start.wrapper == nil || start.wrapper.close == "" {
		s.Line = start.body.Next()
		reportUnreadable(s, at, start.body.Text())
		return
	}
	text, end, closed := textUntil(start.body, start.wrapper.close)
	s.Line = afterCall(end)
	if !closed {
		refuseCutOff(s, at, "", "tool", start.wrapper.close)
		return
	}
	reportUnreadable(s, at, text)
}

// reportUnreadable refuses a call that may edit, and lists any other.
func reportUnreadable(s *formats.Site, at position, call string) {
	if tooltable.MayEdit(call) {
		refuseSpelling(s, at, "tool")
		return
	}
	s.Ignore(edit.Ignored{ReplyLine: at.line, Reason: "call that cannot be read, and speaks of no edit"})
}

func refuseSpelling(s *formats.Site, at position, name string) {
	s.Refuse(edit.MalformedEdit, "", at.line, name+" call", "is not the JSON of a call",
		`write {"name": …, "arguments": {…}}, with each key once, and line breaks and quotes escaped`)
}

// groupOpeners stand before one or more calls that have openings of their own.
var groupOpeners = []string{
	"<function_calls>", "<｜DSML｜function_calls>", "<｜tool▁calls▁begin｜>", "<|tool_calls_section_begin|>",
	"<minimax:tool_call>", "<seed:tool_call>", "<|action_start|>", "<|start|>assistant<|channel|>",
}

// endsInOpening reports whether the last line of a reply stops in or before the name of a call.
func endsInOpening(text string) bool {
	text = lines.TrimRight(text)
	if text != "" && strings.HasPrefix(`{"name"`, strings.TrimPrefix(text, "[")) {
		return true
	}
	for i := max(len(text)-maxHeaderBytes, 0); i < len(text); i++ {
		if text[i] != '<' && text[i] != '[' {
			continue
		}
		// A call follows the end of a sentence or another tag. After a word, it is only spoken of.
		before := lines.TrimRight(text[:i])
		standsApart := before == "" || strings.ContainsAny(before[len(before)-1:], ".:!?>}]")
		standsApart = standsApart || strings.HasSuffix(before, "|>assistant")
		if standsApart && isUnfinishedOpening(text[i:]) && strings.Count(before, "`")%2 == 0 {
			return true
		}
	}
	return false
}

// isUnfinishedOpening reports whether text is how a call starts, up to its arguments at most.
func isUnfinishedOpening(text string) bool {
	startsWithText := func(opener string) bool { return strings.HasPrefix(opener, text) }
	// Where a name follows the opener, text may go on into it.
	stopsInHeader := func(opener, end string) bool {
		header, found := strings.CutPrefix(text, opener)
		hasWords := strings.Contains(strings.ReplaceAll(header, " <", ""), " ")
		return startsWithText(opener) || found && !hasWords && !strings.Contains(header, end)
	}
	for _, form := range tokenForms {
		if stopsInHeader(form.open, form.close) {
			return true
		}
	}
	for _, form := range tagForms {
		if !form.isPlain() && stopsInHeader(form.call.open, form.call.close) {
			return true
		}
	}
	for _, w := range wrappers {
		if startsWithText(w.open) {
			return true
		}
	}
	return slices.ContainsFunc(groupOpeners, startsWithText) || text[0] == '<' && tooltable.StartsEditTool(text[1:])
}
