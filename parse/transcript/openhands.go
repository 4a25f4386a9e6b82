package transcript

import (
	"path"
	"strings"
)

// openHandsWorkspace is where OpenHands puts the project, unless the log names a folder.
const openHandsWorkspace = "/workspace"

// openHands reads the trajectories of OpenHands. An event is an action, {"id",
// "source", "action", "args"}, or its result, {"observation", "cause": id, "content"}.
type openHands struct{}

func (openHands) matches(event value) bool {
	return event.str("source") != "" && event.has("id") && event.str("action", "observation") != ""
}

func (openHands) read(c *chat, event value) {
	c.agent = true
	args := event.get("args")
	switch {
	case event.has("observation"):
		readOpenHandsResult(c, event)
	case event.str("source") != "agent":
		c.findWorkingDir(args.str("content"))
		c.noteRequest(args.get("content"))
	case args.str("confirmation_state") == "awaiting_confirmation":
		// The action comes again with the user's answer.
	case event.str("action") == "message":
		startOpenHandsTurn(c).addText(args.str("content"))
	case event.str("action") != "system":
		t := startOpenHandsTurn(c)
		t.addText(args.str("thought"))
		addOpenHandsAction(t, event).failed = args.str("confirmation_state") == "rejected"
	}
}

func startOpenHandsTurn(c *chat) *loggedTurn {
	if c.dir == "" {
		c.dir = openHandsWorkspace
	}
	return c.startTurn()
}

// editorArguments picks those of the text editor tool from an action's.
const editorArguments = "{command,path,file_text,old_str,new_str,insert_line}"

func addOpenHandsAction(t *loggedTurn, event value) *piece {
	id, action, args := event.get("id").String(), event.str("action"), event.get("args")
	switch {
	case action == "edit" && args.str("command") != "":
		return t.addCall("str_replace_editor", id, args.Get(editorArguments).Raw)
	case action == "run" || action == "run_ipython" && !event.has("tool_call_metadata"):
		return t.addCall("execute_bash", id, args.Get("{command}").Raw)
	}
	// Older versions keep the editor's arguments only in the model's response.
	metadata := event.get("tool_call_metadata")
	for call := range metadata.get("model_response.choices.0.message.tool_calls").objects() {
		if call.str("id") == metadata.str("tool_call_id") && call.str("function.name") != "edit_file" {
			return t.addCall(call.str("function.name"), id, call.arguments("function.arguments"))
		}
	}
	p := t.addCall(action+" action", id, "{}")
	isWholeFile := args.get("start").Int() == 0 && args.get("end").Int() <= 0
	if action == "write" && isWholeFile {
		p.setEdit(writeOf(args.str("path"), strings.TrimSuffix(args.str("content"), "\n")+"\n"))
	} else if action == "write" || action == "edit" {
		// A second model carried it out, so only its result can say what it did.
		p.setEdit(unreadableEdit(args.str("path"), "the log does not show what OpenHands made of this edit"))
	}
	return p
}

func readOpenHandsResult(c *chat, event value) {
	kind, extras := event.str("observation"), event.get("extras")
	repository := extras.str("repo_directory")
	if kind == "recall" && repository != "" && c.current == nil {
		c.dir = path.Join(openHandsWorkspace, strings.TrimPrefix(repository, openHandsWorkspace+"/"))
	}
	failed := kind == "error" || kind == "user_rejected"
	for _, text := range [...]string{event.str("content"), extras.str("formatted_output_and_error")} {
		failed = failed || kind != "run" && strings.HasPrefix(text, "ERROR:")
	}
	call, content := c.answer(event.get("cause").String(), "", failed), extras.get("new_content")
	if call != nil && call.edits != nil && content.isString() {
		call.setEdit(writeOf(call.edits[0].Path, content.Str))
	}
}

// openHandsSDK reads the events of the OpenHands SDK, which name their "kind" and tie
// a result to its call by "tool_call_id".
type openHandsSDK struct{}

func (openHandsSDK) matches(event value) bool {
	kind := event.str("kind")
	return (strings.HasSuffix(kind, "Event") || kind == "UserRejectObservation") && event.has("source")
}

func (openHandsSDK) read(c *chat, event value) {
	c.agent = true
	id := event.str("tool_call_id")
	switch event.str("kind") {
	case "MessageEvent":
		message := event.get("llm_message")
		if isAssistant(message) {
			startOpenHandsTurn(c).addContent(message)
		} else {
			c.findWorkingDir(message.get("content").text())
		}
	case "ActionEvent":
		t := startOpenHandsTurn(c)
		t.addText(event.get("thought").text())
		t.addCall(event.str("tool_name"), id, functionOf(event.get("tool_call")).arguments("arguments"))
	case "ObservationEvent":
		c.answer(id, "", objectShowsFailure(event.get("observation")))
	case "UserRejectObservation", "AgentErrorEvent":
		c.answer(id, "", true)
	}
}
