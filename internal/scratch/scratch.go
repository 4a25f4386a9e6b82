// Package scratch makes temporary folders that are removed even if their process
// is killed. They hold copies of a project, secrets included.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// A folder has a lock, which the system releases when its process dies, and the
// content. The content is made once the lock is held, so with a free lock it is abandoned.
const (
	prefix      = "editblock-scratch-"
	lockName    = "lock"
	contentName = "content"
)

// Watch has dir removed as soon as this process dies, unless it is dismissed. That takes
// another process, which the library never starts, so it is the command that sets it.
var Watch = func(string) (dismiss func()) { return func() {} }

// New makes a private, empty folder. remove must be called after its use.
func New() (dir string, remove func(), err error) {
	Sweep()
	top, err := os.MkdirTemp("", prefix)
	if err != nil {
		return "", nil, err
	}
	dismiss := Watch(top)
	lock := flock.New(filepath.Join(top, lockName))
	remove = func() {
		discard(top, lock)
		dismiss()
	}
	dir = filepath.Join(top, contentName)
	if err = lock.Lock(); err == nil {
		err = os.Mkdir(dir, 0o700)
	}
	if err != nil {
		remove()
		return "", nil, err
	}
	return dir, remove, nil
}

// Sweep removes the folders of processes that have died. What fails is tried again the next time.
func Sweep() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		top := filepath.Join(os.TempDir(), entry.Name())
		if _, err := os.Lstat(filepath.Join(top, contentName)); err != nil {
			continue
		}
		lock := flock.New(filepath.Join(top, lockName), flock.SetFlag(os.O_RDWR))
		if locked, err := lock.TryLock(); locked || errors.Is(err, fs.ErrNotExist) {
			discard(top, lock)
		}
	}
}

// discard takes the lock's file last, since Windows removes no file that is open.
func discard(top string, lock *flock.Flock) {
	_ = os.RemoveAll(filepath.Join(top, contentName))
	_ = lock.Unlock()
	_ = os.RemoveAll(top)
}
