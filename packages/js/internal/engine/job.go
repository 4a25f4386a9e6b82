//go:build js && wasm

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

// job reads a request that is a job with an empty reply. What a job cannot
// give itself stands beside its options, and goes to the runner.
func (t task) job() (batch.Runner, batch.Job, error) {
	runner := batch.Runner{Check: check.Syntax{}.Check}
	job, err := batch.Decode(t.request)
	if err != nil {
		return runner, job, err
	}
	job.Reply = t.text
	var granted struct {
		AllowPrivate                          bool
		MaxReplyBytes, MaxFileBytes, MaxEdits int
	}
	err = json.Unmarshal(t.request, &granted)
	runner.Options.Plan = apply.Options{AllowPrivate: granted.AllowPrivate, MaxFileBytes: granted.MaxFileBytes}
	runner.Options.Parse = parse.Options{
		Only: job.Options.Formats, File: job.Options.File, Choice: *cmp.Or(job.Options.Choice, new(0)),
		MaxReplyBytes: granted.MaxReplyBytes, MaxEdits: granted.MaxEdits,
	}
	return runner, job, err
}

// giveFiles puts the task's files in a job, and returns them if they come from a reader.
func (t task) giveFiles(job *batch.Job) *readerFS {
	if t.files.Type() != js.TypeFunction {
		job.Files = make(map[string]string)
		for i := range t.files.Length() / 2 {
			job.Files[t.files.Index(2*i).String()] = t.files.Index(2*i + 1).String()
		}
		return nil
	}
	reader := newReaderFS(t.files)
	for _, answer := range job.Options.Answers {
		_, place, _ := strings.Cut(answer, "=") // one that places code by hand starts with a path
		reader.expect(edit.Edit{Path: place})
	}
	job.FS = reader
	return reader
}

func (t task) apply() (json.RawMessage, error) {
	runner, job, err := t.job()
	if err != nil {
		return nil, err
	}
	if reader := t.giveFiles(&job); reader != nil {
		// The runner judges a reply that cannot be parsed.
		if parsed, err := parse.Reply(job.Reply, runner.Options.Parse); err == nil {
			reader.expect(parsed.Edits...)
		}
	}
	report, err := runner.Run(context.Background(), job)
	if err != nil {
		return nil, err
	}
	return json.Marshal(report)
}

// parse lists the format and the file of each edit in a reply.
func (t task) parse() (json.RawMessage, error) {
	runner, job, err := t.job()
	if err != nil {
		return nil, err
	}
	parsed, err := parse.Reply(job.Reply, runner.Options.Parse)
	if err != nil {
		return nil, err
	}
	type target struct {
		Format string `json:"format"`
		Path   string `json:"path"`
	}
	targets := make([]target, len(parsed.Edits))
	for i, e := range parsed.Edits {
		targets[i] = target{e.Format, e.Path}
	}
	return json.Marshal(targets)
}
