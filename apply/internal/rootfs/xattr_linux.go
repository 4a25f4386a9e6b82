package rootfs

import (
	"os"
	"strings"

	"github.com/spf13/afero"
	"golang.org/x/sys/unix"
)

const (
	accessList = "system.posix_acl_access"
	// maxAttributeBytes is Linux's limit for a value, and for the list of names.
	maxAttributeBytes = 1 << 16
)

// Inherit gives a file the access list and the user's attributes of the one that it is to replace.
// Without the list, the file's group would gain all that the list grants to anyone.
func Inherit(file afero.File, fsys afero.Fs, replaced string) error {
	heir, onDisk := file.(*os.File)
	if !onDisk {
		return nil
	}
	opened, err := fsys.Open(replaced)
	if err != nil {
		return nil // there is nothing to inherit
	}
	defer opened.Close() //nolint:errcheck // it is only read
	old, ok := opened.(*os.File)
	if !ok {
		return nil
	}
	if size, _ := unix.Flistxattr(int(old.Fd()), nil); size <= 0 {
		return nil // it has none, or its file system knows none
	}
	buffer := make([]byte, maxAttributeBytes)
	size, err := unix.Flistxattr(int(old.Fd()), buffer)
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		if name != accessList && !strings.HasPrefix(name, "user.") {
			continue
		}
		if size, err = unix.Fgetxattr(int(old.Fd()), name, buffer); err != nil {
			return err
		}
		if err := unix.Fsetxattr(int(heir.Fd()), name, buffer[:size], 0); err != nil {
			return err
		}
	}
	return nil
}
