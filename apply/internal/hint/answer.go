package hint

import (
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/editblock/editblock/apply/internal/hunks"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/private"
)

// What the report says of an answered edit.
const (
	LeftOut      = "an answer left it out"
	PlacedByHand = "placed as the answer says"
)

// Skip is the answer that every question has.
var Skip = edit.Answer{Key: edit.Skip, Summary: "leave it out"}

// WhichPlace asks about old text that has several places.
func WhichPlace(path string) string {
	return "The text to change stands in " + path + " more than once. Which place is meant?"
}

// WhichReading asks about an edit that can be read in several ways.
func WhichReading(path string) string {
	return "This edit to " + path + " can be read in more than one way. Which is meant?"
}

// WhetherAgain asks about an insertion that is there already.
func WhetherAgain(path string) string {
	return path + " has these lines at this very place already. Add them again?"
}

// WhetherPrivate asks about a change to lines of a private file that the reply may never have seen.
func WhetherPrivate(path string) string {
	return path + " is a private file, and would lose lines that the reply does not quote. Is that meant?"
}

// WhetherStandIn asks about a value that the reply quotes, and replaces with a stand-in.
func WhetherStandIn(path string) string {
	return "A real value in " + path + " would give way to a stand-in. Is that meant?"
}

// WhichFolder asks about a new file whose folder may be a slip.
func WhichFolder(path string) string {
	return "The folder of " + path + " would be new. Where does the file go?"
}

// FileEndsAt says why a range of lines is not in a file.
func FileEndsAt(length int) string { return "the file has " + phrase.Count(length, "line") }

// Answer words the result that changes the lines of doc from start on, as rows say. For a new file, doc is nil.
func Answer(key, path string, doc *match.Doc, start int, rows []edit.Line, isPrivate bool) edit.Answer {
	file := gitdiff.File{OldName: path, NewName: path}
	var summary string
	if doc == nil {
		file.IsNew, file.OldName, file.NewMode = true, "", 0o100644
		doc, summary = match.New(""), "create it, with "+phrase.Count(len(rows), "line")
	} else {
		summary = Summary(doc, start, rows)
	}
	from := max(start-hunks.Context, 0)
	fresh, pos := doc.Bare(from, start), start
	for _, row := range rows {
		switch row.Op {
		case edit.Add:
			fresh = append(fresh, lines.Chomp(row.Text))
			continue
		case edit.Keep:
			fresh = append(fresh, lines.Chomp(doc.Line(pos)))
		}
		pos++
	}
	to := min(pos+hunks.Context, doc.Len())
	old, fresh := doc.Bare(from, to), append(fresh, doc.Bare(pos, to)...)
	file.TextFragments = hunks.Between(lines.Split(lines.Join(old)), lines.Split(lines.Join(fresh)), from)
	for _, fragment := range file.TextFragments {
		for i := 0; isPrivate && i < len(fragment.Lines); i++ {
			fragment.Lines[i].Line = private.Mask(fragment.Lines[i].Line)
		}
	}
	return edit.Answer{Key: key, File: path, Summary: summary, Diff: file.String()}
}

// Summary says in a few words what rows do to the lines of doc from start on.
func Summary(doc *match.Doc, start int, rows []edit.Line) string {
	const maxParts = 3
	var parts []string
	allRemoved, allAdded := 0, 0
	for pos := start; len(rows) > 0; {
		removed, added := 0, 0
		for ; len(rows) > 0 && rows[0].Op != edit.Keep; rows = rows[1:] {
			if rows[0].Op == edit.Add {
				added++
			} else {
				removed++
			}
		}
		if removed+added == 0 {
			pos, rows = pos+1, rows[1:]
			continue
		}
		parts = append(parts, describeChange(doc, pos, removed, added))
		pos, allRemoved, allAdded = pos+removed, allRemoved+removed, allAdded+added
	}
	switch {
	case len(parts) == 0:
		return "change nothing"
	case len(parts) > maxParts:
		return fmt.Sprintf("remove %s and add %d, in %d places", phrase.Count(allRemoved, "line"), allAdded, len(parts))
	}
	return strings.Join(parts, ", ")
}

func describeChange(doc *match.Doc, pos, removed, added int) string {
	switch {
	case removed == 0 && pos == 0:
		return "add " + phrase.Count(added, "line") + " at the top"
	case removed == 0:
		return fmt.Sprintf("add %s after line %d", phrase.Count(added, "line"), doc.Number(pos-1))
	}
	verb := "replace"
	if added == 0 {
		verb = "remove"
	}
	first, last := doc.Number(pos), doc.Number(pos+removed-1)
	if first == last {
		return fmt.Sprintf("%s line %d", verb, first)
	}
	return fmt.Sprintf("%s lines %d-%d", verb, first, last)
}
