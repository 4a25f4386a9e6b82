package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
)

// A draft is a turn that is being put together from whole messages or from the pieces of a stream.
type draft struct {
	Turn
	id     string
	pieces []*piece
	// streamed finds the call that a piece of arguments belongs to.
	streamed map[int]*piece
	refusal  string
	// choice is the one that is wanted, and chosen says that it was seen.
	choice int
	chosen bool
	// stream says that an end must be seen, and ended that it was.
	stream, ended bool
	// unconfirmed says that the text of the item at hand came in pieces.
	unconfirmed bool
	err         error
}

type piece struct {
	text   strings.Builder
	call   bool
	name   string
	id     string
	whole  string // arguments, if no pieces of them follow
	fields []partialArg
	// answered and failed are what the log says of a call.
	answered, failed bool
}

// addText continues the text before it. Apart, it starts on a line of its own.
func (d *draft) addText(text string, apart bool) {
	if text == "" {
		return
	}
	if n := len(d.pieces); n == 0 || d.pieces[n-1].call {
		d.pieces = append(d.pieces, new(piece))
	}
	last := &d.pieces[len(d.pieces)-1].text
	if apart && last.Len() > 0 && !strings.HasSuffix(last.String(), "\n") {
		last.WriteByte('\n')
	}
	last.WriteString(text)
}

func (d *draft) addCall(name, id string, arguments raw) *piece {
	p := &piece{call: true, name: name, id: id, whole: string(arguments)}
	d.pieces = append(d.pieces, p)
	return p
}

// startCall adds a call whose arguments will follow under an index.
func (d *draft) startCall(index int, name, id string, arguments raw) *piece {
	if d.streamed == nil {
		d.streamed = make(map[int]*piece)
	}
	d.streamed[index] = d.addCall(name, id, arguments)
	return d.streamed[index]
}

// addMessage takes a whole message of any provider.
func (d *draft) addMessage(m *object) {
	d.addText(m.Content.text, m.Type == "message")
	for i, part := range slices.Concat(m.Content.list, m.Content.inner().Parts, m.Parts) {
		d.addPart(&part, i == 0 && m.Type == "message")
	}
	d.refusal += m.Refusal
	for _, c := range m.ToolCalls {
		f := cmp.Or(c.Function, c.Custom, &c)
		d.addCall(f.Name, c.ID, cmp.Or(f.Arguments, f.Input, f.Args))
	}
	if c := m.LegacyCall; c != nil {
		d.addCall(c.Name, "", c.Arguments)
	}
}

// addPart takes a part of a message, or an item of the Responses API. It reports whether it knows the kind.
func (d *draft) addPart(p *object, apart bool) bool {
	switch p.Type {
	case "":
		if c := cmp.Or(p.FunctionCall, p.LegacyCall); c != nil {
			d.addGeminiCall(c)
		} else if !p.Thought {
			d.addText(p.Text, apart)
		}
		return false
	case "text", "output_text":
		d.addText(p.Text, apart)
	case "refusal":
		d.refusal += p.Refusal
	case "message":
		d.addMessage(p)
	case "tool_use", "function_call", "custom_tool_call":
		d.addCall(p.Name, cmp.Or(p.CallID, p.ID), cmp.Or(p.Arguments, p.Input))
	case "apply_patch_call":
		d.addCall("apply_patch", p.CallID, `{"operation":`+cmp.Or(p.Operation, "null")+"}")
	case "local_shell_call", "shell_call":
		d.addCall("shell", p.CallID, "")
	case "thinking", "redacted_thinking", "reasoning":
	default:
		return false
	}
	return true
}

// stop notes the end. Unless its reason is among the good ones, the turn is cut off.
func (d *draft) stop(field, reason string, good bool) {
	if reason == "" {
		return
	}
	if d.ended = true; !good {
		d.CutOff = field + " is " + reason
	}
}

func (d *draft) turn() Turn {
	t := d.Turn
	for _, p := range d.pieces {
		if !p.call {
			t.Parts = append(t.Parts, Part{Text: p.text.String()})
			continue
		}
		arguments := cmp.Or(p.text.String(), joinFields(p.fields), p.whole)
		t.Parts = append(t.Parts, Part{Call: &edit.Call{Name: p.name, Arguments: arguments}, Failed: p.failed})
	}
	if d.stream && !d.ended {
		t.CutOff = "the stream has no end"
	}
	return t
}
