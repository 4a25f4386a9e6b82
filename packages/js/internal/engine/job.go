//go:build js && wasm

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

// job reads a request that is a job with an empty reply.
func (t task) job() (batch.Job, error) {
	job, err := batch.Decode(t.request)
	job.Reply = t.text
	return job, err
}

// runner has what a job cannot give itself, which stands beside its options.
func (t task) runner() (batch.Runner, error) {
	var granted struct {
		AllowPrivate bool `json:"allowPrivate"`
	}
	runner := batch.Runner{Check: check.Syntax{}.Check}
	err := json.Unmarshal(t.request, &granted)
	runner.Options.Plan.AllowPrivate = granted.AllowPrivate
	return runner, err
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

func parseOptions(job batch.Job) parse.Options {
	return parse.Options{Only: job.Options.Formats, File: job.Options.File, Choice: *cmp.Or(job.Options.Choice, new(0))}
}

func (t task) apply() (json.RawMessage, error) {
	job, err := t.job()
	if err != nil {
		return nil, err
	}
	runner, err := t.runner()
	if err != nil {
		return nil, err
	}
	if reader := t.giveFiles(&job); reader != nil {
		// The runner judges a reply that cannot be parsed.
		if parsed, err := parse.Reply(job.Reply, parseOptions(job)); err == nil {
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
	job, err := t.job()
	if err != nil {
		return nil, err
	}
	parsed, err := parse.Reply(job.Reply, parseOptions(job))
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
