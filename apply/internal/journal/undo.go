package journal

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/rootfs"
)

// An Inverse is what takes a step back.
type Inverse struct {
	// Entries are the changes to make, and Done those that someone has made already.
	Entries, Done []Entry
	// Displaced are those of Entries that overwrite or remove later work.
	Displaced []Entry
	// Blocked cannot be made, since a link, a folder or another file is in the way.
	Blocked []Entry
}

// Inverse works out how to take a step back. Unless it is forced, a file that is
// neither as the step left it nor as the step found it gives a *StaleError.
func (w *Writer) Inverse(step *Step, force bool) (*Inverse, error) {
	w, done := w.withFastView()
	defer done()
	inverse, added := new(Inverse), step.added()
	var changed []string
	for _, e := range step.Entries {
		now, plain, err := w.currentState(e.Path)
		if err != nil {
			return nil, err
		}
		back := Entry{Path: e.Path, Old: now, New: e.reverted(now)}
		if e.Old.Exists {
			back.Hash = Hash(e.Old.Data)
		}
		switch {
		case !plain || e.Old.Exists && !now.Exists && !w.hasRoom(e.Path, added):
			inverse.Blocked, changed = append(inverse.Blocked, back), append(changed, e.Path)
		case e.isReverted(now):
			inverse.Done = append(inverse.Done, back)
		case e.isOld(now) || e.isNew(now):
			inverse.Entries = append(inverse.Entries, back)
		default:
			inverse.Entries, changed = append(inverse.Entries, back), append(changed, e.Path)
			if now.Exists {
				inverse.Displaced = append(inverse.Displaced, back)
			}
		}
	}
	if len(changed) > 0 && !force {
		return nil, &StaleError{changed}
	}
	return inverse, nil
}

// added returns the files that a step has made, and the folders, with a slash after them.
func (s *Step) added() map[string]bool {
	added := make(map[string]bool)
	for _, e := range s.Entries {
		added[e.Path] = !e.Old.Exists
	}
	for _, dir := range s.Made {
		added[dir+"/"] = true
	}
	return added
}

// hasRoom reports whether a file can come back: all that is in its way goes with the step.
func (w *Writer) hasRoom(name string, added map[string]bool) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, _ := rootfs.Lstat(w.Fs, dir); info != nil {
			if !info.IsDir() {
				return added[dir]
			}
			break
		}
	}
	return w.goesWithStep(name, added)
}

// goesWithStep reports whether an undo leaves nothing at a path. What cannot be read is left to the commit to report.
func (w *Writer) goesWithStep(name string, added map[string]bool) bool {
	info, _ := rootfs.Lstat(w.Fs, name)
	if info == nil || !info.IsDir() {
		return info == nil || info.Mode().IsRegular() && added[name]
	}
	entries, _ := afero.ReadDir(w.Fs, name)
	stays := func(entry fs.FileInfo) bool { return !w.goesWithStep(path.Join(name, entry.Name()), added) }
	return added[name+"/"] && !slices.ContainsFunc(entries, stays)
}

// Undo commits the inverse of a step, and takes the step out of the history. First it saves
// the contents that would be lost, and it returns where each is, by the path of its file.
func (w *Writer) Undo(ctx context.Context, step *Step, inverse *Inverse) (saved map[string]string, err error) {
	added := step.added()
	// If several commits removed a folder, the first of them has its original mode.
	modes := make(map[string]fs.FileMode, len(step.Pruned))
	for _, dir := range slices.Backward(step.Pruned) {
		modes[dir.Path] = dir.Mode
	}
	// A new file that is gone already may have left its folder behind.
	r, err := w.newRecord(slices.Concat(inverse.Entries, inverse.Done), func(dir string) bool { return added[dir+"/"] })
	if err != nil {
		return nil, err
	}
	r.Entries = inverse.Entries
	if saved, err = w.saveLosses(r.ID, inverse); err != nil {
		return nil, err
	}
	return saved, w.commit(ctx, r, modes, nil, func(int64) error {
		err := w.Store.keep(part{step.Number, undoneMark, time.Now().Unix(), 0}, false, w.NoSync)
		if err == nil && step.Number == w.step {
			w.step = 0 // the next commit has no step to go on with
		}
		return err
	})
}

// saveLosses saves the later work that an undo displaces, and the old contents that it cannot put back.
func (w *Writer) saveLosses(id string, inverse *Inverse) (saved map[string]string, err error) {
	saved = make(map[string]string)
	for _, e := range inverse.Displaced {
		if saved[e.Path], err = w.Store.saveDisplaced(id, e.Path, e.Old.Data, w.NoSync); err != nil {
			return nil, err
		}
	}
	for _, e := range inverse.Blocked {
		if !e.New.Exists {
			continue
		}
		// Apart, since such a path may be the folder of a displaced file.
		if saved[e.Path], err = w.Store.saveDisplaced(id+"-old", e.Path, e.New.Data, w.NoSync); err != nil {
			return nil, err
		}
	}
	return saved, nil
}
