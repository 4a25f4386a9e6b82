// Package merge aligns code that shows part of a file with that file.
//
// Remarks cut the code into pieces. Each piece is chained to the lines that it repeats or
// redefines, its edges are settled in each way that nests, and a beam search puts the pieces
// together. [Align] returns its best few results with the facts about each, and judges none.
package merge

import (
	"cmp"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/syntax"
)

// A Request is one piece of work.
type Request struct {
	File *File
	// Code is the outline of the code, and Remarks marks its lines that stand for left-out ones.
	Code    *syntax.Outline
	Remarks []bool
	// Signs say which of its lines are surely new, and which only show the place and are to go.
	Signs []edit.Op
	// Scope is the line whose construct must hold the code, or -1.
	Scope int
	// Spot, if set, is where code goes that repeats none of the file.
	Spot *Spot

	// Members takes each member of the code for a piece, so that the file's other members stay.
	Members bool
	// Outermost limits that to the members that no other holds.
	Outermost bool
	// Renames lets a definition that the file lacks take the place of a like one.
	Renames bool
	// AllNew takes no line of the code for one of the file.
	AllNew bool
}

// A Spot is a place for new lines: before the line Pos, indented by Indent columns.
type Spot struct {
	Pos, Indent int
	Pin         Pin
}

// A Pin says what has placed a piece.
type Pin uint8

// The pins.
const (
	ByLines Pin = iota // lines or names that it shares with the file
	ByWords            // the request's spot
	ByKind             // where its kind belongs, as an import does with the imports
	ByGuess            // nothing, or only a faint likeness
)

// A Result is one way to merge the code.
type Result struct {
	// Changes are in the order of the file.
	Changes []Change
	// Score is about the number of telling lines that the code shares with the file.
	Score float64
}

// A Change puts Lines in the place of the file's lines from Start up to End.
type Change struct {
	Start, End int
	Lines      []string
	// Above and Below count the unchanged lines that its piece repeats on each side.
	Above, Below int
	// RemarkAbove and RemarkBelow say that a remark borders on its piece.
	RemarkAbove, RemarkBelow bool
	// From and To span the lines of the file that its piece covers.
	From, To int
	Pin      Pin
	// InUnit says that it lies in a function or a value that the piece gives from start to end.
	InUnit bool
}

// MaxPieces bounds the pieces of one request.
const MaxPieces = 2000

const (
	beamWidth = 8
	// outOfOrder is the cost of a piece that stands above the one before it.
	outOfOrder = 1.0
	// outOfParent is the cost of a piece that leaves the construct which an earlier piece opened for it.
	outOfParent = 0.7
	// askew is the cost of a piece that closes a construct at another depth than an earlier piece has opened it.
	askew = 3.0
	// plainScore is that of a piece which shares too many lines with a place to be meant for another.
	plainScore = 8
)

type merger struct {
	Request
	// f and s are the lines of the file and of the code.
	f, s   []syntax.Line
	owners []int
	style  style
	pieces []piece
	// likes remembers likePlacement, which reads the whole scope, for the other states of the beam.
	likes map[likeKey]*placement
}

type likeKey struct {
	piece     *piece
	scope     int
	hasNoSpot bool
}

// A state has a placement for each of the first pieces. It is nil for one that is all new.
type state struct {
	placements []*placement
	score      float64
}

// Align returns the best results first. There are none if the code has no lines, or too many pieces.
func Align(r Request) (results []Result) {
	m := &merger{Request: r, f: r.File.Lines, s: r.Code.Lines, owners: r.Code.Owners(), style: styleOf(r.Code)}
	m.likes = make(map[likeKey]*placement)
	if m.pieces = m.cut(); len(m.pieces) == 0 || len(m.pieces) > MaxPieces {
		return nil
	}
	beam := []state{{}}
	for n := range m.pieces {
		beam = m.advance(beam, n)
	}
	for _, st := range beam {
		for _, full := range m.placeNew(st) {
			if result, ok := m.result(full); ok {
				results = append(results, result)
			}
		}
	}
	return results
}

// advance returns the best states that have placed piece n too.
func (m *merger) advance(beam []state, n int) (next []state) {
	p := &m.pieces[n]
	found := m.placementsOf(p)
	for _, st := range beam {
		parent := m.parentInFile(st, p)
		fitted := false
		for _, pl := range slices.Concat(found, m.placementsByCloser(st, p)) {
			if slices.ContainsFunc(st.placements, pl.overlaps) {
				continue
			}
			score := st.score + pl.score
			if before := lastPlaced(st.placements); before != nil && pl.start < before.start && p.remarkAbove {
				score -= outOfOrder
			}
			if m.closesAskew(st, pl) {
				score, pl = score-askew, pl.guessed()
			}
			inParent := parent < 0 || pl.start > parent && pl.start <= m.f[parent].End
			if !inParent {
				score -= outOfParent
			}
			// A member that its parent lacks is new there, whatever its namesakes elsewhere hold.
			if !inParent && m.Code.IsMember(p.first) && pl.score < plainScore {
				pl = pl.guessed()
			} else {
				fitted = true
			}
			next = append(next, state{append(slices.Clip(st.placements), pl), score})
		}
		if !fitted {
			next = append(next, state{append(slices.Clip(st.placements), nil), st.score})
		}
	}
	slices.SortStableFunc(next, func(a, b state) int { return cmp.Compare(b.score, a.score) })
	return next[:min(len(next), beamWidth)]
}

