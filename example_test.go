package editblock_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

const exampleReply = `Here is the fix:

greet.py
<<<<<<< SEARCH
print("hi")
=======
print("hello")
>>>>>>> REPLACE
`

func ExampleApply() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	report, err := editblock.Apply(context.Background(), dir, "hello.txt\n```\nHello!\n```\n", editblock.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Summary)
	// Output: Applied 1 edit (1 line affected)
}

func ExampleEditor_inMemory() {
	files := afero.NewMemMapFs()
	if err := afero.WriteFile(files, "greet.py", []byte("print(\"hi\")\nprint(\"hi\")\n"), 0o644); err != nil {
		log.Fatal(err)
	}
	editor := editblock.Editor{Root: apply.NewRoot(files, nil)}

	report, err := editor.Apply(context.Background(), exampleReply)
	if errors.Is(err, edit.AmbiguousMatch) {
		fmt.Println(report.Conflicts[0].Message) // report.Feedback has all that the model needs
	}
	// Output: greet.py: the SEARCH at reply line 4 matches at lines 1 and 2
}

// An edit with several results is a question. Apply the same reply again, with the answer.
func ExampleEditor_questions() {
	ctx, files := context.Background(), afero.NewMemMapFs()
	if err := afero.WriteFile(files, "greet.py", []byte("print(\"hi\")\nprint(\"hi\")\n"), 0o644); err != nil {
		log.Fatal(err)
	}
	editor := editblock.Editor{Root: apply.NewRoot(files, nil)}

	report, err := editor.Apply(ctx, exampleReply)
	if report == nil {
		log.Fatal(err)
	}
	for _, question := range report.Questions {
		for _, answer := range question.Answers {
			fmt.Printf("%d=%s: %s\n", question.ReplyLine, answer.Key, answer.Summary)
		}
	}

	editor.Options.Plan.Answers = []string{"4=2"}
	if report, err = editor.Apply(ctx, exampleReply); err != nil {
		log.Fatal(err)
	}
	fmt.Print(report.Files[0].New)
	// Output:
	// 4=1: replace line 1
	// 4=2: replace line 2
	// 4=skip: leave it out
	// print("hi")
	// print("hello")
}

// Parsing, planning and committing apart, to preview a change.
func Example_preview() {
	ctx, files := context.Background(), afero.NewMemMapFs()
	if err := afero.WriteFile(files, "greet.py", []byte("def greet():\n    print(\"hi\")\n"), 0o644); err != nil {
		log.Fatal(err)
	}
	root := apply.NewRoot(files, nil)

	parsed, err := parse.Reply(exampleReply, parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	plan, err := root.Plan(ctx, parsed.Edits, apply.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Corrected[0])
	fmt.Print(plan.Files[0].New)

	fmt.Println("commit:", root.Commit(ctx, plan, apply.CommitOptions{}))
	// Output:
	// edits[0]: re-indented by 4 spaces
	// def greet():
	//     print("hello")
	// commit: <nil>
}
