package parse

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/internal/tooltable"
	"github.com/editblock/editblock/parse/internal/claim"
)

// A parser collects what the formats find in one reply.
type parser struct {
	opts    Options
	formats []formats.Format
	result  Result
	// listen, if set, hears of each finding at once, and reports whether to go on.
	listen  func(Event) bool
	stopped bool
	// log is set while a turn is parsed.
	log      *turnLog
	depth    int // of replies inside tool calls
	searches searchCount
}

// maxDepth bounds replies inside calls: an apply_edits call may carry a reply with calls, which carry blocks.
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

// emit takes an edit that a format has read.
func (p *parser) emit(e edit.Edit) {
	if p.stopped {
		return
	}
	reason := p.skipReason(&e)
	if reason != "" {
		p.ignore(edit.Ignored{
			ReplyLine: e.ReplyLine, Reason: reason, Unplaced: p.log == nil && e.Format == shown.SnippetName,
			OnlyShown: p.log != nil && p.log.part.Call == nil && e.Format == toolcall.Name,
		})
		return
	}
	limit := cmp.Or(p.opts.MaxEdits, DefaultMaxEdits)
	if len(p.result.Edits) >= limit {
		p.exceed(fmt.Sprintf("the reply has more than %d edits", limit), ErrTooManyEdits)
		return
	}
	if e.Type == edit.Snippet && e.Claim == nil && e.Prose != "" {
		e.Claim = claim.Of(e.Prose) // a call's own words
	}
	if p.log != nil {
		p.log.repeatRecorded(&e)
	}
	p.add(e)
}

func (p *parser) add(e edit.Edit) {
	n := len(p.result.Edits)
	if n == cap(p.result.Edits) {
		p.result.Edits = slices.Grow(p.result.Edits, max(n, 4)) // append grows too slowly, and copies too often
	}
	p.result.Edits = append(p.result.Edits, e)
	if p.listen != nil {
		heard := e
		p.notify(Event{Edit: &heard})
	}
}

// skipReason says why an edit is not to be applied, or returns "".
func (p *parser) skipReason(e *edit.Edit) string {
	switch {
	case len(p.opts.Only) > 0 && e.Format != "" && !slices.Contains(p.opts.Only, e.Format):
		return "edit in the " + e.Format + " format, which was not asked for"
	case p.log != nil && p.log.Number > 0 && isShellEdit(e): // a saved chat cannot be asked again
		return e.Conflict.Err.Error()
	case p.log != nil:
		return p.log.skipReason(e)
	}
	return ""
}

func isShellEdit(e *edit.Edit) bool {
	return e.Conflict != nil && errors.Is(e.Conflict.Err, tooltable.ErrShellEdit)
}

func (p *parser) ignore(ignored edit.Ignored) {
	ignored.Unplaced = ignored.Unplaced && (p.log == nil || p.log.Tools == "") // an agent's text holds no edit
	// Many things on one line are one thing to look at.
	n := len(p.result.Ignored)
	repeated := n > 0 && p.result.Ignored[n-1] == ignored
	if !p.stopped && !repeated {
		p.result.Ignored = append(p.result.Ignored, ignored)
		p.notify(Event{Ignored: &ignored})
	}
}

// refuseReply reports a fault of the reply as a whole.
func (p *parser) refuseReply(kind edit.Kind, line int, message, hint string) {
	p.refuse(edit.Conflict{Kind: kind, ReplyLine: line, Message: message, Hint: hint})
}

func (p *parser) refuse(conflict edit.Conflict) {
	if !p.stopped {
		conflict.Edit, conflict.Candidates = -1, []int{}
		p.add(edit.Edit{Type: edit.Broken, ReplyLine: conflict.ReplyLine, Conflict: &conflict})
	}
}

func (p *parser) exceed(message string, cause error) {
	const hint = "send less at a time, or raise the limit"
	p.abandon(edit.Conflict{Kind: edit.LimitExceeded, Message: message, Hint: hint, Err: cause})
}

// abandon ends the parse with one conflict in the place of all findings.
func (p *parser) abandon(conflict edit.Conflict) {
	if !p.stopped {
		p.restart()
		p.refuse(conflict)
		p.stopped = true
	}
}

// restart forgets all findings.
func (p *parser) restart() {
	p.withdraw()
	p.result.Ignored = []edit.Ignored{}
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
