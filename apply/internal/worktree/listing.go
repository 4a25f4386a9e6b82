package worktree

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/pattern"
	"github.com/editblock/editblock/apply/internal/rootfs"
)

// These bound the walk of the root, in names. Git-ignored folders get little of it,
// since they are often huge, and a reply seldom means a file there.
const (
	maxOwnNames     = 500_000
	maxIgnoredNames = 20_000
)

// skippedFolders hold no files of the project's own.
var skippedFolders = []string{"node_modules", "__pycache__", ".venv", "venv", ".tox", ".cache"}

// A listing is the files below some folders, shallow ones first.
type listing struct {
	paths    []string
	complete bool
	// byBase has the paths by their last part, once withEnding has needed them.
	byBase map[string][]string
}

// A folder is one that a walk has yet to list, with the .gitignore files above it, outermost first.
type folder struct {
	path       string
	gitignores []gitignore
}

type gitignore struct {
	// prefix is the path of its folder, with a slash after it, or "".
	prefix string
	rules  pattern.List
}

// Paths lists the root's files as they were before the edits: shallow ones first, and those
// of git-ignored folders last. It is complete if it has all the files outside those folders.
func (t *Tree) Paths() (paths []string, complete bool) {
	t.walkRoot()
	return t.paths, t.own.complete
}

func (t *Tree) walkRoot() {
	if t.own != nil {
		return
	}
	defer t.useFastView()()
	var ignored []folder
	t.own = t.walk([]folder{{path: "."}}, maxOwnNames, &ignored)
	t.ignored = t.walk(ignored, maxIgnoredNames, nil)
	t.paths = slices.Concat(t.own.paths, t.ignored.paths)
}

// walk lists folders and those below them. If ignored is not nil, the git-ignored ones go there instead.
func (t *Tree) walk(folders []folder, maxNames int, ignored *[]folder) *listing {
	l := &listing{complete: true}
	for seen := 0; len(folders) > 0 && seen < maxNames; folders = folders[1:] {
		dir := folders[0]
		names, err := t.List(dir.path)
		// No edit can reach a file in a folder that is closed or gone.
		if err != nil && !errors.Is(err, fs.ErrPermission) && !rootfs.Absent(err) {
			l.complete = false
		}
		seen += len(names)
		if ignored != nil && slices.Contains(names, ".gitignore") {
			dir.gitignores = append(slices.Clip(dir.gitignores), t.readGitignore(dir.path))
		}
		for _, name := range names {
			base, isFolder := strings.CutSuffix(name, "/")
			switch below := (folder{path.Join(dir.path, base), dir.gitignores}); {
			case !isFolder:
				l.paths = append(l.paths, below.path)
			case slices.Contains(skippedFolders, base):
			case below.isIgnored():
				*ignored = append(*ignored, folder{path: below.path})
			default:
				folders = append(folders, below)
			}
		}
	}
	l.complete = l.complete && len(folders) == 0
	return l
}

// readGitignore gives no rules for a file that it cannot read, which only makes the walk longer.
func (t *Tree) readGitignore(dir string) gitignore {
	const maxBytes = 1 << 20
	name := path.Join(dir, ".gitignore")
	info, _ := t.Lstat(name)
	if info == nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return gitignore{}
	}
	text, _ := rootfs.Read(t.Fs, name, info.Size())
	return gitignore{strings.TrimSuffix(name, ".gitignore"), pattern.Gitignore(text)}
}

func (f folder) isIgnored() bool {
	for _, g := range slices.Backward(f.gitignores) {
		if ignored, decided := g.rules.Decide(f.path[len(g.prefix):], true); decided {
			return ignored
		}
	}
	return false
}

func (l *listing) withEnding(ending string) (paths []string) {
	if l.byBase == nil {
		l.byBase = make(map[string][]string, len(l.paths))
		for _, name := range l.paths {
			l.byBase[path.Base(name)] = append(l.byBase[path.Base(name)], name)
		}
	}
	suffix := "/" + ending
	for _, name := range l.byBase[path.Base(ending)] {
		if strings.HasSuffix(name, suffix) {
			paths = append(paths, name)
		}
	}
	return paths
}

// WithEnding returns the existing files whose paths end in the given parts, such as
// "ui/Tab.tsx" for "Tab.tsx". If there may be more than it can know of, it returns none.
func (t *Tree) WithEnding(ending string) []*File {
	files, _ := t.SearchEnding(ending)
	return files
}

// SearchEnding is WithEnding, and also tells "there is none" from "it could not search".
func (t *Tree) SearchEnding(ending string) (files []*File, searched bool) {
	const maxFiles = 2000 // each is read
	t.walkRoot()
	names, copies := t.own.withEnding(ending), t.ignored.withEnding(ending)
	// Beside the project's own files, the ignored ones count only if they all can.
	if len(names) == 0 || t.ignored.complete && len(names)+len(copies) <= maxFiles {
		names = append(names, copies...)
	}
	if !t.own.complete || len(names) > maxFiles {
		return nil, false
	}
	for _, name := range names {
		if f := t.existing(name); f != nil {
			files = append(files, f)
		}
	}
	return files, true
}

// list is List, done once for each folder. One that cannot be read is empty.
func (t *Tree) list(dir string) []string {
	names, ok := t.listed[dir]
	if !ok {
		names, _ = t.List(dir)
		t.listed[dir] = names
	}
	return names
}
