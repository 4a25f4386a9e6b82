// Package toolset offers editblock to an agent as tools. Each has a name, a
// description and a JSON Schema to hand to a model, and a handler for its calls.
// The names, arguments and messages follow contracts that existing prompts rely
// on; docs/tools.md lists them.
package toolset

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/tooltable"
)

// ErrUnknownTool says that no tool has a name.
var ErrUnknownTool = errors.New("unknown tool")

// unknownToolError is an ErrUnknownTool in the words of the table of tools.
type unknownToolError struct{ error }

func (unknownToolError) Unwrap() error { return ErrUnknownTool }

// A Tool is one tool, bound to an editor.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of its arguments.
	Schema json.RawMessage
	// ReadOnly says that it writes nothing, and Destructive that it may change or remove what exists.
	ReadOnly, Destructive bool

	editor editblock.Editor
	// contract is its name in the table of tools, which holds even if the caller changes Name.
	contract string
}

// An Answer is what a tool returns for one call.
type Answer struct {
	// JSON is the answer in the tool's own form.
	JSON json.RawMessage
	// Text is what the model should read: the content of an answer that has one, else JSON.
	Text string
	// Hint is for tools whose messages are fixed: further help after a refusal, and else the advisories.
	Hint    string
	IsError bool
	// Report is that of the transaction, if there was one.
	Report *editblock.Report
	// Err says why the call's edits got no report: an apply.ErrBadAnswer, or a failure to read or write.
	Err error
}

// Names returns the names of all tools, without their aliases.
func Names() []string { return tooltable.ServedNames() }

// New returns the named tools. With no names, it returns a small set that suits
// most agents: view, str_replace and apply_edits.
func New(editor editblock.Editor, names ...string) ([]Tool, error) {
	var tools []Tool
	for _, name := range tooltable.OrDefault(names) {
		row, err := tooltable.Served(name)
		if err != nil {
			return nil, unknownToolError{err}
		}
		tools = append(tools, Tool{
			Name: name, Description: row.Description, Schema: row.Schema(),
			ReadOnly: row.Effect == tooltable.Reads, Destructive: row.Effect == tooltable.Changes,
			editor: editor, contract: name,
		})
	}
	return tools, nil
}

// Definitions returns a JSON array that defines the named tools for an API: "openai"
// (Chat Completions), "openai-responses", "anthropic", "gemini" (the list of
// functionDeclarations) or "mcp". With no names, they are those of [New].
func Definitions(api string, names ...string) (json.RawMessage, error) {
	if _, err := New(editblock.Editor{}, names...); err != nil {
		return nil, err
	}
	return tooltable.Definitions(api, names)
}

// Call runs the tool with a JSON object of arguments. Every failure, bad
// arguments and I/O errors too, is an answer that the model can read.
func (t Tool) Call(ctx context.Context, arguments json.RawMessage) Answer {
	c := readCall(t.editor, t.contract, string(arguments))
	answer := c.answer(ctx)
	answer.Err = c.failure
	if answer.Report != nil && !answer.IsError && c.Tool.Answer != tooltable.Report && c.Tool.Answer != tooltable.BatchReport {
		answer.Hint = strings.Join(answer.Report.Advisories, "\n")
	}
	return answer
}

// answer runs the call, and words the result in its tool's style.
func (c *call) answer(ctx context.Context) Answer {
	switch {
	case c.Tool == nil:
		return whole(errorAnswer{"the tool was not made by toolset.New"}, true, nil)
	case c.Tool.Answer == tooltable.TextFile:
		return c.answerTextFile(ctx)
	case c.Tool.Answer == tooltable.Report:
		return c.answerReport(ctx)
	case c.Tool.Answer == tooltable.BatchReport:
		return c.answerBatch(ctx)
	case c.Action == tooltable.View:
		return c.answerView()
	}
	return c.answerContent(ctx)
}

// whole makes an answer that the model reads as JSON.
func whole[T any](answer T, isError bool, report *editblock.Report) Answer {
	text := tooltable.Encode(answer)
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
