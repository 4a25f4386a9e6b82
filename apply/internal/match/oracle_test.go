package match

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
)

// slowFind is the rules, written out with no regard for speed and none of the
// matcher's code. It returns the first rung that finds anything, and for each
// place the position of its first line of text.
func slowFind(file, old []string) (Rung, []int) {
	for rung := Exact; rung <= LookAlike; rung++ {
		var found []int
		for start := range file {
			for end := start + 1; end <= len(file); end++ {
				if window := file[start:end]; slowFits(window, old, rung) {
					found = append(found, start+slices.IndexFunc(window, hasText))
				}
			}
		}
		if slices.Sort(found); found != nil {
			return rung, slices.Compact(found)
		}
	}
	return 0, nil
}

func hasText(line string) bool { return strings.TrimSpace(line) != "" }

func slowFits(window, old []string, rung Rung) bool {
	prepare := func(list []string) (out []string) {
		for _, line := range list {
			if rung >= LookAlike {
				line = strings.ReplaceAll(line, "’", "'")
			}
			if rung >= Space {
				line = strings.TrimRight(line, " \t")
			}
			if rung < Blank || line != "" {
				out = append(out, line)
			}
		}
		return out
	}
	window, old = prepare(window), prepare(old)
	if rung < Indent || len(window) != len(old) {
		return slices.Equal(window, old)
	}
	if slowScales(window, old) || slowScales(old, window) {
		return true
	}
	for _, tab := range []int{2, 3, 4, 8} {
		shifts := make(map[int]bool)
		for i := range old {
			a, b := strings.ReplaceAll(window[i], "\t", strings.Repeat(" ", tab)), strings.ReplaceAll(old[i], "\t", strings.Repeat(" ", tab))
			if strings.TrimSpace(a) != strings.TrimSpace(b) {
				return false
			}
			if a != "" {
				shifts[len(a)-len(b)] = true
			}
		}
		if len(shifts) == 1 {
			return true
		}
	}
	return false
}

// slowScales reports whether wide is narrow with its leading spaces doubled.
func slowScales(wide, narrow []string) bool {
	return slices.EqualFunc(wide, narrow, func(a, b string) bool {
		text := strings.TrimLeft(b, " ")
		return !strings.HasPrefix(text, "\t") && a == b[:len(b)-len(text)]+b
	})
}

func pick(rng *rand.Rand, words ...string) string { return words[rng.IntN(len(words))] }

func randomLines(rng *rand.Rand, count int, indents []string) []string {
	list := make([]string, count)
	for i := range list {
		list[i] = pick(rng, indents...) + pick(rng, "a", "a", "b", "it's", "it’s") + pick(rng, "", "", "", " ")
		if rng.IntN(5) == 0 {
			list[i] = pick(rng, "", "", " ")
		}
	}
	return list
}

func randomIndents(rng *rand.Rand) []string {
	return [][]string{{""}, {"", "", "\t"}, {"", "    ", "    ", "        "}, {"", "  "}}[rng.IntN(4)]
}

// editedDoc returns a document that has been through some splices, and its lines.
func editedDoc(rng *rand.Rand, size, edits int) (*Doc, []string) {
	indents := randomIndents(rng)
	file := randomLines(rng, 1+rng.IntN(size), indents)
	doc := New(strings.Join(file, pick(rng, "\n", "\r\n")) + "\n")
	for n := range rng.IntN(edits + 1) {
		start := rng.IntN(len(file) + 1)
		end := start + rng.IntN(min(len(file)-start, 3)+1)
		fresh := randomLines(rng, rng.IntN(4), indents)
		doc.Find(NewPattern([]string{"a"}), Search{Limit: 1}) // so that the index is older than the edit
		doc.Apply(start, Patch{Old: file[start:end], New: fresh}.Rows(), false, n)
		file = slices.Concat(file[:start], fresh, file[end:])
	}
	return doc, file
}

