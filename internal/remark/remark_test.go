package remark

import (
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
)

func TestRemarksByShape(t *testing.T) {
	for _, line := range []string{
		"// ... existing code ...", "# --snip--", "{/* ... */}", "...,", `"...": "...",`, "[rest of file unchanged]",
		"# The other functions stay exactly the same", "// ... (constructor and ship method remain the same)",
		"# (keep your existing log and prune_old functions here)", "// ...existing options", "# 其余代码保持不变",
		"# ... остальной код без изменений", "// Rest des Codes bleibt unverändert", "// ... muu koodi ...",
		"*(keep your current steps here)*",
		"// 既存のコード", "function a() { /* ... unchanged ... */ }", "class A { ... }", "<ul><!-- ... --></ul>",
	} {
		if !IsRemark("a.js", line) {
			t.Errorf("%q is a remark", line)
		}
	}
	for _, line := range []string{
		"...rest,", "// Other methods", "// REST handlers", "# Return the list unchanged if it is sorted",
		"f(...)", "x := [...]int{1}", `s = "{ ... }"`, "// like if (x) { ... }", "// Loading...", "[section]",
		"// 检查其他用户是否在线", "x = 1 /* unchanged */", "/// hidden entries are always omitted.",
	} {
		if IsRemark("a.js", line) {
			t.Errorf("%q is no remark", line)
		}
	}
}

func TestRemarksByLostLines(t *testing.T) {
	for _, c := range []struct {
		comment string
		lost    int
		want    bool
	}{
		{"# a() and c() unchanged", 1, true},
		{"# a() and c() unchanged", 0, false},
		{`"""Same as before."""`, 1, true},
		{`"""Return the total."""`, manyLines, false},
		{"pass  # your implementation", 1, true},
		{"pass  # nothing to clean up", 3, false},
		{"# ditto", 1, true},
		{"# Your page content here", 1, true},
		{"# Your page content here", 0, false},
		{"# 原有逻辑", 1, true},
		{"x(...)", 1, true},
		{"other(...)", 1, false},
		{"# loput pysyy ennallaan", manyLines, true},
		{"# loput pysyy ennallaan", 2, false},
		{"# the parser moved to parse.py", manyLines, false},
	} {
		rows := []edit.Line{{Op: edit.Keep, Text: "import os\n"}, {Op: edit.Add, Text: c.comment + "\n"}}
		for i := range c.lost {
			rows = append(rows, edit.Line{Op: edit.Remove, Text: strings.Repeat("x", i+1) + "()\n"})
		}
		got := Find("a.py", rows, func(string) bool { return false })
		if (got != "") != c.want {
			t.Errorf("%q for %d lines: found %q", c.comment, c.lost, got)
		}
	}
}

func TestACommentThatNamesALostDefinition(t *testing.T) {
	for _, c := range []struct {
		comment, header string
		want            bool
	}{
		{"# add goes here, exactly as you wrote it", "def add(item)", true},
		{"// you know add already", "public void add(Item item) {", true},
		{"# add was removed", "def add(item)", false},
		{"# add up the weights", "def address", false},
		{"// valid is checked by the caller", "if valid(item) {", false},
	} {
		rows := []edit.Line{
			{Op: edit.Remove, Text: c.header}, {Op: edit.Remove, Text: "  store(item)"}, {Op: edit.Add, Text: c.comment},
		}
		got := Find("a.rb", rows, func(string) bool { return false })
		if (got != "") != c.want {
			t.Errorf("%q for %q: found %q", c.comment, c.header, got)
		}
	}
}
