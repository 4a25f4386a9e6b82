package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
)

func TestRisk(t *testing.T) {
	for reply, want := range map[string]editblock.Risk{
		testtree.Block("a/a.go", "body", "other"):             {FileCount: 1, LineCount: 1, EstimatedSeverity: "trivial"},
		testtree.Block("a/a.go", "func F()", "func F(n int)"): {FileCount: 1, LineCount: 1, TouchesPublicAPI: true, EstimatedSeverity: "moderate"},
		testtree.Block("a/a.go", "body", "other") + testtree.Block("b/b_test.go", "x", "y"): {
			FileCount: 2, LineCount: 2, TouchesTests: true, CrossesModuleBoundary: true, EstimatedSeverity: "minor",
		},
		testtree.Block("a/a.go", "body", strings.Repeat("x\n", 400)+"x"): {FileCount: 1, LineCount: 401, EstimatedSeverity: "major"},
	} {
		files := testtree.Tree{"a/a.go": "func F()\nbody\n", "b/b_test.go": "x\n"}.InMemory(t)
		if got := applyTo(t, files, reply, editblock.Options{}).Risk; got != want {
			t.Errorf("%.80q: got %+v, want %+v", reply, got, want)
		}
	}
}

func TestWhatWillBeRunIsSaid(t *testing.T) {
	create := func(name string) string { return name + "\n<<<<<<< SEARCH\n=======\nx\n>>>>>>> REPLACE\n" }
	move := func(from, to string) string {
		return fmt.Sprintf("diff --git a/%s b/%s\nsimilarity index 100%%\nrename from %[1]s\nrename to %[2]s\n", from, to)
	}
	const newScript = "diff --git a/%s b/%[1]s\nnew file mode 100755\n--- /dev/null\n+++ b/%[1]s\n@@ -0,0 +1 @@\n+true\n"
	for reply, want := range map[string]string{
		create(".github/workflows/ci.yml"):                             ".github/workflows/ci.yml is a workflow, which CI runs",
		create("web/.VSCode/tasks.json"):                               "web/.VSCode/tasks.json is among an editor's settings, which can run commands",
		create(".claude/hooks/stop.py"):                                ".claude/hooks/stop.py is among an agent's settings, which it obeys",
		fmt.Sprintf(newScript, "any/folder/pre-commit"):                "any/folder/pre-commit is a hook, which git runs, and becomes executable",
		"diff --git a/a.sh b/a.sh\nold mode 100644\nnew mode 100755\n": "a.sh becomes executable",
		move(".husky/lint", "lint"):                                    "lint was .husky/lint, a hook, which git runs",
		move("a.sh", ".husky/a.sh") + move("run.sh", "go.sh"):          ".husky/a.sh is a hook, which git runs",
		move("run.sh", "go.sh"):                                        "",
		testtree.Block("run.sh", "run", "walk"):                        "",
		create("src/hooks/useCart.ts"):                                 "",
		create("docs/workflows/pre-commit.md"):                         "",
		create(".github/CODEOWNERS"):                                   "",
	} {
		files := testtree.Tree{"a.sh": "a\n", "run.sh": "run\n", ".husky/lint": "lint\n"}.InMemory(t)
		testtree.Must(t, files.Chmod("run.sh", 0o755))
		report := applyTo(t, files, reply, editblock.Options{})
		said, isModerate := strings.Join(report.Advisories, "\n"), report.Risk.EstimatedSeverity == "moderate"
		if !report.Written || said != want || isModerate != (want != "") {
			t.Errorf("%q: %s, with the risk %s and the advisories %q", reply, report.Status, report.Risk.EstimatedSeverity, said)
		}
	}
}
