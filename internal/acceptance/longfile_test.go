package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
)

func function(n int, step string) string {
	return fmt.Sprintf("def handle_%d(event):\n    order = load_order_%d(event)\n%s    return reply_%d(order)\n\n", n, n, step, n)
}

func longFile(step func(n int) string) string {
	var b strings.Builder
	for n := range 2000 {
		b.WriteString(function(n, step(n)))
	}
	return b.String()
}

// Weighed against all of the file, these would pass the limit on a reply's work.
func TestALongFileTakesManySnippets(t *testing.T) {
	const check = "    check(order)\n"
	var reply strings.Builder
	for n := 0; n < 2000; n += 2 {
		reply.WriteString("Update `a.py`:\n\n```python\n" + function(n, check) + "```\n\n")
	}
	files := testtree.Tree{"a.py": longFile(func(int) string { return "" })}.InMemory(t)
	if report := applyTo(t, files, reply.String(), editblock.Options{}); !report.Written {
		t.Fatal(report.Summary)
	}
	testtree.Tree{"a.py": longFile(func(n int) string { return strings.Repeat(check, 1-n%2) })}.Check(t, files)
}

func TestAFarPlaceInALongFileIsStillARival(t *testing.T) {
	tree := testtree.Tree{"a.py": longFile(func(n int) string {
		if n == 100 || n == 1900 {
			return "    lock = take_lock(order)\n    lock.release_later()\n"
		}
		return ""
	})}
	files := tree.InMemory(t)
	reply := "Update `a.py`:\n\n```python\n    lock = take_lock(order)\n    audit(lock)\n    lock.release_later()\n```\n"
	if report := applyTo(t, files, reply, editblock.Options{}); len(report.Questions) != 1 || len(report.Questions[0].Answers) < 3 {
		t.Errorf("both places must be offered: %+v", report.Questions)
	}
	tree.Check(t, files)
}
