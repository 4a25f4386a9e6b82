package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/judge"
	"github.com/editblock/editblock/internal/testtree"
)

// Each invariant has a fixture of its name, whose reply it alone keeps from being written.
func TestEachInvariantIsNeeded(t *testing.T) {
	all := judge.Invariants
	defer func() { judge.Invariants = all }()
	for i, invariant := range all {
		t.Run(invariant.Name, func(t *testing.T) {
			archive, err := txtar.ParseFile("../../../testdata/replies/invariants/" + invariant.Name + ".txtar")
			testtree.Must(t, err)
			judge.Invariants = all
			if written(t, archive) {
				t.Error("the reply is written with the invariant on")
			}
			judge.Invariants = slices.Delete(slices.Clone(all), i, i+1)
			if !written(t, archive) {
				t.Error("the reply is not written with the invariant off")
			}
			if hint.Ask(invariant.Name, "a.py") == "" {
				t.Error("it has no question")
			}
		})
	}
}

func written(t *testing.T, archive *txtar.Archive) bool {
	files, reply := testtree.Tree{}, ""
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "before/"); ok {
			files[name] = string(file.Data)
		} else if file.Name == "reply" {
			reply = string(file.Data)
		}
	}
	report, err := editblock.Editor{Root: apply.NewRoot(files.InMemory(t), nil)}.Apply(t.Context(), reply)
	if report == nil {
		t.Fatal(err)
	}
	return report.Written
}
