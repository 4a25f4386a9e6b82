package toolset_test

import (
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
)

func TestAnAnswerIsTakenAsOfferedAndUndone(t *testing.T) {
	secondPlace := regexp.MustCompile(`(?m)^- (".*"): replace line 3 \(a.txt\)$`)
	for tool, arguments := range map[string]string{
		"apply_edits": fmt.Sprintf(`"reply": %q`, testtree.Block("a.txt", "x", "z")),
		"apply_patch": `"input": "*** Begin Patch\n*** Update File: a.txt\n@@\n-x\n+z\n*** End Patch"`,
	} {
		before := testtree.Tree{"a.txt": "x\ny\nx\n"}
		files := before.InMemory(t)
		editor := editblock.Editor{Root: apply.NewRoot(files, afero.NewMemMapFs())}

		refusal := use(t, editor, tool, "{"+arguments+"}")
		offered := secondPlace.FindStringSubmatch(refusal.Report.Feedback)
		if !refusal.IsError || offered == nil || !strings.Contains(refusal.Text, `"questions":[{`) {
			t.Fatalf("%s: %s", tool, refusal.Text)
		}
		before.Check(t, files)
		use(t, editor, tool, "{"+arguments+`, "answers": [`+offered[1]+"]}")
		testtree.Tree{"a.txt": "x\ny\nz\n"}.Check(t, files)
		use(t, editor, "undo", "{}")
		before.Check(t, files)
	}
}

func TestASnippetsAnswersAreForLineZero(t *testing.T) {
	for _, c := range []struct {
		answers, text string
		changed       testtree.Tree
	}{
		{`["0=a.txt:1+"]`, `"status":"applied"`, testtree.Tree{"a.txt": "one\nnew\ntwo two\naaa\n"}},
		{`["0=skip"]`, "every edit was left out", nil},
		{`["1=1"]`, `{"error":"bad answer \"1=1\": no edit starts at reply line 1"}`, nil},
		{`"0=1"`, "answers must be a list of strings", nil},
		{`["0=skip"], "force": true`, "force is not one that this tool has", nil},
	} {
		arguments := `{"path": "a.txt", "code_edit": "new", "answers": ` + c.answers + "}"
		if answer := call(t, editblock.Options{}, "apply_snippet", arguments, c.changed); !strings.Contains(answer.Text, c.text) {
			t.Errorf("%s: %s", c.answers, answer.Text)
		}
	}
}

func TestBestLeavesTheExactToolsAsTheyAre(t *testing.T) {
	best := editblock.Options{Plan: apply.Options{Answers: []string{edit.Best}}}
	answer := call(t, best, "str_replace", `{"path": "a.txt", "old_str": "two", "new_str": "2"}`, nil)
	if answer.Text != "old_str is not unique" {
		t.Error(answer.Text)
	}
}

func TestACallInAReplyCannotAnswer(t *testing.T) {
	editor := editblock.Editor{Root: apply.NewRoot(start.InMemory(t), nil)}
	const reply = `{"name": "apply_edits", "arguments": {"reply": %q, "answers": ["2=skip"]}}`
	_, err := editor.Apply(t.Context(), fmt.Sprintf(reply, testtree.Block("a.txt", "one", "1")))
	if !errors.Is(err, edit.MalformedEdit) || !strings.Contains(err.Error(), "answers counts only in a call that") {
		t.Error(err)
	}
}
