package acceptance

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

// awkward lines look like the syntax of one format or another.
var awkward = []string{"", "}", "-- x", "++ y", "@@", "$1 \\n", "\t", "</think>", "é ’", "*** x", "- item", "> quote", `{"name": "x"}`}

// A change replaces the lines after one that stands once.
type change struct{ above, old, fresh, below []string }

func randomChange(rng *rand.Rand) change {
	some := func(tag string, most int) (list []string) {
		for i := range rng.IntN(most + 1) {
			list = append(list, []string{fmt.Sprintf("  %s%d()", tag, i), awkward[rng.IntN(len(awkward))]}[rng.IntN(2)])
		}
		return list
	}
	return change{slices.Concat([]string{"package a"}, some("above", 4), []string{"start"}), append(some("old", 3), "old"), some("new", 4), append([]string{"stop"}, some("below", 4)...)}
}

func joined(prefix string, lists ...[]string) (text string) {
	for _, line := range slices.Concat(lists...) {
		text += prefix + line + "\n"
	}
	return text
}

func (c change) hunk() string {
	return " start\n" + joined("-", c.old) + joined("+", c.fresh) + " stop\n"
}

func (c change) replies() map[string]string {
	old, fresh := "start\n"+joined("", c.old), "start\n"+joined("", c.fresh)
	quote := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	return map[string]string{
		"search-replace": "a.go\n```go\n<<<<<<< SEARCH\n" + old + "=======\n" + fresh + ">>>>>>> REPLACE\n```\n",
		"unified-diff":   fmt.Sprintf("--- a/a.go\n+++ b/a.go\n@@ -%d,%d +%[1]d,%[3]d @@\n%s", len(c.above), len(c.old)+2, len(c.fresh)+2, c.hunk()),
		"fenced-diff":    "```diff\n--- a.go\n+++ a.go\n@@ ... @@\n" + c.hunk() + "```\n",
		"whole-file":     "a.go\n```go\n" + joined("", c.above, c.fresh, c.below) + "```\n",
		"apply-patch":    "*** Begin Patch\n*** Update File: a.go\n@@\n" + c.hunk() + "*** End Patch\n",
		"tool-call":      `{"name": "str_replace", "arguments": {"path": "a.go", "old_str": ` + quote(old) + `, "new_str": ` + quote(fresh) + "}}\n",
	}
}

func TestARandomChangeAppliesBackInEveryFormat(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		c := randomChange(rng)
		for format, reply := range c.replies() {
			mark, ending := []string{"", "\ufeff"}[rng.IntN(2)], []string{"\n", "\r\n"}[rng.IntN(2)]
			if format == "tool-call" {
				ending = "\n" // it matches byte for byte
			}
			saved := func(text string) testtree.Tree {
				return testtree.Tree{"a.go": mark + strings.ReplaceAll(text, "\n", ending)}
			}
			files := saved(joined("", c.above, c.old, c.below)).InMemory(t)
			var opts editblock.Options
			opts.Plan.WholeFiles = format == "whole-file" // or one that drops half of its lines is a question
			report := applyTo(t, files, "Here it is:\n\n"+reply+"\nDone.\n", opts)
			if saved(joined("", c.above, c.fresh, c.below)).Check(t, files); t.Failed() {
				t.Fatalf("%s:\n%s\n%s", format, reply, report.Feedback)
			}
		}
	}
}

func randomTree(rng *rand.Rand) testtree.Tree {
	tree := testtree.Tree{}
	for _, name := range []string{"a.txt", "b/c d.txt", "é\".md", "a/x"} {
		c := randomChange(rng)
		text := joined("", c.above, c.old, c.fresh, c.below)
		forms := []string{text, text, text + "tail", strings.ReplaceAll(text, "\n", "\r\n"), "\ufeff" + text, ""}
		if n := rng.IntN(len(forms) + 1); n < len(forms) {
			tree[name] = forms[n]
		}
	}
	return tree
}

