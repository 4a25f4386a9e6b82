package judge

import (
	"cmp"
	"slices"

	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// This file holds the invariants on what the reply says.

// meant: the structure of the reply ties the code to a file, or its words order the change. No words speak against it.
func meant(c *Case, r *reading.Candidate) Severity {
	switch stance := c.Claim.Stance; {
	case c.Called || len(r.Changes) == 0:
		return fine
	case c.Superseded, stance != edit.Orders && stance != edit.Unknown:
		return check
	case stance == edit.Unknown && r.Kind == reading.Part && !r.Remarks && onlyAnnotates(r):
		return check
	case stance == edit.Orders, c.Headed, r.Remarks && r.Score >= 1:
		return fine
	case r.Kind == reading.Quoted && !r.Assumes:
		return fine // a diff is an edit by its form, and so is a pair that words link
	}
	// A path in a first line also says where a quotation or an example is from.
	isLabelled := r.File.Tie == reading.Given && (r.Kind != reading.Part || len(c.Claim.Words) == 0)
	return when(!isLabelled, check)
}

// onlyAnnotates reports whether a candidate changes nothing but comments, as a quotation that explains the code does.
func onlyAnnotates(r *reading.Candidate) bool {
	codeOf := func(o *syntax.Outline) (code []string) {
		for _, l := range o.Lines {
			if l.Kind != syntax.CommentLine && l.Kind != syntax.BlankLine {
				code = append(code, cmp.Or(l.Code, l.Text))
			}
		}
		return code
	}
	return slices.Equal(codeOf(r.File.Index().Outline), codeOf(r.Outline()))
}

// oneFile: the reply gives the file, or the code is plainly of it. A new file needs words or a heading that make it.
func oneFile(c *Case, r *reading.Candidate) Severity {
	f := r.File
	switch {
	case len(r.Changes) == 0 && f.Doc != nil:
		return fine
	case f.Tie == reading.Stray:
		return unlikely
	case f.Tie == reading.Guessed:
		return doubt
	case f.Doc == nil && f.Tie == reading.Given:
		return when(!c.Headed && c.Claim.Stance != edit.Orders && !f.HasFolder(), check)
	case f.Doc == nil:
		return when(!c.Claim.Creates || f.Tie > reading.Named, check)
	case c.Claim.Creates && f.Tie > reading.Named && r.Kind == reading.Part:
		return remote
	case c.Claim.Creates && r.Kind != reading.New && !c.Called && (r.Kind != reading.Whole || f.Tie > reading.Named):
		return check
	case f.Tie <= reading.Named, r.Kind == reading.Whole, r.Score >= 1, r.Score >= 0.5 && r.Changes[0].Pin == merge.ByLines && c.Alone:
		return fine
	case r.Kind == reading.New:
		return unlikely
	case f.Tie == reading.Carried && !slices.ContainsFunc(r.Changes, func(ch merge.Change) bool { return !addsImports(r, ch) }):
		return fine
	case reading.ScopeOf(&c.Claim, f) >= 0 || r.Changes[0].Pin == merge.ByWords && c.Claim.Anchor != "":
		return fine
	case f.Tie == reading.Carried || r.Score > 0:
		return check
	}
	return doubt
}

// removalShown: what the words or the signs say to take away is gone.
func removalShown(c *Case, r *reading.Candidate) Severity {
	if r.Kind == reading.New {
		return when(c.Claim.Moves && !c.Headed, check) // the old place keeps the code
	}
	if r.Kind != reading.Part || len(r.Changes) == 0 {
		return fine
	}
	for _, line := range r.Removes {
		isChanged := func(ch merge.Change) bool {
			return slices.ContainsFunc(r.File.Lines()[ch.From:ch.To], func(old string) bool { return lines.Trim(old) == lines.Trim(line) })
		}
		if r.File.Has(line) && syntax.Substance(line) > 0 && !slices.ContainsFunc(r.Changes, isChanged) {
			return doubt
		}
	}
	takesAway := c.Claim.Replaces || c.Claim.Removes || c.Claim.Moves
	replaces := slices.ContainsFunc(r.Changes, func(ch merge.Change) bool {
		return r.File.Index().Count(ch.Start, ch.End) > 0 || ch.InUnit && !c.Claim.Removes
	})
	return when(takesAway && !replaces, doubt)
}

// keepsOwnWork: lines that the reply has just written stay. Code that replaces them may be an alternative.
func keepsOwnWork(c *Case, r *reading.Candidate) Severity {
	if r.File.Doc == nil || !r.File.Doc.Edited() || c.Called || r.Kind == reading.Quoted {
		return fine
	}
	return when(slices.ContainsFunc(lostLines(r), func(l lostLine) bool { return r.File.Doc.Newest(l.pos, l.pos+1) >= 0 }), check)
}

// inScope: each construct that the words name is changed, or is used by the new lines.
func inScope(c *Case, r *reading.Candidate) Severity {
	if r.Kind != reading.Part || len(r.Changes) == 0 {
		return fine
	}
	text := r.File.Index().Lines
	reached, missed := 0, 0
	for _, name := range c.Claim.Names {
		found := r.File.Definitions(name)
		isReached := func(j int) bool {
			return slices.ContainsFunc(r.Changes, func(ch merge.Change) bool {
				isInside := ch.Start <= text[j].End && len(ch.Lines) > 0 && syntax.Columns(firstText(ch.Lines)) > text[j].Indent
				return max(ch.To, ch.End) > j && (min(ch.From, ch.Start) < text[j].End || isInside)
			})
		}
		isUsed := slices.ContainsFunc(c.Lines, func(line string) bool { return syntax.Uses(line, syntax.ShortName(name)) })
		if slices.ContainsFunc(found, isReached) {
			reached++
		} else if len(found) > 0 && !isUsed {
			if missed++; text[found[0]].Role == syntax.Container {
				return unlikely
			}
		}
	}
	// The words of a call tell all about the change, and so name more than its place.
	return when(missed > 0 && (!c.Called || reached == 0 && r.Score < 3), unlikely)
}

// atPosition: what the words say of the position resolves to one place, and the new lines stand there.
func atPosition(c *Case, r *reading.Candidate) Severity {
	if r.Kind != reading.Part || c.Claim.Position == "" {
		return fine
	}
	changes := slices.DeleteFunc(slices.Clone(r.Changes), func(ch merge.Change) bool { return addsImports(r, ch) })
	start, end, isAnchored := reading.AnchorOf(&c.Claim, r.File)
	index, scope := r.File.Index(), reading.ScopeOf(&c.Claim, r.File)
	switch {
	case len(changes) == 0 || changes[0].Pin == merge.ByWords:
		return fine
	case changes[0].Pin != merge.ByLines:
		return check
	case isAnchored && len(changes) == 1 && changes[0].Above == 0 && c.Claim.Position == edit.After:
		return when(changes[0].Start <= start || index.Count(end, changes[0].Start) > 0, doubt)
	case isAnchored && c.Claim.Position == edit.After:
		return when(changes[len(changes)-1].Start <= start, doubt)
	case isAnchored && c.Claim.Position == edit.Before:
		return when(changes[0].Start > start, doubt)
	case c.Claim.Position == edit.AtStart && scope >= 0 && !changes[0].InUnit:
		return when(index.Count(index.StartSpot(scope).Pos, changes[0].From) > 0, unlikely)
	}
	return fine
}
