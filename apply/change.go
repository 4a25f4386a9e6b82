package apply

import (
	"io/fs"
	"slices"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/worktree"
)

// An Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Modify Action = "modify"
	Delete Action = "delete"
	Rename Action = "rename"
)

// A Change is all that happens to one file.
type Change struct {
	// Path is relative to the root, with slashes, and with no link in it.
	Path   string `json:"path"`
	Action Action `json:"action"`
	// From is the path of a renamed file before.
	From string `json:"from,omitempty"`
	// Hash is the SHA-256 of New, or "" for a deleted file.
	Hash string `json:"contentHash"`
	// Added and Removed count lines, as a diff would show them. For a binary file, both are 0.
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Private says that the file holds credentials, so that its bytes are for the caller alone.
	Private bool `json:"-"`
	// Old and New are the file's bytes.
	Old     string      `json:"-"`
	New     string      `json:"-"`
	OldMode fs.FileMode `json:"-"`
	NewMode fs.FileMode `json:"-"`
}

func actionOf(e journal.Entry) Action {
	switch {
	case !e.Old.Exists:
		return Create
	case !e.New.Exists:
		return Delete
	}
	return Modify
}

func changeOf(c worktree.Change) Change {
	return Change{
		Path: c.Path, Action: actionOf(c.Entry), Hash: c.Hash, Added: c.Added, Removed: c.Removed,
		Old: c.Old.Data, New: c.New.Data, OldMode: c.Old.Mode, NewMode: c.New.Mode,
		Private: c.File.Private,
	}
}

// changesOf shows a content that left one path for a new one as a single rename.
func changesOf(changes []worktree.Change) []Change {
	list := make([]Change, 0, len(changes))
	moved := make(map[string]bool)
	for _, c := range changes {
		change := changeOf(c)
		if from := c.From; from != nil && !moved[from.Path] {
			change.Action, change.From = Rename, from.Path
			change.Old, change.OldMode = from.Was.Data, from.Was.Mode
			moved[from.Path] = true
		}
		list = append(list, change)
	}
	return slices.DeleteFunc(list, func(c Change) bool { return moved[c.Path] })
}
