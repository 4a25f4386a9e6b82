package tooltable

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/toolargs"
)

// echo stands for the parser: it returns the text as one edit to the file "p".
func echo(text, _ string) []edit.Edit {
	return []edit.Edit{{Type: "nested", Path: "p", New: text, Section: &edit.Section{Diff: 1, Line: 2}}}
}

// describe returns a request in one line.
func describe(r Request) string {
	switch {
	case r.Action == Unknown:
		return "unknown"
	case r.Action == Skip:
		return "skip"
	case r.Err != nil:
		return strings.TrimPrefix(r.Err.Error(), "the argument ")
	case r.DryRun:
		return "dry run"
	}
	var edits []string
	for _, e := range r.Edits {
		text := strings.TrimSpace(fmt.Sprintf("%s %s %s", e.Type, e.Path, e.NewPath))
		if e.Old != "" {
			text += fmt.Sprintf(" %q count %d", e.Old, e.Count)
		}
		if e.New != "" {
			text += fmt.Sprintf(" %q", e.New)
		}
		if e.StartLine > 0 {
			text += fmt.Sprintf(" at %d", e.StartLine)
		}
		edits = append(edits, strings.TrimSpace(text+" "+e.Prose))
	}
	return strings.Join(edits, "; ")
}

type callCase struct{ tool, arguments, want string }

func checkCalls(t *testing.T, cases []callCase) {
	t.Helper()
	for _, c := range cases {
		if got := describe(Read(c.tool, toolargs.FromJSON(c.arguments), Options{Nested: echo})); got != c.want {
			t.Errorf("%s %s:\n got %s\nwant %s", c.tool, c.arguments, got, c.want)
		}
	}
}

func TestStatedCountsWin(t *testing.T) {
	const start = `{"file_path": "a", "old_string": "x", "new_string": "y"`
	times := func(n edit.Count) string { return fmt.Sprintf(`replace a "x" count %d "y"`, n) }
	checkCalls(t, []callCase{
		{"edit", start + `}`, times(edit.First)},
		{"edit", start + `, "replace_all": false}`, times(edit.First)},
		{"edit", `{"filePath": "a", "oldString": "x", "newString": "y"}`, times(edit.Unique)},
		{"Edit", start + `}`, times(edit.Unique)},
		{"Edit", start + `, "replaceAll": true}`, times(edit.All)},
		{"Edit", start + `, "expected_replacements": 2}`, times(2)},
		{"replace_string_in_file", start + `}`, times(edit.Unique)},
		{"search_replace", start + `}`, times(edit.All)},
		{"search_replace", start + `, "replace_all": false}`, times(edit.Unique)},
		{"replace", start + `}`, times(1)},
		{"replace", start + `, "allow_multiple": true}`, times(edit.All)},
		{"replace", start + `, "allow_multiple": true, "expected_replacements": 3}`, times(3)},
		{"replace", start + `, "expected_replacements": "all"}`, times(edit.All)},
		{"replace", start + `, "expected_replacements": 0}`, `expected_replacements must be 1 or more, or "all"`},
		{"replace", start + `, "replace_all": false, "count": 3}`, "replace_all is false, which contradicts count"},
		{"str_replace", `{"path": "a", "old_str": "x", "new_str": "y", "replace_all": true}`, times(edit.All)},
		{"MultiEdit", `{"path": "a", "replace_all": true, "edits": [{"old_string": "x", "new_string": "y"}]}`, times(edit.All)},
	})
}

func TestNoArgumentIsPassedOver(t *testing.T) {
	const start = `{"path": "a", "content": "x"`
	checkCalls(t, []callCase{
		{"write_file", start + `, "mode": "rewrite"}`, `write a "x"`},
		{"write_file", start + `, "mode": "append"}`, `append a "x"`},
		{"Write", start + `, "append": false}`, `write a "x"`},
		{"Write", start + `, "overwrite": false}`, `create a "x"`},
		{"create_file", start + `}`, `create a "x"`},
		{"create_file", start + `, "overwrite": true}`, `write a "x"`},
		{"write_file", start + `, "mode": "prepend"}`, "mode must be rewrite, append or create"},
		{"write_file", start + `, "mode": "rewrite", "append": true}`, "append contradicts the mode"},
		{"write_file", start + `, "append": true, "overwrite": true}`, "overwrite contradicts the mode"},
		{"write_file", start + `, "DRY_RUN": true}`, "dry run"},
		{"write_file", start + `, "dry_run": false}`, `write a "x"`},
		{"write_file", start + `, "explanation": "why", "line_count": 1, "encoding": "UTF-8"}`, `write a "x"`},
		{"write_file", start + `, "encoding": "base64"}`, "encoding is not one that this tool has"},
		{"write_file", start + `, "strip_comments": true}`, "strip_comments is not one that this tool has"},
		{"write_file", start + `, "insert_after": "import os"}`, "insert_after is not one that this tool has"},
		{
			"edit_file", `{"path": "a", "edits": [{"oldText": "x", "newText": "y", "regex": true}]}`,
			"edits[0].regex is not one that this tool has",
		},
		{
			"str_replace_editor", `{"command": "str_replace", "path": "a", "old_str": "x", "new_string": "y"}`,
			"new_string is not one that this tool has",
		},
	})
}

