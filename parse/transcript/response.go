package transcript

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// maxEvents bounds the events of one stream. A real one has about one for each token.
const maxEvents = 500_000

// Response reads one API response, whole or as a saved event stream. choice
// counts from 0. For other input, plain text too, the error is [ErrUnknownShape]
// or [ErrSavedChat]; for an error body or a refusal, an *[APIError].
func Response(text string, choice int) (Turn, error) {
	return ReadResponse(strings.NewReader(text), choice, nil)
}

// ReadResponse is [Response] for UTF-8 that is still arriving. It gives up on plain
// text as early as it can.
//
// If the response is a stream, arrived (unless nil) gets its text piece by piece,
// and each call when it seems complete. The turn that is returned has the last
// word: a server may go back to a call, or restate its output at the end.
func ReadResponse(r io.Reader, choice int, arrived func(Part)) (Turn, error) {
	in := &input{Reader: bufio.NewReader(r)}
	d := &draft{choice: choice}
	if arrived != nil {
		d.progress = &progress{report: arrived}
	}
	in.skipSpace()
	in.skipHTTPHeaders()
	var err error
	switch {
	case in.startsWith(eventFields...):
		err = d.readEvents(in)
	case in.startsWith("{", "["):
		err = d.readValues(newJSONInput(in))
	case in.startsWith(aiderHeader):
		err = ErrSavedChat
	default:
		err = errUnknownResponse
	}
	if err == nil {
		err = d.failure()
	}
	if err != nil {
		return Turn{}, err
	}
	if choice != 0 && !d.chosen {
		return Turn{}, errors.New("the response does not have that many choices")
	}
	return d.turn(), nil
}

// stopsShort is why JSON that ends too early is cut off.
const stopsShort = "its JSON stops in the middle"

// readValues reads one JSON value, or a series or an array of a stream's events or
// a message's parts.
func (d *draft) readValues(j jsonInput) error {
	inArray := j.in.startsWith("[")
	if inArray {
		_, _ = j.Token() // the bracket
	}
	for count := 0; count == 0 || j.More(); count++ {
		if count == maxEvents {
			return limitError{maxEvents, "events"}
		}
		v, err := j.next()
		if err != nil {
			return d.brokenValue(j, count, err)
		}
		err = d.takeValue(j, v, count, inArray)
		if errors.Is(err, ErrSavedChat) && (inArray || count == 0) && isFollowedByProse(j, inArray) {
			return errUnknownResponse
		}
		if err != nil {
			return err
		}
		d.reportProgress()
	}
	if inArray && j.closeBracket() != nil {
		d.CutOff = stopsShort
	}
	return nil
}

// takeValue takes the value that comes after count others.
func (d *draft) takeValue(j jsonInput, v value, count int, inArray bool) error {
	isPart := inArray && !d.stream && v.has("type") && !v.has("stop_reason")
	switch {
	case !d.stream && isLogEntry(v):
		return ErrSavedChat
	case count > 0 && (d.ended && !d.stream || isAssistant(v) && !v.has("type")):
		return ErrSavedChat // a second response or message
	case isPart && d.addPart(v):
		return nil
	}
	// Gemini's events look like whole responses, and differ only in their company.
	if count > 0 && !isPart || inArray && v.has("candidates") {
		d.stream = true
	}
	switch {
	case d.take(v) || count > 0:
		return nil
	case v.has("type") && !v.has("name") && startsLog(j):
		return ErrSavedChat
	}
	return unknownShape{knownResponses, v}
}

// brokenValue judges text that is no JSON, and comes after count values.
func (d *draft) brokenValue(j jsonInput, count int, err error) error {
	isReply := d.stream || d.ended && len(d.pieces) > 0
	switch {
	case count == 0 && !resemblesResponse(string(j.in.head)):
		return errUnknownResponse
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		d.CutOff = stopsShort
		return nil
	case count == 1 && !isReply && !nextIsJSON(j):
		return errUnknownResponse // prose that starts with a line of JSON
	}
	return &LineError{j.nextLine(), fmt.Errorf("the response cannot be read: %w", err)}
}

// isFollowedByProse reports whether text that is no JSON comes after the first value of the input.
func isFollowedByProse(j jsonInput, inArray bool) bool {
	for count := 0; inArray && j.More(); count++ {
		if _, err := j.next(); err != nil || count == maxEvents {
			return false
		}
	}
	if inArray && j.closeBracket() != nil {
		return false
	}
	return j.More() && !nextIsJSON(j)
}

func nextIsJSON(j jsonInput) bool {
	unread, _ := io.ReadAll(j.Buffered()) // it is in memory
	return lines.HasAnyPrefix(strings.TrimLeft(string(unread), ", \t\r\n"), "{", "[")
}

// startsLog looks past the entries of other kinds with which a log may begin.
func startsLog(j jsonInput) bool {
	const maxSkipped = 20
	for range maxSkipped {
		v, err := j.next()
		if err != nil {
			return false
		}
		if isLogEntry(v) {
			return true
		}
	}
	return false
}

// responseSigns are found early in a response, once its white space is gone.
var responseSigns = []string{
	`"choices":[`, `"candidates":[`, `"object":"response"`, `"object":"chat.completion`, `"role":"assistant"`,
	`"created_at":`, `"custom_id":`, `"type":"result"`,
}

// resemblesResponse judges the start of JSON that does not parse.
func resemblesResponse(text string) bool {
	head := lines.Squeeze(text[:min(len(text), headSize)])
	hasSign := slices.ContainsFunc(responseSigns, func(sign string) bool { return strings.Contains(head, sign) })
	return hasSign && lines.HasAnyPrefix(head, `{"`, `[{"`)
}
