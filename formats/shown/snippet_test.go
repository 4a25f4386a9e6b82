package shown_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

const code = "\n```python\nx = 1\n```\n"

func read(t testing.TB, reply string) *parse.Result {
	t.Helper()
	result, err := parse.Reply(reply, parse.Options{})
	testtree.Must(t, err)
	return result
}

func TestAFenceGetsTheFilesAndTheWordsAboveIt(t *testing.T) {
	for _, c := range []struct{ reply, files, prose string }{
		{"Update `a.py`, as in `b.py`:" + code, "a.py b.py", "Update `a.py`, as in `b.py`:"},
		{"Fix `a.py`.\n\n## Step 2\n\nThen:" + code, "a.py", "Fix `a.py`.\n\n## Step 2\n\nThen:"},
		{"In `a.py`:" + code + "And this:" + code, "a.py", "And this:"},
		{"Fix `a.py`, not `a.css`. With `b.json`:" + code, "a.py", "Fix `a.py`, not `a.css`. With `b.json`:"},
		{"See `a.py`:\n```python\n# b.py\nx = 1\n```\n", "b.py", "See `a.py`:"},
		{"Update it:" + code, "", "Update it:"},
	} {
		edits := read(t, c.reply).Edits
		if len(edits) == 0 {
			t.Fatalf("%q has no edits", c.reply)
		}
		e := edits[len(edits)-1]
		if e.Type != edit.Snippet || e.New != "x = 1\n" || e.Prose != c.prose {
			t.Errorf("%q gives %+v", c.reply, e)
		}
		if !slices.Equal(e.Doubt.Files, strings.Fields(c.files)) {
			t.Errorf("%q gives the files %q", c.reply, e.Doubt.Files)
		}
	}
}

func TestCommandsAndOutputAreNoEdits(t *testing.T) {
	for _, reply := range []string{
		"Run `a.sh`:\n```bash\n./a.sh\n```\n",
		"From `a.py`:\n```\nTraceback (most recent call last):\n```\n",
		"It is in:\n```\nsrc/a.py\n```\n",
	} {
		result := read(t, reply)
		if len(result.Edits) != 0 || len(result.Ignored) != 1 || result.Ignored[0].Unplaced {
			t.Errorf("%q gives %+v", reply, result)
		}
	}
}

func TestAFenceNeverHidesAnotherEdit(t *testing.T) {
	for _, inner := range []string{
		"x = 0\n\n<<<<<<< SEARCH\nx\n=======\ny\n>>>>>>> REPLACE\n",
		`{"name": "Write", "arguments": {"file_path": "a.py", "content": ""}}` + "\n",
	} {
		edits := read(t, "Update `a.py`:\n```\n"+inner+"```\n").Edits
		if len(edits) != 1 || edits[0].Type == edit.Snippet {
			t.Errorf("%q gives %+v", inner, edits)
		}
	}
}

func TestThousandsOfFencesUnderSentencesAreAllRead(t *testing.T) {
	result := read(t, strings.Repeat("In `a.py`:"+code, 3000))
	if len(result.Edits) != 3000 || len(result.Conflicts()) > 0 {
		t.Errorf("%d edits: %+v", len(result.Edits), result.Conflicts())
	}
}

func FuzzSnippet(f *testing.F) {
	f.Add("In `a.py`:\n```python\n# Before\nx = 1\n# After\n-x\n+y\n```\n")
	f.Add("```\n// a.go\n<<<<<<< a\n=======\n>>>>>>> b\n\n// b.go\ny\n```\n")
	f.Fuzz(func(t *testing.T, reply string) {
		result, err := parse.Reply(reply, parse.Options{})
		if err != nil {
			return
		}
		for _, e := range result.Edits {
			if e.Format == "snippet" && e.Type != edit.Broken && (e.Path == "" || e.Doubt.Files[0] != e.Path) {
				t.Errorf("%+v", e)
			}
		}
	})
}