func TestArgumentsOfAnotherCommandAreRefused(t *testing.T) {
	editor := func(command, rest, want string) callCase {
		return callCase{"file_editor", `{"command": "` + command + `", "path": "a", ` + rest + "}", want}
	}
	batch := func(item, want string) callCase {
		return callCase{"batch_edit", `{"path": "a", "edits": [{"replace": "y", ` + item + "}]}", want}
	}
	checkCalls(t, []callCase{
		editor("str_replace", `"old_str": "x", "file_text": "y"`, "file_text does not go with str_replace"),
		editor("str_replace", `"old_str": "x", "insert_text": "y"`, "insert_text does not go with str_replace"),
		editor("create", `"file_text": "y", "insert_line": 3`, "insert_line does not go with create"),
		editor("insert", `"insert_line": 1, "insert_text": "y", "old_str": "x"`, "old_str does not go with insert"),
		editor("insert", `"insert_line": 1, "insert_text": "y", "new_str": "z"`, "new_str does not go with insert"),
		editor("view", `"new_str": "y"`, "new_str does not go with view"),
		editor("create", `"file_text": "y", "old_str": "", "insert_line": 0, "view_range": []`, `create a "y"`),
		batch(`"mode": "line-replace", "startLine": 1, "endLine": 1, "find": "x"`, "edits[0].find does not go with line-replace"),
		batch(`"mode": "find-replace", "find": "x", "startLine": 2`, "edits[0].startLine does not go with find-replace or regex-replace"),
		{"apply_patch", `{"operation": {"type": "delete_file", "path": "a", "diff": "-x"}}`, "operation.diff does not go with delete_file"},
	})
}

func TestContracts(t *testing.T) {
	checkCalls(t, []callCase{
		{"mcp__fs__move_file", `{"source": "a", "destination": "d\\b"}`, "rename a d/b"},
		{"delete_file", `{"target_file": "a", "explanation": "unused"}`, "delete a"},
		{"edit_file", `{"target_file": "a", "instructions": "Add f.", "code_edit": "f"}`, `snippet a "f\n" Add f.`},
		{"insert_edit_into_file", `{"filePath": "a", "explanation": "Add f.", "code": "f\n"}`, `snippet a "f\n" Add f.`},
		{"edit_file", `{"target_file": "a", "code_edit": " "}`, "code_edit must be a string that is not empty"},
		{
			"multi_replace_string_in_file",
			`{"replacements": [{"filePath": "a", "oldString": "x", "newString": "y"}, {"filePath": "b", "oldString": "", "newString": "z"}]}`,
			`replace a "x" count 0 "y"; create b "z"`,
		},
		{"file_editor", `{"command": "insert", "path": "a", "insert_line": 0, "new_str": "x", "old_str": null}`, `line-range a "x" at 1`},
		{"file_editor", `{"command": "undo_edit", "path": "a"}`, "command must be view, create, str_replace or insert"},
		{"use_mcp_tool", `{"tool_name": "write_file", "arguments": {"path": "a", "content": "x"}}`, `write a "x"`},
		{"apply_diff", `{"path": "a", "diff": "B", "start_line": 4}`, `nested a "B" at 4`},
		{
			"apply_diff", `{"args": "<file><path>a</path><diff><content><![CDATA[</file>]]></content><start_line>3</start_line></diff><diff>B</diff></file>"}`,
			`nested a "</file>" at 3; nested a "B"`,
		},
		{"apply_diff", `{"args": "<file><path>a</path></file>"}`, "args must be <file> tags, each with a <path> and one or more <diff>"},
		{
			"apply_patch", `{"operation": {"type": "update_file", "path": "a", "move_to": "b", "diff": "+x\n*** End Patch"}}`,
			`nested p "*** Begin Patch\n*** Update File: a\n*** Move to: b\n+x\n*** End Patch\n"`,
		},
		{"apply_patch", `{"operation": {"type": "delete_file", "path": "a\nb"}}`, "operation.path must be one line"},
		{"apply_patch", `{"operation": {"type": "delete_file", "path": "a", "moveTo": "b"}}`, "operation.moveTo goes only with update_file"},
	})
}

