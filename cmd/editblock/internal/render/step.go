package render

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// A Step is one screen of a review: the edits that start on one reply line.
type Step struct {
	Title string
	Edits []edit.Edit
	// Changes are what those that fit would do, and Notes what was inferred for that.
	Changes []apply.Change
	Notes   []string
	// Results are what the numbered answers would do, if there is one edit.
	Results []apply.Change
	// Refusals are the conflicts that no question of the plan stands for.
	Refusals  []edit.Conflict
	Questions []edit.Question
}

// Step shows a step. A question and its keys come last, where long diffs cannot push them off the screen.
func (s Style) Step(step *Step) string {
	text := "\n" + s.paint(bold, phrase.Line(step.Title)) + "\n"
	if e := step.Edits[0]; e.Type != edit.Told {
		text += leadIn(e.Prose)
	}
	for _, c := range step.Changes {
		text += s.result(describe(c), c)
	}
	for _, note := range step.Notes {
		text += s.Aside("note: " + note)
	}
	if len(step.Changes)+len(step.Results) == 0 && len(step.Edits) == 1 {
		text += s.Diff(signedCode(&step.Edits[0])) // there is no result to show
	}
	for i, c := range step.Results {
		title, first := fmt.Sprintf("Answer %d, in %s", i+1, c.Path), step.Results[0]
		between := apply.Change{Path: c.Path, Old: first.New, New: c.New}
		if i > 0 && c.Path == first.Path && 2*len(between.Diff()) < len(c.Diff()) {
			title, c = fmt.Sprintf("Answer %d, where it differs from answer 1", i+1), between
		}
		text += s.result(title+":", c)
	}
	for _, c := range step.Refusals {
		text += s.paragraph(red, c.Message)
	}
	for _, q := range step.Questions {
		text += s.paragraph(bold, q.Text)
		for _, a := range q.Answers {
			text += s.paint(yellow, strings.Replace(a.Key, edit.Skip, "n", 1)) + "  " + wrap("", "   ", describeAnswer(a))
			if len(step.Edits) > 1 {
				text += s.Diff(hunksOf(a.Diff))
			}
		}
	}
	return text
}

func (s Style) result(title string, c apply.Change) string {
	if title = s.paint(bold, phrase.Line(title)) + "\n"; c.Old == c.New {
		return title
	}
	return title + s.Diff(hunksOf(c.Diff()))
}

// Aside is a remark to the person at the terminal.
func (s Style) Aside(text string) string { return s.paragraph(yellow, text) }

func (s Style) paragraph(colour, text string) string {
	return s.paint(colour, strings.TrimSuffix(wrap("", "  ", text), "\n")) + "\n"
}

// signedCode writes the old and new text of an edit as the lines of a diff.
func signedCode(e *edit.Edit) string {
	var rows []string
	for _, line := range e.Lines {
		rows = append(rows, string(line.Op)+lines.Chomp(line.Text))
	}
	if len(rows) > 0 {
		return lines.Join(rows)
	}
	for _, line := range lines.Bare(e.Old) {
		rows = append(rows, "-"+line)
	}
	for _, line := range lines.Bare(e.New) {
		rows = append(rows, "+"+line)
	}
	return lines.Join(rows)
}

// leadIn quotes the last lines of some prose.
func leadIn(prose string) (quoted string) {
	const maxLines, maxBytes = 2, 400
	all := lines.Bare(prose[strings.LastIndex(prose, "\n\n")+1:])
	for _, line := range all[max(0, len(all)-maxLines):] {
		if !lines.Blank(line) {
			quoted += wrap("> ", "> ", phrase.Clip(line, maxBytes))
		}
	}
	return quoted
}

// wrap makes text printable, in lines that fit a terminal of 80 columns.
func wrap(first, indent, text string) (wrapped string) {
	const width = 79
	line := ""
	for word := range strings.FieldsSeq(phrase.Printable(text)) {
		if line != "" && utf8.RuneCountInString(line+word) > width {
			wrapped, line = wrapped+strings.TrimSuffix(line, " ")+"\n", indent
		}
		line = cmp.Or(line, first) + word + " "
	}
	return wrapped + strings.TrimSuffix(line, " ") + "\n"
}
