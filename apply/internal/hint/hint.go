// Package hint puts misses and repairs into words. It is the one place where
// the applier's messages are made.
//
// A message says what happened and where. Its hint says what to do, and quotes
// the file where that helps.
package hint

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

// These keep a conflict's text under 2,000 characters.
const (
	maxPathBytes    = 200
	maxProblemBytes = 300
	maxHintBytes    = 1400
)

// A Context is what a miss is about.
type Context struct {
	// Name is the file, as the reply spells it.
	Name string
	// Edits are the reply's, and Index picks the one that missed, or is -1 for none.
	Edits []edit.Edit
	Index int
	// Doc is the text that the miss's positions count in, if there is one.
	Doc *match.Doc
	// Brief leaves out the hints that take a search.
	Brief bool
	// Private leaves out all that a hint quotes, which is whatever follows its first line.
	Private bool
}

// words are a miss in words.
type words struct {
	kind edit.Kind
	// problem says what is wrong. With a subject, such as "hunk", it completes a
	// sentence that starts "the hunk at reply line 3".
	subject, problem string
	hint             string
	candidates       []int
	cause            error
}

// Conflict returns the conflict that says a miss.
func (c Context) Conflict(m miss.Miss) edit.Conflict {
	if other, ok := m.(miss.InFile); ok {
		c.Name, m = other.Name, other.Cause
	}
	w := c.wordsFor(m)
	if c.Private && strings.Contains(w.hint, "\n") {
		w.hint = "it is a private file, so its lines are not shown; only add lines to it, or leave the change to the user"
	}
	line := 0
	if c.Index >= 0 {
		line = c.edit().ReplyLine
	}
	message := w.problem
	switch {
	case w.subject != "":
		message = "the " + w.subject + atReplyLine(line) + " " + message
	case line > 0:
		message += fmt.Sprintf(" (reply line %d)", line)
	}
	message = phrase.Clip(message, maxProblemBytes)
	if c.Name != "" {
		message = phrase.Clip(c.Name, maxPathBytes) + ": " + message
	}
	return edit.Conflict{
		Kind: w.kind, File: c.Name, Edit: c.Index, ReplyLine: line, Message: message,
		Hint: phrase.Clip(w.hint, maxHintBytes), Candidates: append([]int{}, w.candidates...), Err: w.cause,
	}
}

// About returns the conflict for a miss that concerns a file, and no edit.
func About(name string, m miss.Miss) edit.Conflict { return Context{Name: name, Index: -1}.Conflict(m) }

// wordsFor asks each family of misses. One that does not know the miss returns no kind.
func (c Context) wordsFor(m miss.Miss) words {
	for _, family := range [...]func(Context, miss.Miss) words{
		Context.reasonWords,
		Context.fileWords,
		Context.textWords,
		Context.shownWords,
		Context.baseWords,
	} {
		if w := family(c, m); w.kind != "" {
			return w
		}
	}
	return words{kind: edit.MalformedEdit, problem: m.Error(), hint: "send it in another form"}
}

func (c Context) edit() *edit.Edit { return &c.Edits[c.Index] }

// atReplyLine is empty for an edit that comes from no reply, such as a served tool's.
func atReplyLine(line int) string {
	if line < 1 {
		return ""
	}
	return " at reply line " + strconv.Itoa(line)
}

// subject names the part of the edit that has to be found.
func (c Context) subject() string {
	e := c.edit()
	switch {
	case e.Type == edit.Hunk:
		return "hunk"
	case e.Type == edit.Regex:
		return "pattern"
	case e.Type != edit.Replace:
		return "edit"
	case e.Literal:
		return "old text"
	}
	return "SEARCH"
}

// aboutEdit returns words whose problem completes a sentence about the edit.
func (c Context) aboutEdit(kind edit.Kind, problem, hint string) words {
	return words{kind: kind, subject: c.subject(), problem: problem, hint: hint}
}
