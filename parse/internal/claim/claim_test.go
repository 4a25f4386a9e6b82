package claim

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
)

func TestStance(t *testing.T) {
	for stance, passages := range map[edit.Stance][]string{
		edit.Orders: {
			"Update `x.py` to return the full name:", "Don't forget the import:", "Here is the updated file:",
			"In `a.py`, add:", "Reemplaza la función `load` en `a.py`:", "修改 `a.py`：",
			"Add a cache. It keeps the last ten results.",
		},
		edit.Shows:   {"Your code currently looks like this:", "Before:", "No change is needed.\n\nThe file:"},
		edit.Offers:  {"If you use Flask, add:", "You could also write:", "Should it be this?", "## Option 2\n\nUpdate `a.py`:"},
		edit.Reports: {"Output:", "Then run:"},
		edit.Unknown: {"", "This version compiles but panics:", "Frobnicate `a.py`:", "Do not add this:", "Muuta tiedostoa `a.py`:"},
	} {
		for _, passage := range passages {
			if got := new(Reader).Read(passage).Stance; got != stance {
				t.Errorf("%q: the stance is %q, want %q", passage, got, stance)
			}
		}
	}
}

func TestVerbsFilesAndPlaces(t *testing.T) {
	for passage, want := range map[string]edit.Claim{
		"Add this check at the top of `get_post`:":   {Adds: true, Position: edit.AtStart, Names: []string{"get_post"}},
		"In `src/a.go`, insert this after `Load`:":   {Adds: true, Files: []string{"src/a.go"}, Position: edit.After, Anchor: "Load"},
		"Replace lines 2-5 of `a.py` with:":          {Replaces: true, Files: []string{"a.py"}, FirstLine: 2, LastLine: 5},
		"Create `b.py`, like `a.py`:":                {Creates: true, Files: []string{"b.py"}},
		"Update `__init__.py`, but don't remove it:": {Changes: true, Files: []string{"__init__.py"}},
	} {
		got := new(Reader).Read(passage).Claim
		got.Words, want.Stance = nil, edit.Orders
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %+v\nwant %+v", passage, got, want)
		}
	}
}

func TestAHeadingSpeaksForItsSectionOnly(t *testing.T) {
	var r Reader
	for _, step := range []struct {
		passage, files string
		stance         edit.Stance
	}{
		{"## Optional: `a.py`\n\nAdd this:", "a.py", edit.Offers},
		{"Then add this:", "a.py", edit.Offers},
		{"## Tests\n\nAdd this:", "", edit.Orders},
	} {
		if p := r.Read(step.passage); p.Stance != step.stance || strings.Join(p.Files, " ") != step.files {
			t.Errorf("%q: %q in %q, want %q in %q", step.passage, p.Stance, p.Files, step.stance, step.files)
		}
	}
}

// A misspelt kind would silently switch its cues off.
func TestEachLanguageUsesTheKindsThatEnglishHas(t *testing.T) {
	names, _ := fs.Glob(cueFiles, "cues/*.txt")
	english, err := cueFiles.ReadFile("cues/en.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		data, _ := cueFiles.ReadFile(name)
		for line := range strings.Lines(string(data)) {
			// A kind that ends in "-back" is for a word that stands behind its object.
			kind, _, _ := strings.Cut(strings.Replace(line, "-back:", ":", 1), ":")
			if !strings.Contains("\n"+string(english), "\n"+kind+":") {
				t.Errorf("%s has the unknown kind %q", name, kind)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("## Option 1\n\n- Add `a` to **b.py**, e.g. after `c`:\n> 修改：")
	f.Fuzz(func(t *testing.T, passage string) {
		if a, b := new(Reader).Read(passage), new(Reader).Read(passage); !reflect.DeepEqual(a, b) {
			t.Errorf("two readings differ: %+v and %+v", a, b)
		}
	})
}
