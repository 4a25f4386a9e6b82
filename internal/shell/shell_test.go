package shell

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestEditsFiles(t *testing.T) {
	for script, want := range map[string]bool{
		"sed -i s/a/b/ a.txt":                          true,
		"sed -E -e s/a/b/ -i.bak a.txt":                true,
		"perl -0pi -e s/a/b/ a.txt":                    true,
		"grep -l a . | xargs -0 sed --in-place s/a/b/": true,
		`find . -exec sed -i s/a/b/ {} \;`:             true,
		"for f in *.go; do\n  mv $f old/\ndone\n":      true,
		"make && rm -f a.txt":                          true,
		"git mv a b":                                   true,
		"patch -p1 < fix.diff":                         true,
		"echo x>>a.txt":                                true,
		"echo x | sudo tee -a a.txt":                   true,
		"cat > a.txt <<EOF\nx\n":                       true,
		`bash -c "rm a.txt"`:                           true,
		"$ ls\n(no files)?\n$ echo x > a.txt\n":        true,
		"sed -i s/a/b/ <your file>":                    true,

		"sed -n 1p a.txt":                 false,
		"perl -Mstrict a.pl":              false,
		"rm -rf build":                    false,
		"mv /tmp/a ~/b":                   false,
		"go test > log.txt":               false,
		"make | tee log.txt":              false,
		"echo 'a > b; rm c' 2> log >&2":   false,
		"echo x >> ~/.bashrc":             false,
		"# rm a.txt":                      false,
		"python <<EOF\nrm a.txt\nEOF\n":   false,
		"> app@1.0 test\nold -> new\n>>>": false,
	} {
		if got := EditsFiles(script); got != want {
			t.Errorf("%q gives %v", script, got)
		}
	}
}

func TestTheFolderOfTheLastCommand(t *testing.T) {
	for script, want := range map[string]Folder{
		"cd a && cd a; ls":           {Path: "a/a"},
		"cd a; cd ..; ls":            {},
		"(cd a; ls); ls":             {},
		`bash -lc "cd 'a b' && ls`:   {Path: "a b"},
		"cd $A; cd /b; ls":           {Path: "/b"},
		"cd ~/a; ls":                 {Unknown: true},
		"if true; then cd a; fi; ls": {Unknown: true},
		"cd a & ls":                  {Unknown: true},
	} {
		commands := Parse(script)
		if got := commands[len(commands)-1].Folder; got != want {
			t.Errorf("%q gives %+v", script, got)
		}
	}
}

func TestADocumentKeepsItsBytes(t *testing.T) {
	for _, body := range []string{"", "a\n", "\n\ta\r\n\n", "$x \\$ `y` \\\nz\n", "$x\n", "é\n EOF\n"} {
		for _, opening := range []string{"cat <<EOF\n", "cat <<'EOF'\n", "cat <<'EOF' && ls\r\n"} {
			for _, end := range []string{"", "EOF", "EOF\nls\n", "EOF\r\n"} {
				if got := Parse(opening + body + end)[0].Input.Body; got != body {
					t.Errorf("%q gives %q", opening+body+end, got)
				}
			}
		}
	}
}

func TestDeepScriptsNeedLittleStack(_ *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(4 << 20))
	for _, shape := range [][2]string{
		{"", "("}, {"", "( "}, {"", "{ "}, {"", "$("}, {"", `"$(`}, {"", "${a:-"}, {"", "if "}, {"", "time "},
		{"", "f() "}, {"", "a&&"}, {"", "a|"}, {"", "sh -c '"}, {"", "sudo "}, {"", "a <<E "}, {"", "a <<E\n$("},
		{"((", "!"}, {"((", "1+"}, {"[[ ", "! "}, {"[[ ", "a && "}, {"if a;then b;", "elif a;then b;"},
	} {
		AnyEdits(Parse(shape[0] + strings.Repeat(shape[1], 200_000/len(shape[1]))))
	}
}

func FuzzParse(f *testing.F) {
	f.Add("(cd a && cat <<-'E' >> b\n\tx\nE\n) | bash -c \"rm $(c) `d`")
	f.Add("if a; then f() { b; }; fi; case a in b) c;; esac; for a in ${b}; do c > ; done")
	f.Fuzz(func(_ *testing.T, script string) {
		EditsFiles(script)
		var s Session
		for line := range strings.Lines(script) {
			s.Read(line)
		}
		Parse(script)
	})
}
