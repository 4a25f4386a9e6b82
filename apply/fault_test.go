package apply_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

func TestMain(m *testing.M) { testtree.Main(m) }

var (
	startTree = testtree.Tree{"modify.txt": "old\n", "lone/delete.txt": "gone\n", "rename.txt": "moved\n", "mode.sh": "run\n"}
	everyKind = []edit.Edit{
		{Type: edit.Replace, Path: "modify.txt", Old: "old\n", New: "new\n"},
		{Type: edit.Create, Path: "made/deep/create.txt", New: "fresh\n"},
		{Type: edit.Delete, Path: "lone/delete.txt"},
		{Type: edit.Rename, Path: "rename.txt", NewPath: "made/renamed.txt"},
		{Type: edit.Mode, Path: "mode.sh", Executable: true},
	}
)

// picture lists all of a tree: folders, modes and temporary files too.
func picture(t *testing.T, files afero.Fs) (text string) {
	t.Helper()
	testtree.Must(t, afero.Walk(files, ".", func(name string, info fs.FileInfo, err error) error {
		if err == nil && name != "." {
			data, _ := afero.ReadFile(files, name)
			text += fmt.Sprintf("%s %v %q\n", name, info.Mode().Perm()&0o700, data)
		}
		return err
	}))
	return text
}

func treeIn(disk afero.Fs) afero.Fs { return afero.NewBasePathFs(disk, "/tree") }

func rootIn(disk afero.Fs) *apply.Root {
	return apply.NewRoot(treeIn(disk), afero.NewBasePathFs(disk, "/state"))
}

func newDisk(t *testing.T) afero.Fs {
	disk := afero.NewMemMapFs()
	testtree.Must(t, disk.MkdirAll("/state", 0o700))
	startTree.In(t, treeIn(disk))
	return disk
}

func commit(t *testing.T, root *apply.Root, edits ...edit.Edit) error {
	plan, err := root.Plan(t.Context(), edits, apply.Options{})
	if err != nil {
		return err
	}
	return root.Commit(t.Context(), plan, apply.CommitOptions{})
}

func undo(t *testing.T, root *apply.Root) error {
	session, err := root.Begin(t.Context())
	if err != nil {
		return err
	}
	_, err = session.Undo(t.Context(), apply.UndoOptions{})
	return errors.Join(err, session.Close())
}

func recoverRoot(t *testing.T, root *apply.Root) error {
	_, err := root.Recover(t.Context(), apply.RecoverOptions{})
	return err
}

// A transaction is a commit or an undo, with the trees at both its ends.
type transaction struct {
	disk          func() afero.Fs
	run           func(*apply.Root) error
	before, after string
	// undoable is the tree that has a step in the history.
	undoable string
}

func transactions(t *testing.T) map[string]transaction {
	committed := func() afero.Fs {
		disk := newDisk(t)
		testtree.Must(t, commit(t, rootIn(disk), everyKind...))
		return disk
	}
	old, fresh := picture(t, treeIn(newDisk(t))), picture(t, treeIn(committed()))
	if old == fresh {
		t.Fatal("the commit changes nothing")
	}
	return map[string]transaction{
		"commit": {func() afero.Fs { return newDisk(t) }, func(r *apply.Root) error { return commit(t, r, everyKind...) }, old, fresh, fresh},
		"undo":   {committed, func(r *apply.Root) error { return undo(t, r) }, fresh, old, fresh},
	}
}

// failing runs the transaction with a fault at operation n, and reports whether it got that far.
func (tx transaction) failing(t *testing.T, n int, dies bool) (disk *faultFs, reached bool, err error) {
	disk = newFaultFs(t, tx.disk())
	disk.failAt, disk.dies = n, dies
	err = tx.run(rootIn(disk))
	return disk, disk.count >= n, err
}

// settle recovers, and checks that the tree is whole and that the history agrees with it.
func (tx transaction) settle(t *testing.T, disk afero.Fs, when string, allowed ...string) {
	t.Helper()
	if err := recoverRoot(t, rootIn(disk)); err != nil {
		t.Fatalf("%s: %v", when, err)
	}
	got := picture(t, treeIn(disk))
	if got != allowed[0] && got != allowed[len(allowed)-1] {
		t.Fatalf("%s: the tree is\n%s", when, got)
	}
	if err := undo(t, rootIn(disk)); got == tx.undoable && err != nil || got != tx.undoable && !errors.Is(err, apply.ErrNothingToUndo) {
		t.Fatalf("%s: the history does not fit the tree: %v", when, err)
	}
}

