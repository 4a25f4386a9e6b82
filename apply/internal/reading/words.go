package reading

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/syntax"
)

// This file finds in a file what a claim speaks of.

// Definitions returns the lines that start a construct which a reply calls name, such as "load()" or "Cart.total".
func (f *File) Definitions(name string) (found []int) {
	name, _, _ = strings.Cut(name, "(")
	index, short := f.Index(), syntax.ShortName(name)
	for j := range index.Lines {
		l := &index.Lines[j]
		if l.Role == syntax.Unnamed || l.Role == syntax.Import || l.End == j+1 && !l.Role.Defines() || short == "" {
			continue
		}
		if n := len(found); n > 0 && l.Parent == found[n-1] && index.Lines[l.Parent].Role == syntax.Container {
			continue // a constructor has the name of its type
		}
		isCall := strings.Contains(l.Name, "(") // its name has the text that it was called with
		if l.Name == name || !isCall && syntax.ShortName(l.Name) == short || isCall && strings.Contains(l.Name, name+"\"") ||
			name[0] == '@' && strings.HasPrefix(l.Name, name) {
			found = append(found, j)
		}
	}
	return found
}

// ScopeOf returns the innermost construct that the claim names, or -1 if there is not just one.
func ScopeOf(claim *edit.Claim, f *File) int {
	text := f.Index().Lines
	scope := -1
	for _, name := range claim.Names {
		switch found := f.Definitions(name); {
		case len(found) != 1:
		case scope < 0 || found[0] > scope && found[0] < text[scope].End:
			scope = found[0]
		case found[0] > scope || text[found[0]].End <= scope:
			return -1
		}
	}
	return scope
}

// AnchorOf returns the lines that the claim puts the code before or after, if just one place has them.
func AnchorOf(claim *edit.Claim, f *File) (start, end int, ok bool) {
	if claim.Anchor == "" {
		return 0, 0, false
	}
	index := f.Index()
	text := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(claim.Anchor, "(...)"), "()"), ";")
	found := f.Definitions(claim.Anchor)
	if len(found) == 0 || strings.ContainsAny(text, " (") {
		if found = linesWith(index, text); found == nil {
			found = linesWith(index, strings.TrimRight(text, ">)")) // it may quote only the start of a tag or a call
		}
	}
	if scope := ScopeOf(claim, f); scope >= 0 && len(found) > 1 {
		found = slices.DeleteFunc(found, func(j int) bool { return j <= scope || j >= index.Lines[scope].End })
	}
	if len(found) != 1 {
		return 0, 0, false
	}
	return index.LeadStart(found[0], 0), index.Lines[found[0]].End, true
}

// linesWith returns the lines that start with some text, or failing that, those that have it.
func linesWith(index *merge.File, text string) (starting []int) {
	var holding []int
	for j := range index.Lines {
		line := index.Lines[j].Text
		at := strings.Index(line, text)
		if at < 0 || syntax.InWord(line, at) || syntax.InWord(line, at+len(text)) {
			continue
		}
		if holding = append(holding, j); at == 0 || index.Lines[j].Name == text {
			starting = append(starting, j)
		}
	}
	if starting == nil {
		return holding
	}
	return starting
}

// spotOf returns the one place that the claim gives, or nil.
func spotOf(claim *edit.Claim, f *File) *merge.Spot {
	index, scope := f.Index(), ScopeOf(claim, f)
	var spot merge.Spot
	start, end, isAnchored := AnchorOf(claim, f)
	switch {
	case isAnchored && claim.Position == edit.Before:
		spot = merge.Spot{Pos: start, Indent: index.Lines[start].Indent}
	case isAnchored && claim.Position == edit.After:
		spot = merge.Spot{Pos: end, Indent: index.Lines[start].Indent}
	case claim.Position == edit.AtStart:
		spot = index.StartSpot(scope)
	case claim.Position == edit.AtEnd:
		spot = index.EndSpot(scope)
		// Nothing runs below a return.
		for j := spot.Pos - 1; j > scope && scope >= 0; j = index.Lines[j].Parent {
			if l := &index.Lines[j]; l.Parent == scope && l.EndsBlock() {
				return &merge.Spot{Pos: j, Indent: l.Indent, Pin: merge.ByGuess}
			}
		}
	default:
		return nil
	}
	// A name that the file lacks may be that of the scope.
	if spot.Pin = merge.ByWords; !isAnchored && scope < 0 && len(claim.Names) > 0 {
		spot.Pin = merge.ByGuess
	}
	return &spot
}
