package hint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

// A doubt words one rule that is in doubt.
type doubt struct {
	// question is for a person, and has FILE for the path. problem completes "the code at reply line 3", for a model.
	question, problem string
	kind              edit.Kind
}

var doubts = map[string]doubt{
	"meant":     {"Is this code meant to be written to FILE?", "may be no edit", edit.NeedsAnswer},
	"file":      {"Which file is this code for?", "does not settle its file", edit.NeedsAnswer},
	"note":      {"This code has a note to the reader. Is this what it asks for?", "has a comment that speaks to the reader", edit.NeedsAnswer},
	"remark":    {"A line of this code may stand for code that is left out. What is meant?", "may leave code out", edit.Placeholder},
	"whole":     {"Is this all of FILE, or a part?", "may be the whole file or an excerpt", edit.PartialFile},
	"addition":  {"The reply says to add this, but it replaces lines of FILE. Is that meant?", "is to be added, but replaces lines", edit.NeedsAnswer},
	"loss":      {"This code lacks lines that FILE has. Do they go, or stay?", "lacks lines of the file, and does not say that they go", edit.PartialFile},
	"use":       {"With this code, FILE loses the declaration of a name that it still uses. Write it all the same?", "loses the declaration of a name that is still used", edit.PartialFile},
	"removal":   {"The reply says to take something out of its place, and this code does not show what. Go on?", "does not show the removal that is asked for", edit.PartialFile},
	"overwrite": {"This code replaces lines that the reply has just written. Is it a further step?", "would replace lines that this reply has just written", edit.CascadingEdit},
	"scope":     {"This code does not fit the part of FILE that the reply names. Where does it go?", "does not fit the part of the file that is named", edit.NeedsAnswer},
	"position":  {"The lines of FILE do not confirm the position that the reply gives. Where does this code go?", "has no sure place at the position that is given", edit.NeedsAnswer},
	"place":     {"Where in FILE does this code go?", "has no sure place in the file", edit.AmbiguousMatch},
	"nesting":   {"With this code, the brackets or the indentation of FILE no longer fit. Write it all the same?", "would leave the file nested worse than before", edit.PartialFile},
	"twice":     {"With this code, FILE has something twice. Write it all the same?", "would leave the file with something twice", edit.PartialFile},
	"reach":     {"This code would stand where it does not run. Where does it go?", "would stand where it does not run", edit.PartialFile},
	LeftOver:    {"This code fits no file. Leave it out?", "fits no file, and may be an edit", edit.NeedsAnswer},
	Quotation:   {"FILE has these lines already. Are they only quoted, or to be removed?", "quotes the file, perhaps for removal", edit.NeedsAnswer},
	Again:       {"FILE has these lines already. Add them once more?", "is to be added, but has only lines that the file has", edit.AmbiguousMatch},
	Told:        {"The reply asks for a change that it gives no code for. Go on without it?", "orders a change that no edit makes", edit.NeedsAnswer},
}

// The rules on what a reply leaves over.
const (
	LeftOver  = "left-over"
	Quotation = "quotation"
	Again     = "again"
	Told      = "told"
)

// Ask returns the question for a rule that is in doubt.
func Ask(rule, path string) string {
	return strings.Replace(doubts[rule].question, "FILE", phrase.Clip(cmp.Or(path, "a file"), maxPathBytes), 1)
}

// AskTold returns the question for a change that is ordered in words alone.
func AskTold(words string) string {
	return fmt.Sprintf("The reply says %q, and gives no edit for that. Go on without it?", phrase.Clip(words, maxProblemBytes))
}

const quoteOldText = "send it as an edit that quotes its old text, such as a SEARCH/REPLACE block or a diff, " +
	"under the file's path; if it is no edit, leave it out"

func (c Context) shownWords(m miss.Miss) words {
	switch m := m.(type) {
	case miss.Unsure:
		d := doubts[m.Rule]
		w := words{kind: d.kind, subject: "code", problem: d.problem, hint: quoteOldText}
		if m.Rule == Told {
			w.subject, w.hint = "text", "send that change as an edit too, or leave the sentence out"
		}
		if m.Remark != "" && d.kind == edit.PartialFile {
			w.kind = edit.Placeholder
		}
		return w
	case miss.Placeholder:
		return words{
			kind: edit.Placeholder, subject: "new text",
			problem: fmt.Sprintf("has %q in the place of code", phrase.Clip(m.Line, 100)),
			hint:    "write out every line, or send smaller edits that leave the rest alone",
		}
	case miss.StandIn:
		return words{
			kind: edit.Placeholder, subject: "new text",
			problem: fmt.Sprintf("has %q in the place of a real value", phrase.Clip(m.Text, 100)),
			hint:    "send smaller edits that leave that line alone",
		}
	case miss.Debris:
		return words{
			kind: edit.Placeholder, subject: "new text",
			problem: fmt.Sprintf("has %q, which is from a chat or a viewer", phrase.Clip(m.Text, 100)),
			hint:    "send only the file's own text: no citation marks, line numbers, fence, notice or U+FFFD",
		}
	case miss.Excerpt:
		length := phrase.Count(m.Lines, "line")
		return words{
			kind: edit.PartialFile, subject: "content",
			problem: fmt.Sprintf("has %s where the file has %d, so it seems an excerpt", length, c.Doc.Len()),
			hint:    "send the whole file, or an edit that quotes the lines to replace",
		}
	case miss.SpacedName:
		return words{
			kind: edit.AmbiguousMatch, subject: "edit", problem: "stands under words that may all be its file's name",
			hint: "put the new file's path in backticks, alone on the line above the edit",
		}
	case miss.TooMuchShown:
		return words{
			kind: edit.LimitExceeded, subject: "code", problem: "is too long, or one of too many, to weigh against its file",
			hint: "send edits that quote their old text, or fewer at a time",
		}
	}
	return words{}
}

// Why shown code is no edit.
const (
	BesideTaughtEdits = "code block with no path, in a reply that has blocks, diffs or calls"
	Output            = "commands or output"
	Example           = "an example that fits no file"
	OnlyWords         = "a change that is given only in words"
)

// Quotes is why code that its file has is no edit.
func Quotes(path string) string { return "quotation of " + phrase.Clip(path, maxPathBytes) }

// Merged is the note for code that was merged into its file, as the summary says.
func Merged(summary string) string { return "merged as a snippet: " + summary }

// NoFileFits is the reason for ignoring code whose file was not found.
func NoFileFits(cutShort bool) string {
	if cutShort {
		return "code block that names no file, in a tree too large to search; --file names one"
	}
	return "code block that fits no file"
}