func TestEveryOperationMayFail(t *testing.T) {
	for name, tx := range transactions(t) {
		for n, reached := 1, true; reached; n++ {
			var disk *faultFs
			var err error
			disk, reached, err = tx.failing(t, n, false)
			want := map[bool]string{true: tx.after, false: tx.before}[err == nil]
			if got := picture(t, treeIn(disk.Fs)); got != want {
				t.Fatalf("%s, failing at %d (%v): even before recovery, the tree is\n%s", name, n, err, got)
			}
			tx.settle(t, disk.Fs, fmt.Sprint(name, ", failing at ", n), want)
			if !reached && n < 50 {
				t.Errorf("%s has only %d operations", name, n)
			}
		}
	}
}

func TestAFailureWithNoStateFolderIsRolledBack(t *testing.T) {
	tx := transactions(t)["commit"]
	for n := 1; ; n++ {
		disk := newFaultFs(t, tx.disk())
		disk.failAt = n
		err := tx.run(apply.NewRoot(treeIn(disk), nil))
		if got := picture(t, treeIn(disk.Fs)); got != map[bool]string{true: tx.after, false: tx.before}[err == nil] {
			t.Fatalf("failing at %d (%v): the tree is\n%s", n, err, got)
		} else if disk.count < n {
			return
		}
	}
}

func TestAKillMayComeAtEveryOperationAndAgainInRecovery(t *testing.T) {
	stride := map[bool]int{true: 17, false: 1}[testing.Short()]
	for name, tx := range transactions(t) {
		for n, reached := 1, true; reached; n++ {
			var killed *faultFs
			killed, reached, _ = tx.failing(t, n, true)
			for m, again := 1, true; again; m += stride {
				disk := newFaultFs(t, killed.afterPowerLoss(t, func() bool { return true }))
				disk.failAt, disk.dies = m, true
				_ = recoverRoot(t, rootIn(disk)) // it is meant to fail
				again = disk.count >= m
				when := fmt.Sprintf("%s, killed at %d and at %d", name, n, m)
				tx.settle(t, disk.afterPowerLoss(t, coin(m%3)), when+" by a power loss", tx.before, tx.after)
				tx.settle(t, disk.Fs, when, tx.before, tx.after)
			}
		}
	}
}

func TestPowerMayFailAtEveryOperation(t *testing.T) {
	for name, tx := range transactions(t) {
		for n, reached := 1, true; reached; n++ {
			var disk *faultFs
			disk, reached, _ = tx.failing(t, n, true)
			allowed := []string{tx.before, tx.after}
			if !reached {
				allowed = allowed[1:] // it was reported done
			}
			for seed := range 8 {
				tx.settle(t, disk.afterPowerLoss(t, coin(seed)), fmt.Sprintf("%s, power lost at %d, seed %d", name, n, seed), allowed...)
			}
		}
	}
}

// interrupted returns a disk on which the process died with all the new files in place.
func interrupted(t *testing.T) afero.Fs {
	disk := newFaultFs(t, newDisk(t))
	root := rootIn(disk)
	plan, err := root.Plan(t.Context(), everyKind, apply.Options{})
	testtree.Must(t, err)
	err = root.Commit(t.Context(), plan, apply.CommitOptions{Verify: func(context.Context) error {
		disk.failAt, disk.dies = disk.count+1, true
		return nil
	}})
	if !errors.Is(err, apply.ErrInterrupted) {
		t.Fatal(err)
	}
	return disk.Fs
}

func TestRecoveryKeepsWorkDoneAfterTheCrash(t *testing.T) {
	disk := interrupted(t)
	testtree.Tree{"modify.txt": "mine\n"}.In(t, treeIn(disk))
	before := picture(t, treeIn(disk))
	err := commit(t, rootIn(disk), edit.Edit{Type: edit.Create, Path: "other.txt"})
	if c, ok := errors.AsType[*edit.Conflict](err); !ok || c.File != "modify.txt" || c.Kind != edit.StaleContent || picture(t, treeIn(disk)) != before {
		t.Fatalf("got %v", err)
	}
	_, err = rootIn(disk).Recover(t.Context(), apply.RecoverOptions{KeepChanged: true})
	testtree.Must(t, err)
	want := maps.Clone(startTree)
	want["modify.txt"] = "mine\n"
	want.Check(t, treeIn(disk))
}

