package udiff_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/testtree"
)

// trickyLines look like a diff's own lines.
var trickyLines = []string{
	"", "", "x", "  y", "\tz ", "-- a/p.txt", "++ b/p.txt", "@@ -1 +1 @@", "*** 1,2 ****", "! x", "...", "# ...", "```",
	"diff --git a/p b/p", "Only in a: b", `\ x`, "-", "- ",
}

func randomText(rng *rand.Rand) string {
	text := fmt.Sprintln("line", rng.Int())
	for range rng.IntN(12) {
		text += trickyLines[rng.IntN(len(trickyLines))] + "\n" + fmt.Sprintln("line", rng.Int())
	}
	return text
}

// randomTrees returns a tree, and another in which files are changed, new, gone or moved.
func randomTrees(rng *rand.Rand) (before, after testtree.Tree) {
	before = testtree.Tree{"z.txt": randomText(rng)}
	after = testtree.Tree{"z.txt": before["z.txt"] + "last\n"}
	for _, name := range []string{"a/k.txt", "k.txt", "b/k.txt", "c/i/m (1).h", "my é.txt", "w/run"} {
		text := randomText(rng)
		switch rng.IntN(6) {
		case 0:
			before[name] = text
		case 1:
			after[name] = text
		case 2:
			before[name], after["moved/"+name] = text, text
		case 3:
			before[name], after[name] = text+"end", randomText(rng)+text+"other end"
		default:
			tail := randomText(rng)
			before[name], after[name] = text+randomText(rng)+tail, text+tail+randomText(rng)
		}
	}
	return before, after
}

// output runs a shell command in dir. diff exits with 1 when it finds differences.
func output(t *testing.T, dir, command string) string {
	t.Helper()
	shell := exec.Command("sh", "-c", command)
	shell.Dir = dir
	shell.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C", "TZ=EST5",
		"GIT_AUTHOR_NAME=A", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=A", "GIT_COMMITTER_EMAIL=a@example.com")
	out, err := shell.Output()
	if len(out) == 0 {
		t.Fatalf("%s prints nothing: %v", command, err)
	}
	return string(out)
}

func checkRebuilds(t *testing.T, command, diff string, before, after testtree.Tree) {
	t.Helper()
	files := before.InMemory(t)
	_, err := editblock.Editor{Root: apply.NewRoot(files, nil)}.Apply(t.Context(), diff)
	if err != nil || !maps.Equal(testtree.Read(t, files), after) {
		after.Check(t, files)
		t.Fatalf("%s: %v\n%s", command, err, diff)
	}
}

func below(folder string, tree testtree.Tree) testtree.Tree {
	moved := testtree.Tree{}
	for name, text := range tree {
		moved[folder+"/"+name] = text
	}
	return moved
}

func TestWhatGitPrintsRebuildsTheTree(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	for seed := range uint64(6) {
		before, after := randomTrees(rand.New(rand.NewPCG(seed, 1)))
		dir := t.TempDir()
		below("old", before).In(t, testtree.Dir(dir))
		below("new", after).In(t, testtree.Dir(dir))
		output(t, dir, `export GIT_DIR="$PWD/repo"; git init -q && for tree in old new; do
			git --work-tree=$tree add -A && git --work-tree=$tree commit -m "Subject

k.txt
~~~
not the file
~~~"; done`)
		for _, command := range []string{
			"git diff HEAD~ HEAD", "git diff --no-prefix HEAD~ HEAD", "git diff --color=always HEAD~ HEAD",
			"git diff -U1 --no-renames HEAD~ HEAD", "git -c diff.mnemonicPrefix diff --cached HEAD~",
			"git -c diff.mnemonicPrefix --work-tree=new diff HEAD~", "git diff -R HEAD HEAD~",
			"git -c core.quotePath=false show", "git format-patch -1 --stdout", "git format-patch -1 --stdout --no-stat",
			"git diff --src-prefix=from/ --dst-prefix=to/ HEAD~ HEAD", "git diff --no-index old new",
		} {
			diff := output(t, dir, "GIT_DIR=repo "+command)
			checkRebuilds(t, command, diff, before, after)
		}
	}
}

func TestWhatDiffPrintsRebuildsTheTree(t *testing.T) {
	version, _ := exec.Command("diff", "--version").Output()
	if !strings.Contains(string(version), "GNU") {
		t.Skip("needs GNU diff")
	}
	for seed := range uint64(12) {
		before, after := randomTrees(rand.New(rand.NewPCG(seed, 2)))
		folders := [][2]string{{"old", "new"}, {"a", "b"}, {"project.orig", "work/project"}}[seed%3]
		dir := t.TempDir()
		below(folders[0], before).In(t, testtree.Dir(dir))
		below(folders[1], after).In(t, testtree.Dir(dir))
		for _, options := range []string{"-ruN", "-rupN", "-rcN", "-rcpN", "-ruN --color=always", "-rcN --color=always"} {
			command := fmt.Sprint("diff ", options, " ", folders[0], " ", folders[1])
			diff := output(t, dir, command)
			checkRebuilds(t, command, diff, before, after)
			if folders[0] != "a" { // from the folder above, the old tree is edited
				checkRebuilds(t, command, diff, below(folders[0], before), below(folders[0], after))
			}
		}
		command := "diff -ruN " + filepath.Join(dir, folders[0]) + " " + filepath.Join(dir, folders[1])
		checkRebuilds(t, command, output(t, dir, command), before, after)
	}
}

func TestFilesThatDiffOnlyNamesAreAskedAbout(t *testing.T) {
	const diff = "diff -ru old/a.py new/a.py\n--- old/a.py\t2024-03-01\n+++ new/a.py\t2024-03-01\n" + change
	check(t, []reading{
		{"above and below", "Only in new: 0.py\nOnly in old: 1.py\n" + diff + "Only in new/z: z.py\n",
			"told ; told ; hunk (old/)a.py [-x|+y]; told "},
		{"a file and a folder", diff + "File old/z is a directory while file new/z is a regular file\n",
			"hunk (old/)a.py [-x|+y]; told "},
		{"a sentence", "Only in tests: this is fine.\n", ""},
	})
}
