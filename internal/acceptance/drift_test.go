package acceptance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/testtree"
)

// A hunk is a change to a run of a file's lines, as a model means it.
type hunk struct {
	start int
	rows  []edit.Line
}

// randomSource returns a program whose functions have some lines in common.
func randomSource(rng *rand.Rand) (source []string) {
	style := []struct{ unit, open, closer string }{{"    ", ":", ""}, {"\t", " {", "}"}, {"  ", " {", "}"}, {"    ", " {", "}"}}[rng.IntN(4)]
	common := []string{"count += 1", "log(value)", "return None"}
	var body func(head string, depth int)
	body = func(head string, depth int) {
		indent := strings.Repeat(style.unit, depth)
		source = append(source, indent+head+style.open)
		for range 2 + rng.IntN(3) {
			switch n := rng.IntN(6); {
			case n == 0 && depth < 3:
				body(fmt.Sprintf("if ready(%d)", len(source)), depth+1)
			case n == 1:
				source = append(source, indent+style.unit+common[rng.IntN(len(common))])
			default:
				source = append(source, fmt.Sprintf("%s%sitem%d = load('k')", indent, style.unit, len(source)))
			}
		}
		if style.closer != "" {
			source = append(source, indent+style.closer)
		}
	}
	for i := range 3 {
		body(fmt.Sprintf("def step%d()", i), 0)
		source = append(source, "")
	}
	return source[:len(source)-1]
}

// randomHunk changes, removes or adds beside one statement that stands once, with some context.
func randomHunk(rng *rand.Rand, source []string) (h hunk, ok bool) {
	at := rng.IntN(len(source))
	line := source[at]
	if !strings.Contains(line, "item") {
		return h, false
	}
	added := edit.Line{Op: edit.Add, Text: lines.Indent(line) + "check(fresh)"}
	changed := edit.Line{Op: edit.Add, Text: strings.Replace(line, "load", "fetch", 1)}
	kept, removed := edit.Line{Op: edit.Keep, Text: line}, edit.Line{Op: edit.Remove, Text: line}
	changes := [][]edit.Line{{removed, changed}, {removed, changed, added}, {kept, added}, {added, kept}, {removed}}
	h.start = max(at-rng.IntN(4), 0)
	for pos, end := h.start, min(at+1+rng.IntN(4), len(source)); pos < end; pos++ {
		if pos == at {
			h.rows = append(h.rows, changes[rng.IntN(len(changes))]...)
		} else {
			h.rows = append(h.rows, edit.Line{Op: edit.Keep, Text: source[pos]})
		}
	}
	return h, true
}

func textsWithout(rows []edit.Line, op edit.Op) (texts []string) {
	for _, row := range rows {
		if row.Op != op {
			texts = append(texts, row.Text)
		}
	}
	return texts
}

// A draft is a hunk on its way into a reply. Drifts spoil it.
type draft struct {
	hunk
	// oldOnly and both change the texts of a block, and sign writes a row of a diff.
	oldOnly, both func([]string) []string
	sign          func(edit.Line) string
}

func dedented(texts []string) []string {
	margin := math.MaxInt
	for _, text := range texts {
		if text != "" {
			margin = min(margin, len(lines.Indent(text)))
		}
	}
	var out []string
	for _, text := range texts {
		out = append(out, text[min(margin, len(text)):])
	}
	return out
}

func (d *draft) eachRow(change func(edit.Line) string) {
	for i, row := range d.rows {
		d.rows[i].Text = change(row)
	}
}

