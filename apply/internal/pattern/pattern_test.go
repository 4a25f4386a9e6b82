package pattern

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
)

var files = strings.Split(".env|.env.local|a.txt|b.md|#x|!x|x y|x |-|]|7|café.txt|main.go|secrets/key|secrets/deep/key.pem|"+
	"secrets/readme|src/.env|src/a.txt|src/secrets/key|src/gen/b.go|src/deep/gen/c.go|src/main.go|docs/secrets|a/b|a/x/b|"+
	"a/x/y/b|axb|ab|.github/workflows/ci.yml|.github/CODEOWNERS|v1/f|vx/f", "|")

// Each row is the lines of one .gitignore.
var gitignores = []string{
	".env", "/.env", ".env*", "**/.env", "*.txt", "/*.txt", "src/*.txt", "?.txt", "*", "/*", "**", "/**", "*/", "**/", "/*/",
	"secrets", "secrets/", "/secrets", "/secrets/", "secrets/*", "secrets/**", "/secrets/**", "secrets/**/", "**/secrets/**",
	"secrets/key", "secrets/*/", "*/secrets", "*/*/key", "src/**/gen", "src/**/*.go", "**/gen/**", "gen/", "src/gen/", ".env/",
	"a/**/b", "a/*/b", "a/***/b", "a**b", "a*b", "a?b", "**b", "/**/b", "a/**/**/b", "a[!y]b", "a[^x]b", "/a[!y]b", "[ab].*",
	"[a-b].*", "[!a].*", "[]]", "[-7]", "[!-]", "[7-]", `[\]]`, "[[:digit:]]", "v[[:digit:]]", "v[![:digit:]]", "[[:punct:]]",
	"[[:alpha:][:digit:]]", `\#x`, `\!x`, "x y", "x ", `x\ `, "a.txt  ", `\*`, "café.txt", "nothing", ".github/**",
	"*.txt\n!a.txt", "*.txt\n!/a.txt", "*.txt\n!a.txt\nsrc/a.txt", "secrets/\n!secrets/readme", "secrets/*\n!secrets/readme",
	"secrets/**\n!*.pem", "*\n!*/\n!*.go", "/*\n!/src\n/src/*\n!/src/gen", ".github/**\n!.github/CODEOWNERS",
	".github/**\n!.github/**\n.github/workflows/", "*.txt\n!a.txt\n*.txt",
}

// onlyInFiles are lines that a user's pattern refuses, or reads more generously.
var onlyInFiles = []string{"#x", "!a.txt", "[", "a[", `a.txt\`, "[[:no:]]", "*.{txt,md}", `\a.txt`, "\ufeffa.txt\r\nb.md\r", "./a.txt", "/"}

func TestPatternsMatchWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs git, and names that end in a space")
	}
	tree := testtree.Tree{}
	for _, name := range files {
		tree[name] = ""
	}
	dir := tree.OnDisk(t)
	git := func(args ...string) []string {
		cmd := exec.Command("git", append([]string{"-c", "core.excludesFile=" + os.DevNull}, args...)...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(strings.Join(files, "\x00"))
		out, err := cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 { // 1 says that nothing is ignored
			testtree.Must(t, err)
		}
		return strings.Split(string(out), "\x00")
	}
	git("init", "-q")
	for i, text := range slices.Concat(gitignores, onlyInFiles) {
		testtree.Tree{".gitignore": text + "\n"}.In(t, testtree.Dir(dir))
		ignored := git("check-ignore", "--stdin", "-z")
		limits, err := NewLimits(nil, strings.Split(text, "\n"), dir)
		isPattern := i < len(gitignores)
		if isPattern {
			testtree.Must(t, err)
		}
		for _, name := range files {
			want := slices.Contains(ignored, name)
			if Gitignore(text).Covers(name, false) != want || isPattern && limits.Denies(name, false) != want {
				t.Errorf("%q and %q: git says %v", text, name, want)
			}
		}
	}
}

func TestAPatternMatchesWhatItSeemsTo(t *testing.T) {
	root := filepath.ToSlash(testtree.Tree{"my [1]/a": ""}.OnDisk(t)) + "/my [1]"
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Skip(err)
	}
	for _, c := range []struct{ pattern, matches, spares string }{
		{root + "/.env", ".env", "src/.env"},
		{root + "/src/", "src/deep/a", "lib/src/a"},
		{root + "/src/*.go", "src/a.go", "src/a.c"},
		{link + "/.env", ".env", "src/.env"},
		{root, "src/a", ""},
		{".", "src/a", ""},
		{"./.env", ".env", "src/.env"},
		{"src//x/../a", "src/a", "src/x/a"},
		{"/tmp/**", "tmp/a", "a"},
		{"/secrets/deep/", "secrets/deep/a", "secrets/deep"},
		{"*.{pem,key}", "a.key", "a.txt"},
		{"{{name}}/a", "{{name}}/a", "other/a"},
		{"app/[id]/**", "app/[id]/page.tsx", "app/page.tsx"},
	} {
		l, err := NewLimits([]string{c.pattern}, []string{c.pattern}, root)
		testtree.Must(t, err)
		if !l.Denies(c.matches, false) || !l.Allows(c.matches) {
			t.Errorf("%s misses %s", c.pattern, c.matches)
		}
		if c.spares != "" && (l.Denies(c.spares, false) || l.Allows(c.spares)) {
			t.Errorf("%s matches %s", c.pattern, c.spares)
		}
	}
}

func TestAllowingOpensNoMoreThanItSeemsTo(t *testing.T) {
	for text, closed := range map[string]string{"docs": ".github/docs/a", "*.md": "src/a.md", "src/*": "src/deep/a"} {
		if l, err := NewLimits([]string{text}, nil, ""); err != nil || l.Allows(closed) {
			t.Errorf("%s allows %s: %v", text, closed, err)
		}
	}
}

// So it is with a project in /app that has a folder named app.
func TestAPatternWithTwoReadingsDeniesBothAndAllowsOne(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an absolute path has one reading here")
	}
	root := t.TempDir()
	testtree.Must(t, os.MkdirAll(root+root, 0o700))
	l, err := NewLimits([]string{root + "/a"}, []string{root + "/a"}, root)
	testtree.Must(t, err)
	if nested := root[1:] + "/a"; !l.Denies("a", false) || !l.Denies(nested, false) || l.Allows("a") || !l.Allows(nested) {
		t.Errorf("got %+v", l)
	}
}

func TestAPatternThatMatchesNothingIsAnError(t *testing.T) {
	root, other := t.TempDir(), t.TempDir()
	texts := []string{"", " ", "#a", "!a", "[", "a/[[:no:]]", "..", "../a", "a/../../b", "~/a", "a\nb", other + "/.env", root + "x/.env"}
	if runtime.GOOS != "windows" {
		texts = append(texts, `a\`, `secrets\key`, `secrets\.env`, "/etc/passwd")
	}
	for _, text := range texts {
		_, allowErr := NewLimits([]string{text}, nil, root)
		if _, denyErr := NewLimits(nil, []string{text}, root); allowErr == nil || denyErr == nil {
			t.Errorf("%q: to allow gives %v, and to deny %v", text, allowErr, denyErr)
		}
	}
}

func FuzzPatterns(f *testing.F) {
	for _, text := range slices.Concat(gitignores, onlyInFiles) {
		f.Add(text, "src/a.txt")
	}
	f.Fuzz(func(_ *testing.T, text, name string) {
		Gitignore(text).Covers(name, false)
		l, _ := NewLimits([]string{text}, []string{text}, "")
		_, _ = l.Denies(name, false), l.Allows(name)
	})
}
