package merge

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// This file places the pieces that repeat none of the file.

// placeNew completes a state. The first result takes the likeliest place of each all-new piece,
// and each further one differs from it in one piece.
func (m *merger) placeNew(st state) []state {
	likeliest := state{slices.Clone(st.placements), st.score}
	others := make(map[int][]*placement)
	for n, pl := range st.placements {
		if pl == nil {
			all := m.newPlacements(likeliest, n)
			likeliest.placements[n], others[n] = all[0], all[1:]
			likeliest.score += all[0].score
		}
	}
	states := []state{likeliest}
	for n := range st.placements {
		for _, pl := range others[n] {
			if len(states) < beamWidth {
				other := state{slices.Clone(likeliest.placements), likeliest.score - likeliest.placements[n].score + pl.score}
				other.placements[n] = pl
				states = append(states, other)
			}
		}
	}
	return states
}

// newPlacements returns the places of piece n, likeliest first. There is at least one.
func (m *merger) newPlacements(st state, n int) (list []*placement) {
	p := &m.pieces[n]
	scope := m.parentInFile(state{placements: st.placements[:n]}, p)
	if scope < 0 {
		scope = m.Scope
	}
	if pl := m.overImport(p); pl != nil {
		return []*placement{pl}
	}
	spots := m.spotsOf(st, n, scope)
	for _, spot := range spots {
		list = append(list, m.insert(p, spot))
	}
	key := likeKey{p, scope, spots[0].Pin == ByGuess}
	like, known := m.likes[key]
	if !known {
		like = m.likePlacement(p, scope, key.hasNoSpot)
		m.likes[key] = like
	}
	switch {
	case like == nil:
		return list
	case spots[0].Pin == ByGuess, like.score > 0 && m.s[p.first].Role == syntax.Import:
		return slices.Insert(list, 0, like)
	}
	return append(list, like)
}

// overImport puts an import of several lines in the place of a line that imports one of the same, or returns nil.
func (m *merger) overImport(p *piece) *placement {
	l := &m.s[p.first]
	if l.Role != syntax.Import || l.End != p.end {
		return nil
	}
	for j := range m.File.StartSpot(-1).Pos {
		f := &m.f[j]
		what := strings.TrimSpace(strings.TrimPrefix(f.Code, f.Keyword()))
		isListed := func(member syntax.Line) bool { return member.Code == what }
		if f.Role == syntax.Import && f.Parent < 0 && slices.ContainsFunc(m.s[p.first+1:p.end], isListed) {
			return &placement{piece: p, start: j, end: f.End, anchors: []anchor{{i: p.first, j: j}}, shift: unshifted, score: valueWeight}
		}
	}
	return nil
}

// likePlacement puts a piece in the place of the statement that it is most like, or returns nil.
func (m *merger) likePlacement(p *piece, scope int, hasNoSpot bool) *placement {
	const maxCompared = 20_000
	if m.AllNew || m.s[p.first].Role.Defines() && (m.s[p.first].Delta <= 0 || p.first < p.end-1) {
		return nil
	}
	var among []int
	for j := scope + 1; j < m.endOf(scope) && len(among) < maxCompared; j++ {
		among = append(among, j)
	}
	i := p.first
	j, likeness := m.likest(i, among)
	if last := m.lastStatement(p, p.start-1); j < 0 && last >= 0 {
		i = last
		j, likeness = m.likest(i, among)
	}
	if j < 0 {
		return nil
	}
	pl := &placement{piece: p, start: j, anchors: []anchor{{i: i, j: j}}, score: likenessScore(likeness), pin: ByGuess}
	pl.shift = m.shiftBetween(m.s[i].Indent, m.f[j].Indent)
	m.extendDown(pl)
	ends := m.ends(pl)
	pl.end = ends[len(ends)-1].pos
	// One line that is much like one of the file's, and like no other, is its new version.
	_, second := m.likest(i, slices.DeleteFunc(among, func(other int) bool { return other == j }))
	if hasNoSpot && p.end == p.start+1 && likeness >= syntax.Alike && second < syntax.Alike {
		pl.pin, pl.score = ByLines, likeness
	}
	return pl
}

