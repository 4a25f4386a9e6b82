package place

import (
	"errors"
	"slices"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// errAbsent says that no rung of whole lines finds the old text.
var errAbsent = errors.New("the old text is absent")

// located is the place that an edit means. With a miss, it is one of those that were found.
type located struct {
	match.Place
	// stated says that the reply gave this very line.
	stated bool
	// sure and reserve are as in a Result.
	sure    bool
	reserve []int
}

// A search looks for one old text.
type search struct {
	*Request
	pattern *match.Pattern
	length  int
}

// within returns up to limit places that start in a range, on the first rung that has any there.
func (s search) within(from, to, limit int) []match.Place {
	return s.Doc.Find(s.pattern, match.Search{From: max(from, 0), To: to, Limit: limit, Ceiling: s.ceiling()})
}

// onRung returns up to limit places from a position on, if no closer rung than the given one has any.
func (s search) onRung(rung match.Rung, from, limit int) []match.Place {
	return s.Doc.Find(s.pattern, match.Search{From: from, Limit: limit, Floor: rung, Ceiling: rung})
}

// locate returns the one place that old text means. Evidence counts on every rung:
// a stated line, an anchor or an end mark that points at a looser match beats an
// exact match elsewhere. Places are never settled by which is first or nearest.
func (r *Request) locate(old []string, line int) (located, error) {
	s := search{r, match.NewPattern(old), len(old)}
	if pos, ok := r.Evidence.Reserved(); ok {
		if place, ok := r.Doc.FitAt(s.pattern, pos, r.ceiling()); ok {
			return located{Place: place}, nil
		}
	}
	isHunk := r.Edit.Type == edit.Hunk
	// After lines that went to the end, the order no longer tells where Codex went on.
	if isHunk && r.Edit.Count == edit.First && !r.Edit.AtEnd && r.Evidence.Order().From < r.Doc.Len() {
		return s.nextInOrder()
	}
	stated, isStated := s.atStated(line)
	isExact := isStated && stated.Rung == match.Exact
	if isExact && (r.isBelowAnchor(stated) || r.Evidence.Proven()) {
		return located{Place: stated, stated: true, sure: true}, nil // no need to look anywhere else
	}
	places := s.within(0, 0, miss.MaxPlaces)
	if len(places) == 0 {
		return located{}, errAbsent
	}
	closest := located{Place: places[0]}
	if r.Edit.Count == edit.First && !isHunk {
		return closest, nil
	}
	pointed, err := s.pointedAt(places)
	switch {
	case isStated:
		return s.reconcile(stated, pointed, places)
	case err != nil:
		return closest, err
	case pointed != nil:
		places = pointed
	}
	if len(places) == 1 {
		return located{Place: places[0], sure: true}, nil
	}
	if at, ok := s.byOtherEdits(places, pointed != nil); ok {
		return at, nil
	}
	return closest, miss.Ambiguous{Places: places[:min(len(places), miss.MaxPlaces)]}
}

// nextInOrder returns the place that Codex gives a hunk: the first after the hunk before and its anchors.
func (s search) nextInOrder() (located, error) {
	from := s.Evidence.Order().From
	for _, anchor := range s.Edit.Anchors {
		for from < s.Doc.Len() && lines.Trim(s.Doc.Line(from)) != anchor {
			from++
		}
		from++
	}
	places := s.within(from, 0, 1)
	if len(places) == 0 {
		return located{}, errAbsent
	}
	return located{Place: places[0]}, nil
}

// atStated returns the place at a stated line. If a hunk's number can count in two
// ways, and both hit equally well, it is no evidence.
func (s search) atStated(line int) (best match.Place, ok bool) {
	for _, pos := range s.Evidence.Stated(line) {
		place, fits := s.Doc.FitAt(s.pattern, pos, s.ceiling())
		switch {
		case !fits:
		case ok && place.Rung == best.Rung:
			return best, false
		case !ok || place.Rung < best.Rung:
			best, ok = place, true
		}
	}
	return best, ok
}

// reconcile returns the place at the stated line, unless other evidence points at other places.
func (s search) reconcile(stated match.Place, pointed, closest []match.Place) (located, error) {
	same := func(place match.Place) bool { return place.Start == stated.Start || place.End == stated.End }
	if len(pointed) > 0 && !slices.ContainsFunc(pointed, same) {
		both := append([]match.Place{stated}, pointed[:min(len(pointed), miss.MaxPlaces-1)]...)
		return located{Place: stated}, miss.Ambiguous{Places: both}
	}
	// A blank line at the start may be all that makes the stated match looser.
	if i := slices.IndexFunc(closest, same); i >= 0 && closest[i].Rung < stated.Rung {
		return located{Place: closest[i], sure: true}, nil
	}
	return located{Place: stated, stated: true, sure: true}, nil
}

// pointedAt returns the places that the edit's end mark and anchors point at, or nil if they say nothing.
func (s search) pointedAt(closest []match.Place) ([]match.Place, error) {
	e := s.Edit
	if e.AtEnd {
		if place, ok := s.atEnd(); ok {
			return []match.Place{place}, nil
		}
		// Models write a diff's "\ No newline" anywhere, so only an envelope's mark can be contradicted.
		if !lacksNewline(e.Lines, edit.Add) && !lacksNewline(e.Lines, edit.Remove) {
			return nil, miss.NotAtEnd{Places: closest}
		}
	}
	switch {
	case len(e.Anchors) == 0:
		return nil, nil
	case e.WeakAnchor && len(closest) == 1 && s.isBelowAnchor(closest[0]):
		return closest, nil
	}
	return s.anchored()
}

// atEnd returns the place that only blank lines follow.
func (s search) atEnd() (match.Place, bool) {
	end := s.Doc.Len()
	for end > 0 && lines.Blank(s.Doc.Line(end-1)) {
		end--
	}
	// Blank lines may make the place longer than the old text. A closer match above it must not hide it.
	from := end - 2*s.length - 2
	for {
		places := s.within(from, 0, 2*s.length+3)
		if len(places) == 0 {
			return match.Place{}, false
		}
		last := places[len(places)-1]
		if last.End >= end {
			return last, true
		}
		from = last.Start + 1
	}
}

// byOtherEdits settles several places by the reply's identical edits, or by the order of a diff's hunks.
// With narrowed, places are all that evidence leaves; otherwise they are only the first few.
func (s search) byOtherEdits(places []match.Place, narrowed bool) (located, bool) {
	rung, order := places[0].Rung, s.Evidence.Order()
	next := slices.DeleteFunc(slices.Clone(places), func(place match.Place) bool { return place.Start < order.From })
	if !narrowed {
		if at, ok := s.amongCopies(rung); ok {
			return at, true
		}
		next = s.onRung(rung, order.From, 2)
	}
	if !order.Holds || len(next) == 0 {
		return located{}, false
	}
	if len(next) > 1 && s.leavesRoom(next[1], order.Later) {
		return located{}, false
	}
	return located{Place: next[0]}, s.leavesRoom(next[0], order.Later)
}

// amongCopies gives the edit the first place, if it and the identical edits
// after it are as many as the places. The others are reserved for those.
func (s search) amongCopies(rung match.Rung) (located, bool) {
	copies := s.Evidence.Copies()
	if copies < 2 {
		return located{}, false
	}
	places := s.onRung(rung, 0, copies+1)
	if len(places) != copies {
		return located{}, false
	}
	at := located{Place: places[0]}
	for i, place := range places {
		if i > 0 && place.Start < places[i-1].End {
			return located{}, false
		}
		at.reserve = append(at.reserve, place.Start)
	}
	return at, true
}

// leavesRoom reports whether later hunks fit, in order, after this one at place.
func (r *Request) leavesRoom(place match.Place, later []edit.Edit) bool {
	from := afterChange(r.Edit.Lines, place)
	for i := range later {
		old := PatchOf(later[i].Lines).Old
		if len(old) == 0 {
			continue
		}
		s := search{r, match.NewPattern(old), len(old)}
		all := s.within(0, 0, 2)
		if len(all) == 0 {
			continue // it has a conflict of its own
		}
		next := s.onRung(all[0].Rung, from, 1)
		if len(next) == 0 || len(all) == 1 {
			return len(next) > 0
		}
		from = afterChange(later[i].Lines, next[0])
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
