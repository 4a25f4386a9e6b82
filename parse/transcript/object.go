package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// An object has the fields of every response, event, message, part and log line
// that is known. The providers seldom give one name two meanings, so one type
// serves them all, and a field of another type than expected is left empty.
type object struct {
	Type   string `json:"type"`
	Object string `json:"object"`
	ID     string `json:"id"`
	Role   string `json:"role"`
	Index  *int   `json:"index"`
	Status string `json:"status"`
	Error  *value `json:"error"`

	Content   value    `json:"content"`
	Text      string   `json:"text"`
	Refusal   string   `json:"refusal"`
	Message   *value   `json:"message"`
	Messages  []object `json:"messages"`
	Delta     *value   `json:"delta"`
	Name      string   `json:"name"`
	Arguments raw      `json:"arguments"`
	Input     raw      `json:"input"`

	// OpenAI Chat Completions and Ollama.
	Choices      []object `json:"choices"`
	FinishReason string   `json:"finish_reason"`
	ToolCalls    []object `json:"tool_calls"`
	ToolCallID   string   `json:"tool_call_id"`
	Function     *object  `json:"function"`
	LegacyCall   *object  `json:"function_call"`
	Custom       *object  `json:"custom"`
	Done         *bool    `json:"done"`
	DoneReason   string   `json:"done_reason"`

	// OpenAI Responses.
	Output     *value  `json:"output"`
	Response   *value  `json:"response"`
	Item       *object `json:"item"`
	CallID     string  `json:"call_id"`
	Operation  raw     `json:"operation"`
	Incomplete *object `json:"incomplete_details"`
	Reason     string  `json:"reason"`

	// Anthropic Messages.
	StopReason   string  `json:"stop_reason"`
	ContentBlock *object `json:"content_block"`
	PartialJSON  string  `json:"partial_json"`
	ToolUseID    string  `json:"tool_use_id"`
	IsError      bool    `json:"is_error"`

	// Gemini. Its Python SDK saves names in snake case.
	Candidates   []object     `json:"candidates"`
	Parts        []object     `json:"parts"`
	Thought      bool         `json:"thought"`
	FunctionCall *object      `json:"functionCall"`
	Args         raw          `json:"args"`
	PartialArgs  []partialArg `json:"partialArgs"`
	WillContinue bool         `json:"willContinue"`
	Finish       string       `json:"finishReason"`
	Feedback     *object      `json:"promptFeedback"`
	BlockReason  string       `json:"blockReason"`
	Contents     []object     `json:"contents"`

	// Logs.
	Cwd     string  `json:"cwd"`
	Payload *object `json:"payload"`
	Success *bool   `json:"success"`
}

// A value is a string, an object or a list of objects.
type value struct {
	text   string
	object *object
	list   []object
}

func (v *value) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &v.text)
	case '{':
		return lenient(json.Unmarshal(data, &v.object))
	case '[':
		return lenient(json.Unmarshal(data, &v.list))
	}
	return nil
}

// inner returns the value's object, or an empty one.
func (v *value) inner() *object {
	if v == nil || v.object == nil {
		return new(object)
	}
	return v.object
}

// String returns all the text of the value.
func (v *value) String() string {
	if v == nil {
		return ""
	}
	var b strings.Builder
	for _, part := range v.list {
		b.WriteString(part.Text)
	}
	return v.text + b.String()
}

// raw is the arguments of a call: the text of a string, or other JSON as written.
type raw string

func (r *raw) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(r))
	}
	if !bytes.Equal(data, []byte("null")) {
		*r = raw(data)
	}
	return nil
}

func (o *object) index(fallback int) int {
	if o.Index == nil {
		return fallback
	}
	return *o.Index
}

// failure returns the error that the object reports, if it does.
func (o *object) failure() *APIError {
	message := ""
	if o.Error != nil {
		message = cmp.Or(o.Error.text, o.Error.inner().Message.String(), o.Error.inner().Type, o.Error.inner().Status)
	}
	if o.Type == "error" || o.Object == "error" {
		message = cmp.Or(message, o.Message.String(), "no reason is given")
	}
	switch {
	case message != "":
		return &APIError{Message: message}
	case o.Feedback != nil && o.Feedback.BlockReason != "":
		return &APIError{Message: "the prompt was blocked: " + o.Feedback.BlockReason, Refusal: true}
	}
	return nil
}