func TestUnknownTools(t *testing.T) {
	checkCalls(t, []callCase{
		{"put", `{"filename": "a", "contents": "x"}`, "unknown"},
		{"replace_symbol_body", `{"relative_path": "a", "body": "x"}`, "unknown"},
		{"rename_file", `{"from": "a", "to": "b"}`, "unknown"},
		{"write_files", `{"files": [{"path": "a", "content": "x"}]}`, "unknown"},
		{"patch", `{"text": "*** Begin Patch\n*** Delete File: a\n*** End Patch"}`, "unknown"},
		{"push_files", `{"files": [{"path": "a", "content": "x"}]}`, "unknown"},
		{"put_file", `{"file": "a", "body": "x"}`, "unknown"},
		{"edit_lines", `{"path": "a", "with": "x"}`, "unknown"},
		{"batch", `{"calls": [{"tool": "view", "input": {}}, {"tool": "delete_file", "input": {"path": "a"}}]}`, "unknown"},
		{"call_tool", `{"name": "delete_file", "arguments": {"path": "a"}}`, "unknown"},
		{"commit", `{"change": {"files": [{"path": "a", "content": "x"}]}}`, "unknown"},
		{"batch", `{"calls": [{"tool": "view", "input": {"path": "a"}}]}`, "skip"},
		{"run_file", `{"file": "a", "data": "x"}`, "skip"},
		{"search_files", `{"path": "a", "text": "x"}`, "skip"},
		{"http_request", `{"path": "/a", "body": "x"}`, "skip"},
		{"create_directory", `{"path": "a"}`, "skip"},
		{"TodoWrite", `{"todos": [{"content": "x"}]}`, "skip"},
		{"memory", `{"command": "create", "path": "/memories/a", "file_text": "x"}`, "skip"},
	})
}

func TestShellCallsThatArePatches(t *testing.T) {
	const patch = "*** Begin Patch\n*** Delete File: $p\n*** End Patch\n"
	const here = "apply_patch <<'EOF'\n" + patch + "EOF\n"
	quote := func(text string) string { return string(Encode(text)) }
	script := func(text string) string { return `{"command": ` + quote(text) + `}` }
	in := func(folder string) string { return fmt.Sprintf("nested %sp %q", folder, patch) }
	checkCalls(t, []callCase{
		{"shell", `{"command": ["applypatch", ` + quote(patch) + `], "timeout_ms": 1}`, in("")},
		{"shell", `{"command": ["bash", "-lc", ` + quote("cd b && "+here) + `], "workdir": "/a/"}`, in("/a/b/")},
		{"local_shell", `{"action": {"command": ["apply_patch", ` + quote(patch) + `], "working_directory": "a"}}`, in("a/")},
		{"exec_command", `{"cmd": ` + quote("cd /b; "+here) + `, "workdir": "a"}`, in("/b/")},
		{"shell", `{"commands": ["ls", ` + quote(here) + `]}`, in("")},
		{"Bash", script("cd 'a b'\n" + here + "cd c\n" + here + "go test"), in("a b/") + "; " + in("a b/c/")},
		{"Bash", script("apply_patch '" + patch + "'"), in("")},
		{"Bash", script("apply_patch<<EOF\n" + patch), in("")},
		{"Bash", script(`apply_patch "` + patch + `"`), "unknown"},
		{"Bash", script("cd $DIR && " + here), "unknown"},
		{"Bash", script("false || " + here), "unknown"},
		{"Bash", script(here + "x=$(" + here + ")"), "unknown"},
		{"Bash", script("echo 'a; rm b'"), "skip"},
		{"Bash", script("git stash && " + here), "unknown"},
		{"Bash", script("cat > notes.md <<'EOF'\n" + patch + "EOF\n"), "unknown"},
		{"Bash", script("cat > /tmp/notes.md <<'EOF'\n" + patch + "EOF\n"), "skip"},
		{"Bash", script(here + "cat > b <<'EOF'\nx\nEOF\n"), "unknown"},
		{"Bash", script("cd a && sed -i s/x/y/ b"), "unknown"},
		{"shell", `{"command": ["sed", "-i", "s/x/y/", "b"]}`, "unknown"},
		{"shell", `{"action": {"command": ["bash", "-lc", "mv a b"]}}`, "unknown"},
		{"Bash", script("rm -rf build; sed -n 1p a; go test > /dev/null"), "skip"},
		{"Bash", script("grep -r apply_patch ."), "skip"},
	})
}

func TestSectionsOnOneLineDiffer(t *testing.T) {
	const here = "apply_patch <<EOF\n*** Begin Patch\n*** Delete File: p\n*** End Patch\nEOF\n"
	seen := make(map[int]bool)
	for _, column := range []int{0, 200} {
		for _, e := range Read("bash", toolargs.FromJSON(here+here), Options{Nested: echo, Column: column}).Edits {
			seen[e.Section.Diff] = true
		}
	}
	if len(seen) != 4 {
		t.Errorf("four patches count as the diffs %v", seen)
	}
}

