package worktree

import (
	"io/fs"
	"path"
	"slices"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/parallel"
	"github.com/editblock/editblock/internal/textenc"
)

// A Change is what a commit writes for one file.
type Change struct {
	journal.Entry
	File *File
	// From is the file whose content moved to this new path, or nil.
	From *File
	// Added and Removed count lines. For a binary file, both are 0.
	Added, Removed int
}

// Changes returns the changes to those of files that differ from what was read.
func (t *Tree) Changes(files []*File) []Change {
	workers := t.config.Workers
	if slices.ContainsFunc(files, (*File).holdsAnother) {
		workers = 1 // two names may share a content
	}
	changes := make([]Change, len(files))
	_ = parallel.Each(len(files), workers, func(i int) error {
		changes[i] = files[i].change()
		return nil // nothing here can fail
	})
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Old == c.New })
}

// holdsAnother reports whether the content was read from another path.
func (f *File) holdsAnother() bool { return f.Content != nil && f.origin != nil && f.origin != f }

func (f *File) change() Change {
	c := Change{File: f, Entry: journal.Entry{Path: f.Path, Old: f.Was}}
	before := f.Was.Data
	if f.Content != nil {
		c.New, c.Fresh = f.State, f.DefaultMode
		c.New.Data = f.Bytes()
		c.Hash = journal.Hash(c.New.Data)
	}
	if !f.Was.Exists && f.holdsAnother() && f.origin.Content == nil {
		c.From, before = f.origin, f.origin.Was.Data
	}
	if f.IsText() && f.Data == before {
		c.Added, c.Removed = f.Doc.CountChanges() // it need not look at the lines that stayed
	} else {
		c.Added, c.Removed = CountChanges(before, c.New.Data)
	}
	return c
}

// CountChanges returns how many lines are added and removed between two contents of a file.
func CountChanges(before, after string) (added, removed int) {
	oldText, _, oldIsText := textenc.Decode(before)
	newText, _, newIsText := textenc.Decode(after)
	switch {
	case !oldIsText || !newIsText:
		return 0, 0
	case oldText == "" || newText == "":
		return lines.Count(newText), lines.Count(oldText)
	}
	for _, c := range linediff.Changes(lines.Split(oldText), lines.Split(newText)) {
		added, removed = added+c.BEnd-c.B, removed+c.AEnd-c.A
	}
	return added, removed
}

// CheckWritable checks that a file may change, and that a new one has room in
// the tree as the edits leave it. folders remembers the parents that are sound.
func (t *Tree) CheckWritable(f *File, folders map[string]bool) error {
	if f.Was.Exists && t.readOnly(f.Was.Mode) {
		return miss.ReadOnly
	}
	if f.Was.Exists || f.Content == nil {
		return nil
	}
	if f.MayBeStray {
		return miss.Unsearched
	}
	if f.info != nil && f.info.IsDir() && !t.emptied(f.Path) {
		return miss.FolderInTheWay
	}
	for dir := path.Dir(f.Path); dir != "." && !folders[dir]; dir = path.Dir(dir) {
		info, err := t.Lstat(dir)
		if err != nil {
			return err
		}
		isFile := info != nil && !info.IsDir()
		if parent := t.byPath[dir]; parent != nil && parent.loaded && parent.readErr == nil {
			isFile = parent.Content != nil
		}
		if isFile {
			return miss.FileInTheWay{Path: dir}
		}
		folders[dir] = true
	}
	return nil
}

// readOnly spares files in memory that have no mode at all, as afero.MemMapFs makes them.
func (t *Tree) readOnly(mode fs.FileMode) bool {
	onDisk := len(t.config.Rules.Dirs) > 0
	return mode&0o200 == 0 && (mode != 0 || onDisk)
}

// emptied reports whether the edits delete all that a folder holds, and so the folder.
func (t *Tree) emptied(dir string) bool {
	entries, err := afero.ReadDir(t.Fs, dir)
	if err != nil || len(entries) == 0 {
		return false
	}
	stays := func(entry fs.FileInfo) bool {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() {
			return !t.emptied(name)
		}
		f := t.byPath[name]
		return f == nil || f.LastEdit < 0 || f.Content != nil
	}
	return !slices.ContainsFunc(entries, stays)
}
