package worktree

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/editblock/editblock/internal/lines"
)

// A twin is a path that does not exist, and is only another spelling of one that does.

// examplePrefixes start the paths in prompts, and models copy them.
var examplePrefixes = []string{"path/to/your/", "path/to/", "full/path/to/"}

// IsExample reports whether a path starts like the example in a prompt, and no such folder exists.
func (t *Tree) IsExample(name string) bool {
	return lines.HasAnyPrefix(name, examplePrefixes...) && !t.isFolder(name[:strings.Index(name, "/to/")+len("/to")])
}

func (t *Tree) isFolder(name string) bool {
	_, info, _ := t.Resolve(name)
	return info != nil && info.IsDir()
}

// existing returns the file at a path if there is one now, or nil.
func (t *Tree) existing(name string) *File {
	if _, info, _ := t.Resolve(name); info == nil && t.byPath[name] == nil {
		return nil // and it stays out of the list of files
	}
	if f, err := t.Open(name); err == nil && f.Content != nil {
		return f
	}
	return nil
}

// Original returns the existing file of which a path is a twin, or nil.
func (t *Tree) Original(twin string) *File {
	for _, name := range append(t.undecorated(twin), t.respelled(twin)) {
		if f := t.existing(name); name != twin && f != nil {
			return f
		}
	}
	return nil
}

// undecorated returns what is left of a path without each thing that a reply may have put in front.
func (t *Tree) undecorated(name string) (names []string) {
	// A label in a script with no spaces, or an emoji: "修改a.py".
	isLabel := func(r rune) bool { return r >= utf8.RuneSelf && !unicode.In(r, unicode.Latin, unicode.Mark) }
	first, _, _ := strings.Cut(name, "/")
	if i := strings.LastIndexFunc(first, isLabel); i >= 0 {
		names = append(names, strings.TrimSpace(strings.TrimLeftFunc(name[i:], isLabel)))
	}
	if _, rest, ok := strings.Cut(name, ":"); ok {
		names = append(names, strings.TrimSpace(rest))
	}
	// A chat's way to mention a file: "@src/a.py".
	if rest := strings.TrimLeft(name, "@#"); rest != name && !t.isFolder(first) {
		names = append(names, strings.TrimPrefix(rest, "/"))
	}
	if t.isFolder(path.Dir(name)) {
		return names // a new file in a real folder, however that is named
	}
	prefixes := append([]string{"a/", "b/"}, examplePrefixes...)
	for _, dir := range t.config.Rules.Dirs {
		prefixes = append(prefixes, filepath.Base(dir)+"/")
	}
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			names = append(names, rest)
		}
	}
	return append(names, undoubled(name))
}

// undoubled returns a path without each run of folders that repeats the run before it, as in "lib/shop/lib/shop/a.ex".
func undoubled(name string) string {
	const maxRun = 8
	var parts []string
	for part := range strings.SplitSeq(name, "/") {
		parts = append(parts, part)
		for run, n := 1, len(parts); run <= min(maxRun, n/2); run++ {
			if slices.Equal(parts[n-2*run:n-run], parts[n-run:]) {
				parts = parts[:n-run]
				break
			}
		}
	}
	return strings.Join(parts, "/")
}

// InRealFolder returns the path that a new file may mean if its own would make a folder like
// "@src" beside "src", or "lib/shop" once more inside "lib/shop". Otherwise it returns "".
func (t *Tree) InRealFolder(name string) string {
	dir := path.Dir(name)
	for dir != "." && !t.isFolder(dir) {
		dir = path.Dir(dir)
	}
	if dir == "." {
		if first, _, ok := strings.Cut(name, "/"); ok && len(first) > 1 && first[0] == '@' && t.isFolder(first[1:]) {
			return name[1:]
		}
		return ""
	}
	for run, ok := dir, true; ok; _, run, ok = strings.Cut(run, "/") {
		if rest, isDoubled := strings.CutPrefix(name, dir+"/"+run+"/"); isDoubled {
			return dir + "/" + rest
		}
	}
	return ""
}

// respelled returns a path with each part in the letter case and the Unicode form of the tree's.
func (t *Tree) respelled(name string) string {
	at := "."
	for part := range strings.SplitSeq(name, "/") {
		if t.isFolder(path.Join(at, part)) {
			at = path.Join(at, part)
			continue
		}
		actual, ok := t.foldedNames(at)[fold(part)]
		if !ok {
			return name
		}
		at = path.Join(at, actual)
	}
	return at
}

// foldedNames maps the folded form of each name in a folder to that name.
func (t *Tree) foldedNames(dir string) map[string]string {
	if t.folded[dir] == nil {
		t.folded[dir] = make(map[string]string)
		for _, name := range t.Names(dir) {
			t.folded[dir][fold(name)] = name
		}
	}
	return t.folded[dir]
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// sameFormat pairs the extensions that are two spellings of one format, or of nearly one.
var sameFormat = [][2]string{
	{".yaml", ".yml"}, {".html", ".htm"}, {".md", ".markdown"},
	{".ts", ".tsx"}, {".js", ".jsx"}, {".cpp", ".cc"}, {".h", ".hpp"},
}

// NearNames returns the existing files that a missing path may be a slip for, or as well a new
// copy of: with the extension spelled otherwise, or without leading folders that do not exist.
func (t *Tree) NearNames(missing string) (files []*File) {
	var names []string
	ext := path.Ext(missing)
	for _, pair := range sameFormat {
		if i := slices.Index(pair[:], ext); i >= 0 {
			names = append(names, strings.TrimSuffix(missing, ext)+pair[1-i])
		}
	}
	if first, rest, ok := strings.Cut(missing, "/"); ok && !t.isFolder(first) {
		for ; ok; _, rest, ok = strings.Cut(rest, "/") {
			names = append(names, rest)
		}
	}
	for _, name := range names {
		if f := t.existing(name); f != nil {
			files = append(files, f)
		}
	}
	return files
}

// InFolderNamed returns the files with the same name as f in those folders, beside f
// or at the top of the root, whose names are among words, also in the singular.
func (t *Tree) InFolderNamed(f *File, words []string) (files []*File) {
	for _, parent := range slices.Compact([]string{".", path.Dir(f.Path)}) {
		names := t.foldedNames(parent)
		for _, word := range words {
			folder := cmp.Or(names[word], names[word+"s"])
			if folder == "" || slices.Contains(strings.Split(f.Path, "/"), folder) {
				continue
			}
			if other := t.existing(path.Join(parent, folder, path.Base(f.Path))); other != nil {
				files = append(files, other)
			}
		}
	}
	return files
}

// SiblingsNamed returns the files beside f, and of its kind, whose names start one of words, which are in lower
// case. So "production" finds prod.yml beside dev.yml.
func (t *Tree) SiblingsNamed(f *File, words []string) (files []*File) {
	const minStem, maxStem = 3, 32 // bytes
	dir, ext := path.Dir(f.Path), strings.ToLower(path.Ext(f.Path))
	names := t.foldedNames(dir)
	for _, word := range words {
		for length := minStem; length <= min(len(word), maxStem); length++ {
			name := names[word[:length]+ext]
			if name == "" {
				continue
			}
			if other := t.existing(path.Join(dir, name)); other != nil && other != f {
				files = append(files, other)
			}
		}
	}
	return files
}

// HasKin reports whether the folder of a path has a file with the same extension.
func (t *Tree) HasKin(name string) bool {
	return slices.ContainsFunc(t.list(path.Dir(name)), func(other string) bool {
		return !strings.HasSuffix(other, "/") && path.Ext(other) == path.Ext(name)
	})
}
