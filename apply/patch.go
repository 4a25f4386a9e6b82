package apply

import (
	"errors"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
)

// mostPlaces is how many places of an ambiguous edit are reported.
const mostPlaces = 20

// errAbsent says that no rung of whole lines finds the old text.
var errAbsent = errors.New("the old text is absent")

// found is the place that an edit means.
type found struct {
	match.Place
	// stated says that the reply gave this very line.
	stated bool
	// sure says that a repeat of the edit would mean the same place.
	sure bool
}

func (p *planner) ceiling() match.Rung {
	if p.opts.Exact {
		return match.Exact
	}
	return match.LookAlike
}

// patch puts new lines in the place of old ones, going down the rungs.
func (p *planner) patch(f *file, patch match.Patch, line int) error {
	at, err := p.locate(f, patch, line)
	var repairs []string
	if errors.Is(err, errAbsent) && !p.opts.Exact {
		if bare, first, ok := patch.Unnumbered(); ok {
			if other, otherErr := p.locate(f, bare, first); !errors.Is(otherErr, errAbsent) {
				patch, at, err, repairs = bare, other, otherErr, []string{"line numbers removed"}
			}
		}
	}
	if twin := p.repeats(f, at, err); twin != nil {
		return p.repeated(twin)
	}
	if errors.Is(err, errAbsent) && !f.doc.GaveUp() {
		return p.absent(f, patch)
	} else if err != nil {
		return err
	}
	if at.Rung > match.Exact && !at.stated {
		// A looser match elsewhere is no stand-in for text that an earlier edit took.
		if err := p.cascading(f, patch.Old, at.Rung-1); err != nil {
			return err
		}
	}
	rows, more, err := f.doc.Repair(patch, at.Place, at.Rung == match.LookAlike && filekind.Prose(f.path))
	if err != nil {
		r := p.refuse(notFoundKind(p.e), err.Error(), "copy the old lines with the file's indentation:\n"+quote(f.doc, at.Start, min(at.End, at.Start+mostQuoted)))
		r.candidates = []int{f.doc.Number(at.Start)}
		return r
	}
	if err := p.checkOmissions(f, rows); err != nil {
		return err
	}
	if repairs = append(repairs, more...); len(repairs) > 0 {
		p.correct(strings.Join(repairs, "; "))
	}
	// Line endings are the diff's own if it is plainly right about the file, or changes nothing else.
	asWritten := p.e.Type == edit.Hunk && len(repairs) == 0 && (at.stated || slices.Equal(patch.Old, patch.New)) && p.fitsAsWritten(f.doc, at.Start)
	return p.splice(f, at, rows, asWritten)
}

// splice changes the file, and remembers the result.
func (p *planner) splice(f *file, at found, rows []edit.Line, asWritten bool) error {
	var effect match.Effect
	if asWritten {
		effect = p.applyAsWritten(f.doc, at.Start)
	} else {
		atEnd := at.End == f.doc.Len()
		effect = f.doc.Apply(at.Start, rows, false, p.index)
		if atEnd && (p.endsBare(edit.Add) || p.endsBare(edit.Remove)) {
			f.doc.Unended = p.endsBare(edit.Remove)
		}
	}
	p.section.advance(at.Place, effect)
	if at.sure {
		p.remember(f, at.Start, at.End+effect.Growth)
	}
	return p.record(f, effect)
}

// absent deals with old text that the file does not hold as whole lines.
func (p *planner) absent(f *file, patch match.Patch) error {
	if !p.opts.Exact && p.alreadyThere(f, patch) {
		p.correct("its new text is already there, so it changes nothing")
		return nil
	}
	if err := p.cascading(f, patch.Old, p.ceiling()); err != nil {
		return err
	}
	if p.e.Type != edit.Replace || p.opts.Exact {
		return p.notFound(f, patch.Old)
	}
	parts := f.doc.FindParts(patch.Old, mostPlaces)
	if stated := p.statedPositions(f.doc, p.e.StartLine); len(parts) > 1 && len(parts) < mostPlaces {
		if hit := slices.DeleteFunc(slices.Clone(parts), func(part match.Part) bool { return !slices.Contains(stated, part.Start) }); len(hit) == 1 {
			parts = hit
		}
	}
	if len(parts) > 1 {
		places := make([]match.Place, len(parts))
		for i, part := range parts {
			places[i] = part.Place
		}
		return p.ambiguous(f, places)
	}
	for _, part := range parts {
		if rows, ok := part.Rows(patch); ok {
			if err := p.checkOmissions(f, rows); err != nil {
				return err
			}
			p.correct("matched part of a line, and kept the rest of it")
			return p.splice(f, found{Place: part.Place, sure: true}, rows, false)
		}
	}
	return p.notFound(f, patch.Old)
}

// alreadyThere reports whether the new text adds something and stands once, with
// no other place that looks more like the old text.
func (p *planner) alreadyThere(f *file, patch match.Patch) bool {
	adds := slices.ContainsFunc(match.Texts(patch.Rows(), edit.Add), func(line string) bool { return strings.TrimSpace(line) != "" })
	if !adds {
		return false
	}
	places := p.placesOf(f.doc, patch.New, 2)
	return len(places) == 1 && !f.doc.Rival(patch.Old, match.Region{Start: places[0].Start, End: places[0].End})
}

// cascading refuses old text that the file held, up to a rung, until an earlier edit changed it.
func (p *planner) cascading(f *file, old []string, ceiling match.Rung) error {
	if !f.doc.Edited() {
		return nil
	}
	for _, place := range f.doc.Original().Find(match.NewPattern(old), match.Search{Limit: 1, Ceiling: ceiling}) {
		if by := f.doc.Blame(place); by >= 0 {
			return p.changedBy(f, by, place.Start+1, old)
		}
	}
	return nil
}
