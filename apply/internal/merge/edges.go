package merge

import (
	"cmp"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/syntax"
)

// A placement puts a piece in the place of the file's lines from start up to end.
type placement struct {
	piece      *piece
	start, end int
	anchors    []anchor
	shift      shift
	score      float64
	pin        Pin
	// blanksAbove and blanksBelow set an all-new piece apart.
	blanksAbove, blanksBelow int
}

func (pl *placement) overlaps(other *placement) bool {
	return other != nil && pl.start < other.end && other.start < pl.end
}

func (pl *placement) guessed() *placement {
	other := *pl
	other.pin = ByGuess
	return &other
}

// maxReach is how many lines beyond its anchors a piece may replace to balance its brackets.
const maxReach = 400

// placementsOf returns the places that a piece has by its own lines.
func (m *merger) placementsOf(p *piece) (list []*placement) {
	for _, c := range m.chains(p) {
		list = append(list, m.settle(p, c)...)
	}
	return list
}

// placementsByCloser places a piece by the end of a construct that an earlier piece has opened.
func (m *merger) placementsByCloser(st state, p *piece) []*placement {
	for i := p.start; i < p.end && !m.AllNew; i++ {
		l := &m.s[i]
		if !l.Closer || l.Parent < 0 || l.Parent >= p.start {
			continue
		}
		if j := st.inFile(l.Parent); j >= 0 && m.f[j].Closed {
			return m.settle(p, chain{[]anchor{{i: i, j: m.f[j].End - 1}}, minScore})
		}
		break
	}
	return nil
}

// settle returns a placement for each extent that a chain may have.
func (m *merger) settle(p *piece, c chain) (list []*placement) {
	pl := placement{piece: p, anchors: slices.Clone(c.anchors), score: c.score}
	m.extendUp(&pl)
	pl.shift = m.shiftOf(&pl)
	m.extendDown(&pl)
	if pl.score < minScore && len(pl.anchors) < m.Code.Count(p.start, p.end) {
		return nil
	}
	for _, top := range m.starts(&pl) {
		pl.start = top.pos
		for _, bottom := range m.ends(&pl) {
			variant := pl
			variant.end, variant.score = bottom.pos, pl.score+top.score+bottom.score
			m.setApart(&variant)
			list = append(list, &variant)
		}
	}
	return list
}

// setApart keeps the blank line that the code has between a remark and new lines at an edge of a placement.
func (m *merger) setApart(pl *placement) {
	p, first, last := pl.piece, pl.anchors[0], pl.anchors[len(pl.anchors)-1]
	isText := func(j int) bool { return j >= 0 && j < len(m.f) && m.f[j].Kind != syntax.BlankLine }
	if p.remarkAbove && first.i > p.start && pl.start == first.j && m.s[p.start-1].Kind == syntax.BlankLine && isText(pl.start-1) && m.f[pl.start-1].End == pl.start {
		pl.blanksAbove = 1
	}
	if p.remarkBelow && last.i < p.end-1 && pl.end == last.j+1 && m.s[p.end].Kind == syntax.BlankLine && isText(pl.end) && !m.f[pl.end].Closer {
		pl.blanksBelow = 1
	}
}

// continues reports whether line i of the code is line j of the file, perhaps with more in it.
func (m *merger) continues(i, j int) bool {
	s, f := &m.s[i], &m.f[j]
	if m.Signs[i] == edit.Add || !m.Renames && m.leadOthers(i, j) {
		return false
	}
	if m.File.codeKey(s) == m.File.codeKey(f) || s.Text == f.Text {
		return true
	}
	return s.Kind == f.Kind && s.Role == f.Role && s.Name == f.Name && syntax.Substance(f.Code) >= 0.5 && syntax.Grows(f.Code, s.Code)
}

