package judge

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/syntax"
)

// showsAll: only the file shows that code is all of it. The code has its head and its tail, and lacks none of its members.
func showsAll(c *Case, r *reading.Candidate) Severity {
	if r.Kind != reading.Whole || c.TrustWhole || len(r.Changes) == 0 {
		return fine
	}
	lost := slices.DeleteFunc(lostLines(r), func(l lostLine) bool {
		return syntax.Substance(l.Text) == 0 || c.Moved(r.File, l.Text)
	})
	if len(lost) == 0 {
		return fine
	}
	file, code := r.File.Index().Outline, r.Outline()
	all := file.Count(0, len(file.Lines))
	share := float64(code.Count(0, len(code.Lines))) / float64(all)
	head, tail := showsHead(file, code), showsTail(file, code, lost)
	switch {
	case c.Claim.Adds && !head, c.Claim.OnlyAdds() && !c.Headed && !c.Called && len(lost) > all/2:
		return wrong
	case share >= 0.5 && lacksImports(file, code):
		return unlikely
	case head && tail:
	case share >= 1 && len(lost) > all/2 && (c.Headed || c.Claim.Stance == edit.Orders), c.Headed && r.Score == 0 && !declaresAny(code):
		return check // it is written anew
	case head && (share >= 0.5 || c.Claim.Replaces && len(c.Claim.Names) == 0 && len(c.Claim.Files) > 0), share >= 0.85 && tail && code.Delta == file.Delta:
		return doubt
	case c.Headed || c.Claim.Replaces && len(c.Claim.Names) == 0 || share >= 1 && r.Score > 0:
		return unlikely
	default:
		return wrong
	}
	names := declared(r)
	lacksMember := slices.ContainsFunc(lost, func(l lostLine) bool {
		isMember := l.Role.Defines() && file.HoldsMembers(l.Parent) || file.Lang.Keyed() && l.Role != syntax.Unnamed
		return isMember && !names[l.Name] && !l.isRenamed() && !fellOutOfUse(l.Name, file, code)
	})
	// A model that is taught to put a path above a whole file drops a member on purpose.
	isTaught := c.Headed && !c.Called && share >= 0.8
	switch {
	case share < 0.6 && lacksMember:
		return remote
	case lacksMember && !isTaught && file.Lang.Keyed():
		return doubt
	case dropsEdge(r, lost), share < 0.6, lacksMember && !isTaught:
		return check
	}
	return fine
}

// lacksImports reports whether the code has no imports, and uses a name that the file imports.
func lacksImports(file, code *syntax.Outline) bool {
	isImport := func(l syntax.Line) bool { return l.Role == syntax.Import && l.Indent == 0 }
	if slices.ContainsFunc(code.Lines, isImport) {
		return false
	}
	return slices.ContainsFunc(file.Lines, func(l syntax.Line) bool {
		if !isImport(l) {
			return false
		}
		names, _, _ := strings.Cut(l.Code, " from ")
		words := slices.Collect(syntax.Words(names))
		return slices.ContainsFunc(code.Lines, func(user syntax.Line) bool { return syntax.Uses(user.Code, words[len(words)-1]) })
	})
}

// fellOutOfUse reports whether the file uses a definition of its own, and the code no longer does.
func fellOutOfUse(name string, file, code *syntax.Outline) bool {
	uses := func(l syntax.Line) bool { return l.Name != name && syntax.Uses(l.Code, syntax.ShortName(name)) }
	user := slices.IndexFunc(file.Lines, uses)
	if file.Lang.Keyed() || user < 0 || slices.ContainsFunc(code.Lines, uses) {
		return false
	}
	// The code must show the definition in which that use stood.
	owner := file.Owners()[user]
	return owner >= 0 && file.Lines[owner].Role == syntax.Function && hasLine(code, &file.Lines[owner])
}

func declaresAny(o *syntax.Outline) bool {
	return slices.ContainsFunc(o.Lines, func(l syntax.Line) bool { return l.Role != syntax.Unnamed })
}

// dropsEdge reports whether nothing takes the place of the file's first or last lines.
func dropsEdge(r *reading.Candidate, lost []lostLine) bool {
	index := r.File.Index()
	return slices.ContainsFunc(lost, func(l lostLine) bool {
		isEdge := index.Previous(l.change.Start, 0) < 0 || index.Next(l.change.End, len(index.Lines)) == len(index.Lines)
		return isEdge && countText(l.change.Lines) == 0
	})
}

// edgeLines is how many lines with words make the head or the tail of a text.
const edgeLines = 3

// worded returns the first lines of code that have words, going down from the start or up from the end.
func worded(o *syntax.Outline, fromEnd bool) (list []*syntax.Line) {
	for n := 0; n < len(o.Lines) && len(list) < edgeLines; n++ {
		l := &o.Lines[n]
		if fromEnd {
			l = &o.Lines[len(o.Lines)-1-n]
		}
		if l.Kind != syntax.CommentLine && syntax.Substance(l.Text) > 0 {
			list = append(list, l)
		}
	}
	return list
}

func resembles(old *syntax.Line) func(*syntax.Line) bool {
	return func(l *syntax.Line) bool {
		return l.Name != "" && l.Name == old.Name || l.Role == syntax.Import && old.Role == syntax.Import && l.Indent == old.Indent ||
			l.Role == old.Role && syntax.Similarity(old.Text, l.Text) >= syntax.Related
	}
}

func showsHead(file, code *syntax.Outline) bool {
	own, first := worded(file, false), worded(code, false)
	if len(own) == 0 || len(first) == 0 {
		return len(own) == 0
	}
	startsFile := first[0].Role == syntax.Import && !strings.HasPrefix(own[0].Text, "package ") || slices.ContainsFunc(first, resembles(own[0])) || hasLine(code, own[0])
	return startsFile && first[0].Indent <= own[0].Indent
}

// showsTail reports whether the code has the last line of the file, or a new version of the construct that holds it.
func showsTail(file, code *syntax.Outline, lost []lostLine) bool {
	own := worded(file, true)
	if len(own) == 0 || !slices.ContainsFunc(lost, func(l lostLine) bool { return l.Line == own[0] }) {
		return true
	}
	for l := own[0]; l.Parent >= 0; {
		l = &file.Lines[l.Parent]
		if l.Role != syntax.Container && !file.Lang.Keyed() && hasLine(code, l) {
			return true
		}
	}
	// A like line says nothing if it ends another function that the file has.
	ends := worded(code, true)
	if len(ends) > 0 && ends[0].Parent >= 0 && code.Lines[ends[0].Parent].Role == syntax.Function && hasLine(file, &code.Lines[ends[0].Parent]) {
		return false
	}
	return slices.ContainsFunc(ends, resembles(own[0]))
}

func hasLine(o *syntax.Outline, old *syntax.Line) bool {
	return slices.ContainsFunc(o.Lines, func(l syntax.Line) bool {
		return l.Text == old.Text || old.Role.Defines() && l.Name == old.Name
	})
}
