package toolset_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/toolset"
)

func use(t *testing.T, editor editblock.Editor, name, arguments string) toolset.Answer {
	t.Helper()
	tools, err := toolset.New(editor, name)
	testtree.Must(t, err)
	return tools[0].Call(t.Context(), json.RawMessage(arguments))
}

func TestOtherProgramsTools(t *testing.T) {
	const editor = "str_replace_based_edit_tool"
	a := func(text string) testtree.Tree { return testtree.Tree{"a.txt": text} }
	for _, c := range []struct {
		tool, arguments, text string
		changed               testtree.Tree
	}{
		{editor, `{"command": "view", "path": "a.txt", "view_range": [1, 1]}`, "1\tone", nil},
		{editor, `{"command": "create", "path": "n", "file_text": "x"}`, "created n", testtree.Tree{"n": "x"}},
		{editor, `{"command": "str_replace", "path": "a.txt", "old_str": "two two\n"}`, "edited a.txt", a("one\naaa\n")},
		{editor, `{"command": "str_replace", "path": "a.txt", "old_str": "two"}`, "old_str is not unique", nil},
		{
			editor, `{"command": "insert", "path": "a.txt", "insert_line": 0, "insert_text": "0"}`,
			"edited a.txt", a("0\none\ntwo two\naaa\n"),
		},
		{editor, `{"path": "a.txt"}`, "the required argument command is missing", nil},
		{
			"Edit", `{"file_path": "a.txt", "old_string": "two", "new_string": "2", "replace_all": true}`,
			"edited a.txt: replaced 2 of 2 occurrences", a("one\n2 2\naaa\n"),
		},
		{"Write", `{"file_path": "a.txt", "content": "$1\r"}`, "edited a.txt", a("$1\r")},
		{"Write", `{"file_path": "n.txt", "content": "1|a\n2|b\n"}`, "created n.txt", testtree.Tree{"n.txt": "1|a\n2|b\n"}},
		{"Write", `{"file_path": "a.txt", "content": "x", "mode": "append"}`, "edited a.txt", a("one\ntwo two\naaa\nx")},
		{"Write", `{"file_path": "n", "content": "x", "dry_run": true}`, "would create n", nil},
		{"Write", `{"file_path": "n", "content": "x", "force": true}`, "the argument force is not one that this tool has", nil},
	} {
		if answer := call(t, editblock.Options{}, c.tool, c.arguments, c.changed); answer.Text != c.text {
			t.Errorf("%s %s:\n got %s\nwant %s", c.tool, c.arguments, answer.Text, c.text)
		}
	}
}

func TestApplySnippet(t *testing.T) {
	const arguments = `{"path": "a.go", "code_edit": "// ... existing code ...\nfunc f() {\n\tg()\n\th()\n}"}`
	merged := testtree.Tree{"a.go": "package a\n\nfunc f() {\n\tg()\n\th()\n}\n"}
	if answer := call(t, editblock.Options{}, "apply_snippet", arguments, merged); len(answer.Report.Corrected) != 1 {
		t.Errorf("the merge is not said: %s", answer.Text)
	}
	exact := editblock.Options{Plan: apply.Options{Exact: true}}
	if answer := call(t, exact, "apply_snippet", arguments, nil); !answer.IsError {
		t.Errorf("merged although only exact matches are allowed: %s", answer.Text)
	}
}

func TestARefusalNamesNoReplyLine(t *testing.T) {
	for _, c := range [][2]string{
		{"Edit", `{"file_path": "a.txt", "old_string": "two", "new_string": "2"}`},
		{"Edit", `{"file_path": "none.txt", "old_string": "two", "new_string": "2"}`},
		{"batch_edit", `{"path": "a.txt", "edits": [{"startLine": 9, "endLine": 9, "replace": ""}]}`},
		{"batch_edit", `{"path": "a.txt"}`},
	} {
		answer := call(t, editblock.Options{}, c[0], c[1], nil)
		if !answer.IsError || strings.Contains(answer.Text+answer.Hint, "reply line") {
			t.Errorf("%s: %s", c[1], answer.Text)
		}
	}
}

func TestADryRunIsForOneCall(t *testing.T) {
	files := testtree.Tree{"a.txt": "one\n"}.InMemory(t)
	tools, err := toolset.New(editblock.Editor{Root: apply.NewRoot(files, nil)}, "apply_edits")
	testtree.Must(t, err)
	for _, c := range []struct {
		dryRun bool
		status editblock.Status
		text   string
	}{{true, editblock.Ready, "one\n"}, {false, editblock.Applied, "1\n"}} {
		arguments := fmt.Appendf(nil, `{"reply": %q, "dryRun": %v}`, testtree.Block("a.txt", "one", "1"), c.dryRun)
		if answer := tools[0].Call(t.Context(), arguments); answer.Report.Status != c.status {
			t.Error(answer.Text)
		}
		testtree.Tree{"a.txt": c.text}.Check(t, files)
	}
}

