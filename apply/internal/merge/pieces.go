package merge

import "github.com/editblock/editblock/internal/syntax"

// A piece is a run of the code's lines that stays together. It starts and ends with text.
type piece struct {
	start, end int
	// first is its first line that is no comment or annotation, if it has one.
	first int
	// segment is the first line after the last remark above it.
	segment                  int
	remarkAbove, remarkBelow bool
}

// cut divides the code at its remarks, and if the request says so, between its members.
func (m *merger) cut() (pieces []piece) {
	segment := 0
	for i := 0; i <= len(m.s); i++ {
		if i < len(m.s) && !m.Remarks[i] {
			continue
		}
		first, start := len(pieces), segment
		for _, end := range append(m.memberBounds(segment, i), i) {
			if p, ok := m.pieceOf(start, end); ok {
				p.segment = segment
				pieces = append(pieces, p)
			}
			start = end
		}
		if len(pieces) > first {
			pieces[first].remarkAbove, pieces[len(pieces)-1].remarkBelow = segment > 0, i < len(m.s)
		}
		segment = i + 1
	}
	return pieces
}

func (m *merger) pieceOf(start, end int) (p piece, ok bool) {
	p.start, p.end = m.Code.Next(start, end), m.Code.Previous(end, start)+1
	p.first = p.start
	for i := p.start; i < p.end; i = max(i+1, m.s[i].End) {
		if m.s[i].Kind != syntax.BlankLine && !m.Code.IsLead(i) {
			p.first = i
			break
		}
	}
	return p, p.start < p.end
}

// memberBounds returns the lines from start up to end at which a listed member starts or ends.
func (m *merger) memberBounds(start, end int) (bounds []int) {
	if !m.Members {
		return nil
	}
	listed := make(map[int]bool) // the constructs whose members are listed
	done := start
	for i := start; i < end; i++ {
		l := &m.s[i]
		inList := l.Parent < start || listed[l.Parent]
		if l.Closer && inList && m.Code.HoldsMembers(l.Parent) && i >= done {
			bounds, done = append(bounds, i, i+1), i+1
		}
		isRoot := m.Code.Lang.Commas && l.Parent < 0 && l.Delta > 0 // the braces round a file of JSON
		if !inList || !m.Code.IsMember(i) && !isRoot {
			continue
		}
		bounds, done = append(bounds, m.Code.LeadStart(i, done)), min(l.End, end)
		if listed[i] = m.Code.HoldsMembers(i) && m.isInFile(i) && (isRoot || !m.Outermost); listed[i] && l.End > i+1 {
			done = i + 1
		} else {
			bounds = append(bounds, done)
		}
	}
	return bounds
}

// isInFile reports whether the file has the construct that line i of the code starts.
func (m *merger) isInFile(i int) bool {
	l := &m.s[i]
	return len(m.File.byName[l.Name]) > 0 || l.Name == "" && m.File.Has(l)
}