// extendUp anchors the lines above the first anchor that the file has there, and the headers around it.
func (m *merger) extendUp(pl *placement) {
	p := pl.piece
	for {
		first := pl.anchors[0]
		i, j := m.Code.Previous(first.i, p.start), m.File.Previous(first.j, 0)
		switch {
		case i < p.start || j < 0:
			return
		case m.continues(i, j) && (!m.s[i].Closer || m.s[i].Parent < p.start):
			pl.score += weightOf(&m.s[i])
		default:
			if i, j = m.outerLine(p, first); j < 0 {
				return
			}
		}
		pl.anchors = slices.Insert(pl.anchors, 0, anchor{i: i, j: j})
	}
}

// outerLine returns the next line above an anchor that the structure ties to one of the file, or -1:
// the header around it, or else a closer with which the piece starts.
func (m *merger) outerLine(p *piece, first anchor) (i, j int) {
	i, j = m.s[first.i].Parent, m.f[first.j].Parent
	if i >= p.start && j >= 0 && (m.continues(i, j) || syntax.Similarity(m.s[i].Code, m.f[j].Code) >= syntax.Related) {
		return i, j
	}
	for i = p.start; i < first.i && m.s[i].Closer; {
		i++
	}
	offset := m.f[first.j].Indent - m.s[first.i].Indent
	for i, j = i-1, first.j-1; i >= p.start && j >= max(0, first.j-maxReach); j-- {
		if m.f[j].Text == m.s[i].Text && m.f[j].Indent == m.s[i].Indent+offset {
			return i, j
		}
	}
	return -1, -1
}

// extendDown anchors the lines below the last anchor that the file has there, and the closers of what is open there.
func (m *merger) extendDown(pl *placement) {
	p := pl.piece
	for {
		last := pl.anchors[len(pl.anchors)-1]
		i, j := m.Code.Next(last.i+1, p.end), m.File.Next(last.j+1, len(m.f))
		if i == p.end || j == len(m.f) {
			return
		}
		if m.continues(i, j) && (!m.s[i].Closer || pl.shift.level(&m.s[i]) == m.f[j].Level) {
			pl.score += weightOf(&m.s[i])
		} else if i, j = m.nextCloser(pl, last); j < 0 {
			return
		}
		pl.anchors = append(pl.anchors, anchor{i: i, j: j})
	}
}

// nextCloser returns the first closer below an anchor whose construct is open there, with its like in the file, or -1.
func (m *merger) nextCloser(pl *placement, last anchor) (i, j int) {
	for i = last.i + 1; i < pl.piece.end; i++ {
		l := &m.s[i]
		if !l.Closer || l.Parent > last.i && m.s[l.Parent].Level == l.Level {
			continue
		}
		level := pl.shift.level(l)
		for j = last.j + 1; j < len(m.f); j++ {
			f := &m.f[j]
			if f.Kind != syntax.CodeLine || f.Level > level || f.Code == "{" || f.Text[0] == '#' {
				continue
			}
			if f.Closer && f.Level == level && f.Delta <= max(l.Delta, -1) {
				return i, j
			}
			if !f.Closer || f.Level < level {
				break // the construct is new, or has no closer in the file
			}
		}
	}
	return -1, -1
}

// An edge is where a placement may start or end, with what speaks for that.
type edge struct {
	pos   int
	score float64
}

// starts returns the lines at which a placement may start.
func (m *merger) starts(pl *placement) []edge {
	p, first := pl.piece, pl.anchors[0]
	if first.i == p.start || m.Signs[p.start] == edit.Add {
		return []edge{{pos: first.j}}
	}
	// Lines that are nested deeper than the new ones above the anchor would lose their header.
	start, level := first.j, m.outerLevel(pl, p.start, first.i)
	if parent := m.f[first.j].Parent; m.f[first.j].Closer && parent >= 0 && level <= m.f[parent].Level {
		start = parent
	}
	for parent := m.f[start].Parent; parent >= 0 && level < m.f[start].Level && level <= m.f[parent].Level; {
		start, parent = parent, m.f[parent].Parent
	}
	edges := []edge{{pos: start}}
	if e, ok := m.overLead(p, first); ok {
		return append(edges, e)
	}
	near := m.linesNear(start, -1, first.i-p.start)
	if e, ok := m.byContext(p.start, first.i, near); ok {
		return append(edges, e)
	}
	if j, likeness := m.likest(p.start, near); j >= 0 && !m.s[p.first].Role.Defines() || j >= 0 && p.first == p.start {
		edges = append(edges, edge{j, likenessScore(likeness)})
	}
	return edges
}

