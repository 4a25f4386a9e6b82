package merge

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/syntax"
)

// A shift turns the indentation of a piece into that of the file: column from becomes column to, and each step of
// fromStep columns beyond it becomes one of toStep.
type shift struct {
	from, to         int
	fromStep, toStep int
	tabs             bool // the file indents with tabs
	verbatim         bool // the piece is indented as the file is
}

var unshifted = shift{fromStep: 1, toStep: 1, verbatim: true}

func (s shift) column(indent int) int {
	offset := indent - s.from
	return max(0, s.to+offset/s.fromStep*s.toStep+offset%s.fromStep)
}

// level returns the level that l will have in the file.
func (s shift) level(l *syntax.Line) int {
	if l.Level < 0 {
		return l.Level
	}
	return 2*s.column(l.Indent) + l.Level&1
}

// apply returns l as it is to be written.
func (s shift) apply(l *syntax.Line) string {
	switch {
	case s.verbatim, l.Kind == syntax.StringLine && l.Indent == 0:
		return l.Raw
	case l.Text == "":
		return ""
	}
	column, body := s.column(l.Indent), l.Raw[len(lines.Indent(l.Raw)):]
	if s.tabs {
		return strings.Repeat("\t", column/syntax.TabWidth) + strings.Repeat(" ", column%syntax.TabWidth) + body
	}
	return strings.Repeat(" ", column) + body
}

// A style is how a text indents. Its step is 0 if it has no nested line.
type style struct {
	step int
	tabs bool
}

// styleOf returns the commonest step from a line to the first one nested in it.
func styleOf(o *syntax.Outline) style {
	var steps [2*syntax.TabWidth + 1]int
	tabs, best := 0, 0
	for n := range o.Lines {
		l := &o.Lines[n]
		if l.Kind != syntax.CodeLine || l.Indent == 0 {
			continue
		}
		if l.Raw[0] == '\t' {
			tabs++
		} else {
			tabs--
		}
		if n == 0 || l.Parent != n-1 && o.Lines[n-1].Code != "{" {
			continue
		}
		if step := l.Indent - o.Lines[n-1].Indent; step > 1 && step < len(steps) {
			if steps[step]++; steps[step] > steps[best] {
				best = step
			}
		}
	}
	return style{best, tabs > 0}
}

// shiftBetween returns the shift from one column to another, in the file's style.
func (m *merger) shiftBetween(from, to int) shift {
	own := m.File.style
	s := shift{from: from, to: to, fromStep: 1, toStep: 1, tabs: own.tabs}
	if own.step == 0 {
		s.tabs = m.style.tabs
	}
	if own.step > 0 && m.style.step > 0 && m.File.Lang.Family != syntax.Document {
		s.fromStep, s.toStep = m.style.step, own.step
	}
	s.verbatim = from == to && s.fromStep == s.toStep && s.tabs == m.style.tabs
	return s
}

// shiftOf works out the shift of a piece from its anchors. Lines may have been nested or un-nested
// on purpose, so any sign that the piece is indented as the file is decides for that.
func (m *merger) shiftOf(pl *placement) shift {
	p, first := pl.piece, pl.anchors[0]
	same, shifted := 0, 0
	for _, a := range pl.anchors {
		if m.s[first.i].Kind != syntax.CodeLine {
			first = a
		}
		s, f := &m.s[a.i], &m.f[a.j]
		if s.Indent > 0 && lines.Indent(s.Raw) == lines.Indent(f.Raw) {
			same++
		} else if s.Indent != f.Indent && s.Indent-f.Indent == m.s[first.i].Indent-m.f[first.j].Indent {
			shifted++
		}
	}
	from, to := m.s[first.i].Indent, m.f[first.j].Indent
	if same > 0 && same >= shifted {
		return unshifted
	}
	// New lines have been put around the anchor, and the outermost of them takes its column.
	for above := m.s[first.i].Parent; above >= p.start; above = m.s[above].Parent {
		from = m.s[above].Indent
	}
	if m.s[p.first].Indent == 0 && p.first < first.i && p.remarkAbove && from == to {
		return m.shiftBetween(0, 0)
	}
	return m.shiftBetween(from, to)
}

// written returns the lines of a placement as they are to be written. One that abridges a line which it covers is that line.
func (m *merger) written(pl *placement) (text []string) {
	for i := pl.piece.start; i < pl.piece.end; i++ {
		if m.Signs[i] == edit.Remove {
			continue
		}
		line := pl.shift.apply(&m.s[i])
		// A copy often starts at the first word of its first line.
		if j := anchorOf(pl.anchors, i); i == 0 && j >= 0 && m.s[i].End > 1 && pl.shift.verbatim && line == m.f[j].Text {
			line = m.f[j].Raw
		}
		for j := pl.start; j < pl.end && strings.Contains(m.s[i].Code, "...") && !m.File.Has(&m.s[i]); j++ {
			_, after, _ := strings.Cut(m.s[i].Text, "...")
			if remark.Abridges(line, m.f[j].Text) && strings.HasSuffix(m.f[j].Text, lines.Trim(after)) {
				line = m.f[j].Raw
			}
		}
		text = append(text, line)
	}
	return text
}

// Inner returns the column of what is nested in line j.
func (f *File) Inner(j int) int {
	for n := j + 1; n < f.Lines[j].End; n++ {
		if l := &f.Lines[n]; l.Kind == syntax.CodeLine && l.Level > f.Lines[j].Level && l.Parent == j && !l.Closer {
			return l.Indent
		}
	}
	if f.Lines[j].Level < 0 {
		return 0
	}
	return f.Lines[j].Indent + max(f.style.step, 2)
}
