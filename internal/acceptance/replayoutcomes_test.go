package acceptance

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse/transcript"
)

// claudeCall returns Claude Code's rows for a call that succeeded.
func claudeCall(tool, input, outcome string) string {
	return fmt.Sprintf(`{"type": "assistant", "cwd": "/p", "message": {"content": [{"type": "tool_use", "id": "c", "name": %q, "input": %s}]}}
{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "c"}]}, "toolUseResult": %s}
`, tool, input, outcome)
}

func claudeEdit(old, fresh, original, patch string) string {
	return claudeCall("Edit", fmt.Sprintf(`{"file_path": "/p/a.txt", "old_string": %q, "new_string": %q}`, old, fresh),
		fmt.Sprintf(`{"filePath": "/p/a.txt", "oldString": %q, "newString": %q, `+
			`"originalFile": %q, "structuredPatch": [{"oldStart": 1, "lines": [%s]}]}`, old, fresh, original, patch))
}

func claudeBash(script string) string {
	return claudeCall("Bash", fmt.Sprintf(`{"command": %q}`, script), "null")
}

func inSubagent(rows string) (log string) {
	for row := range strings.Lines(rows) {
		log += `{"type": "progress", "cwd": "/p", "data": {"message": ` + strings.TrimSpace(row) + "}}\n"
	}
	return log
}

// codexPatch returns Codex's rows for a patch that succeeded. event has the members of its patch_apply_end.
func codexPatch(sections, event string) string {
	return fmt.Sprintf(`{"type": "session_meta", "payload": {"cwd": "/p"}}
{"type": "response_item", "payload": {"type": "custom_tool_call", "call_id": "c", "name": "apply_patch", "input": %q}}
{"type": "event_msg", "payload": {"type": "patch_apply_end", "call_id": "c", "success": true%s}}
{"type": "response_item", "payload": {"type": "custom_tool_call_output", "call_id": "c", "output": "Success"}}
`, "*** Begin Patch\n"+sections+"*** End Patch", event)
}

func TestAReplayDoesWhatTheLogShows(t *testing.T) {
	const (
		update   = "*** Update File: a.txt\n"
		lastOnly = `, "changes": {"/p/a.txt": {"type": "update", "unified_diff": "@@ -2 +2 @@\n-x\n+y\n"}}`
		document = "cat > a.txt <<'EOF'\n$new\nEOF\n"
	)
	deletion := claudeCall("Edit", `{"file_path": "/p/a.txt", "old_string": "b", "new_string": ""}`, "null")
	gemini := `{"type": "gemini", "toolCalls": [{"name": "replace", "args": {"file_path": "a.txt"}, "status": "success",` +
		`"resultDisplay": {"originalContent": "a\n b\nc\nd\n", "newContent": "a\n B\nc\nd\n"}}]}`
	for name, c := range map[string]struct {
		before, log, want string
		failure           error
	}{
		"a deletion takes its line break": {"a\nb\nc\n", inSubagent(deletion), "a\nc\n", nil},
		"also a CRLF":                     {"a\r\nb\r\nc\r\n", deletion, "a\r\nc\r\n", nil},
		"unless the patch says otherwise": {"\ta\nb\n", claudeEdit("b", "", "\ta\nb\n", `"   a", "-b", "+"`), "\ta\n\n", nil},
		"the patch beats the call":        {"a\n", claudeEdit("a", "'b'", "a\n", `"-a", "+‘b’"`), "‘b’\n", nil},
		"a patch that has lost its tabs":  {"\ta\n", claudeEdit("a", "b", "\ta\n", `"-  a", "+  c"`), "\ta\n", edit.UnknownTool},
		"a subagent with a log of its own": {
			"a\n", claudeCall("Agent", "{}", `{"agentId": "1", "toolStats": {"editFileCount": 1}}`), "a\n", edit.UnknownTool,
		},
		"new content keeps what the file has gained": {"a\n b\nc\nd\nmine\n", gemini, "a\n B\nc\nd\nmine\n", nil},

		"Codex takes the first match": {"x\nx\n", codexPatch(update+"-x\n+y\n", ""), "y\nx\n", nil},
		"below all of the last hunk":  {"a\nx\nx\nx\n", codexPatch(update+"-a\n+b\n x\n@@\n-x\n+y\n", ""), "b\nx\ny\nx\n", nil},
		"and below context alone":     {"x\na\nx\nx\n", codexPatch(update+" a\n@@\n-x\n+y\n", ""), "x\na\ny\nx\n", nil},
		"it adds at the end":          {"a\nb\n", codexPatch(update+"@@ a\n+c\n@@\n-b\n+B\n", ""), "a\nB\nc\n", nil},
		"it adds over a file":         {"a\n", codexPatch("*** Add File: a.txt\n+b\n", ""), "b\n", nil},
		"it moves over a file": {
			"a\n", codexPatch("*** Add File: b\n+b\n*** Update File: b\n*** Move to: a.txt\n-b\n+c\n", ""), "c\n", nil,
		},
		"its logged diff beats all that": {"x\nx\n", codexPatch(update+"-x\n+y\n", lastOnly), "x\ny\n", nil},
		"unless it lacks a section": {
			"a\nx\n", codexPatch(update+"-a\n+b\n"+update+"-x\n+y\n", lastOnly+`, "stdout": "Success\nM a.txt\nM a.txt\n"`),
			"b\ny\n", nil,
		},

		"a here-document":          {"a\n", claudeBash("mkdir -p b && " + document + "go test"), "$new\n", nil},
		"one that appends":         {"a\n", claudeBash("cd /p/b && tee -a ../a.txt <<-'EOF'\n\tb\nEOF"), "a\nb\n", nil},
		"one that a shell expands": {"a\n", claudeBash("cat > a.txt <<EOF\n$new\nEOF"), "a\n", nil},
		"one in a branch":          {"a\n", claudeBash("test -f x || " + document), "a\n", nil},
		"one in an unknown folder": {"a\n", claudeBash("cd $TMP\n" + document), "a\n", nil},
		"one that is then changed": {"a\n", claudeBash(document + "sed -i s/n/m/ a.txt"), "a\n", nil},
		"one after another call's cd": {
			"a\n", succeeded("bash", `{"command": "cd b"}`) + "\n" + succeeded("bash", fmt.Sprintf(`{"command": %q}`, document)),
			"a\n", nil,
		},

		"two rows on one line":         {"a\nb\n", strings.Replace(deletion, "\n", "", 1), "a\n", nil},
		"an unknown row":               {"a\n", claudeBash("ls") + `{"type": "new"}`, "a\n", transcript.ErrUnknownRows},
		"an unknown row beside edits":  {"a\nb\n", deletion + `{"type": "new"}`, "a\n", nil},
		"an unknown part with an edit": {"a\n", `{"role": "assistant", "content": [{"type": "new", "path": "a", "content": ""}]}`, "a\n", edit.UnknownTool},
	} {
		if after, _, err := replayed(t, c.before, c.log); after != c.want || !errors.Is(err, c.failure) {
			t.Errorf("%s: %q, %v", name, after, err)
		}
	}
	_, _, err := replayed(t, "a\nb\n", deletion+`{"type": "new", "data": {"path": "a.txt", "content": ""}}`)
	if _, ok := errors.AsType[*transcript.LineError](err); !ok {
		t.Errorf("an unknown row with an edit: %v", err)
	}
}
