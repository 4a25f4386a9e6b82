package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
)

// An archive of testdata/snippets holds a file, and then snippets for it. A snippet's section is named for
// the words of its call. It has the snippet, a line "=>", and the outcome with the lines that change.
func TestSnippets(t *testing.T) {
	names, _ := filepath.Glob("../../testdata/snippets/*.txtar")
	if len(names) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		testtree.Must(t, err)
		file := archive.Files[0]
		for i, c := range archive.Files[1:] {
			t.Run(filepath.Base(name)+"/"+c.Name, func(t *testing.T) {
				code, want, _ := strings.Cut(string(c.Data), "=>\n")
				call, err := json.Marshal(map[string]string{"target_file": file.Name, "instructions": c.Name, "code_edit": code})
				testtree.Must(t, err)
				files := testtree.Tree{file.Name: string(file.Data)}.InMemory(t)
				got := outcomeOf(applyTo(t, files, `{"name": "edit_file", "arguments": `+string(call)+"}", editblock.Options{}))
				if *testtree.Update {
					archive.Files[i+1].Data = []byte(code + "=>\n" + got)
				} else if got != want {
					t.Errorf("got:\n%swant:\n%s", got, want)
				}
			})
		}
		if *testtree.Update {
			testtree.Must(t, os.WriteFile(name, txtar.Format(archive), 0o644))
		}
	}
}

// outcomeOf shows what is written, or else the first answer of the question, or else the refusal.
func outcomeOf(report *editblock.Report) string {
	outcome, diff := "", report.Diff()
	switch {
	case len(report.Questions) > 0:
		outcome, diff = "asks: "+report.Questions[0].Rule+"\n", report.Questions[0].Answers[0].Diff
	case len(report.Conflicts) > 0:
		return "refused: " + report.Conflicts[0].Message + "\n"
	case len(report.Files) == 0:
		return string(report.Status) + "\n"
	}
	_, hunks, _ := strings.Cut(diff, "\n@@")
	_, hunks, _ = strings.Cut(hunks, "\n")
	above := "@\n"
	for line := range strings.Lines(hunks) {
		switch line[0] {
		case ' ':
			above = strings.TrimSpace("@ "+strings.TrimSpace(line)) + "\n"
		case '+', '-':
			outcome, above = outcome+above+line, ""
		}
	}
	return outcome
}