func (m *merger) endOf(scope int) int {
	if scope < 0 {
		return len(m.f)
	}
	return m.f[scope].End
}

// spotsOf returns where piece n may be put in. scope is the line that must hold it, or -1.
func (m *merger) spotsOf(st state, n, scope int) []Spot {
	p := &m.pieces[n]
	l, lang := &m.s[p.first], m.File.Lang
	isNested := l.Parent >= 0 && l.Parent < p.start
	switch {
	case l.Role == syntax.Import && !isNested:
		return []Spot{m.importSpot(l)}
	case m.Spot != nil && !isNested:
		return []Spot{*m.Spot}
	}
	if spot, ok := m.besideNeighbour(st, n); ok {
		return []Spot{spot}
	}
	if l.Role.Defines() && lang.Family == syntax.Program {
		spots := m.definitionSpots(l, scope)
		if isNested && p.remarkBelow && m.s[m.Code.Next(p.end, len(m.s))].Indent >= l.Indent {
			spots[0].Pin = ByGuess // some members are to stay below it
		}
		return spots
	}
	spot := m.File.EndSpot(scope)
	isMember := l.Role != syntax.Unnamed && m.File.HoldsMembers(scope)
	switch {
	case scope >= 0 && isNested && (isMember && lang.Keyed() || !isMember && !p.remarkBelow):
	case scope >= 0 && isMember && lang.Family == syntax.Program:
		spot = m.fieldSpot(scope)
		if !isNested {
			spot.Pin = ByGuess
		}
	case scope < 0 && (lang.Listed || l.Role == syntax.Container):
	case scope < 0 && isMember && lang.Family == syntax.Program:
		spot = m.File.StartSpot(-1)
		spot.Pin = ByGuess
	default:
		spot.Pin = ByGuess
	}
	return []Spot{spot}
}

// besideNeighbour returns the spot next to the member that the code has right above or below piece n.
func (m *merger) besideNeighbour(st state, n int) (spot Spot, ok bool) {
	p := &m.pieces[n]
	l := &m.s[p.first]
	for _, k := range [...]int{n - 1, n + 1} {
		if k < 0 || k == len(m.pieces) || m.pieces[k].segment != p.segment || st.placements[k] == nil {
			continue
		}
		pl := st.placements[k]
		other := &m.s[pl.piece.first]
		if other.Parent != l.Parent || other.Closer || other.Role == syntax.Import && (l.Role.Defines() || k > n) {
			continue
		}
		spot = Spot{Pos: pl.start, Indent: pl.shift.column(other.Indent), Pin: ByKind}
		if j := anchorOf(pl.anchors, pl.piece.first); k < n && j >= 0 {
			spot.Pos = max(pl.end, m.f[j].End)
		} else if k < n {
			spot.Pos = pl.end
		} else if j >= 0 {
			spot.Pos = m.File.LeadStart(pl.start, 0)
		}
		if l.Role == syntax.Unnamed && l.Kind == syntax.CodeLine || pl.pin == ByGuess {
			spot.Pin = ByGuess
		}
		return spot, true
	}
	return spot, false
}

