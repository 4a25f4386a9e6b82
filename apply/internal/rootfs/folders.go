package rootfs

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"sync"

	"github.com/spf13/afero"
)

const mostFolders = 64

// folders keeps the folders of the files that are looked at open, where os.Root
// would walk to them again for each call.
type folders struct {
	*Fs
	mu   sync.Mutex
	open map[string]*Fs
}

// Briefly returns a quicker view of fsys, for a short burst of work that removes
// no folder and names no link. done must be called after it.
func Briefly(fsys afero.Fs) (view afero.Fs, done func()) {
	root, ok := fsys.(*Fs)
	if !ok {
		return fsys, func() {}
	}
	f := &folders{Fs: root, open: make(map[string]*Fs)}
	return f, func() {
		for _, dir := range f.open {
			_ = dir.Close() // it only holds a folder open
		}
	}
}

func (f *folders) split(name string) (*Fs, string) {
	dir, base := path.Split(name)
	f.mu.Lock()
	defer f.mu.Unlock()
	if dir != "" && f.open[dir] == nil && len(f.open) < mostFolders {
		if sub, err := f.OpenRoot(dir + "."); err == nil { // the dot keeps a FIFO from being opened
			f.open[dir] = &Fs{sub}
		}
	}
	if sub := f.open[dir]; sub != nil {
		return sub, base
	}
	return f.Fs, name
}

// whole puts the whole name back into an error.
func whole(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = name
	}
	return err
}

func (f *folders) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	dir, base := f.split(name)
	file, err := dir.OpenFile(base, flag, perm)
	return file, whole(name, err)
}

func (f *folders) Open(name string) (afero.File, error) { return f.OpenFile(name, os.O_RDONLY, 0) }

func (f *folders) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	dir, base := f.split(name)
	info, err := dir.Lstat(base)
	return info, true, whole(name, err)
}
