package acceptance

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

const planted = "hunter2"

var privateTree = testtree.Tree{
	".env":             "PORT=80\nMAIL_KEY=" + planted + "\nDEBUG=1\n# was " + planted + "\nDEBUG=1\nURL=db://shop:" + planted + "@db\n",
	"server.key":       "-----BEGIN KEY-----\n" + planted + "==\n-----END KEY-----\n",
	"credentials.json": "{\n  \"user\": \"robot\",\n  \"password\": \"" + planted + "\"\n}\n",
	"a.txt":            "one\n",
}

func toolCall(name, arguments string) string {
	return `{"name": "` + name + `", "arguments": {` + arguments + "}}\n"
}

func envelope(body string) string { return "*** Begin Patch\n" + body + "*** End Patch\n" }

// unquotedChanges change or remove the planted value without quoting it.
var unquotedChanges = map[string]string{
	"whole file":    ".env\n```\nPORT=81\nMAIL_KEY=other\nDEBUG=1\n# was\nDEBUG=1\nURL=db\n```\n",
	"snippet":       ".env\n```\nMAIL_KEY=other\n```\n",
	"here-document": "```sh\ncat > .env <<'EOF'\nPORT=81\nEOF\n```\n",
	"write tool":    toolCall("write_file", `"path": "server.key", "content": "other\n"`),
	"deletion":      envelope("*** Delete File: server.key\n"),
	"part of line":  toolCall("str_replace", `"path": ".env", "old_str": "MAIL_KEY=", "new_str": "KEY="`),
	"line range":    toolCall("batch_edit", `"path": ".env", "edits": [{"mode": "line-replace", "startLine": 2, "endLine": 2, "replace": ""}]`),
	"pattern":       toolCall("batch_edit", `"path": ".env", "edits": [{"mode": "regex-replace", "find": "KEY=.*", "replace": "KEY=1"}]`),
}

func TestAnUnquotedLineOfAPrivateFileNeedsAnAnswer(t *testing.T) {
	for name, reply := range unquotedChanges {
		t.Run(name, func(t *testing.T) {
			files := privateTree.InMemory(t)
			opts := editblock.Options{Plan: apply.Options{Answers: []string{edit.Best}}}
			report := applyTo(t, files, reply, opts)
			privateTree.Check(t, files)
			if len(report.Questions) != 1 || len(report.Edits) != 0 {
				t.Fatalf("got %d questions and %d edits: %s", len(report.Questions), len(report.Edits), report.Feedback)
			}
			opts.Plan.Answers = []string{fmt.Sprint(report.Questions[0].ReplyLine, "=1")}
			if report := applyTo(t, files, reply, opts); !report.Written {
				t.Errorf("the answer is not taken: %s", report.Feedback)
			}
		})
	}
}

func TestNoReportHasAPrivateValue(t *testing.T) {
	type job struct {
		reply string
		opts  editblock.Options
	}
	printsIt := func(context.Context, string, string, string) ([]edit.Diagnostic, bool, error) {
		return []edit.Diagnostic{{File: "a.txt", Message: "cannot log in with " + planted}}, true, nil
	}
	base := fstest.MapFS{".env": {Data: []byte("PORT=80\nMAIL_KEY=old\n"), Mode: 0o644}}
	jobs := map[string]job{
		"not found":      {reply: testtree.Block(".env", "PORT=80\nMAIL_KEY=guess", "PORT=81")},
		"ambiguous":      {reply: testtree.Block(".env", "DEBUG=1", "DEBUG=0")},
		"wrong count":    {reply: toolCall("replace", `"file_path": ".env", "old_string": "DEBUG=1", "new_string": "", "expected_replacements": 3`)},
		"not at the end": {reply: envelope("*** Update File: .env\n-PORT=80\n+PORT=81\n*** End of File\n")},
		"above anchor":   {reply: envelope("*** Update File: .env\n@@ MAIL_KEY\n-PORT=80\n+PORT=81\n")},
		"not all lines":  {reply: "--- a/.env\n+++ /dev/null\n@@ -1 +0,0 @@\n-PORT=80\n"},
		"empty search":   {reply: ".env\n<<<<<<< SEARCH\n=======\nMAIL_KEY=other\n>>>>>>> REPLACE\n"},
		"loose code":     {reply: "You could add this to `.env`:\n\n```\nPORT=81\n```\n"},
		"quoted line":    {reply: testtree.Block(".env", "MAIL_KEY="+planted, "MAIL_KEY="+planted+"x")},
		"merge conflict": {testtree.Block(".env", "MAIL_KEY=old", "MAIL_KEY=new"), editblock.Options{Plan: apply.Options{Base: base}}},
		"check's output": {testtree.Block("a.txt", "one", "1"), editblock.Options{Check: printsIt}},
	}
	for name, reply := range unquotedChanges {
		jobs[name] = job{reply: reply}
	}
	for name, j := range jobs {
		t.Run(name, func(t *testing.T) {
			said := func() string {
				report := applyTo(t, privateTree.InMemory(t), j.reply, j.opts)
				data, err := json.Marshal(report)
				testtree.Must(t, err)
				return fmt.Sprint(string(data), report.Err(), report.PublicDiff())
			}
			if text := said(); strings.Contains(text, planted) {
				t.Errorf("the value is in %s", text)
			}
			if j.opts.Plan.AllowPrivate = true; !strings.Contains(said(), planted) {
				t.Error("the case proves nothing, since it would not show the value anyway")
			}
		})
	}
}

func TestACheckPrintsNoValueFromBelowTheRoot(t *testing.T) {
	files := testtree.Tree{"svc/.env": "PASS=" + planted + "\nPIN=4821\n", "a.txt": "one\n"}.InMemory(t)
	printsThem := func(context.Context, string, string, string) ([]edit.Diagnostic, bool, error) {
		return []edit.Diagnostic{{File: "a.txt", Message: planted + " PIN=4821"}}, true, nil
	}
	report := applyTo(t, files, testtree.Block("a.txt", "one", "1"), editblock.Options{Check: printsThem})
	if found := report.WouldBeDiagnostics; len(found) != 1 || found[0].Message != "*** PIN=***" {
		t.Errorf("got %v", found)
	}
}

func TestAParserQuotesNothingOfAPrivateFile(t *testing.T) {
	reply := testtree.Block("credentials.json", `  "user": "robot",`, `  "user": "robot"`)
	report := applyTo(t, privateTree.InMemory(t), reply, editblock.Options{Check: check.Syntax{}.Check})
	if found := report.WouldBeDiagnostics; len(found) != 1 || found[0].Line != 3 || found[0].Message != "an error in a private file" {
		t.Errorf("got %v", found)
	}
}

func TestAReplayRewritesOnlyThePrivateFilesThatItMade(t *testing.T) {
	turn := func(value string) string {
		return `{"role": "user", "content": "Go."}` + "\n" +
			`{"role": "assistant", "content": "` + "```sh\\ncat > .env <<'EOF'\\nKEY=" + value + "\\nEOF\\n```" + `"}` + "\n"
	}
	for want, tree := range map[string]testtree.Tree{"KEY=two\n": {}, "KEY=mine\n": {".env": "KEY=mine\n"}} {
		files := tree.InMemory(t)
		editor := editblock.Editor{Root: apply.NewRoot(files, nil)}
		for _, err := range editor.Replay(t.Context(), strings.NewReader(turn("one")+turn("two")), editblock.ReplayOptions{}) {
			testtree.Must(t, err)
		}
		testtree.Tree{".env": want}.Check(t, files)
	}
}
