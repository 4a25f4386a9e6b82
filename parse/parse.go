// Package parse finds the edits in a model's reply, whole or as it streams in.
// It reads no files.
package parse

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
	"github.com/editblock/editblock/parse/transcript"
)

// The limits that apply where [Options] gives none.
const (
	DefaultMaxReplyBytes = 64 << 20
	DefaultMaxEdits      = 100_000
)

// These are the Err of a conflict of kind edit.LimitExceeded, and tell which of the
// limits in [Options] was passed.
var (
	ErrReplyTooLong = errors.New("the reply is too long")
	ErrTooManyEdits = errors.New("the reply has too many edits")
)

// Options adjust parsing. The zero value reads every built-in format.
type Options struct {
	// Only names the formats to accept. Edits in others are listed as ignored.
	Only []string
	// Extra formats are tried before the built-in ones.
	Extra []formats.Format
	// File is the target of edits that name none.
	File string
	// Choice picks one of an API response's choices, counted from 0.
	Choice int
	// MaxReplyBytes and MaxEdits bound a reply. Past either, the result is
	// one broken edit of kind edit.LimitExceeded. So it is past 3 million lines,
	// or as many more as MaxReplyBytes is above its default.
	MaxReplyBytes int
	MaxEdits      int
}

// Validate reports a format in Only that does not exist.
func (o Options) Validate() error {
	if len(o.Only) == 0 {
		return nil
	}
	var names []string
	for _, f := range o.formats() {
		names = append(names, f.Name())
	}
	for _, name := range o.Only {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown format %q; the formats are %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

func (o Options) formats() []formats.Format { return slices.Concat(o.Extra, Formats()) }

func (o Options) maxReplyBytes() int { return cmp.Or(o.MaxReplyBytes, DefaultMaxReplyBytes) }

// A Result is what a reply holds.
type Result struct {
	// Edits are in source order. Those that could not be read are among them,
	// with the type edit.Broken.
	Edits   []edit.Edit    `json:"edits"`
	Ignored []edit.Ignored `json:"ignored"`
}

// Conflicts returns the conflicts of the broken edits.
func (r *Result) Conflicts() []edit.Conflict {
	conflicts := []edit.Conflict{}
	for i, e := range r.Edits {
		if e.Conflict != nil {
			conflicts = append(conflicts, *e.Conflict)
			conflicts[len(conflicts)-1].Edit = i
		}
	}
	return conflicts
}

// Reply parses raw text, or an API response whole or as a saved stream; the
// content tells which. A fault in an edit is part of the result. The error is for
// bad options, input that is not text, JSON of no known shape, a saved chat, and a
// *transcript.APIError.
func Reply(reply string, opts Options) (*Result, error) {
	p, err := newParser(opts)
	if err != nil {
		return nil, err
	}
	if !p.admits(new(size), reply) {
		return &p.result, nil
	}
	reply = textenc.Input(reply)
	turn, err := transcript.Response(reply, opts.Choice)
	switch {
	case err == nil:
		p.turn(turn)
	case errors.Is(err, transcript.ErrUnknownShape):
		p.text(reply, 1)
		if !p.foundNothing() {
			return &p.result, nil
		}
		err = p.bare(reply, err)
	default:
		err = p.responseFailed(err)
	}
	if err != nil {
		return nil, err
	}
	return &p.result, nil
}

// responseFailed takes back the edits of a response that cannot be read. It turns a
// passed limit into a conflict, and returns any other error.
func (p *parser) responseFailed(err error) error {
	if errors.Is(err, edit.LimitExceeded) {
		p.abandon(edit.Conflict{Kind: edit.LimitExceeded, Message: err.Error(), Hint: "send less at a time"})
		return nil
	}
	p.restart()
	return err
}

func (p *parser) foundNothing() bool { return len(p.result.Edits)+len(p.result.Ignored) == 0 }

// bare reads a text in which nothing was found. The error says that it is neither prose nor code.
func (p *parser) bare(text string, unknownShape error) error {
	if strings.Contains(text, "\x00") {
		return textenc.ErrNUL
	}
	value := strings.TrimSpace(text)
	if event, ok := strings.CutPrefix(value, "data: "); ok {
		value, _, _ = strings.Cut(event, "\n")
	}
	if lines.HasAnyPrefix(value, "{", "[") && json.Valid([]byte(value)) {
		return unknownShape
	}
	w := p.newWalker(formats.Lines("", 1))
	w.reading = shown.SnippetName
	shown.ReadBare(&w.site, text)
	return nil
}

// Turn parses one turn of a chat: its text and its tool calls, in order. Reply
// lines run on through the parts, and a call counts as one line.
func Turn(turn transcript.Turn, opts Options) (*Result, error) {
	p, err := newParser(opts)
	if err != nil {
		return nil, err
	}
	p.turn(turn)
	return &p.result, nil
}
