package confine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/pattern"
	"github.com/editblock/editblock/internal/testtree"
)

func TestNamesAreResolvedOrRefused(t *testing.T) {
	files := testtree.Tree{"src/a.go": "", "src/gen/b.go": "", "top.txt": ""}.InMemory(t)
	limits, err := pattern.NewLimits([]string{"src"}, []string{"**/gen/**"}, "")
	testtree.Must(t, err)
	rules := Rules{Dirs: []string{"/project"}, Limits: limits}
	for name, want := range map[string]error{
		"src/./x/../a.go":                nil,
		"/project/src/a.go":              nil,
		"src/../../a.go":                 miss.OutsideRoot,
		"/projects/src/a.go":             miss.OutsideRoot,
		"~/a.go":                         miss.OutsideRoot,
		"src/.GIT./config":               miss.InsideGit,
		"src/gen/b.go":                   miss.Denied,
		"src/a\x1b.go":                   miss.ControlInPath,
		strings.Repeat("x", 256):         miss.PathTooLong,
		strings.Repeat("d/", 129) + "go": miss.PathTooDeep,
	} {
		resolved, _, err := New(files, rules).Resolve(name)
		if !errors.Is(err, want) || want == nil && resolved != "src/a.go" {
			t.Errorf("%q: got %q and %v, want %v", name, resolved, err, want)
		}
	}
	_, _, err = New(files, rules).Resolve("top.txt")
	if _, ok := errors.AsType[miss.NotAllowed](err); !ok {
		t.Error("a path outside the allowed ones:", err)
	}
}

func TestTheStateFolderIsProtectedBehindALink(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	testtree.Must(t, err)
	testtree.Must(t, os.Mkdir(filepath.Join(dir, "var"), 0o700))
	// One link leads to a parent of the state folder, and one to the folder before it exists.
	for target, below := range map[string]string{"var": "state", "var/state": ""} {
		link := filepath.Join(t.TempDir(), "link")
		if err := os.Symlink(filepath.Join(dir, target), link); err != nil {
			t.Skip(err)
		}
		r := New(testtree.Dir(dir), Rules{Dirs: []string{dir}, StateDir: filepath.Join(link, below)})
		if _, _, err := r.Resolve("var/state/journal"); !errors.Is(err, miss.InsideState) {
			t.Errorf("through a link to %s: %v", target, err)
		}
	}
}
