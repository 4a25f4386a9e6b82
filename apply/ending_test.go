package apply_test

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"github.com/spf13/afero/mem"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

// A crowdedFs lists 10,000 more files in each folder named "many", and counts those folders.
type crowdedFs struct {
	afero.Fs
	listed int
}

type crowdedFolder struct{ afero.File }

func (c *crowdedFs) Open(name string) (afero.File, error) {
	file, err := c.Fs.Open(name)
	if err != nil || path.Base(name) != "many" {
		return file, err
	}
	c.listed++
	return crowdedFolder{file}, nil
}

func (crowdedFolder) Readdir(int) (infos []fs.FileInfo, err error) {
	for i := range 10_000 {
		infos = append(infos, mem.GetFileInfo(mem.CreateFile(fmt.Sprintf("%05d.o", i))))
	}
	return infos, nil
}

func TestAPathsEndingIsFoundOrTheEditIsRefused(t *testing.T) {
	const old, deep = "one = 1\ntwo = 2\n", "src/a/b/c/ui/tab.py"
	namesakes := func(n int) testtree.Tree {
		tree := testtree.Tree{}
		for i := range n {
			tree[fmt.Sprintf("lib/%d/ui/tab.py", i)] = "other\n"
		}
		return tree
	}
	for name, c := range map[string]struct {
		files testtree.Tree
		// crowds is how many folders of 10,000 files are in out/build, and maxListed how many may be listed.
		crowds, maxListed int
		// want is the file that changes, or "" for a refusal.
		want string
	}{
		"200,000 files":        {nil, 20, 20, deep},
		"ignored files":        {testtree.Tree{".gitignore": "build/\n", "out/build/ui/tab.py": old}, 60, 2, deep},
		"ignored further down": {testtree.Tree{".gitignore": "!build\n", "out/.gitignore": "/build\n"}, 60, 2, deep},
		"itself ignored":       {testtree.Tree{".gitignore": "src\n"}, 0, 0, deep},
		"too many files":       {testtree.Tree{".gitignore": "/build\n"}, 60, 51, ""},
		"many namesakes":       {namesakes(100), 0, 0, deep},
		"too many namesakes":   {namesakes(2000), 0, 0, ""},
	} {
		files := &crowdedFs{Fs: testtree.Tree{deep: old}.In(t, c.files.InMemory(t))}
		for i := range c.crowds {
			testtree.Must(t, files.MkdirAll(fmt.Sprintf("out/build/%d/many", i), 0o755))
		}
		for _, e := range []edit.Edit{
			{Type: edit.Write, Path: "ui/tab.py", New: old + "three = 3\n", ReplyLine: 1},
			{Type: edit.Replace, Path: "ui/tab.py", Old: "two = 2\n", New: "two = 3\n", ReplyLine: 1},
		} {
			files.listed = 0
			plan, err := apply.NewRoot(files, nil).Plan(t.Context(), []edit.Edit{e}, apply.Options{})
			testtree.Must(t, err)
			changed := ""
			for _, f := range plan.Files {
				changed += f.Path
			}
			refused := len(plan.Conflicts) == 1 && strings.Contains(plan.Conflicts[0].Message, "too large")
			if changed != c.want || refused != (c.want == "") || files.listed > c.maxListed {
				t.Errorf("%s, %s: changes %q after %d folders, with %v", name, e.Type, changed, files.listed, plan.Conflicts)
			}
		}
	}
}
