// Package testtree lets tests set up and compare small trees of files.
package testtree

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spf13/afero"
)

// A Tree has the content of each file, by its path with slashes.
type Tree map[string]string

// In writes the tree into a file system, and returns that.
func (tree Tree) In(t testing.TB, fsys afero.Fs) afero.Fs {
	t.Helper()
	for name, text := range tree {
		Must(t, fsys.MkdirAll(filepath.Dir(name), 0o755))
		Must(t, afero.WriteFile(fsys, name, []byte(text), 0o644))
	}
	return fsys
}

// InMemory returns a file system that holds the tree.
func (tree Tree) InMemory(t testing.TB) afero.Fs {
	t.Helper()
	return tree.In(t, afero.NewMemMapFs())
}

// OnDisk returns a temporary folder that holds the tree.
func (tree Tree) OnDisk(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	tree.In(t, Dir(dir))
	return dir
}

// Dir returns a folder on disk as a file system.
func Dir(dir string) afero.Fs { return afero.NewBasePathFs(afero.NewOsFs(), dir) }

// Read returns the regular files of a file system.
func Read(t testing.TB, fsys afero.Fs) Tree {
	t.Helper()
	tree := Tree{}
	Must(t, afero.Walk(fsys, ".", func(name string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			var data []byte
			data, err = afero.ReadFile(fsys, name)
			tree[filepath.ToSlash(name)] = string(data)
		}
		return err
	}))
	return tree
}

// Check fails the test unless the file system holds exactly the tree.
func (tree Tree) Check(t testing.TB, fsys afero.Fs) {
	t.Helper()
	got := Read(t, fsys)
	names := maps.Clone(got)
	maps.Copy(names, tree)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		want, wanted := tree[name]
		if text, there := got[name]; there != wanted || text != want {
			t.Errorf("%s: got %.300q (exists: %v), want %.300q (exists: %v)", name, text, there, want, wanted)
		}
	}
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Main runs a package's tests with a state folder of their own.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "editblock-state-")
	if err == nil {
		err = os.Setenv("EDITBLOCK_STATE_DIR", dir)
	}
	if err != nil {
		panic(err)
	}
	code := m.Run()
	_ = os.RemoveAll(dir) // it is temporary anyway
	os.Exit(code)
}
