package acceptance

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

// replayed replays a log on a tree of one file, a.txt. It returns that file, the
// reasons for all that was ignored, and the errors.
func replayed(t *testing.T, before, log string) (after, ignored string, failure error) {
	t.Helper()
	t.Setenv("EDITBLOCK_STATE_DIR", t.TempDir())
	dir := t.TempDir()
	name := filepath.Join(dir, "a.txt")
	testtree.Must(t, os.WriteFile(name, []byte(before), 0o666))
	root, err := apply.OpenRoot(dir, apply.RootOptions{})
	testtree.Must(t, err)
	defer func() { testtree.Must(t, root.Close()) }()
	editor := editblock.Editor{Root: root, Options: editblock.Options{NoSync: true}}
	for report, err := range editor.Replay(t.Context(), strings.NewReader(log), editblock.ReplayOptions{}) {
		if err == nil {
			for _, part := range report.Ignored {
				ignored += part.Reason + "\n"
			}
			err = report.Err()
		}
		if !errors.Is(err, editblock.ErrNoEdits) {
			failure = errors.Join(failure, err)
		}
	}
	data, err := os.ReadFile(name)
	testtree.Must(t, err)
	return string(data), ignored, failure
}

// Each sample changes two lines. It also has an edit to the third that must not be
// made: an example, a draft, another branch, or one that failed.
func TestEverySampleReplays(t *testing.T) {
	root, err := filepath.Abs("../..")
	testtree.Must(t, err)
	for _, folder := range []string{"logs", "responses"} {
		for name, log := range testtree.Read(t, testtree.Dir(filepath.Join(root, "testdata", folder))) {
			if folder == "responses" && !strings.HasSuffix(name, ".json") {
				continue // a stream of events is no log
			}
			after, _, err := replayed(t, "one\ntwo\nthree\n", log)
			if after != "1\n2\nthree\n" || err != nil {
				t.Errorf("%s: %q, %v", name, after, err)
			}
		}
	}
}

func TestAReplayRepeatsWhatAiderDid(t *testing.T) {
	block := func(old string) string { return "a.txt\n<<<<<<< SEARCH\n" + old + "=======\nnew\n>>>>>>> REPLACE\n" }
	const applied = "\n> Applied edit to a.txt  \n"
	for name, c := range map[string]struct {
		reply, want string
		refusal     error
	}{
		"the first match":             {block("x\n") + applied, "new\nx\n", nil},
		"an append":                   {block("") + applied, "x\nx\nnew\n", nil},
		"no word that it was applied": {block("x\n"), "x\nx\n", edit.AmbiguousMatch},
		"a file that aider had to make": {
			block("") + "\n> a.txt  \n> Create new file? y  " + applied, "x\nx\n", edit.FileExists,
		},
	} {
		after, _, err := replayed(t, "x\nx\n", "#### Do it  \n\n"+c.reply)
		if after != c.want || !errors.Is(err, c.refusal) {
			t.Errorf("%s: %q, %v", name, after, err)
		}
	}
}

func TestAWriteOutsideTheProjectIsSkippedAndSaid(t *testing.T) {
	row := func(cwd string, paths ...string) string {
		var calls []string
		for _, path := range paths {
			const call = `{"type": "tool_use", "name": "Write", "input": {"file_path": %q, "content": "new\n"}}`
			calls = append(calls, fmt.Sprintf(call, path))
		}
		return fmt.Sprintf(`{"type": "assistant", "cwd": %q, "message": {"content": [%s]}}`, cwd, strings.Join(calls, ","))
	}
	for outside, log := range map[string]string{
		"/tmp/n":     row("/p", "/tmp/n", "/p/a.txt"),
		"/project/n": row("/p", "/project/n", "/p/a.txt"),
		"/p/../n":    row("/p/", "/p/../n", "a.txt"),
		"../n":       row("/p", "../n", "a.txt"),
		"C:/n":       row(`C:\p`, `C:\n`, `c:\p\a.txt`),
	} {
		after, ignored, err := replayed(t, "old\n", log)
		if after != "new\n" || err != nil || !strings.Contains(ignored, outside+" is outside the project") {
			t.Errorf("%s: %q, %q, %v", outside, after, ignored, err)
		}
	}
	if _, _, err := replayed(t, "", row("", "/tmp/n")); !errors.Is(err, edit.PathNotAllowed) {
		t.Errorf("with no folder known: %v", err)
	}
}

func TestCodexPatchesThroughTheShellAreReplayed(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: a.txt\n@@\n-old\n+new\n*** End Patch\n"
	argv := fmt.Sprintf(`{"command": ["apply_patch", %q], "workdir": "/p"}`, patch)
	script := fmt.Sprintf(`{"type": "exec", "command": ["bash", "-lc", %q]}`, "apply_patch <<'EOF'\n"+patch+"EOF")
	for _, item := range []string{
		fmt.Sprintf(`{"type": "function_call", "call_id": "c", "name": "shell", "arguments": %q}`, argv),
		`{"type": "local_shell_call", "call_id": "c", "action": ` + script + "}",
	} {
		log := `{"type": "session_meta", "payload": {"cwd": "/p"}}` + "\n" + `{"type": "response_item", "payload": ` + item + "}"
		if after, ignored, err := replayed(t, "old\n", log); after != "new\n" || err != nil {
			t.Errorf("%s: %q, %q, %v", item, after, ignored, err)
		}
	}
}

