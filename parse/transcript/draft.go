package transcript

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
)

// Limits on one turn: its calls and texts, and the objects in the lists that they come from.
const (
	maxPieces  = 200_000
	maxObjects = 1_000_000
)

// A draft is a turn that is being put together from whole messages or from the events of a stream.
type draft struct {
	Turn
	pieces []*piece
	// streamed maps the index in an event to the call that its arguments belong to.
	streamed map[int]*piece
	// apart says that the next text must start on a line of its own.
	apart   bool
	refusal []string
	err     error
	// objects counts those that [draft.each] has yielded.
	objects int

	// choice is the alternative that is wanted, and chosen says that it was seen.
	choice int
	chosen bool
	// stream says that an end must be seen, and ended that it was.
	stream, ended bool
	// textStreamed says that the text of the current item of the Responses API came in events.
	textStreamed bool

	// progress, if set, is told of the pieces of a stream as they grow.
	progress *progress
}

// A piece is a [Part] under construction.
type piece struct {
	// text is the text, or the streamed arguments of a call.
	text   strings.Builder
	isCall bool
	name   string
	id     string
	// arguments count if none are streamed, as text or as Gemini's fields.
	arguments string
	fields    *jsonNode
	// growing says that more arguments may follow.
	growing bool

	// The rest is what a log says of a call.
	answered, failed bool
	needsApproval    bool
	// These are for the fields of [Part].
	edits        []*edit.Edit
	copies       []Copy
	gap, command string
	touches      []string
	// settled says that edits were made, whatever the call's result says.
	settled bool
	// amendment has the arguments of an apply_edits call that makes the user's changes to this one's result.
	amendment string
}

func (d *draft) add(p *piece) *piece {
	if len(d.pieces) < maxPieces {
		d.pieces = append(d.pieces, p)
	} else {
		d.err = limitError{maxPieces, "parts"}
	}
	return p
}

// addText continues the text before it.
func (d *draft) addText(text string) {
	if text == "" {
		return
	}
	if len(d.pieces) == 0 || d.pieces[len(d.pieces)-1].isCall {
		d.add(new(piece))
	}
	last := &d.pieces[len(d.pieces)-1].text
	if d.apart && last.Len() > 0 && !strings.HasSuffix(last.String(), "\n") {
		last.WriteByte('\n')
	}
	d.apart = false
	last.WriteString(text)
}

// addCall copies its strings, which may be small parts of a large log entry.
func (d *draft) addCall(name, id, arguments string) *piece {
	return d.add(&piece{
		isCall: true, name: strings.Clone(name), id: strings.Clone(id), arguments: strings.Clone(arguments),
	})
}

// startCall adds a call whose arguments will follow under an index.
func (d *draft) startCall(index int, name, id, arguments string) *piece {
	if d.streamed == nil {
		d.streamed = make(map[int]*piece)
	}
	p := d.addCall(name, id, arguments)
	p.growing, d.streamed[index] = true, p
	return p
}

// continueCall adds to the arguments of the call with an index, if there is one.
func (d *draft) continueCall(index int, arguments string) {
	if p, ok := d.streamed[index]; ok {
		p.text.WriteString(arguments)
	}
}

func (d *draft) endCall(index int) {
	if p, ok := d.streamed[index]; ok {
		p.growing = false
		delete(d.streamed, index)
	}
}

func (d *draft) addRefusal(text string) {
	if text != "" {
		d.refusal = append(d.refusal, text)
	}
}

// goodEndings are the reasons for which a complete reply stops, in lower case. Servers
// that imitate one API often pass on the word of another, so one list serves all.
var goodEndings = []string{
	"stop", "stop_sequence", "end_turn", "eos", "eos_token", "complete", "completed",
	"tool_calls", "tool-calls", "tool_call", "tool_use", "function_call",
}

