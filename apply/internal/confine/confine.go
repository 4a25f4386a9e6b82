// Package confine turns the names in a reply into paths below the root, and
// refuses those that lead anywhere else. A refusal is a [miss.Miss].
package confine

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/pattern"
	"github.com/editblock/editblock/apply/internal/rootfs"
)

// Rules say which paths edits may reach.
type Rules struct {
	// Dirs are the spellings of the root's absolute path, if it is on disk.
	Dirs []string
	// StateDir is the absolute path of the state folder, or "".
	StateDir string
	// Limits are the user's own.
	Limits pattern.Limits
	// Outer are those of a folder from which Below leads to the root.
	Outer pattern.Limits
	Below string
}

// A Resolver follows names through one file system. It looks at each path
// once, so it serves one plan, and one goroutine at a time.
type Resolver struct {
	// Fs may be swapped for a faster view of the same files.
	Fs    afero.Fs
	rules Rules
	// stateDir is the state folder's path, if it is inside the root.
	stateDir string
	infos    map[string]fs.FileInfo
	// repositories has the answers of inRepository.
	repositories map[string]bool
}

// New returns a resolver that has looked at nothing yet.
func New(files afero.Fs, rules Rules) *Resolver {
	r := &Resolver{Fs: files, rules: rules, infos: make(map[string]fs.FileInfo), repositories: make(map[string]bool)}
	if rules.StateDir != "" {
		r.stateDir, _ = r.relative(filepath.ToSlash(withoutLinks(rules.StateDir)))
	}
	return r
}

// withoutLinks follows the links in an absolute path, whose end need not exist yet.
func withoutLinks(name string) string {
	rest := ""
	for links := 0; links <= maxLinks && filepath.Dir(name) != name; {
		if resolved, err := filepath.EvalSymlinks(name); err == nil {
			return filepath.Join(resolved, rest)
		}
		target, err := os.Readlink(name)
		switch {
		case err != nil:
			name, rest = filepath.Dir(name), filepath.Join(filepath.Base(name), rest)
		case filepath.IsAbs(target):
			name, links = target, links+1
		default:
			name, links = filepath.Join(filepath.Dir(name), target), links+1
		}
	}
	return filepath.Join(name, rest)
}

// Lstat describes a path without following a link. For one that leads nowhere, it returns nil.
func (r *Resolver) Lstat(name string) (fs.FileInfo, error) {
	if info, ok := r.infos[name]; ok {
		return info, nil
	}
	info, err := rootfs.Lstat(r.Fs, name)
	if err == nil {
		r.infos[name] = info
	}
	return info, err
}

// Resolve returns the one path, with no links in it, that a name leads to, and
// what is there. The name and the path must both pass the rules.
func (r *Resolver) Resolve(name string) (resolved string, info fs.FileInfo, err error) {
	if err := checkSpelling(name); err != nil {
		return "", nil, err
	}
	name, inside := r.relative(name)
	if !inside {
		return "", nil, miss.OutsideRoot
	}
	if resolved, err = r.follow(name); err != nil {
		return "", nil, err
	}
	info, err = r.Lstat(resolved)
	isFolder := info != nil && info.IsDir()
	if err := cmp.Or(r.admit(resolved, isFolder), r.admit(path.Clean(name), isFolder), err); err != nil {
		return "", nil, err
	}
	if r.inRepository(path.Dir(resolved)) && resolved != "." {
		return "", nil, miss.InsideGit
	}
	return resolved, info, nil
}

// admit holds a clean path to the rules that need no look at the tree.
func (r *Resolver) admit(name string, isFolder bool) error {
	limits, outer, fromOuter := r.rules.Limits, r.rules.Outer, path.Join(r.rules.Below, name)
	switch {
	case r.stateDir != "" && within(name, r.stateDir):
		return miss.InsideState
	case limits.Denies(name, isFolder), outer.Denies(name, isFolder), outer.Denies(fromOuter, isFolder):
		return miss.Denied
	case !isFolder && !limits.Allows(name): // a folder may hold allowed files, whatever its own name
		return miss.NotAllowed{Patterns: limits.Allowed}
	case !isFolder && !outer.Allows(fromOuter):
		return miss.NotAllowed{Patterns: outer.Allowed}
	}
	return nil
}

