package toolcall

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/toolargs"
)

// firstKeys are the keys that a call, or an object around calls, may start with.
const firstKeys = " name tool tool_name arguments input parameters args type id call_id index function functionCall tool_calls "

// wrappers announce a call. They may stand after prose on the same line.
var wrappers = [...]string{"<tool_call>", "<function_call>", "[TOOL_CALLS]", "<|python_tag|>"}

// Prose before a wrapper is this short, which keeps a long line from being searched again and again.
const maxLeadIn = 2000

// findJSON returns where JSON that may be a call starts on this line.
func findJSON(at formats.Line) (formats.Line, bool) {
	text := at.Text()
	if text == "" || text[0] != '{' {
		head := text[:min(len(text), maxLeadIn)]
		if !strings.ContainsAny(head, "<[") {
			return at, false
		}
		for _, wrapper := range wrappers {
			if i := strings.Index(head, wrapper); i >= 0 && !strings.Contains(head[:i], "`") {
				rest := text[i+len(wrapper):]
				at = at.Skip(len(text) - len(rest) + len(lines.Indent(rest)))
				break
			}
		}
	}
	// Look for the first key, after at most "[" and "{" on lines of their own.
	opened := ""
	for probe, n := at, 0; n < 3 && (n == 0 || opened != ""); probe, n = probe.Next(), n+1 {
		text := probe.Text()
		rest := strings.TrimLeft(text[:min(len(text), maxLeadIn)], "[{ \t")
		opened += text[:min(len(text), maxLeadIn)-len(rest)]
		if key, ok := strings.CutPrefix(rest, `"`); ok || rest != "" {
			key, _, _ = strings.Cut(key, `"`)
			return at, ok && strings.Count(opened, "{") == 1 && filekind.In(firstKeys, key)
		}
	}
	return at, false
}

// scanned is the text of one JSON value, as far as it could be followed.
type scanned struct {
	text     string
	rest     formats.Line
	complete bool
}

// scanJSON follows brackets and strings to the end of a value. It stops at the
// first line that cannot be part of one.
func scanJSON(at formats.Line) scanned {
	var text strings.Builder
	for depth := 0; !at.Done(); at = at.Next() {
		line := at.Text()
		if start := lines.Trim(line[:min(len(line), maxLeadIn)]); start != "" && !strings.Contains(`"{}[],:-0123456789tfn`, start[:1]) {
			break
		}
		quoted := false
		for i := 0; i < len(line); i++ {
			switch c := line[i]; {
			case c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case quoted:
			case c == '{' || c == '[':
				depth++
			case c == '}' || c == ']':
				if depth--; depth == 0 {
					return scanned{text.String() + line[:i+1], restOfLine(at, line[i+1:]), true}
				}
			}
		}
		text.WriteString(line + "\n")
		if quoted {
			return scanned{text.String(), at.Next(), false}
		}
	}
	return scanned{text.String(), at, false}
}

func readJSON(s *formats.Site) {
	number := s.Line.Number()
	start, _ := findJSON(s.Line)
	value := scanJSON(start)
	s.Line = value.rest
	calls := callsIn(value.text)
	for _, c := range calls {
		run(s, number, c.Name, toolargs.FromJSON(c.Arguments))
	}
	if len(calls) > 0 {
		return
	}
	switch name := editToolIn(value.text); {
	case name == "" || json.Valid([]byte(value.text)) && !strings.Contains(value.text, "path\""):
		// Some other JSON.
	case !value.complete && s.Line.SkipBlank().Done():
		s.Refuse(edit.TruncatedReply, "", number, name+" call", "has no end; the reply seems cut off", "send the whole call again")
	default:
		s.Refuse(edit.MalformedEdit, "", number, name+" call", "is not the JSON of a call",
			`write {"name": …, "arguments": {…}}, with line breaks and quotes escaped in its strings`)
	}
}

// editToolIn returns the name of an edit tool that broken JSON holds, or "".
func editToolIn(text string) string {
	for _, t := range tools {
		if strings.Contains(text, `: "`+t.name+`"`) || strings.Contains(text, `:"`+t.name+`"`) {
			return t.name
		}
	}
	return ""
}

// jsonCall covers the ways that a call, or an object around calls, is written.
type jsonCall struct {
	Name       string          `json:"name"`
	Tool       string          `json:"tool"`
	ToolName   string          `json:"tool_name"`
	Arguments  json.RawMessage `json:"arguments"`
	Input      json.RawMessage `json:"input"`
	Parameters json.RawMessage `json:"parameters"`
	Args       json.RawMessage `json:"args"`

	Description  string     `json:"description"`
	Function     *jsonCall  `json:"function"`
	FunctionCall *jsonCall  `json:"functionCall"`
	ToolCalls    []jsonCall `json:"tool_calls"`
}

func callsIn(text string) []edit.Call {
	if !strings.HasPrefix(text, "[") {
		text = "[" + text + "]"
	}
	var list jsonCalls
	if json.Unmarshal([]byte(text), &list) != nil {
		return nil
	}
	return flatten(nil, list)
}

// jsonCalls keeps only the members that may be calls, since a long array of others would take gigabytes.
type jsonCalls []jsonCall

func (list *jsonCalls) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	open, err := decoder.Token()
	for open == json.Delim('[') && err == nil && decoder.More() {
		var c jsonCall
		if err = decoder.Decode(&c); c.Name+c.Tool+c.ToolName != "" || cmp.Or(c.Function, c.FunctionCall) != nil || c.ToolCalls != nil {
			*list = append(*list, c)
		}
	}
	return err
}

func flatten(calls []edit.Call, list []jsonCall) []edit.Call {
	for _, c := range list {
		calls = flatten(calls, c.ToolCalls)
		if inner := cmp.Or(c.Function, c.FunctionCall); inner != nil {
			c = *inner
		}
		name := cmp.Or(c.Name, c.Tool, c.ToolName)
		arguments := cmp.Or(string(c.Arguments), string(c.Input), string(c.Parameters), string(c.Args))
		_, edits := lookUp(name)
		definition := c.Description != "" && strings.Contains(string(c.Parameters), `"properties"`)
		if name != "" && !definition && (arguments != "" || edits && len(list) > 1) {
			calls = append(calls, edit.Call{Name: name, Arguments: arguments})
		}
	}
	return calls
}
