package merge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/syntax"
)

// request takes each line "..." of the code for a remark.
func request(name, file, code string) Request {
	r := Request{File: NewFile(name, strings.Split(file, "\n")), Code: syntax.Read(syntax.Of(name), strings.Split(code, "\n")), Scope: -1}
	for _, l := range r.Code.Lines {
		r.Remarks, r.Signs = append(r.Remarks, l.Text == "..."), append(r.Signs, edit.Keep)
	}
	return r
}

func merged(file string, r Result) string {
	text := strings.Split(file, "\n")
	for _, ch := range slices.Backward(r.Changes) {
		text = slices.Replace(text, ch.Start, ch.End, ch.Lines...)
	}
	return strings.Join(text, "\n")
}

const cart = "import os\n\nclass Cart:\n    def add(self, price):\n        self.prices.append(price)\n        self.dirty = True\n\n" +
	"    def total(self):\n        return sum(self.prices)"

func TestTheBestResultAndWhatPinsIt(t *testing.T) {
	for _, c := range []struct {
		name, code, old, fresh string
		pin                    Pin
	}{
		{"a unit by its name, indented anew", "def total(self):\n    return 0", "return sum(self.prices)", "return 0", ByLines},
		{"between two lines", "...\nself.prices.append(price)\nlog(price)\nself.dirty = True\n...", "self.dirty", "log(price)\n        self.dirty", ByLines},
		{"an import", "import sys", "import os", "import os\nimport sys", ByKind},
	} {
		results := Align(request("a.py", cart, c.code))
		if len(results) == 0 {
			t.Fatalf("%s: no result", c.name)
		}
		if got := merged(cart, results[0]); got != strings.Replace(cart, c.old, c.fresh, 1) || results[0].Changes[0].Pin != c.pin {
			t.Errorf("%s: pinned by %d:\n%s", c.name, results[0].Changes[0].Pin, got)
		}
	}
}

func TestEachOfTwoLikePlacesIsAResult(t *testing.T) {
	const file = "def a():\n    open_file()\n    close_file()\n\ndef b():\n    open_file()\n    close_file()"
	var starts []int
	for _, r := range Align(request("a.py", file, "open_file()\nread_file()\nclose_file()")) {
		starts = append(starts, r.Changes[0].Start)
	}
	if !slices.Contains(starts, 2) || !slices.Contains(starts, 6) {
		t.Errorf("the results start at %v, want 2 and 6 among them", starts)
	}
}

func FuzzAlign(f *testing.F) {
	f.Add("a.py", cart, "class Cart:\n    ...\n    def total(self):\n        return 0")
	f.Add("a.json", "{\n  \"a\": 1\n}", "{\n...\n\"b\": 2\n}")
	f.Add("a.ipynb", "# %% [markdown] a\nText\n# %% [code] b\n"+cart, "# %%\nimport sys\nx = 1")
	f.Add("a.go", "func f() {\n\ta()\n}", "\ta()\n\tb()\n}")
	f.Fuzz(func(t *testing.T, name, file, code string) {
		r := request(name, file, code)
		for _, result := range Align(r) {
			end := 0
			for _, ch := range result.Changes {
				if ch.Start < end || ch.End < ch.Start || ch.End > len(r.File.Lines) {
					t.Fatalf("changes overlap or leave the file: %+v", result.Changes)
				}
				end = ch.End
			}
		}
	})
}

func BenchmarkAlign(b *testing.B) {
	for _, functions := range []int{250, 2500} {
		var file, code strings.Builder
		for n := range functions {
			fmt.Fprintf(&file, "def f%d(a):\n    b = a + %d\n    return b\n\n", n, n)
			if n%25 == 0 {
				fmt.Fprintf(&code, "def f%d(a):\n    b = a - %d\n    return b\n...\n", n, n)
			}
		}
		b.Run(fmt.Sprint(4*functions, " lines"), func(b *testing.B) {
			for b.Loop() {
				Align(request("a.py", file.String(), code.String()))
			}
		})
	}
}
