package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/internal/testtree"
)

// Faults at every operation are tested from outside, in apply/fault_test.go.

// A site is a root on disk with a store in memory.
type site struct {
	testing.TB
	dir   string
	root  *rootfs.Fs
	state afero.Fs
}

func newSite(t testing.TB, tree testtree.Tree) site {
	s := site{TB: t, dir: tree.OnDisk(t), state: afero.NewMemMapFs()}
	var err error
	s.root, err = rootfs.Open(s.dir)
	testtree.Must(t, err)
	t.Cleanup(func() { testtree.Must(t, s.root.Close()) })
	return s
}

// writer returns what a new run would have.
func (s site) writer() *Writer {
	store, err := OpenStore(s.state, "store")
	testtree.Must(s, err)
	return &Writer{Fs: s.root, Store: store, Workers: 2, NoSync: true}
}

const gone = "(gone)"

// entry returns the change of a file to the given content, or to gone.
func (s site) entry(name, content string) Entry {
	old, _, err := s.writer().currentState(name)
	testtree.Must(s, err)
	if content == gone {
		return Entry{Path: name, Old: old}
	}
	return Entry{Path: name, Old: old, New: State{true, content, 0o644, -1, -1}, Hash: Hash(content), Fresh: true}
}

func (s site) commit(w *Writer, entries ...Entry) {
	s.Helper()
	testtree.Must(s, w.Commit(s.Context(), entries, nil))
}

func (s site) steps() (steps []*Step) {
	testtree.Must(s, s.writer().Store.Steps(func(step *Step) bool {
		steps = append(steps, step)
		return true
	}))
	return steps
}

func (s site) undo() error {
	w, step := s.writer(), s.steps()[0]
	inverse, err := w.Inverse(step, false)
	if err != nil {
		return err
	}
	_, err = w.Undo(s.Context(), step, inverse)
	return err
}

func (s site) holds(tree testtree.Tree) {
	s.Helper()
	tree.Check(s, testtree.Dir(s.dir))
}

func (s site) has(name string) bool {
	_, err := os.Lstat(filepath.Join(s.dir, name))
	return err == nil
}

func TestTheCommitsOfOneWriterAreUndoneTogether(t *testing.T) {
	for _, noSync := range []bool{true, false} {
		before := testtree.Tree{"d/keep": "1", "lone/deep/f": "2", "becomes-folder": "3"}
		s := newSite(t, before)
		testtree.Must(t, s.root.Chmod("lone", 0o700))
		testtree.Must(t, s.root.Mkdir("empty", 0o755))
		w := s.writer()
		w.NoSync = noSync
		s.commit(w, s.entry("d/keep", "changed"), s.entry("lone/deep/f", gone), s.entry("empty/made/f", "4"))
		s.commit(w, s.entry("d/keep", "again"), s.entry("becomes-folder", gone), s.entry("becomes-folder/f", "5"))
		s.holds(testtree.Tree{"d/keep": "again", "empty/made/f": "4", "becomes-folder/f": "5"})
		if s.has("lone") {
			t.Error("a folder that was left empty stays")
		}

		testtree.Must(t, s.undo())
		s.holds(before)
		info, err := s.root.Stat("lone")
		testtree.Must(t, err)
		if info.Mode().Perm() != 0o700 && runtime.GOOS != "windows" {
			t.Errorf("the folder came back with mode %v", info.Mode())
		}
		if !s.has("empty") || s.has("empty/made") || len(s.steps()) > 0 {
			t.Error("an undo must remove its step and the folders that it made, and no others")
		}
	}
}

func isStale(err error, name string) bool {
	stale, ok := errors.AsType[*StaleError](err)
	return ok && slices.Equal(stale.Paths, []string{name})
}

func TestAChangeByAnotherIsNeverOverwritten(t *testing.T) {
	s := newSite(t, testtree.Tree{"d/a": "1", "d/b": "1"})
	entries := []Entry{s.entry("d/a", "2"), s.entry("d/b", "2")}
	testtree.Tree{"d/b": "x"}.In(t, s.root)
	if err := s.writer().Commit(t.Context(), entries, nil); !isStale(err, "d/b") {
		t.Errorf("the commit gives %v", err)
	}
	s.holds(testtree.Tree{"d/a": "1", "d/b": "x"})

	s.commit(s.writer(), s.entry("d/a", "2"), s.entry("d/b", "2"))
	testtree.Tree{"d/a": "y"}.In(t, s.root)
	if err := s.undo(); !isStale(err, "d/a") {
		t.Errorf("the undo gives %v", err)
	}
	s.holds(testtree.Tree{"d/a": "y", "d/b": "2"})
}

func TestAFailedVerificationSavesWhatItChanged(t *testing.T) {
	before := testtree.Tree{"a": "1"}
	s, failure := newSite(t, before), errors.New("failed")
	err := s.writer().Commit(t.Context(), []Entry{s.entry("a", "2"), s.entry("d/b", "3")}, func() error {
		testtree.Tree{"a": "formatted"}.In(t, s.root)
		return failure
	})
	s.holds(before)
	saved, _ := afero.Glob(s.state, "store/displaced/*/a")
	if !errors.Is(err, failure) || len(saved) != 1 || s.has("d") {
		t.Errorf("got %v, and saved %v", err, saved)
	}
}

func TestRecoveryAfterAnExchange(t *testing.T) {
	before := testtree.Tree{"d/a": "1", "d/b": "1"}
	s := newSite(t, before)
	w := s.writer()
	r, err := w.newRecord([]Entry{s.entry("d/a", "2"), s.entry("d/b", "2")}, nil)
	testtree.Must(t, err)
	_, err = w.Store.begin(r, true)
	testtree.Must(t, errors.Join(err, w.prepare(t.Context(), r)))
	fast, done := w.withFastView()
	exchanged := fast.exchange(r)
	done()
	if !exchanged[0] {
		t.Skip("this system cannot exchange files")
	}
	// The process dies here, with the old files under the temporary names.
	s.holds(testtree.Tree{"d/a": "2", "d/b": "2", r.temporary(0): "1", r.temporary(1): "1"})
	_, err = s.writer().Recover(Stop)
	testtree.Must(t, err)
	s.holds(before)
}

func TestTheHistoryIsBounded(t *testing.T) {
	s := newSite(t, nil)
	for i := range MaxSteps + 2 {
		s.commit(s.writer(), s.entry("f", fmt.Sprint(i)))
	}
	steps := s.steps()
	if len(steps) != MaxSteps || steps[0].Number != MaxSteps+2 {
		t.Errorf("there are %d steps, and the newest is %d", len(steps), steps[0].Number)
	}
	if s.writer().Store.Trim(time.Now().Add(MaxAge+time.Hour), true) || len(s.steps()) > 0 {
		t.Error("steps past the age limit stay")
	}

	now := time.Now().Unix()
	older, newest := part{1, 1, now, 1}, part{2, 1, now, MaxBytes + 1}
	testtree.Tree{"store/" + older.name(): "", "store/" + newest.name(): ""}.In(t, s.state)
	s.writer().Store.Trim(time.Now(), true)
	testtree.Tree{"store/" + newest.name(): ""}.Check(t, s.state)
}

// BenchmarkDeepPath creates one file below many new folders, and undoes that.
func BenchmarkDeepPath(b *testing.B) {
	for _, depth := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			s := newSite(b, nil)
			entry := s.entry(strings.Repeat("d/", depth)+"f", "x")
			for b.Loop() {
				s.commit(s.writer(), entry)
				testtree.Must(b, s.undo())
			}
		})
	}
}
