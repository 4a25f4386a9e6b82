package journal

import (
	"errors"
	"fmt"
	"path"
	"slices"
)

// A Policy says what a rollback does with a file that is neither old nor new.
type Policy int

// The policies.
const (
	Stop     Policy = iota // change nothing, and return a *StaleError
	Keep                   // leave that file, and restore the others
	Displace               // save it in the store, and restore it too
)

// Recover rolls back the commit that was interrupted, if there is one, and returns its record.
func (w *Writer) Recover(policy Policy) (*Record, error) {
	if w.Store == nil {
		return nil, nil
	}
	r, err := w.Store.pending()
	if r == nil {
		return nil, err
	}
	return r, w.restore(r, policy)
}

// ErrRollBack says that a failed commit left some of its changes in place.
var ErrRollBack = errors.New("the rollback failed too")

func (w *Writer) rollBack(r *Record, policy Policy) error {
	if err := w.restore(r, policy); err != nil {
		return fmt.Errorf("%w: %w", ErrRollBack, err)
	}
	return nil
}

// restore brings back the old state. It can be interrupted and run again.
func (w *Writer) restore(r *Record, policy Policy) error {
	targets, err := w.rollBackTargets(r, policy)
	if err != nil {
		return err
	}
	return w.cleanUp(r, targets)
}

// rollBackTargets returns the state to go back to for each entry, by its index, that is not in that state.
func (w *Writer) rollBackTargets(r *Record, policy Policy) (map[int]State, error) {
	w, done := w.withFastView()
	defer done()
	targets := make(map[int]State)
	var changed []string
	for i, e := range r.Entries {
		now, plain, err := w.currentState(e.Path)
		if err != nil {
			return nil, err
		}
		switch {
		case plain && e.isReverted(now):
		case plain && (e.isOld(now) || e.isNew(now)):
			targets[i] = e.reverted(now)
		case policy == Displace && plain:
			targets[i] = e.Old
			if w.Store != nil && now.Exists {
				_, err = w.Store.saveDisplaced(r.ID, e.Path, now.Data, w.NoSync)
			}
		default:
			changed = append(changed, e.Path)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(changed) > 0 && policy != Keep {
		return nil, &StaleError{changed}
	}
	return targets, nil
}

// isNew reports whether a state is the one that the entry led to.
func (e Entry) isNew(now State) bool {
	return now.Exists == e.New.Exists && (!now.Exists || Hash(now.Data) == e.Hash)
}

// isOld reports whether a state has the content that the entry started from.
func (e Entry) isOld(now State) bool { return now.Exists == e.Old.Exists && now.Data == e.Old.Data }

// isReverted reports whether taking the entry back would leave a state as it is.
func (e Entry) isReverted(now State) bool {
	return e.isOld(now) && (!now.Exists || now.Mode == e.reverted(now).Mode)
}

// reverted returns the old state, but leaves a mode that the entry did not change as it is now.
func (e Entry) reverted(now State) State {
	old := e.Old
	if now.Exists && old.Mode == e.New.Mode {
		old.Mode = now.Mode
	}
	return old
}

// cleanUp ends a commit that is given up. It removes the temporary files and new
// folders, gives some entries their target states, and drops the journal.
func (w *Writer) cleanUp(r *Record, targets map[int]State) error {
	w, done := w.withFastView()
	defer done()
	for i, e := range r.Entries {
		names := []string{r.temporary(i), r.temporaryIn(path.Dir(e.Path), i)}
		if target, ok := targets[i]; ok && !target.Exists {
			names = append(names, e.Path)
		}
		for _, name := range slices.Compact(names) {
			if err := w.removeIfPresent(name); err != nil {
				return err
			}
		}
	}
	for _, dir := range slices.Backward(r.Made) {
		if err := w.removeIfEmpty(dir); err != nil {
			return err
		}
	}
	for _, dir := range slices.Backward(r.Pruned) {
		if err := w.makeFolder(dir); err != nil {
			return err
		}
	}
	for i, e := range r.Entries {
		if !targets[i].Exists {
			continue
		}
		temporary := r.temporaryIn(path.Dir(e.Path), i)
		if err := w.write(temporary, e.Path, targets[i], false); err != nil {
			return writeError(e.Path, err)
		}
		if err := w.Fs.Rename(temporary, e.Path); err != nil {
			return writeError(e.Path, err)
		}
	}
	if err := w.flushFolders(r); err != nil || w.Store == nil {
		return err
	}
	return w.Store.drop(w.NoSync)
}
