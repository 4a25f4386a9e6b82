package journal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/internal/testtree"
)

func TestAFileThatIsBackAlreadyDoesNotJamAnUndo(t *testing.T) {
	before := testtree.Tree{"a": "1", "b": "1", "deleted": "1"}
	s := newSite(t, before)
	s.commit(s.writer(), s.entry("a", "2"), s.entry("b", "2"), s.entry("deleted", gone), s.entry("made/f", "2"))
	testtree.Tree{"a": "1", "deleted": "1"}.In(t, s.root)
	testtree.Must(t, s.root.Remove("made/f"))
	testtree.Must(t, s.undo())
	s.holds(before)
	if s.has("made") || len(s.steps()) > 0 {
		t.Error("the step, or the folder that it made, stays")
	}
}

func TestAForcedUndoSavesAllThatItWouldLose(t *testing.T) {
	s := newSite(t, testtree.Tree{"changed": "1", "removed": "1", "folder": "old 1", "d/under-file": "old 2", "link": "old 3"})
	s.commit(s.writer(), s.entry("changed", "2"), s.entry("removed", "2"), s.entry("new", "2"), s.entry("link", "2"),
		s.entry("folder", gone), s.entry("folder/f", "2"), s.entry("d/under-file", gone))
	testtree.Tree{"changed": "mine 1", "new": "mine 2", "folder/f": "mine 3", "folder/own": "x", "d": "x"}.In(t, s.root)
	testtree.Must(t, s.root.Remove("removed"))
	testtree.Must(t, s.root.Remove("link"))
	if err := s.root.Symlink("d", "link"); err != nil {
		t.Skip(err)
	}
	if err := s.undo(); err == nil || strings.Count(err.Error(), ",") != 6 {
		t.Fatal("all seven files have changed:", err)
	}
	w, step := s.writer(), s.steps()[0]
	inverse, err := w.Inverse(step, true)
	testtree.Must(t, err)
	saved, err := w.Undo(t.Context(), step, inverse)
	testtree.Must(t, err)
	s.holds(testtree.Tree{"changed": "1", "removed": "1", "folder/own": "x", "d": "x"})
	for name, want := range map[string]string{
		"changed": "mine 1", "new": "mine 2", "folder/f": "mine 3", "folder": "old 1", "d/under-file": "old 2", "link": "old 3",
	} {
		if data, err := afero.ReadFile(s.state, saved[name]); string(data) != want {
			t.Errorf("%s is saved as %q: %v", name, data, err)
		}
	}
}

func TestAStepKeepsOneOldVersionOfAFile(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	before := testtree.Tree{"a": long}
	s := newSite(t, before)
	w := s.writer()
	for i := range 20 {
		s.commit(w, s.entry("a", fmt.Sprint(long, i)), s.entry("new", fmt.Sprint(long, i)))
	}
	s.commit(w, s.entry("a", gone))
	s.commit(w, s.entry("a", long+"back"))
	stored, counted := 0, int64(0)
	for _, text := range testtree.Read(t, afero.NewBasePathFs(s.state, "store")) {
		stored += len(text)
	}
	for _, p := range s.writer().Store.parts {
		counted += p.size
	}
	if stored > len(long)*11/10 || counted != int64(stored) {
		t.Errorf("%d bytes are stored, and %d counted", stored, counted)
	}
	testtree.Must(t, s.undo())
	s.holds(before)
}

func TestAChangeBetweenTwoCommitsIsNotUndoneWithThem(t *testing.T) {
	s := newSite(t, testtree.Tree{"a": "1"})
	w := s.writer()
	s.commit(w, s.entry("a", "2"))
	testtree.Tree{"a": "mine"}.In(t, s.root)
	s.commit(w, s.entry("a", "mine, edited"))
	s.commit(w, s.entry("a", "mine, edited again"))
	if err := s.undo(); !isStale(err, "a") {
		t.Error("the undo gives", err)
	}
}

func TestACommitAfterAnUndoStartsAStep(t *testing.T) {
	before := testtree.Tree{"a": "1"}
	s := newSite(t, before)
	w := s.writer()
	s.commit(w, s.entry("a", "2"))
	step := s.steps()[0]
	inverse, err := w.Inverse(step, false)
	testtree.Must(t, err)
	_, err = w.Undo(t.Context(), step, inverse)
	testtree.Must(t, err)
	s.commit(w, s.entry("a", "3"))
	testtree.Must(t, s.undo())
	s.holds(before)
}
