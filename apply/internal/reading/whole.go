package reading

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/syntax"
)

// whole reads the code as all of a file.
func whole(code *Code, f *File) []*Candidate {
	text := code.Lines
	if code.Label != "" && f.Has(code.Label) {
		text = slices.Concat([]string{code.Label}, text)
	}
	c := &Candidate{Kind: Whole, File: f, text: text}
	switch {
	case len(f.Lines()) == 0 && !code.OnlyHunk:
		c.Kind = New
	case code.NoWhole || code.hunk(f) != nil:
		return nil
	}
	for _, line := range text {
		if f.Has(line) {
			c.Score += syntax.Substance(line)
		}
	}
	for _, d := range linediff.Changes(f.Lines(), text) {
		c.Changes = append(c.Changes, merge.Change{Start: d.A, End: d.AEnd, Lines: text[d.B:d.BEnd]})
	}
	return []*Candidate{c}
}
