package parse

import (
	"io"
	"iter"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/textenc"
)

// An Event is one finding in a reply that is still arriving. One of its fields is set.
type Event struct {
	Edit    *edit.Edit
	Ignored *edit.Ignored
	// Withdraw takes back every edit so far: a closing reasoning tag has shown
	// them to be drafts, or the reply is past a limit.
	Withdraw bool
}

// Events parses the raw text of a reply as it is read, and yields each edit as
// soon as its end has arrived. An error is for bad options or a failed read, and comes last.
func Events(r io.Reader, opts Options) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		p, err := newParser(opts)
		if err == nil {
			listening := true
			p.listen = func(event Event) bool {
				listening = yield(event, nil)
				return listening
			}
			if err = p.read(r); !listening {
				return
			}
		}
		if err != nil {
			yield(Event{}, err)
		}
	}
}

func (p *parser) read(r io.Reader) error {
	first := formats.ReadLines(textenc.NewReader(&metered{p: p, r: r, left: p.opts.maxReplyBytes()}))
	p.walk(first)
	return first.Err()
}

// metered ends the input when the parse has stopped, or the reply is too long.
type metered struct {
	p    *parser
	r    io.Reader
	left int
}

func (m *metered) Read(buffer []byte) (int, error) {
	if m.p.stopped {
		return 0, io.EOF
	}
	n, err := m.r.Read(buffer)
	if m.left -= n; m.left < 0 {
		m.p.tooLong()
		return 0, io.EOF
	}
	return n, err
}

// A Stream parses the raw text of a reply that is handed over in chunks. However
// the chunks fall, its result is that of [Reply]. It must be closed, and is for
// one goroutine at a time.
type Stream struct {
	parser *parser
	chunk  string
	events []Event
	// The parser runs as a coroutine, which pauses when it has used up the chunk.
	resume func() (struct{}, bool)
	stop   func()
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
	s.resume, s.stop = iter.Pull(func(pause func(struct{}) bool) {
		_ = p.read(chunkReader{s, pause}) // a chunkReader never fails
	})
	return s, nil
}

// Feed adds a chunk, and returns what has become complete with it.
func (s *Stream) Feed(chunk string) []Event {
	s.chunk, s.events = chunk, nil
	s.resume()
	return s.events
}

// Close ends the reply. It returns the last events, and the result for the whole.
func (s *Stream) Close() ([]Event, *Result) {
	s.events = nil
	s.stop()
	return s.events, &s.parser.result
}

type chunkReader struct {
	stream *Stream
	pause  func(struct{}) bool
}

func (c chunkReader) Read(buffer []byte) (int, error) {
	for c.stream.chunk == "" {
		if !c.pause(struct{}{}) {
			return 0, io.EOF
		}
	}
	n := copy(buffer, c.stream.chunk)
	c.stream.chunk = c.stream.chunk[n:]
	return n, nil
}
