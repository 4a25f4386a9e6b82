package apply

import (
	"errors"
	"fmt"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

// These keep a conflict's text under 2,000 characters.
const (
	longestPath    = 200
	longestProblem = 300
	longestHint    = 1400
)

// A refusal is a conflict that does not yet know its file and its edit.
type refusal struct {
	kind          edit.Kind
	problem, hint string
	candidates    []int
	cause         error
	// file is set if the refusal concerns another than the edit's own.
	file string
	// located says that problem names the reply line.
	located bool
}

func refuse(kind edit.Kind, problem, hint string) *refusal {
	return &refusal{kind: kind, problem: problem, hint: hint}
}

func (r *refusal) Error() string { return r.problem }

func (r *refusal) about(name string, index, replyLine int) *edit.Conflict {
	message := phrase.Clip(r.problem, longestProblem)
	if name != "" {
		message = phrase.Clip(name, longestPath) + ": " + message
	}
	return &edit.Conflict{
		Kind: r.kind, File: name, Edit: index, ReplyLine: replyLine, Message: message,
		Hint: phrase.Clip(r.hint, longestHint), Candidates: append([]int{}, r.candidates...), Err: r.cause,
	}
}

// attribute makes a conflict of a refusal that concerns no edit.
func attribute(err error, name string) error {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.about(name, -1, 0)
	}
	return err
}

// subject names an edit's old text in a message.
func subject(e *edit.Edit) string {
	what := "old text"
	switch {
	case e.Type == edit.Hunk:
		what = "hunk"
	case e.Type == edit.Regex:
		what = "pattern"
	case e.Type != edit.Replace:
		what = "edit"
	case !e.Literal:
		what = "SEARCH"
	}
	return fmt.Sprintf("the %s at reply line %d", what, e.ReplyLine)
}

func notFoundKind(e *edit.Edit) edit.Kind {
	if e.Type == edit.Hunk || e.Type == edit.Delete {
		return edit.HunkContextMismatch
	}
	return edit.FindNotFound
}
