//go:build js && wasm

package main

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"
)

// foldersFrom returns the entries of each folder that paths lead through. A NUL follows each path.
func foldersFrom(paths string) map[string][]fs.DirEntry {
	folders := map[string][]fs.DirEntry{".": {}}
	for name := range strings.SplitSeq(paths, "\x00") {
		name = path.Clean(name)
		for isFolder, known := false, name == "." || !fs.ValidPath(name); !known; isFolder = true {
			dir := path.Dir(name)
			_, known = folders[dir]
			folders[dir] = append(folders[dir], entry{path.Base(name), isFolder})
			name = dir
		}
	}
	return folders
}

// An entry is a name in a listed folder.
type entry struct {
	name     string
	isFolder bool
}

func (e entry) Name() string               { return e.name }
func (e entry) IsDir() bool                { return e.isFolder }
func (e entry) Type() fs.FileMode          { return e.Mode().Type() }
func (e entry) Info() (fs.FileInfo, error) { return e, nil }
func (entry) Size() int64                  { return 0 }
func (entry) ModTime() time.Time           { return time.Time{} }
func (entry) Sys() any                     { return nil }

func (e entry) Mode() fs.FileMode {
	if e.isFolder {
		return fs.ModeDir | 0o755
	}
	return 0o644
}

// An openFolder gives all its entries at once. With nil for them, it cannot be listed.
type openFolder struct {
	name    string
	entries []fs.DirEntry
}

func (f openFolder) Stat() (fs.FileInfo, error) { return entry{path.Base(f.name), true}, nil }
func (openFolder) Read([]byte) (int, error)     { return 0, errors.ErrUnsupported }
func (openFolder) Close() error                 { return nil }

func (f openFolder) ReadDir(int) ([]fs.DirEntry, error) {
	if f.entries == nil {
		return nil, errors.ErrUnsupported
	}
	return f.entries, nil
}
