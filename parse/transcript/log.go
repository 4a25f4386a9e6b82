package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

const (
	// headSize is how much of a log is looked at to tell its kind.
	headSize    = 256 << 10
	longestLine = 128 << 20
)

// Turns streams the assistant turns of a saved chat. After a *[LineError] it
// goes on; any other error comes last.
func Turns(r io.Reader) iter.Seq2[Turn, error] {
	return func(yield func(Turn, error) bool) {
		in := &input{Reader: bufio.NewReaderSize(textenc.NewReader(r), headSize)}
		c := &chat{yield: yield}
		peeked, err := in.Peek(headSize)
		head := strings.TrimLeft(string(peeked), " \t\r\n")
		switch {
		case err != nil && !errors.Is(err, io.EOF):
		case head == "":
			err = nil
		case isAiderLog(head):
			err = readAider(in, c)
		case isOneValue(head):
			err = c.readValue(in)
		case strings.HasPrefix(head, "{") || strings.Contains(head, "\n{\""):
			err = c.readLines(in)
		default:
			err = unknownLog()
		}
		if c.flush(true); err == nil && !c.known && head != "" {
			err = unknownLog()
		}
		if err != nil && !c.stopped {
			yield(Turn{}, err)
		}
	}
}

// input counts the lines that are read.
type input struct {
	*bufio.Reader
	number int
}

func (in *input) Read(buffer []byte) (int, error) {
	n, err := in.Reader.Read(buffer)
	in.number += bytes.Count(buffer[:n], []byte{'\n'})
	return n, err
}

// line returns the next line, in buffer, or io.EOF.
func (in *input) line(buffer []byte) ([]byte, error) {
	in.number++
	line, whole, err := lines.Read(in.Reader, buffer[:0], longestLine)
	if err == nil && !whole {
		return nil, &LineError{in.number, fmt.Errorf("it is longer than %d bytes", longestLine)}
	}
	return line, err
}

// isOneValue reports whether a log starts with an array, or an object that is
// spread over lines or may be huge. Otherwise it is read line by line.
func isOneValue(head string) bool {
	first, rest, whole := strings.Cut(head, "\n")
	return head[0] == '[' || head[0] == '{' && (!whole && strings.Contains(first, `"messages"`) ||
		!strings.HasSuffix(lines.TrimRight(first), "}") && lines.HasAnyPrefix(rest, " ", "\t", `"`))
}

func (c *chat) readLines(in *input) error {
	var line []byte
	for !c.stopped {
		var o object
		var err error
		if line, err = in.line(line); errors.Is(err, io.EOF) {
			break
		} else if _, long := errors.AsType[*LineError](err); long {
			c.report(err)
			continue
		} else if err != nil {
			return err
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err = o.decode(line); err == nil {
			err = c.add(&o)
		}
		if err != nil {
			c.report(&LineError{in.number, err})
		}
	}
	return nil
}

// readValue streams the messages of arrays and objects.
func (c *chat) readValue(in *input) error {
	decoder := json.NewDecoder(in)
	var err error
	for err == nil && !c.stopped {
		var open json.Token
		if open, err = decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if open == json.Delim('[') {
			err = c.readArray(decoder)
		} else if open == json.Delim('{') {
			err = c.readObject(decoder)
		}
	}
	if err == nil {
		return nil
	}
	unread, _ := io.ReadAll(decoder.Buffered()) // it is in memory
	ahead := bytes.Count(bytes.TrimLeft(unread, ", \t\r\n"), []byte{'\n'})
	return fmt.Errorf("the log cannot be read past line %d: %w", in.number-ahead+1, err)
}

func (c *chat) readArray(decoder *json.Decoder) error {
	for decoder.More() && !c.stopped {
		var o object
		if err := o.decodeNext(decoder); err != nil {
			return err
		}
		if err := c.add(&o); err != nil {
			return err
		}
	}
	return closing(decoder, c.stopped)
}

func closing(decoder *json.Decoder, stopped bool) error {
	if stopped {
		return nil
	}
	_, err := decoder.Token()
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// readObject streams an object's messages. One with none is itself a message or a response.
func (c *chat) readObject(decoder *json.Decoder) error {
	rest := make(map[string]json.RawMessage)
	for decoder.More() && !c.stopped {
		token, err := decoder.Token()
		key, _ := token.(string)
		var member json.RawMessage
		switch {
		case err != nil:
		case key != "messages" && key != "contents":
			if err = decoder.Decode(&member); rest != nil {
				rest[key] = member
			}
		default:
			if token, err = decoder.Token(); token == json.Delim('[') {
				rest, c.known, err = nil, true, c.readArray(decoder)
			}
		}
		if err != nil {
			return err
		}
	}
	if err := closing(decoder, c.stopped); err != nil || rest == nil {
		return err
	}
	var o object
	whole, _ := json.Marshal(rest) // its members were decoded from JSON
	if err := o.decode(whole); err != nil {
		return err
	}
	return c.add(&o)
}
