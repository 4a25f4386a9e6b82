package reading

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// quoted reads the code as a hunk, or as the second half of a pair that the words link.
func quoted(code *Code, f *File) []*Candidate {
	switch {
	case f.Doc == nil:
		return nil
	case code.hunk(f) != nil:
		return placed(f, edit.Edit{Type: edit.Hunk, Lines: code.hunk(f)})
	case code.Claim.FirstLine > 0 && code.Claim.Link == "":
		return numbered(code, f)
	case code.Claim.Link != "":
		return pair(code, f)
	case code.Claim.Replaces && !code.NoPart:
		return successor(code, f)
	}
	return nil
}

// numbered puts the code in the place of the lines whose numbers the words give.
func numbered(code *Code, f *File) []*Candidate {
	at, ok := Now(f.Doc, code.Claim.FirstLine-1, code.Claim.LastLine)
	if !ok {
		return nil
	}
	old := f.Lines()[at.Start:at.End]
	changes := changesOf(at.Start, match.Patch{Old: old, New: alignedWith(old, code.Lines)}.Rows())
	return []*Candidate{{Kind: Quoted, File: f, Result: merge.Result{Changes: changes, Score: 1}, Numbered: true}}
}

// Now returns where the lines that a file had from start up to end are by now, unless an edit has changed them.
func Now(doc *match.Doc, start, end int) (at match.Region, ok bool) {
	if end == 0 || end > doc.Original().Len() {
		return at, end == 0
	}
	last, alive := doc.Moved(end - 1)
	at = match.Region{Start: last + 1 - (end - start), End: last + 1}
	return at, alive && (end == start || doc.Blame(match.Place{Start: start, End: end}) < 0)
}

// successor puts new definitions in the place of those that the words say to replace, if these are neighbours.
func successor(code *Code, f *File) []*Candidate {
	index, text := f.Index(), syntax.Read(f.Index().Lang, code.Lines)
	start, end, size := len(index.Lines), 0, 0
	for _, name := range code.Claim.Names {
		found := f.Definitions(name)
		if len(found) != 1 {
			return nil
		}
		old := &index.Lines[found[0]]
		start, end, size = min(start, found[0]), max(end, old.End), size+index.Count(found[0], old.End)
	}
	if size == 0 || size != index.Count(start, end) {
		return nil
	}
	for n := 0; n < len(text.Lines); n = max(n+1, text.Lines[n].End) {
		switch l, old := &text.Lines[n], &index.Lines[start]; {
		case l.Kind == syntax.BlankLine:
		case text.IsLead(n):
			if n == 0 {
				start = index.LeadStart(start, 0)
			}
		case !l.Role.Defines() || len(index.Declares(l.Name)) > 0 || old.Role.Defines() && (l.Role != old.Role || l.Keyword() != old.Keyword()):
			return nil
		}
	}
	old := f.Lines()[start:end]
	return placed(f, edit.Edit{Type: edit.Replace, Old: lines.Join(old), New: lines.Join(alignedWith(old, code.Lines))})
}

// overNamed puts the code in the place of the one statement or element that the words quote a part of, and say to replace.
func overNamed(code *Code, f *File) []*Candidate {
	if !code.Claim.Replaces || len(code.Claim.Names) != 1 {
		return nil
	}
	index := f.Index()
	found := linesQuoted(index, code.Claim.Names[0])
	if len(found) != 1 || index.Lines[found[0]].Role.Defines() {
		return nil
	}
	old := f.Lines()[found[0]:index.Lines[found[0]].End]
	// Code that has lines of its own in there is placed by those.
	if slices.ContainsFunc(code.Lines, func(line string) bool { return syntax.Substance(line) >= 0.5 && f.Has(line) }) {
		return nil
	}
	list := placed(f, edit.Edit{Type: edit.Replace, Old: lines.Join(old), New: lines.Join(alignedWith(old, code.Lines))})
	for _, c := range list {
		c.Assumes = lines.Squeeze(old...) != lines.Squeeze(code.Claim.Names[0])
	}
	return list
}

// pair puts the code in the place of the quotation before it, or beside that if the words say so.
func pair(code *Code, f *File) []*Candidate {
	if code.Quoted == nil || code.NoPart && code.Claim.Link == "" {
		return nil
	}
	old, fresh := code.Quoted, alignedWith(code.Quoted, code.Lines)
	switch code.Claim.Link {
	case edit.After:
		fresh = slices.Concat(old, fresh)
	case edit.Before:
		fresh = slices.Concat(fresh, old)
	}
	return placed(f, edit.Edit{Type: edit.Replace, Old: lines.Join(old), New: lines.Join(fresh)})
}

// alignedWith indents flush-left code as a quotation is.
func alignedWith(quotation, code []string) []string {
	indent := lines.Indent(quotation[0])
	if len(code) == 0 || lines.Indent(code[0]) != "" || indent == "" {
		return code
	}
	code = slices.Clone(code)
	for i, line := range code {
		if line != "" {
			code[i] = indent + line
		}
	}
	return code
}

// Removals returns a candidate for each place at which the file has some lines, without them.
func Removals(quotation []string, f *File) []*Candidate {
	return placed(f, edit.Edit{Type: edit.Replace, Old: lines.Join(quotation)})
}

// placed returns a candidate for each place and reading of an edit that quotes its old text.
func placed(f *File, e edit.Edit) (list []*Candidate) {
	request := place.Request{Edit: &e, Doc: f.Doc, Path: f.Path, Evidence: place.Alone{}}
	results, err := place.Edit(&request)
	if ambiguous, ok := miss.Of(err).(miss.Ambiguous); ok {
		for _, at := range ambiguous.Places {
			request.Evidence = place.Alone{At: &at.Start}
			found, _ := place.Edit(&request) // a place at which the new lines do not fit is no candidate
			results = append(results, found...)
		}
	}
	for _, result := range results {
		c := &Candidate{Kind: Quoted, File: f, Result: merge.Result{Score: float64(result.End - result.Start)}}
		if result.NoChange == 0 && !result.Doubles {
			c.Changes = changesOf(result.Start, result.Rows)
		}
		list = append(list, c)
	}
	return list
}

func changesOf(pos int, rows []edit.Line) (changes []merge.Change) {
	for n, row := range rows {
		if row.Op != edit.Keep && (n == 0 || rows[n-1].Op == edit.Keep) {
			changes = append(changes, merge.Change{Start: pos, End: pos})
		}
		if row.Op != edit.Add {
			pos++
		}
		if row.Op == edit.Keep {
			continue
		}
		last := &changes[len(changes)-1]
		if last.End = pos; row.Op == edit.Add {
			last.Lines = append(last.Lines, lines.Chomp(row.Text))
		}
	}
	return changes
}

// RemovesOnly reports whether the candidate removes whole lines, and no more or fewer than some text has.
func (c *Candidate) RemovesOnly(text []string) bool {
	if len(c.Changes) != 1 || len(c.Changes[0].Lines) > 0 {
		return false
	}
	return lines.Squeeze(c.File.Lines()[c.Changes[0].Start:c.Changes[0].End]...) == lines.Squeeze(text...)
}
