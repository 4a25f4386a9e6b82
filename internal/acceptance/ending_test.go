package acceptance

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
)

// An unlistedFs is like a JavaScript reader: its root cannot be listed.
type unlistedFs struct{ afero.Fs }

func (u unlistedFs) Open(name string) (afero.File, error) {
	if name == "." {
		return nil, errors.ErrUnsupported
	}
	return u.Fs.Open(name)
}

func TestAFileThatCannotBeSoughtIsNeitherMadeNorDropped(t *testing.T) {
	const code = "\n```python\none = 1\n```\n\n"
	block := testtree.Block("a.txt", "old", "new")
	for reply, isRefused := range map[string]bool{
		"ui/tab.py" + code:                                               true,
		"Create `ui/tab.py`:\n" + code:                                   true,
		"a.txt\n```\nnew\n```\n\nCreate `ui/tab.py`:\n" + code:           true,
		"Your `ui/tab.py` currently has:\n" + code + block:               false,
		"ui/tab.py\n<<<<<<< SEARCH\n=======\none = 1\n>>>>>>> REPLACE\n": false,
	} {
		report := applyTo(t, unlistedFs{testtree.Tree{"a.txt": "old\n"}.InMemory(t)}, reply, editblock.Options{})
		if strings.Contains(report.Feedback, "cannot be listed") != isRefused || report.Written == isRefused {
			t.Errorf("%q: %s: %s", reply, report.Status, report.Feedback)
		}
	}
}
