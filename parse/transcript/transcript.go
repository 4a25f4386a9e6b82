// Package transcript reads API responses and saved chats into turns of text and
// tool calls. It tells the shapes apart by their content, and leaves reasoning out.
//
// A response is one reply of a provider's API, whole or as a stream of events;
// providers.go lists a reader for each. A log is a saved chat; readers.go lists a
// reader for each kind.
package transcript

import (
	"errors"
	"fmt"
	"strings"
	"time"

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
	// Tools says whose tools the turn calls, if the log tells.
	Tools Tools
	// Time is when the turn took place, and Request is how the user's last message
	// starts. Both are zero if the log does not say.
	Time    time.Time
	Request string
	// Skips are the edits that the log shows were not made, or were undone.
	Skips []Skip
	// Dir is the folder in which the chat took place, if the log says.
	Dir string
	// WorkDir is the folder that the turn's relative paths start from, if that is not Dir.
	WorkDir string
	// Aider is set for a turn of aider's history.
	Aider *Aider
}

// Tools names the program that carried out a turn's calls. Each of these takes calls
// only through the API, so all that the model writes in its text is only shown.
type Tools string

// Where a log records only that a call succeeded, the rules of its tools are repeated.
const (
	ClaudeCode Tools = "claude-code"
	Codex      Tools = "codex"
	Native     Tools = "native" // any other
)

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
	// Edits, if set, are what the log shows the call to have done, and count in the
	// place of its arguments: the tool or the user may have departed from those.
	Edits []*edit.Edit
	// Gap, if set, says which of the call's work the log does not show.
	Gap string
	// Copies are the files that the log holds as the call found them.
	Copies []Copy
	// Command is the start of a shell command that is not repeated and may have
	// changed files. Touches are those of its words that may name them.
	Command string
	Touches []string
	// Failed says that the log shows the call, or the calls written in Text, to
	// have failed, been declined or been undone.
	Failed bool
	// Succeeded says that the log has a result for them, and that it shows no failure.
	Succeeded bool
}

// A Copy is all that a file held.
type Copy struct{ Path, Text string }

// A Skip rules out the edits with a path and an old text. Either may be "", for any.
type Skip struct{ Path, Old, Reason string }

// Aider is what aider's history says that it did with a turn.
type Aider struct {
	// Applied says that it applied the blocks that no [Skip] rules out. It puts each
	// at its first match, and appends one whose SEARCH is empty.
	Applied bool
	// Created are the files that it made for this turn.
	Created []string
}

// Errors about the kind of input.
var (
	ErrUnknownShape = errors.New("the input is of no known shape")
	ErrSavedChat    = errors.New("the input is a saved chat or holds several responses, not one reply; replay it")
)

const (
	knownResponses = "plain text, tool calls, the JSON of claude -p, and responses, event streams " +
		"or batch lines of OpenAI Chat Completions, OpenAI Responses, Anthropic Messages, Gemini, " +
		"Bedrock Converse, Ollama and the AI SDK"
	knownLogs = `an array of messages, {"messages": […]}, JSON Lines of messages or API ` +
		"responses, the exports of ChatGPT and Claude, ShareGPT, and the logs of aider, Claude Code, Codex, " +
		"Gemini CLI, Qwen Code, Cline, Roo Code, Cursor, Continue, Copilot, opencode, pi, Droid, OpenHands and SWE-agent"
)

// An unknownShape is [ErrUnknownShape], with the shapes that are known.
type unknownShape struct {
	known string
	// found is the first JSON value of the input, if it has one.
	found value
}

var errUnknownResponse error = unknownShape{known: knownResponses}

func (e unknownShape) Error() string {
	message := ErrUnknownShape.Error() + "; known are " + e.known
	names := e.found.memberNames()
	if names == "" {
		return message
	}
	return message + ". This is JSON with the members " + names
}

func (e unknownShape) Unwrap() error { return ErrUnknownShape }

// A limitError is input far beyond any real one. It matches edit.LimitExceeded.
type limitError struct {
	limit int
	of    string
}

func (e limitError) Error() string {
	return fmt.Sprintf("the response has more than %d %s", e.limit, e.of)
}

func (e limitError) Unwrap() error { return edit.LimitExceeded }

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

// A ConversationsError says that a log holds several conversations, so that one must be picked.
type ConversationsError struct {
	// Titles has a short text for each, in order: its name, or how it starts.
	Titles []string
}

func (e *ConversationsError) Error() string {
	return fmt.Sprintf("the log holds %d conversations, which are never run together; pick one", len(e.Titles))
}