func TestDefinitions(t *testing.T) {
	const schema = `{"type":"object","properties":{"file_path":{"type":"string","description":"` + aboutPath +
		`"}},"required":["file_path"]}`
	const tool = `"name":"read_text_file","description":"Return the content of a text file.",`
	for api, want := range map[string]string{
		"openai":           `[{"type":"function","function":{` + tool + `"parameters":` + schema + `}}]`,
		"openai-responses": `[{"type":"function",` + tool + `"parameters":` + schema + `,"strict":false}]`,
		"anthropic":        `[{` + tool + `"input_schema":` + schema + `}]`,
		"gemini":           `[{` + tool + `"parameters":` + schema + `}]`,
		"mcp": `[{` + tool + `"inputSchema":` + schema +
			`,"annotations":{"readOnlyHint":true,"destructiveHint":false,"openWorldHint":false}}]`,
	} {
		if got, err := Definitions(api, []string{"read_text_file"}); err != nil || string(got) != want {
			t.Errorf("%s: %v\n got %s\nwant %s", api, err, got, want)
		}
	}
	if _, err := Definitions("other", nil); err == nil || !strings.Contains(err.Error(), "anthropic") {
		t.Error(err)
	}
	if _, err := Definitions("mcp", []string{"write_to_file"}); err == nil {
		t.Error("a tool that is only read from replies has a definition")
	}
}

// sample returns arguments that give every parameter, as its schema describes it.
func sample(s *schema) string {
	switch {
	case len(s.Enum) > 0:
		return `"` + s.Enum[0] + `"`
	case s.Type == "string":
		return `"x"`
	case s.Type == "boolean":
		return "true"
	case s.Type == "array":
		return "[" + sample(s.Items) + "," + sample(s.Items) + "]"
	case s.Type != "object":
		return "1"
	}
	members := make(map[string]json.RawMessage)
	for name, property := range s.Properties {
		members[name] = json.RawMessage(sample(property))
	}
	return string(Encode(members))
}

func TestEveryToolReadsWhatItsSchemaDescribes(t *testing.T) {
	for _, name := range ServedNames() {
		tool, _ := Served(name)
		arguments := sample(schemaOf(tool.params))
		read := func() Request { return Read(name, toolargs.FromJSON(arguments), Options{Served: true, Nested: echo}) }
		r := read()
		// The sample has the arguments of all commands, so those of the others are emptied one by one.
		for n := 0; n < 10 && r.Err != nil && strings.Contains(r.Err.Error(), "does not go with"); n++ {
			other := strings.Fields(r.Err.Error())[2]
			key := `"` + other[strings.LastIndex(other, ".")+1:] + `":`
			arguments = strings.NewReplacer(key+"1", key+"0", key+`"x"`, key+`""`).Replace(arguments)
			r = read()
		}
		if r.Err != nil || r.Tool != tool {
			t.Errorf("%s %s: %v", name, arguments, r.Err)
		}
	}
}

// FuzzRead gives every tool the same arguments. A reader that asks for a role that its row lacks would panic.
func FuzzRead(f *testing.F) {
	for i := range tools {
		f.Add(sample(schemaOf(tools[i].params)))
	}
	f.Add(`{"args": "<file><path>a</path><diff><content><![CDATA[x]]></content></diff></file>"}`)
	f.Add(`{"command": "cd a && apply_patch <<E\n*** Begin Patch\n*** Delete File: a\nE"}`)
	f.Add(`{"path": "a.py", "content": "` + "```" + `\n1|a\\n\n2|b\n` + "```" + `\n</content>"}`)
	f.Fuzz(func(t *testing.T, arguments string) {
		names := []string{"bash", "unknown_edit"}
		for i := range tools {
			names = append(names, tools[i].Names[0])
		}
		for _, name := range names {
			r := Read(name, toolargs.FromJSON(arguments), Options{Nested: echo})
			if r.Action == Apply && r.Err == nil && len(r.Edits) == 0 && name != "bash" {
				t.Errorf("the call to %s is dropped", name)
			}
		}
	})
}

func TestACallThatWasCarriedOutKeepsItsWrappings(t *testing.T) {
	const fenced = "```\nx\n```"
	arguments := `{"path": "a.py", "content": ` + string(Encode(fenced)) + "}"
	for name, want := range map[string]string{"Write": fenced, "write_to_file": "x\n"} {
		if got := Read(name, toolargs.FromJSON(arguments), Options{Verbatim: true}).Edits[0].New; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
