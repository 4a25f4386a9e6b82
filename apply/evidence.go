package apply

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
)

// lookAhead is how many later hunks may speak on the order of one.
const lookAhead = 256

// locate returns the one place that old text means. Several places are settled
// only by evidence, never by which is first or nearest.
func (p *planner) locate(f *file, patch match.Patch, line int) (found, error) {
	doc, pattern := f.doc, match.NewPattern(patch.Old)
	if mark, ok := p.promised[p.index]; ok {
		if pos, alive := doc.Position(mark); alive {
			if place, ok := doc.FitAt(pattern, pos, p.ceiling()); ok {
				return found{Place: place}, nil
			}
		}
	}
	stated := p.statedPositions(doc, line)
	if place, ok := p.atStated(doc, pattern, stated, match.Exact); ok {
		return found{place, true, true}, nil // no need to look anywhere else
	}
	places := doc.Find(pattern, match.Search{Limit: mostPlaces, Ceiling: p.ceiling()})
	if len(places) == 0 {
		return found{}, errAbsent
	}
	s := search{doc, pattern, places[0].Rung}
	if place, ok := p.atStated(doc, pattern, stated, s.rung); ok {
		return found{place, true, true}, nil
	}
	if p.e.AtEnd && len(places) > 1 {
		if last := s.from(max(doc.Len()-2*len(patch.Old)-2, 0), 2*len(patch.Old)+2); len(last) > 0 && last[len(last)-1].End == doc.Len() {
			return found{Place: last[len(last)-1], sure: true}, nil
		}
	}
	anchored, complete := p.anchored(s, len(patch.Old), len(places) > 1)
	if anchored != nil {
		if places = anchored; len(places) == 0 {
			return found{}, p.beforeAnchor(f)
		}
	}
	if len(places) == 1 && complete {
		return found{Place: places[0], sure: true}, nil
	}
	if anchored == nil {
		if place, ok := p.amongTwins(s); ok {
			return found{Place: place}, nil
		}
	}
	next := s.from(p.section.from, 2)
	if anchored != nil {
		next = slices.DeleteFunc(slices.Clone(anchored), func(place match.Place) bool { return place.Start < p.section.from })
	}
	// Once the reply is refused many times over, looking ahead is not worth its cost.
	ordered := complete && p.section.Section != nil && !p.section.disordered && p.detailed()
	if ordered && len(next) > 0 && (len(next) == 1 || !p.leavesRoom(doc, next[1])) && p.leavesRoom(doc, next[0]) {
		return found{Place: next[0]}, nil
	}
	return found{}, p.ambiguous(f, places)
}

// A search looks again for a pattern, on the rung that found it.
type search struct {
	doc     *match.Doc
	pattern *match.Pattern
	rung    match.Rung
}

func (s search) from(pos, limit int) []match.Place {
	return s.doc.Find(s.pattern, match.Search{From: pos, Limit: limit, Floor: s.rung, Ceiling: s.rung})
}

// atStated returns the place at a stated line. Two readings of a hunk's number
// that both hit are no evidence.
func (p *planner) atStated(doc *match.Doc, pattern *match.Pattern, positions []int, rung match.Rung) (hit match.Place, ok bool) {
	for _, pos := range positions {
		place, fits := doc.FitAt(pattern, pos, rung)
		switch {
		case fits && ok:
			return hit, false
		case fits:
			hit, ok = place, true
		}
	}
	return hit, ok
}

// leavesRoom reports whether the section's later hunks fit, in order, after this one at place.
func (p *planner) leavesRoom(doc *match.Doc, place match.Place) bool {
	from := afterChange(p.e.Lines, place)
	for i := p.index + 1; i < min(len(p.edits), p.index+lookAhead) && p.edits[i].Section == p.e.Section; i++ {
		old := patchOf(p.edits[i].Lines).Old
		if len(old) == 0 {
			continue
		}
		all := p.placesOf(doc, old, 2)
		if len(all) == 0 {
			continue // it has a conflict of its own
		}
		next := search{doc, match.NewPattern(old), all[0].Rung}.from(from, 1)
		if len(next) == 0 || len(all) == 1 {
			return len(next) > 0
		}
		from = afterChange(p.edits[i].Lines, next[0])
	}
	return true
}

// afterChange returns the position after the last line that a hunk at place changes.
func afterChange(rows []edit.Line, place match.Place) int {
	end := place.End
	for _, row := range slices.Backward(rows) {
		if row.Op != edit.Keep {
			break
		}
		end--
	}
	return max(end, place.Start+1)
}
