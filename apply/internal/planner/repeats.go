package planner

import (
	"hash/maphash"
	"slices"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
)

// repeats tracks the edits of a reply that have the same old and new text.
type repeats struct {
	seed maphash.Seed
	// made has the result of the last of each set of identical edits.
	made map[repeatKey]madeEdit
	// groups has the indexes of identical edits to one file. It is gathered when it is first needed.
	groups map[groupKey][]int
	// When N identical edits match N places, reserved maps each edit's index to its place.
	reserved map[int]match.Mark
}

type repeatKey struct {
	doc  *match.Doc
	text uint64
}

type groupKey struct {
	file *worktree.File
	text uint64
}

// A madeEdit is the lines that an edit left in its place.
type madeEdit struct {
	index       int
	first, last match.Mark
	length      int
}

// hash is the same for edits with the same old and new text.
func (r *repeats) hash(e *edit.Edit) uint64 {
	sum := maphash.String(r.seed, e.Old)*31 + maphash.String(r.seed, e.New)
	for _, row := range e.Lines {
		sum = sum*31 + maphash.Comparable(r.seed, row)
	}
	return sum
}

// remember notes that the step's edit left the lines of a region.
func (p *planner) remember(s *step, left match.Region) {
	doc, made := s.file.Doc, madeEdit{index: s.index, length: left.End - left.Start}
	if made.length > 0 {
		made.first, made.last = doc.Mark(left.Start), doc.Mark(left.End-1)
	}
	if p.repeats.made == nil {
		p.repeats.made = make(map[repeatKey]madeEdit, len(p.edits))
	}
	p.repeats.made[repeatKey{doc, p.repeats.hash(s.edit)}] = made
}

// Repeats returns the identical edit before this one, if no later edit has changed its result.
func (s *step) Repeats() (place.Earlier, bool) {
	p, doc := s.planner, s.file.Doc
	made, ok := p.repeats.made[repeatKey{doc, p.repeats.hash(s.edit)}]
	earlier := place.Earlier{Edit: &p.edits[made.index], Index: made.index}
	if !ok || made.length == 0 {
		return earlier, ok
	}
	first, firstAlive := doc.Position(made.first)
	last, lastAlive := doc.Position(made.last)
	earlier.Region = match.Region{Start: first, End: last + 1}
	intact := firstAlive && lastAlive && last-first+1 == made.length
	return earlier, intact && doc.Newest(first, last+1) <= made.index
}

// EditAt returns one of the reply's edits.
func (s *step) EditAt(index int) *edit.Edit { return &s.planner.edits[index] }

// MixesFormats reports whether the edits so far are not all in one format.
func (s *step) MixesFormats() bool { return s.planner.mixed }

// group returns the indexes of the edits that are identical to the step's, in order.
func (p *planner) group(s *step) []int {
	r := &p.repeats
	if r.groups == nil {
		r.groups = make(map[groupKey][]int)
		for i := range p.edits {
			e := &p.edits[i]
			anchored := len(e.Anchors) > 0 && !e.WeakAnchor
			if !p.skip[i] && !e.Literal && !anchored {
				key := groupKey{p.tree.Known(p.inTree(e, e.Path)), r.hash(e)}
				r.groups[key] = append(r.groups[key], i)
			}
		}
	}
	return r.groups[p.groupKey(s)]
}

func (p *planner) groupKey(s *step) groupKey {
	return groupKey{p.tree.Known(p.inTree(s.edit, s.edit.Path)), p.repeats.hash(s.edit)}
}

// Copies counts the step's edit and the identical ones after it. Only the first
// to ask gets that count: with one copy fewer, the rest could match by chance.
func (s *step) Copies() int {
	p := s.planner
	group := p.group(s)
	n, found := slices.BinarySearch(group, s.index)
	if !found {
		return 1
	}
	s.copies = group[n:]
	delete(p.repeats.groups, p.groupKey(s))
	return len(s.copies)
}

// reserve gives each of the step's copies one of the positions.
func (p *planner) reserve(s *step, positions []int) {
	for i, pos := range positions {
		if p.repeats.reserved == nil {
			p.repeats.reserved = make(map[int]match.Mark)
		}
		p.repeats.reserved[s.copies[i]] = s.file.Doc.Mark(pos)
	}
}

// Reserved returns the position that is being tried, or that an identical edit has left for this one.
func (s *step) Reserved() (int, bool) {
	if s.forced != nil {
		return *s.forced, true
	}
	mark, ok := s.planner.repeats.reserved[s.index]
	if !ok {
		return 0, false
	}
	return s.file.Doc.Position(mark)
}
