package editblock_test

import (
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
)

func TestRisk(t *testing.T) {
	for reply, want := range map[string]editblock.Risk{
		testtree.Block("a/a.go", "body", "other"):                                           {1, 1, false, false, false, "trivial"},
		testtree.Block("a/a.go", "func F()", "func F(n int)"):                               {1, 1, false, true, false, "moderate"},
		testtree.Block("a/a.go", "body", "other") + testtree.Block("b/b_test.go", "x", "y"): {2, 2, true, false, true, "minor"},
		testtree.Block("a/a.go", "body", strings.Repeat("x\n", 400)+"x"):                    {1, 401, false, false, false, "major"},
	} {
		files := testtree.Tree{"a/a.go": "func F()\nbody\n", "b/b_test.go": "x\n"}.InMemory(t)
		if got := applyTo(t, files, reply, editblock.Options{}).Risk; got != want {
			t.Errorf("%.80q: got %+v, want %+v", reply, got, want)
		}
	}
}
