package transcript

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// A partialArg is a piece of one argument of a call that Gemini streams.
type partialArg struct {
	Path   string          `json:"jsonPath"`
	String *string         `json:"stringValue"`
	Number json.RawMessage `json:"numberValue"`
	Bool   json.RawMessage `json:"boolValue"`
}

func (d *draft) addGeminiCall(c *object) {
	p := d.streamed[0]
	if p == nil || c.Name != "" {
		p = d.startCall(0, c.Name, c.ID, c.Args)
	}
	if p.fields = append(p.fields, c.PartialArgs...); !c.WillContinue {
		delete(d.streamed, 0)
	}
}

// A node is a JSON value under construction.
type node struct {
	text     *strings.Builder
	literal  string
	keys     []string
	children map[string]*node
}

// joinFields returns the JSON object that the pieces make, or "" if there are none.
func joinFields(fields []partialArg) string {
	if len(fields) == 0 {
		return ""
	}
	root := new(node)
	for _, field := range fields {
		n := root
		steps := strings.FieldsFunc(strings.TrimPrefix(field.Path, "$"), func(r rune) bool { return strings.ContainsRune(".[]'", r) })
		for _, step := range steps[:min(len(steps), deepest)] {
			if n.children == nil {
				n.children = make(map[string]*node)
			}
			if n.children[step] == nil {
				n.children[step], n.keys = new(node), append(n.keys, step)
			}
			n = n.children[step]
		}
		if n.literal = string(field.Number) + string(field.Bool); field.String != nil {
			n.text = cmp.Or(n.text, new(strings.Builder))
			n.text.WriteString(*field.String)
		}
	}
	return root.String()
}

func (n *node) String() string {
	quote := func(text string) string {
		quoted, _ := json.Marshal(text) // a string always encodes
		return string(quoted)
	}
	if n.text != nil {
		return quote(n.text.String())
	} else if n.keys == nil {
		return cmp.Or(n.literal, "null")
	}
	_, notIndex := strconv.Atoi(n.keys[0])
	members := make([]string, len(n.keys))
	for i, key := range n.keys {
		if members[i] = n.children[key].String(); notIndex != nil {
			members[i] = quote(key) + ":" + members[i]
		}
	}
	if notIndex != nil {
		return "{" + strings.Join(members, ",") + "}"
	}
	return "[" + strings.Join(members, ",") + "]"
}
