//go:build js && wasm

package main

import (
	"context"
	"encoding/json"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

// A stream is a reply that is still arriving.
type stream struct {
	// parser is nil in a preview that has all its files, since only a reader needs to know the edits first.
	parser *parse.Stream
	// preview is nil if the reply is only parsed, and reader unless the preview's files come from one.
	preview *editblock.Preview
	reader  *readerFS
}

// streams holds the open streams by their handles. WebAssembly has one thread, so it needs no lock.
var (
	streams    = make(map[int]stream)
	lastHandle int
)

type event struct {
	Type    string        `json:"type"`
	Edit    *edit.Edit    `json:"edit,omitempty"`
	Ignored *edit.Ignored `json:"ignored,omitempty"`
}

// openStream takes a job and returns a handle, which is the request of [task.continueStream].
func (t task) openStream() (json.RawMessage, error) {
	runner, job, err := t.job()
	if err != nil {
		return nil, err
	}
	var s stream
	if t.operation == "preview" {
		s.reader = t.giveFiles(&job)
		if s.preview, err = newPreview(runner, job); err != nil {
			return nil, err
		}
	}
	if s.preview == nil || s.reader != nil {
		if s.parser, err = parse.NewStream(runner.Options.Parse); err != nil {
			return nil, err
		}
	}
	lastHandle++
	streams[lastHandle] = s
	return json.Marshal(lastHandle)
}

func newPreview(runner batch.Runner, job batch.Job) (*editblock.Preview, error) {
	editor, err := runner.Editor(context.Background(), job) // its root is in memory, and needs no closing
	if err != nil {
		return nil, err
	}
	return editor.NewPreview()
}

// continueStream feeds a stream or closes it.
func (t task) continueStream() (json.RawMessage, error) {
	var handle int
	if err := json.Unmarshal(t.request, &handle); err != nil {
		return nil, err
	}
	s, closes := streams[handle], t.operation == "close"
	if closes {
		delete(streams, handle)
	}
	if s.preview == nil {
		return marshalEvents(s.parse(t.text, closes))
	}
	if s.reader != nil {
		s.reader.reader = t.files // so that a failed read rejects this call
		for _, e := range s.parse(t.text, closes) {
			if e.Edit != nil {
				s.reader.expect(*e.Edit)
			}
		}
	}
	events, err := s.preview.Feed(t.text)
	if closes {
		events, err = s.preview.Close(context.Background())
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(events)
}

func (s stream) parse(chunk string, closes bool) []parse.Event {
	found := s.parser.Feed(chunk)
	if closes {
		found, _ = s.parser.Close()
	}
	return found
}

func marshalEvents(found []parse.Event) (json.RawMessage, error) {
	events := make([]event, len(found))
	for i, e := range found {
		switch {
		case e.Edit != nil:
			events[i] = event{Type: "edit", Edit: e.Edit}
		case e.Ignored != nil:
			events[i] = event{Type: "ignored", Ignored: e.Ignored}
		default:
			events[i] = event{Type: "withdraw"}
		}
	}
	return json.Marshal(events)
}
