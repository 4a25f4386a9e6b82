package remark_test

import (
	"testing"

	"github.com/editblock/editblock/internal/remark"
)

func TestStandIn(t *testing.T) {
	for _, c := range []struct{ old, fresh, want string }{
		{"KEY=k-81f3", "KEY=<your key>", "<your key>"},
		{"KEY=k-81f3", "KEY=k-...", "k-..."},
		{`KEY="k-81f3"`, "KEY=your_api_key_here", "your_api_key_here"},
		{"  token: k-81f3", "  token: <api-token> # set this", "<api-token>"},
		{`"pw": "a1",`, `"pw": "[REDACTED]",`, "[REDACTED]"},
		{`login("bob", "a1")`, `login("bob", "...")`, "..."},
		{"url = 'db://shop:a1@db'", "url = 'db://shop:****@db'", "****"},
		{`sign = "€"`, "sign = \"\ufffd\"", "\ufffd"},
		// Honest changes.
		{"KEY=", "KEY=<your key>", ""},
		{`key = ""`, `key = "<your key>"`, ""},
		{"KEY=<your key>", "KEY=your_key_here", ""},
		{"A=1", "B=<your key>", ""},
		{`label = "Loading"`, `label = "Loading..."`, ""},
		{`hint="Password"`, `hint="Your password"`, ""},
		{"x: int = 1", "x: int = ...", ""},
		{`tag = "<b>"`, `tag = "<div>"`, ""},
		{"let m: Map<K>;", "let m: Map<Key>;", ""},
		{`glob = "*.go"`, `glob = "**/*.go"`, ""},
	} {
		if got, _ := remark.StandIn(c.old, c.fresh); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.old, c.fresh, got, c.want)
		}
	}
}

func TestDebris(t *testing.T) {
	for _, c := range []struct{ name, fresh, want string }{
		{"a.py", "x = 1 [cite: 12]", "[cite: 12]"},
		{"a.md", "[cite_start]It works.", "[cite_start]"},
		{"a.js", "// fast :contentReference[oaicite:0]{index=0}", "[oaicite:0]"},
		{"a.md", "It works【4:0†source】.", "【4:0†source】"},
		{"a.py", "s = 'n\ufffd'", "n\ufffd"},
		{"a.go", "1→package a\n2→", "1→package a"},
		{"a.go", "```go\npackage a\n```", "```go"},
		// Honest text.
		{"a.py", `assert clean("x [cite: 12]") == "x"`, ""},
		{"a.py", "part = text[cite:]", ""},
		{"a.py", "bad = '\ufffd'", ""},
		{"a.tsv", "1\tone\n2\ttwo", ""},
		{"a.rs", "4 | 5 => a,\n5 | 6 => b,", ""},
		{"a.md", "```go\npackage a\n```", ""},
	} {
		if got := remark.Debris(c.name, c.fresh, 0, func(string) bool { return false }); got != c.want {
			t.Errorf("%q in %s: got %q, want %q", c.fresh, c.name, got, c.want)
		}
	}
}
