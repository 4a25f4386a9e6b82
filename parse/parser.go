package parse

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
)

// A parser collects what the formats find in one reply.
type parser struct {
	opts    Options
	formats []formats.Format
	result  Result
	// listen, if set, hears of each finding at once, and reports whether to go on.
	listen  func(Event) bool
	stopped bool
	// veto, if set, gives the reason why an edit is not to be applied.
	veto  func(*edit.Edit) string
	depth int // of replies inside tool calls
}

// An apply_edits call may carry a reply with calls, which carry blocks.
const maxDepth = 3

func newParser(opts Options) (*parser, error) {
	return &parser{
		opts:    opts,
		formats: opts.formats(),
		result:  Result{Edits: []edit.Edit{}, Ignored: []edit.Ignored{}},
	}, opts.Validate()
}

func (p *parser) text(text string, firstLine int) {
	p.walk(formats.Lines(text, firstLine))
}

func (p *parser) notify(event Event) {
	if p.listen != nil && !p.listen(event) {
		p.stopped, p.listen = true, nil
	}
}

func (p *parser) emit(e edit.Edit) {
	if p.stopped {
		return
	}
	if reason := p.whyNot(&e); reason != "" {
		p.ignore(edit.Ignored{ReplyLine: e.ReplyLine, Reason: reason})
		return
	}
	if limit := cmp.Or(p.opts.MaxEdits, DefaultMaxEdits); len(p.result.Edits) >= limit {
		p.exceed(fmt.Sprintf("the reply has more than %d edits", limit), "--max-edits")
		return
	}
	p.add(e)
}

func (p *parser) add(e edit.Edit) {
	if n := len(p.result.Edits); n == cap(p.result.Edits) {
		p.result.Edits = slices.Grow(p.result.Edits, max(n, 4)) // append grows too slowly, and copies too often
	}
	p.result.Edits = append(p.result.Edits, e)
	if p.listen != nil {
		heard := e
		p.notify(Event{Edit: &heard})
	}
}

func (p *parser) whyNot(e *edit.Edit) string {
	switch {
	case len(p.opts.Only) > 0 && e.Format != "" && !slices.Contains(p.opts.Only, e.Format):
		return "edit in the " + e.Format + " format, which was not asked for"
	case p.veto != nil:
		return p.veto(e)
	}
	return ""
}

func (p *parser) ignore(ignored edit.Ignored) {
	// Many things on one line are one thing to look at.
	if n := len(p.result.Ignored); !p.stopped && (n == 0 || p.result.Ignored[n-1] != ignored) {
		p.result.Ignored = append(p.result.Ignored, ignored)
		p.notify(Event{Ignored: &ignored})
	}
}

// refuseReply reports a fault of the reply as a whole.
func (p *parser) refuseReply(kind edit.Kind, line int, message, hint string) {
	if !p.stopped {
		p.add(edit.Edit{Type: edit.Broken, ReplyLine: line, Conflict: &edit.Conflict{
			Kind: kind, Edit: -1, ReplyLine: line, Message: message, Hint: hint, Candidates: []int{},
		}})
	}
}

func (p *parser) tooLong() {
	p.exceed(fmt.Sprintf("the reply is longer than %d bytes", p.opts.maxReplyBytes()), "--max-reply-bytes")
}

// exceed ends the parse with one conflict in the place of all findings.
func (p *parser) exceed(message, flag string) {
	if p.stopped {
		return
	}
	p.withdraw()
	p.result.Ignored = []edit.Ignored{}
	p.refuseReply(edit.LimitExceeded, 0, message, "send less at a time, or raise the limit with "+flag)
	p.stopped = true
}

// withdraw takes back the edits so far, and returns them.
func (p *parser) withdraw() []edit.Edit {
	withdrawn := p.result.Edits
	if len(withdrawn) > 0 {
		p.result.Edits = []edit.Edit{}
		p.notify(Event{Withdraw: true})
	}
	return withdrawn
}

// nested parses a reply that a tool call carries, and that starts at the given line.
func (p *parser) nested(reply, file string, line int) []edit.Edit {
	if p.depth >= maxDepth {
		return nil
	}
	inner := parser{opts: Options{File: file, MaxEdits: p.opts.MaxEdits}, formats: p.formats, depth: p.depth + 1}
	inner.text(reply, line)
	for _, ignored := range inner.result.Ignored {
		p.ignore(ignored)
	}
	return inner.result.Edits
}
