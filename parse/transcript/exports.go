package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A messageTree is a conversation in which the user has edited a message or asked
// for another answer. It maps the id of a message to the message.
type messageTree map[string]value

// branch returns the messages from the root to the one with the id last.
func (tree messageTree) branch(last, parentMember string) (messages []value) {
	for message, ok := tree[last]; ok; message, ok = tree[last] {
		delete(tree, last) // so that a cycle ends
		messages, last = append(messages, message), message.str(parentMember)
	}
	slices.Reverse(messages)
	return messages
}

// A conversation of ChatGPT's export is {"title", "current_node": id, "mapping":
// {id: {"message", "parent": id}}}. Only the branch that was last shown counts.

func isChatGPTExport(v value) bool {
	return v.get("mapping").IsObject() && v.has("current_node", "create_time")
}

func readChatGPTExport(c *chat, v value) {
	tree, last := make(messageTree), ""
	v.get("mapping").ForEach(func(id, node gjson.Result) bool {
		tree[id.Str], last = newValue(node), id.Str
		return true
	})
	for _, node := range tree.branch(cmp.Or(v.str("current_node"), last), "parent") {
		message := node.get("message")
		hidden := message.str("channel") == "analysis" ||
			message.isTrue("metadata.is_visually_hidden_from_conversation")
		c.noteTime(message)
		if role := message.str("author.role"); role == "assistant" && !hidden {
			addChatGPTMessage(c, message)
		} else if role == "user" {
			c.noteRequest(message.get("content.parts.0"))
		}
	}
}

func addChatGPTMessage(c *chat, message value) {
	var parts strings.Builder
	message.get("content.parts").ForEach(func(_, part gjson.Result) bool {
		parts.WriteString(part.Str)
		return true
	})
	text, recipient := parts.String(), message.str("recipient")
	switch {
	case recipient != "" && recipient != "all": // a tool of ChatGPT's own
		c.startTurn().addCall(recipient, "", "{}")
	case text != "":
		t := c.startTurn()
		t.addText(text)
		t.stop(message.get("metadata"), "finish_details.type")
	}
}

// A conversation of Claude's export is {"name", "chat_messages": [{"uuid", "sender",
// "text", "content"}]}. Newer ones give each message its parent.

func isClaudeExport(v value) bool { return v.get("chat_messages").IsArray() }

func readClaudeExport(c *chat, v value) {
	const parent = "parent_message_uuid"
	messages := slices.Collect(v.get("chat_messages").objects())
	if len(messages) > 0 && messages[len(messages)-1].has(parent) {
		tree, last := make(messageTree), messages[len(messages)-1].str("uuid")
		for _, message := range messages {
			tree[message.str("uuid")] = message
		}
		messages = tree.branch(cmp.Or(v.str("current_leaf_message_uuid"), last), parent)
	}
	for _, message := range messages {
		c.noteTime(message)
		if message.str("sender") == "assistant" {
			addClaudeMessage(c, message)
		} else {
			c.noteRequest(message.get("text", "content"))
		}
	}
}

// addClaudeMessage takes a message whose content has the model's calls and their results too.
func addClaudeMessage(c *chat, message value) {
	t, content := c.startTurn(), message.get("content")
	if !content.first().isSet() {
		t.addText(message.str("text")) // beside content, it has the reasoning mixed in
	}
	for part := range content.objects() {
		t.addPart(part)
		c.addResult(part)
	}
}

// A conversation of ShareGPT is {"id", "conversations": [{"from": "human" or "gpt", "value"}]}.

func isShareGPT(v value) bool { return shareGPTMessages(v).first().has("from") }

func shareGPTMessages(v value) value { return v.get("conversations", "items") }

func shareGPTTitle(v value) string {
	return cmp.Or(v.str("title"), shareGPTMessages(v).str(`#(from=="human").value`), titleOf(v))
}

func readShareGPT(c *chat, v value) {
	for message := range shareGPTMessages(v).objects() {
		addShareGPTMessage(c, message)
	}
}

func addShareGPTMessage(c *chat, message value) {
	text := message.str("value")
	switch message.str("from") {
	case "gpt", "chatgpt", "assistant", "model", "bard", "bing":
		c.startTurn().addText(text)
	case "function_call":
		t := c.startTurn()
		for call := range parseValue(text).objects() {
			t.addCall(call.str("name"), "", call.arguments("arguments"))
		}
	case "observation", "tool", "function_response":
		addShareGPTResults(c, text)
	case "human", "user":
		if strings.HasPrefix(text, toolResponseTag) {
			addShareGPTResults(c, text)
		}
		c.noteRequest(message.get("value"))
	}
}

const toolResponseTag = "<tool_response>"

// addShareGPTResults takes one bare result, or several in tags. They answer the calls in order.
func addShareGPTResults(c *chat, text string) {
	c.splitAtTags(findToolCallTag)
	results := strings.Split(text, toolResponseTag)
	if len(results) > 1 {
		results = results[1:]
	}
	for _, result := range results {
		result, _, _ = strings.Cut(result, "</tool_response>")
		wrapper := parseValue(strings.TrimSpace(result))
		isWrapped := wrapper.IsObject() && wrapper.has("name")
		c.answerNext(textShowsFailure(result) || isWrapped && showsFailure(wrapper.get("content")))
	}
}

// answerNext notes the result of the current turn's first call that has none.
func (c *chat) answerNext(failed bool) {
	for t := c.current; t != nil && t.awaited < len(t.pieces); t.awaited++ {
		p := t.pieces[t.awaited]
		if p.name != "" && !p.answered {
			c.answer("", p.name, failed)
			return
		}
	}
}

// findToolCallTag is [findEditTag] for <tool_call>. Those in reasoning were never run.
func findToolCallTag(text string) (name string, start, end int) {
	for rest := text; rest != ""; rest = rest[min(1, len(rest)):] {
		if strings.HasPrefix(rest, "<think>") {
			_, rest, _ = strings.Cut(rest, "</think") // the loop passes the ">"
		} else if strings.HasPrefix(rest, "<tool_call>") {
			_, after, _ := strings.Cut(rest, "</tool_call>")
			return "tool_call", len(text) - len(rest), len(text) - len(after)
		}
	}
	return "", len(text), len(text)
}
