package correct

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
)

// In EK9, a construct may declare each operator once, and "default operator X"
// is such a declaration. Blocks go by indentation.

func mayAddOperators(r place.Request) bool {
	return filekind.Ext(r.Path) == "ek9" && strings.Contains(r.Edit.New, "default operator")
}

// allLeftOut completes the notes of an edit of which nothing is left.
func allLeftOut(notes []Note) []Note {
	notes[len(notes)-1].Text += "; it was all the edit added, so " + nothingWritten
	return notes
}

// withoutOperatorTwins leaves the operators that are declared already out of a result's rewrites.
func withoutOperatorTwins(doc *match.Doc, result place.Result) ([]place.Result, []Note, error) {
	var notes []Note
	// One rewrite may add what the next would add again, so each sees those before it.
	scratch, growth, changed := match.New(doc.String()), 0, 0
	for i, rewrite := range result.Rewrites {
		region := match.Region{Start: rewrite.Start + growth, End: rewrite.End + growth}
		text, leftOut := leaveOutOperators(scratch, region, rewrite.Text)
		result.Rewrites[i].Text, notes = text, append(notes, leftOut...)
		effect := scratch.SetText(region.Start, region.End, text, 0)
		growth, changed = growth+effect.Growth, changed+effect.Lines
	}
	if changed == 0 && len(notes) > 0 {
		return nil, allLeftOut(notes), nil
	}
	return []place.Result{result}, notes, nil
}

// leaveOutOperators returns the new text for a region, less each added
// "default operator X" that its construct declares already, with a note for each.
func leaveOutOperators(doc *match.Doc, region match.Region, text string) (kept string, notes []Note) {
	written := lines.Split(text)
	inText := func(pos int) bool { return pos >= region.Start && pos < region.Start+len(written) }
	old := doc.Bare(0, doc.Len())
	fresh := slices.Concat(old[:region.Start], lines.Bare(text), old[region.End:])
	changes := linediff.Changes(old, fresh)
	for _, c := range changes {
		leftOut := 0
		for i := c.B; i < c.BEnd; i++ {
			operator, isDefault := declaredOperator(fresh[i])
			if !isDefault {
				continue
			}
			owner, twin := findOperator(fresh, i, operator, changes)
			// Of two equal lines, a diff may take the one outside the edit for the new one.
			drop := i
			if !inText(drop) {
				drop = twin
			}
			if twin < 0 || !inText(drop) {
				continue
			}
			written[drop-region.Start] = ""
			leftOut++
			note := fmt.Sprintf("'default operator %s' left out - %s already has '%s' (line %d)",
				operator, owner, declaration(fresh[twin], operator), numberBefore(twin, changes))
			notes = append(notes, Note{note, edit.RepairDuplicate})
		}
		// If a change added nothing else, the blank lines that set the operators apart go with them.
		addedText := slices.DeleteFunc(slices.Clone(fresh[c.B:c.BEnd]), lines.Blank)
		if leftOut == 0 || c.A < c.AEnd || len(addedText) > leftOut {
			continue
		}
		if len(changes) == 1 {
			return doc.Text(region.Start, region.End), notes
		}
		clear(written[max(c.B-region.Start, 0):max(min(c.BEnd-region.Start, len(written)), 0)])
	}
	return strings.Join(written, ""), notes
}

// declaredOperator returns the operator that a line declares, if any.
func declaredOperator(line string) (operator string, isDefault bool) {
	words := strings.Fields(line)
	if len(words) > 0 && (words[0] == "default" || words[0] == "override") {
		isDefault, words = words[0] == "default", words[1:]
	}
	if len(words) < 2 || words[0] != "operator" {
		return "", false
	}
	return cmp.Or(strings.TrimSuffix(words[1], "()"), words[1]), isDefault
}

func declaration(line, operator string) string {
	modifier, _, _ := strings.Cut(strings.Join(strings.Fields(line), " "), "operator ")
	return modifier + "operator " + operator
}

// findOperator returns the name of the construct around line i, and another of
// its lines that declares the operator and is not new, or -1.
func findOperator(text []string, i int, operator string, changes []linediff.Change) (owner string, twin int) {
	depth := len(lines.Indent(text[i]))
	inside := func(n int) bool {
		line := lines.Trim(text[n])
		return line == "" || strings.HasPrefix(line, "//") || len(lines.Indent(text[n])) >= depth
	}
	head := i
	for head >= 0 && inside(head) {
		head--
	}
	if head < 0 {
		return "", -1
	}
	for n := head + 1; n < len(text) && inside(n); n++ {
		declared, _ := declaredOperator(text[n])
		if declared != operator || len(lines.Indent(text[n])) != depth {
			continue
		}
		if !slices.ContainsFunc(changes, func(c linediff.Change) bool { return c.B <= n && n < c.BEnd }) {
			owner, _, _ = strings.Cut(strings.ReplaceAll(lines.Trim(text[head]), "(", " "), " ")
			return owner, n
		}
	}
	return "", -1
}

// numberBefore returns the number that an unchanged line had before the changes.
func numberBefore(n int, changes []linediff.Change) int {
	number := n + 1
	for _, c := range changes {
		if c.BEnd <= n {
			number += c.AEnd - c.A - (c.BEnd - c.B)
		}
	}
	return number
}