// definitionSpots puts a function or a type after the last of its kin. If these stand in several constructs, each is a spot.
func (m *merger) definitionSpots(l *syntax.Line, scope int) (spots []Spot) {
	last := make(map[int]int) // by parent
	var parents []int
	hidden := -2 // the parent whose further members are private
	for j := scope + 1; j < m.endOf(scope); j++ {
		f := &m.f[j]
		if f.Code == "private" || f.Code == "protected" {
			hidden = f.Parent
		}
		inScope := f.Parent == scope && scope >= 0
		if !f.Role.Defines() || f.Parent == hidden || !inScope && !m.areKin(l, f) {
			continue
		}
		if _, seen := last[f.Parent]; !seen {
			parents = append(parents, f.Parent)
		}
		last[f.Parent] = j
	}
	if _, ok := last[scope]; ok && (scope >= 0 || l.Indent == 0) {
		parents = []int{scope}
	}
	for _, parent := range parents[:min(len(parents), beamWidth)] {
		f := &m.f[last[parent]]
		spot := Spot{Pos: f.End, Indent: f.Indent, Pin: ByKind}
		if parent != scope && !m.File.HoldsMembers(parent) || m.File.Lang.Ordered && parent < 0 {
			spot.Pin = ByGuess
		}
		spots = append(spots, spot)
	}
	if spots != nil {
		return spots
	}
	return []Spot{m.firstDefinitionSpot(l, scope)}
}

// areKin reports whether two definitions are written alike, and so belong in the same kind of construct.
func (m *merger) areKin(a, b *syntax.Line) bool {
	if a.Role != b.Role || a.TakesSelf() != b.TakesSelf() {
		return false
	}
	return m.File.Lang.InTypes || a.Keyword() == b.Keyword()
}

// firstDefinitionSpot returns the spot for a definition that has no kin.
func (m *merger) firstDefinitionSpot(l *syntax.Line, scope int) Spot {
	spot := m.File.EndSpot(scope)
	isMethod := l.Indent > 0 || l.TakesSelf() || m.File.Lang.InTypes
	if scope >= 0 && m.File.HoldsMembers(scope) {
		return spot
	}
	if scope < 0 && isMethod {
		if j := slices.IndexFunc(m.f, func(f syntax.Line) bool { return f.Role == syntax.Container }); j >= 0 {
			spot = m.File.EndSpot(j)
		}
	}
	// What runs last may use it.
	for j := range m.f {
		if f := &m.f[j]; scope < 0 && !isMethod && f.Parent < 0 && f.Role.Defines() {
			spot.Pos = f.End
		}
	}
	endsInDefinition := m.File.Next(spot.Pos, len(m.f)) == len(m.f) && spot.Pos > 0 && m.File.owners[spot.Pos-1] >= 0
	if scope >= 0 || isMethod || !endsInDefinition || l.Keyword() == "const" {
		spot.Pin = ByGuess
	}
	return spot
}

// fieldSpot returns the place for a field: after the last one above the methods of a type.
func (m *merger) fieldSpot(scope int) Spot {
	spot := m.File.StartSpot(scope)
	for j := spot.Pos; j < m.f[scope].End && !m.f[j].Role.Defines(); j = max(j+1, m.f[j].End) {
		if m.f[j].Role != syntax.Unnamed {
			spot.Pos = m.f[j].End
		}
	}
	return spot
}

// importSpot returns the place for an import: in order among those of its form if they are sorted, and else at the end of the group that has its package, or of all.
func (m *merger) importSpot(l *syntax.Line) Spot {
	spot := m.File.StartSpot(-1)
	var like []string
	sortedPos, kinPos := -1, -1
	for j := 0; j < spot.Pos; j = m.f[j].End {
		f := &m.f[j]
		if f.Role == syntax.Import && isRelative(f) && !isRelative(l) && j > 0 {
			spot.Pos = m.File.Previous(j, 0) + 1
			break
		}
		if f.Role != syntax.Import || f.Keyword() != l.Keyword() {
			continue
		}
		if like = append(like, f.Code); sortedPos < 0 && f.Code > l.Code {
			sortedPos = j
		}
		if spot.Indent = f.Indent; sourceOf(f) == sourceOf(l) || kinPos == j {
			kinPos = f.End
		}
	}
	if kinPos >= 0 {
		spot.Pos = kinPos
	}
	isFuture := strings.Contains(l.Code, "__future__")
	if sortedPos >= 0 && (len(like) > 1 && !isRelative(l) && slices.IsSorted(like) && !strings.Contains(m.f[sortedPos].Code, "__future__") || isFuture) {
		spot.Pos = sortedPos
	}
	return spot
}

