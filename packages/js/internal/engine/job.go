//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

// job reads a request that is a job's options.
func (t task) job() (batch.Job, error) {
	job, err := batch.Decode([]byte(`{"reply": "", "options": ` + string(t.request) + "}"))
	job.Reply = t.text
	return job, err
}

func parseOptions(job batch.Job) parse.Options {
	return parse.Options{Only: job.Options.Formats, File: job.Options.File}
}

func (t task) apply() (json.RawMessage, error) {
	job, err := t.job()
	if err != nil {
		return nil, err
	}
	if t.files.Type() == js.TypeFunction {
		var edits []edit.Edit
		// The runner judges a reply that cannot be parsed.
		if parsed, err := parse.Reply(job.Reply, parseOptions(job)); err == nil {
			edits = parsed.Edits
		}
		for _, answer := range job.Options.Answers {
			_, place, _ := strings.Cut(answer, "=") // one that places code by hand starts with a path
			edits = append(edits, edit.Edit{Path: place})
		}
		job.FS = newReaderFS(t.files, edits)
	} else {
		job.Files = make(map[string]string)
		for i := range t.files.Length() / 2 {
			job.Files[t.files.Index(2*i).String()] = t.files.Index(2*i + 1).String()
		}
	}
	report, err := batch.Runner{}.Run(context.Background(), job)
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
