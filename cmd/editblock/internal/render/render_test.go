package render

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

// reportOf returns a report with text in every place that a reply or a file can influence.
func reportOf(text string) *editblock.Report {
	return &editblock.Report{
		Status: editblock.Partial, Summary: text,
		Files: []apply.Change{{Path: text, Action: apply.Modify, Old: text + "\na\n", New: text + "\nb\n"}},
		Conflicts: []edit.Conflict{
			{Kind: edit.PathNotAllowed, File: text, Message: text, Hint: text},
			{Kind: edit.NeedsAnswer, ReplyLine: 1, File: text, Message: text, Hint: text},
		},
		Questions: []edit.Question{
			{ReplyLine: 1, Text: text, Answers: []edit.Answer{{Key: "1", File: text, Summary: text, Diff: text}}},
		},
		WouldBeDiagnostics: []edit.Diagnostic{{File: text, Message: text}},
		Corrected:          []string{text}, Advisories: []string{text}, Ignored: []edit.Ignored{{Reason: text}},
	}
}

func TestNoTextBecomesAWorkflowCommand(t *testing.T) {
	r := reportOf("::error::x\n::error::x\n\u00a0 ::Add-Mask::x\r::error::x ##[error]x")
	var plain Style
	for style, text := range map[string]string{
		"outcome": plain.Outcome(r), "remarks": plain.Remarks(r), "diff": plain.Diff(r.Diff()),
		"markdown": Markdown(r), "error": Inert(r.Summary), "history": History([]apply.Step{{Files: r.Files}}),
	} {
		for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\n' || c == '\r' }) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				t.Errorf("%s has the line %q", style, line)
			}
		}
	}
	if got := strings.Count(GitHub(r, "."), "\n"); got != 7 {
		t.Errorf("7 annotations take %d lines", got)
	}
	const code = "   ::std::move(x);\n"
	if got := plain.Diff(code); got != code {
		t.Errorf("code became %q", got)
	}
}

func TestACommentStaysWithinItsLimit(t *testing.T) {
	for _, piece := range []string{"`", strings.Repeat("`", maxBackticks) + "\n", "x", "\x01", "\n"} {
		comment := Markdown(reportOf(strings.Repeat(piece, 100_000/len(piece))))
		if length := utf8.RuneCountInString(comment); length > 65_536 {
			t.Errorf("%.3q gives %d characters", piece, length)
		}
		// As Markdown reads it: a fence is closed by the first line of at least as many backticks.
		var fence, outside string
		for line := range strings.Lines(comment) {
			line = strings.TrimSpace(line)
			switch {
			case fence == "" && strings.HasPrefix(line, "```"):
				fence = strings.TrimRight(line, "abcdefghijklmnopqrstuvwxyz")
			case fence == "":
				outside += line
			case strings.HasPrefix(line, fence) && strings.Trim(line, "`") == "":
				fence = ""
			}
		}
		if fence != "" || len(outside) > 700 || !strings.Contains(outside, "**Notes**") {
			t.Errorf("%.3q leaves %.600q outside the fences, and %q open", piece, outside, fence)
		}
	}
}

func TestAnnotationsStartAtTheWorkspace(t *testing.T) {
	workspace := testtree.Tree{"app/sub/a.go": ""}.OnDisk(t)
	app, link := filepath.Join(workspace, "app"), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(app, link); err != nil {
		t.Skip(err)
	}
	for _, c := range []struct{ variable, current, root, file, want string }{
		{"", workspace, "", "a.go", "a.go"},
		{"", workspace, "app", "sub/a.go", "app/sub/a.go"},
		{"", workspace, app, "sub/a.go", "app/sub/a.go"},
		{"", workspace, link, "sub/a.go", "app/sub/a.go"},
		{"", workspace, app, filepath.Join(app, "sub/a.go"), "app/sub/a.go"},
		{workspace, app, "sub", "a.go", "app/sub/a.go"},
		{workspace, workspace, t.TempDir(), "a.go", "a.go"},
	} {
		t.Setenv("GITHUB_WORKSPACE", c.variable)
		t.Chdir(c.current)
		got := GitHub(&editblock.Report{Conflicts: []edit.Conflict{{File: c.file}}}, c.root)
		if !strings.HasPrefix(got, "::error file="+c.want+",") {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestTheLastAnnotationShownCountsTheRest(t *testing.T) {
	for count, tenth := range map[int]string{10: "::error title=::x%0A", 11: "has 2 more errors", 25: "has 16 more errors"} {
		r := &editblock.Report{
			Summary:   "the summary",
			Conflicts: slices.Repeat([]edit.Conflict{{Message: "x"}}, count), Corrected: make([]string, count),
		}
		text := GitHub(r, ".")
		errors, notices := strings.Split(text, "\n"), strings.Split(text[strings.Index(text, "::notice"):], "\n")
		if !strings.HasSuffix(errors[9], tenth) || strings.Count(text, "::x") != count {
			t.Errorf("%d errors give\n%s", count, text)
		}
		if !strings.HasSuffix(notices[0], r.Summary) || !strings.HasSuffix(notices[9], fmt.Sprint(count-8, " more notices")) {
			t.Errorf("%d notices and the summary give\n%s", count, text)
		}
	}
}

func TestFilesHaveTheirLineCounts(t *testing.T) {
	r := &editblock.Report{Status: editblock.Applied, Files: []apply.Change{
		{Path: ".env", Action: apply.Modify, Added: 1, Removed: 12},
		{Path: "b", From: "a", Action: apply.Rename},
	}}
	const want = "modify .env (+1 -12)\nrename a -> b\n"
	for _, text := range []string{Style{}.Outcome(r), Markdown(r)} {
		if !strings.Contains(text, want) {
			t.Errorf("got\n%s", text)
		}
	}
}

func TestJSONHoldsNoControlCharacter(t *testing.T) {
	const text = "é\x1b\x7f\u009b\u202e…"
	data := JSON(text)
	var back string
	testtree.Must(t, json.Unmarshal(data, &back))
	if string(data) != `"é\u001b\u007f\u009b\u202e…"`+"\n" || back != text {
		t.Errorf("got %s", data)
	}
}
