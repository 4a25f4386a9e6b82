package parse

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/textenc"
	"github.com/editblock/editblock/parse/transcript"
)

// An Event is one finding in a reply that is still arriving. One of its fields is set.
type Event struct {
	Edit    *edit.Edit
	Ignored *edit.Ignored
	// Withdraw takes back every edit so far: a closing reasoning tag has shown
	// them to be drafts, the reply is past a limit, or the provider has reported
	// an error or restated its output.
	Withdraw bool
}

// Events parses a reply as it is read, and yields each edit as soon as its end has
// arrived. The reply is raw text or an API response, such as a provider's stream of
// events. An error is for a failed read or is one of [Reply]'s, and comes last.
func Events(r io.Reader, opts Options) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		p, err := newParser(opts)
		listening := true
		if err == nil {
			p.listen = func(event Event) bool {
				listening = yield(event, nil)
				return listening
			}
			err = p.read(r)
		}
		if err != nil && listening {
			yield(Event{}, err)
		}
	}
}

// read is [Reply] for a reply that is still arriving.
func (p *parser) read(r io.Reader) error {
	source := &recorder{source: textenc.NewReader(&metered{p: p, r: r})}
	arriving := arrivingTurn{parser: p, line: 1}
	defer arriving.endText()
	turn, err := transcript.ReadResponse(source, p.opts.Choice, func(part transcript.Part) {
		source.stopRecording()
		arriving.add(part)
	})
	switch {
	case p.stopped:
		return nil
	case errors.Is(err, transcript.ErrUnknownShape):
		return p.readText(source.rewind(), err)
	case source.err != nil && !errors.Is(source.err, io.EOF):
		arriving.endText()
		return source.err
	case err != nil:
		arriving.endText()
		return p.responseFailed(err)
	}
	arriving.finish(turn)
	return nil
}

// readText parses raw text. unknownShape is why it is no response.
func (p *parser) readText(r io.Reader, unknownShape error) error {
	first := formats.ReadLines(r)
	p.walk(first)
	if first.Err() != nil || !p.foundNothing() {
		return first.Err()
	}
	end := first.SkipUntil(func(string) bool { return false })
	return p.bare(first.Until(end), unknownShape)
}

// A recorder keeps what is read through it, so that it can be read once more.
type recorder struct {
	source   io.Reader
	recorded bytes.Buffer
	stopped  bool
	// err is the error that ended source.
	err error
}

func (r *recorder) Read(buffer []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.source.Read(buffer)
	}
	if !r.stopped {
		r.recorded.Write(buffer[:n])
	}
	return n, r.err
}

func (r *recorder) stopRecording() { r.stopped = true }

// rewind returns a reader that starts at the first byte again.
func (r *recorder) rewind() io.Reader {
	r.stopRecording()
	return io.MultiReader(&r.recorded, r)
}

// metered ends the input when the parse has stopped, or the reply is too long.
type metered struct {
	p    *parser
	r    io.Reader
	size size
}

func (m *metered) Read(buffer []byte) (int, error) {
	if m.p.stopped {
		return 0, io.EOF
	}
	n, err := m.r.Read(buffer)
	if !m.p.admits(&m.size, string(buffer[:n])) {
		return 0, io.EOF
	}
	return n, err
}

// A Stream parses a reply that is handed over in chunks: raw text, or the bytes of
// an API response. However the chunks fall, its result is that of [Reply]. Where
// that has an error, the result is one broken edit whose conflict has it as Err.
//
// A Stream must be closed, and is for one goroutine at a time.
type Stream struct {
	parser *parser
	feeder *feeder
	events []Event
}

// NewStream returns a stream that has seen no text yet.
func NewStream(opts Options) (*Stream, error) {
	p, err := newParser(opts)
	if err != nil {
		return nil, err
	}
	s := &Stream{parser: p}
	p.listen = func(event Event) bool {
		s.events = append(s.events, event)
		return true
	}
	s.feeder = newFeeder(func(r io.Reader) {
		if err := p.read(r); err != nil {
			p.abandon(conflictOf(err))
		}
	})
	return s, nil
}

func conflictOf(err error) edit.Conflict {
	kind := edit.MalformedEdit
	if _, ok := errors.AsType[*transcript.APIError](err); ok {
		kind = edit.TruncatedReply
	}
	return edit.Conflict{Kind: kind, Message: err.Error(), Hint: "send the whole reply again", Err: err}
}

// Feed adds a chunk, and returns what has become complete with it.
func (s *Stream) Feed(chunk string) []Event {
	s.events = nil
	s.feeder.feed(chunk)
	return s.events
}

// Close ends the reply. It returns the last events, and the result for the whole.
func (s *Stream) Close() ([]Event, *Result) {
	s.events = nil
	s.feeder.close()
	return s.events, &s.parser.result
}
