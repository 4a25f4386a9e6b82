package transcript

import (
	"slices"
	"strings"
)

// A log is a series of JSON values, or aider's Markdown. Each value is a whole
// conversation, or else an entry: a message, an event or a row of the current one.

// A conversationReader reads values that each hold a whole conversation.
type conversationReader struct {
	matches func(value) bool
	// title is what a list of the conversations shows, or "".
	title func(value) string
	read  func(*chat, value)
}

var conversationReaders = [...]conversationReader{
	{isChatGPTExport, titleOf, readChatGPTExport},
	{isClaudeExport, titleOf, readClaudeExport},
	{isShareGPT, shareGPTTitle, readShareGPT},
	{isSWEAgent, titleOf, readSWEAgent},
	{isMessageList, messageListTitle, readMessageList},
	{isBatchLine, titleOf, (*chat).addResponse},
}

// An entryReader reads the entries of one kind of log, and keeps what later entries need.
type entryReader interface {
	matches(entry value) bool
	read(c *chat, entry value)
}

// newEntryReaders returns the readers for one conversation. An entry that none
// matches may be the model's message or an API response; see [chat.addEntry].
func newEntryReaders() []entryReader {
	return []entryReader{
		new(claudeCode),
		new(codex),
		new(geminiCLI),
		new(opencode),
		wrappedMessages{},
		copilotEvents{},
		openHands{},
		openHandsSDK{},
		userMessages{},
	}
}

// isLogEntry reports whether v can only be a part of a log, and not a response.
func isLogEntry(v value) bool {
	if isBatchLine(v) {
		return false
	}
	return slices.ContainsFunc(conversationReaders[:], func(r conversationReader) bool { return r.matches(v) }) ||
		slices.ContainsFunc(newEntryReaders(), func(r entryReader) bool { return r.matches(v) })
}

// addValue takes a value of the log.
func (c *chat) addValue(v value) {
	if !c.firstValue.isSet() {
		c.firstValue = v
	}
	for _, reader := range conversationReaders {
		if !reader.matches(v) {
			continue
		}
		if c.startConversation(reader.title(v)) {
			// No turn may be applied before it is known whether another conversation follows.
			c.holdAll = true
			reader.read(c, v)
			c.holdAll = false
		}
		return
	}
	if v.has("role") {
		c.noteMessage(v)
	}
	if c.isWanted() {
		c.addEntry(v)
	}
}

// offer hands an entry to the first reader that matches it, and reports whether one did.
func (c *chat) offer(entry value) bool {
	if c.dir == "" {
		// Later ones follow the agent's shell into other folders.
		c.setDir(strings.TrimPrefix(entry.str("cwd", "workspaceDirectory", "info.directory", "data.context.cwd"), "file://"))
	}
	c.noteTime(entry)
	for _, reader := range c.readers {
		if reader.matches(entry) {
			c.known = true
			reader.read(c, entry)
			return true
		}
	}
	return false
}

// addEntry takes an entry of the conversation.
func (c *chat) addEntry(entry value) {
	if c.offer(entry) {
		return
	}
	switch entry.str("type") {
	case "", "error", "result":
		c.addResponse(entry)
	case "message":
		if entry.str("content.0.type") == "output_text" {
			c.addItem(entry)
		} else {
			c.addResponse(entry)
		}
	default:
		if entry.has("call_id") {
			c.addItem(entry)
		} else {
			c.skipUnknown(entry)
		}
	}
}

func titleOf(conversation value) string {
	return conversation.str("title", "name", "summary", "instance_id", "custom_id", "id")
}
