package hint

import (
	"fmt"
	"io/fs"
	"syscall"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

const stayInside = "edit only the project's own files, by their paths below the root"

// A wording is the words for a miss that has no details.
type wording struct {
	reason        miss.Reason
	kind          edit.Kind
	problem, hint string
}

// fileReasons are about the file, and editReasons complete a sentence about the edit.
var fileReasons = []wording{
	{miss.NoPath, edit.PathMissing, "the edit names no file",
		"write the file's path on a line of its own above the edit"},
	{miss.OutsideRoot, edit.PathNotAllowed, "the path leads outside the root", stayInside},
	{miss.InsideGit, edit.PathNotAllowed, "the path leads into .git, or another folder of git's own", stayInside},
	{miss.InsideState, edit.PathNotAllowed, "the path leads into editblock's state folder", stayInside},
	{miss.BrokenLinks, edit.PathNotAllowed, "the path leads through links that cannot be followed", stayInside},
	{miss.Denied, edit.PathNotAllowed, "the path is denied", stayInside},
	{miss.ControlInPath, edit.PathNotAllowed, "the path holds control characters", stayInside},
	{miss.ColonInPath, edit.PathNotAllowed, "the path holds a colon or a backslash", stayInside},
	{miss.PathTooLong, edit.PathNotAllowed, "the path is too long", stayInside},
	{miss.ExamplePath, edit.PathMissing, "\"path/to/\" is only an example of a path",
		"write the file's real path, from the root of the project"},
	{miss.PathTooDeep, edit.LimitExceeded, "the path has more than 128 folders", "choose a shorter path"},
	{miss.FileTooLong, edit.LimitExceeded, "the file has more than 20 million lines", "leave it out"},
	{miss.IsFolder, edit.PathNotAllowed, "it is a folder, not a file", "name a file in it"},
	{miss.IsSpecial, edit.PathNotAllowed, "it is a pipe, a socket or a device, not a file", stayInside},
	{miss.IsBinary, edit.NotText, "it is a binary file", "only text can be edited; leave it out"},
	{miss.NoSuchFolder, edit.FileNotFound, "there is no such folder", "check the path"},
	{miss.Unsearched, edit.FileNotFound,
		"there is no such file, and the tree is too large or cannot be listed, so a path with that ending cannot be sought",
		"give the file's whole path; to make a new file, use an empty SEARCH, or a diff from /dev/null"},
	{miss.IsPrivate, edit.PathNotAllowed, "it is a private file, and is not read", "ask the user for what you need of it"},
	{miss.LeavesPrivate, edit.PathNotAllowed, "it is a private file, and its new name would not say so",
		"choose a name of the same kind, or leave it to the user"},
	{miss.NeedsEncoding, edit.NotText, "the file is not UTF-8, and the edit goes beyond ASCII",
		"the user must name the file's encoding with --encoding; until then, edit only lines of ASCII"},
	{miss.WritesLegacy, edit.NotText, "the new text is not UTF-8, and would leave the file with two encodings",
		"save the reply as UTF-8; --encoding is for files, not for replies"},
	{miss.NotInEncoding, edit.NotText, "the new text has a character that the file's encoding lacks",
		"write it as an escape, or check the name given with --encoding"},
	{miss.NotANotebook, edit.NotText, "it is a notebook, and the result would not be a notebook's JSON",
		"quote the code of a cell as the old text; give a new notebook as JSON, and all of an old one with \"# %%\" above each cell"},
	{miss.NoCells, edit.NotText, "it is no notebook, or other edits of the reply change its JSON", "edit it as text"},
	{miss.NoSuchCell, edit.FindNotFound, "the notebook has no such cell", "give a cell's id, or cell-N to count them from 0"},
	{miss.NoPermission, edit.PathNotAllowed, "permission is denied", "change its permissions, or leave it out"},
	{miss.ReadOnly, edit.PathNotAllowed, "the file is read-only", "make it writable, or leave it out"},
	{miss.Exists, edit.FileExists, "the file exists already",
		"to change it, quote the lines to replace; to create another, choose a new path"},
	{miss.FolderInTheWay, edit.FileExists, "a folder has that name", "name a file in it, or choose another name"},
	{miss.UnexpectedHash, edit.StaleContent, "it is not the content that was expected",
		"read the file again, and send the edits again"},
	{miss.ChangedSincePlan, edit.StaleContent, "it changed after the edits were planned",
		"read it again, and send the edits again"},
	{miss.ChangedSinceCommit, edit.StaleContent, "it changed after editblock wrote it, so undoing would lose that work",
		"put it back as it was written, and undo again"},
	{miss.ChangedSinceInterruption, edit.StaleContent,
		"it changed after the interruption, so rolling back would lose that work",
		"put it back as it was, or recover the other files and keep this one as it is"},
}

var editReasons = []wording{
	{miss.WritesNUL, edit.NotText, "would write NUL bytes", "only text can be written"},
	{miss.EditTooLong, edit.LimitExceeded, "has more than 2 million lines", "send only the lines that change"},
	{miss.EmptyOldText, edit.MalformedEdit, "is empty", "give the text to replace"},
	{miss.PatternNotFound, edit.FindNotFound, "matches nothing",
		"read the file, and correct the pattern; ^ and $ match at each line only after (?m)"},
	{miss.PatternFirstOnly, edit.MalformedEdit, "asks for its first match only",
		"give the number of matches, or ask for all"},
	{miss.Unquoted, edit.NeedsAnswer, "changes or removes lines of a private file that it does not quote",
		"only add lines to it, or leave that change to the user"},
	{miss.AddsAgain, edit.NeedsAnswer, "adds lines that the file has at that very place already",
		"leave it out if the change is made; to have them twice, quote the lines that are there"},
	{miss.GaveUp, edit.LimitExceeded,
		"cannot be placed in reasonable time, since the file repeats its lines so often, or has such long ones",
		"give line numbers, or quote a line that stands out, or send fewer edits at a time"},
}

func (c Context) reasonWords(m miss.Miss) words {
	reason, ok := m.(miss.Reason)
	if !ok {
		return words{}
	}
	for _, w := range fileReasons {
		if w.reason == reason {
			return words{kind: w.kind, problem: w.problem, hint: w.hint, cause: causeOf(reason)}
		}
	}
	for _, w := range editReasons {
		if w.reason == reason {
			return c.aboutEdit(w.kind, w.problem, w.hint)
		}
	}
	e := c.edit()
	if reason == miss.RangeOutsideFile {
		length := phrase.Count(c.Doc.Len(), "line")
		if e.EndLine == e.StartLine-1 {
			return c.aboutEdit(edit.PositionOutOfRange,
				fmt.Sprintf("inserts after line %d, and the file has %s", e.EndLine, length),
				fmt.Sprintf("insert after a line from 0, the top, to %d, the end", c.Doc.Len()))
		}
		return c.aboutEdit(edit.PositionOutOfRange,
			fmt.Sprintf("is for lines %d to %d, and the file has %s", e.StartLine, e.EndLine, length),
			"count lines from 1, with both ends included, in the file as the edits before leave it")
	}
	return c.aboutEdit(edit.MalformedEdit, fmt.Sprintf("has the unknown type %q", e.Type),
		"use one of the types of package edit")
}

// causeOf returns the error that errors.Is finds in the conflict, beyond its kind.
func causeOf(reason miss.Reason) error {
	switch reason {
	case miss.IsFolder:
		return syscall.EISDIR
	case miss.NoPermission, miss.ReadOnly:
		return fs.ErrPermission
	}
	return nil
}
