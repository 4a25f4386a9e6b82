// Package transcript reads API responses and saved chats into turns of text and
// tool calls. It tells the shapes apart by their content, and leaves reasoning out.
package transcript

import (
	"errors"
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
)

// A Turn is what the model said at one time.
type Turn struct {
	// Number counts a chat's assistant turns from 1.
	Number int
	Parts  []Part
	// CutOff says why the turn is incomplete, or is "".
	CutOff string
	// Agent says that the model edits through tools, so code in its text is only shown.
	Agent bool
	// Skips are the edits in its text that the log shows were not made.
	Skips []Skip
	// Dir is the folder in which the chat took place, if the log says.
	Dir string
}

// Text returns all the turn's text, without its calls.
func (t Turn) Text() string {
	var b strings.Builder
	for _, part := range t.Parts {
		b.WriteString(part.Text)
	}
	return b.String()
}

// A Part is text, or a call if Call is set.
type Part struct {
	Text string
	Call *edit.Call
	// Failed says that the log shows the call to have failed or been declined.
	Failed bool
}

// A Skip rules out the edits with a path and an old text. Either may be "", for any.
type Skip struct{ Path, Old, Reason string }

// Errors about the kind of input.
var (
	ErrUnknownShape = errors.New("the input is of no known shape")
	ErrSavedChat    = errors.New("the input is a saved chat or holds several responses, not one reply; replay it")
)

func unknownResponse() error {
	return fmt.Errorf("%w; known are plain text, tool calls, and responses or event streams of "+
		"OpenAI Chat Completions, OpenAI Responses, Anthropic Messages, Gemini and Ollama", ErrUnknownShape)
}

func unknownLog() error {
	return fmt.Errorf(`%w; known are an array of messages, {"messages": […]}, JSON Lines of messages or API responses, `+
		"and the logs of aider, Claude Code and Codex", ErrUnknownShape)
}

// An APIError is a response in which the provider reports an error, or the model refuses.
type APIError struct {
	Message string
	Refusal bool
}

func (e *APIError) Error() string {
	if e.Refusal {
		return "the request was refused: " + e.Message
	}
	return "the response is an API error: " + e.Message
}

// A LineError is a line of a log that cannot be read. The lines after it still are.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }
