// Package batch turns a job into a report. A job is a reply with the files to
// apply it to: in memory, in a folder, or in a commit of a git repository.
//
// It is the engine of "editblock batch" and of the packages for other languages.
// It starts no process, so it also runs in WebAssembly.
package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse/transcript"
)

// ErrInvalidJob is in the errors for which the job alone is to blame, such as an
// unknown option. It is not in those of a missing folder, a failed read or an API's error body.
var ErrInvalidJob = errors.New("the job is invalid")

// An invalidError adds ErrInvalidJob to an error, and keeps its message.
type invalidError struct{ error }

func (e invalidError) Unwrap() []error { return []error{ErrInvalidJob, e.error} }

// A Runner runs jobs. It is safe for concurrent use, and its zero value runs those that bring their files.
type Runner struct {
	// Options hold for every job, unless the job's own replace them. Their patterns read
	// from Root, and no job can open what they close.
	Options editblock.Options
	// Check serves the jobs that ask for a check, if Options has none for all.
	Check func(ctx context.Context, path, before, after string) ([]edit.Diagnostic, bool, error)
	// Diff adds the diff to every report.
	Diff bool
	// Root holds the folders that jobs name. No job can leave it.
	Root *apply.Root
	// OpenCommit returns the files of a revision of the repository in the folder
	// dir, which is an absolute path. The revision is a job's text, unchecked.
	// If the result has a method Prefix() string, that is the path of dir from the top
	// of the repository, and the paths in a diff of the commit start with it.
	// If it has Submodule(path string) string, paths for which that is not "" are refused.
	OpenCommit func(ctx context.Context, dir, revision string) (fs.FS, error)
}

// A Report says what became of a job.
type Report struct {
	ID json.RawMessage `json:"id"`
	editblock.Report
	// Result has the text of each changed file, or nil for one that is gone. It
	// is empty after a refusal, and nil for a job that does not run in memory.
	Result *map[string]*string `json:"result,omitempty"`
}

// Run runs one job. A refusal is a report, as is a reply with no edits; the
// error is for a job that cannot be run.
func (r Runner) Run(ctx context.Context, job Job) (*Report, error) {
	if job.Call != nil {
		return nil, invalidError{errors.New("the job is a tool's call, and has no reply")}
	}
	editor, commit, err := r.editor(ctx, job)
	if err != nil {
		return nil, err
	}
	defer func() { _ = editor.Root.Close() }() // it only holds a folder open
	outcome, err := applyOutsideSubmodules(ctx, editor, job.Reply, commit)
	if errors.Is(err, transcript.ErrUnknownShape) {
		if !job.Options.AllowAnyJSON {
			return nil, invalidError{err}
		}
		outcome, err = editor.Apply(ctx, "") // the parser has searched it for edits, and found none
	}
	if errors.Is(err, apply.ErrBadAnswer) {
		return nil, invalidError{err}
	}
	if outcome == nil {
		return nil, err
	}
	report := &Report{ID: job.ID, Report: *outcome}
	if job.Root == "" && *cmp.Or(job.Options.Result, new(true)) {
		report.Result = new(resultOf(outcome))
		report.warnOfEncodings()
	}
	if *cmp.Or(job.Options.Diff, new(r.Diff || job.Commit != "")) {
		prefix := ""
		if folder, ok := commit.(interface{ Prefix() string }); ok {
			prefix = folder.Prefix()
		}
		report.attachDiff(prefix)
	}
	return report, nil
}

// Editor returns what a job would run on, for a preview or a tool's call. The caller closes its Root.
func (r Runner) Editor(ctx context.Context, job Job) (editblock.Editor, error) {
	editor, _, err := r.editor(ctx, job)
	return editor, err
}

// editor also returns the files of a job's commit.
func (r Runner) editor(ctx context.Context, job Job) (e editblock.Editor, commit fs.FS, err error) {
	if e.Options, err = job.Options.over(r.Options); err != nil {
		return e, nil, invalidError{err}
	}
	if job.Options.Check && e.Options.Check == nil {
		if e.Options.Check = r.Check; r.Check == nil {
			return e, nil, errors.New("syntax cannot be checked here")
		}
	}
	plan := &e.Options.Plan
	if job.Options.Base != "" {
		if plan.Base, err = r.openBase(ctx, job); err != nil {
			return e, nil, err
		}
	}
	if e.Root, commit, err = r.open(ctx, job, &plan.Outer); err != nil {
		return e, nil, err
	}
	if err := e.Root.Validate(*plan); err != nil {
		return e, nil, invalidError{errors.Join(err, e.Root.Close())}
	}
	return e, commit, nil
}

// attachDiff puts a folder before the paths of the diff. Git takes them from
// the top of the repository, in whichever folder it runs.
func (r *Report) attachDiff(folder string) {
	fromTop := r.Report
	fromTop.Files = slices.Clone(r.Files)
	for i, file := range r.Files {
		fromTop.Files[i].Path = path.Join(folder, file.Path)
		if file.From != "" {
			fromTop.Files[i].From = path.Join(folder, file.From)
		}
	}
	fromTop.AttachDiff()
	r.Patch = fromTop.Patch
}

func (r *Report) warnOfEncodings() {
	for _, file := range r.Files {
		text := (*r.Result)[file.Path]
		if text != nil && !utf8.ValidString(*text) {
			const problem = `: it is not UTF-8, so in JSON only "diff" has its exact bytes, and "result" does not`
			r.Advisories = append(r.Advisories, file.Path+problem)
		}
	}
}

func resultOf(report *editblock.Report) map[string]*string {
	result := make(map[string]*string)
	if report.Err() != nil && report.Status != editblock.Partial {
		return result
	}
	for _, file := range report.Files {
		result[file.Path] = &file.New
		switch file.Action {
		case apply.Delete:
			result[file.Path] = nil
		case apply.Rename:
			result[file.From] = nil
		}
	}
	return result
}
