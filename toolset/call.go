package toolset

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/internal/toolargs"
	"github.com/editblock/editblock/internal/tooltable"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

// A call is one use of a tool.
type call struct {
	tooltable.Request
	// editor is a copy, whose options the call may change.
	editor editblock.Editor
	// parsed is what the call would apply. Its edits name no reply line, since there is no reply.
	parsed parse.Result
	// failure is the error for which applying gave no report.
	failure error
}

func readCall(editor editblock.Editor, name, arguments string) *call {
	c := &call{editor: editor}
	opts := tooltable.Options{Served: true, Nested: c.nested}
	maxBytes := cmp.Or(editor.Options.Parse.MaxReplyBytes, parse.DefaultMaxReplyBytes)
	maxEdits := cmp.Or(editor.Options.Parse.MaxEdits, parse.DefaultMaxEdits)
	if len(arguments) > maxBytes {
		c.Tool, _ = tooltable.Served(name)
		c.exceed(fmt.Sprintf("the call is longer than %d bytes", maxBytes))
		return c
	}
	c.Request = tooltable.Read(name, toolargs.FromJSON(arguments), opts)
	c.editor.Options.DryRun = c.editor.Options.DryRun || c.DryRun
	c.editor.Options.Plan.Answers = slices.Concat(editor.Options.Plan.Answers, c.Answers)
	switch {
	case c.Err != nil:
		message := "the " + name + " call cannot be read: " + c.Err.Error()
		c.refuse(edit.Conflict{Kind: edit.MalformedEdit, Message: message, Hint: tooltable.CorrectCall, Err: c.Err})
	case len(c.Edits) > maxEdits:
		c.exceed(fmt.Sprintf("the call has more than %d edits", maxEdits))
	default:
		c.parsed.Edits = c.Edits
		for i := range c.parsed.Edits {
			c.parsed.Edits[i].Format = toolcall.Name
		}
	}
	return c
}

// nested parses the text of an argument. The choice of formats is for replies, and does not bind a tool.
func (c *call) nested(text, file string) []edit.Edit {
	opts := c.editor.Options.Parse
	opts.Only, opts.File = nil, file
	result, err := parse.Turn(transcript.Turn{Parts: []transcript.Part{{Text: text}}}, opts)
	if err != nil {
		return nil // only Only can be wrong
	}
	c.parsed.Ignored = append(c.parsed.Ignored, result.Ignored...)
	return result.Edits
}

func (c *call) exceed(message string) {
	c.refuse(edit.Conflict{Kind: edit.LimitExceeded, Message: message, Hint: "send less at a time, or raise the limit"})
	c.Err = c.parsed.Edits[0].Conflict
}

// refuse puts one broken edit in the place of the call's edits, so that the refusal has a report like any other.
func (c *call) refuse(conflict edit.Conflict) {
	c.editor.Options.Plan.Answers = nil // they are for the call's own edits
	conflict.File, conflict.Edit, conflict.Candidates = c.Path, -1, []int{}
	c.parsed.Edits = []edit.Edit{{Type: edit.Broken, Format: toolcall.Name, Path: c.Path, Conflict: &conflict}}
}

// apply carries out the call's edits. An error with no report is a bad answer, or a failure to read or write.
func (c *call) apply(ctx context.Context) (report *editblock.Report, err error) {
	if c.Err == nil && c.Action == tooltable.ApplyReply {
		report, err = c.editor.Apply(ctx, c.Reply)
	} else {
		report, err = c.editor.ApplyParsed(ctx, &c.parsed)
	}
	if report == nil {
		c.failure = err
	} else {
		report.Feedback += offerAnswers(report.Questions)
	}
	return report, err
}