// stop takes the member of v that says why the reply ended. Unless the reason is
// a good one, the turn is cut off. An empty reason is what an SDK leaves when a
// stream broke off; in an event of a stream it only means "not yet".
func (d *draft) stop(v value, name string) {
	reason := v.get(name)
	if reason.isSet() && (reason.String() != "" || !d.stream) {
		d.stopFor(name, reason.String())
	}
}

func (d *draft) stopFor(name, reason string) {
	d.ended = true
	if !slices.Contains(goodEndings, strings.ToLower(reason)) {
		d.CutOff = name + " is " + cmp.Or(reason, "empty")
	}
}

// failure returns why the draft is no reply at all, or nil.
func (d *draft) failure() error {
	if d.err == nil && d.refusal != nil {
		return &APIError{Message: strings.Join(d.refusal, ""), Refusal: true}
	}
	return d.err
}

func (d *draft) turn() Turn {
	t := d.Turn
	for pieces := d.pieces; len(pieces) > 0; {
		part := pieces[0].part()
		// Text is one part, even where it was cut up to find the calls in it.
		var text strings.Builder
		count := 1
		for pieces[0].isPlainText() && count < len(pieces) && pieces[count].isPlainText() {
			text.WriteString(pieces[count].text.String())
			count++
		}
		part.Text += text.String()
		t.Parts = append(t.Parts, part)
		if pieces[0].amendment != "" {
			call := &edit.Call{Name: "apply_edits", Arguments: pieces[0].amendment}
			t.Parts = append(t.Parts, Part{Call: call, Succeeded: true})
		}
		pieces = pieces[count:]
	}
	if d.stream && !d.ended {
		t.CutOff = "the stream has no end"
	}
	return t
}

func (p *piece) isPlainText() bool { return !p.isCall && !p.failed && !p.answered }

func (p *piece) part() Part {
	failed := (p.failed || p.needsApproval && !p.answered) && !p.settled
	succeeded := p.answered && !failed
	if !p.isCall {
		return Part{Text: p.text.String(), Failed: failed, Succeeded: succeeded}
	}
	arguments := cmp.Or(p.text.String(), p.arguments)
	if p.fields != nil {
		arguments = p.fields.String()
	}
	call := &edit.Call{Name: p.name, Arguments: arguments}
	return Part{
		Call: call, Edits: p.edits, Gap: p.gap, Copies: p.copies, Command: p.command, Touches: p.touches,
		Failed: failed, Succeeded: succeeded,
	}
}

// A progress hands on the pieces of a stream in order: text at once, and a call when it is complete.
type progress struct {
	report func(Part)
	// The pieces before this one have been reported, and so many bytes of its text.
	piece, bytes int
}

func (d *draft) reportProgress() {
	sent := d.progress
	if sent == nil || !d.stream {
		return
	}
	for ; sent.piece < len(d.pieces); sent.piece, sent.bytes = sent.piece+1, 0 {
		p, isLast := d.pieces[sent.piece], sent.piece == len(d.pieces)-1
		if p.isCall {
			if p.growing && isLast && !d.ended {
				return
			}
			sent.report(p.part())
			continue
		}
		if sent.bytes < p.text.Len() {
			sent.report(Part{Text: p.text.String()[sent.bytes:]})
			sent.bytes = p.text.Len()
		}
		if isLast {
			return
		}
	}
}

// each is [value.objects] within the limit of a turn.
func (d *draft) each(list value) iter.Seq[value] {
	return func(yield func(value) bool) {
		for object := range list.objects() {
			d.objects++
			if d.objects > maxObjects {
				d.err = limitError{maxObjects, "objects in its lists"}
				return
			}
			if !yield(object) {
				return
			}
		}
	}
}

// chosenOf yields the wanted one of a response's alternatives, if it is there.
func (d *draft) chosenOf(alternatives value) iter.Seq[value] {
	return func(yield func(value) bool) {
		position := 0
		for alternative := range d.each(alternatives) {
			if alternative.index(position) == d.choice {
				d.chosen = true
				if !yield(alternative) {
					return
				}
			}
			position++
		}
	}
}
