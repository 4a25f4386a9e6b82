package merge

import (
	"cmp"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/syntax"
)

// An anchor ties line i of the code to line j of the file.
type anchor struct {
	i, j   int
	weight float64
}

// A chain is anchors that rise in both texts.
type chain struct {
	anchors []anchor
	score   float64
}

const (
	// minWeight is that of a line with no words, and minScore what a chain needs to place a piece that has new lines.
	minWeight = 0.15
	minScore  = 0.45
	// The weights of a line that declares what one of the file does, in other words.
	definitionWeight = 1.5
	valueWeight      = 0.6
	// The costs of a gap between two anchors: for any, and for each line of the file beyond those of the code.
	gapCost  = 0.1
	lossCost = 0.04

	maxChains   = 12
	maxSeeds    = 8000
	maxLookBack = 150
)

func anchorOf(anchors []anchor, i int) int {
	if n, found := slices.BinarySearchFunc(anchors, i, func(a anchor, i int) int { return cmp.Compare(a.i, i) }); found {
		return anchors[n].j
	}
	return -1
}

func weightOf(l *syntax.Line) float64 { return max(minWeight, syntax.Substance(l.Text)) }

// seeds returns the pairs of lines that may be the same one. Lines with no words count only if there are no others.
func (m *merger) seeds(p *piece) (seeds []anchor) {
	limit := max(2, maxSeeds/(p.end-p.start))
	wordless := !slices.ContainsFunc(m.s[p.start:p.end], func(l syntax.Line) bool { return syntax.Substance(l.Text) > 0 })
	for i := p.start; i < p.end; i++ {
		l := &m.s[i]
		if l.Kind == syntax.BlankLine || m.Signs[i] == edit.Add || l.Closer && l.Parent >= 0 && l.Parent < p.start && wordless {
			continue
		}
		equal, named := m.File.like(l), m.File.byName[l.Name]
		if len(equal) > limit || !wordless && (l.Closer || syntax.Substance(l.Text) == 0) {
			equal = nil
		}
		for _, j := range equal {
			weight := weightOf(l)
			if l.Role.Defines() {
				weight += definitionWeight
			} else if l.Role != syntax.Unnamed {
				weight = max(weight, valueWeight+minWeight)
			}
			seeds = m.appendSeed(seeds, p, anchor{i, j, weight})
		}
		for _, j := range named[:min(len(named), limit)] {
			if weight := m.redefines(i, j); weight > 0 && !slices.Contains(equal, j) {
				seeds = m.appendSeed(seeds, p, anchor{i, j, weight})
			}
		}
	}
	return seeds
}

// redefines weighs a line of the code against a line of the file that declares the same name.
func (m *merger) redefines(i, j int) float64 {
	s, f := &m.s[i], &m.f[j]
	switch {
	case s.Role.Defines() && f.Role.Defines():
		return definitionWeight
	case s.Role == syntax.Import && s.Delta == 0 && f.Delta == 0 && !syntax.Covers(s.Code, f.Code):
		return 0 // several lines may import from one module
	}
	return valueWeight
}

func (m *merger) appendSeed(seeds []anchor, p *piece, a anchor) []anchor {
	inScope := m.Scope < 0 || a.j >= m.File.LeadStart(m.Scope, 0) && a.j < m.f[m.Scope].End
	if inScope && (m.Renames || m.File.Lang.Family == syntax.Document || m.sameOwners(p, a) && !m.leadOthers(a.i, a.j)) {
		return append(seeds, a)
	}
	return seeds
}

// sameOwners reports whether the definitions that the code shows around a line stand around its match too.
// So a new function is never taken for an old one that it resembles.
func (m *merger) sameOwners(p *piece, a anchor) bool {
	i, j := m.owners[a.i], m.File.owners[a.j]
	for i >= p.segment && (m.s[i].Name != "" || j < 0 || m.f[j].Name == "") {
		if j < 0 || m.s[i].Name != m.f[j].Name {
			return false
		}
		i, j = outerOwner(m.s, m.owners, i), outerOwner(m.f, m.File.owners, j)
	}
	return true
}

// leadOthers reports whether two annotations belong to definitions with different names.
func (m *merger) leadOthers(i, j int) bool {
	own, other := m.Code.LedBy(i), m.File.LedBy(j)
	return own != "" && other != "" && own != other
}

func outerOwner(text []syntax.Line, owners []int, n int) int {
	if parent := text[n].Parent; parent < 0 || owners[n] == parent {
		return parent
	}
	return owners[text[n].Parent]
}

// chains returns the best chain of a piece, and then the best ones in other parts of the file.
func (m *merger) chains(p *piece) (found []chain) {
	if m.AllNew {
		return nil
	}
	seeds := m.seeds(p)
	slices.SortFunc(seeds, func(a, b anchor) int { return cmp.Or(cmp.Compare(a.j, b.j), cmp.Compare(a.i, b.i)) })
	scores, previous, order := make([]float64, len(seeds)), make([]int, len(seeds)), make([]int, len(seeds))
	for n, a := range seeds {
		scores[n], previous[n], order[n] = a.weight, -1, n
		for k := n - 1; k >= max(0, n-maxLookBack); k-- {
			b := seeds[k]
			if b.i >= a.i || b.j >= a.j {
				continue
			}
			if score := scores[k] + a.weight - m.cost(b, a); score > scores[n] {
				scores[n], previous[n] = score, k
			}
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	used := make(map[int]bool) // lines of the file
	for _, last := range order {
		c, n := chain{score: scores[last]}, last
		for ; n >= 0 && !used[seeds[n].j]; n = previous[n] {
			c.anchors = append(c.anchors, seeds[n])
		}
		for _, a := range c.anchors {
			used[a.j] = used[a.j] || n < 0
		}
		if n >= 0 {
			continue // it is only a branch of a better one
		}
		slices.Reverse(c.anchors)
		if found = append(found, c); len(found) == maxChains {
			break
		}
	}
	return found
}

// cost returns what speaks against two anchors as neighbours in a chain.
func (m *merger) cost(a, b anchor) float64 {
	inCode, inFile := b.i-a.i-1, b.j-a.j-1
	if inCode == inFile {
		return 0
	}
	return gapCost + lossCost*float64(max(0, inFile-inCode))
}
