package gitfs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

var (
	errTooLarge = errors.New("the file is too large")
	errLink     = errors.New("it is a symbolic link")
)

// A commitFS is the files of one commit. It shows symbolic links, and leaves following them to its caller.
type commitFS struct {
	top      entry
	prefix   func() string
	filter   func(name string) string
	readTree func(id string) ([]entry, error)
	readBlob func(id string) (object, error)

	mu sync.Mutex
	// blobs are kept because git gives a file's size only together with its data.
	blobs map[string]object
}

// Prefix returns the path of these files' folder from the top of the repository, or "".
func (c *commitFS) Prefix() string { return c.prefix() }

// Filter returns the name of the filter through which git stores a file, or "".
// The commit has what the filter made, which for LFS is only a pointer.
func (c *commitFS) Filter(name string) string { return c.filter(name) }

// Submodule returns the submodule that a path is inside of, or "".
func (c *commitFS) Submodule(name string) string {
	for dir := path.Dir(name); dir != "." && fs.ValidPath(dir); dir = path.Dir(dir) {
		if e, err := c.find("lstat", dir); err == nil && e.id == "" {
			return dir
		}
	}
	return ""
}

func (c *commitFS) blob(id string) (blob object, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	blob, known := c.blobs[id]
	if known {
		return blob, nil
	}
	if blob, err = c.readBlob(id); err == nil {
		c.blobs[id] = blob
	}
	return blob, err
}

// find walks from the top to a name. op names the operation in an error.
func (c *commitFS) find(op, name string) (entry, error) {
	if !fs.ValidPath(name) {
		return entry{}, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	at := c.top
	if name == "." {
		return at, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		if !at.mode.IsDir() {
			return entry{}, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
		}
		entries, err := c.readTree(at.id)
		if err != nil {
			return entry{}, &fs.PathError{Op: op, Path: name, Err: err}
		}
		i, found := slices.BinarySearchFunc(entries, part, func(e entry, part string) int {
			return strings.Compare(e.name, part)
		})
		if !found {
			return entry{}, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
		}
		at = entries[i]
	}
	return at, nil
}

// Lstat implements fs.ReadLinkFS.
func (c *commitFS) Lstat(name string) (fs.FileInfo, error) {
	e, err := c.find("lstat", name)
	if err != nil {
		return nil, err
	}
	return info{c, e}, nil
}

// ReadLink implements fs.ReadLinkFS.
func (c *commitFS) ReadLink(name string) (string, error) {
	e, err := c.find("readlink", name)
	if err != nil {
		return "", err
	}
	if e.mode.Type() != fs.ModeSymlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := c.blob(e.id)
	return string(target.data), err
}

// Open implements fs.FS.
func (c *commitFS) Open(name string) (fs.File, error) {
	e, err := c.find("open", name)
	if err != nil {
		return nil, err
	}
	f := &file{info: info{c, e}}
	if err := f.load(); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return f, nil
}

// A file is an open file or folder.
type file struct {
	info info
	data bytes.Reader
	// unread are the entries that ReadDir has yet to return.
	unread []entry
}

func (f *file) load() (err error) {
	switch f.info.mode.Type() {
	case fs.ModeDir:
		f.unread, err = f.info.files.readTree(f.info.id)
		return err
	case fs.ModeSymlink:
		return errLink
	}
	blob, err := f.info.files.blob(f.info.id)
	if err == nil && blob.data == nil {
		return errTooLarge
	}
	f.data.Reset(blob.data)
	return err
}

func (f *file) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *file) Read(p []byte) (int, error) { return f.data.Read(p) }
func (f *file) Close() error               { return nil }

func (f *file) ReadDir(n int) (list []fs.DirEntry, err error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	for _, e := range f.unread[:n] {
		list = append(list, fs.FileInfoToDirEntry(info{f.info.files, e}))
	}
	f.unread = f.unread[n:]
	return list, nil
}

// An info is the fs.FileInfo of an entry.
type info struct {
	files *commitFS
	entry
}

func (i info) Name() string       { return i.name }
func (i info) Mode() fs.FileMode  { return i.mode }
func (i info) IsDir() bool        { return i.mode.IsDir() }
func (i info) ModTime() time.Time { return time.Time{} }
func (i info) Sys() any           { return nil }

// Size reads the file only now, so that listing a folder reads none.
func (i info) Size() int64 {
	if i.IsDir() {
		return 0
	}
	blob, _ := i.files.blob(i.id) // opening the file reports the error
	return blob.size
}
