package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// mostWaiting is how many turns may wait for the results of their calls.
const mostWaiting = 16

// A chat turns the entries of a log into turns. It holds a turn back until the
// log has said which of its calls failed.
type chat struct {
	yield   func(Turn, error) bool
	stopped bool
	// known says that some entry had a known shape.
	known   bool
	count   int
	waiting []*draft
	// open says that the last turn may go on.
	open  bool
	agent bool
	dir   string
	// failedEarly is a call whose failure was logged before the call itself.
	failedEarly string
}

func (c *chat) emit(t Turn) {
	c.count++
	t.Number = c.count
	c.stopped = c.stopped || !c.yield(t, nil)
}

func (c *chat) report(err error) { c.stopped = c.stopped || !c.yield(Turn{}, err) }

func (c *chat) flush(all bool) {
	for len(c.waiting) > 0 {
		d := c.waiting[0]
		unanswered := slices.ContainsFunc(d.pieces, func(p *piece) bool { return p.id != "" && !p.answered })
		if !all && unanswered && len(c.waiting) < mostWaiting {
			return
		}
		c.waiting = c.waiting[1:]
		c.emit(d.turn())
	}
}

func (c *chat) last() *draft {
	if len(c.waiting) == 0 {
		return new(draft)
	}
	return c.waiting[len(c.waiting)-1]
}

// draft returns the last turn if it goes on, or else starts one.
func (c *chat) draft(goesOn bool) *draft {
	if c.known = true; !goesOn || len(c.waiting) == 0 {
		c.flush(false)
		c.waiting = append(c.waiting, &draft{Turn: Turn{Agent: c.agent, Dir: c.dir}})
	}
	return c.last()
}

// add takes one entry of a log. Those of other kinds than it knows say nothing of edits.
func (c *chat) add(o *object) error {
	c.dir = cmp.Or(c.dir, o.Cwd) // later ones follow the agent's shell into other folders
	switch {
	case o.Messages != nil || o.Contents != nil:
		c.known = true
		for _, m := range slices.Concat(o.Messages, o.Contents) {
			if err := c.add(&m); err != nil {
				return err
			}
		}
	case o.Payload != nil: // Codex
		c.known, c.agent, c.dir = true, true, cmp.Or(c.dir, o.Payload.Cwd)
		if p := o.Payload; o.Type == "response_item" {
			c.addItem(p)
		} else if p.Type == "patch_apply_end" && (p.Success != nil && !*p.Success || p.Status == "failed" || p.Status == "declined") {
			c.answer(p.CallID, true)
		}
	case o.Type == "assistant" && o.Message != nil: // Claude Code, which gives each block a line
		m := o.Message.inner()
		c.agent = true
		d := c.draft(m.ID != "" && m.ID == c.last().id)
		d.id, m.Type = m.ID, "message"
		d.addMessage(m)
		d.stopAnthropic(m.StopReason)
	case o.Type == "user" && o.Message != nil:
		c.addResults(o.Message.inner())
	case o.Role != "" && !isAssistant(o):
		c.addResults(o)
	case o.CallID != "" || o.Type == "reasoning":
		c.addItem(o)
	default:
		return c.addResponse(o)
	}
	return nil
}

// addResponse takes an assistant message, a whole API response, or a chunk of a streamed one.
func (c *chat) addResponse(o *object) error {
	var probe draft
	if o.Type != "" && o.Type != "message" && o.Type != "error" || !probe.take(o) {
		return nil
	}
	if c.known = true; probe.err != nil {
		return probe.err
	}
	c.draft(c.last().stream && !c.last().ended).take(o)
	c.open = o.Type == "message" && o.StopReason == "" && len(o.Content.list) > 0 && o.Content.list[0].Type == "output_text"
	return nil
}

// addItem takes an item of the Responses API. A turn runs until a result or the user's next message.
func (c *chat) addItem(item *object) {
	switch {
	case strings.HasSuffix(item.Type, "_output"):
		c.open = false
		c.answer(item.CallID, item.Status == "failed" || showsFailure(item.Output.String()))
	case item.Type == "message" && !isAssistant(item):
		c.open = false
	case item.Type != "reasoning" && new(draft).addPart(item, true):
		c.draft(c.open).addPart(item, true)
		if c.open = true; item.CallID != "" && (item.CallID == c.failedEarly || item.Status == "failed") {
			c.answer(item.CallID, true)
		}
	}
}

// addResults takes a message that is not the model's.
func (c *chat) addResults(m *object) {
	c.known, c.open = true, false
	if m.ToolCallID != "" {
		c.answer(m.ToolCallID, m.IsError || m.Status == "error" || showsFailure(m.Content.String()))
	}
	for _, part := range m.Content.list {
		if part.Type == "tool_result" {
			c.answer(part.ToolUseID, part.IsError)
		}
	}
}

func (c *chat) answer(id string, failed bool) {
	for _, d := range slices.Backward(c.waiting) {
		for _, p := range d.pieces {
			if p.call && p.id == id && id != "" {
				p.answered, p.failed = true, p.failed || failed
				return
			}
		}
	}
	if failed {
		c.failedEarly = id
	}
}

// showsFailure judges a result that has no flag for it.
func showsFailure(output string) bool {
	text := strings.ToLower(strings.TrimSpace(output[:min(len(output), 400)]))
	if code, ok := strings.CutPrefix(text, "exit code: "); ok {
		return !strings.HasPrefix(code, "0")
	}
	if strings.HasPrefix(text, "{") {
		squeezed := strings.ReplaceAll(output, " ", "")
		_, code, hasCode := strings.Cut(squeezed, `"exit_code":`)
		return hasCode && !strings.HasPrefix(code, "0") || strings.Contains(squeezed, `"is_error":true`) || strings.HasPrefix(squeezed, `{"error":"`)
	}
	return lines.HasAnyPrefix(text, "error", "failed", "apply_patch verification failed", "patch rejected", "aborted", "<tool_use_error>")
}
