package judge

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/syntax"
)

// This file holds the invariants on the text that a candidate leaves.

// noRemark: nothing is written that stands for code.
func noRemark(c *Case, r *reading.Candidate) (worst Severity) {
	if c.TrustRemarks || len(r.Changes) == 0 {
		return fine
	}
	name, isTaught := r.File.Path, c.Headed && r.Kind != reading.Part
	_, rows := r.Rows()
	if remark.Find(name, withContext(r, rows), r.File.Has) != "" {
		return wrong
	}
	for _, line := range match.Texts(rows, edit.Add) {
		switch shape := remark.ShapeOf(name, line); {
		case r.File.Has(line):
		case remark.IsRemark(name, line) && r.Kind != reading.Whole:
			return wrong
		case remark.IsRemark(name, line):
			worst = doubt
		case r.Kind == reading.Part && (shape == remark.Likely || shape == remark.Dots || remark.AbridgesTag(line)):
			worst = doubt
		case shape == remark.Likely && (!isTaught || r.Kind == reading.New && c.Claim.Moves):
			worst = max(worst, check)
		}
	}
	for l := range addedLines(r) {
		if l.Kind == syntax.CodeLine && strings.HasPrefix(l.Text, ">>> ") && r.Outline().Lang.General {
			return wrong // an interpreter's prompt
		}
	}
	for _, ch := range r.Changes {
		// A comment that is all that is left of some code may stand for it.
		added := syntax.Read(syntax.Of(name), ch.Lines).Lines
		isCode := func(l syntax.Line) bool { return l.Kind == syntax.CodeLine || l.Kind == syntax.StringLine }
		comment := firstText(ch.Lines)
		if r.Kind != reading.New && comment != "" && !slices.ContainsFunc(added, isCode) && !remark.SpeaksOfRemoval(comment) {
			losesCode := slices.ContainsFunc(r.File.Index().Lines[ch.Start:ch.End], func(l syntax.Line) bool {
				return isCode(l) && !syntax.Grows(l.Code, lines.Join(ch.Lines)) // unless it is commented out
			})
			worst = max(worst, when(losesCode && !c.Claim.Removes && r.Kind != reading.Quoted, doubt))
		}
	}
	return worst
}

// withContext puts the file's lines above a hunk before its rows, since they tell what a line of dots is.
func withContext(r *reading.Candidate, rows []edit.Line) (all []edit.Line) {
	const reach = 200
	start := r.Changes[0].Start
	for _, line := range r.File.Lines()[max(0, start-reach):start] {
		all = append(all, edit.Line{Op: edit.Keep, Text: line})
	}
	return append(all, rows...)
}

// noNote: a comment that speaks to the reader is no content, and what it asks for may not be understood.
func noNote(c *Case, r *reading.Candidate) Severity {
	if r.Noted {
		return check
	}
	for l := range addedLines(r) {
		comment := l.Text[len(l.Code):]
		if l.Kind == syntax.CommentLine {
			comment = l.Text
		}
		if comment == "" || !remark.IsNote(r.File.Path, comment) || r.File.Has(l.Raw) {
			continue
		}
		if remark.SpeaksOfRemoval(comment) && l.Kind == syntax.CodeLine {
			return doubt
		}
		// In a file that is given whole, the code beside the note has made the change.
		if r.Kind == reading.Part || r.Kind == reading.Quoted || !c.Headed {
			return check
		}
	}
	return fine
}

// nests: brackets, blocks, strings and indentation fit no worse than before.
func nests(c *Case, r *reading.Candidate) Severity {
	if len(r.Changes) == 0 || r.Kind == reading.New || r.Kind == reading.Whole || c.OnlyHunk && r.Kind == reading.Quoted {
		return fine
	}
	before, after := r.File.Index(), r.Outline()
	isWorse := abs(after.Delta) > abs(before.Delta) || after.Faults > before.Faults || after.Open && !before.Open && before.Lang.Family != syntax.Document
	if before.Lang.Commas && !isWorse {
		isWorse = json.Valid([]byte(lines.Join(r.File.Lines()))) && !json.Valid([]byte(lines.Join(r.Text())))
	}
	// With unchanged lines round each change, the place is not in doubt.
	if !slices.ContainsFunc(r.Changes, func(ch merge.Change) bool { return ch.Above == 0 || ch.Below == 0 }) {
		return when(isWorse, check)
	}
	return when(isWorse, unlikely)
}

func abs(n int) int { return max(n, -n) }

