package transcript

import (
	"slices"
	"strings"
)

// aiSDKUnrunStates are those of a call that a user interface shows as failed or not yet run.
var aiSDKUnrunStates = []string{
	"input-streaming", "partial-call", "approval-requested", "approval-responded", "output-error", "output-denied",
}

// readAISDK reads the result of generateText, one of its steps, or a part of the stream of streamText.
func readAISDK(d *draft, v value) bool {
	steps := v.get("steps")
	if !steps.IsArray() {
		steps = v
	}
	if first := steps.first(); !first.has("finishReason") || !first.get("content").IsArray() {
		return readAISDKEvent(d, v)
	}
	for step := range d.each(steps) {
		d.apart = true
		d.addContent(step)
		d.stop(step, "finishReason")
	}
	return true
}

func readAISDKEvent(d *draft, v value) bool {
	switch kind := v.str("type"); {
	case kind == "start" || kind == "start-step":
		d.stream, d.apart, d.ended = true, true, false
	case kind == "text-delta":
		d.stream = true
		d.addText(v.str("text", "delta"))
	case !d.stream:
		return false
	case kind == "finish" || kind == "finish-step":
		d.ended = true
		d.stop(v, "finishReason")
	case kind == "abort":
		d.stopFor("the stream", "aborted")
	case slices.Contains(aiSDKPartEvents, kind):
		d.addPart(v)
	default:
		return false
	}
	return true
}

// aiSDKPartEvents are the events that are whole parts of a message.
var aiSDKPartEvents = []string{
	"tool-call", "tool-input-available", "tool-input-error",
	"tool-result", "tool-approval-request", "tool-error", "tool-output-error", "tool-output-denied",
}

// addAISDKPart takes a part about a tool in a message of Vercel's AI SDK, and reports
// whether it is one. A ModelMessage has {"type": "tool-call"}, and the result comes
// in a later message. A UIMessage has {"type": "tool-NAME"}, which holds the result.
func (d *draft) addAISDKPart(kind string, part value) bool {
	switch kind {
	case "tool-result", "tool-approval-response":
		return true
	case "tool-approval-request", "tool-error", "tool-output-error", "tool-output-denied":
		d.askApproval(part.str("toolCallId", "toolCall.toolCallId")) // so it counts only with a result
		return true
	case "tool-invocation": // before version 5
		part = part.get("toolInvocation")
	}
	name, named := strings.CutPrefix(kind, "tool-")
	if !named && kind != "dynamic-tool" {
		return false
	}
	if part.has("toolName") {
		name = part.str("toolName")
	}
	p := d.addCall(name, part.str("toolCallId"), part.arguments("input", "args"))
	// A call that the SDK cannot read is the model's fault. It must refuse the reply, and not be passed over.
	p.settled = part.isTrue("invalid") || kind == "tool-input-error"
	p.answered = part.has("output", "result")
	p.failed = slices.Contains(aiSDKUnrunStates, part.str("state")) || showsFailure(part.get("output", "result"))
	return true
}

// maxApprovalDistance is how many pieces a request for approval may stand after its call.
const maxApprovalDistance = 256

func (d *draft) askApproval(id string) {
	for _, p := range d.pieces[max(len(d.pieces)-maxApprovalDistance, 0):] {
		p.needsApproval = p.needsApproval || p.isCall && p.id == id
	}
}

// aiSDKFailed judges a part of the type "tool-result".
func aiSDKFailed(part value) bool {
	kind := part.str("output.type")
	if part.isTrue("isError") || kind == "execution-denied" || strings.HasPrefix(kind, "error-") {
		return true
	}
	return showsFailure(part.get("output.value", "result"))
}
