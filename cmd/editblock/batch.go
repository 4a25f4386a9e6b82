package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

func batchCommand(s *settings) *cobra.Command {
	var workers int
	cmd := s.command(&cobra.Command{
		Use:   "batch [FILE|-]",
		Short: "Run one job a line, and print one report a line, in input order",
		Long: `Run one job a line, and print one report a line, in input order.

A job is {"id": …, "reply": …} with one of:
  "files": {"path": "text"}       runs in memory
  "repo": "dir", "commit": "REV"  runs in memory, on a commit of a git repository below -C
  "root": "dir"                   edits a folder below -C
and, if you like, "options": {"formats": […], "match": "exact", "diff": true, …}.
With a root, "tool" and "arguments" may take the place of the reply.`,
		Example: "  editblock batch --jobs 8 jobs.jsonl > reports.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if workers < 1 || workers > 4096 {
				return errors.New("--jobs must be from 1 to 4096")
			}
			if err := s.onlyBest(`put it in the job's "options", under "answers"`); err != nil {
				return err
			}
			p, err := s.pipeline()
			if err != nil {
				return err
			}
			in, size, err := openInput(cmd.Context(), args, "jobs, one a line,")
			if err != nil {
				return err
			}
			return p.run(cmd.Context(), in, workers, newProgress(size))
		},
	}, jsonFlag, diffFlag, parseFlags, planFlags, bestFlag, writeFlags)
	cmd.Flags().IntVar(&workers, "jobs", runtime.GOMAXPROCS(0), "run `N` jobs at once")
	return cmd
}

// A pipeline reads jobs, runs them side by side, and prints their answers in order.
type pipeline struct {
	runner       batch.Runner
	maxLineBytes int
}

func (s *settings) pipeline() (*pipeline, error) {
	editor, err := s.editor()
	runner := batch.Runner{
		Options: editor.Options, Root: editor.Root, Diff: s.diff, Check: check.Syntax{}.Check, OpenCommit: s.gitReader().Open,
	}
	return &pipeline{runner: runner, maxLineBytes: 2 * (s.maxReplyBytes() + s.maxFileBytes())}, err
}

// A task is one line of input on its way to becoming one line of output.
type task struct {
	// number counts lines from 1, and size is the line's in bytes.
	number, size int
	line         []byte
	// whole is false for a line that was too long to keep.
	whole bool
	// after is closed when the last job before it on the same folder is done.
	after  chan struct{}
	done   chan struct{}
	answer []byte
	failed bool
}

// run keeps a bounded number of tasks under way, so its memory does not grow with the input.
func (p *pipeline) run(ctx context.Context, in io.Reader, workers int, bar *progress) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	work, order := make(chan *task, 8*workers), make(chan *task, 8*workers)
	var readErr error
	go func() {
		defer close(order)
		defer close(work)
		readErr = p.read(ctx, in, func(t *task) { order <- t; work <- t })
	}()
	for range workers {
		go func() {
			for t := range work {
				p.answer(ctx, t)
				close(t.done)
			}
		}()
	}

	out, failed := bufio.NewWriterSize(os.Stdout, 64<<10), false
	flush := func() {
		if out.Flush() != nil {
			stop() // and go on, so that commits under way come to their end
		}
	}
	for t := range order {
		select {
		case <-t.done:
		default:
			flush()
			<-t.done
		}
		_, _ = out.Write(t.answer) // Flush reports it
		failed = failed || t.failed
		if len(order) == 0 {
			flush()
		}
		bar.advance(t.size, t.failed)
	}
	bar.finish()
	if err := errors.Join(out.Flush(), readErr); err != nil || !failed {
		return err
	}
	return exitRefused
}

// read calls start with each line that is not blank.
func (p *pipeline) read(ctx context.Context, in io.Reader, start func(*task)) error {
	r := bufio.NewReaderSize(textenc.NewReader(in), 256<<10)
	// last has the latest job on each folder, by the hash of its name. Folders
	// that share a slot only wait for each other, and the memory stays constant.
	var last [1024]chan struct{}
	for number := 1; ctx.Err() == nil; number++ {
		line, whole, err := lines.Read(r, nil, p.maxLineBytes)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case whole && len(bytes.TrimSpace(line)) == 0:
			continue
		}
		t := &task{number: number, size: len(line), line: line, whole: whole, done: make(chan struct{})}
		if root, ok := rootOf(line); ok {
			slot := &last[crc32.ChecksumIEEE([]byte(root))%uint32(len(last))]
			t.after, *slot = *slot, t.done
		}
		start(t)
	}
	return ctx.Err()
}
