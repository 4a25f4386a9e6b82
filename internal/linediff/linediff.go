// Package linediff finds the lines that two texts do not share.
//
// The Myers search of go-udiff gives up after about a hundred differences. So
// long texts are first cut at lines that stand once in each, in the same order,
// and only the pieces between are searched. That costs O(n log n).
package linediff

import (
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A Change replaces a[A:AEnd] with b[B:BEnd].
type Change struct{ A, AEnd, B, BEnd int }

// Size returns the number of lines that the change affects.
func (c Change) Size() int { return max(c.AEnd-c.A, c.BEnd-c.B) }

// Texts up to this many lines in all are within the reach of the Myers search.
const short = 100

// Changes returns, in order, the changes that turn a into b.
func Changes(a, b []string) []Change {
	whole := shrink(a, b, Change{0, len(a), 0, len(b)})
	if whole.AEnd-whole.A+whole.BEnd-whole.B <= short {
		return search(nil, a, b, whole)
	}
	var changes []Change
	rest := whole
	for _, cut := range landmarks(a, b, whole) {
		changes = search(changes, a, b, Change{rest.A, cut.a, rest.B, cut.b})
		rest.A, rest.B = cut.a+1, cut.b+1
	}
	return search(changes, a, b, rest)
}

// shrink takes the lines that both sides start or end with out of c.
func shrink(a, b []string, c Change) Change {
	for c.A < c.AEnd && c.B < c.BEnd && a[c.A] == b[c.B] {
		c.A++
		c.B++
	}
	for c.A < c.AEnd && c.B < c.BEnd && a[c.AEnd-1] == b[c.BEnd-1] {
		c.AEnd--
		c.BEnd--
	}
	return c
}

func search(changes []Change, a, b []string, c Change) []Change {
	c = shrink(a, b, c)
	switch {
	case c.Size() == 0:
		return changes
	case c.Size() == 1 || c.A == c.AEnd || c.B == c.BEnd:
		return append(changes, c)
	}
	for _, d := range lcs.DiffLines(a[c.A:c.AEnd], b[c.B:c.BEnd]) {
		changes = append(changes, Change{c.A + d.Start, c.A + d.End, c.B + d.ReplStart, c.B + d.ReplEnd})
	}
	return changes
}

type pair struct{ a, b int }

// landmarks returns the longest rising series of lines that stand once on each side.
func landmarks(a, b []string, c Change) []pair {
	const absent, repeated = -1, -2
	seen := make(map[string]pair)
	for i := c.A; i < c.AEnd; i++ {
		at := pair{i, absent}
		if _, again := seen[a[i]]; again {
			at.b = repeated
		}
		seen[a[i]] = at
	}
	for i := c.B; i < c.BEnd; i++ {
		if at, ok := seen[b[i]]; ok && at.b == absent {
			seen[b[i]] = pair{at.a, i}
		} else if ok {
			seen[b[i]] = pair{at.a, repeated}
		}
	}

	var pairs []pair
	var before, tails []int // patience sorting: tails[k] ends the best series of length k+1
	for _, line := range a[c.A:c.AEnd] {
		at := seen[line]
		if at.b < 0 {
			continue
		}
		k := sort.Search(len(tails), func(k int) bool { return pairs[tails[k]].b > at.b })
		previous := absent
		if k > 0 {
			previous = tails[k-1]
		}
		if k == len(tails) {
			tails = append(tails, 0)
		}
		tails[k] = len(pairs)
		pairs, before = append(pairs, at), append(before, previous)
	}
	series := make([]pair, len(tails))
	for k := len(tails) - 1; k >= 0; k-- {
		series[k] = pairs[tails[k]]
		if k > 0 {
			tails[k-1] = before[tails[k]]
		}
	}
	return series
}
