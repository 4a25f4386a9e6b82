package acceptance

import (
	"errors"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
)

func TestAFileKeepsItsAccessListAndAttributes(t *testing.T) {
	// The owner and user 1234 may read and write, and the group may not.
	const list = "\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x06\x00\xd2\x04\x00\x00" +
		"\x04\x00\x00\x00\xff\xff\xff\xff" + "\x10\x00\x06\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff"
	t.Setenv("EDITBLOCK_STATE_DIR", t.TempDir())
	for name, value := range map[string]string{"system.posix_acl_access": list, "user.origin": "here"} {
		dir := testtree.Tree{"a.txt": "old\n"}.OnDisk(t)
		file := filepath.Join(dir, "a.txt")
		err := unix.Setxattr(file, name, []byte(value), 0)
		if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, unix.EINVAL) {
			t.Skip("the temporary folder does not take", name)
		}
		testtree.Must(t, err)
		_, err = editblock.Apply(t.Context(), dir, testtree.Block("a.txt", "old", "new"), editblock.Options{})
		testtree.Must(t, err)
		got := make([]byte, len(value))
		if _, err := unix.Getxattr(file, name, got); err != nil || string(got) != value {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
}
