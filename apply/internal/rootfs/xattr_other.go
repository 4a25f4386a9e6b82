//go:build !linux

package rootfs

import "github.com/spf13/afero"

// Inherit does nothing, since only on Linux do a file's permission bits depend on its access list.
func Inherit(afero.File, afero.Fs, string) error { return nil }
