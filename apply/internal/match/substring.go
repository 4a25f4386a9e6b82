package match

import (
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// A gramIndex narrows a search for part of a line. For each hash of four bytes,
// it has one bit for each block of lines, set if the block holds such bytes.
type gramIndex struct {
	groups  []*[1 << gramBits]uint64
	indexed int32
	scans   int
}

const (
	gramBits   = 12
	blockLines = 64
	groupLines = 64 * blockLines
	// Scanning is cheaper than indexing for this many searches.
	freeScans = 32
)

func gram(text string) uint32 { return lines.Load32(text) * 0x9e3779b1 >> (32 - gramBits) }

// Containing returns, in order, the positions of up to limit lines that hold
// part, which has no line ending. A negative limit is none.
func (d *Doc) Containing(part string, limit int) (found []int) {
	if !d.mayScan() {
		return nil
	}
	visit := func(id int32) {
		if pos, alive := d.order.position(id); alive {
			found = append(found, pos)
		}
	}
	rare := rareByte(d.text, part)
	scan := func(from, to int32) {
		d.effort.scanned += int64(d.starts[min(to, d.own())] - d.starts[min(from, d.own())])
		for own := min(to, d.own()); from < own && len(found) != limit; from++ {
			i := indexBy(d.text[d.starts[from]:d.starts[own]], part, rare)
			if i < 0 {
				from = own
				break
			}
			offset := d.starts[from] + uint32(i)
			if d.starts[from+1] <= offset {
				from += int32(sort.Search(int(own-from), func(n int) bool { return d.starts[int(from)+n+1] > offset }))
			}
			visit(from)
		}
		for ; from < to && len(found) != limit; from++ {
			d.effort.scanned += int64(len(d.byID(from)) + 1)
			if strings.Contains(d.byID(from), part) {
				visit(from)
			}
		}
	}
	total := d.own() + int32(len(d.added))
	d.grams.scans++
	if d.grams.scans <= freeScans || len(part) < 4 || total < groupLines {
		scan(0, total)
	} else {
		d.indexGrams(total)
		for n, group := range d.grams.groups {
			if len(found) == limit {
				break
			}
			blocks := ^uint64(0)
			for i := 0; i+4 <= len(part) && blocks != 0; i++ {
				blocks &= group[gram(part[i:])]
			}
			for ; blocks != 0 && len(found) != limit; blocks &= blocks - 1 {
				from := int32(n*groupLines + bits.TrailingZeros64(blocks)*blockLines)
				scan(from, min(from+blockLines, total))
			}
		}
	}
	if !d.spend(len(found)) {
		return nil
	}
	slices.Sort(found)
	return found
}

// rareByte returns the offset of a byte early in part that a long text seldom has, by a sample.
func rareByte(text, part string) (offset int) {
	const longText, sampled, maxOffset = 256 << 10, 2 << 10, 32
	if len(text) < longText {
		return 0
	}
	sample, fewest := text[len(text)/2:][:sampled], sampled
	for i := range min(len(part)/2, maxOffset) {
		if count := strings.Count(sample, part[i:i+1]); count < fewest {
			offset, fewest = i, count
		}
	}
	return offset
}

// indexBy is strings.Index, which stops at each first byte of part. So it first skips to where part[rare:] stands.
func indexBy(text, part string, rare int) int {
	at := strings.Index(text, part[rare:])
	if at < 0 || rare == 0 {
		return at
	}
	from := max(at-rare, 0)
	if i := strings.Index(text[from:], part); i >= 0 {
		return from + i
	}
	return -1
}

func (d *Doc) indexGrams(total int32) {
	for g := &d.grams; g.indexed < total; g.indexed++ {
		if g.indexed%groupLines == 0 {
			g.groups = append(g.groups, new([1 << gramBits]uint64))
		}
		group, bit := g.groups[len(g.groups)-1], uint64(1)<<(g.indexed%groupLines/blockLines)
		for line := d.byID(g.indexed); len(line) >= 4; line = line[1:] {
			group[gram(line)] |= bit
		}
	}
}

// A Region is a range of lines.
type Region struct{ Start, End int }

// Overlaps reports whether two regions have a line in common.
func (r Region) Overlaps(other Region) bool { return r.Start < other.End && other.Start < r.End }

// Around returns ranges of lines, apart and in order, outside which text cannot
// stand, whatever its line endings. Each runs one line past the text.
func (d *Doc) Around(text string) (regions []Region) {
	longest, above, count := "", 0, 0
	for piece := range strings.SplitSeq(text, "\n") {
		piece = strings.TrimSuffix(piece, "\r")
		if len(piece) > len(longest) {
			longest, above = piece, count
		}
		count++
	}
	for _, pos := range d.Containing(longest, -1) {
		r := Region{max(pos-above, 0), min(pos-above+count+1, d.Len())}
		if n := len(regions); n > 0 && r.Start <= regions[n-1].End {
			regions[n-1].End = r.End
		} else {
			regions = append(regions, r)
		}
	}
	return regions
}
