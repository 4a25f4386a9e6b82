package transcript

import (
	"cmp"
	"strings"

	"github.com/editblock/editblock/internal/filekind"
)

// providers has one reader for each API. It takes a whole response or one event
// of a stream, and reports whether that is one of its own.
var providers = [...]func(*draft, *object) bool{openAIChat, openAIResponses, gemini, ollama, anthropic}

// take adds a response or an event to the draft, and reports whether its shape is known.
func (d *draft) take(o *object) bool {
	if failure := o.failure(); failure != nil {
		d.err = failure
		return true
	}
	for _, read := range providers {
		if read(d, o) {
			return true
		}
	}
	return false
}

func openAIChat(d *draft, o *object) bool {
	for i := range o.Choices {
		c := &o.Choices[i]
		if c.index(i) != d.choice {
			continue
		}
		d.chosen = true
		if c.Delta == nil {
			d.addText(c.Text, false)
			d.addMessage(c.Message.inner())
		} else {
			d.stream = true
			d.addChatDelta(c.Delta.inner())
		}
		d.stop("finish_reason", c.FinishReason, !filekind.In(" length content_filter error model_length ", c.FinishReason))
	}
	return o.Choices != nil
}

func (d *draft) addChatDelta(delta *object) {
	calls := delta.ToolCalls
	if delta.LegacyCall != nil {
		calls = append(calls, object{Function: delta.LegacyCall})
	}
	d.addMessage(&object{Content: delta.Content, Refusal: delta.Refusal})
	for i, c := range calls {
		f, p := cmp.Or(c.Function, c.Custom, &c), d.streamed[c.index(i)]
		// Some servers number every call 0.
		if p == nil || c.ID != "" && c.ID != p.id && f.Name != "" {
			p = d.startCall(c.index(i), "", c.ID, "")
		}
		p.name = cmp.Or(p.name, f.Name)
		p.text.WriteString(string(cmp.Or(f.Arguments, f.Input)))
	}
}

func openAIResponses(d *draft, o *object) bool {
	if !strings.HasPrefix(o.Type, "response.") {
		if o.Object != "response" && (o.Output == nil || o.Output.list == nil || o.Type != "") {
			return false
		}
		d.addResponse(o)
		return true
	}
	d.stream = true
	switch o.Type {
	case "response.output_text.delta":
		d.addText(o.Delta.String(), false)
		d.unconfirmed = true
	case "response.output_item.done":
		if o.Item != nil && (o.Item.Type != "message" || !d.unconfirmed) {
			d.addPart(o.Item, true)
		}
		d.unconfirmed = false
	case "response.completed", "response.incomplete", "response.failed":
		response := o.Response.inner()
		response.Status = cmp.Or(response.Status, strings.TrimPrefix(o.Type, "response."))
		d.addResponse(response)
	}
	return true
}

func (d *draft) addResponse(o *object) {
	if failure := o.failure(); failure != nil {
		d.err = failure
	}
	// The last event repeats all the output, on servers that send any in it.
	if o.Output != nil && len(o.Output.list) > 0 {
		d.pieces, d.refusal = nil, ""
		for i := range o.Output.list {
			d.addPart(&o.Output.list[i], true)
		}
	}
	if d.stop("status", o.Status, o.Status == "completed"); o.Incomplete != nil && d.CutOff != "" {
		d.CutOff += " (" + o.Incomplete.Reason + ")"
	}
}

func gemini(d *draft, o *object) bool {
	for i := range o.Candidates {
		if c := &o.Candidates[i]; c.index(i) == d.choice {
			d.chosen = true
			d.addMessage(c)
			reason := cmp.Or(c.Finish, c.FinishReason)
			d.stop("finishReason", reason, reason == "STOP")
		}
	}
	return o.Candidates != nil
}

func ollama(d *draft, o *object) bool {
	if o.Done == nil || o.Message == nil && o.Response == nil {
		return false
	}
	d.addText(o.Response.String(), false)
	d.addMessage(o.Message.inner())
	if d.stream = d.stream || !*o.Done; *o.Done {
		d.stop("done_reason", cmp.Or(o.DoneReason, "stop"), o.DoneReason != "length")
	}
	return true
}

// anthropic also takes a bare assistant message of any provider.
func anthropic(d *draft, o *object) bool {
	switch o.Type {
	case "message_start", "content_block_stop", "ping":
	case "content_block_start":
		if b := o.ContentBlock; b != nil && b.Type == "tool_use" {
			d.startCall(o.index(0), b.Name, b.ID, b.Input)
		} else if b != nil {
			d.addPart(b, false)
		}
	case "content_block_delta":
		d.addText(o.Delta.inner().Text, false)
		if p := d.streamed[o.index(0)]; p != nil {
			p.text.WriteString(o.Delta.inner().PartialJSON)
		}
	case "message_delta":
		d.stopAnthropic(o.Delta.inner().StopReason)
	case "message_stop":
		d.ended = true
	default:
		if !isAssistant(o) && (o.Role != "" || o.StopReason == "" && (o.Type != "message" || o.Content.list == nil)) {
			return false
		}
		d.addMessage(o)
		d.stopAnthropic(o.StopReason)
		return true
	}
	d.stream = true
	return true
}

func (d *draft) stopAnthropic(reason string) {
	d.stop("stop_reason", reason, !filekind.In(" max_tokens model_context_window_exceeded refusal ", reason))
}

func isAssistant(o *object) bool { return o.Role == "assistant" || o.Role == "model" }
