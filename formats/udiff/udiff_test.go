package udiff_test

import (
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

// A reading is a reply and what it holds, as testtree.Describe words it.
type reading struct{ name, reply, want string }

func check(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		for _, ending := range []string{"\n", "\r\n"} {
			result, err := parse.Reply(strings.ReplaceAll(r.reply, "\n", ending), parse.Options{})
			testtree.Must(t, err)
			got := testtree.Describe(result.Edits, result.Ignored)
			if got != r.want {
				t.Errorf("%s, with %q:\n got %s\nwant %s", r.name, ending, got, r.want)
			}
		}
	}
}

const (
	change  = "@@ -1 +1 @@\n-x\n+y\n"
	add     = "@@ -0,0 +1 @@\n+x\n"
	remove  = "@@ -1 +0,0 @@\n-x\n"
	names   = "--- a/a.py\n+++ b/a.py\n"
	newFile = "--- /dev/null\n+++ b/n.py\n"
	changed = "hunk a.py [-x|+y]"
)

func fenced(text string) string { return "```diff\n" + text + "```\n" }

func TestWhatStandsBesideANameIsNoPartOfIt(t *testing.T) {
	for _, pair := range [][2]string{
		{"a.py 2024-03-01 10:00:00.000 +0100", "a.py 2024-03-01 10:05:00.000 +0100"},
		{"a.py    2024-03-01 10:00:00", "a.py    2024-03-02"},
		{"a.py Fri Mar  1 10:00:00 2024", "a.py 2024-03-01T10:00:00Z"},
		{"a.py (original)", "a.py (modified)"},
		{"a/a.py", "b/a.py [with the fix]"},
		{"a.py\t(revision 4)", "a.py\t(working copy)"},
		{"Original: a.py", "Modified file: a.py"},
		{"`a.py`", "`a.py` - updated"},
		{`"a/a.py" 2024-03-01 10:00:00`, `"b/a.py"`},
		{"a.py", "modified"},
		{"Before", "a.py"},
		{"a.py.orig", "a.py"},
		{"a.py", "a.py.new"},
		{"a.py\t1970-01-01 00:00:00.000000000 +0000", "a.py\t1970-01-01 00:00:00.000000000 +0000"},
	} {
		check(t, []reading{{pair[1], "--- " + pair[0] + "\n+++ " + pair[1] + "\n" + change, changed}})
	}
	for _, name := range []string{"report (1)", "a.py (2)", "notes 2024-03-01", "docs/plan (draft)", "my old notes.md"} {
		check(t, []reading{{name, "--- a/" + name + "\n+++ b/" + name + "\n" + change, "hunk " + name + " [-x|+y]"}})
	}
}

func TestNames(t *testing.T) {
	const created, deleted = "new file mode 100644\n", "deleted file mode 100644\n"
	check(t, []reading{
		{"two names", "--- a.c\n+++ fixed_a.c\n" + change, "hunk a.c {a.c,fixed_a.c} [-x|+y]; ignored 1"},
		{"two names from diff", "--- a.c\t2024-03-01\n+++ b.c\t2024-03-01\n" + change, "hunk a.c {a.c,b.c} [-x|+y]"},
		{"two names from git", "diff --git a/p b/q\n--- a/p\n+++ b/q\n" + change, "hunk p [-x|+y]; rename p -> q"},
		{"folders for the sides", "--- old/a.py\n+++ new/a.py\n" + change, "hunk (old/)a.py [-x|+y]"},
		{"words for the sides", "a.py\n" + fenced("--- before\n+++ after\n"+change), changed},
		{"one prefix twice", "--- a/a.py\n+++ a/a.py\n" + change, "hunk (a/)a.py [-x|+y]"},
		{"one prefix twice on a new file",
			"diff --git b/n b/n\n" + created + "--- /dev/null\n+++ b/n\n" + add, "create (b/)n [x]"},
		{"half a header", fenced(names + change + "+++ b/b.py\n" + change), changed + "; hunk b.py [-x|+y]"},
		{"the other half", fenced(names + "@@\n-x\n+y\n--- a/b.py\n" + change), changed + "; hunk b.py [-x|+y]"},
		{"a counted line like half a header",
			names + "@@ -1 +1 @@\n-x\n+++ b/b.py\n" + change, "hunk a.py [-x|+++ b/b.py]; " + changed},
		{"a label on a new file", "--- /dev/null\n+++ b/run (new file)\n" + add, "create run [x]"},
		{"svn adds", "--- n\t(nonexistent)\n+++ n\t(working copy)\n" + add, "create n [x]"},
		{"a folder named like a prefix", "--- /dev/null\n+++ c/n.h\n" + add, "create c/n.h [x]"},
		{"own prefixes", "diff --git src/n dst/n\n" + deleted + "--- src/n\n+++ /dev/null\n" + remove, "delete n [x]"},
		{"no name on git's line",
			"diff --git a/dev/null b/n\n" + created + "--- /dev/null\n+++ b/n\n" + add, "create n [x]"},
		{"a move between a and b", "diff --git a/k b/k\nrename from a/k\nrename to b/k\n", "rename a/k -> b/k"},
		{"prefixes in a rename", "diff --git a/p b/q\nrename from a/p\nrename to b/q\n", "rename p -> q"},
	})
}