// planBetween plans the way from one tree to another.
func planBetween(t *testing.T, before, after testtree.Tree) *apply.Plan {
	var edits []edit.Edit
	for name := range before {
		edits = append(edits, edit.Edit{Type: edit.Delete, Path: name})
	}
	for name, text := range after {
		edits = append(edits, edit.Edit{Type: edit.Write, Literal: true, Path: name, New: text})
	}
	plan, err := apply.NewRoot(before.InMemory(t), nil).Plan(t.Context(), edits, apply.Options{})
	testtree.Must(t, err)
	return plan
}

func TestOurDiffRebuildsTheTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	_, noGit := exec.LookPath("git")
	for n := range 400 {
		before, after := randomTree(rng), randomTree(rng)
		diff, files := planBetween(t, before, after).Diff(), before.InMemory(t)
		report := applyTo(t, files, diff, editblock.Options{})
		if after.Check(t, files); n < 20 && noGit == nil {
			after.Check(t, gitApply(t, before, diff))
		}
		if t.Failed() {
			t.Fatalf("%q\n%s", diff, report.Feedback)
		}
	}
}

func TestGitAcceptsEveryKindOfChange(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	before := testtree.Tree{"wide.txt": "\xff\xfea\x00\n\x00", "old name": "x\ny\n", "run.sh": "x\n", "gone.bin": "\x00\x01"}
	files := before.InMemory(t)
	report := applyTo(t, files, testtree.Block("wide.txt", "a", "b")+"diff --git a/run.sh b/run.sh\nold mode 100644\nnew mode 100755\n\n"+
		"*** Begin Patch\n*** Delete File: gone.bin\n*** Update File: old name\n*** Move to: new/name\n-x\n+z\n*** End Patch\n", editblock.Options{})
	if len(report.Files) != 4 {
		t.Fatal(report.Feedback)
	}
	testtree.Read(t, files).Check(t, gitApply(t, before, report.Diff()))
}

func gitApply(t *testing.T, tree testtree.Tree, diff string) afero.Fs {
	git := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	git.Dir, git.Stdin = tree.OnDisk(t), strings.NewReader(diff)
	if out, err := git.CombinedOutput(); err != nil {
		t.Errorf("git apply: %s", out)
	}
	return testtree.Dir(git.Dir)
}

func TestPromptExamplesApply(t *testing.T) {
	for _, format := range parse.Formats() {
		text := "def greet():\n    print(\"hi\")\n"
		if format.Name() == "snippet" {
			text += "    return True\n"
		}
		files := testtree.Tree{"src/greet.py": text, "src/old.py": ""}.InMemory(t)
		report := applyTo(t, files, format.Prompt(), editblock.Options{Parse: parse.Options{Only: []string{format.Name()}}})
		report.Corrected = slices.DeleteFunc(report.Corrected, func(note string) bool { return strings.Contains(note, "merged as a snippet") })
		if report.Status != editblock.Applied || len(report.Corrected)+len(report.Ignored) > 0 || strings.Contains(testtree.Read(t, files)["src/greet.py"], `"hi"`) {
			t.Errorf("%s: %+v", format.Name(), report)
		}
	}
}

// FuzzApply holds the whole pipeline to its promise: a refusal writes nothing.
func FuzzApply(f *testing.F) {
	for _, fixture := range fixtures(f) {
		for name, text := range fixture.before {
			f.Add(strings.ReplaceAll(fixture.reply, name, "a.ek9"), text)
		}
	}
	f.Fuzz(func(t *testing.T, reply, text string) {
		before := testtree.Tree{"a.ek9": text}
		files := before.InMemory(t)
		report, err := editblock.Editor{Root: apply.NewRoot(files, nil)}.Apply(t.Context(), reply)
		if err != nil || !report.Written {
			before.Check(t, files)
		}
		if report != nil && (report.Diff() == "") != (len(report.Files) == 0) || errors.Is(err, editblock.ErrRefused) && report.Feedback == "" {
			t.Errorf("%+v", report)
		}
	})
}
