package toolset_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/toolset"
)

func TestToolsKeepAFileSound(t *testing.T) {
	const latin, write = "s = 'Jos\xe9'\n", `{"file_path": "a.py", "content": `
	for _, c := range []struct{ before, encoding, tool, arguments, says, after string }{
		{latin, "", "view", `{"path": "a.py"}`, "--encoding", latin},
		{latin, "", "read_text_file", `{"file_path": "a.py"}`, "--encoding", latin},
		{latin, "latin1", "view", `{"path": "a.py"}`, "José", latin},
		{latin, "", "Write", write + `"s = 'Jos\ufffd'\n"}`, "U+FFFD", latin},
		{latin, "", "Write", write + `"t = 'José'\n"}`, "--encoding", latin},
		{latin, "latin1", "Write", write + `"t = 'José'\n"}`, "edited", "t = 'Jos\xe9'\n"},
		{latin, "latin1", "replace_text_in_text_file", `{"file_path": "a.py", "search": "s =", "replace_with": "t ="}`, "José", "t = 'Jos\xe9'\n"},
		{"\xff\xfea\x00", "", "Write", write + `"b"}`, "edited", "\xff\xfeb\x00"},
		{"\ufeffa\n", "", "Write", write + `"b\n"}`, "edited", "\ufeffb\n"},
		{"a\nb\n", "", "Write", write + `"1\ta\n2\tc\n"}`, "viewer", "a\nb\n"},
		{"a\nb\n", "", "Write", write + "\"```python\\na\\nc\\n```\\n\"}", "viewer", "a\nb\n"},
		{"a\nb\n", "", "Write", write + `"a\n... [truncated]\n"}`, "in the place of code", "a\nb\n"},
		{"a\nb\n", "", "Write", write + `"c\n# ... rest unchanged\n"}`, "in the place of code", "a\nb\n"},
	} {
		files := testtree.Tree{"a.py": c.before}.InMemory(t)
		editor := editblock.Editor{Root: apply.NewRoot(files, nil), Options: editblock.Options{Plan: apply.Options{Encoding: c.encoding}}}
		tools, err := toolset.New(editor, c.tool)
		testtree.Must(t, err)
		if answer := tools[0].Call(t.Context(), json.RawMessage(c.arguments)); !strings.Contains(answer.Text, c.says) {
			t.Errorf("%s %s: got %s, want %q in it", c.tool, c.arguments, answer.Text, c.says)
		}
		testtree.Tree{"a.py": c.after}.Check(t, files)
	}
}

func TestAFixedAnswerComesWithItsAdvisories(t *testing.T) {
	answer := call(t, editblock.Options{}, "Write", `{"file_path": "AGENTS.md", "content": "x"}`, testtree.Tree{"AGENTS.md": "x"})
	if answer.Text != "created AGENTS.md" || !strings.Contains(answer.Hint, "AGENTS.md") {
		t.Errorf("got %q, with the hint %q", answer.Text, answer.Hint)
	}
}