func TestLinesWithNoSign(t *testing.T) {
	const three = newFile + "@@ -0,0 +1,3 @@\n+if x:\n"
	check(t, []reading{
		{"counted", three + "    y = 1\nz = 2\n", "create n.py [if x:|    y = 1|z = 2]"},
		{"counted, in a fence", fenced(three + "\nText.\n"), "create n.py [if x:||Text.]"},
		{"not counted", three + "y = 1\n\nDone.\n", "malformed-edit"},
		{"no counts", newFile + "@@\n+x\ny = 1\n", "malformed-edit"},
		{"past the count", fenced(newFile + add + "y = 1\n"), "malformed-edit"},
		{"past the count, as code", "```python\n" + newFile + add + "y = 1\n```\n", "malformed-edit"},
		{"the space may be a sign", three + "     y = 1\n+z\n", "malformed-edit"},
		{"a remark", three + "# ... more\n+z\n", "malformed-edit"},
		{"counted, and like prose", three + "+    y\nThis adds the file.\n", "malformed-edit"},
		{"counted, below an empty line", three + "\ny = 1\n", "malformed-edit"},
		{"prose below an empty line", three + "\nThis adds the file.\n", "create n.py [if x:]"},
		{"prose below a met count", newFile + add + "done\n", "create n.py [x]"},
		{"the end of a here-document", "```sh\ngit apply <<'END'\n" + newFile + add + "END\n```\n", "create n.py [x]"},
		{"new lines of a change", names + "@@ -1 +1,2 @@\n-x\n+y\nz = 1\n", "hunk a.py [-x|+y| z = 1]"},
		{"after a change in a fence", fenced(names + change + "z = 1\n"), "malformed-edit"},
		{"context", "a.py\n" + fenced("a\n- b\n+ c\n  d\ne\n"), "hunk a.py [ a|- b|+ c|  d| e]"},
	})
}

func TestHunksWithNoHeader(t *testing.T) {
	check(t, []reading{
		{"a comment names the file", fenced("# src/a.py\n-x\n+y\n"), "hunk src/a.py [-x|+y]"},
		{"the first line names it", fenced("a.py\n-x\n+y\n"), changed},
		{"a comment repeats it", "a.py\n" + fenced("# a.py\n-x\n+y\n"), changed},
		{"a comment names another", "a.py\n" + fenced("# b.py\n-x\n+y\n"), "hunk a.py [ # b.py|-x|+y]"},
		{"a gap", "a.py\n" + fenced("-x\n+y\n...\n-p\n+q\n"), changed + "; hunk a.py [-p|+q]"},
		{"a comment as a gap", "a.py\n" + fenced("-x\n+y\n   # ... rest\n p\n+q\n"), changed + "; hunk a.py [ p|+q]"},
		{"gaps at both ends", "a.py\n" + fenced("# ...\n-x\n+y\n# ...\n"), changed},
		{"a counted comment", fenced(names + "@@ -1,2 +1,2 @@\n # ...\n-x\n+y\n"), "hunk a.py [ # ...|-x|+y]"},
		{"an added comment", "a.py\n" + fenced("-x\n+# ...\n y\n"), "hunk a.py [-x|+# ...| y]"},
		{"a sentence names it", "Change `a.py` like this:\n" + fenced("-x\n+y\n"), "hunk a.py {a.py} [-x|+y]"},
		{"it only adds", "Add to `a.py`:\n" + fenced("+ if x:\n+     y\n"), "snippet a.py {a.py} [if x:|    y]"},
		{"an offer, which the planner asks about", "In `a.py` you could write:\n" + fenced("-x\n+y\n"), "hunk a.py {a.py} [-x|+y]"},
		{"no file", fenced("-x\n+y\n"), "snippet  [-x|+y]"},
	})
}

