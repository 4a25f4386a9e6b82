package apply

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/parallel"
	"github.com/editblock/editblock/internal/textenc"
)

// A tree is the root as the edits so far leave it. Each file is read once.
type tree struct {
	root *Root
	opts Options
	// fs is the root's, or a quicker view of it.
	fs afero.Fs
	// stateDir is the state folder's path, if it is inside the root.
	stateDir string
	infos    map[string]fs.FileInfo
	// byName has each spelling, and byPath each resolved path.
	byName, byPath map[string]*file
	// bySize finds other names for one file.
	bySize map[[2]int64][]*file
	files  []*file
}

// A file is one path of the root.
type file struct {
	path string
	info fs.FileInfo
	was  journal.State
	hash string // of was, once it is needed
	// readErr is why was could not be read.
	readErr error
	loaded  bool
	// searched says that it will need its index, which is best built while loading.
	searched bool
	// content is nil while there is no file. Hard links share one.
	*content
	// last is the last edit that changed the file, or -1, and name is how it spelled the path.
	last int
	name string
}

// A content is the inside of a file, which goes with it when it is renamed.
type content struct {
	// State has the bytes from which doc was made.
	journal.State
	doc      *match.Doc // nil for a binary file
	encoding textenc.Encoding
	// fresh says that the mode is a new file's.
	fresh bool
	// origin is the file that held it on disk.
	origin *file
	size   int
	done   map[uint64]*result
}

func newTree(r *Root, opts Options) *tree {
	t := &tree{
		root: r, fs: r.fs, opts: opts, infos: make(map[string]fs.FileInfo),
		byName: make(map[string]*file), byPath: make(map[string]*file), bySize: make(map[[2]int64][]*file),
	}
	if r.disk != nil {
		if dir, err := r.stateDir(); err == nil {
			t.stateDir, _ = r.relative(filepath.ToSlash(dir))
		}
	}
	return t
}

func (t *tree) lstat(name string) (info fs.FileInfo, err error) {
	info, known := t.infos[name]
	if !known {
		if info, err = rootfs.Lstat(t.fs, name); err == nil {
			t.infos[name] = info
		}
	}
	return info, err
}

// find returns the file that a name leads to, which need not exist or be read yet.
func (t *tree) find(name string) (*file, error) {
	if f := t.byName[name]; f != nil {
		return f, nil
	}
	if name == "" {
		return nil, refuse(edit.PathMissing, "the edit names no file", "write the file's path on a line of its own above the edit")
	}
	at, info, err := t.resolve(name)
	switch {
	case err != nil:
		return nil, err
	case at == "." || strings.HasSuffix(name, "/"):
		return nil, errFolder()
	case info != nil && !info.IsDir() && !info.Mode().IsRegular():
		return nil, notAllowed("it is a pipe, a socket or a device, not a file")
	}
	f := t.byPath[at]
	if f == nil {
		f = &file{path: at, info: info, last: -1}
		t.byPath[at], t.files = f, append(t.files, f)
	}
	t.byName[name] = f
	return f, nil
}

func errFolder() *refusal {
	return &refusal{kind: edit.PathNotAllowed, problem: "it is a folder, not a file", hint: "name a file in it", cause: syscall.EISDIR}
}

func (t *tree) tooLarge() *refusal {
	return refuse(edit.LimitExceeded, fmt.Sprintf("the file is larger than %d bytes", t.opts.maxFileBytes()), "raise the limit with --max-file-bytes")
}

// open is find for a file that is then read.
func (t *tree) open(name string) (*file, error) {
	f, err := t.find(name)
	if err == nil && !f.loaded {
		t.load([]*file{f})
	}
	if err == nil {
		err = f.readErr
	}
	if errors.Is(err, fs.ErrPermission) {
		return nil, &refusal{kind: edit.PathNotAllowed, problem: "permission is denied", hint: "change its permissions, or leave it out", cause: err}
	}
	return f, err
}

// load reads files side by side.
func (t *tree) load(files []*file) {
	_ = parallel.Each(len(files), t.root.workers(), func(i int) error {
		files[i].readErr = t.read(files[i]) // an error counts when an edit needs the file
		return nil
	})
	for _, f := range files {
		if f.loaded = true; f.content == nil || t.root.disk == nil || t.root.rehearsed != nil {
			continue
		}
		key := [2]int64{f.info.Size(), f.info.ModTime().UnixNano()}
		for _, other := range t.bySize[key][:min(len(t.bySize[key]), 64)] {
			if os.SameFile(f.info, other.info) && other.content != nil && other.origin == other {
				f.content = other.content
			}
		}
		t.bySize[key] = append(t.bySize[key], f)
	}
}

func (t *tree) read(f *file) (err error) {
	state, rehearsed := t.root.rehearsed[f.path]
	switch {
	case rehearsed:
		f.was = state
	case f.info == nil || f.info.IsDir():
	case f.info.Size() > int64(t.opts.maxFileBytes()):
		return t.tooLarge()
	default:
		f.was, err = journal.ReadState(t.fs, f.path, f.info)
	}
	if err == nil && f.was.Exists {
		f.content = &content{State: f.was, origin: f}
		if f.set(f.was.Data); f.searched && f.doc != nil {
			f.doc.Index()
		}
	}
	return err
}

// set starts the content anew from its bytes.
func (c *content) set(data string) {
	c.Data, c.size, c.doc, c.done = data, len(data), nil, nil
	if text, encoding, ok := textenc.Decode(data); ok {
		c.doc, c.encoding = match.New(text), encoding
	}
}

func newContent(data string) *content {
	c := &content{State: journal.State{Exists: true, Mode: 0o666, User: -1, Group: -1}, fresh: true}
	c.set(data)
	return c
}

func (c *content) bytes() string {
	if c.doc == nil {
		return c.Data
	}
	return c.encoding.Encode(c.doc.String())
}

// exists refuses a file that is not there.
func (f *file) exists() error {
	switch {
	case f.content != nil:
		return nil
	case f.info != nil && f.info.IsDir():
		return errFolder()
	}
	return refuse(edit.FileNotFound, "there is no such file", "check the path, or create the file first")
}

// text refuses a file that is not there, or is binary.
func (f *file) text() error {
	if err := f.exists(); err != nil || f.doc != nil {
		return err
	}
	return refuse(edit.NotText, "it is a binary file", "only text can be edited; leave it out")
}