// overLead returns the edge at which the comments and annotations that a piece starts with take the place of
// those that the file has there. If the two are related, that is the likelier edge by far.
func (m *merger) overLead(p *piece, first anchor) (e edge, ok bool) {
	if m.File.Lang.Family != syntax.Program || m.Code.LeadStart(first.i, p.start) > p.start {
		return e, false
	}
	e.pos = m.File.LeadStart(first.j, 0)
	for _, old := range m.f[e.pos:first.j] {
		isRelated := func(l syntax.Line) bool { return syntax.Similarity(l.Text, old.Text) >= syntax.Related }
		if slices.ContainsFunc(m.s[p.start:first.i], isRelated) {
			e.score = 1
		}
	}
	return e, e.pos < first.j
}

// ends returns the lines at which a placement may end.
func (m *merger) ends(pl *placement) []edge {
	p, last := pl.piece, pl.anchors[len(pl.anchors)-1]
	if m.Signs[p.end-1] != edit.Keep {
		return []edge{{pos: last.j + 1}}
	}
	end := m.balanced(pl, m.past(last.j+1, m.outerLevel(pl, last.i+1, p.end)+1))
	edges := []edge{{pos: end}}
	offer := func(pos int, score float64) {
		if pos > end && !slices.ContainsFunc(edges, func(e edge) bool { return e.pos == pos }) {
			edges = append(edges, edge{pos, score})
		}
	}
	tail := m.Code.Count(last.i+1, p.end)
	statement := m.lastStatement(p, last.i)
	// A piece that starts with a header and has no closer may be all of that construct.
	for _, a := range pl.anchors {
		isOpen := m.s[a.i].End >= p.end && m.s[a.i].Role != syntax.Unnamed && m.s[a.i].End > a.i+1 && !m.f[a.j].Closed
		if isOpen && m.isListed(p, a.i) && !p.remarkBelow {
			// It is all of it if what it adds at its end is about as long as what is left there.
			score, left := 0.0, m.File.Count(end, m.f[a.j].End)
			switch {
			case m.f[a.j].Role != syntax.Function:
			case tail > 0 && left <= tail+1:
				score = 1
			case 4*left <= m.Code.Count(a.i, p.end):
				score = minWeight // few would show nearly all of it, and then stop
			}
			offer(m.f[a.j].End, score)
		}
	}
	if e, ok := m.byContext(p.end-1, last.i, m.linesNear(last.j, 1, tail)); ok {
		offer(e.pos+1, e.score)
	}
	if statement < 0 {
		return edges
	}
	if m.s[statement].EndsBlock() {
		offer(m.past(end, pl.shift.level(&m.s[statement])), 1) // what stayed below it would not run
	}
	if j, likeness := m.likest(statement, m.linesNear(end-1, 1, tail)); j >= 0 {
		offer(m.balanced(pl, max(j+1, m.f[j].End)), likenessScore(likeness))
	}
	return edges
}

// likenessScore speaks for an edge at a like line, or against it if the likeness is faint.
// It is never so much that the other edges cease to be rivals.
func likenessScore(likeness float64) float64 { return likeness - 0.7 }

// byContext finds the outermost line of a piece among some lines of the file, where a few changed lines part it from the
// nearest anchor. That is an edge even if those lines put it in another definition.
func (m *merger) byContext(outermost, anchored int, near []int) (best edge, ok bool) {
	const maxChanged = 3
	step := cmp.Compare(anchored, outermost)
	for n, j := range near {
		i, weight, inner := outermost, 0.0, n
		for ; i != anchored && inner >= 0; i += step {
			if m.s[i].Kind == syntax.BlankLine {
				continue
			}
			if m.s[i].Text != m.f[near[inner]].Text {
				break
			}
			weight, inner = weight+weightOf(&m.s[i]), inner-1
		}
		changed := m.Code.Count(min(i, anchored+1), max(i+1, anchored))
		if weight >= 2*minWeight && changed <= maxChanged && inner < maxChanged && weight > best.score {
			best, ok = edge{j, weight}, true
		}
	}
	if best.score < 1.5 {
		best.score = min(best.score, likenessScore(1))
	}
	return best, ok
}

