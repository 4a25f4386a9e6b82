//go:build !unix

package rootfs

import "io/fs"

const nonBlocking = 0

// Owner returns -1 for user and group, which files here do not have.
func Owner(fs.FileInfo) (user, group int) { return -1, -1 }
