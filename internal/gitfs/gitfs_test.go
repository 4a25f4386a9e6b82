package gitfs

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/editblock/editblock/internal/testtree"
)

func run(t *testing.T, dir string, args ...string) {
	t.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	if out, err := git(dir, append(identity, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func commit(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		testtree.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		testtree.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	run(t, dir, "add", "--all")
	run(t, dir, "commit", "--message=change")
}

// history returns a repository of two commits, inside a folder with room for its clones.
func history(t *testing.T, initFlags ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "repo")
	run(t, "", append([]string{"init", dir}, initFlags...)...)
	commit(t, dir, map[string]string{"a.txt": "one\n", "a/b é.txt": "two\n", "a/empty": "", "a-z": "sorts early\n"})
	commit(t, dir, map[string]string{"a.txt": "newer\n", "new/c.txt": "three\n"})
	return dir
}

func TestOnlyTheLatestRepositoriesKeepAProcess(t *testing.T) {
	dir, reader := history(t), NewReader(100)
	var first fs.FS
	for i := range 2 * maxProcesses {
		files, err := reader.Open(t.Context(), dir+strings.Repeat("/.", i), "HEAD") // each spelling gets a process
		testtree.Must(t, err)
		first = cmp.Or(first, files)
	}
	if text, err := fs.ReadFile(first, "a.txt"); string(text) != "newer\n" || len(reader.processes.recent) != maxProcesses {
		t.Errorf("%q, %v, with %d processes", text, err, len(reader.processes.recent))
	}
}

func TestACommitIsAFileSystem(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		files, err := NewReader(100).Open(t.Context(), history(t, "--object-format="+format), "HEAD~1")
		testtree.Must(t, err)
		testtree.Must(t, fstest.TestFS(files, "a.txt", "a/b é.txt", "a/empty", "a-z"))
		for _, name := range []string{"new", "a.txt/b"} {
			if _, err := fs.Stat(files, name); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestEveryKindOfFolderIsRead(t *testing.T) {
	dir := history(t)
	run(t, dir, "worktree", "add", "../linked")
	run(t, dir, "clone", "--bare", ".", "../bare")
	t.Setenv("GIT_DIR", t.TempDir())
	for _, c := range []struct{ folder, name, want string }{
		{".", "a.txt", "one\n"},
		{"a", "b é.txt", "two\n"},
		{"new", "c.txt", ""},
		{"../linked/a", "b é.txt", "two\n"},
		{"../bare", "a.txt", "one\n"},
	} {
		files, err := NewReader(100).Open(t.Context(), filepath.Join(dir, c.folder), "HEAD^")
		testtree.Must(t, err)
		got, err := fs.ReadFile(files, c.name)
		if string(got) != c.want || errors.Is(err, fs.ErrNotExist) != (c.want == "") {
			t.Errorf("%s: got %q, %v", c.folder, got, err)
		}
	}
}

func TestALargeFileHasASizeButNoData(t *testing.T) {
	files, err := NewReader(5).Open(t.Context(), history(t), "HEAD")
	testtree.Must(t, err)
	info, err := fs.Lstat(files, "a.txt")
	testtree.Must(t, err)
	if _, err := fs.ReadFile(files, "a.txt"); !errors.Is(err, errTooLarge) || info.Size() != 6 {
		t.Error(err, info.Size())
	}
	if got, err := fs.ReadFile(files, "a/b é.txt"); string(got) != "two\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnErrorNamesItsCause(t *testing.T) {
	dir := history(t)
	run(t, dir, "clone", "--no-local", "--depth=1", ".", "../shallow")
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(filepath.Dir(dir)))
	t.Setenv("LC_ALL", "C")
	reader := NewReader(100)
	for _, c := range []struct{ folder, revision, want string }{
		{".", "nowhere", `has no revision "nowhere"`},
		{".", "--batch-all-objects", "has no revision"},
		{".", "HEAD:a.txt", "has no revision"},
		{".", "HEAD\nHEAD", "is not a git revision"},
		{".", "HEAD@{upstream}", "no upstream"}, // git exits at this one
		{"../shallow", "HEAD~1", "the shallow clone"},
		{"..", "HEAD", "not a git repository"},
	} {
		_, err := reader.Open(t.Context(), filepath.Join(dir, c.folder), c.revision)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.revision, err, c.want)
		}
	}
	_, err := reader.Open(t.Context(), dir, "HEAD")
	testtree.Must(t, err)

	t.Setenv("PATH", "")
	_, err = NewReader(100).Open(t.Context(), dir, "HEAD")
	if err == nil || !strings.Contains(err.Error(), "not installed") {
		t.Error(err)
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add("100644 a\x00id40000 b\x00id")
	f.Fuzz(func(t *testing.T, data string) {
		entries, _ := parseTree(data, 2)
		for _, e := range entries {
			if e.name == "" || !strings.Contains(data, " "+e.name+"\x00") {
				t.Errorf("%q is no name in %q", e.name, data)
			}
		}
	})
}
