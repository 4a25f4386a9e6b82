package planner

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/judge"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/internal/syntax"
)

// To weigh code costs as much as its file is long. So in a long file it is first weighed against
// a window: the lines around those that it shares, which the file's one index finds.

const (
	longFile     = 3000
	windowMargin = 150
	// A line that stands more often than this says nothing of the place.
	maxRarePlaces = 4
)

// sureInWindow returns the result that is sure within a window and owes nothing to the lines outside, or nil.
func sureInWindow(c *judge.Case, files []*reading.File) *reading.Candidate {
	existing := slices.DeleteFunc(slices.Clone(files), func(f *reading.File) bool { return f.Tie == reading.Stray })
	if len(existing) != 1 || existing[0].Doc == nil || existing[0].Doc.Len() < longFile || c.Claim.FirstLine > 0 {
		return nil
	}
	f := existing[0]
	at, ok := windowFor(c.Code, f)
	if !ok || 2*(at.End-at.Start) > f.Doc.Len() {
		return nil
	}
	code, inner := *c.Code, *c
	code.NoWhole, inner.Code = true, &code
	window := &reading.File{Path: f.Path, Tie: f.Tie, Doc: match.New(f.Doc.Text(at.Start, at.End)), Offset: at.Start}
	d := judge.Decide(&inner, reading.Tiers(&code, []*reading.File{window}))
	if d.Rule != "" || len(d.Answers) == 0 || d.Answers[0].Kind != reading.Part || changesNothing(d.Answers[0]) {
		return nil
	}
	isOpen := func(ch merge.Change) bool {
		isInner := (at.Start == 0 || ch.From > windowMargin/2) && (at.End == f.Doc.Len() || ch.To < window.Doc.Len()-windowMargin/2)
		isPinned := ch.Pin == merge.ByLines && (ch.InUnit || ch.Above > 0 && ch.Below > 0 && !declaresAtTop(window, ch))
		return !isInner || !isPinned || f.Doc.Newest(at.Start+ch.Start, at.Start+ch.End) >= 0
	}
	if slices.ContainsFunc(d.Answers[0].Changes, isOpen) {
		return nil
	}
	return d.Answers[0]
}

// declaresAtTop reports whether a change adds or removes a name that lines outside the window may have or need.
func declaresAtTop(window *reading.File, ch merge.Change) bool {
	index := window.Index()
	isKnown := func(l syntax.Line) bool { return l.Role.Defines() || l.Role != syntax.Unnamed && l.Indent == 0 }
	return slices.ContainsFunc(index.Lines[ch.Start:ch.End], isKnown) || slices.ContainsFunc(syntax.Read(index.Lang, ch.Lines).Lines, isKnown)
}

// windowFor returns the lines around all places of the code's rare lines, and of the functions that it defines.
func windowFor(code *reading.Code, f *reading.File) (at match.Region, ok bool) {
	defer f.Doc.Resume()
	var places []int
	addRare := func(found []int) {
		if len(found) <= maxRarePlaces {
			places = append(places, found...)
		}
	}
	for _, l := range syntax.Read(syntax.Of(f.Path), code.Lines).Lines {
		if syntax.Substance(l.Text) < 0.5 {
			continue
		}
		var found []int
		for _, place := range f.Doc.Find(match.NewPattern([]string{l.Raw}), match.Search{Limit: maxRarePlaces + 1, Ceiling: match.LookAlike}) {
			found = append(found, place.Start)
		}
		addRare(found)
		// A namesake with other parameters is a place too, and there may be too many to rule out.
		if header, _, ok := strings.Cut(l.Text, "("); ok && l.Role == syntax.Function {
			if found = f.Doc.Containing(header+"(", maxRarePlaces+1); len(found) > maxRarePlaces {
				return at, false
			}
			addRare(found)
		}
	}
	if len(places) == 0 || f.Doc.GaveUp() {
		return at, false
	}
	reach := windowMargin + len(code.Lines)
	return match.Region{Start: max(0, slices.Min(places)-reach), End: min(f.Doc.Len(), slices.Max(places)+reach)}, true
}
