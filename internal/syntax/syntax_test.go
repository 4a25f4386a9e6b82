package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func outline(name, text string) *Outline { return Read(Of(name), strings.Split(text, "\n")) }

func TestDefinitionsAndTheirLines(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.py", "class A:\n    def f(self):\n        s = '''\ndef no():\n'''\n\n    def g(self): pass", "A 1-7, f 2-5, g 7-7"},
		{"a.go", "type T struct {\n\tn int\n}\n\nfunc F() {\n\t_ = \"}\" // }\n}", "T 1-3, F 5-7"},
		{"a.js", "const f = (a) => {\n  return `\n}`;\n};\nexport async function g() {}", "f 1-4, g 5-5"},
		{"a.rb", "module M\n  def f\n    1\n  end\nend", "M 1-5, f 2-4"},
		{"a.java", "class A {\n  @Override\n  public int f(int a) {\n    if (a > 0) {\n    }\n  }\n}", "A 1-7, f 3-6"},
		{"a.ipynb", "def f():\n    pass\n# %% [markdown] a\n  it's\ndef no():\n# %% [code] b\ndef g(): pass", "f 1-2, g 7-7"},
		{"a.css", ".a {\n  color: red;\n}", ".a 1-3"},
	} {
		var got []string
		for n, l := range outline(c.name, c.text).Lines {
			if l.Role.Defines() {
				got = append(got, fmt.Sprintf("%s %d-%d", l.Name, n+1, l.End))
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %s", c.name, got, c.want)
		}
	}
}

func TestOnlyCodeNests(t *testing.T) {
	for _, c := range []struct {
		name, text string
		delta      int
		open       bool
	}{
		{"a.c", "f('{', \"{\\\"\"); /* { */", 0, false},
		{"a.c", "if (a) { /* open", 1, true},
		{"a.rs", "fn f<'a>(s: &'a str) {", 1, false},
		{"a.js", "s.replace(/[{(]/g, '')", 0, false},
		{"a.py", "s = \"\"\"(", 0, true},
		{"a.sh", "if a; then\n  echo $# \"fi\"\nfi", 0, false},
		{"a.lua", "function f() -- end", 1, false},
		{"a.html", "<div><br><!-- <p> -->", 1, false},
	} {
		if o := outline(c.name, c.text); o.Delta != c.delta || o.Open != c.open {
			t.Errorf("%s %q: delta %d and open %t, want %d and %t", c.name, c.text, o.Delta, o.Open, c.delta, c.open)
		}
	}
}

func TestSimilarity(t *testing.T) {
	const old = "total = sum(prices)"
	if got := Similarity(old, "total = round(sum(prices), 2)"); got < Alike {
		t.Errorf("a line that grows is only %.2f alike", got)
	}
	if got := Similarity(old, "raise Forbidden()"); got >= Related {
		t.Errorf("another line is %.2f alike", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"a.py", "a.js", "a.rb", "a.yaml", "a.html", "a.md", "a.sh", "a.ipynb", "a"} {
		f.Add(name, "def f():\n  a: '{' # <b>\n\t- end /* `\n}")
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		o := outline(name, text)
		for n, l := range o.Lines {
			if l.Parent >= n || l.End <= n || l.End > len(o.Lines) {
				t.Errorf("line %d of %d has the parent %d and the end %d", n, len(o.Lines), l.Parent, l.End)
			}
		}
	})
}
