// Command preview shows each edit of a reply while the reply is still arriving
// on standard input, and stops reading at the first that cannot fit. It writes nothing.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
)

func main() {
	root, err := apply.OpenRoot(".", apply.RootOptions{})
	if err == nil {
		err = preview(context.Background(), root, os.Stdin, os.Stdout)
	}
	if err != nil {
		log.Fatalf("%q", err)
	}
}

func preview(ctx context.Context, root *apply.Root, reply io.Reader, out io.Writer) error {
	p, err := editblock.Editor{Root: root}.NewPreview()
	if err != nil {
		return err
	}
	show := func(events []editblock.Event, err error) error {
		for _, event := range events {
			if event.Type == editblock.ConflictEvent {
				return event.Conflict // the caller can cancel the generation here
			}
			fmt.Fprintf(out, "%s %q %q\n", event.Type, event.File, event.Diff)
		}
		return err
	}
	for chunk := make([]byte, 4096); err == nil; {
		n, readErr := reply.Read(chunk)
		if err = show(p.Feed(string(chunk[:n]))); err == nil {
			err = readErr
		}
	}
	last, closeErr := p.Close(ctx)
	if errors.Is(err, io.EOF) {
		return show(last, closeErr)
	}
	return err
}
