package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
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
	Store *Store
	// NoSync skips all flushes.
	NoSync bool
	// Workers is how many files may be worked on at once.
	Workers int

	// step and part number this writer's commits, which are undone together.
	step, part int
	// left has the state in which the step leaves each of its files, without the data.
	left map[string]Entry
}

// A StaleError names files that are not what they were taken to be.
type StaleError struct{ Paths []string }

func (e *StaleError) Error() string { return strings.Join(e.Paths, ", ") + " changed meanwhile" }

// Commit makes all the changes or none. If verify is not nil, it runs when they
// are in place, and its error takes them back.
func (w *Writer) Commit(ctx context.Context, entries []Entry, verify func() error) error {
	r, err := w.newRecord(entries, func(string) bool { return true })
	if err != nil {
		return err
	}
	return w.commit(ctx, r, nil, verify, func(size int64) error { return w.keepPart(r, size) })
}

// withFastView returns a copy of w for one burst of work; see [rootfs.FastView].
// Each phase takes a view of its own, so that it meets the folders as they are then.
func (w *Writer) withFastView() (fast *Writer, done func()) {
	fast = new(*w)
	fast.Fs, done = rootfs.FastView(w.Fs)
	return fast, done
}

// commit runs the protocol. Folders that it makes get their mode from folderModes,
// or else the usual one. finish is the commit point: it takes the journal away.
func (w *Writer) commit(
	ctx context.Context, r *Record, folderModes map[string]fs.FileMode,
	verify func() error, finish func(size int64) error,
) (err error) {
	var size int64
	if w.Store != nil {
		if size, err = w.Store.begin(r, w.NoSync); err != nil {
			return err
		}
	}
	if err := w.prepare(ctx, r); err != nil {
		// No file was touched, and those that changed meanwhile are not ours to restore.
		return errors.Join(err, w.cleanUp(r, nil))
	}
	err = w.install(r, folderModes)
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

// newRecord works out which folders must be made, and which may be left empty
// and are then removed, if mayPrune allows it.
func (w *Writer) newRecord(entries []Entry, mayPrune func(dir string) bool) (*Record, error) {
	w, done := w.withFastView()
	defer done()
	r := &Record{Root: w.Root, ID: fmt.Sprintf("%016x", rand.Uint64()), Entries: entries}
	// The folders of files that stay come first, since none of them is left empty.
	seen := map[string]bool{".": true}
	for _, e := range entries {
		if !e.New.Exists {
			continue
		}
		dirs := unseenParents(e.Path, seen)
		if e.Old.Exists {
			continue
		}
		for i, dir := range dirs {
			info, err := rootfs.Lstat(w.Fs, dir)
			if err != nil {
				return nil, err
			}
			if info == nil || !info.IsDir() {
				r.Made = append(r.Made, dirs[i:]...)
				break
			}
		}
	}
	for _, e := range entries {
		for _, dir := range unseenParents(e.Path, seen) {
			info, err := rootfs.Lstat(w.Fs, dir)
			if err != nil {
				return nil, err
			}
			if info != nil && mayPrune(dir) {
				r.Pruned = append(r.Pruned, Folder{dir, info.Mode() & ModeBits})
			}
		}
	}
	slices.Sort(r.Made)
	slices.SortFunc(r.Pruned, func(a, b Folder) int { return strings.Compare(b.Path, a.Path) })
	return r, nil
}

// unseenParents returns the folders above name that are not in seen, outermost first, and adds them.
func unseenParents(name string, seen map[string]bool) (dirs []string) {
	for dir := path.Dir(name); !seen[dir]; dir = path.Dir(dir) {
		seen[dir] = true
		dirs = append(dirs, dir)
	}
	slices.Reverse(dirs)
	return dirs
}

// temporary names the file that will become entry i: beside it, or above the folders yet to be made.
func (r *Record) temporary(i int) string {
	dir := path.Dir(r.Entries[i].Path)
	for dir != "." && r.makes(dir) {
		dir = path.Dir(dir)
	}
	return r.temporaryIn(dir, i)
}

func (r *Record) makes(dir string) bool {
	_, found := slices.BinarySearch(r.Made, dir)
	return found
}

func (r *Record) temporaryIn(dir string, i int) string {
	return path.Join(dir, ".editblock-"+r.ID+"-"+strconv.Itoa(i)+".tmp")
}

// prepare writes the temporary files, and checks that the others are as planned.
func (w *Writer) prepare(ctx context.Context, r *Record) error {
	w, done := w.withFastView()
	defer done()
	workers := w.diskWorkers()
	if w.NoSync {
		workers = w.Workers
	}
	err := parallel.Each(len(r.Entries), workers, func(i int) error {
		e := &r.Entries[i]
		if !e.New.Exists || ctx.Err() != nil {
			return ctx.Err()
		}
		return writeError(e.Path, w.write(r.temporary(i), e.Path, e.New, e.Fresh))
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
	stale = slices.DeleteFunc(stale, func(name string) bool { return name == "" })
	if err == nil && len(stale) > 0 {
		return &StaleError{stale}
	}
	return errors.Join(err, ctx.Err())
}

// install puts the new files in place. It does not heed cancellation: it is
// quick, and finishing is as good as undoing.
func (w *Writer) install(r *Record, folderModes map[string]fs.FileMode) error {
	w, done := w.withFastView()
	defer done()
	for _, e := range r.Entries {
		if !e.New.Exists {
			if err := w.Fs.Remove(e.Path); err != nil {
				return err
			}
		}
	}
	for _, dir := range r.Pruned {
		// A folder that is not ours to remove, or is a mount point, does no harm by staying.
		err := w.removeIfEmpty(dir.Path)
		if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EBUSY) {
			return err
		}
	}
	for _, dir := range r.Made {
		if err := w.makeFolder(Folder{dir, folderModes[dir]}); err != nil {
			return err
		}
	}
	exchanged := w.exchange(r)
	err := parallel.Each(len(r.Entries), w.diskWorkers(), func(i int) error {
		e := &r.Entries[i]
		switch {
		case exchanged[i]:
			return writeError(e.Path, w.Fs.Remove(r.temporary(i)))
		case e.New.Exists:
			return writeError(e.Path, w.Fs.Rename(r.temporary(i), e.Path))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.flushFolders(r)
}

// exchange lets unflushed files trade names with those that they replace, and
// reports for each entry whether it did. The old file then has the temporary name.
//
// A rename onto a file makes ext4 and btrfs start writing the new one to disk at
// once, which costs more than all the rest of an edit. An exchange does not, and is as atomic.
func (w *Writer) exchange(r *Record) []bool {
	exchanged := make([]bool, len(r.Entries))
	exchanger, ok := w.Fs.(rootfs.Exchanger)
	if !ok || !w.NoSync {
		return exchanged
	}
	_ = parallel.Each(len(r.Entries), w.Workers, func(i int) error {
		e := &r.Entries[i]
		exchanged[i] = e.Old.Exists && e.New.Exists && exchanger.Exchange(r.temporary(i), e.Path) == nil
		return nil // what is not exchanged is renamed
	})
	return exchanged
}
