package journal

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"syscall"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/internal/parallel"
)

// minDiskWorkers is how many calls may wait on the disk at once, however few the processors.
const minDiskWorkers = 32

// diskWorkers is Workers for work that waits on the disk: flushing files, and freeing
// the old ones' blocks. Flushes that wait together are made as one.
func (w *Writer) diskWorkers() int {
	if w.Workers <= 1 {
		return w.Workers
	}
	return max(w.Workers, minDiskWorkers)
}

// writeError words an error about a temporary file as one about the file that it stands for.
func writeError(name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: name, Err: cmp.Or(errors.Unwrap(err), err)}
}

// write creates a file in the given state, to take the place of target. fresh is as in [Entry].
func (w *Writer) write(name, target string, s State, fresh bool) error {
	file, err := w.Fs.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, s.Mode.Perm())
	if err != nil {
		return err
	}
	_, err = file.WriteString(s.Data)
	if err == nil && !fresh {
		err = w.setAttributes(file, name, target, s)
	}
	return closeFile(file, err, w.NoSync)
}

func (w *Writer) setAttributes(file afero.File, name, target string, s State) error {
	if err := rootfs.Inherit(file, w.Fs, target); err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	user, group := rootfs.Owner(info)
	if s.User >= 0 && (user != s.User || group != s.Group) {
		// Only some users may give a file away, and a group can often be kept even so.
		if w.Fs.Chown(name, s.User, s.Group) != nil {
			_ = w.Fs.Chown(name, -1, s.Group)
		}
	}
	if info.Mode()&ModeBits == s.Mode {
		return nil
	}
	return w.Fs.Chmod(name, s.Mode)
}

// closeFile flushes and closes a file, and returns the first error, which may be the given one.
func closeFile(file afero.File, err error, noSync bool) error {
	if err == nil && !noSync {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// holds reports whether name is in the given state. A folder is no file, and
// where files have no owner, their modes are made up.
func (w *Writer) holds(name string, s State) (bool, error) {
	info, err := rootfs.Lstat(w.Fs, name)
	switch {
	case err != nil:
		return false, err
	case info == nil || info.IsDir():
		return !s.Exists, nil
	case !s.Exists || !info.Mode().IsRegular() || info.Size() != int64(len(s.Data)):
		return false, nil
	case s.User >= 0 && info.Mode()&ModeBits != s.Mode:
		return false, nil
	}
	return rootfs.Holds(w.Fs, name, s.Data)
}

// currentState returns the state of name. plain is false if it is a link or a special file, or lies behind a link.
func (w *Writer) currentState(name string) (s State, plain bool, err error) {
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		info, err := rootfs.Lstat(w.Fs, name[:i])
		if err != nil || info == nil || !info.IsDir() {
			return s, info == nil || info.Mode().IsRegular(), err
		}
	}
	info, err := rootfs.Lstat(w.Fs, name)
	if err != nil || info == nil || !info.Mode().IsRegular() {
		return s, info == nil || info.IsDir(), err
	}
	s, err = ReadState(w.Fs, name, info)
	return s, true, err
}

// ReadState reads the regular file that info describes.
func ReadState(fsys afero.Fs, name string, info fs.FileInfo) (s State, err error) {
	s = State{Exists: true, Mode: info.Mode() & ModeBits}
	s.User, s.Group = rootfs.Owner(info)
	s.Data, err = rootfs.Read(fsys, name, info.Size())
	return s, err
}

// removeIfPresent looks first, since on a read-only file system even removing nothing is an error.
func (w *Writer) removeIfPresent(name string) error {
	info, err := rootfs.Lstat(w.Fs, name)
	if err == nil && info == nil {
		return nil
	}
	if err := w.Fs.Remove(name); !rootfs.Absent(err) {
		return err
	}
	return nil
}

// removeIfEmpty removes an empty folder. It lists the folder first, since afero.MemMapFs removes full folders too.
func (w *Writer) removeIfEmpty(dir string) error {
	info, err := rootfs.Lstat(w.Fs, dir)
	if info == nil || !info.IsDir() {
		return err
	}
	folder, err := w.Fs.Open(dir)
	if err != nil {
		return err
	}
	names, err := folder.Readdirnames(1)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if err = closeFile(folder, err, true); err != nil || len(names) > 0 {
		return err
	}
	return w.Fs.Remove(dir)
}

// makeFolder makes a folder, unless it is there. With no mode, it gets the usual one.
func (w *Writer) makeFolder(dir Folder) error {
	info, err := rootfs.Lstat(w.Fs, dir.Path)
	if err != nil || info != nil && info.IsDir() {
		return err
	}
	if dir.Mode == 0 {
		return w.Fs.Mkdir(dir.Path, fs.ModePerm)
	}
	if err := w.Fs.Mkdir(dir.Path, dir.Mode.Perm()); err != nil {
		return err
	}
	return w.Fs.Chmod(dir.Path, dir.Mode)
}

// flushFolders makes the record's renames and removals last.
func (w *Writer) flushFolders(r *Record) error {
	if w.NoSync {
		return nil
	}
	set := make(map[string]bool)
	for _, e := range r.Entries {
		set[path.Dir(e.Path)] = true
	}
	for _, dir := range r.Made {
		set[path.Dir(dir)] = true
	}
	for _, dir := range r.Pruned {
		set[path.Dir(dir.Path)] = true
	}
	dirs := slices.Sorted(maps.Keys(set))
	return parallel.Each(len(dirs), w.diskWorkers(), func(i int) error { return flushFolder(w.Fs, dirs[i]) })
}

func flushFolder(fsys afero.Fs, dir string) error {
	if runtime.GOOS == "windows" {
		return nil // it cannot flush a folder, and journals names by itself
	}
	folder, err := fsys.Open(dir)
	if err == nil {
		err = closeFile(folder, nil, false)
	}
	if rootfs.Absent(err) || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}
