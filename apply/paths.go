package apply

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/afero"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

const mostLinks = 40

func notAllowed(problem string) *refusal {
	return refuse(edit.PathNotAllowed, problem, "edit only the project's own files, by their paths below the root")
}

// resolve returns the one path, with no links in it, that a name leads to, and what is there.
func (t *tree) resolve(name string) (at string, info fs.FileInfo, err error) {
	if problem := misspelt(name); problem != "" {
		return "", nil, notAllowed(problem)
	}
	name, inside := t.root.relative(name)
	at = "."
	for rest, links := name, 0; inside && rest != ""; {
		var part string
		switch part, rest, _ = strings.Cut(rest, "/"); {
		case part == "" || part == ".":
			continue
		case part == "..":
			at, inside = path.Dir(at), at != "."
			continue
		case isGit(part):
			return "", nil, notAllowed("the path leads into .git")
		}
		next := path.Join(at, part)
		if info, err = t.lstat(next); err != nil {
			return "", nil, err
		}
		if info == nil || info.Mode()&fs.ModeSymlink == 0 {
			at = next
			continue
		}
		reader, ok := t.root.fs.(afero.LinkReader)
		if links++; !ok || links > mostLinks {
			return "", nil, notAllowed("the path leads through links that cannot be followed")
		}
		target, err := reader.ReadlinkIfPossible(next)
		if err != nil {
			return "", nil, err
		}
		if target = filepath.ToSlash(target); isAbsolute(target) {
			at = "."
		}
		target, inside = t.root.relative(target)
		rest = target + "/" + rest
	}
	switch {
	case !inside:
		return "", nil, notAllowed("the path leads outside the root")
	case t.stateDir != "" && within(at, t.stateDir):
		return "", nil, notAllowed("the path leads into editblock's state folder")
	case matchesAny(t.opts.Deny, path.Clean(name), foldsCase) || matchesAny(t.opts.Deny, at, foldsCase):
		return "", nil, notAllowed("the path is denied")
	}
	info, err = t.lstat(at)
	if allowed := t.allows(path.Clean(name)) && t.allows(at); err == nil && !allowed && (info == nil || !info.IsDir()) {
		return "", nil, notAllowed("the path is not among those allowed: " + strings.Join(t.opts.Allow, ", "))
	}
	return at, info, err
}

// misspelt says why no file can have the name, or returns "".
func misspelt(name string) string {
	switch {
	case strings.Contains(name, "\n") || strings.ContainsFunc(name, phrase.Control):
		return "the path holds control characters"
	case name == "~" || strings.HasPrefix(name, "~/") || runtime.GOOS != "windows" && len(name) > 2 && name[1:3] == ":/":
		return "the path leads outside the root"
	case runtime.GOOS == "windows" && strings.ContainsAny(name[len(filepath.VolumeName(name)):], `:\`):
		return "the path holds a colon or a backslash"
	case len(name) > 4096 || len(name) > 255 && slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > 255 }):
		return "the path is too long"
	}
	return ""
}

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// relative takes the root off an absolute name.
func (r *Root) relative(name string) (string, bool) {
	if !isAbsolute(name) {
		return name, true
	}
	for _, dir := range [...]string{r.dir, r.given} {
		if rest, ok := strings.CutPrefix(name+"/", strings.TrimSuffix(filepath.ToSlash(dir), "/")+"/"); ok && dir != "" {
			return strings.TrimSuffix(rest, "/"), true
		}
	}
	return "", false
}

// isGit also knows the spellings that Windows and macOS take for ".git".
func isGit(part string) bool {
	part = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, part)
	part, _, _ = strings.Cut(part, ":")
	part = strings.TrimRight(part, ". ")
	return strings.EqualFold(part, ".git") || strings.EqualFold(part, "git~1")
}

func within(name, dir string) bool { return strings.HasPrefix(name+"/", dir+"/") }

// foldsCase says that names which differ in case are usually one file here.
const foldsCase = runtime.GOOS == "darwin" || runtime.GOOS == "windows"

func (t *tree) allows(name string) bool {
	return len(t.opts.Allow) == 0 || matchesAny(t.opts.Allow, name, false)
}

func matchesAny(patterns []string, name string, fold bool) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if pattern = path.Clean(pattern); fold {
			pattern, name = strings.ToLower(pattern), strings.ToLower(name)
		}
		return doublestar.MatchUnvalidated(pattern, name) || within(name, pattern)
	})
}

// list returns the names in a folder that edits may reach.
func (t *tree) list(dir string) (names []string, err error) {
	infos, err := afero.ReadDir(t.root.fs, dir)
	for _, entry := range infos {
		name := path.Join(dir, entry.Name())
		t.infos[name] = entry
		_, info, err := t.resolve(name)
		if _, refused := errors.AsType[*refusal](err); refused || info == nil {
			continue
		}
		if names = append(names, entry.Name()); entry.IsDir() {
			names[len(names)-1] += "/"
		}
	}
	return names, err
}
