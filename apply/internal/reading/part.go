package reading

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/syntax"
)

// margin is by how much a merge may score less than the best one, and still be its rival.
const margin = 0.5

// parts reads the code as pieces that each stay together.
func parts(code *Code, f *File) (list []*Candidate) {
	if code.NoPart || len(f.Lines()) == 0 {
		return nil
	}
	for _, c := range code.cuts(f) {
		plain := c.align(c.request)
		list = append(list, plain...)
		if scoped := c.request; scoped.Scope < 0 {
			if scoped.Scope = ScopeOf(&code.Claim, f); scoped.Scope >= 0 && !c.defines(f.Index().Lines[scoped.Scope].Name) {
				list = append(list, c.align(scoped)...)
			}
		}
		if !code.Claim.OnlyAdds() {
			list = append(list, c.renames(plain)...)
		}
	}
	if code.Claim.Link != "" {
		return list
	}
	list = slices.Concat(overNamed(code, f), newCell(code, f, list), list)
	// No words link the code to a quotation before it. It may still take its place, unless its own lines take it round that.
	pairs := pair(code, f)
	for _, c := range pairs {
		c.Assumes, c.Behind = true, len(list) > 0 && list[0].encloses(c)
	}
	return append(pairs, list...)
}

// newCell reads code as a further cell of a notebook, if its merges share nothing with the file and no words put it elsewhere.
func newCell(code *Code, f *File, merges []*Candidate) []*Candidate {
	if !f.Index().Lang.Cells {
		return nil
	}
	shares := slices.ContainsFunc(merges, func(c *Candidate) bool { return c.Score > 0 })
	isElsewhere := code.Claim.Position != "" && code.Claim.Position != edit.AtEnd || ScopeOf(&code.Claim, f) >= 0
	if shares || isElsewhere || code.OnlyImports(f) {
		return nil
	}
	end := len(f.Lines())
	cell := merge.Change{Start: end, End: end, From: end, To: end, Pin: merge.ByKind, Lines: append([]string{"# %% [code]"}, code.Lines...)}
	return []*Candidate{{Kind: Part, File: f, Result: merge.Result{Changes: []merge.Change{cell}}}}
}

// encloses reports whether a merge changes the lines that another candidate does, and has unchanged ones on both sides.
func (c *Candidate) encloses(other *Candidate) bool {
	return len(other.Changes) > 0 && slices.ContainsFunc(c.Changes, func(ch merge.Change) bool {
		return ch.Above > 0 && ch.Below > 0 && ch.Start <= other.Changes[0].Start && other.Changes[0].Start < ch.End
	})
}

// members reads the code as a list of members that need not be neighbours in the file, or as all new.
func members(code *Code, f *File) (list []*Candidate) {
	if code.NoPart || len(f.Lines()) == 0 {
		return nil
	}
	for _, c := range code.cuts(f) {
		request := c.request
		if code.Claim.OnlyAdds() {
			list = append(list, withoutLoss(c.align(request))...)
		}
		request.Members, request.Outermost = true, true
		list = append(list, c.align(request)...)
		request.Outermost = false
		list = append(list, c.align(request)...)
		if scope := ScopeOf(&code.Claim, f); scope >= 0 && !c.defines(f.Index().Lines[scope].Name) {
			request.Scope = scope
			list = append(list, c.align(request)...)
		}
		if code.Claim.Adds && !slices.Contains(request.Remarks, true) {
			request.Members, request.AllNew = false, true
			list = append(list, c.align(request)...)
		}
	}
	return list
}

// align returns a candidate for each result of a request.
func (c *cut) align(request merge.Request) (list []*Candidate) {
	best := 0.0
	for _, result := range merge.Align(request) {
		candidate := c.base
		candidate.Result, best = result, max(best, result.Score)
		list = append(list, &candidate)
	}
	for _, candidate := range list {
		candidate.Behind = candidate.Score < best-margin
	}
	return list
}

// withoutLoss returns the best merge with its new lines below those that they would replace, if there are any.
func withoutLoss(plain []*Candidate) []*Candidate {
	replaces := func(ch merge.Change) bool { return ch.End > ch.Start && !ch.InUnit }
	if len(plain) == 0 || !slices.ContainsFunc(plain[0].Changes, replaces) {
		return nil
	}
	c := *plain[0]
	c.Changes, c.Assumes = slices.Clone(c.Changes), true
	for n, ch := range c.Changes {
		if replaces(ch) {
			c.Changes[n].Start = ch.End
		}
	}
	return []*Candidate{&c}
}

