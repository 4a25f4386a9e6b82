package scratch

import (
	"os"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
)

// A real kill is tested in cmd/editblock/process_test.go.

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	others := testtree.Tree{"other/content/a": "", prefix + "starting/lock": ""}
	temp := others.OnDisk(t)
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	inUse, remove, err := New()
	testtree.Must(t, err)
	testtree.Tree{
		prefix + "dead/lock": "", prefix + "dead/content/.env": "", prefix + "half-removed/content/.env": "",
	}.In(t, testtree.Dir(temp))

	_, removeNext, err := New()
	testtree.Must(t, err)
	if _, err := os.Stat(inUse); err != nil {
		t.Error("a folder in use is gone:", err)
	}
	remove()
	removeNext()
	others.Check(t, testtree.Dir(temp))
}