// closesAskew reports whether the closer of a construct that an earlier piece has opened would not line up with its header.
func (m *merger) closesAskew(st state, pl *placement) bool {
	for i := pl.piece.start; i < pl.piece.end; i++ {
		if l := &m.s[i]; l.Closer && l.Parent >= 0 && l.Parent < pl.piece.start {
			j := st.inFile(l.Parent)
			return j >= 0 && m.s[l.Parent].Indent == l.Indent && pl.shift.column(l.Indent) != m.f[j].Indent
		}
	}
	return false
}

func lastPlaced(placements []*placement) *placement {
	for _, pl := range slices.Backward(placements) {
		if pl != nil {
			return pl
		}
	}
	return nil
}

// inFile returns the line of the file that an earlier piece has tied line i of the code to, or -1.
func (st state) inFile(i int) int {
	for _, pl := range slices.Backward(st.placements) {
		if pl != nil && pl.piece.start <= i {
			return anchorOf(pl.anchors, i)
		}
	}
	return -1
}

// parentInFile returns the line of the file that the code nests a piece in, or -1.
func (m *merger) parentInFile(st state, p *piece) int {
	parent := m.s[p.first].Parent
	if parent < 0 {
		return -1
	}
	// After a remark, the indentation of a piece may also nest it in a line that holds nothing.
	if j := st.inFile(parent); j >= 0 && m.f[j].End > j+1 {
		return j
	}
	return -1
}

// result lists the changes of a state whose pieces are all placed.
func (m *merger) result(st state) (result Result, ok bool) {
	result.Score = st.score
	placements := slices.SortedStableFunc(slices.Values(st.placements), func(a, b *placement) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	for n, pl := range placements {
		if n > 0 && pl.start < placements[n-1].end {
			return result, false
		}
		result.Changes = append(result.Changes, m.changes(pl)...)
	}
	return result, true
}

// changes compares the lines of a placement with those that it covers.
func (m *merger) changes(pl *placement) (list []Change) {
	p := pl.piece
	text := slices.Concat(make([]string, pl.blanksAbove), m.written(pl), make([]string, pl.blanksBelow))
	fresh := make([]string, len(text))
	for n, line := range text {
		fresh[n] = m.File.comparable(line)
	}
	old := make([]string, pl.end-pl.start)
	for n := range old {
		old[n] = m.File.comparable(m.f[pl.start+n].Raw)
	}
	diff := linediff.Changes(old, fresh)
	for n, d := range diff {
		c := Change{
			Start: pl.start + d.A, End: pl.start + d.AEnd, Lines: text[d.B:d.BEnd],
			RemarkAbove: p.remarkAbove, RemarkBelow: p.remarkBelow, From: pl.start, To: pl.end, Pin: pl.pin,
		}
		// The lines between two changes frame both.
		c.Above, c.Below = m.File.Count(pl.start, c.Start), m.File.Count(c.End, pl.end)
		for _, other := range diff[max(n-maxCounted, 0):n] {
			c.Above -= m.File.Count(pl.start+other.A, pl.start+other.AEnd)
		}
		for _, other := range diff[n+1 : min(n+1+maxCounted, len(diff))] {
			c.Below -= m.File.Count(pl.start+other.A, pl.start+other.AEnd)
		}
		c.InUnit = m.inUnit(pl, c)
		list = append(list, c)
	}
	return list
}

// maxCounted is how many of the neighbouring changes are taken out of a change's frame.
const maxCounted = 8

// inUnit reports whether a change lies in a function, a section or a value that its piece gives whole.
func (m *merger) inUnit(pl *placement, c Change) bool {
	for j := min(c.Start, len(m.f)-1); j >= pl.start; j = m.f[j].Parent {
		l := &m.f[j]
		isUnit := l.Role != syntax.Unnamed && l.Role != syntax.Container || m.File.Lang.Family == syntax.Document && l.Level < 0
		if !isUnit || m.File.Lang.Keyed() || l.End > pl.end || l.End < c.End {
			continue
		}
		if slices.ContainsFunc(pl.anchors, func(a anchor) bool { return a.j == j }) {
			return true
		}
	}
	return false
}
