//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
)

func TestAReplyThatRepeatsAPackedFileChangesNothing(t *testing.T) {
	for name, text := range map[string]string{
		"crlf.txt":          "one\r\ntwo\r\n",
		"mixed.txt":         "one\r\ntwo\n",
		"cr.txt":            "one\rtwo\r",
		"bom.cs":            "\ufeffclass A {}\n",
		"wide.txt":          "\xff\xfeh\x00\xe9\x00\r\x00\n\x00",
		"open.py":           "x = 1",
		"empty.py":          "",
		"blank.txt":         "\n\n",
		"README.md":         "# A\n\n```sh\nmake\n```\n\n````md\n```\n````\n~~~\n",
		"run.sh":            "make test\nnpm install\n",
		"header.go":         "// cmd/other.go\npackage main\n",
		"remark.js":         "f()\n// ... existing code ...\ng()\n",
		"blocks.md":         "# Blocks\n\n" + testtree.Block("a.txt", "one", "1") + "\nThat is one.\n",
		"fix.patch":         "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+1\n",
		"Makefile":          "all:\n\tgo build\n",
		"noext":             "words\n",
		".gitattributes":    "* text\n",
		"my notes.txt":      "words\n",
		"app/[id]/(a).tsx":  "export {}\n",
		"pkg/__init__.py":   "x = 1\n",
		"__main__.py":       "x = 1\n",
		"größe/日本語.txt":     "words\n",
		"-dash.txt":         "words\n",
		"1. intro (new).md": "words\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, command := project(t, testtree.Tree{name: text})
			packed, err := command("", "pack", ".").Output()
			testtree.Must(t, err)
			_, files, _ := strings.Cut(string(packed), "as they stand.\n")
			if out, _ := command(files, "apply", "--json").Output(); !strings.HasPrefix(string(out), `{"status":"unchanged"`) {
				t.Errorf("%s\n%s", files, out)
			}
		})
	}
}
