package journal

import (
	"context"
	"slices"
	"time"
)

// A Step is what one undo takes back: one or more commits, merged.
type Step struct {
	Record
	Number int
	Time   time.Time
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

func (s *Store) merge(parts []part) (*Step, error) {
	step := &Step{Number: parts[0].step, Time: time.Unix(parts[len(parts)-1].seconds, 0)}
	known := make(map[string]int)
	for _, p := range parts {
		r, err := s.read(p.name())
		if err != nil {
			return nil, err
		}
		for _, e := range r.Entries {
			i, again := known[e.Path]
			if !again {
				known[e.Path], step.Entries = len(step.Entries), append(step.Entries, e)
				continue
			}
			// Someone else's change between two commits must not go with them.
			if first := &step.Entries[i]; first.isNew(e.Old) {
				first.New, first.Hash = e.New, e.Hash
			}
		}
		step.Made, step.Pruned = append(step.Made, r.Made...), append(step.Pruned, r.Pruned...)
	}
	step.Entries = slices.DeleteFunc(step.Entries, func(e Entry) bool { return !e.Old.Exists && !e.New.Exists })
	return step, nil
}

// Inverse returns the changes that take a step back, or a *StaleError.
func (w *Writer) Inverse(step *Step) (entries []Entry, err error) {
	var changed []string
	for _, e := range step.Entries {
		now, plain, err := w.look(e.Path)
		if err != nil {
			return nil, err
		}
		if !plain || !e.isNew(now) {
			changed = append(changed, e.Path)
		}
		inverse := Entry{Path: e.Path, Old: now, New: e.reverted(now)}
		if e.Old.Exists {
			inverse.Hash = Hash(e.Old.Data)
		}
		entries = append(entries, inverse)
	}
	if len(changed) > 0 {
		return nil, &StaleError{changed}
	}
	return entries, nil
}

// Undo commits the inverse of a step, and takes the step out of the history.
func (w *Writer) Undo(ctx context.Context, step *Step, inverse []Entry) error {
	r, err := w.newRecord(inverse, append([]string{}, step.Made...))
	if err != nil {
		return err
	}
	return w.commit(ctx, r, step.Pruned, nil, func(int64) error { return w.Store.keep(step.Number, 0, 0, w.NoSync) })
}