// drifts are the ways in which models misquote, in the order in which they combine.
var drifts = []struct {
	name  string
	spoil func(*draft)
}{
	{"none", func(*draft) {}},
	{"tabs as spaces", func(d *draft) {
		d.eachRow(func(row edit.Line) string { return strings.ReplaceAll(row.Text, "\t", "    ") })
	}},
	{"half steps", func(d *draft) {
		if !slices.ContainsFunc(d.rows, func(row edit.Line) bool { return len(lines.Indent(row.Text))%4 != 0 }) {
			d.eachRow(func(row edit.Line) string { return strings.ReplaceAll(row.Text, "    ", "  ") })
		}
	}},
	{"dedented", func(d *draft) {
		for i, text := range dedented(textsWithout(d.rows, "")) {
			d.rows[i].Text = text
		}
	}},
	{"blank lines dropped", func(d *draft) {
		d.rows = slices.DeleteFunc(d.rows, func(row edit.Line) bool { return row.Text == "" })
	}},
	{"curly quotes", func(d *draft) {
		d.eachRow(func(row edit.Line) string { return strings.ReplaceAll(row.Text, "'k'", "‘k’") })
	}},
	{"trailing space", func(d *draft) {
		d.eachRow(func(row edit.Line) string {
			if row.Op == edit.Keep && row.Text != "" {
				return row.Text + " "
			}
			return row.Text
		})
	}},
	{"wrong number", func(d *draft) { d.start += 3 }},
	{"old text dedented", func(d *draft) { d.oldOnly = dedented }},
	{"first line stripped", func(d *draft) {
		d.both = func(texts []string) []string {
			if len(texts) > 0 {
				texts[0] = strings.TrimLeft(texts[0], " \t")
			}
			return texts
		}
	}},
	{"unsigned context", func(d *draft) {
		d.sign = func(row edit.Line) string { return strings.TrimSpace(string(row.Op)) + row.Text }
	}},
	{"inset signs", func(d *draft) {
		if !slices.ContainsFunc(d.rows, func(row edit.Line) bool { return !strings.HasPrefix(row.Text, " ") }) {
			d.sign = func(row edit.Line) string { return string(row.Op) + row.Text[1:] }
		}
	}},
	{"spaced signs", func(d *draft) {
		sign := d.sign
		d.sign = func(row edit.Line) string {
			if row.Op != edit.Keep {
				row.Text = " " + row.Text
			}
			return sign(row)
		}
	}},
}

func (d *draft) replies() map[string]string {
	old, fresh := d.both(d.oldOnly(textsWithout(d.rows, edit.Add))), d.both(textsWithout(d.rows, edit.Remove))
	body := ""
	for _, row := range d.rows {
		body += d.sign(row) + "\n"
	}
	numbers := fmt.Sprintf("@@ -%d,%d +%[1]d,%[3]d @@\n", d.start+1, len(old), len(fresh))
	return map[string]string{
		"block":           "a.src\n<<<<<<< SEARCH\n" + joined("", old) + "=======\n" + joined("", fresh) + ">>>>>>> REPLACE\n",
		"diff":            "```diff\n--- a/a.src\n+++ b/a.src\n" + numbers + body + "```\n",
		"unnumbered diff": "```diff\n--- a/a.src\n+++ b/a.src\n@@ ... @@\n" + body + "```\n",
		"envelope":        "*** Begin Patch\n*** Update File: a.src\n@@\n" + body + "*** End Patch\n",
	}
}

func TestADriftedChangeGivesTheIntendedBytesOrARefusal(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	tried, landed, failures := 0, 0, 0
	for first, a := range drifts {
		for _, b := range drifts[first:] {
			for range 60 {
				source := randomSource(rng)
				h, ok := randomHunk(rng, source)
				if !ok {
					continue
				}
				end := h.start + len(textsWithout(h.rows, edit.Add))
				before, want := joined("", source), joined("", source[:h.start], textsWithout(h.rows, edit.Remove), source[end:])
				same := func(texts []string) []string { return texts }
				d := draft{h, same, same, func(row edit.Line) string { return string(row.Op) + row.Text }}
				a.spoil(&d)
				if b.name != a.name {
					b.spoil(&d)
				}
				for format, reply := range d.replies() {
					files := testtree.Tree{"a.src": before}.InMemory(t)
					report := applyTo(t, files, reply, editblock.Options{})
					got := testtree.Read(t, files)["a.src"]
					tried++
					if got == want {
						landed++
					} else if report.Err() == nil || got != before {
						t.Errorf("%s, %s and %s:\n%s\n%s%q", format, a.name, b.name, reply, report.Diff(), report.Corrected)
						failures++
					}
					if failures > 5 {
						t.FailNow()
					}
				}
			}
		}
	}
	// Refusing everything would pass the test above.
	if landed < tried*9/10 {
		t.Errorf("only %d of %d landed", landed, tried)
	}
}