func TestFindAgreesWithTheSlowMatcher(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	seen := make(map[Rung]int)
	for range 6000 {
		doc, file := editedDoc(rng, 12, 3)
		old := randomLines(rng, 1+rng.IntN(3), randomIndents(rng))
		if !slices.ContainsFunc(old, hasText) {
			continue
		}
		wantRung, want := slowFind(file, old)
		search := Search{Limit: 100, Ceiling: LookAlike}
		for name, places := range map[string][]Place{"Find": doc.Find(NewPattern(old), search), "sweep": doc.sweep(NewPattern(old), search)} {
			var got []int
			for _, place := range places {
				got = append(got, place.Start+slices.IndexFunc(file[place.Start:place.End], hasText))
				if seen[place.Rung]++; place.Rung != wantRung {
					t.Fatalf("%s of %q in %q: rung %d, want %d", name, old, file, place.Rung, wantRung)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s of %q in %q: places %v, want %v on rung %d", name, old, file, got, want, wantRung)
			}
		}
	}
	for rung := Exact; rung <= LookAlike; rung++ {
		if seen[rung] < 50 {
			t.Errorf("rung %d was reached only %d times", rung, seen[rung])
		}
	}
}

func TestRepairsChangeOnlyWhatThePatchChanges(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	text := func(list []string) (words []string) {
		return strings.Fields(Fold(strings.Join(list, " ")))
	}
	for range 20_000 {
		doc, file := editedDoc(rng, 8, 0)
		indents := randomIndents(rng)
		patch := Patch{Old: randomLines(rng, 1+rng.IntN(4), indents)}
		at := rng.IntN(len(patch.Old) + 1)
		patch.New = slices.Concat(patch.Old[:at], randomLines(rng, rng.IntN(3), indents), patch.Old[min(at+rng.IntN(3), len(patch.Old)):])
		for _, place := range doc.Find(NewPattern(patch.Old), Search{Limit: 1, Ceiling: LookAlike}) {
			repaired, err := doc.Repair(patch, place, false)
			if err != nil {
				continue
			}
			rows := repaired[len(repaired)-1].Rows
			if covered := len(rows) - len(Texts(rows, edit.Add)); covered != place.End-place.Start {
				t.Fatalf("%q in %q: rows %q do not cover %+v", patch, file, rows, place)
			}
			doc.Apply(place.Start, rows, false, 0)
			want := slices.Concat(file[:place.Start], patch.New, file[place.End:])
			if got := doc.Bare(0, doc.Len()); !slices.Equal(text(got), text(want)) {
				t.Fatalf("%q in %q: got %q", patch, file, got)
			}
		}
	}
}

func TestLargeDocumentsFollowTheirEdits(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 6 {
		doc, file := editedDoc(rng, 3*groupLines, 600)
		long := randomLines(rng, 10*chunkSize, []string{""})
		doc.Apply(len(file)/2, Patch{New: long}.Rows(), false, 0)
		file = slices.Insert(file, len(file)/2, long...)
		if got := strings.ReplaceAll(doc.String(), "\r", ""); got != strings.Join(file, "\n")+"\n" {
			t.Fatal("the text is not that of the edits")
		}
		var want []int
		for pos, line := range file {
			if got, alive := doc.Position(doc.Mark(pos)); got != pos || !alive {
				t.Fatalf("the mark of %d leads to %d", pos, got)
			}
			if strings.Contains(line, "t's ") {
				want = append(want, pos)
			}
		}
		for range freeScans + 2 { // by scanning, then by the index
			if got := doc.Containing("t's ", -1); !slices.Equal(got, want) {
				t.Fatalf("%d lines contain the text, want %d", len(got), len(want))
			}
		}
	}
}

func TestSearchesStayLinear(t *testing.T) {
	doc := New(strings.Repeat("x\n", 20_000))
	old := append(slices.Repeat([]string{"x"}, 500), "  x")
	if places := doc.Find(NewPattern(old), Search{Limit: 2, Ceiling: LookAlike}); places != nil || doc.GaveUp() {
		t.Errorf("places %v, gave up: %v", places, doc.GaveUp())
	}
	if doc.effort.spent > 20*doc.Len() {
		t.Errorf("%d lines were compared", doc.effort.spent)
	}
}

func TestContainingInALongTextFindsWhatAPlainSearchDoes(t *testing.T) {
	text := "Qb aaQ\naaaQbbbb\n" + strings.Repeat("aaaa bbbb\n", 30_000) + "Qbbbb aaaQbbbb\naaaQ"
	for _, part := range []string{"aaaQbbbb", "baaQbbbb", "aaQbbb", "aQbb", "Qb a", "aaZbbb", "a"} {
		var want []int
		for pos, line := range strings.Split(text, "\n") {
			if strings.Contains(line, part) {
				want = append(want, pos)
			}
		}
		if got := New(text).Containing(part, -1); !slices.Equal(got, want) {
			t.Errorf("%q is on %d lines, want %d", part, len(got), len(want))
		}
	}
}
