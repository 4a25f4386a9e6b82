package transcript

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// Response reads one API response, whole or as a saved event stream. choice
// counts from 0. For other input, plain text too, the error is [ErrUnknownShape]
// or [ErrSavedChat]; for an error body or a refusal, an *[APIError].
func Response(text string, choice int) (Turn, error) {
	text = strings.TrimLeft(text, " \t\r\n")
	d := &draft{choice: choice}
	var err error
	switch {
	case lines.HasAnyPrefix(text, "data:", "event:", ":", "id:", "retry:"):
		err = d.readEvents(text)
	case lines.HasAnyPrefix(text, "{", "["):
		err = d.readValues(text)
	case strings.HasPrefix(text, aiderHeader):
		err = ErrSavedChat
	default:
		err = unknownResponse()
	}
	switch {
	case err != nil:
		return Turn{}, err
	case d.err != nil:
		return Turn{}, d.err
	case d.refusal != "":
		return Turn{}, &APIError{Message: d.refusal, Refusal: true}
	case choice != 0 && !d.chosen:
		return Turn{}, errors.New("the response does not have that many choices")
	}
	return d.turn(), nil
}

// readEvents reads server-sent events.
func (d *draft) readEvents(text string) error {
	known, number, data := false, 0, ""
	d.stream = true
	for line := range strings.Lines(text) {
		number++
		piece, isData := strings.CutPrefix(line, "data:")
		if isData {
			data += piece // one event may take several lines
		}
		var o object
		switch trimmed := lines.Trim(data); {
		case trimmed == "":
		case trimmed == "[DONE]":
			d.ended, data = d.ended || d.chosen, ""
		case strings.HasSuffix(trimmed, "}") && (len(data) == len(piece) || !isData) && o.decode([]byte(data)) == nil:
			known, data = d.take(&o) || known, ""
		case !isData && lines.Blank(line) || len(data) > 1<<16 && len(data) > len(piece):
			if !known {
				return unknownResponse()
			}
			return &LineError{number - 1, errors.New("an event of the stream is not JSON, so part of the reply is lost")}
		}
	}
	var o object
	if o.decode([]byte(data)) == nil {
		known = d.take(&o) || known
	}
	if !known && !resemblesResponse(data) {
		return unknownResponse()
	}
	return nil
}

const stopsShort = "its JSON stops in the middle"

// readValues reads one JSON value, or a series or an array of a stream's chunks.
func (d *draft) readValues(text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	inArray := text[0] == '['
	if inArray {
		_, _ = decoder.Token() // the bracket
	}
	for count := 0; ; count++ {
		if count > 0 && !decoder.More() {
			if inArray && closing(decoder, false) != nil {
				d.CutOff = stopsShort
			}
			return nil
		}
		var o object
		err := o.decodeNext(decoder)
		switch {
		case err != nil && count == 0 && !resemblesResponse(text):
			return unknownResponse()
		case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
			d.CutOff = stopsShort
			return nil
		case err != nil:
			offset := decoder.InputOffset()
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				offset = max(offset+1, syntax.Offset)
			}
			return &LineError{1 + strings.Count(text[:min(int(offset), len(text))], "\n"), fmt.Errorf("the response cannot be read: %w", err)}
		case isChatEntry(&o) || count > 0 && (d.ended && !d.stream || isAssistant(&o) && o.Type == ""):
			return ErrSavedChat
		case inArray && o.Type != "" && o.StopReason == "" && d.addPart(&o, false):
		case d.take(&o) || count > 0:
			d.stream = d.stream || count > 0 || inArray && o.Candidates != nil
		case o.Type != "" && startsLog(decoder):
			return ErrSavedChat
		default:
			return unknownResponse()
		}
	}
}

// startsLog looks past the entries of other kinds with which a log may begin.
func startsLog(decoder *json.Decoder) bool {
	for range 20 {
		var o object
		if o.decodeNext(decoder) != nil {
			break
		} else if isChatEntry(&o) {
			return true
		}
	}
	return false
}

func isChatEntry(o *object) bool {
	return o.Messages != nil || o.Contents != nil || o.Payload != nil || o.Role != "" && !isAssistant(o) ||
		(o.Type == "assistant" || o.Type == "user") && o.Message != nil
}

// resemblesResponse judges JSON that does not parse.
func resemblesResponse(text string) bool {
	head := lines.Squeeze(text[:min(len(text), 4096)])
	for _, sign := range [...]string{`"choices":[`, `"candidates":[`, `"object":"response"`, `"object":"chat.completion`, `"role":"assistant"`, `"created_at":`} {
		if strings.Contains(head, sign) && lines.HasAnyPrefix(head, `{"`, `[{"`) {
			return true
		}
	}
	return false
}
