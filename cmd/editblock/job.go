package main

import (
	"bytes"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"github.com/segmentio/encoding/json"
	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
)

// A batch runs jobs with the same options.
type batch struct {
	base editblock.Editor
	// longest is how many bytes a job's line may have.
	longest int
}

type job struct {
	ID    json.RawMessage `json:"id"`
	Reply json.RawMessage `json:"reply"`
	Root  *string         `json:"root"`
	Files map[string]text `json:"files"`
}

type jobReport struct {
	ID json.RawMessage `json:"id"`
	editblock.Report
	// Result has the text of each changed file of a job in memory, or null for one that is gone.
	Result *map[string]*string `json:"result,omitempty"`
}

type jobError struct {
	ID     json.RawMessage `json:"id"`
	Status string          `json:"status"`
	Line   int             `json:"line"`
	Error  string          `json:"error"`
}

// overflows reports whether a line might nest deeply enough to overflow the quick
// decoder's stack. The standard one has a limit, and judges those with many brackets.
func overflows(line []byte) bool {
	return bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) > 10_000 && !stdjson.Valid(line)
}

func (j *job) decode(line []byte) error {
	if overflows(line) {
		return errors.New("it is not valid JSON, or nests too deeply")
	}
	rest, err := json.Parse(line, j, json.DontCopyRawMessage)
	if err == nil && len(rest) > 0 {
		return errors.New("more follows on its line")
	}
	return err
}

// rootOf returns the folder that a job edits, if it edits one.
func rootOf(line []byte) (string, bool) {
	var j struct{ Root *string }
	if !bytes.Contains(line, []byte(`"root"`)) || overflows(line) || json.Unmarshal(line, &j) != nil || j.Root == nil {
		return "", false
	}
	return path.Clean(*j.Root), true
}

func (b *batch) answer(ctx context.Context, t *task) {
	if t.after != nil {
		<-t.after
	}
	var j job
	var report jobReport
	err := j.decode(t.line)
	switch {
	case !t.whole:
		err = fmt.Errorf("it is longer than %d bytes; raise the limit with --max-reply-bytes or --max-file-bytes", b.longest)
	case err != nil:
		err = fmt.Errorf(`it is not a job such as {"id": "1", "reply": "…", "files": {"path": "text"}}: %w`, err)
	default:
		report, err = b.perform(ctx, j)
	}
	if len(j.ID) == 0 {
		j.ID = json.RawMessage("null")
	}
	if t.line, t.failed, report.ID = nil, err != nil, j.ID; report.Status != "" {
		t.answer = render.AppendJSON(make([]byte, 0, t.size+2048), report)
	} else {
		t.answer = render.JSON(jobError{j.ID, "error", t.number, fmt.Sprintf("line %d: %v", t.number, err)})
	}
}

func (b *batch) perform(ctx context.Context, j job) (answer jobReport, err error) {
	var reply text
	editor := b.base
	switch {
	case len(j.Reply) > 0 && (j.Reply[0] == '{' || j.Reply[0] == '['):
		reply = text(j.Reply)
	case len(j.Reply) == 0 || j.Reply[0] != '"' || reply.UnmarshalJSON(j.Reply) != nil:
		return answer, errors.New(`"reply" must be a string or an API response`)
	}
	switch {
	case (j.Root == nil) == (j.Files == nil):
		return answer, errors.New(`a job needs either "root" or "files"`)
	case j.Root != nil:
		if editor.Root, err = openBelow(b.base.Root, *j.Root); err != nil {
			return answer, err
		}
		defer func() { _ = editor.Root.Close() }() // it only holds a folder open
	default:
		if editor.Root, err = inMemory(j.Files); err != nil {
			return answer, err
		}
	}
	report, err := editor.Apply(ctx, string(reply))
	if report == nil {
		return answer, err
	}
	if answer.Report = *report; j.Files != nil {
		answer.Result = new(resultOf(report))
	}
	return answer, err
}

func resultOf(report *editblock.Report) map[string]*string {
	result := make(map[string]*string)
	if !render.Done(report) {
		return result
	}
	for _, f := range report.Files {
		if result[f.Path] = &f.New; f.Action == apply.Delete {
			result[f.Path] = nil
		} else if f.From != "" {
			result[f.From] = nil
		}
	}
	return result
}

// openBelow opens a folder that must be inside top, through links too, and outside .git.
func openBelow(top *apply.Root, name string) (*apply.Root, error) {
	if _, err := top.ReadDir(name, apply.Options{}); err != nil {
		return nil, fmt.Errorf("its root cannot be used: %w", err)
	}
	if !filepath.IsAbs(name) {
		name = top.Dir() + string(filepath.Separator) + name
	}
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	return apply.OpenRoot(name, apply.RootOptions{})
}

func inMemory(files map[string]text) (*apply.Root, error) {
	memory := afero.NewMemMapFs()
	for name, content := range files {
		if !filepath.IsLocal(name) || path.Clean(name) == "." {
			return nil, fmt.Errorf("the file name %q is not a path below the root", name)
		}
		if err := afero.WriteFile(memory, path.Clean(name), []byte(content), 0o644); err != nil {
			return nil, err
		}
	}
	return apply.NewRoot(memory, nil).Rehearsal(), nil // nobody reads the files back
}