func TestOtherDialects(t *testing.T) {
	const context = "*** a/a.py\n--- b/a.py\n***************\n"
	check(t, []reading{
		{"context", context + "*** 1,2 ****\n  a\n! x\n--- 1,2 ----\n  a\n! y\n\nDone.\n", "hunk a.py [ a|-x|+y]"},
		{"context with no old half", context + "*** 1 ****\n--- 1,2 ----\n  a\n+ y\n", "hunk a.py [ a|+y]"},
		{"context with no new half", context + "*** 1,2 ****\n  a\n- x\n--- 1 ----\n\nDone.\n", "hunk a.py [ a|-x]"},
		{"context with a trimmed line", context + "*** 1,2 ****\n\n! x\n--- 1,2 ----\n\n! y\n", "hunk a.py [ |-x|+y]"},
		{"context with no header", "a.py\n" + fenced("***************\n*** 1 ****\n! x\n--- 1 ----\n! y\n"), changed},
		{"context that differs", context + "*** 1,2 ****\n  a\n! x\n--- 1,2 ----\n  b\n! y\nDone.\n", "malformed-edit"},
		{"context past its range", context + "*** 1 ****\n! x\n--- 1 ----\n! y\n! z\nDone.\n", "malformed-edit"},
		{"context cut off", context + "*** 1 ****\n! x\n--- 1,2 ----\n! y\n", "truncated-reply"},
		{"normal", "1c1\n< x\n---\n> y\n3a4\n> z\n", "malformed-edit"},
		{"normal in a fence", "a.py\n" + fenced("1,2d0\n< x\n<\n"), "malformed-edit"},
		{"normal as output", "```console\n$ diff a b\n1c1\n< x\n---\n> y\n```\n", "ignored 1"},
		{"combined", "diff --cc a.py\nindex 1,2..3\n" + names + "@@@ -1 -1 +1 @@@\n--x\n++y\n", "malformed-edit"},
		{"combined below a diff",
			names + change + "diff --cc b.py\n" + names + "@@@ -1 -1 +1 @@@\n++y\n", changed + "; malformed-edit"},
		{"combined with no header", "@@@ -1 -1 +1 @@@\n--x\n++y\n", "malformed-edit"},
		{"a binary file in svn",
			"Index: a.png\n==========\nCannot display: file marked as a binary type.\n", "not-text"},
	})
}

func TestColorsThatCarryMeaning(t *testing.T) {
	const head = "\x1b[1m--- a/a.py\x1b[m\n\x1b[1m+++ b/a.py\x1b[m\n\x1b[36m@@ -1 +1 @@\x1b[m\n"
	const plain = head + "\x1b[31m-x\x1b[m\n\x1b[32m+\x1b[m\x1b[32my\x1b[m\n"
	check(t, []reading{
		{"in a fence", fenced(plain) + "\n- a bullet\n", changed},
		{"in a fence that never closes", "```diff\n" + plain, "truncated-reply"},
		{"above a block",
			plain + "\nb.py\n------- SEARCH\np\n=======\nq\n+++++++ REPLACE\n", changed + "; replace b.py [p|q]"},
		{"codes in a new line", head + "\x1b[31m-x\x1b[m\n\x1b[32m+\x1b[31mred\x1b[0m\x1b[m\n", "malformed-edit"},
		{"words", head + "  a \x1b[31mx\x1b[m\n", "malformed-edit"},
		{"codes in a plain diff", names + "@@\n-x\n+\x1b[31my\n", "hunk a.py [-x|+\x1b[31my]"},
	})
}

func TestACommitMessageHoldsNoEdits(t *testing.T) {
	const (
		mail = "From 781ee7c213952e4e7cf33fc409fc43805b36c3e9 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] s\n\n"
		file = "c.yml\n```yaml\nk: v\n```\n"
		diff = "diff --git a/a.py b/a.py\n" + names + change
	)
	check(t, []reading{
		{"a file", mail + file + "---\n a.py | 2 +-\n\n" + diff + "-- \n2.39.5\n", changed + "; ignored 5"},
		{"a rule above the file", mail + "---\n\n" + file + "---\n a.py | 2 +-\n\n" + diff, changed + "; ignored 7"},
		{"a diff, and no diffstat", mail + fenced(newFile+add) + "\n" + diff, changed + "; ignored 4"},
		{"a cover letter", mail + "Text.\n-- \n2.39.5\n\n" + mail + diff, changed},
		{"a file below the mail", mail + diff + "\n" + file, changed + "; write c.yml [k: v]"},
		{"cut off", mail + file, "truncated-reply"},
		{"git show",
			"commit 781ee7c\nAuthor: A\n\n    c.yml\n    ```\n    k\n    ```\n\n" + diff, changed + "; ignored 5"},
	})
}
