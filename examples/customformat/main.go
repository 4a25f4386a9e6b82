// Command customformat applies a reply from standard input to the working
// directory, and knows one more format than editblock does: "RENAME old TO new".
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/parse"
)

type renames struct{}

func (renames) Name() string { return "rename" }

func (renames) Prompt() string {
	return "To rename a file, write a line: RENAME old/path TO new/path\n"
}

func (renames) Detect(s *formats.Site) bool { return strings.HasPrefix(s.Line.Text(), "RENAME ") }

func (f renames) Read(s *formats.Site) {
	from, to, ok := strings.Cut(strings.TrimPrefix(s.Line.Text(), "RENAME "), " TO ")
	if ok {
		s.Emit(edit.Edit{Type: edit.Rename, ReplyLine: s.Line.Number(), Path: from, NewPath: to})
	} else {
		s.Refuse(edit.MalformedEdit, from, s.Line.Number(), "rename", "has no TO", f.Prompt())
	}
	s.Line = s.Line.Next()
}

var options = editblock.Options{Parse: parse.Options{Extra: []formats.Format{renames{}}}}

func main() {
	reply, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	report, err := editblock.Apply(context.Background(), ".", string(reply), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", report.Summary)
}
