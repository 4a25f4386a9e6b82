// Package toolset offers editblock to an agent as tools. Each has a name, a
// description and a JSON Schema to hand to a model, and a handler for its calls.
// The names, arguments and messages follow contracts that existing prompts rely
// on; docs/tools.md lists them.
package toolset

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/toolargs"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

// ErrUnknownTool says that no tool has a name.
var ErrUnknownTool = errors.New("unknown tool")

// A Tool is one tool, bound to an editor.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of its arguments.
	Schema json.RawMessage
	// ReadOnly says that it writes nothing, and Destructive that it may change or remove what exists.
	ReadOnly, Destructive bool

	editor editblock.Editor
	handle handler
}

type handler func(context.Context, *call) Answer

// An Answer is what a tool returns for one call.
type Answer struct {
	// JSON is the answer in the tool's own form.
	JSON json.RawMessage
	// Text is what the model should read: the content of an answer that has one, else JSON.
	Text string
	// Hint is further help after a refusal, for tools whose messages are fixed.
	Hint    string
	IsError bool
	// Report is that of the transaction, if there was one.
	Report *editblock.Report
}

// Names returns the names of all tools, without their aliases.
func Names() []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.name
	}
	return names
}

// New returns the named tools. With no names, it returns a small set that suits
// most agents: view, str_replace and apply_edits.
func New(editor editblock.Editor, names ...string) ([]Tool, error) {
	if len(names) == 0 {
		names = []string{"view", "str_replace", "apply_edits"}
	}
	tools := make([]Tool, len(names))
	for n, name := range names {
		i := slices.IndexFunc(definitions[:], func(d definition) bool { return d.name == name || d.alias == name && name != "" })
		if i < 0 {
			return nil, fmt.Errorf("%w %q; the tools are %s", ErrUnknownTool, name, strings.Join(Names(), ", "))
		}
		d := definitions[i]
		tools[n] = Tool{
			Name: name, Description: d.description, Schema: schemaOf(d.arguments),
			ReadOnly: d.effect == reads, Destructive: d.effect == changes, editor: editor, handle: d.handle,
		}
	}
	return tools, nil
}

// Call runs the tool with a JSON object of arguments. Every failure, bad
// arguments and I/O errors too, is an answer that the model can read.
func (t Tool) Call(ctx context.Context, arguments json.RawMessage) Answer {
	return t.handle(ctx, &call{Editor: t.editor, name: t.Name, raw: string(arguments), args: toolargs.FromJSON(string(arguments))})
}

// A call is one use of a tool.
type call struct {
	editblock.Editor
	name, raw string
	args      *toolargs.Arguments
}

// parse maps the call onto edits, just as one that a reply holds.
func (c *call) parse() (*parse.Result, error) {
	opts := c.Options.Parse
	opts.Only = nil
	return parse.Turn(transcript.Turn{Parts: []transcript.Part{{Call: &edit.Call{Name: c.name, Arguments: c.raw}}}}, opts)
}

// transact applies the call. An error with no report is a failure to read or write.
func (c *call) transact(ctx context.Context) (*editblock.Report, error) {
	parsed, err := c.parse()
	if err != nil {
		return nil, err
	}
	return c.ApplyParsed(ctx, parsed)
}

// encode leaves <, > and & as they are, since answers are no HTML.
func encode[T any](answer T) json.RawMessage {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(answer) // plain structs, into memory
	return json.RawMessage(strings.TrimSuffix(b.String(), "\n"))
}

// whole makes an answer that the model reads as JSON.
func whole[T any](answer T, isError bool, report *editblock.Report) Answer {
	text := encode(answer)
	return Answer{JSON: text, Text: string(text), IsError: isError, Report: report}
}

type errorAnswer struct {
	Error string `json:"error"`
}

// firstConflict returns the first conflict that err holds, or one with no kind.
func firstConflict(err error) *edit.Conflict {
	if c, ok := errors.AsType[*edit.Conflict](err); ok {
		return c
	}
	return &edit.Conflict{Message: err.Error(), Err: err}
}
