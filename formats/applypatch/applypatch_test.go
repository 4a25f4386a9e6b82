package applypatch_test

import (
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

// A reading is a reply and what it holds, as testtree.Describe words it.
type reading struct{ name, reply, want string }

func check(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		result, err := parse.Reply(r.reply, parse.Options{})
		testtree.Must(t, err)
		got := testtree.Describe(result.Edits, result.Ignored)
		if got != r.want {
			t.Errorf("%s:\n got %s\nwant %s", r.name, got, r.want)
		}
	}
}

func envelope(sections string) string { return "*** Begin Patch\n" + sections + "*** End Patch\n" }

func TestTheFolderOfAScript(t *testing.T) {
	patch := envelope("*** Delete File: f\n")
	call := "apply_patch <<'EOF'\n" + patch + "EOF\n"
	script := func(text string) string { return "```bash\n" + text + "```\n" }
	check(t, []reading{
		{"none", call, "delete f"},
		{"on the line", "cd sub && " + call, "delete sub/f"},
		{"another spelling", "$ cd ./sub/; applypatch<<EOF\n" + patch + "EOF\n", "delete sub/f"},
		{"as an argument", "cd sub && apply_patch '" + strings.TrimSuffix(patch, "\n") + "'\n", "delete sub/f"},
		{"through a pipe", "cd sub && cat <<EOF | apply_patch\n" + patch + "EOF\n", "delete sub/f"},
		{"in a shell of its own", `bash -lc "cd sub && ` + call + "\"\n", "delete sub/f"},
		{"above", "cd sub || exit 1\nls\n" + call, "delete sub/f"},
		{"far above", script("set -e\ncd sub # go\n\n" + strings.Repeat("ls\n", 20) + call), "delete sub/f"},
		{"in steps", script("cd a\npushd 'b c' >/dev/null\ncd ../d\\ e\n" + call), "delete a/d e/f"},
		{"absolute", "cd a && cd /work && " + call, "delete /work/f"},
		{"lasts", script("cd sub\n" + call + "ls\n" + call), "delete sub/f; delete sub/f"},
		{"between", script(call + "cd sub\n" + call + "cd ..\n" + call), "delete f; delete sub/f; delete f"},
		{"repeated", script("cd sub && " + call + "cd sub && " + call), "delete sub/f; delete sub/f"},
		{"ends with its subshell", script("(cd sub && " + call + ")\n(cd a && ls)\n" + call), "delete sub/f; delete f"},
		{"a subshell on one line", script("(cd sub && apply_patch <<EOF)\n" + patch + "EOF\n"), "delete sub/f"},
		{"a subshell above", script("(\ncd sub\nmake\n)\n" + call), "delete f"},
		{"a subshell that may go on", script("(\ncd sub\n" + call + call + ")\n"), "delete sub/f; path-missing; delete sub/f"},
		{"in a string", script("echo 'a; cd sub'\n" + call), "delete f"},
		{"in a branch", script("test -d a || cd sub\n" + call), "path-missing; delete f"},
		{"a placeholder", script("cd <project>\n" + call), "path-missing; delete f"},
		{"Windows", script(`cd a\b` + "\n" + call), "delete a/b/f"},
		{"ends with its fence", script("cd sub\n"+call) + script(call), "delete sub/f; delete f"},
		{"in another fence", script("cd sub\n") + patch, "delete f; ignored 1"},
		{"a sentence", "cd into the project and apply this:\n" + patch, "delete f"},
		{"a variable", script("cd \"$ROOT\"\n" + call), "path-missing; delete f"},
		{"back", script("cd sub\ncd -\n" + call), "path-missing; delete sub/f"},
		{"another here-document", script("cd sub\npython <<EOF\nx\nEOF\n" + call), "malformed-edit; delete sub/f"},
		{"one below", script("cd sub\n" + call + "python <<EOF\nx\nEOF\n"), "delete sub/f; malformed-edit"},
	})
}

func TestPaddedHeaders(t *testing.T) {
	const hunk, want = "@@\n-x\n+y\n", "hunk a [-x|+y]"
	check(t, []reading{
		{"the end", "*** Begin Patch\n*** Update File: a\n" + hunk + "  *** End Patch  \n\n- a bullet\n", want},
		{"each header",
			envelope(" *** Update File: a\n *** Move to: b\n" + hunk + " *** Add File: c\n+z\n *** Delete File: d\n"),
			want + "; rename a -> b; create c [z]; delete d"},
		{"all lines", envelope("  *** Update File: a\n  @@\n   w\n  -x\n  +y\n"), "hunk a [ w|-x|+y]"},
		{"context like a header", envelope("*** Update File: a\n@@\n *** Delete File: b\n-x\n *** End Patch\n"),
			"hunk a [ *** Delete File: b|-x| *** End Patch]"},
	})
}

func TestWholeFiles(t *testing.T) {
	add := func(body string) string { return envelope("*** Add File: n\n" + body) }
	check(t, []reading{
		{"empty lines", add("+a\n\n+b\n\n"), "create n [a||b]"},
		{"a range line", add("@@ -0,0 +1 @@\n+a\n"), "create n [a]"},
		{"a lost plus", add("+a\n  b\nc\n+d\n"), "create n [a|  b|c|d]"},
		{"the space may be a sign", add("+a\n   b\n+c\n"), "malformed-edit"},
		{"a remark", add("+a\n...\n+c\n"), "malformed-edit"},
		{"text above", add("Here it is\n+a\n"), "malformed-edit"},
		{"text below", add("+a\nThat is all\n"), "malformed-edit"},
		{"cut off", "*** Begin Patch\n*** Add File: n\n+a\nb\n", "truncated-reply"},
		{"a deleted file's lines", envelope("*** Delete File: d\n-a\n-b\n"), "delete d [a|b]"},
	})
	result, err := parse.Reply(add("+a\n\\ No newline at end of file\n"), parse.Options{})
	if err != nil || result.Edits[0].New != "a" {
		t.Errorf("with no final newline: %+v, %v", result, err)
	}
}
