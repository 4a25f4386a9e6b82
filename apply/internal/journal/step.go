package journal

import (
	"fmt"
	"slices"
	"time"
)

// A Step is what one undo takes back: one or more commits, merged.
type Step struct {
	Record
	Number int
	Time   time.Time
}

// keepPart is the commit point: it makes the journal, which holds r, a part of the writer's step.
func (w *Writer) keepPart(r *Record, size int64) error {
	if w.step == 0 {
		w.step, w.part, w.left = w.Store.nextStep(), 0, make(map[string]Entry)
	}
	w.part++
	// A rollback needed all the old contents. An undo needs only each file's first.
	short := w.withoutRepeats(r)
	hasDraft := false
	if len(short.Entries) < len(r.Entries) {
		if shortSize, err := w.Store.writeDraft(short, w.NoSync); err == nil { // or else the long one serves
			size, hasDraft = shortSize, true
		}
	}
	if err := w.Store.keep(part{w.step, w.part, time.Now().Unix(), size}, hasDraft, w.NoSync); err != nil {
		return err
	}
	for _, e := range slices.Concat(short.Entries, short.Again) {
		w.left[e.Path] = Entry{New: State{Exists: e.New.Exists}, Hash: e.Hash}
	}
	return nil
}

// withoutRepeats returns a record that merges as r does, and has no old content of a file that the step has changed before.
func (w *Writer) withoutRepeats(r *Record) *Record {
	short := *r
	short.Entries = nil
	for _, e := range r.Entries {
		switch left, again := w.left[e.Path]; {
		case !again:
			short.Entries = append(short.Entries, e)
		case left.isNew(e.Old):
			short.Again = append(short.Again, e)
		}
	}
	return &short
}

// Steps calls visit with each step, newest first, until it returns false.
func (s *Store) Steps(visit func(*Step) bool) error {
	for _, parts := range s.steps() {
		if undone(parts) {
			continue
		}
		step, err := s.merge(parts)
		if err != nil || !visit(step) {
			return err
		}
	}
	return nil
}

// merge reads the parts of a step, and joins the changes that they make to each path.
func (s *Store) merge(parts []part) (*Step, error) {
	step := &Step{Number: parts[0].step, Time: time.Unix(parts[len(parts)-1].seconds, 0)}
	known := make(map[string]int)
	for _, p := range parts {
		r, err := s.read(p.name())
		if err != nil {
			return nil, err
		}
		for _, e := range r.Entries {
			switch i, again := known[e.Path]; {
			case !again:
				known[e.Path] = len(step.Entries)
				step.Entries = append(step.Entries, e)
			case step.Entries[i].isNew(e.Old): // someone else's change between two commits must not go with them
				r.Again = append(r.Again, e)
			}
		}
		for _, e := range r.Again {
			i, again := known[e.Path]
			if !again {
				return nil, fmt.Errorf("cannot use %s: an earlier part of its step is missing", s.path(p.name()))
			}
			step.Entries[i].New, step.Entries[i].Hash = e.New, e.Hash
		}
		step.Made, step.Pruned = append(step.Made, r.Made...), append(step.Pruned, r.Pruned...)
	}
	step.Entries = slices.DeleteFunc(step.Entries, func(e Entry) bool { return !e.Old.Exists && !e.New.Exists })
	return step, nil
}
