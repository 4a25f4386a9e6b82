package transcript

import (
	"cmp"
	"slices"
	"strings"
)

// This file reads chats in the form in which they are sent to a provider's API.

// messageLists are the members that hold the messages of a request. OpenHands and
// SWE-agent call theirs "history".
var messageLists = []string{"messages", "contents", "history"}

func isMessageList(v value) bool {
	return v.IsArray() && v.first().has("role") || v.get(messageLists...).IsArray()
}

func messagesOf(v value) value {
	if v.IsArray() {
		return v
	}
	return v.get(messageLists...)
}

// messageListTitle falls back on the user's first words.
func messageListTitle(v value) string {
	first := messagesOf(v).get(`#(role=="user")`)
	return cmp.Or(titleOf(v), first.get("content", "parts").text())
}

func readMessageList(c *chat, v value) {
	if v.IsObject() {
		c.offer(v) // its other members may name the folder
	}
	for message := range messagesOf(v).objects() {
		if !message.isTrue("is_demo") { // SWE-agent puts an example first
			c.addEntry(message)
		}
	}
}

// addResponse takes a message of the model, a whole API response, or an event of a streamed one.
func (c *chat) addResponse(v value) {
	var probe draft
	if !probe.take(v) {
		c.skipUnknown(v)
		return
	}
	c.known = true
	if probe.err != nil {
		c.reportLine(probe.err)
		return
	}
	t := c.turn(c.current != nil && c.current.stream && !c.current.ended)
	t.stream = t.stream || v.has("candidates") // Gemini's events look like whole responses
	t.take(v)
	c.skipInterruptedCline()
}

// addItem takes an item of the Responses API. A turn runs until a result or the user's next message.
func (c *chat) addItem(item value) {
	kind, id := item.str("type"), item.str("call_id")
	failed := item.str("status") == "failed"
	switch {
	case strings.HasSuffix(kind, "_output"):
		c.takesItems = false
		c.answer(id, "", failed || showsFailure(item.get("output")))
	case kind == "message" && !isAssistant(item):
		c.takesItems = false
		if item.str("role") == "user" {
			c.noteRequest(item.get("content"))
		}
	case kind == "reasoning" || !new(draft).addPart(item):
		c.skipUnknown(item)
	default:
		c.turn(c.takesItems).addPart(item)
		c.takesItems = true
		if failed {
			c.answer(id, "", true)
		}
	}
}

// userMessages reads the messages that are not the model's, which hold the results of its calls.
type userMessages struct{}

var userRoles = []string{"user", "human", "system", "developer", "tool", "function"}

func (userMessages) matches(message value) bool {
	return slices.Contains(userRoles, message.str("role")) && message.has("content", "parts", "tool_call_id")
}

func (userMessages) read(c *chat, message value) {
	c.takesItems = false
	content := message.get("parts", "content")
	role, id := message.str("role"), message.str("tool_call_id", "tool_call_ids.0", "toolCallId")
	isResult := id != "" || role == "function" || role == "tool" && content.isString()
	if isResult {
		failed := objectShowsFailure(message) || !message.isFalse("isError") && showsFailure(content)
		c.answer(id, message.str("name", "tool_name"), failed)
		return
	}
	for part := range content.objects() {
		c.addResult(part)
	}
	if role == "user" || role == "human" {
		c.noteRequest(content)
	}
	c.addClineResults(content)
	for text := range content.texts() {
		c.findWorkingDir(text)
	}
}

// addResult takes a part of a message, if it is the result of a call. It returns that call, or nil.
func (c *chat) addResult(part value) *piece {
	bedrock, gemini := part.get("toolResult"), part.get("functionResponse", "function_response")
	switch kind := part.str("type"); {
	case kind == "tool_result" && part.has("toolUseID"): // Amp
		failed := part.str("run.status") != "done" || part.get("run.result.exitCode").Int() != 0
		return c.answer(part.str("toolUseID"), "", failed)
	case kind == "tool_result":
		return c.addAnthropicResult(part)
	case kind == "tool-result":
		return c.answer(part.str("toolCallId"), part.str("toolName"), aiSDKFailed(part))
	case bedrock.isSet():
		return c.answer(bedrock.str("toolUseId"), "", objectShowsFailure(bedrock) || showsFailure(bedrock.get("content")))
	case gemini.isSet():
		return c.answer(gemini.str("id"), gemini.str("name"), geminiFailed(gemini))
	}
	return nil
}

// addAnthropicResult takes a part of the type "tool_result", and returns its call, or nil.
func (c *chat) addAnthropicResult(part value) *piece {
	_, text, _ := cutClineHeader(part.get("content").text())
	text = withoutRooApproval(text)
	failed := part.isTrue("is_error") || !part.has("is_error") && textShowsFailure(text)
	p := c.answer(part.str("tool_use_id"), part.str("name"), failed)
	takeClineContent(p, text)
	if !part.isTrue("is_error") {
		takeRooWrites(p, text)
	}
	return p
}

func geminiFailed(functionResponse value) bool {
	response := functionResponse.get("response")
	return showsFailure(response) || showsFailure(response.get("output", "result"))
}

// workingDirLabels are the words with which agents tell the model its folder, and the text after it.
var workingDirLabels = [...]struct{ before, after string }{
	{"I'm currently working in the directory: ", "\n"}, // Gemini CLI
	{"- **Workspace Directories:**\n  - ", "\n"},       // Gemini CLI
	{"<uploaded_files>\n", "\n</uploaded_files>"},      // OpenHands and SWE-agent
	{"<environment_context>\n  <cwd>", "</cwd>"},       // Codex
}

// findWorkingDir looks for the folder in a message to the model.
func (c *chat) findWorkingDir(text string) {
	for _, label := range workingDirLabels {
		if c.dir != "" {
			return
		}
		dir := between(text, label.before, label.after)
		if dir != "" && !strings.Contains(dir, "\n") {
			c.agent = true
			c.setDir(dir)
		}
	}
}

// between returns the text from the first before to the next after, or "".
func between(text, before, after string) string {
	_, rest, _ := strings.Cut(text, before)
	if inner, _, ok := strings.Cut(rest, after); ok {
		return inner
	}
	return ""
}
