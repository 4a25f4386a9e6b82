package apply_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/afero"
	"golang.org/x/text/encoding/unicode"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

// Three versions of one file. The tree changes its top, and the reply its bottom.
const (
	seen   = "one\ntwo\nthree\nfour\n"
	moved  = "ONE\ntwo\nthree\nfour\n"
	wanted = "one\ntwo\nthree\nFOUR\n"
	merged = "ONE\ntwo\nthree\nFOUR\n"
)

func baseOf(tree testtree.Tree) fs.FS {
	base := fstest.MapFS{}
	for name, text := range tree {
		base[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o444}
	}
	return base
}

// applyOnBase plans edits and commits what may be committed.
func applyOnBase(t *testing.T, files afero.Fs, opts apply.Options, edits ...edit.Edit) *apply.Plan {
	t.Helper()
	root := apply.NewRoot(files, nil)
	plan, err := root.Plan(t.Context(), edits, opts)
	testtree.Must(t, err)
	if err := root.Commit(t.Context(), plan, apply.CommitOptions{}); len(plan.Conflicts) == 0 {
		testtree.Must(t, err)
	}
	return plan
}

func block(name, old, fresh string, replyLine int) edit.Edit {
	return edit.Edit{Type: edit.Replace, Path: name, Old: old + "\n", New: fresh + "\n", ReplyLine: replyLine}
}

func TestAReplyIsMergedIntoATreeThatHasMoved(t *testing.T) {
	type tree = testtree.Tree
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(text string) string {
		data, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		testtree.Must(t, err)
		return data
	}
	change := []edit.Edit{block("a", "four", "FOUR", 1)}
	rewrite := []edit.Edit{{Type: edit.Write, Path: "a", New: wanted}}
	create := []edit.Edit{{Type: edit.Create, Path: "b", New: wanted}}
	remove := []edit.Edit{{Type: edit.Delete, Path: "a"}}
	rename := []edit.Edit{{Type: edit.Rename, Path: "a", NewPath: "b"}}
	renameAndChange := append(rename[:1:1], block("b", "four", "FOUR", 2))
	renameAndRefill := append(rename[:1:1], edit.Edit{Type: edit.Create, Path: "a", New: wanted})
	long := strings.Repeat("\n", 500_000)

	for _, c := range []struct {
		name  string
		edits []edit.Edit
		// base is the file a, or seen by default. With no want, the reply must be refused.
		base      string
		now, want tree
		// says is in the conflict, or in the corrections.
		says string
	}{
		{name: "not moved", edits: change, now: tree{"a": seen}, want: tree{"a": wanted}},
		{name: "a block", edits: change, now: tree{"a": moved}, want: tree{"a": merged}, says: "were merged"},
		{name: "a whole file", edits: rewrite, now: tree{"a": moved}, want: tree{"a": merged}, says: "were merged"},
		{name: "the same change", edits: change, now: tree{"a": merged}, want: tree{"a": merged}, says: "same change"},
		{name: "an overlap", edits: change, now: tree{"a": "one\ntwo\nthree\n4\n"}, says: "overlap at line 4"},
		{name: "changed and deleted", edits: change, now: tree{"d/a": seen}, says: "it may now be d/a"},

		{name: "a new file", edits: create, now: tree{}, want: tree{"b": wanted}},
		{
			name: "created alike", edits: create,
			now: tree{"b": crlf(wanted)}, want: tree{"b": crlf(wanted)}, says: "same change",
		},
		{name: "created otherwise", edits: create, now: tree{"b": moved}, says: "created since"},
		{name: "created as a folder", edits: create, now: tree{"b/c": ""}, says: "a folder has that name"},
		{
			name: "only in the tree", edits: []edit.Edit{block("b", "one", "1", 1)},
			now: tree{"b": seen}, says: "the base has no such file",
		},

		{name: "a deletion", edits: remove, now: tree{"a": crlf(seen)}, want: tree{}},
		{name: "deleted alike", edits: remove, now: tree{}, want: tree{}, says: "same change"},
		{name: "deleted and changed", edits: remove, now: tree{"a": moved}, says: "1 | ONE"},

		{name: "a rename", edits: rename, now: tree{"a": moved}, want: tree{"b": moved}, says: "were merged"},
		{
			name: "a rename with a change", edits: renameAndChange,
			now: tree{"a": moved}, want: tree{"b": merged}, says: "were merged",
		},
		{
			name: "renamed alike", edits: renameAndChange,
			now: tree{"b": moved}, want: tree{"b": merged}, says: "were merged",
		},
		{name: "renamed onto a new file", edits: rename, now: tree{"a": seen, "b": "x\n"}, says: "created since"},
		{name: "renamed onto a stranger", edits: rename, now: tree{"b": "x\n"}, says: "created since"},
		{name: "renamed and deleted", edits: rename, now: tree{}, says: "a: it has been deleted"},
		{name: "another file takes the path", edits: renameAndRefill, now: tree{"a": moved}, says: "would discard"},

		{
			name: "checked out with CRLF", edits: change,
			now: tree{"a": crlf(moved)}, want: tree{"a": crlf(merged)}, says: "were merged",
		},
		{name: "CRLF alone", edits: change, now: tree{"a": crlf(seen)}, want: tree{"a": crlf(wanted)}},
		{
			name: "converted to LF", edits: change, base: crlf(seen),
			now: tree{"a": moved}, want: tree{"a": merged}, says: "were merged",
		},
		{
			name: "UTF-16", edits: change, base: utf16(seen),
			now: tree{"a": utf16(moved)}, want: tree{"a": utf16(merged)}, says: "were merged",
		},
		{
			name: "a new byte order mark", edits: change,
			now: tree{"a": "\ufeff" + seen}, want: tree{"a": "\ufeff" + wanted},
		},
		{name: "now binary", edits: change, now: tree{"a": "\x00"}, says: "binary"},
		{name: "too long", edits: change, now: tree{"a": moved + long}, says: "more than 500000 lines"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.base == "" {
				c.base = seen
			}
			files := c.now.InMemory(t)
			plan := applyOnBase(t, files, apply.Options{Base: baseOf(tree{"a": c.base})}, c.edits...)
			said := strings.Join(plan.Corrected, "\n")
			for _, conflict := range plan.Conflicts {
				said += conflict.Message + "; " + conflict.Hint
			}
			if (len(plan.Conflicts) > 0) != (c.want == nil) {
				t.Errorf("conflicts: %v", plan.Conflicts)
			}
			if !strings.Contains(said, c.says) || c.says == "" && said != "" {
				t.Errorf("it says %q, want %q", said, c.says)
			}
			if (len(plan.Edits) == 0) != (len(plan.Files) == 0) {
				t.Errorf("edits %v for files %v", plan.Edits, plan.Files)
			}
			if c.want == nil {
				c.want = c.now
			}
			c.want.Check(t, files)
		})
	}
}

