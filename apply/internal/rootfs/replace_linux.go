package rootfs

import (
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// Replace puts the file temporary in the place of name, which is beside it.
//
// A rename onto a file makes ext4 and btrfs start writing the new one to disk at
// once, which costs more than all the rest of an edit. Exchanging the two does
// not, and is as atomic; the old file is then removed under the temporary name.
func (f *Fs) Replace(temporary, name string) error {
	dir, err := f.Root.OpenFile(path.Dir(name), os.O_RDONLY|unix.O_DIRECTORY|nonBlocking, 0)
	if err != nil {
		return f.Rename(temporary, name)
	}
	defer func() { _ = dir.Close() }() // nothing was written to it
	fd, base := int(dir.Fd()), path.Base(temporary)
	if unix.Renameat2(fd, base, fd, path.Base(name), unix.RENAME_EXCHANGE) != nil {
		return f.Rename(temporary, name) // not every file system can
	}
	return os.NewSyscallError("unlink", unix.Unlinkat(fd, base, 0))
}