const maxLinks = 40

// HasLinks reports whether a file system can show a symbolic link.
func HasLinks(files afero.Fs) bool {
	if wrapper, ok := files.(interface{ HasLinks() bool }); ok {
		return wrapper.HasLinks()
	}
	_, ok := files.(afero.Lstater)
	return ok
}

// follow walks a relative name part by part, and replaces each link with its target.
func (r *Resolver) follow(name string) (string, error) {
	at, links := ".", 0
	// There is no need to look for links where there can be none: in a file system
	// that knows of none, or on disk below a path that does not exist.
	hasLinks, onDisk, missing := HasLinks(r.Fs), len(r.rules.Dirs) > 0, false
	for rest := name; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		switch {
		case part == "" || part == ".":
			continue
		case part == ".." && at == ".":
			return "", miss.OutsideRoot
		case part == "..":
			at, missing = path.Dir(at), false
			continue
		case isGit(part):
			return "", miss.InsideGit
		}
		next := path.Join(at, part)
		if missing {
			r.infos[next] = nil
		}
		if missing || !hasLinks {
			at = next
			continue
		}
		info, err := r.Lstat(next)
		if err != nil {
			return "", err
		}
		if info == nil || info.Mode()&fs.ModeSymlink == 0 {
			at, missing = next, info == nil && onDisk
			continue
		}
		links++
		target, err := r.readLink(next, links)
		if err != nil {
			return "", err
		}
		if isAbsolute(target) {
			at = "."
		}
		target, inside := r.relative(target)
		if !inside {
			return "", miss.OutsideRoot
		}
		rest = target + "/" + rest
	}
	return at, nil
}

func (r *Resolver) readLink(name string, linksSoFar int) (string, error) {
	reader, ok := r.Fs.(afero.LinkReader)
	if !ok || linksSoFar > maxLinks {
		return "", miss.BrokenLinks
	}
	target, err := reader.ReadlinkIfPossible(name)
	return filepath.ToSlash(target), err
}

// relative takes the root off an absolute name. It reports false for one outside the root.
func (r *Resolver) relative(name string) (string, bool) {
	if !isAbsolute(name) {
		return name, true
	}
	for _, dir := range r.rules.Dirs {
		prefix := strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/"
		if rest, ok := strings.CutPrefix(name+"/", prefix); ok {
			return strings.TrimSuffix(rest, "/"), true
		}
	}
	return "", false
}

// List returns the names in a folder that edits may reach, with a slash after those of folders.
// The folder's path must be one that Resolve or List has returned.
func (r *Resolver) List(dir string) (names []string, err error) {
	if r.inRepository(dir) {
		return nil, nil
	}
	entries, err := afero.ReadDir(r.Fs, dir)
	for _, entry := range entries {
		switch {
		case !r.reaches(path.Join(dir, entry.Name()), entry):
		case entry.IsDir():
			names = append(names, entry.Name()+"/")
		default:
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// reaches is Resolve for an entry of a folder that has passed. It keeps nothing about a file, since there may be very many.
func (r *Resolver) reaches(name string, entry fs.FileInfo) bool {
	if entry.Mode()&fs.ModeSymlink != 0 {
		_, info, _ := r.Resolve(name)
		return info != nil
	}
	return checkSpelling(name) == nil && !isGit(entry.Name()) && r.admit(name, entry.IsDir()) == nil
}

// Names returns all the names in a folder. It is quicker than List, as it looks at no entry.
func (r *Resolver) Names(dir string) []string {
	if info, _ := r.Lstat(dir); info == nil || !info.IsDir() {
		return nil
	}
	folder, err := r.Fs.Open(dir)
	if err != nil {
		return nil // a folder that cannot be read has no names to offer
	}
	defer func() { _ = folder.Close() }() // nothing was written
	names, _ := folder.Readdirnames(-1)
	return names
}
