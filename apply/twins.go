package apply

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
)

// A result is the lines that an edit left in its place.
type result struct {
	by          *edit.Edit
	index       int
	first, last match.Mark
	length      int
}

// key is the same for edits with the same old and new text.
func (p *planner) key(e *edit.Edit) uint64 {
	key := maphash.String(p.seed, e.Old)*31 + maphash.String(p.seed, e.New)
	for _, row := range e.Lines {
		key = key*31 + maphash.Comparable(p.seed, row)
	}
	return key
}

func (p *planner) remember(f *file, start, end int) {
	r := &result{by: p.e, index: p.index, length: end - start}
	if end > start {
		r.first, r.last = f.doc.Mark(start), f.doc.Mark(end-1)
	}
	if f.done == nil {
		f.done = make(map[uint64]*result)
	}
	f.done[p.ownKey] = r
}

// stands reports whether no later edit has changed the result.
func (r *result) stands(doc *match.Doc) bool {
	if r.length == 0 {
		return true
	}
	first, firstAlive := doc.Position(r.first)
	last, lastAlive := doc.Position(r.last)
	return firstAlive && lastAlive && last-first+1 == r.length && doc.Newest(first, last+1) <= r.index
}

func (r *result) sameHints(e *edit.Edit) bool {
	return r.by.StartLine == e.StartLine && r.by.AtEnd == e.AtEnd && slices.Equal(r.by.Anchors, e.Anchors)
}

// repeats returns the result of an identical edit that the one at hand only says
// again, given what locating it came to.
func (p *planner) repeats(f *file, at found, err error) *result {
	twin := f.done[p.ownKey]
	switch {
	case twin == nil || !twin.stands(f.doc):
		return nil
	case errors.Is(err, errAbsent):
		return twin
	case err == nil && f.doc.Newest(at.Start, at.End) > twin.index:
		return nil // an edit in between brought the old text back
	case twin.sameHints(p.e):
		return twin
	}
	if first, _ := f.doc.Position(twin.first); err == nil && twin.length > 0 && !at.stated && at.Start >= first && at.End <= first+twin.length {
		return twin
	}
	return nil
}

func (p *planner) repeated(twin *result) error {
	p.correct(fmt.Sprintf("it repeats edits[%d], so it changes nothing", twin.index))
	return nil
}

// amongTwins gives the first place to the edit at hand, if it and the identical
// edits after it are as many as the places.
func (p *planner) amongTwins(s search) (match.Place, bool) {
	key := func(e *edit.Edit) uint64 { return p.key(e) ^ maphash.Comparable(p.seed, p.byName[p.pathOf(e, e.Path)]) }
	if p.twins == nil {
		p.twins = make(map[uint64][]int)
		for i := range p.edits {
			if e := &p.edits[i]; !p.skip[i] && !e.Literal && (len(e.Anchors) == 0 || e.WeakAnchor) {
				p.twins[key(e)] = append(p.twins[key(e)], i)
			}
		}
	}
	twins := p.twins[key(p.e)]
	n, _ := slices.BinarySearch(twins, p.index)
	if twins = twins[n:]; len(twins) < 2 || twins[0] != p.index {
		return match.Place{}, false
	}
	places := s.from(0, len(twins)+1)
	for i := range places {
		if len(places) != len(twins) || i > 0 && places[i].Start < places[i-1].End {
			delete(p.twins, key(p.e)) // one short, the rest would match by chance
			return match.Place{}, false
		}
	}
	if p.promised == nil {
		p.promised = make(map[int]match.Mark)
	}
	for i, place := range places {
		p.promised[twins[i]] = s.doc.Mark(place.Start)
	}
	if len(places) == 0 {
		return match.Place{}, false
	}
	return places[0], true
}