func TestLimits(t *testing.T) {
	const arguments = `{"path": "a.txt", "edits": [{"find": "one", "replace": "1"}, {"find": "aaa", "replace": "a"}]}`
	for _, opts := range []parse.Options{{MaxReplyBytes: 20}, {MaxEdits: 1}} {
		answer := call(t, editblock.Options{Parse: opts}, "batch_edit", arguments, nil)
		if !errors.Is(answer.Report.Err(), edit.LimitExceeded) {
			t.Error(answer.Text)
		}
	}
}

func TestUndo(t *testing.T) {
	before, after := testtree.Tree{"a.txt": "one\n"}, testtree.Tree{"a.txt": "1\n"}
	files := before.InMemory(t)
	editor := editblock.Editor{Root: apply.NewRoot(files, afero.NewMemMapFs())}
	use(t, editor, "Write", `{"file_path": "a.txt", "content": "1\n"}`)

	denied, declined := editor, editor
	denied.Options.Plan.Deny = []string{"*.txt"}
	var seen string
	declined.Options.Approve = func(_ context.Context, plan *apply.Plan) (bool, error) {
		seen = plan.Diff()
		return false, nil
	}
	for _, c := range []struct {
		editor          editblock.Editor
		arguments, text string
		tree            testtree.Tree
	}{
		{denied, `{}`, "cannot be taken back", after},
		{declined, `{}`, "declined", after},
		{editor, `{"dryRun": true}`, "Would restore 1 file", after},
		{editor, `{"path": "b.txt"}`, "path is not one that this tool has", after},
		{editor, ``, "Restored 1 file", before},
		{editor, `{}`, "nothing to undo", before},
	} {
		if answer := use(t, c.editor, "undo", c.arguments); !strings.Contains(answer.Text, c.text) {
			t.Errorf("the answer lacks %q: %s", c.text, answer.Text)
		}
		c.tree.Check(t, files)
	}
	if !strings.Contains(seen, "-1\n+one\n") {
		t.Errorf("the user saw %q", seen)
	}
}

func TestViewAnswersInPages(t *testing.T) {
	var text, want strings.Builder
	for n := 1; n <= 20_000; n++ {
		fmt.Fprintf(&text, "line %d\n", n)
		fmt.Fprintf(&want, "%d\tline %d\n", n, n)
	}
	files := testtree.Tree{"long.txt": text.String(), "wide.txt": strings.Repeat("é", 1<<20) + "\nend\n"}.InMemory(t)
	editor := editblock.Editor{Root: apply.NewRoot(files, nil)}
	more := regexp.MustCompile(`\n\[lines \d+ to \d+ of \d+; for more, view with view_range (\[\d+, -1\])\]$`)

	got, pages := "", 0
	for span := "[1, -1]"; span != ""; pages++ {
		page := use(t, editor, "view", `{"path": "long.txt", "view_range": `+span+`}`).Text
		span = ""
		if note := more.FindStringSubmatch(page); note != nil {
			page, span = strings.TrimSuffix(page, note[0]), note[1]
		}
		got += page + "\n"
	}
	if got != want.String() || pages != 5 {
		t.Errorf("%d pages hold %d bytes, not %d", pages, len(got), want.Len())
	}

	page := use(t, editor, "view", `{"path": "wide.txt"}`).Text
	if len(page) > 70_000 || !strings.Contains(page, "[line 1 has 2097152 bytes") || !strings.HasSuffix(page, "[2, -1]]") {
		t.Errorf("%d bytes, ending in %q", len(page), page[len(page)-150:])
	}
}

func TestDefinitions(t *testing.T) {
	data, err := toolset.Definitions("anthropic")
	testtree.Must(t, err)
	var definitions []struct {
		Name   string
		Schema json.RawMessage `json:"input_schema"`
	}
	testtree.Must(t, json.Unmarshal(data, &definitions))
	tools, err := toolset.New(editblock.Editor{})
	testtree.Must(t, err)
	for i, tool := range tools {
		if definitions[i].Name != tool.Name || string(definitions[i].Schema) != string(tool.Schema) {
			t.Errorf("%s is defined as %s", tool.Name, definitions[i])
		}
	}
	if _, err := toolset.Definitions("mcp", "nope"); !errors.Is(err, toolset.ErrUnknownTool) {
		t.Error(err)
	}
}
