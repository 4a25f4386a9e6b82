//go:build unix

package rootfs

import (
	"io/fs"
	"syscall"
)

const nonBlocking = syscall.O_NONBLOCK

// Owner returns the user and group of a file, or -1 for each if it has none.
func Owner(info fs.FileInfo) (user, group int) {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Uid), int(stat.Gid)
	}
	return -1, -1
}