// sourceOf returns the first word after the keyword of an import: the package, in most languages.
func sourceOf(l *syntax.Line) string {
	words := slices.Collect(syntax.Words(l.Code))
	return strings.Join(words[:min(len(words), 2)], " ")
}

// isRelative reports whether an import is of the project's own code. Those come last.
func isRelative(l *syntax.Line) bool {
	return strings.HasPrefix(l.Name, "from .") || strings.Contains(l.Code, "./")
}

// prologues start the lines that stay at the head of a file or a function.
var prologues = []string{"#!", "package ", `"""`, "'''", `"use `, "'use ", "<?php", "#pragma", "set -", "{", "---", "<script"}

// StartSpot returns the first place for a statement in the construct of line j, or in the file for -1.
// That is below its header, its docstring and its imports.
func (f *File) StartSpot(j int) Spot {
	spot, end := Spot{Pos: j + 1, Pin: ByKind}, len(f.Lines)
	if j >= 0 {
		spot.Indent, end = f.Inner(j), f.Lines[j].End
		// A header may take several lines.
		for open := f.Lines[j].Delta; f.Lang.Indented && open > 0 && spot.Pos < end; spot.Pos++ {
			open += f.Lines[spot.Pos].Delta
		}
	}
	imported := false
	for n := spot.Pos; n < end; n++ {
		l := &f.Lines[n]
		isHeader := j < 0 && l.Kind == syntax.CommentLine && n+1 < end && f.Lines[n+1].Kind == syntax.BlankLine && spot.Pos == 0
		switch {
		case l.Role == syntax.Import:
			spot.Pos, n, imported = l.End, l.End-1, true
		case f.Lang.Cells && l.Kind == syntax.CodeLine && l.Code == "":
			if !imported {
				spot.Pos = n + 1
			}
		case isHeader, l.Kind == syntax.StringLine, lines.HasAnyPrefix(l.Text, prologues...), strings.HasPrefix(l.Text, "namespace ") && l.End == n+1:
			spot.Pos = n + 1
		case l.Kind == syntax.CodeLine && l.Text[0] != '#':
			return spot
		}
	}
	return spot
}

// EndSpot returns the last place in the construct of line j, or in the file for -1.
func (f *File) EndSpot(j int) Spot {
	if j < 0 && f.Lang.Commas && len(f.Lines) > 0 {
		j = 0 // the value that is all of the file
	}
	if j < 0 {
		return Spot{Pos: f.Previous(len(f.Lines), 0) + 1, Pin: ByKind}
	}
	end := f.Lines[j].End
	if f.Lines[j].Closed {
		end--
	}
	return Spot{Pos: f.Previous(end, j) + 1, Indent: f.Inner(j), Pin: ByKind}
}

// insert puts a piece at a spot, with blank lines around it if it defines something.
func (m *merger) insert(p *piece, spot Spot) *placement {
	l := &m.s[p.first]
	pl := &placement{piece: p, start: spot.Pos, end: spot.Pos, pin: spot.Pin, shift: m.shiftBetween(l.Indent, spot.Indent)}
	if !l.Role.Defines() || m.File.Lang.Family == syntax.Markup {
		return pl
	}
	gap := 1
	if m.File.Lang.Indented && spot.Indent == 0 {
		gap = 2
	}
	above, below := m.File.Previous(spot.Pos, 0), m.File.Next(spot.Pos, len(m.f))
	if above >= 0 && m.f[above].End == above+1 && m.f[above].Code != "{" {
		pl.blanksAbove = max(0, gap-(spot.Pos-above-1))
	}
	if below < len(m.f) && !m.f[below].Closer && below == spot.Pos {
		pl.blanksBelow = gap
	}
	return pl
}