func TestAMergeConflictShowsAllThreeAndNamesItsEdit(t *testing.T) {
	files := testtree.Tree{"a": "zero\none\n2\nthree\nfour\n"}.InMemory(t)
	plan := applyOnBase(t, files, apply.Options{Base: baseOf(testtree.Tree{"a": seen})},
		block("a", "two", "TWO", 3), block("a", "four", "FOUR", 9))
	c := plan.Conflicts[0]
	const want = "\nThe base had:\n    2 | two\nThe file now has:\n    3 | 2\nThe reply wanted:\n    2 | TWO"
	place := fmt.Sprint(c.Edit, c.ReplyLine, c.Candidates)
	if c.Kind != edit.MergeConflict || place != "0 3 [3]" || !strings.HasSuffix(c.Hint, want) {
		t.Errorf("%+v", c)
	}
}

func TestAPartialPlanLeavesOutWhatCannotBeMerged(t *testing.T) {
	files := testtree.Tree{"a": moved, "b": moved}.InMemory(t)
	opts := apply.Options{Base: baseOf(testtree.Tree{"a": seen, "b": seen}), Partial: true}
	applyOnBase(t, files, opts, block("a", "one", "1", 1), block("a", "four", "FOUR", 2), block("b", "four", "FOUR", 3))
	testtree.Tree{"a": moved, "b": merged}.Check(t, files)
}

func TestAnExpectationIsOfTheTreeAndNotTheBase(t *testing.T) {
	for hashed, want := range map[string]string{seen: moved, moved: merged} {
		files := testtree.Tree{"a": moved}.InMemory(t)
		opts := apply.Options{Base: baseOf(testtree.Tree{"a": seen})}
		opts.Expect = []apply.Expectation{{Path: "a", Hash: fmt.Sprintf("%x", sha256.Sum256([]byte(hashed)))}}
		applyOnBase(t, files, opts, block("a", "four", "FOUR", 1))
		testtree.Tree{"a": want}.Check(t, files)
	}
}

func TestEachSideKeepsItsChangeOfMode(t *testing.T) {
	files := testtree.Tree{"a": moved, "b": seen}.InMemory(t)
	testtree.Must(t, files.Chmod("b", 0o750))
	applyOnBase(t, files, apply.Options{Base: baseOf(testtree.Tree{"a": seen, "b": seen})},
		edit.Edit{Type: edit.Mode, Path: "a", Executable: true}, block("b", "four", "FOUR", 2))
	testtree.Tree{"a": moved, "b": wanted}.Check(t, files)
	for name, want := range map[string]fs.FileMode{"a": 0o755, "b": 0o750} {
		if info, err := files.Stat(name); err != nil || info.Mode() != want {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}

func TestAPathOfTheTreeIsNotTakenForAnotherOfTheBase(t *testing.T) {
	for _, partial := range []bool{false, true} {
		files := afero.NewMemMapFs()
		testtree.Tree{"a": seen, "sub/a": seen}.In(t, files)
		opts := apply.Options{Base: baseOf(testtree.Tree{"sub/a": seen}), Partial: partial}
		plan := applyOnBase(t, files, opts, block("a", "four", "FOUR", 1))
		if len(plan.Conflicts) != 1 || plan.Conflicts[0].Kind != edit.FileNotFound || len(plan.Files)+len(plan.Corrected)+len(plan.Repairs) > 0 {
			t.Errorf("partial %v: %+v", partial, plan)
		}
	}
}

func TestAnEditMayQuoteTheEndingsOfTheCheckout(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(crlf(seen))))
	for _, e := range []edit.Edit{
		{Type: edit.Replace, Literal: true, Path: "d/a", Old: "three\r\nfour", New: "three\r\nFOUR"},
		{Type: edit.Replace, Literal: true, Path: "d/a", Old: "four", New: "FOUR", Hash: hash},
	} {
		files := afero.NewMemMapFs()
		testtree.Tree{"d/a": crlf(moved), "d/b": seen}.In(t, files)
		opts := apply.Options{Base: baseOf(testtree.Tree{"d/a": seen, "d/b": seen})}
		plan := applyOnBase(t, files, opts, e, block("d/b", "four", "FOUR", 1))
		if got, err := afero.ReadFile(files, "d/a"); string(got) != crlf(merged) || err != nil {
			t.Errorf("%q: %q, %v, %v", e.Old, got, err, plan.Conflicts)
		}
	}
}
