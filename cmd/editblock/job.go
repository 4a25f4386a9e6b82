package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/toolset"
)

// A jobError is the answer to a line that cannot be run.
type jobError struct {
	ID     json.RawMessage `json:"id"`
	Status string          `json:"status"`
	Line   int             `json:"line"`
	Error  string          `json:"error"`
	// Invalid says that the job alone is to blame.
	Invalid bool `json:"invalid,omitempty"`
}

func errorLineFor(id json.RawMessage, number int, err error) []byte {
	return render.JSON(jobError{
		ID: id, Status: "error", Line: number, Error: fmt.Sprintf("line %d: %v", number, err),
		Invalid: errors.Is(err, batch.ErrInvalidJob) || errors.Is(err, toolset.ErrUnknownTool) || errors.Is(err, apply.ErrBadAnswer),
	})
}

// rootOf returns the folder that a job edits, if it edits one.
func rootOf(line []byte) (string, bool) {
	if !bytes.Contains(line, []byte(`"root"`)) {
		return "", false
	}
	job, err := batch.Decode(line)
	return path.Clean(job.Root), err == nil && job.Root != ""
}

// answer runs a task's job, and fills in its line of output.
func (p *pipeline) answer(ctx context.Context, t *task) {
	if t.after != nil {
		<-t.after
	}
	job, err := batch.Decode(t.line)
	t.line = nil
	if !t.whole {
		err = p.tooLong()
	}
	if len(job.ID) == 0 {
		job.ID = json.RawMessage("null")
	}
	run := p.apply
	if job.Call != nil {
		run = p.call
	}
	if err == nil {
		t.answer, t.failed, err = run(ctx, job)
	}
	if err != nil {
		t.answer, t.failed = errorLineFor(job.ID, t.number, err), true
	}
}

func (p *pipeline) tooLong() error {
	return fmt.Errorf("it is longer than %d bytes; raise the limit with --max-reply-bytes or --max-file-bytes", p.maxLineBytes)
}

func (p *pipeline) apply(ctx context.Context, job batch.Job) (line []byte, failed bool, err error) {
	report, err := p.runner.Run(ctx, job)
	if err != nil {
		return nil, true, err
	}
	nameFlags(report.Conflicts)
	return render.JSON(report), report.Err() != nil, nil
}

func (p *pipeline) call(ctx context.Context, job batch.Job) (line []byte, failed bool, err error) {
	editor, err := p.runner.Editor(ctx, job)
	if err != nil {
		return nil, true, err
	}
	defer func() { _ = editor.Root.Close() }() // it only holds a folder open
	tools, err := toolset.New(editor, job.Call.Name)
	if err != nil {
		return nil, true, err
	}
	answer := tools[0].Call(ctx, json.RawMessage(job.Call.Arguments))
	return render.JSON(struct {
		ID     json.RawMessage `json:"id"`
		Answer json.RawMessage `json:"answer"`
	}{job.ID, answer.JSON}), answer.IsError, nil
}
