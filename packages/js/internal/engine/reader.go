//go:build js && wasm

package main

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall/js"
	"testing/fstest"

	"github.com/editblock/editblock/edit"
)

// A readerFS is a file system that asks the host's reader for each file, once.
// It can be listed only if the host has given the paths too.
type readerFS struct {
	reader js.Value
	// answers has an entry for each path that is settled: nil where there is nothing.
	answers map[string]*fstest.MapFile
	// folders has the entries of those that are known, which are nil if they cannot be listed.
	folders map[string][]fs.DirEntry
}

func newReaderFS(reader js.Value) *readerFS {
	folders := map[string][]fs.DirEntry{".": nil}
	if paths := reader.Get("paths"); paths.Type() == js.TypeString {
		folders = foldersFrom(paths.String())
	}
	return &readerFS{reader, make(map[string]*fstest.MapFile), folders}
}

// expect settles the folders on the way to each edit's file as absent, unless they are listed.
// The planner looks at them for links, but a reader is only to be asked for files.
func (r *readerFS) expect(edits ...edit.Edit) {
	files := make(map[string]bool)
	for _, e := range edits {
		files[path.Clean(e.Path)], files[path.Clean(e.NewPath)] = true, true
	}
	for file := range files {
		for _, folder := range foldersOf(file) {
			isNamed := func(e fs.DirEntry) bool { return e.Name() == path.Base(folder) }
			if !files[folder] && r.answers[folder] == nil && !slices.ContainsFunc(r.folders[path.Dir(folder)], isNamed) {
				r.answers[folder] = nil
			}
		}
	}
}

// foldersOf returns the folders above a file, also with the first name taken off,
// as the planner takes off a diff's prefix: for "a/src/x.go" they are a/src, src and a.
func foldersOf(file string) (folders []string) {
	const maxDepth = 256 // so that a hostile path costs little
	for dir := path.Dir(file); dir != path.Dir(dir) && len(folders) < 2*maxDepth; dir = path.Dir(dir) {
		folders = append(folders, dir)
		_, rest, nested := strings.Cut(dir, "/")
		if nested {
			folders = append(folders, rest)
		}
	}
	return folders
}

func (r *readerFS) Open(name string) (fs.File, error) {
	if entries, ok := r.folders[name]; ok {
		return openFolder{name, entries}, nil
	}
	file, settled := r.answers[name]
	if !settled && fs.ValidPath(name) {
		file = r.ask(name)
		r.answers[name] = file
	}
	if file == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return fstest.MapFS{name: file}.Open(name)
}

// ask waits for the reader, whose answer is a file's text, true for a folder, or null.
func (r *readerFS) ask(name string) *fstest.MapFile {
	answers := make(chan js.Value, 1)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answers <- args[0]
		return nil
	})
	defer receive.Release()
	r.reader.Invoke(name, receive)
	answer := <-answers
	switch answer.Type() {
	case js.TypeString:
		return &fstest.MapFile{Data: []byte(answer.String()), Mode: 0o644}
	case js.TypeBoolean:
		return &fstest.MapFile{Mode: fs.ModeDir | 0o755}
	}
	return nil
}
