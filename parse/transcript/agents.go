package transcript

import (
	"slices"
	"strings"
)

// This file reads the agents whose rows only wrap a message, or its parts.

// wrappedMessages reads rows with a "message": those of pi and Droid, {"type": "message"},
// of Cursor, {"role"}, and of Continue, {"contextItems", "toolCallStates"}.
type wrappedMessages struct{}

func (wrappedMessages) matches(row value) bool {
	isWrapper := row.str("type") == "message" || row.has("role", "contextItems", "toolCallStates")
	return isWrapper && row.has("message.role", "message.content")
}

func (wrappedMessages) read(c *chat, row value) {
	c.setTools(Native)
	message := row.get("message")
	if !isAssistant(message) && !isAssistant(row) {
		userMessages{}.read(c, message)
		if row.str("role") == "user" {
			c.noteRequest(message.get("content"))
		}
		return
	}
	t := c.startTurn()
	t.addMessage(message)
	for _, p := range t.pieces {
		p.needsApproval = p.isCall && message.has("stopReason") // pi logs the calls of a reply that broke off, and runs none
	}
	for state := range row.get("toolCallStates").objects() {
		c.answer(state.str("toolCallId"), "", state.str("status") != "done" || textShowsFailure(state.str("output.0.content")))
	}
}

// opencode reads what "opencode export" prints: {"info", "messages": [{"info": {"role"}, "parts"}]}.
// A part of the type "tool" has the call and its result.
type opencode struct {
	// revertedFrom is the id of the first message that the user has taken back, and reverted says that it has come.
	revertedFrom string
	reverted     bool
}

func (*opencode) matches(v value) bool {
	return v.has("info.role") && v.has("parts") || v.has("info.id") && v.has("messages")
}

func (r *opencode) read(c *chat, message value) {
	c.setTools(Native)
	r.reverted = r.reverted || r.revertedFrom != "" && message.str("info.id") == r.revertedFrom
	switch {
	case message.has("messages"):
		r.revertedFrom = strings.Clone(message.str("info.revert.messageID"))
	case !isAssistant(message.get("info")):
		c.noteRequest(message.get("parts"))
	default:
		t := c.startTurn()
		t.addContent(message)
		if r.reverted {
			c.undo(t)
		}
	}
}

func (d *draft) addOpencodeCall(part value) {
	state := part.get("state")
	p := d.addCall(part.str("tool"), part.str("callID"), state.arguments("input"))
	p.answered, p.failed = true, state.str("status") != "completed" || state.get("metadata.exit").Int() != 0
	if diff := state.get("metadata.filediff"); diff.has("before") && diff.has("after") {
		p.setChange(state.str("input.filePath"), diff.get("before"), diff.str("after"))
	}
}

// copilotEvents reads the events of Copilot's CLI and of its agent in VS Code: {"type": "AREA.EVENT", "data"}.
type copilotEvents struct{}

var copilotAreas = []string{"session", "user", "assistant", "tool", "subagent", "hook", "system"}

func (copilotEvents) matches(row value) bool {
	area, _, isDotted := strings.Cut(row.str("type"), ".")
	return isDotted && slices.Contains(copilotAreas, area) && row.get("data").IsObject()
}

func (copilotEvents) read(c *chat, row value) {
	c.setTools(Native)
	data := row.get("data")
	switch row.str("type") {
	case "user.message":
		c.noteRequest(data.get("content"))
	case "assistant.message":
		t := c.startTurn()
		t.addText(data.str("content"))
		for call := range data.get("toolRequests").objects() {
			t.addCall(call.str("name"), call.str("toolCallId"), call.arguments("arguments"))
		}
	case "tool.execution_start": // VS Code leaves out some of the model's messages
		if c.call(data.str("toolCallId"), "") == nil {
			c.startTurn().addCall(data.str("toolName"), data.str("toolCallId"), data.arguments("arguments"))
		}
	case "tool.execution_complete":
		kind := data.str("result.result_type")
		c.answer(data.str("toolCallId"), "", objectShowsFailure(data) || kind != "" && kind != "success")
	}
}