func TestADamagedJournalIsNotObeyed(t *testing.T) {
	for want, damage := range map[string]func([]byte) []byte{
		"damaged":         func(data []byte) []byte { return bytes.Replace(data, []byte("old\n"), []byte("odd\n"), 1) },
		"is damaged":      func(data []byte) []byte { return data[:len(data)/2] },
		"newer editblock": func(data []byte) []byte { return bytes.Replace(data, []byte("journal 1"), []byte("journal 3"), 1) },
	} {
		disk := interrupted(t)
		data, err := afero.ReadFile(disk, "/state/journal")
		testtree.Must(t, errors.Join(err, afero.WriteFile(disk, "/state/journal", damage(data), 0o600)))
		before := picture(t, treeIn(disk))
		if err := recoverRoot(t, rootIn(disk)); err == nil || !strings.Contains(err.Error(), want) || picture(t, treeIn(disk)) != before {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Each folder of testdata/state was written by a release, and must open in every later one.
func TestStoredDataKeepsOpening(t *testing.T) {
	versions, err := filepath.Glob("../testdata/state/v*")
	if len(versions) == 0 {
		t.Fatal("no stored data:", err)
	}
	for _, version := range versions {
		for kind, restore := range map[string]func(*testing.T, *apply.Root) error{"journal": recoverRoot, "history": undo} {
			if _, err := os.Stat(filepath.Join(version, kind)); err != nil && kind == "journal" {
				continue // this version has only changed the history
			}
			disk := newDisk(t)
			testtree.Must(t, commit(t, apply.NewRoot(treeIn(disk), nil), everyKind...))
			testtree.Read(t, testtree.Dir(filepath.Join(version, kind))).In(t, afero.NewBasePathFs(disk, "/state"))
			testtree.Must(t, restore(t, rootIn(disk)))
			if got := picture(t, treeIn(disk)); got != picture(t, treeIn(newDisk(t))) {
				t.Errorf("%s/%s gives\n%s", version, kind, got)
			}
		}
	}
}

// inSteps makes commits in one session, as a replay does. It calls before with the index of each.
func inSteps(t *testing.T, root *apply.Root, before func(int), commits ...[]edit.Edit) error {
	session, err := root.Begin(t.Context())
	testtree.Must(t, err)
	for i := 0; i < len(commits) && err == nil; i++ {
		plan, planErr := root.Plan(t.Context(), commits[i], apply.Options{})
		testtree.Must(t, planErr)
		before(i)
		err = session.Commit(t.Context(), plan, apply.CommitOptions{})
	}
	return errors.Join(err, session.Close())
}

func TestAStepStaysWholeWhereverItsSecondCommitFails(t *testing.T) {
	again := []edit.Edit{{Type: edit.Replace, Path: "modify.txt", Old: "new\n", New: "newer\n"}, {Type: edit.Create, Path: "b.txt"}}
	start := picture(t, treeIn(newDisk(t)))
	for _, dies := range []bool{false, true} {
		for n, reached := 1, true; reached; n++ {
			disk := newFaultFs(t, newDisk(t))
			_ = inSteps(t, rootIn(disk), func(i int) { // it is meant to fail
				if i == 1 {
					disk.failAt, disk.dies = disk.count+n, dies
				}
			}, everyKind, again)
			reached = disk.count >= disk.failAt
			for _, after := range []afero.Fs{disk.afterPowerLoss(t, coin(0)), disk.afterPowerLoss(t, coin(1)), disk.afterPowerLoss(t, coin(2)), disk.Fs} {
				if err := undo(t, rootIn(after)); err != nil || picture(t, treeIn(after)) != start {
					t.Fatalf("failing at %d (dies: %v), the undo gives %v and\n%s", n, dies, err, picture(t, treeIn(after)))
				}
			}
		}
	}
}

func TestAForcedUndoLosesNothingWhereverPowerFails(t *testing.T) {
	for n, reached := 1, true; reached; n++ {
		committed := transactions(t)["undo"].disk()
		testtree.Tree{"modify.txt": "mine\n"}.In(t, treeIn(committed))
		disk := newFaultFs(t, committed)
		session, err := rootIn(disk).Begin(t.Context())
		testtree.Must(t, err)
		disk.failAt, disk.dies = disk.count+n, true
		_, _ = session.Undo(t.Context(), apply.UndoOptions{Force: true}) // it is meant to fail
		reached = disk.count >= disk.failAt
		for seed := range 4 {
			after := disk.afterPowerLoss(t, coin(seed))
			testtree.Must(t, recoverRoot(t, rootIn(after)))
			all := picture(t, treeIn(after)) + picture(t, afero.NewBasePathFs(after, "/state"))
			if !strings.Contains(all, `"mine\n"`) {
				t.Fatalf("power lost at %d, seed %d, leaves\n%s", n, seed, all)
			}
		}
	}
}