// nothingTwice: no member is declared twice, and no statement is added beside its like which the code does not show.
func nothingTwice(c *Case, r *reading.Candidate) (worst Severity) {
	if r.Kind == reading.New || r.Kind == reading.Whole || c.OnlyHunk && r.Kind == reading.Quoted {
		return fine
	}
	o, index := r.Outline(), r.File.Index()
	before, after := twinCounter(index.Outline), twinCounter(o)
	mostBefore, timesShown := make(map[string]int), make(map[string]int)
	for _, line := range c.Lines {
		timesShown[lines.Trim(line)]++
	}
	// countOld returns how many twins the file had of a line with a name.
	countOld := func(name string) int {
		if mostBefore[name] == 0 {
			for _, j := range index.Declares(name) {
				mostBefore[name] = max(mostBefore[name], 1+before(j))
			}
		}
		return mostBefore[name]
	}
	for s := range spans(r) {
		isOpen := s.Above == 0 || s.Below == 0
		for n, l := range s.statements(o) {
			if len(index.Declares(l.Name)) == 0 && !index.Has(l) {
				continue
			}
			if s.Pin == merge.ByLines && r.Kind == reading.Part && isOpen && !s.RemarkAbove && !s.RemarkBelow && l.Parent < s.From && isCopied(r, n) {
				worst = max(worst, unlikely)
			}
			if r.Kind == reading.Quoted && l.Role.Defines() && countNamed(o, l.Name) > len(index.Declares(l.Name)) {
				worst = max(worst, unlikely) // the code shows more than the quotation does
			}
			twins, shown := after(n), timesShown[l.Text]
			switch {
			case twins == 0 || twins < shown && !l.Role.Defines() || s.InUnit && s.Above > 0:
			case o.IsMember(n) && l.Role.Defines() && twins >= countOld(l.Name):
				return wrong
			case o.IsMember(n) && l.Role != syntax.Import && twins >= countOld(l.Name):
				worst = unlikely
			case isOpen && syntax.Substance(l.Text) >= 0.4:
				worst = max(worst, doubt)
			}
		}
	}
	return worst
}

// isCopied reports whether the new function at line n of the result has the header of one that the file keeps elsewhere.
func isCopied(r *reading.Candidate, n int) bool {
	l := &r.Outline().Lines[n]
	isSame := func(other syntax.Line) bool { return other.Code == l.Code }
	return l.Role == syntax.Function &&
		(slices.ContainsFunc(r.Outline().Lines[:n], isSame) || slices.ContainsFunc(r.Outline().Lines[n+1:], isSame))
}

func countNamed(o *syntax.Outline, name string) (count int) {
	for n := range o.Lines {
		if o.Lines[n].Name == name {
			count++
		}
	}
	return count
}

// A family counts the lines of code that have one parent.
type family struct {
	byCode, byName map[string]int
	byBoth         map[[2]string]int
	has            map[int]bool
}

func familyOf(o *syntax.Outline, parent int) *family {
	f, end := &family{map[string]int{}, map[string]int{}, map[[2]string]int{}, map[int]bool{}}, len(o.Lines)
	if parent >= 0 {
		end = o.Lines[parent].End
	}
	for k := parent + 1; k < end; k = max(k+1, o.Lines[k].End) {
		if l := &o.Lines[k]; l.Kind == syntax.CodeLine {
			f.byCode[l.Code]++
			f.byName[l.Name]++
			f.byBoth[[2]string{l.Code, l.Name}]++
			f.has[k] = true
		}
	}
	return f
}

// twinCounter returns a function that counts the other lines with the parent of line n that have its code or,
// if it is a member, its name. That reads the lines of each parent once.
func twinCounter(o *syntax.Outline) func(n int) int {
	families := make(map[int]*family)
	return func(n int) int {
		l := &o.Lines[n]
		if families[l.Parent] == nil {
			families[l.Parent] = familyOf(o, l.Parent)
		}
		f := families[l.Parent]
		count := f.byCode[l.Code]
		if l.Name != "" && o.IsMember(n) && (!o.Lang.Overloads || l.Role != syntax.Function) {
			count += f.byName[l.Name] - f.byBoth[[2]string{l.Code, l.Name}]
		}
		if f.has[n] {
			count--
		}
		return count
	}
}

// reachable: no statement comes to stand below a return, no import below other code, and no method outside a type.
func reachable(_ *Case, r *reading.Candidate) Severity {
	if r.Kind != reading.Part {
		return fine
	}
	o := r.Outline()
	for s := range spans(r) {
		for n, l := range s.statements(o) {
			above, below := neighbour(o, n, -1), neighbour(o, n, 1)
			isDead := above >= 0 && above < s.first && s.Above == 0 && isDeadBelow(&o.Lines[above], l)
			killsNext := below >= s.end && s.Below == 0 && isDeadBelow(l, &o.Lines[below])
			if isDead || killsNext {
				return wrong
			}
			if l.TakesSelf() && l.Role == syntax.Function && l.Parent < 0 {
				return unlikely
			}
			isLate := l.Role == syntax.Import && s.Above == 0 && above >= 0 && s.Start > r.File.Index().StartSpot(-1).Pos
			if isLate && r.File.Index().Count(r.File.Index().StartSpot(-1).Pos, s.Start) > 0 && o.Lines[above].Role != syntax.Import {
				return unlikely
			}
		}
	}
	return fine
}

func isDeadBelow(above, l *syntax.Line) bool {
	return above.EndsBlock() && above.Level == l.Level && !l.Role.Defines() && !l.IsBranch() && !l.Closer
}

// neighbour returns the line of code before or after line n that has the same parent, or -1.
func neighbour(o *syntax.Outline, n, step int) int {
	parent := o.Lines[n].Parent
	for k := n + step; k > parent && k < len(o.Lines) && (parent < 0 || k < o.Lines[parent].End); k += step {
		if l := &o.Lines[k]; l.Parent == parent && l.Kind == syntax.CodeLine && l.Text[0] != '#' {
			return k
		}
	}
	return -1
}