// isListed reports whether the piece has only members above line i, and so does not start in the middle of other code.
func (m *merger) isListed(p *piece, i int) bool {
	return i == p.first || m.s[p.first].Role != syntax.Unnamed && m.s[p.first].Level <= m.s[i].Level
}

// lastStatement returns the last line below an anchor that nothing below the anchor holds, or -1.
func (m *merger) lastStatement(p *piece, anchored int) int {
	statement := -1
	for i := anchored + 1; i < p.end; i++ {
		if l := &m.s[i]; l.Kind == syntax.CodeLine && !l.Closer && l.Parent <= anchored {
			statement = i
		}
	}
	return statement
}

// outerLevel returns the level in the file of the outermost code among some lines. With none, or in a
// document, whose lines need nothing around them, it is beyond all.
func (m *merger) outerLevel(pl *placement, start, end int) int {
	level := 1 << 30
	for i := start; i < end && m.File.Lang.Family != syntax.Document; i++ {
		if m.s[i].Kind == syntax.CodeLine {
			level = min(level, pl.shift.level(&m.s[i]))
		}
	}
	return level
}

// past returns the end of the run of lines from j on that have at least the given level.
func (m *merger) past(j, level int) int {
	end := j
	for ; j < len(m.f); j++ {
		switch l := &m.f[j]; {
		case l.Kind == syntax.BlankLine:
		case l.Level >= level, l.Kind == syntax.StringLine && end == j && end > 0 && level < m.f[end-1].Level+2:
			end = j + 1
		default:
			return end
		}
	}
	return end
}

// balanced returns the first end from the given one on at which the replaced lines open as much as the piece does.
// A line that goes on with a replaced construct goes with it.
func (m *merger) balanced(pl *placement, end int) int {
	open := 0
	for i := pl.piece.start; i < pl.piece.end; i++ {
		if m.Signs[i] != edit.Remove {
			open -= m.s[i].Delta
		}
	}
	for j := pl.start; j < end; j++ {
		open += m.f[j].Delta
	}
	if last := pl.anchors[len(pl.anchors)-1]; last.i == pl.piece.end-1 && m.s[last.i].Text == m.f[last.j].Text {
		return end // it ends in context
	}
	for j := end; open > 0 && j < min(len(m.f), end+maxReach); j++ {
		if open += m.f[j].Delta; open == 0 {
			return j + 1
		}
	}
	return end
}

// linesNear returns the lines of the file above or below line j that some new lines may stand for.
func (m *merger) linesNear(j, step, count int) (near []int) {
	const spare = 3
	for j += step; j >= 0 && j < len(m.f) && len(near) < count+spare; j += step {
		if m.f[j].Kind != syntax.BlankLine {
			near = append(near, j)
		}
	}
	return near
}

// likest returns the one of some lines of the file that line i of the code may be a new version of, or -1.
func (m *merger) likest(i int, among []int) (best int, likeness float64) {
	s := &m.s[i]
	best, likeness = -1, syntax.Related
	if m.Signs[i] == edit.Add {
		return best, likeness
	}
	for _, j := range among {
		f := &m.f[j]
		// A line that declares another name is another thing.
		isHeader := s.Delta > 0 && s.End == i+1 // alone, it can only stand for another
		isOther := !isHeader && s.Name != f.Name && s.Name != "" && f.Name != "" && (s.Role.Defines() || m.Code.IsMember(i) && m.File.IsMember(j))
		if s.Kind != f.Kind || s.Role == syntax.Import && (s.Name != f.Name || s.Name == "" && !syntax.Covers(s.Code, f.Code)) {
			continue
		}
		score := syntax.Similarity(cmp.Or(s.Code, s.Text), cmp.Or(f.Code, f.Text))
		if score > likeness && (!isOther || score >= syntax.NearlyEqual) {
			best, likeness = j, score
		}
	}
	return best, likeness
}