func TestCodexPathsStartFromTheFolderOfTheirTurn(t *testing.T) {
	turn := func(cwd, path, old, fresh string) string {
		patch := fmt.Sprintf("*** Begin Patch\n*** Update File: %s\n-%s\n+%s\n*** End Patch", path, old, fresh)
		return fmt.Sprintf(`{"type": "turn_context", "payload": {"cwd": %q}}
{"type": "response_item", "payload": {"type": "custom_tool_call", "name": "apply_patch", "input": %q}}
`, cwd, patch)
	}
	log := `{"type": "session_meta", "payload": {"cwd": "/p"}}` + "\n" +
		turn("/p/sub", "../a.txt", "0", "1") + turn("/q", "a.txt", "1", "x") + turn("/p", "a.txt", "1", "2")
	after, ignored, err := replayed(t, "0\n", log)
	if after != "2\n" || err != nil || !strings.Contains(ignored, "/q/a.txt is outside") {
		t.Errorf("%q, %q, %v", after, ignored, err)
	}
}

func TestRooResultsSayWhatWasWritten(t *testing.T) {
	const (
		diff  = "<<<<<<< SEARCH\nold\n=======\nnew\n>>>>>>> REPLACE\n"
		saved = `{"path":"a.txt","operation":"modified"}`
	)
	native := func(result string) string {
		return fmt.Sprintf(`[{"role": "assistant", "content": [
			{"type": "tool_use", "id": "c", "name": "apply_diff", "input": {"path": "a.txt", "diff": %q}}]},
			{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": %q}]}]`, diff, result)
	}
	inTags := func(results ...string) string {
		var parts []string
		for _, result := range results {
			parts = append(parts, `{"type": "text", "text": "[apply_diff for 'a.txt'] Result:"}`,
				fmt.Sprintf(`{"type": "text", "text": %q}`, result))
		}
		return fmt.Sprintf(`[{"role": "assistant", "content": %q}, {"role": "user", "content": [%s]}]`,
			"<apply_diff>\n<path>a.txt</path>\n<diff>\n"+diff+"</diff>\n</apply_diff>", strings.Join(parts, ","))
	}
	for _, c := range []struct {
		log, want string
		refusal   error
	}{
		{native(saved + "\n<notice>More</notice>"), "new\n", nil},
		{native(`{"status":"approved","feedback":"go"}` + "\n\n" + saved), "new\n", nil},
		{native(`{"status":"approved","feedback":"go"}` + "\n\n" + `{"status":"error"}`), "old\n", nil},
		{native("No match in file: /p/a.txt\n\n<error_details>\n</error_details>"), "old\n", nil},
		{native("Task was interrupted before this tool call could be completed."), "old\n", nil},
		{native(`{"path":"a.txt","operation":"modified","user_edits":"@@ -1,1 +1,1 @@\n-new\n+mine\n"}`), "mine\n", nil},
		{native("But unable to apply all diff parts to file: /p/a.txt.\n" + saved), "old\n", edit.UnknownTool},
		{inTags("Changes to a.txt were not approved by user"), "old\n", nil},
		{inTags("Access to a.txt is blocked by the .rooignore file settings."), "old\n", nil},
		{inTags("The user approved this operation and said more", "The tool execution failed"), "old\n", nil},
		{inTags("<file_write_result>\n<path>a.txt</path>\n<user_edits>@@ -1,1 +1,1 @@\n-new\n+a &lt; b\n" +
			"</user_edits>\n</file_write_result>"), "a < b\n", nil},
	} {
		after, _, err := replayed(t, "old\n", c.log)
		if after != c.want || !errors.Is(err, c.refusal) {
			t.Errorf("%s: %q, %v", c.log, after, err)
		}
	}
}

func TestACallThatSucceededIsRepeatedByteForByte(t *testing.T) {
	const before = "def f():\r\n    x = 1\r\n    y = 2\r\n"
	for _, content := range []string{
		"# ... existing code ...\nz = 1\n", "no newline", "```python\nx = 1\n```\n", "1\tapple\n2\tpear\n3\tfig\n",
	} {
		arguments := fmt.Sprintf(`{"path": "a.txt", "content": %q}`, content)
		inText := `<tool_call>{"name": "write_file", "arguments": ` + arguments + "}</tool_call>"
		for _, log := range []string{
			succeeded("write_file", arguments),
			fmt.Sprintf(`{"conversations": [{"from": "gpt", "value": %q}, {"from": "tool", "value": "ok"}]}`, inText),
		} {
			if after, _, err := replayed(t, before, log); after != content || err != nil {
				t.Errorf("%s: %q, %v", log, after, err)
			}
		}
	}
}

func TestACallThatSucceededKeepsItsPathAndItsRemarks(t *testing.T) {
	patch := func(path string) string {
		return succeeded("apply_patch",
			"*** Begin Patch\n*** Update File: "+path+"\n-one\n-two\n+// ... existing code ...\n*** End Patch")
	}
	for _, c := range []struct {
		log, want string
		refusal   error
	}{
		{patch("a.txt"), "// ... existing code ...\n", nil},
		{patch("path/to/a.txt"), "one\ntwo\n", edit.FileNotFound},
		{succeeded("write_file", `{"path": "path/to/a.txt", "content": "one\n"}`), "one\ntwo\n", nil},
	} {
		after, _, err := replayed(t, "one\ntwo\n", c.log)
		if after != c.want || !errors.Is(err, c.refusal) {
			t.Errorf("%s: %q, %v", c.log, after, err)
		}
	}
}

// succeeded returns the log of one call and its good result.
func succeeded(tool, arguments string) string {
	return fmt.Sprintf(`{"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": %q, "arguments": %q}}]}
{"role": "tool", "tool_call_id": "c", "content": "Done"}`, tool, arguments)
}
