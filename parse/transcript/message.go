package transcript

import (
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// addMessage takes a whole message of the model. Logs and gateways mix the
// providers' spellings freely, so it takes them all.
func (d *draft) addMessage(message value) {
	d.addContent(message)
	for call := range d.each(message.get("tool_calls", "toolCalls")) {
		function := functionOf(call)
		d.addCall(function.str("name"), call.str("id"), function.arguments("arguments", "input", "args"))
	}
	legacy := message.get("function_call")
	if legacy.str("name") != "" {
		d.addCall(legacy.str("name"), "", legacy.arguments("arguments"))
	}
}

// functionOf returns the object in one of "tool_calls" that has its name and arguments.
func functionOf(call value) value {
	if call.str("custom.name", "custom.input") != "" {
		return call.get("custom")
	}
	if call.has("function") {
		return call.get("function")
	}
	return call
}

// addContent takes the content of a message: a string, or a list of parts.
func (d *draft) addContent(message value) {
	content := message.get("parts", "content.parts", "content")
	d.addText(content.Str)
	for part := range d.each(content) {
		if !d.addPart(part) && isStrangeCall(part) {
			const problem = "a part of the message seems to hold an edit, but its type is not known: "
			d.addCall(part.str("type"), "", "").setEdit(unreadableEdit("", problem+quote(shortTitle(part.str("type")))))
		}
	}
	d.addRefusal(message.str("refusal"))
}

// isStrangeCall reports whether a part of an unknown type asks for an edit.
// What a provider has run on its own side does not.
func isStrangeCall(part value) bool {
	kind := part.str("type")
	isRemote := lines.HasAnyPrefix(kind, "server_", "mcp_") || strings.HasSuffix(kind, "result")
	return kind != "" && !isRemote && mayHoldEdit(part)
}

// addPart takes a part of a message, or an item of the Responses API. It reports
// whether the part has a type that is known.
func (d *draft) addPart(part value) bool {
	kind := part.str("type")
	switch kind {
	case "":
		if !d.addBedrockPart(part) {
			d.addGeminiPart(part)
		}
		return false
	case "text", "output_text":
		d.addText(part.str("text"))
		return true
	case "fallback": // another model goes on where the last one stopped, even in mid-line
		return true
	}
	d.apart = true
	switch kind {
	case "refusal":
		d.addRefusal(part.str("refusal"))
	case "tool_use", "toolCall":
		d.addCall(part.str("name"), part.str("id"), part.arguments("input", "arguments"))
	case "tool":
		d.addOpencodeCall(part)
	case "thinking", "redacted_thinking", "reasoning":
	default:
		return d.addResponsesItem(kind, part) || strings.Contains(kind, "tool") && d.addAISDKPart(kind, part)
	}
	return true
}
