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
	// sniffSize is how much of a log is looked at to tell how it is laid out.
	sniffSize     = 256 << 10
	maxLineLength = 128 << 20
)

// Turns streams the assistant turns of a saved chat. After a *[LineError] it
// goes on; any other error comes last. For a log of several conversations that
// error is a *[ConversationsError].
func Turns(r io.Reader) iter.Seq2[Turn, error] { return Conversation(r, 0) }

// Conversation is [Turns] for one conversation of a log, counted from 1. The
// number 0 stands for the only one.
func Conversation(r io.Reader, number int) iter.Seq2[Turn, error] {
	return func(yield func(Turn, error) bool) {
		if number < 0 {
			yield(Turn{}, fmt.Errorf("there is no conversation %d; they count from 1", number))
			return
		}
		c := &chat{yield: yield, wanted: number, readers: newEntryReaders(), calls: newCallIndex()}
		err := c.read(&input{Reader: bufio.NewReaderSize(lines.CRToLFReader(textenc.NewReader(r)), sniffSize)})
		if err != nil {
			c.unknownRows = nil // a caller may pass over that error, and must not over this one
		}
		if err = errors.Join(err, c.finish()); err != nil && !c.stopped {
			yield(Turn{}, err)
		}
	}
}

func (c *chat) read(in *input) error {
	peeked, err := in.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	head := strings.TrimLeft(string(peeked), " \t\r\n")
	firstLine, _, _ := strings.Cut(head, "\n")
	c.line = func() int { return in.lineEnds }
	switch {
	case head == "":
		return nil
	case strings.Contains(firstLine, "\x00") && !strings.Contains(head, "\n{\""):
		return textenc.ErrNUL
	case isAiderLog(head):
		return readAider(in, c)
	case isOneValue(head):
		err = c.readValues(newJSONInput(in))
	case strings.HasPrefix(head, "{") || strings.Contains(head, "\n{\""):
		err = c.readLines(in)
	default:
		err = nil
	}
	if err == nil && !c.known {
		return unknownShape{knownLogs, c.firstValue}
	}
	return err
}

// isOneValue reports whether a log starts with an array, or an object that is
// spread over lines or may be huge. Otherwise it is read line by line.
func isOneValue(head string) bool {
	first, rest, isWhole := strings.Cut(head, "\n")
	switch {
	case head[0] != '{':
		return head[0] == '['
	case !isWhole:
		return strings.Contains(first, `"messages"`)
	}
	return !strings.HasSuffix(lines.TrimRight(first), "}") && lines.HasAnyPrefix(rest, " ", "\t", `"`)
}

var errLongLine = errors.New("it is longer than 128 MiB")

// nextLine returns the next line, in buffer, or io.EOF.
func (in *input) nextLine(buffer []byte) ([]byte, error) {
	in.lineEnds++
	line, whole, err := lines.Read(in.Reader, buffer[:0], maxLineLength)
	if err == nil && !whole {
		return nil, errLongLine
	}
	return line, err
}

// readLines reads JSON Lines.
func (c *chat) readLines(in *input) error {
	var line []byte
	for !c.done() {
		var err error
		line, err = in.nextLine(line)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
			c.reportLine(err)
		case err != nil:
			return err
		case len(bytes.TrimSpace(line)) == 0:
		case json.Valid(line):
			c.addValue(parseValue(string(line)))
		case bytes.IndexByte(line, 0) >= 0:
			c.reportLine(textenc.ErrNUL)
		default:
			c.readJoined(line)
		}
	}
	return nil
}

// readJoined reads a line that is not one value. Two writers may have left their rows on it.
func (c *chat) readJoined(line []byte) {
	for decoder := json.NewDecoder(bytes.NewReader(line)); ; {
		var row json.RawMessage
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			return
		} else if err != nil || row[0] != '{' {
			c.reportLine(json.Unmarshal(line, new(json.RawMessage)))
			return
		}
		c.addValue(parseValue(string(row)))
	}
}

// readValues reads arrays and objects, and holds only one of their messages in memory at a time.
func (c *chat) readValues(j jsonInput) error {
	c.line = j.line
	for count := 0; !c.done(); count++ {
		bracket, err := j.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case bracket == json.Delim('['):
			if count > 0 {
				c.startConversation("")
			}
			err = c.readArray(j, c.addValue)
		case bracket == json.Delim('{'):
			err = c.readObject(j)
		}
		if err != nil {
			return fmt.Errorf("the log cannot be read past line %d: %w", j.nextLine(), err)
		}
	}
	return nil
}

// readArray reads what follows an opening square bracket.
func (c *chat) readArray(j jsonInput, add func(value)) error {
	for j.More() {
		v, err := j.next()
		if err != nil {
			return err
		}
		add(v)
		if c.done() {
			return nil
		}
	}
	return j.closeBracket()
}

// readObject reads what follows an opening brace. It streams a list of messages, and
// takes any other object whole.
func (c *chat) readObject(j jsonInput) error {
	var members []string
	hasMessages := false
	for j.More() && !c.done() {
		token, err := j.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		if name == "messages" && !hasMessages {
			hasMessages = true
			err = c.readMessages(j, objectOf(append(members, `"messages":[]`)))
		} else {
			var member value
			member, err = j.next()
			members = append(members, quote(name)+":"+member.Raw)
		}
		if err != nil {
			return err
		}
	}
	if c.done() {
		return nil
	}
	if !hasMessages {
		c.addValue(objectOf(members))
	}
	return j.closeBracket()
}

// readMessages streams the messages of a conversation whose other members so far are in head.
func (c *chat) readMessages(j jsonInput, head value) error {
	c.addValue(head)
	bracket, err := j.Token()
	if err != nil || bracket == nil {
		return err
	}
	if bracket != json.Delim('[') {
		return errors.New(`"messages" is not an array`)
	}
	return c.readArray(j, func(message value) {
		c.noteMessage(message)
		if c.isWanted() {
			c.addEntry(message)
		}
	})
}

func objectOf(members []string) value { return parseValue("{" + strings.Join(members, ",") + "}") }
