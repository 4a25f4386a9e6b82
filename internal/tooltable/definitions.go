package tooltable

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// APIs returns the names of the APIs that [Definitions] can write for.
func APIs() []string { return []string{"openai", "openai-responses", "anthropic", "gemini", "mcp"} }

// A definition has the fields of a tool's definition in all of the APIs.
type definition struct {
	Type        string      `json:"type,omitempty"`
	Function    *definition `json:"function,omitempty"`
	Name        string      `json:"name,omitempty"`
	Description string      `json:"description,omitempty"`
	Parameters  *schema     `json:"parameters,omitempty"`
	Strict      *bool       `json:"strict,omitempty"`

	AnthropicSchema *schema      `json:"input_schema,omitempty"`
	MCPSchema       *schema      `json:"inputSchema,omitempty"`
	Annotations     *annotations `json:"annotations,omitempty"`
}

type annotations struct {
	ReadOnly    bool `json:"readOnlyHint"`
	Destructive bool `json:"destructiveHint"`
	OpenWorld   bool `json:"openWorldHint"`
}

// Definitions returns a JSON array that defines the named tools, or the default ones, for an API.
func Definitions(api string, names []string) ([]byte, error) {
	if !slices.Contains(APIs(), api) {
		return nil, fmt.Errorf("unknown API %q; the APIs are %s", api, strings.Join(APIs(), ", "))
	}
	var list []definition
	for _, name := range OrDefault(names) {
		t, err := Served(name)
		if err != nil {
			return nil, err
		}
		list = append(list, t.define(api, name))
	}
	return Encode(list), nil
}

func (t *Tool) define(api, name string) definition {
	d, arguments := definition{Name: name, Description: t.Description}, schemaOf(t.params)
	switch api {
	case "openai":
		d.Parameters = arguments
		return definition{Type: "function", Function: &d}
	case "openai-responses":
		// A strict schema can have no optional parameter.
		d.Type, d.Parameters, d.Strict = "function", arguments, new(false)
	case "anthropic":
		d.AnthropicSchema = arguments
	case "gemini":
		d.Parameters = arguments
	case "mcp":
		d.MCPSchema = arguments
		d.Annotations = &annotations{ReadOnly: t.Effect == Reads, Destructive: t.Effect == Changes}
	}
	return d
}

// Schema returns the JSON Schema of the tool's arguments.
func (t *Tool) Schema() []byte { return Encode(schemaOf(t.params)) }

// A schema is the part of JSON Schema that every API accepts. Gemini takes no list of types.
type schema struct {
	Type        string             `json:"type,omitempty"`
	AnyOf       []schema           `json:"anyOf,omitempty"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
}

func schemaOf(params []*param) *schema {
	object := &schema{Type: "object", Properties: make(map[string]*schema)}
	for _, p := range params {
		s := &schema{Description: p.description, Enum: p.choices}
		switch p.kind {
		case kindString:
			s.Type = "string"
		case kindBoolean:
			s.Type = "boolean"
		case kindInteger:
			s.Type = "integer"
		case kindCount:
			s.AnyOf = []schema{{Type: "integer"}, {Type: "string"}}
		case kindIntegers:
			s.Type, s.Items = "array", &schema{Type: "integer"}
		case kindStrings:
			s.Type, s.Items = "array", &schema{Type: "string"}
		case kindObjects:
			s.Type, s.Items = "array", schemaOf(p.members)
		}
		object.Properties[p.names[0]] = s
		if p.required {
			object.Required = append(object.Required, p.names[0])
		}
	}
	return object
}

// Encode returns plain structs as JSON. It leaves <, > and & as they are, since a model reads them.
func Encode[T any](value T) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain structs, into memory
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}
