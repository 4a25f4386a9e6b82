//go:build unix

package apply_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

func open(t *testing.T, dir string) *apply.Root {
	root, err := apply.OpenRoot(dir, apply.RootOptions{})
	testtree.Must(t, err)
	t.Cleanup(func() { testtree.Must(t, root.Close()) })
	return root
}

func write(name, text string) edit.Edit { return edit.Edit{Type: edit.Write, Path: name, New: text} }

func replace(name, old, fresh string) edit.Edit {
	return edit.Edit{Type: edit.Replace, Path: name, Old: old + "\n", New: fresh + "\n"}
}

func TestPathsAreConfined(t *testing.T) {
	tree := testtree.Tree{"outside.txt": "x\n", "root/.git/config": "x\n", "root/secret/key": "x\n", "root/src/a.txt": "x\n", "root/src/locked.txt": "x\n"}
	top := tree.OnDisk(t)
	dir := filepath.Join(top, "root")
	for link, target := range map[string]string{
		"up": "..", "out": filepath.Join(top, "outside.txt"), "dangling": "../new.txt", "repo": ".git", "loop": "loop", "src/key": "../secret/key", "alias": "src/a.txt",
	} {
		testtree.Must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	testtree.Must(t, errors.Join(syscall.Mkfifo(filepath.Join(dir, "src/pipe"), 0o644), os.Chmod(filepath.Join(dir, "src/locked.txt"), 0o444)))
	root, err := apply.OpenRoot(dir, apply.RootOptions{StateDir: filepath.Join(dir, "state")})
	testtree.Must(t, err)
	refused := func(opts apply.Options, kind edit.Kind, e edit.Edit) {
		t.Helper()
		plan, err := root.Plan(t.Context(), []edit.Edit{e}, opts)
		testtree.Must(t, err)
		if err := root.Commit(t.Context(), plan, apply.CommitOptions{}); !errors.Is(err, kind) {
			t.Errorf("%s %.40q: got %v, want %s", e.Type, e.Path, err, kind)
		}
	}
	for _, name := range []string{
		"../outside.txt", "src/../../outside.txt", filepath.Join(top, "outside.txt"), dir + "2/a.txt", "up/outside.txt", "out", "dangling", "loop",
		".git/config", "src/.GIT/hooks/x", ".git./config", "GIT~1/config", ".g\u200cit/config", "repo/config", "state/x",
		"~/a.txt", "C:/a.txt", "a\x1b[0m.txt", strings.Repeat("a", 300), "src/pipe", "src/locked.txt", ".", "src/",
	} {
		refused(apply.Options{}, edit.PathNotAllowed, write(name, "y\n"))
		refused(apply.Options{}, edit.PathNotAllowed, edit.Edit{Type: edit.Rename, Path: "src/a.txt", NewPath: strings.Replace(name, "locked.txt", "../../x", 1)})
	}
	refused(apply.Options{}, edit.FileExists, write("src", "y\n"))
	refused(apply.Options{}, edit.PathNotAllowed, edit.Edit{Type: edit.Delete, Path: "alias"})
	refused(apply.Options{Deny: []string{"secret"}}, edit.PathNotAllowed, write("src/key", "y\n"))
	refused(apply.Options{Allow: []string{"src/**"}}, edit.PathNotAllowed, write("src/key", "y\n"))
	refused(apply.Options{Allow: []string{"src/**"}}, edit.PathNotAllowed, write("alias", "y\n"))
	refused(apply.Options{Allow: []string{"**"}, Deny: []string{"**/*.txt"}}, edit.PathNotAllowed, write("src/a.txt", "y\n"))
	refused(apply.Options{MaxFileBytes: 1}, edit.LimitExceeded, write("src/a.txt", "y\n"))
	refused(apply.Options{MaxFileBytes: 3}, edit.LimitExceeded, write("src/a.txt", "longer\n"))
	refused(apply.Options{Expect: []apply.Expectation{{Path: "secret/key", Hash: strings.Repeat("0", 64)}}}, edit.StaleContent, write("src/a.txt", "y\n"))
	testtree.Must(t, errors.Join(root.Close(), os.RemoveAll(filepath.Join(dir, "state"))))
	tree.Check(t, testtree.Dir(top))
}

func TestNamesForOneFileAreOneFile(t *testing.T) {
	dir := testtree.Tree{"a.txt": "1\n2\n3\n4\n"}.OnDisk(t)
	testtree.Must(t, errors.Join(os.Symlink("a.txt", filepath.Join(dir, "link")), os.Link(filepath.Join(dir, "a.txt"), filepath.Join(dir, "hard"))))
	testtree.Must(t, commit(t, open(t, dir), replace("link", "1", "a"), replace(filepath.Join(dir, "a.txt"), "2", "b"), replace("hard", "3", "c"), replace("x/../a.txt", "4", "d")))
	testtree.Tree{"a.txt": "a\nb\nc\nd\n", "hard": "a\nb\nc\nd\n"}.Check(t, testtree.Dir(dir))
	if target, err := os.Readlink(filepath.Join(dir, "link")); target != "a.txt" {
		t.Errorf("the link leads to %q: %v", target, err)
	}
}

func TestModesAndOwnersAreKept(t *testing.T) {
	dir := testtree.Tree{"a": "x\n", "private/b": "x\n"}.OnDisk(t)
	a := filepath.Join(dir, "a")
	owned := os.Chown(a, 1234, 4321) == nil
	testtree.Must(t, errors.Join(os.Chmod(a, 0o767), os.Chmod(filepath.Join(dir, "private"), 0o710)))
	root := open(t, dir)
	testtree.Must(t, commit(t, root, write("a", "y\n"), edit.Edit{Type: edit.Delete, Path: "private/b"}))
	info, err := os.Stat(a)
	testtree.Must(t, err)
	if stat := info.Sys().(*syscall.Stat_t); info.Mode() != 0o767 || owned && (stat.Uid != 1234 || stat.Gid != 4321) {
		t.Errorf("mode %v, owner %d:%d", info.Mode(), stat.Uid, stat.Gid)
	}
	testtree.Must(t, undo(t, root))
	if info, err := os.Stat(filepath.Join(dir, "private")); err != nil || info.Mode().Perm() != 0o710 {
		t.Errorf("the folder came back as %v: %v", info, err)
	}
}

func TestAFileThatChangedSincePlanningIsKept(t *testing.T) {
	for _, name := range []string{"a.txt", "new.txt"} {
		dir := testtree.Tree{"a.txt": "old\n", "b.txt": "old\n"}.OnDisk(t)
		root := open(t, dir)
		plan, err := root.Plan(t.Context(), []edit.Edit{write("b.txt", "new\n"), write("a.txt", "new\n"), write("new.txt", "new\n")}, apply.Options{})
		testtree.Must(t, err)
		want := testtree.Read(t, testtree.Tree{name: "own\n"}.In(t, testtree.Dir(dir)))
		if err := root.Commit(t.Context(), plan, apply.CommitOptions{}); !errors.Is(err, edit.StaleContent) {
			t.Errorf("got %v", err)
		}
		want.Check(t, testtree.Dir(dir))
	}
}

func TestSessionsTakeTurns(t *testing.T) {
	var before, after string
	for i := range 32 {
		before, after = before+fmt.Sprintln("old", i), after+fmt.Sprintln("new", i)
	}
	dir := testtree.Tree{"a.txt": before}.OnDisk(t)
	roots := []*apply.Root{open(t, dir), open(t, dir)}
	var group sync.WaitGroup
	for i := range 32 {
		group.Go(func() {
			session, err := roots[i%2].Begin(t.Context())
			if err != nil {
				t.Error(err)
				return
			}
			plan, err := roots[i%2].Plan(t.Context(), []edit.Edit{replace("a.txt", fmt.Sprint("old ", i), fmt.Sprint("new ", i))}, apply.Options{})
			if err == nil {
				err = session.Commit(t.Context(), plan, apply.CommitOptions{NoSync: true})
			}
			if err = errors.Join(err, session.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	testtree.Tree{"a.txt": after}.Check(t, testtree.Dir(dir))

	held, err := roots[0].Begin(t.Context())
	testtree.Must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := roots[1].Begin(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting for the lock gave %v", err)
	}
	testtree.Must(t, held.Close())
}

func TestHistoryIsBoundedAndPrivate(t *testing.T) {
	state, dir := t.TempDir(), t.TempDir()
	root, err := apply.OpenRoot(dir, apply.RootOptions{StateDir: state})
	testtree.Must(t, err)
	for i := range 103 {
		testtree.Must(t, commit(t, root, write("a.txt", fmt.Sprintln(i))))
	}
	parts, _ := filepath.Glob(filepath.Join(state, "*", "*.undo"))
	for _, name := range []string{parts[0], filepath.Dir(parts[0])} {
		if info, err := os.Stat(name); err != nil || info.Mode()&0o077 != 0 || len(parts) != 100 {
			t.Fatalf("%d steps; %s: %v", len(parts), name, info)
		}
	}
	testtree.Must(t, errors.Join(undo(t, root), undo(t, root), root.Close()))
	testtree.Tree{"a.txt": "100\n"}.Check(t, testtree.Dir(dir))

	// A run on any root clears up after those that have not been used for long.
	parts, _ = filepath.Glob(filepath.Join(state, "*", "*.undo"))
	for i, name := range parts {
		testtree.Must(t, os.Rename(name, filepath.Join(filepath.Dir(name), fmt.Sprintf("%d-1-1000-10.undo", i+1))))
	}
	testtree.Must(t, os.Chtimes(filepath.Join(state, "swept"), time.Unix(1000, 0), time.Unix(1000, 0)))
	other, err := apply.OpenRoot(t.TempDir(), apply.RootOptions{StateDir: state})
	testtree.Must(t, errors.Join(err, commit(t, other, write("a.txt", "x\n")), other.Close()))
	if _, err := os.Stat(filepath.Dir(parts[0])); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the old history is still there: %v", err)
	}
}
