package remark

import (
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
)

var (
	removalStems = [...]string{"remov", "delet", "drop", "moved", "no longer", "entfern", "supprim", "elimin", "удал", "删除", "移除"}
	// A note starts with one of these verbs, and points at the code with one of these words.
	noteVerbs    = [...]string{"add", "insert", "put", "place", "paste", "change", "replace", "modify", "update", "remove", "delete", "keep"}
	notePointers = [...]string{"this", "these", "here", "line", "lines", "existing", "following", "includes", "imports", "top"}
	notePlaces   = [...]string{"in", "inside", "within", "after", "before"}
	noteMarks    = [...]string{"<--", "<-", "←", "⬅", "👈", "❌"}
)

// SpeaksOfRemoval reports whether a comment says that something is gone, or is to go.
func SpeaksOfRemoval(comment string) bool {
	return containsAny(strings.ToLower(comment), removalStems[:])
}

// IsNote reports whether a comment speaks to the reader of a reply, as "// add this line" and
// "# In app.py, below the imports:" do, and not to the reader of the file called name.
func IsNote(name, comment string) bool {
	text, commented := uncomment(name, lines.Trim(comment))
	if !commented || len(text) > maxRemarkBytes || filekind.Prose(name) && !strings.Contains(comment, "<!--") {
		return false
	}
	if lines.HasAnyPrefix(text, noteMarks[:]...) {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 {
		return false
	}
	leadsIn := strings.HasSuffix(text, ":")
	switch {
	case slices.Contains(noteVerbs[:], words[0]):
		points := slices.ContainsFunc(words[1:min(len(words), 4)], func(word string) bool { return slices.Contains(notePointers[:], word) })
		return points || leadsIn || len(words) == 1
	case slices.Contains(notePlaces[:], words[0]):
		return leadsIn || len(words) == 1 || len(words) > 1 && words[1] == "your" || len(pathname.InSentence(text)) > 0
	}
	return false
}

var (
	oldLabels = [...]string{"before", "old", "original", "current", "replace this", "change this", "instead of", "vorher", "avant", "antes", "было", "修改前"}
	newLabels = [...]string{"after", "new", "updated", "fixed", "with", "with this", "to this", "nachher", "après", "después", "depois", "стало", "修改后"}
)

// IsOldLabel reports whether the words of a comment are "Before", or their like.
func IsOldLabel(words string) bool { return slices.Contains(oldLabels[:], labelOf(words)) }

// IsNewLabel reports whether the words of a comment are "After", or their like.
func IsNewLabel(words string) bool { return slices.Contains(newLabels[:], labelOf(words)) }

// labelOf reduces words such as "❌ Old code (slow):" to "old".
func labelOf(words string) string {
	label, _, _ := strings.Cut(words, "(")
	label, _, _ = strings.Cut(label, ":")
	label = strings.ToLower(strings.TrimFunc(label, func(r rune) bool { return !unicode.IsLetter(r) }))
	return strings.TrimSuffix(strings.TrimSuffix(label, " code"), " version")
}
