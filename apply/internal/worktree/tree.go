// Package worktree holds the root in memory, as the edits so far leave it. It
// reads each file once, and writes nothing.
package worktree

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"strings"

	"github.com/spf13/afero"
	"golang.org/x/text/encoding"

	"github.com/editblock/editblock/apply/internal/confine"
	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/notebook"
	"github.com/editblock/editblock/internal/parallel"
)

// Config says which files a tree holds.
type Config struct {
	Fs           afero.Fs
	Rules        confine.Rules
	MaxFileBytes int
	// Workers is how many files may be read at once.
	Workers int
	// AllowPrivate says that no file is private.
	AllowPrivate bool
	// Encoding is that of the files that are not UTF-8, or nil.
	Encoding encoding.Encoding
}

// A Tree is the root as the edits so far leave it. It is for one goroutine at a time.
type Tree struct {
	// WantsCells, if set, says whether a notebook that is being read is to be seen as the text of its cells.
	WantsCells func(f *File, cells string) bool

	*confine.Resolver
	config Config
	// byName has each spelling, and byPath each resolved path.
	byName, byPath map[string]*File
	// byStamp groups the files that may be hard links to each other.
	byStamp map[stamp][]*File
	files   []*File
	// own and ignored are nil until the root has been walked, and paths has the files of both.
	own, ignored *listing
	paths        []string
	// listed has the names in each folder that has been read, and folded the same by their folded form.
	listed map[string][]string
	folded map[string]map[string]string
}

// A stamp is what two names for one file have in common.
type stamp struct{ size, modified int64 }

// New returns a tree that has read nothing yet.
func New(config Config) *Tree {
	return &Tree{
		Resolver: confine.New(config.Fs, config.Rules),
		config:   config,
		byName:   make(map[string]*File),
		byPath:   make(map[string]*File),
		listed:   make(map[string][]string),
		folded:   make(map[string]map[string]string),
		byStamp:  make(map[stamp][]*File),
	}
}

// Files returns the files that have been asked for, in that order.
func (t *Tree) Files() []*File { return t.files }

// Known returns the file that has been asked for by this name, or nil.
func (t *Tree) Known(name string) *File { return t.byName[name] }

// Find returns the file that a name leads to, which need not exist or be read yet.
func (t *Tree) Find(name string) (*File, error) {
	if f := t.byName[name]; f != nil {
		return f, nil
	}
	if name == "" {
		return nil, miss.NoPath
	}
	resolved, info, err := t.Resolve(name)
	switch {
	case err != nil:
		return nil, err
	case resolved == "." || strings.HasSuffix(name, "/"):
		return nil, miss.IsFolder
	case info != nil && !info.IsDir() && !info.Mode().IsRegular():
		return nil, miss.IsSpecial
	}
	f := t.byPath[resolved]
	if f == nil {
		f = &File{Path: resolved, info: info, LastEdit: -1}
		t.byPath[resolved], t.files = f, append(t.files, f)
	}
	if !t.config.AllowPrivate && (filekind.Private(name) || filekind.Private(resolved)) {
		f.Private = true
	}
	t.byName[name] = f
	return f, nil
}

// Open is Find for a file that is then read.
func (t *Tree) Open(name string) (*File, error) {
	f, err := t.Find(name)
	if err == nil && !f.loaded {
		t.load([]*File{f})
	}
	if err == nil {
		err = f.readErr
	}
	if errors.Is(err, fs.ErrPermission) {
		return nil, miss.NoPermission
	}
	return f, err
}

// Prefetch reads files side by side. names yields each with whether it will be
// searched, since its index is best built at the same time. An error waits for Open.
func (t *Tree) Prefetch(names iter.Seq2[string, bool]) {
	defer t.useFastView()()
	first := len(t.files)
	for name, searched := range names {
		if f, err := t.Find(name); err == nil && searched {
			f.searched = true
		}
	}
	t.load(t.files[first:])
}

// useFastView serves a burst of reads; see [rootfs.FastView].
func (t *Tree) useFastView() (done func()) {
	view, closeView := rootfs.FastView(t.config.Fs)
	t.Fs = view
	return func() {
		closeView()
		t.Fs = t.config.Fs
	}
}

func (t *Tree) load(files []*File) {
	_ = parallel.Each(len(files), t.config.Workers, func(i int) error {
		files[i].readErr = t.read(files[i]) // an error counts when an edit needs the file
		return nil
	})
	for _, f := range files {
		f.loaded = true
		if f.Content != nil {
			t.shareHardLinks(f)
		}
	}
}

func (t *Tree) read(f *File) (err error) {
	if f.info == nil || f.info.IsDir() {
		return nil
	}
	if f.info.Size() > int64(t.config.MaxFileBytes) {
		return miss.TooLarge{Limit: t.config.MaxFileBytes}
	}
	if f.Was, err = journal.ReadState(t.Fs, f.Path, f.info); err != nil {
		return err
	}
	if len(f.Was.Data) > miss.MaxFileLines && lines.Count(f.Was.Data) > miss.MaxFileLines {
		return miss.FileTooLong
	}
	f.Content = &Content{State: f.Was, origin: f, legacy: t.config.Encoding}
	f.Set(f.Was.Data)
	if t.WantsCells != nil && f.Doc != nil && filekind.Ext(f.Path) == "ipynb" {
		t.showCells(f)
	}
	if f.searched && f.Doc != nil {
		f.Doc.Index()
	}
	return nil
}

// shareHardLinks gives f the content of an earlier name for the same file, if there is one.
func (t *Tree) shareHardLinks(f *File) {
	const maxCompared = 64 // files that were unpacked together may all have one stamp
	key := stamp{f.info.Size(), f.info.ModTime().UnixNano()}
	others := t.byStamp[key]
	for _, other := range others[:min(len(others), maxCompared)] {
		if os.SameFile(f.info, other.info) && other.Content != nil && other.origin == other {
			f.Content = other.Content
		}
	}
	t.byStamp[key] = append(others, f)
}

// CheckNotLink refuses a name that is a link itself: to delete or move it could
// mean the link or its target, f.
func (t *Tree) CheckNotLink(name string, f *File) error {
	dir, _, err := t.Resolve(path.Dir(name))
	if err != nil {
		return nil // the folder alone is denied, and the whole name has passed
	}
	info, _ := t.Lstat(path.Join(dir, path.Base(name)))
	if info != nil && info.Mode()&fs.ModeSymlink != 0 {
		return miss.IsLink{Target: f.Path}
	}
	return nil
}

// showCells puts the cells of a notebook in the place of its JSON, if they are wanted.
func (t *Tree) showCells(f *File) {
	n := notebook.Open(f.Path, f.Doc.String())
	if n == nil {
		return
	}
	if cells := n.Text(); t.WantsCells(f, cells) {
		f.Doc, f.Notebook = match.New(cells), n
	}
}
