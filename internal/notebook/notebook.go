// Package notebook shows a Jupyter notebook as the text of its cells, and writes such text back.
//
// Each cell starts with a line such as "# %% [code] cell-0". Writing back changes the source of the cells
// that differ, and no other byte. A line "# %%" or "# %% [markdown]" starts a new cell.
package notebook

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/editblock/editblock/internal/lines"
)

// A Notebook is its JSON, cut at the cells.
type Notebook struct {
	// HasIDs says that its cells have ids. Otherwise their keys count them.
	HasIDs bool

	head, tail string
	cells      []cell
	// ownMarkers says that some cell has lines such as "# %%" in its source. They start no cell then.
	ownMarkers bool
	// gap is the white space before a cell, and step one level of indentation.
	gap, step string
}

type cell struct {
	// raw is its JSON, with the white space before it.
	raw               string
	kind, key, source string
}

var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^# %%(?: \[(code|markdown|raw)\](?: ([\w-]+))?)?\s*$`)
})

// Open reads the JSON of the file called name. It returns nil if that is no notebook that can be shown as text.
func Open(name, data string) *Notebook {
	if !strings.EqualFold(path.Ext(name), ".ipynb") || !json.Valid([]byte(data)) {
		return nil
	}
	list := gjson.Get(data, "cells")
	if !list.IsArray() {
		return nil
	}
	at := list.Index + 1
	n := &Notebook{head: data[:at], HasIDs: gjson.Get(data, "nbformat_minor").Int() >= 5}
	for i, c := range list.Array() {
		if !c.Get("source").Exists() {
			return nil
		}
		end := at + strings.Index(data[at:], c.Raw) + len(c.Raw)
		one := cell{raw: strings.TrimPrefix(data[at:end], ","), kind: c.Get("cell_type").Str}
		one.key = cmp.Or(c.Get("id").Str, "cell-"+strconv.Itoa(i))
		for _, part := range c.Get("source").Array() {
			one.source += part.Str
		}
		n.Expect(one.source)
		n.cells, n.gap, at = append(n.cells, one), one.raw[:len(one.raw)-len(c.Raw)], end
	}
	n.tail, n.step = data[at:], lines.Indent(data[strings.IndexByte(data, '\n')+1:])
	if same, ok := n.With(n.Text()); !ok || same != data {
		return nil
	}
	return n
}

// Expect says that a text is the source of one cell, so that a line "# %%" in it must not start another.
func (n *Notebook) Expect(source string) {
	n.ownMarkers = n.ownMarkers || slices.ContainsFunc(lines.Bare(source), marker().MatchString)
}

// Shown returns the cells of a file that is a notebook, and else its text as it is.
func Shown(name, text string) string {
	if n := Open(name, text); n != nil {
		return n.Text()
	}
	return text
}

// Text returns the cells, without their outputs.
func (n *Notebook) Text() string {
	var b strings.Builder
	for _, c := range n.cells {
		b.WriteString(Header(c.kind, c.key) + lines.Join(lines.Bare(c.source)))
	}
	return b.String()
}

// Header returns the line that starts a cell.
func Header(kind, key string) string { return strings.TrimSpace("# %% ["+kind+"] "+key) + "\n" }

