package transcript

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// geminiCLI reads the sessions of Gemini CLI. One starts with {"sessionId",
// "projectHash"}, and a message is {"id", "type": "gemini", "content", "toolCalls"}.
// In JSON Lines, a message is written again whenever it changes, and {"$rewindTo": id}
// takes back that message and all after it.
type geminiCLI struct {
	// projectHash is the SHA-256 of the project's folder, in hexadecimal.
	projectHash string
	// messages are those that stand, in order, and position maps an id to its place there.
	messages []geminiMessage
	position map[string]int
}

type geminiMessage struct {
	id   string
	turn *loggedTurn // nil unless it is the model's
}

func (*geminiCLI) matches(entry value) bool {
	switch entry.str("type") {
	case "gemini":
		return true
	case "user", "info", "warning", "error":
		return entry.has("id") && entry.has("timestamp") && entry.has("content")
	}
	return entry.has("projectHash", "$rewindTo", "$set")
}

func (r *geminiCLI) read(c *chat, entry value) {
	c.setTools(Native)
	if r.position == nil {
		r.position = make(map[string]int)
	}
	switch {
	case entry.has("projectHash"):
		r.projectHash = strings.Clone(entry.str("projectHash"))
	case entry.has("$rewindTo"):
		r.rewind(c, entry.str("$rewindTo"))
	case entry.has("$set"):
		// This restates the history, perhaps shortened. The edits that it leaves out were still made.
		for message := range entry.get("$set.messages").objects() {
			if _, ok := r.position[message.str("id")]; !ok {
				r.readMessage(c, message)
			}
		}
	default:
		r.readMessage(c, entry)
	}
}

func (r *geminiCLI) readMessage(c *chat, message value) {
	id := strings.Clone(message.str("id"))
	position, seen := r.position[id]
	if !seen || id == "" {
		position = len(r.messages)
		r.messages, r.position[id] = append(r.messages, geminiMessage{id: id}), position
		if message.str("type") == "gemini" {
			r.messages[position].turn = c.startTurn()
		}
	}
	t := r.messages[position].turn
	if t == nil {
		c.findWorkingDir(message.get("content").text())
		if message.str("type") == "user" {
			c.noteRequest(message.get("content"))
		}
		return
	}
	if t.released {
		return
	}
	t.pieces = nil
	t.addText(message.get("content").Str)
	for part := range message.get("content").objects() {
		if !part.isTrue("thought") {
			t.addText(part.str("text"))
		}
	}
	for call := range message.get("toolCalls").objects() {
		addGeminiCLICall(t, call)
		if c.dir == "" {
			c.setDir(folderWithHash(call.str("args.file_path"), r.projectHash))
		}
	}
	t.Dir = c.dir
}

func addGeminiCLICall(t *loggedTurn, call value) {
	p := t.addCall(call.str("name"), "", call.arguments("args"))
	result := call.get("result").first().get("functionResponse")
	p.answered = call.has("status", "result")
	p.failed = geminiFailed(result)
	takeGeminiOutcome(p, call)
}

// takeGeminiOutcome reads {"status", "resultDisplay"}, which Qwen Code has too.
func takeGeminiOutcome(call *piece, outcome value) {
	call.failed = call.failed || outcome.has("status") && outcome.str("status") != "success"
	shown, arguments := outcome.get("resultDisplay"), parseValue(call.arguments)
	path, after := arguments.str("file_path"), shown.get("newContent")
	switch {
	case path == "" || !after.isString() || shown.isTrue("truncatedForSession"):
	case arguments.has("content"):
		call.setEdit(writeOf(path, after.Str))
	default:
		call.setChange(path, shown.get("originalContent"), after.Str)
	}
}

func (r *geminiCLI) rewind(c *chat, id string) {
	position, ok := r.position[id]
	if !ok {
		return
	}
	for _, message := range r.messages[position:] {
		delete(r.position, message.id)
		if message.turn != nil {
			c.undo(message.turn)
		}
	}
	r.messages = r.messages[:position]
}

// folderWithHash returns the folder above path that has the hash, or "".
func folderWithHash(path, hash string) string {
	const maxPathLength = 1024
	for end := range min(len(path), maxPathLength) {
		if path[end] != '/' && path[end] != '\\' {
			continue
		}
		sum := sha256.Sum256([]byte(path[:end]))
		if hex.EncodeToString(sum[:]) == hash {
			return path[:end]
		}
	}
	return ""
}
