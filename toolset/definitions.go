package toolset

import "encoding/json"

type effect int

const (
	reads effect = iota
	adds
	changes
)

type definition struct {
	name, alias, description string
	effect                   effect
	arguments                []argument
	handle                   handler
}

const (
	pathText  = "The file's path, relative to the root."
	exactText = "The text to replace, byte for byte, white space included."
	freshText = "The text to put in its place."
)

var (
	replaceArguments = []argument{required("file_path", pathText), required("old_string", exactText), required("new_string", freshText)}

	batchEdits = argument{name: "edits", kind: `"array"`, description: "The edits, which run in order.", members: []argument{
		{name: "mode", kind: `"string"`, required: true, choices: []string{"find-replace", "regex-replace", "line-replace"}},
		optional("find", "string", "The literal text, or a Java regular expression."),
		required("replace", `The new text. In regex-replace, $1 and ${name} are groups, and \$ is a dollar sign.`),
		{name: "expectedOccurrences", kind: `["integer","string"]`, description: `How often find must occur: a number, 1 by default, or "all".`},
		optional("startLine", "integer", "The first line to replace, from 1."),
		optional("endLine", "integer", "The last line to replace."),
	}}
	batchHash = optional("expectedContentHash", "string", "The SHA-256 that the file must have, in hex.")
)

var definitions = [...]definition{
	{
		name: "view", effect: reads, handle: view,
		description: "Show a file with its line numbers, or list a folder.",
		arguments: []argument{
			required("path", pathText),
			optional("view_range", "array", "The first and the last line to show, from 1. A last line of -1 is the end."),
		},
	},
	{
		name: "str_replace", effect: changes, handle: strReplace,
		description: "Replace text that occurs exactly once in a file.",
		arguments:   []argument{required("path", pathText), required("old_str", exactText), required("new_str", freshText)},
	},
	{
		name: "edit", alias: "SearchAndReplaceTool", effect: changes, handle: replaceCounting,
		description: "Replace the first occurrence of a text in a file, or all with replace_all.",
		arguments:   append(replaceArguments[:3:3], optional("replace_all", "boolean", "Replace every occurrence.")),
	},
	{name: "edit_file", effect: changes, handle: replaceCounting, description: "Replace every occurrence of a text in a file.", arguments: replaceArguments},
	{name: "search_replace", effect: changes, handle: replaceCounting, description: "Replace every occurrence of a text in a file.", arguments: replaceArguments},
	{
		name: "read_text_file", effect: reads, handle: readTextFile,
		description: "Return the content of a text file.",
		arguments:   []argument{required("file_path", pathText)},
	},
	{
		name: "create_text_file", effect: adds, handle: createTextFile,
		description: "Create a text file, and any folders above it. The file must not exist.",
		arguments:   []argument{required("file_path", pathText), required("content", "All that the file holds.")},
	},
	{
		name: "replace_text_in_text_file", effect: changes, handle: replaceText,
		description: "Replace every occurrence of a text in a file, and return the file's new content.",
		arguments:   []argument{required("file_path", pathText), required("search", exactText), required("replace_with", freshText)},
	},
	{
		name: "ek9_edit_file", alias: "batch_edit", effect: changes, handle: batch,
		description: "Make find, regex and line edits to existing files of any language, all or none, and check the result. Give path and edits, or files.",
		arguments: []argument{
			optional("path", "string", pathText), batchEdits, batchHash,
			{name: "files", kind: `"array"`, description: "Several files, each with its edits.", members: []argument{required("path", pathText), batchEdits, batchHash}},
			optional("dryRun", "boolean", "Plan and check, but write nothing."),
		},
	},
	{
		name: "apply_patch", effect: changes, handle: applyPatch,
		description: `Add, update, move and delete files, all or none. Between "*** Begin Patch" and "*** End Patch", write sections headed ` +
			`"*** Add File: PATH", "*** Update File: PATH" or "*** Delete File: PATH". Start each hunk with "@@", and each line with a space, "-" or "+".`,
		arguments: []argument{required("input", "The whole patch.")},
	},
	{
		name: "apply_edits", effect: changes, handle: applyEdits,
		description: "Apply many edits to many files, all or none. Write a path on a line of its own, then <<<<<<< SEARCH, the old lines, =======, " +
			"the new lines and >>>>>>> REPLACE, each marker on its own line; an empty SEARCH creates the file. Unified diffs and fenced whole files work too.",
		arguments: []argument{required("reply", "Text that holds the edits.")},
	},
}

type argument struct {
	name, description string
	// kind is its JSON type, as JSON.
	kind     string
	required bool
	choices  []string
	// members are those of an array's objects. With none, it holds numbers.
	members []argument
}

func optional(name, kind, description string) argument {
	return argument{name: name, kind: `"` + kind + `"`, description: description}
}

// required returns a string argument that must be given.
func required(name, description string) argument {
	return argument{name: name, kind: `"string"`, description: description, required: true}
}

type schema struct {
	Type        json.RawMessage   `json:"type"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       json.RawMessage   `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
}

func schemaOf(arguments []argument) json.RawMessage {
	object := schema{Type: json.RawMessage(`"object"`), Properties: make(map[string]schema)}
	for _, a := range arguments {
		s := schema{Type: json.RawMessage(a.kind), Description: a.description, Enum: a.choices}
		if a.members != nil {
			s.Items = schemaOf(a.members)
		} else if a.kind == `"array"` {
			s.Items = json.RawMessage(`{"type":"integer"}`)
		}
		if object.Properties[a.name] = s; a.required {
			object.Required = append(object.Required, a.name)
		}
	}
	return encode(object)
}
