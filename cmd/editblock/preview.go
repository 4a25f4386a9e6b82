package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/internal/lines"
)

func previewCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:   "preview",
		Short: "Try each edit of a job as its reply arrives, and write nothing",
		Long: `Try each edit of a job as its reply arrives, and write nothing.

The first line is a job, as for batch. Each later line is a JSON string that continues its reply.
Each line, and the end of the input, is answered by one line: {"events": […]}.`,
		Example: `  printf '%s\n' '{"root": ".", "reply": "a.txt\n"}' '"<<<<<<< SEARCH\n"' | editblock preview`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := s.pipeline()
			if err != nil {
				return err
			}
			in, _, err := openInput(cmd.Context(), nil, "a job")
			if err != nil {
				return err
			}
			if number, err := p.preview(cmd.Context(), bufio.NewReader(in)); err != nil {
				return errors.Join(emit(string(errorLineFor(nil, number, err))), exitRefused)
			}
			return nil
		},
	}, parseFlags, planFlags, writeFlags) // all of batch's, so that one set of options serves both
}

// preview answers each line before it reads the next, so a caller needs no second thread.
// With an error, it returns the number of the line that it had come to.
func (p *pipeline) preview(ctx context.Context, in *bufio.Reader) (number int, err error) {
	next := func() ([]byte, error) {
		number++
		line, whole, err := lines.Read(in, nil, p.maxLineBytes)
		if err == nil && !whole {
			err = p.tooLong()
		}
		return line, err
	}
	line, err := next()
	if err != nil && !errors.Is(err, io.EOF) {
		return number, err
	}
	job, err := batch.Decode(line)
	if err == nil && job.Call != nil {
		err = errors.New("a tool's call has no preview")
	}
	if err != nil {
		return number, err
	}
	editor, err := p.runner.Editor(ctx, job) // its root stays open until the process ends
	if err != nil {
		return number, err
	}
	preview, err := editor.NewPreview()
	for chunk := job.Reply; err == nil; {
		if err = emitEvents(preview.Feed(chunk)); err == nil {
			line, err = next()
		}
		if err == nil && (json.Unmarshal(line, &chunk) != nil || line[0] != '"') {
			err = errors.New("it is not a JSON string")
		}
	}
	if errors.Is(err, io.EOF) {
		err = emitEvents(preview.Close(ctx))
	}
	return number, err
}

func emitEvents(events []editblock.Event, err error) error {
	if err != nil {
		return err
	}
	return emitJSON(struct {
		Events []editblock.Event `json:"events"`
	}{events})
}
