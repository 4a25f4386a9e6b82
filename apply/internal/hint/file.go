package hint

import (
	"fmt"
	"strings"
	"syscall"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
)

func (c Context) fileWords(m miss.Miss) words {
	switch m := m.(type) {
	case miss.NotAllowed:
		problem := "the path is not among those allowed: " + strings.Join(m.Patterns, ", ")
		return words{kind: edit.PathNotAllowed, problem: problem, hint: stayInside}
	case miss.NoSuchFile:
		return words{kind: edit.FileNotFound, problem: "there is no such file", hint: whereabouts(m)}
	case miss.TooLarge:
		problem := fmt.Sprintf("the file is larger than %d bytes", m.Limit)
		return words{kind: edit.LimitExceeded, problem: problem, hint: "raise the limit", cause: syscall.EFBIG}
	case miss.IsLink:
		problem := "it is a link, and links are not deleted or moved"
		return words{kind: edit.PathNotAllowed, problem: problem, hint: "name the file that it leads to, " + m.Target}
	case miss.TargetExists:
		problem := "the file exists already, so " + m.Source + " cannot take its place"
		return words{kind: edit.FileExists, problem: problem, hint: "delete it first, or choose another path"}
	case miss.FileInTheWay:
		problem := "the file " + m.Path + " is in the way of its folder"
		return words{kind: edit.FileExists, problem: problem, hint: "choose another path", cause: syscall.ENOTDIR}
	case miss.TwoFiles:
		return c.aboutEdit(edit.AmbiguousMatch,
			"does not settle its file, and fits both this one and "+m.Other,
			"write the file's whole path on a line of its own above the edit")
	case miss.StrayFolder:
		return words{
			kind: edit.NeedsAnswer, problem: "there is no such folder, and the path seems to mean " + m.Meant,
			hint: "give the new file's path exactly, from the root of the project",
		}
	case miss.StrayTwin:
		return words{
			kind: edit.FileExists, problem: "there is no such file, and the path seems to mean " + m.Existing,
			hint: "if that file is meant, give its path exactly; if a new one is, say so and give it a distinct path",
		}
	}
	return words{}
}

// whereabouts says where a file that does not exist may be.
func whereabouts(m miss.NoSuchFile) string {
	by := m.RemovedBy
	switch {
	case by != nil && by.NewPath != "":
		return "the edit" + atReplyLine(by.ReplyLine) + " moved it; use " + by.NewPath
	case by != nil:
		return "the edit" + atReplyLine(by.ReplyLine) + " deleted it"
	case len(m.Similar) > 0:
		return "did you mean " + strings.Join(m.Similar, " or ") + "?"
	}
	return "check the path, or create the file first"
}
