package transcript

import (
	"cmp"
	"slices"
)

// A provider reads a whole response of one API, or one event of its stream, into
// the draft. It reports false, and leaves the draft alone, for any other shape.
type provider func(*draft, value) bool

var providers = [...]provider{
	readError,
	readOpenAIChat,
	readOpenAIResponses,
	readAnthropicEvent,
	readGemini,
	readOllama,
	readBedrock,
	readBedrockEvent,
	readClaudeResult,
	readAISDK,
	readMessage,
}

// take adds a response or an event to the draft, and reports whether its shape is known.
func (d *draft) take(v value) bool {
	if isBatchLine(v) {
		v, d.ended = unwrapBatchLine(d, v), true
	}
	for _, read := range providers {
		if read(d, v) {
			return true
		}
	}
	return d.err != nil
}

// readError reads the error bodies of all providers.
func readError(d *draft, v value) bool {
	message := errorMessage(v.get("error"))
	if v.str("type") == "error" || v.str("object") == "error" {
		message = cmp.Or(message, v.str("message"), "no reason is given")
	}
	// The AI SDK puts the error of one tool's call in that call's event.
	if message == "" || d.stream && slices.Contains(aiSDKPartEvents, v.str("type")) {
		return false
	}
	d.err = &APIError{Message: message}
	return true
}

func errorMessage(e value) string {
	return cmp.Or(e.Str, e.str("message", "error.message", "type", "status"))
}

// readMessage reads an Anthropic message, and a bare assistant message of any provider.
func readMessage(d *draft, v value) bool {
	isAnthropic := v.str("stop_reason") != "" || v.str("type") == "message" && v.get("content").IsArray()
	if !isAssistant(v) && (v.has("role") || !isAnthropic) {
		return false
	}
	d.addMessage(v)
	d.stop(v, "stop_reason")
	return true
}

func isAssistant(message value) bool {
	role := message.str("role")
	return role == "assistant" || role == "model"
}

// isBatchLine knows a line of the results of a batch. OpenAI's is
// {"custom_id", "response": {"body"}, "error"}, and Anthropic's is
// {"custom_id", "result": {"type", "message" or "error"}}.
func isBatchLine(v value) bool { return v.has("custom_id") && v.has("response", "result", "error") }

func unwrapBatchLine(d *draft, line value) value {
	outcome := line.str("result.type")
	if outcome != "" && outcome != "succeeded" {
		d.err = &APIError{Message: cmp.Or(errorMessage(line.get("result.error")), "the request is "+outcome)}
	}
	body := line.get("response.body", "result.message")
	if !body.isSet() {
		return line
	}
	return body
}
