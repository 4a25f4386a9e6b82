package apply

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/pattern"
	"github.com/editblock/editblock/apply/internal/worktree"
)

// Files returns the path of a file, or those of the files below a folder that edits may reach. Below
// a folder it passes over links and, on disk, what git ignores. A refusal is an *[edit.Conflict].
func (r *Root) Files(name string, opts Options) ([]string, error) {
	config, err := r.treeConfig(opts)
	if err != nil {
		return nil, err
	}
	t := worktree.New(config)
	resolved, info, err := t.Resolve(name)
	switch {
	case err != nil:
		return nil, conflictAbout(name, err)
	case info == nil:
		return nil, &fs.PathError{Op: "find", Path: name, Err: fs.ErrNotExist}
	case !info.IsDir():
		return []string{resolved}, nil
	}
	return r.filesBelow(t, resolved, r.ignoresAbove(filepath.Join(r.dir, resolved)))
}

func (r *Root) filesBelow(t *worktree.Tree, dir string, ignores []ignoreFile) (files []string, err error) {
	names, err := t.List(dir)
	if err != nil {
		return nil, err
	}
	ignores = append(slices.Clip(ignores), readIgnores(filepath.Join(r.dir, dir))...)
	for _, name := range names {
		isFolder, name := strings.HasSuffix(name, "/"), path.Join(dir, name)
		switch info, _ := t.Lstat(name); {
		case isIgnored(ignores, filepath.Join(r.dir, name), isFolder):
		case isFolder:
			below, err := r.filesBelow(t, name, ignores)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		case info != nil && info.Mode().IsRegular():
			files = append(files, name)
		}
	}
	return files, nil
}

// An ignoreFile is the rules that git reads for a folder on disk.
type ignoreFile struct {
	dir   string
	rules pattern.List
}

func readIgnores(dir string) (ignores []ignoreFile) {
	for _, name := range []string{".git/info/exclude", ".gitignore"} {
		name = filepath.Join(dir, name)
		if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() && filepath.IsAbs(dir) {
			text, _ := os.ReadFile(name) // git too goes on without it
			ignores = append(ignores, ignoreFile{dir, pattern.Gitignore(string(text))})
		}
	}
	return ignores
}

// ignoresAbove returns those of the folders above dir, outermost first: up to the top
// of the repository, which may be above the root, or up to the root if there is none.
func (r *Root) ignoresAbove(dir string) (ignores []ignoreFile) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return ignores
		}
		if dir == filepath.Dir(dir) {
			return slices.DeleteFunc(ignores, func(file ignoreFile) bool { return len(file.dir) < len(r.dir) })
		}
		dir = filepath.Dir(dir)
		ignores = append(readIgnores(dir), ignores...)
	}
}

func isIgnored(ignores []ignoreFile, name string, isFolder bool) bool {
	for _, file := range slices.Backward(ignores) {
		below, _ := filepath.Rel(file.dir, name) // it is below
		if ignored, decided := file.rules.Decide(filepath.ToSlash(below), isFolder); decided {
			return ignored
		}
	}
	return false
}
