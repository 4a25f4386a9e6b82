package match

import (
	"errors"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A Spelling lists the slips that were undone before a patch was looked for.
type Spelling struct {
	// Numbers are a viewer's line numbers in front of the lines.
	Numbers bool
	// Unsigned context has no sign, so the space that was taken for one is indentation.
	Unsigned bool
	// SpacedSigns have a space after each "+" and "-" that is no indentation.
	SpacedSigns bool
	// InsetSigns stand in the place of their line's first space.
	InsetSigns bool
}

// Repairs are the differences between a patch and its place that were made good.
type Repairs struct {
	Spelling
	// Space, Blanks, LookAlikes and Indent are those of the rungs.
	Space, Blanks, LookAlikes bool
	Indent                    Reindent
	Part                      bool
}

// Errors of [Doc.Repair].
var (
	ErrMargin   = errors.New("the new text would start left of the margin")
	ErrIndented = errors.New("the file is indented like the new text already")
)

// A Repaired is a patch that has been fitted to a place. The old lines of its
// rows are the place's, one for one.
type Repaired struct {
	Rows    []edit.Line
	Repairs Repairs
}

// Repair fits a patch to a place. It returns more than one way to do so only if
// it is in doubt how the new lines are to be indented. In prose, typographic
// characters in new lines are meant.
func (d *Doc) Repair(p Patch, place Place, prose bool) ([]Repaired, error) {
	if place.Rung == Exact {
		return []Repaired{{Rows: p.Rows()}}, nil
	}
	r := repairer{doc: d, patch: p, place: place, file: d.Bare(place.Start, place.End)}
	r.oldText, r.fileText = withoutBlanks(p.Old), withoutBlanks(r.file)
	repairs := Repairs{Space: place.Needs(Space), Blanks: place.Needs(Blank), LookAlikes: place.Needs(LookAlike)}
	if repairs.LookAlikes {
		r.foldNew = !prose && !slices.ContainsFunc(r.fileText, func(line string) bool { return Fold(line) != line })
		for i := range r.oldText {
			r.oldText[i], r.fileText[i] = Fold(r.oldText[i]), Fold(r.fileText[i])
		}
	}
	if !place.Needs(Indent) {
		return []Repaired{{r.rows(p), repairs}}, nil
	}
	if slices.Equal(withoutBlanks(p.New), r.fileText) {
		return nil, ErrIndented
	}
	var all []Repaired
	in := newIndenter(r.oldText, r.fileText, p.New, d.IndentStep(place.Start))
	drifts := r.drifts(in)
	for _, drift := range drifts {
		rows, ok := r.reindented(in, drift)
		// Later lines with spaces where the file has tabs cannot be written, but they still leave a doubt.
		if ok || drift == FirstNewLine && len(drifts) > 1 {
			repairs.Indent = in.change()
			repairs.Indent.Lines = drift
			all = append(all, Repaired{rows, repairs})
		}
	}
	if all == nil {
		return nil, ErrMargin
	}
	return all, nil
}

// A repairer fits one patch to one place.
type repairer struct {
	doc   *Doc
	patch Patch
	place Place
	// file has the place's lines. oldText and fileText are the lines that are not blank, pair by pair.
	file, oldText, fileText []string
	// foldNew says that the reply's typographic characters are slips, in its new lines too.
	foldNew bool
}

// rows returns the rows of a patch, with the place's blank lines.
func (r *repairer) rows(p Patch) []edit.Line {
	var rows []edit.Line
	if r.place.Needs(Blank) {
		rows = alignBlanks(p, r.file)
	} else {
		rows = p.Rows()
	}
	if r.foldNew {
		mapAdded(rows, func(line string) (string, bool) { return Fold(line), true })
	} else if r.place.Needs(LookAlike) {
		keepTypography(rows, r.file)
	}
	return rows
}

// reindented returns the rows, if the given new lines share the old lines' drift.
// It reports false if one of them cannot follow.
func (r *repairer) reindented(in *indenter, drift Drift) ([]edit.Line, bool) {
	if drift == AllNewLines {
		rows := r.rows(r.patch)
		return rows, mapAdded(rows, in.apply)
	}
	// The new lines count in the file's indentation, so the old ones must too.
	p := Patch{Old: slices.Clone(r.patch.Old), New: slices.Clone(r.patch.New), Ops: r.patch.Ops}
	for i, line := range p.Old {
		p.Old[i], _ = in.apply(line)
	}
	ok := true
	if drift == FirstNewLine {
		first := leading(p.New)
		p.New[first], ok = in.apply(p.New[first])
		ok = ok && in.tab < 0 // spaces where the file has tabs are not its indentation
	}
	return r.rows(p), ok
}

func withoutBlanks(list []string) (text []string) {
	for _, line := range list {
		if key(line) != "" {
			text = append(text, lines.TrimRight(line))
		}
	}
	return text
}

// mapAdded changes the text of each added row, and reports whether every change succeeded.
func mapAdded(rows []edit.Line, change func(string) (string, bool)) bool {
	ok := true
	for i := 0; i < len(rows) && ok; i++ {
		if rows[i].Op == edit.Add {
			rows[i].Text, ok = change(rows[i].Text)
		}
	}
	return ok
}
