package judge

import (
	"iter"

	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/internal/syntax"
)

// A span is a change, with the lines that it takes in the result.
type span struct {
	*merge.Change
	first, end int
}

func spans(r *reading.Candidate) iter.Seq[span] {
	return func(yield func(span) bool) {
		growth := 0
		for n := range r.Changes {
			ch := &r.Changes[n]
			if !yield(span{ch, ch.Start + growth, ch.Start + growth + len(ch.Lines)}) {
				return
			}
			growth += len(ch.Lines) - (ch.End - ch.Start)
		}
	}
}

// addedLines yields the new lines of the result.
func addedLines(r *reading.Candidate) iter.Seq[*syntax.Line] {
	return func(yield func(*syntax.Line) bool) {
		for s := range spans(r) {
			for n := s.first; n < s.end; n++ {
				if !yield(&r.Outline().Lines[n]) {
					return
				}
			}
		}
	}
}

// statements yields the new lines of code that no other new line of the span holds, annotations aside.
func (s span) statements(o *syntax.Outline) iter.Seq2[int, *syntax.Line] {
	return func(yield func(int, *syntax.Line) bool) {
		for n := s.first; n < s.end; n++ {
			l := &o.Lines[n]
			if l.Kind == syntax.CodeLine && !l.Closer && l.Parent < s.first && !o.IsLead(n) && !yield(n, l) {
				return
			}
		}
	}
}

// addsImports reports whether a change does nothing but that.
func addsImports(r *reading.Candidate, ch merge.Change) bool {
	return syntax.Read(syntax.Of(r.File.Path), ch.Lines).OnlyImports()
}

// pinned: the file fixes the place, by lines on both edges, by a unit of that name, or as the place of its kind.
func pinned(c *Case, r *reading.Candidate) (worst Severity) {
	switch {
	case r.Behind:
		return unlikely
	case r.Assumes:
		return doubt
	case r.Kind != reading.Part:
		return fine
	}
	for s := range spans(r) {
		switch s.Pin {
		case merge.ByGuess:
			return doubt
		case merge.ByKind, merge.ByWords:
			// With no word or sign of adding, it may be meant in the place of something.
			changesNamed := c.Claim.Changes && len(c.Claim.Names) > 0
			isImport := addsImports(r, *s.Change) && !changesNamed
			isAddition := c.Claim.Adds || r.Signed || s.RemarkAbove || s.RemarkBelow || r.Score > 0 || isImport
			// Nothing tells whether it joins a cell, or is a new one.
			mayBeCell := r.File.Index().Lang.Cells && !isImport
			worst = max(worst, when(!isAddition || mayBeCell, check))
		case merge.ByLines:
			worst = max(worst, when(s.onlyUnderHeader(r), unlikely))
			worst = max(worst, when(s.hasOpenEdge(c, r) || s.floats(r), doubt))
		}
	}
	return worst
}

// hasOpenEdge reports whether new lines end their piece where they may as well replace the file's next ones.
func (s span) hasOpenEdge(c *Case, r *reading.Candidate) bool {
	o := r.Outline()
	if s.InUnit || s.Above > 0 && s.Below > 0 || r.File.Index().Count(s.Start, s.End) > 0 {
		return s.Above+s.Below == 0 && !s.InUnit && r.Score < 0.5
	}
	onlyMembers, level := true, -1
	for n, l := range s.statements(o) {
		onlyMembers, level = onlyMembers && (o.IsMember(n) || l.Role.Defines()), l.Level
	}
	next, isMarked := o.Next(s.end, len(o.Lines)), s.RemarkBelow
	if s.Above == 0 {
		next, isMarked = o.Previous(s.first, 0), s.RemarkAbove
	}
	atEdgeOfBlock := next < 0 || next == len(o.Lines) || o.Lines[next].Level < level
	return !onlyMembers && !isMarked && !r.Signed && !c.Claim.Adds && !atEdgeOfBlock
}

// floats reports whether both edges of the span's piece are new statements, and it shares less with the file than it brings.
func (s span) floats(r *reading.Candidate) bool {
	if s.Above > 0 || s.InUnit || r.Signed {
		return false
	}
	added, isOpenBelow := 0, false
	for _, ch := range r.Changes {
		if ch.From == s.From && ch.To == s.To {
			added, isOpenBelow = added+countText(ch.Lines), ch.Below == 0 && !ch.InUnit && ch.Start > s.Start
		}
	}
	for n := range s.statements(r.Outline()) {
		if !r.Outline().IsMember(n) {
			return isOpenBelow && added > s.Below
		}
	}
	return false
}

// onlyUnderHeader reports whether new members stand first in their construct only because the code shows none of the others.
func (s span) onlyUnderHeader(r *reading.Candidate) bool {
	index := r.File.Index()
	header := index.Previous(s.Start, 0)
	if s.Above != 1 || s.Below > 0 || s.RemarkBelow || r.Signed || s.Start < s.End || index.Lines[header].End <= s.Start {
		return false
	}
	return index.Lines[header].Role == syntax.Container && index.Lang.Family != syntax.Document || index.Lang.Keyed()
}