// NewKey returns the key of a new cell. It is the same for the same text, so that a dry run shows what a run writes.
func NewKey(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// A Span is a cell in some text: its header is the line Start, counted from 0, and its source ends before End.
type Span struct {
	Kind, Key  string
	Start, End int
}

// Spans cuts text into cells.
func (n *Notebook) Spans(text []string) (spans []Span) {
	for i, line := range text {
		if !strings.HasPrefix(line, "# %%") {
			continue
		}
		if m := marker().FindStringSubmatch(line); m != nil && (m[2] != "" || !n.ownMarkers) {
			if len(spans) > 0 {
				spans[len(spans)-1].End = i
			}
			spans = append(spans, Span{Kind: cmp.Or(m[1], "code"), Key: m[2], Start: i, End: len(text)})
		}
	}
	return spans
}

// With returns the JSON of the notebook with the cells of a text. It reports false if the text has
// lines above its first cell, or a key twice.
func (n *Notebook) With(text string) (data string, ok bool) {
	all := lines.Bare(text)
	spans, old := n.Spans(all), make(map[string]cell)
	if len(spans) == 0 && len(all) > 0 || len(spans) > 0 && lines.Squeeze(all[:spans[0].Start]...) != "" {
		return "", false
	}
	for _, c := range n.cells {
		old[c.key] = c
	}
	n.restoreKeys(spans, all)
	raws, seen := make([]string, len(spans)), make(map[string]bool)
	for i, s := range spans {
		if seen[s.Key] && s.Key != "" {
			return "", false
		}
		seen[s.Key] = true
		source := joined(all[s.Start+1 : s.End])
		switch c := old[s.Key]; {
		case c.kind != s.Kind:
			raws[i] = n.withSource(n.newCell(s.Kind, cmp.Or(s.Key, NewKey(text+strconv.Itoa(i)))), source)
		case source == joined(lines.Bare(c.source)):
			raws[i] = c.raw
		default:
			raws[i] = n.withSource(c.raw, source)
		}
	}
	return n.head + strings.Join(raws, ",") + n.tail, true
}

// restoreKeys finds the cell that a span with no key stands for, so that its outputs stay: one
// that no other span has, with the same source, or else the next after that of the span before.
func (n *Notebook) restoreKeys(spans []Span, text []string) {
	taken := make(map[string]bool)
	for _, s := range spans {
		taken[s.Key] = true
	}
	if !taken[""] {
		return // each span has its key
	}
	take := func(s *Span, c cell) {
		if s.Key == "" && !taken[c.key] && c.kind == s.Kind {
			s.Key, taken[c.key] = c.key, true
		}
	}
	bySource, after := make(map[string][]cell), make(map[string]cell)
	for i, c := range n.cells {
		source := joined(lines.Bare(c.source))
		bySource[source] = append(bySource[source], c)
		if i > 0 {
			after[n.cells[i-1].key] = c
		}
	}
	for i, s := range spans {
		for _, c := range bySource[joined(text[s.Start+1:s.End])] {
			take(&spans[i], c)
		}
	}
	for i := range spans {
		if i > 0 {
			take(&spans[i], after[spans[i-1].Key])
		} else if len(n.cells) > 0 {
			take(&spans[0], n.cells[0])
		}
	}
}

// joined makes a source of lines. As in Jupyter, it has no newline at its end.
func joined(text []string) string { return strings.TrimRight(strings.Join(text, "\n"), "\n") }

func (n *Notebook) newCell(kind, id string) string {
	members := []string{`"cell_type": ` + quote(kind), `"execution_count": null`, `"id": ` + quote(id), `"metadata": {}`, `"outputs": []`, `"source": []`}
	members = slices.DeleteFunc(members, func(member string) bool {
		return kind != "code" && lines.HasAnyPrefix(member, `"execution`, `"outputs`) || !n.HasIDs && strings.HasPrefix(member, `"id"`)
	})
	return n.gap + "{" + n.inner(1) + strings.Join(members, ","+n.inner(1)) + n.inner(0) + "}"
}

// inner returns the white space before a line that is some levels deep in a cell.
func (n *Notebook) inner(depth int) string {
	if !strings.Contains(n.gap, "\n") {
		return ""
	}
	return n.gap + strings.Repeat(n.step, depth)
}

// withSource returns the JSON of a cell with another source, in the form that it had. Lines that stay keep their spelling.
func (n *Notebook) withSource(raw, source string) string {
	old := gjson.Get(raw, "source")
	value := quote(source)
	if old.IsArray() {
		spelled := make(map[string]string)
		for _, part := range old.Array() {
			spelled[part.Str] = part.Raw
		}
		var items []string
		for line := range strings.Lines(source) {
			items = append(items, n.inner(2)+cmp.Or(spelled[line], quote(line)))
		}
		if value = "[]"; items != nil {
			value = "[" + strings.Join(items, ",") + n.inner(1) + "]"
		}
	}
	return raw[:old.Index] + value + raw[old.Index+len(old.Raw):]
}

func quote(text string) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always has a JSON form
	return strings.TrimSuffix(b.String(), "\n")
}
