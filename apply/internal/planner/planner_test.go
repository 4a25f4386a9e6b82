package planner

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/editblock/editblock/apply/internal/correct"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

func jobFor(t *testing.T, files testtree.Tree, edits ...edit.Edit) *Job {
	tree := worktree.Config{Fs: files.InMemory(t), MaxFileBytes: 1 << 30, Workers: 1}
	return &Job{Tree: tree, Edits: edits, RegexTime: MaxRegexTime}
}

func planOf(t *testing.T, job *Job) *Plan {
	t.Helper()
	plan, err := job.Plan(t.Context(), correct.Corrector{})
	testtree.Must(t, err)
	return plan
}

func TestReadingsShareOneBudgetForPatterns(t *testing.T) {
	runaway := edit.Edit{Type: edit.Regex, Path: "a", Old: `(a+)+$`, New: "x"}
	job := jobFor(t, testtree.Tree{"a": strings.Repeat("a", 60) + "!\n"}, runaway)
	job.RegexTime = 10 * time.Millisecond
	if plan := planOf(t, job); len(plan.Conflicts) != 1 || plan.Conflicts[0].Kind != edit.RegexInvalid {
		t.Error(plan.Conflicts)
	}
	if job.RegexTime > 0 {
		t.Error("the next reading would have", job.RegexTime)
	}
}

func TestNewCRLFTextInAFileWithLoneCRs(t *testing.T) {
	for _, e := range []edit.Edit{
		{Type: edit.Replace, Literal: true, Old: "b", New: "x\r\ny"},
		{Type: edit.Regex, Old: "b", New: "x\r\ny"},
		{Type: edit.Replace, Old: "b\r\n", New: "x\r\ny\r\n"},
		{Type: edit.LineRange, StartLine: 2, EndLine: 2, New: "x\r\ny\r\n"},
		{Type: edit.Hunk, StartLine: 2, Lines: []edit.Line{
			{Op: edit.Remove, Text: "b\n"}, {Op: edit.Add, Text: "x\r\n"}, {Op: edit.Add, Text: "y\r\n"},
		}},
	} {
		e.Path = "a"
		plan := planOf(t, jobFor(t, testtree.Tree{"a": "a\rb\r"}, e))
		if len(plan.Changes) != 1 || plan.Changes[0].New.Data != "a\rx\ry\r" {
			t.Errorf("%+v: %+v", e, plan)
		}
	}
}

func TestLimitsOnLines(t *testing.T) {
	files := testtree.Tree{"long": strings.Repeat("\n", miss.MaxFileLines+1), "a": "x\n"}
	plan := planOf(t, jobFor(t, files,
		edit.Edit{Type: edit.Replace, Path: "long", Old: "x\n", New: "y\n"},
		edit.Edit{Type: edit.Replace, Path: "a", Old: "x\n", New: strings.Repeat("\n", miss.MaxEditLines+1)},
	))
	for i, want := range []string{"20 million lines", "2 million lines"} {
		if c := plan.Conflicts[i]; c.Kind != edit.LimitExceeded || !strings.Contains(c.Message, want) {
			t.Error(c)
		}
	}
}

func TestASearchThatGivesUpInAMentionedFileRefusesTheEdit(t *testing.T) {
	// The other file cannot be ruled out once its searches give up.
	old := strings.Repeat("a\n", 50) + "  a\n"
	files := testtree.Tree{"other": strings.Repeat("a\n", 200_000), "own": old}
	e := edit.Edit{Type: edit.Replace, Path: "own", Old: old, New: old, Doubt: &edit.Doubt{Files: []string{"other"}}}
	plan := planOf(t, jobFor(t, files, slices.Repeat([]edit.Edit{e}, 60)...))
	if len(plan.Conflicts) == 0 || plan.Conflicts[0].Kind != edit.LimitExceeded {
		t.Error(plan.Conflicts)
	}
}

func TestReadingsWithOneResultAreNoConflict(t *testing.T) {
	doc := match.New("a\na\n")
	removal := func(pos int) place.Result {
		return place.Result{Place: match.Place{Start: pos, End: pos + 1}, Rows: []edit.Line{{Op: edit.Remove}}}
	}
	if results := distinct(doc, []place.Result{removal(0), removal(1)}); len(results) != 1 {
		t.Error("either removal leaves the same text:", results)
	}
	if results := distinct(doc, []place.Result{removal(0), removal(1), {NoChange: place.Repeated}}); len(results) != 2 {
		t.Error("no removal leaves another text:", results)
	}
}
