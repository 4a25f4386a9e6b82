package workload

import (
	"fmt"
	"strings"
)

// A Hostile is an input that is shaped to cost much more than its size.
type Hostile struct {
	Name string
	// Make returns a job of scale times the smallest size.
	Make func(scale int) Job
}

// A Job is a tree and a reply.
type Job struct {
	Files map[string]string
	Reply string
	// Base, if not nil, is the tree that the reply was written for.
	Base map[string]string
}

// numbered joins count copies of a format, each with its number filled in.
func numbered(format string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func searchReplace(above, old, fresh string) string {
	return above + "<<<<<<< SEARCH\n" + old + "=======\n" + fresh + ">>>>>>> REPLACE\n"
}

func fenced(code string) string { return "a.py\n```python\n" + code + "```\n" }

func oneFile(text, reply string) Job {
	return Job{Files: map[string]string{"a.py": text}, Reply: reply}
}

const (
	remark      = "# ... existing code ...\n"
	oldFunction = "def f%[1]d(x):\n    y = load(x, %[1]d)\n    return y\n\n"
	newFunction = "def f%[1]d(x):\n    y = load(x, %[1]d)\n    check(y)\n    return y\n\n"
)

// Hostiles returns the shapes. Each grows in every way that it can, so that a product of two sizes shows.
func Hostiles() []Hostile {
	return []Hostile{
		{"200 diffs of one file, with wrong hashes", func(n int) Job {
			const diff = "diff --git a/a.py b/a.py\nindex 1234567..89abcde 100644\n--- a/a.py\n+++ b/a.py\n" +
				"@@ -1 +1 @@\n-    y = load(x, %[1]d)\n+    y = fetch(x, %[1]d)\n"
			return oneFile(numbered(oldFunction, 2000*n), numbered(diff, 200*n))
		}},
		{"100 calls on one line of 120 KB", func(n int) Job {
			const call = `{"name": "Edit", "arguments": {"file_path": "a.py", ` +
				`"old_string": "<%[1]d>", "new_string": "[%[1]d]"}}` + "\n"
			return oneFile(numbered("<%d>"+strings.Repeat("x", 1200), 100*n)+"\n", numbered(call, 100*n))
		}},
		{"a file 100 folders deep", func(n int) Job {
			return oneFile("", strings.Repeat("d/", 100*n)+searchReplace("a.py\n", "", "x\n"))
		}},
		{"one edit in 19 MiB of one-letter lines", func(n int) Job {
			return oneFile(strings.Repeat("a\n", 10_000_000*n)+"b\n", searchReplace("a.py\n", "b\n", "c\n"))
		}},
		{"one edit of 1.9 million empty lines", func(n int) Job {
			return oneFile("b\n", searchReplace("a.py\n", "b\n", "c"+strings.Repeat("\n", 1_900_000*n)))
		}},
		{"one hunk of 1.9 million empty lines", func(n int) Job {
			return oneFile("b\n", "--- a.py\n+++ a.py\n@@\n-b\n"+strings.Repeat("+\n", 1_900_000*n))
		}},
		{"a snippet of 1,000 pieces", func(n int) Job {
			text := numbered(oldFunction+"z%[1]d = 1\n\n", 1000*n)
			return oneFile(text, fenced(numbered(remark+newFunction, 1000*n)))
		}},
		{"100 pieces against 10,000 identical lines", func(n int) Job {
			pieces := strings.Repeat(remark+"x = 1\ny = 2\nx = 1\n", 100*n)
			return oneFile(strings.Repeat("x = 1\n", 10_000*n), fenced(pieces))
		}},
		{"100 snippets for a file of 50,000 lines", func(n int) Job {
			longNames := strings.NewReplacer("def f", "def handle_event")
			snippets := numbered(fenced(remark+longNames.Replace(newFunction)+remark), 100*n)
			return oneFile(numbered(longNames.Replace(oldFunction), 12_500*n), snippets)
		}},
		{"3,000 blocks whose paths stand in sentences", func(n int) Job {
			const sentence = "Now change `a.py` to fetch item %[1]d:\n\n"
			block := searchReplace(sentence, "    y = load(x, %[1]d)\n", "    y = fetch(x, %[1]d)\n")
			return oneFile(numbered(oldFunction, 3000*n), numbered(block, 3000*n))
		}},
		{"100 edits to a minified file of 3.7 MB", func(n int) Job {
			// Only the edits grow, since each of them rewrites the file's one line.
			text := numbered("function f%[1]d(x){return load(x,%[1]d)};", 91_000) + "\n"
			reply := numbered(searchReplace("a.js\n", "load(x,%[1]d)\n", "fetch(x,%[1]d)\n"), 100*n)
			return Job{Files: map[string]string{"a.js": text}, Reply: reply}
		}},
		{"100 questions about one file", func(n int) Job {
			const snippet = "In `a.py`:\n```python\n" + newFunction + "```\n"
			return oneFile(numbered(oldFunction, 1000*n), numbered(snippet, 100*n))
		}},
		{"1,000 hunks with five spellings each", func(n int) Job {
			const hunk = "@@\n     y = load(x, %[1]d)\n+      z = 1\n"
			return oneFile(numbered(oldFunction, 1000*n), "--- a.py\n+++ a.py\n"+numbered(hunk, 1000*n))
		}},
		{"1,000 hunks under one heading", func(n int) Job {
			const hunk = "@@ def all():\n-    y = load(x, %[1]d)\n+    y = %[1]d\n"
			patch := "*** Begin Patch\n*** Update File: a.py\n" + numbered(hunk, 1000*n) + "*** End Patch\n"
			return oneFile("def all():\n"+numbered("    y = load(x, %d)\n", 10_000*n), patch)
		}},
		{"1,000 edits that are already there", func(n int) Job {
			const head = "def f%[1]d(x):\n"
			block := searchReplace("a.py\n", head+"    y = get(x, %[1]d)\n", head+"    y = load(x, %[1]d)\n")
			return oneFile(numbered(oldFunction, 2000*n), numbered(block, 1000*n))
		}},
		{"2,000 new files in one folder", func(n int) Job {
			return oneFile("", numbered("n%d.py\n```python\nx = 1\n```\n", 2000*n))
		}},
		{"a merge of unrelated texts of 40,000 lines", func(n int) Job {
			job := oneFile(numbered("tree %d\nx\n", 20_000*n), fenced(numbered("theirs %d\nx\n", 20_000*n)))
			job.Base = map[string]string{"a.py": numbered("yours %d\nx\n", 20_000*n)}
			return job
		}},
		{"a fence of 40,000 lines that may be whole or part", func(n int) Job {
			return oneFile(numbered("base %d\nx\n", 20_000*n), fenced(numbered("theirs %d\nx\n", 20_000*n)))
		}},
		{"290,000 short lines of prose", func(n int) Job { return oneFile("", strings.Repeat("a b.c\n", 290_000*n)) }},
		{"6 MB of tags on one line", func(n int) Job { return oneFile("", strings.Repeat("<a_b> ", 1_000_000*n)) }},
		{"70,000 small fences", func(n int) Job {
			return oneFile("x\n", strings.Repeat("In `a.py`:\n```\ny\n```\n", 70_000*n))
		}},
	}
}
