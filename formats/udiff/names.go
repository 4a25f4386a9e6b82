package udiff

import (
	"cmp"
	"path"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// prefixes are the made-up folders that stand for "before" and "after".
var prefixes = [...][2]string{
	{"a/", "b/"}, {"i/", "w/"}, {"c/", "w/"}, {"c/", "i/"}, {"1/", "2/"}, {"original/", "modified/"},
}

const (
	backupSuffixes = " orig old bak backup "
	sideLabels     = " original modified old new before after "
)

// trees are the two folders that "diff -r" or "git diff --no-index" compared.
type trees struct {
	old, new string
	known    bool
}

// name works out which file a header means.
func (r *reader) name(h *header, f *gitdiff.File, raw rawHeader) {
	oldName, newName := f.OldName, f.NewName
	moved := f.IsRename || f.IsCopy
	if !moved || strings.HasPrefix(raw.git, oldName+" ") {
		oldName, newName = cutPrefixes(oldName, newName, h.created, h.deleted)
	}
	// Two names in a header that a program wrote are two folders; from a model they are a move.
	if printed := h.blob != "" || strings.Contains(raw.old, "\t"); printed || r.trees.known || moved || raw.git != "" {
		if !r.trees.known {
			r.trees = findTrees(f, raw, r.Line)
		}
		if r.trees.old != r.trees.new {
			oldName, newName = r.trees.cut(oldName), r.trees.cut(newName)
			h.tree = strings.TrimSuffix(r.trees.old, "/")
		}
		if printed && !moved && !h.created && !h.deleted && !isBackup(oldName, newName) {
			newName = oldName
		}
	}

	switch {
	case h.created || isBackup(oldName, newName) && !moved:
		h.path = newName
	case h.deleted || !moved && strings.HasPrefix(newName, oldName+"."):
		h.path = oldName
	case filekind.In(sideLabels, oldName) && filekind.In(sideLabels, newName) && oldName != newName:
		h.path = cmp.Or(r.Path, r.Default)
	case oldName != newName:
		h.path, h.newPath = oldName, newName
	case lines.HasAnyPrefix(f.OldName, "a/", "b/") && f.OldName == f.NewName:
		h.tree, h.path = oldName[:1], oldName[2:] // a real folder, or the same prefix twice
	default:
		h.path = oldName
	}
}

func isBackup(oldName, newName string) bool {
	suffix, ok := strings.CutPrefix(oldName, newName)
	return ok && (suffix == "~" || strings.HasPrefix(suffix, ".") && filekind.In(backupSuffixes, suffix[1:]))
}

func cutPrefixes(oldName, newName string, created, deleted bool) (string, string) {
	switch {
	case created && lines.HasAnyPrefix(newName, "b/", "w/") || created && strings.HasPrefix(newName, "a/") && oldName == devNull:
		return newName[2:], newName[2:]
	case deleted && lines.HasAnyPrefix(oldName, "a/", "i/"):
		return oldName[2:], oldName[2:]
	case "a/"+newName == oldName:
		return newName, newName
	case "b/"+oldName == newName:
		return oldName, oldName
	}
	for _, p := range prefixes {
		if strings.HasPrefix(oldName, p[0]) && strings.HasPrefix(newName, p[1]) {
			return oldName[len(p[0]):], newName[len(p[1]):]
		}
	}
	return oldName, newName
}

// findTrees learns the compared folders from the first header that names one
// file on both sides. Git names a new, deleted or moved file in one folder only,
// so for those it looks further down the diff.
func findTrees(f *gitdiff.File, raw rawHeader, at formats.Line) trees {
	for f.OldName == devNull || f.NewName == devNull || raw.git != "" && (f.IsNew || f.IsDelete || f.IsRename || f.IsCopy) {
		for ; !strings.HasPrefix(at.Text(), gitHeader); at = at.Next() {
			if at.Done() || !isBody(at.Text()) && !lines.HasAnyPrefix(at.Text(), "@@", `\`, "Binary files ") {
				return trees{known: true}
			}
		}
		var err error
		raw, at = readHeader(at)
		if f, err = raw.parse(); err != nil {
			return trees{known: true}
		}
	}
	oldName, newName := cutPrefixes(f.OldName, f.NewName, false, false)
	printed := f.OldOIDPrefix != "" || strings.Contains(raw.old, "\t") || raw.old == ""
	if !printed || path.Base(oldName) != path.Base(newName) {
		return trees{known: true}
	}
	for oldName != "" && newName != "" && path.Base(oldName) == path.Base(newName) && oldName != newName {
		oldName, _ = path.Split(strings.TrimSuffix(oldName, "/"))
		newName, _ = path.Split(strings.TrimSuffix(newName, "/"))
	}
	return trees{oldName, newName, true}
}

// cut removes the compared folder from name. Git drops the slash of an absolute
// folder everywhere but in "rename from" and "rename to".
func (t trees) cut(name string) string {
	for _, folder := range [...]string{t.old, t.new, "/" + t.old, "/" + t.new} {
		if rest, ok := strings.CutPrefix(name, folder); ok && len(folder) > 1 {
			return rest
		}
	}
	return name
}