// defines reports whether the code has a definition of its own with a name.
func (c *cut) defines(name string) bool {
	return slices.ContainsFunc(c.request.Code.Lines, func(l syntax.Line) bool { return l.Name == name })
}

// renames returns the merge in which a new definition takes the place of an old one, if they share many of their lines.
func (c *cut) renames(plain []*Candidate) []*Candidate {
	request, fresh := c.request, 0
	for n := range request.Code.Lines {
		if l := &request.Code.Lines[n]; l.Role == syntax.Function && len(request.File.Declares(l.Name)) == 0 {
			fresh += request.Code.Count(n+1, l.End)
		}
	}
	if fresh == 0 || len(plain) == 0 {
		return nil
	}
	request.Renames = true
	list := c.align(request)
	if len(list) == 0 || list[0].Score-plain[0].Score < max(1, float64(fresh)/3) {
		return nil
	}
	return list[:1]
}

// A cut is one way to tell the remarks of the code from its content.
type cut struct {
	request merge.Request
	// base has what all of its candidates have in common.
	base Candidate
}

// cuts returns the code with its sure remarks, and then with the comments that may be remarks too.
func (code *Code) cuts(f *File) []*cut {
	base := Candidate{Kind: Part, File: f}
	text, signs := followNotes(expandInline(f, code.rows(f, &base)), &base)
	outline := syntax.Read(f.Index().Lang, text)
	request := merge.Request{File: f.Index(), Code: outline, Signs: signs, Scope: -1, Spot: spotOf(&code.Claim, f)}

	sure, likely := make([]bool, len(text)), make([]bool, len(text))
	for i, line := range text {
		if f.Has(line) && !isBareDots(line) {
			continue
		}
		shape := remark.ShapeOf(f.Path, line)
		isNote := remark.IsNote(f.Path, line)
		sure[i] = shape == remark.Remark || isNote || shape == remark.Dots && !remark.DotsHaveMeaning(f.Path)
		likely[i] = sure[i] || shape == remark.Likely || shape == remark.Dots
		if f.Has(line) {
			sure[i] = false
		}
		base.Noted = base.Noted || isNote && shape != remark.Remark
		base.Remarks = base.Remarks || shape == remark.Remark && syntax.Substance(line) > 0
	}
	request.Remarks = sure
	list := []*cut{{request, base}}
	if !slices.Equal(sure, likely) {
		request.Remarks = likely
		list = append(list, &cut{request, base})
	}
	if guessed := list[len(list)-1].loneComments(); guessed != nil {
		request.Remarks, base.Assumes = guessed, true
		list = append(list, &cut{request, base})
	}
	return list
}

// loneComments returns the remarks together with the new comments that would take the place of code, or nil if there are none.
func (c *cut) loneComments() []bool {
	code, file := c.request.Code, c.request.File
	isNewComment := func(l syntax.Line) bool { return l.Kind == syntax.CommentLine && !file.Has(&l) }
	if !slices.ContainsFunc(code.Lines, isNewComment) {
		return nil
	}
	results := merge.Align(c.request)
	if len(results) == 0 {
		return nil
	}
	remarks := slices.Clone(c.request.Remarks)
	for _, change := range results[0].Changes {
		added := syntax.Read(code.Lang, change.Lines)
		if file.Count(change.Start, change.End) <= added.Count(0, len(added.Lines)) {
			continue
		}
		for i, l := range code.Lines {
			isAdded := slices.ContainsFunc(added.Lines, func(a syntax.Line) bool { return a.Text == l.Text })
			remarks[i] = remarks[i] || isNewComment(l) && isAdded && !remark.SpeaksOfRemoval(l.Text)
		}
	}
	if slices.Equal(remarks, c.request.Remarks) {
		return nil
	}
	return remarks
}

// Additions returns the candidates that add all of the code to a file, whatever that has of it.
func Additions(code *Code, f *File) []*Candidate {
	c := code.cuts(f)[0]
	c.request.AllNew, c.request.Scope = true, ScopeOf(&code.Claim, f)
	return c.align(c.request)
}

// OnlyImports reports whether the code does nothing else in a file's language.
func (code *Code) OnlyImports(f *File) bool {
	return syntax.Read(f.Index().Lang, code.Lines).OnlyImports()
}
