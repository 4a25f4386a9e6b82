package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/internal/parallel"
)

// A Writer changes one root. Its caller holds the root's lock.
type Writer struct {
	Fs afero.Fs
	// Root names the root in records.
	Root string
	// Store keeps the records. With none, a failed commit is rolled back from memory.
	Store  *Store
	NoSync bool
	// Workers is how many files may be worked on at once.
	Workers int

	// step and part number this writer's commits, which are undone together.
	step, part int
}

// A StaleError names files that are not what they were taken to be.
type StaleError struct{ Paths []string }

func (e *StaleError) Error() string { return strings.Join(e.Paths, ", ") + " changed meanwhile" }

// Commit makes all the changes or none. If verify is not nil, it runs when they
// are in place, and its error takes them back.
func (w *Writer) Commit(ctx context.Context, entries []Entry, verify func() error) error {
	r, err := w.newRecord(entries, nil)
	if err != nil {
		return err
	}
	return w.commit(ctx, r, nil, verify, func(size int64) error {
		if w.step == 0 {
			w.step = w.Store.nextStep()
		}
		w.part++
		return w.Store.keep(w.step, w.part, size, w.NoSync)
	})
}

// commit runs the protocol. finish is the commit point: it takes the journal away.
func (w *Writer) commit(ctx context.Context, r *Record, modes []Folder, verify func() error, finish func(size int64) error) (err error) {
	var size int64
	if w.Store != nil {
		if size, err = w.Store.begin(r, w.NoSync); err != nil {
			return err
		}
	}
	if err := w.prepare(ctx, r); err != nil {
		// No file was touched, and those that changed meanwhile are not ours to restore.
		return errors.Join(err, w.settle(r, nil))
	}
	err = w.swap(r, modes)
	if err == nil && verify != nil {
		if err = verify(); err != nil {
			return errors.Join(err, w.rollBack(r, Displace))
		}
	}
	if err == nil && w.Store != nil {
		err = finish(size)
	}
	if err != nil {
		return errors.Join(err, w.rollBack(r, Stop))
	}
	return nil
}

// newRecord works out which folders must be made, and which may be left empty.
// If prunable is not nil, only those folders may go.
func (w *Writer) newRecord(entries []Entry, prunable []string) (*Record, error) {
	r := &Record{Root: w.Root, ID: fmt.Sprintf("%016x", rand.Uint64()), Entries: entries}
	seen := map[string]bool{".": true}
	for _, stays := range [...]bool{true, false} {
		for _, e := range entries {
			for dir := path.Dir(e.Path); e.New.Exists == stays && !seen[dir]; dir = path.Dir(dir) {
				if seen[dir] = true; stays && e.Old.Exists {
					continue
				}
				switch info, err := rootfs.Lstat(w.Fs, dir); {
				case err != nil:
					return nil, err
				case stays && (info == nil || !info.IsDir()):
					r.Made = append(r.Made, dir)
				case !stays && info != nil && (prunable == nil || slices.Contains(prunable, dir)):
					r.Pruned = append(r.Pruned, Folder{dir, info.Mode() & ModeBits})
				}
			}
		}
	}
	slices.Sort(r.Made)
	slices.SortFunc(r.Pruned, func(a, b Folder) int { return strings.Compare(b.Path, a.Path) })
	return r, nil
}

// temporary names the file that will become entry i: beside it, or above the folders yet to be made.
func (r *Record) temporary(i int) string {
	dir := path.Dir(r.Entries[i].Path)
	for {
		if _, made := slices.BinarySearch(r.Made, dir); !made || dir == "." {
			return r.temporaryIn(dir, i)
		}
		dir = path.Dir(dir)
	}
}

func (r *Record) temporaryIn(dir string, i int) string {
	return path.Join(dir, fmt.Sprintf(".editblock-%s-%d.tmp", r.ID, i))
}

// prepare writes the temporary files, and checks that the others are as planned.
func (w *Writer) prepare(ctx context.Context, r *Record) error {
	root := w.Fs
	view, done := rootfs.Briefly(root)
	w.Fs = view
	defer func() { done(); w.Fs = root }()
	workers := w.waiters()
	if w.NoSync {
		workers = w.Workers
	}
	err := parallel.Each(len(r.Entries), workers, func(i int) error {
		if e := r.Entries[i]; e.New.Exists && ctx.Err() == nil {
			return about(e.Path, w.write(r.temporary(i), e.New, e.Fresh))
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	stale := make([]string, len(r.Entries))
	err = parallel.Each(len(r.Entries), w.Workers, func(i int) error {
		same, err := w.holds(r.Entries[i].Path, r.Entries[i].Old)
		if !same {
			stale[i] = r.Entries[i].Path
		}
		return err
	})
	if stale = slices.DeleteFunc(stale, func(name string) bool { return name == "" }); err == nil && len(stale) > 0 {
		return &StaleError{stale}
	}
	return errors.Join(err, ctx.Err())
}

// A replacer has a quicker way to rename an unflushed file onto another.
type replacer interface {
	Replace(temporary, name string) error
}

// swap puts the new files in place. It does not heed cancellation: it is quick, and finishing is as good as undoing.
func (w *Writer) swap(r *Record, modes []Folder) error {
	for _, e := range r.Entries {
		if !e.New.Exists {
			if err := w.Fs.Remove(e.Path); err != nil {
				return err
			}
		}
	}
	for _, dir := range r.Pruned {
		// A folder that is not ours to remove, or is a mount point, does no harm by staying.
		if err := w.removeIfEmpty(dir.Path); err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EBUSY) {
			return err
		}
	}
	for _, dir := range r.Made {
		folder := Folder{Path: dir}
		if i := slices.IndexFunc(modes, func(f Folder) bool { return f.Path == dir }); i >= 0 {
			folder = modes[i]
		}
		if err := w.makeFolder(folder); err != nil {
			return err
		}
	}
	err := parallel.Each(len(r.Entries), w.waiters(), func(i int) error {
		e, rename := r.Entries[i], w.Fs.Rename
		if !e.New.Exists {
			return nil
		}
		if fast, ok := w.Fs.(replacer); ok && e.Old.Exists && w.NoSync {
			rename = fast.Replace
		}
		return about(e.Path, rename(r.temporary(i), e.Path))
	})
	if err != nil {
		return err
	}
	return w.flushFolders(r)
}
