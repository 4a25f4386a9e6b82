// Command preview shows each edit of a reply while the reply is still arriving
// on standard input, and stops reading at the first that cannot fit. It writes nothing.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

func main() {
	root, err := apply.OpenRoot(".", apply.RootOptions{})
	if err == nil {
		err = preview(root, os.Stdin, os.Stdout)
	}
	if err != nil {
		log.Fatalf("%q", err)
	}
}

func preview(root *apply.Root, reply io.Reader, out io.Writer) error {
	trial, err := root.NewTrial(apply.Options{})
	if err != nil {
		return err
	}
	for event, err := range parse.Events(reply, parse.Options{}) {
		var placed []apply.Placed
		switch {
		case event.Withdraw:
			fmt.Fprintln(out, "those were drafts")
			trial.Reset()
		case event.Edit != nil:
			placed, err = trial.Add(*event.Edit)
		}
		if errors.Is(err, edit.AmbiguousMatch) || errors.Is(err, edit.PartialFile) {
			fmt.Fprintln(out, "in doubt until the reply ends")
		} else if err != nil {
			return err // the caller can cancel the generation here
		}
		for _, p := range placed {
			fmt.Fprintf(out, "%q, line %d: %q becomes %q\n", p.File, p.StartLine, p.Before, p.After)
		}
	}
	return nil
}
