// Package planner runs the edits of one reply against a tree in memory.
//
// It holds the loop over the edits and what spans them: which file an edit
// means, the sections of a diff, repeated edits, and the judging of readings.
// Package place says what one edit does to one text, and hint words a refusal.
package planner

import (
	"context"
	"slices"
	"time"

	"github.com/editblock/editblock/apply/internal/answer"
	"github.com/editblock/editblock/apply/internal/correct"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
)

// Options adjust planning, as those of package apply do.
type Options struct {
	Exact, AllowOmissions, WholeFiles, Partial, Stepwise bool
	// NoSnippets turns off the merging of code that shows only part of a file.
	NoSnippets bool
	Expect     []Expectation
	Answers    answer.Set
}

// An Expectation is the SHA-256, in hex, that a file must have.
type Expectation struct{ Path, Hash string }

// A Job is what a plan is made from.
type Job struct {
	Tree    worktree.Config
	Options Options
	Edits   []edit.Edit
	// RegexTime is how long patterns may still run, in all the readings of the job.
	RegexTime time.Duration
	// target is the job on the real tree, if Tree is a base.
	target *Job
}

// MaxRegexTime is the RegexTime of a new job.
const MaxRegexTime = 3 * time.Second

// A Plan is what a job's edits would do.
type Plan struct {
	// Edits are those that fit and change something.
	Edits []Placed
	// Changes are to the files whose edits all fit.
	Changes   []worktree.Change
	Conflicts []edit.Conflict
	Questions []edit.Question
	// Partial says that Changes may be written although there are conflicts.
	Partial bool
	// Ignored are the edits that the files show to be none, such as quotations.
	Ignored []edit.Ignored
	// NoEdits says that the files show all of the edits to be none.
	NoEdits    bool
	Corrected  []string
	Repairs    []edit.Repair
	Advisories []string
}

// Placed is an edit that has found its place. Package apply explains its fields.
type Placed struct {
	File, NewFile      string
	Type               edit.Type
	Format             string
	ReplyLine          int
	StartLine, EndLine int
	Before, After      string
	Lines              int
	Found, Replaced    int
	Text               string
}

// Plan works out what the edits do, in one reading of those that are
// Correctable. The error is for a failed read.
func (job *Job) Plan(ctx context.Context, corrector correct.Corrector) (*Plan, error) {
	skip := make([]bool, len(job.Edits))
	var conflicts []edit.Conflict
	var questions []edit.Question
	if err := job.checkAnswers(); err != nil {
		return nil, err
	}
	for {
		p := newPlanner(job, corrector, skip)
		if err := p.run(ctx); err != nil {
			return nil, err
		}
		if err := p.mergeIntoTarget(ctx); err != nil {
			return nil, err
		}
		fits := len(p.plan.Conflicts) == 0
		conflicts, questions = append(conflicts, p.plan.Conflicts...), append(questions, p.plan.Questions...)
		if !fits && job.Options.Partial && p.skipRefusedFiles() {
			continue // without those files, since the others may have leaned on them
		}
		p.plan.Conflicts, p.plan.Questions = conflicts, questions
		p.plan.NoEdits = p.plan.NoEdits && len(conflicts) == 0
		p.plan.Partial = fits && len(conflicts) > 0 && len(p.plan.Changes) > 0
		return p.plan, nil
	}
}

// A Trial places edits one at a time, with no knowledge of those to come.
type Trial struct{ planner *planner }

// NewTrial returns a trial of a job that has no edits yet.
func NewTrial(job Job) *Trial { return &Trial{newPlanner(&job, correct.Corrector{}, nil)} }

// Add places one more edit, and returns a plan that holds only what it does.
func (t *Trial) Add(e edit.Edit) (*Plan, error) {
	p := t.planner
	p.edits, p.skip, p.plan = append(p.edits, e), append(p.skip, false), new(Plan)
	p.names = append(p.names, "")
	p.repeats.groups, p.newLines, p.named, p.quoted = nil, nil, nil, nil // these were gathered from fewer edits
	return p.plan, p.step(len(p.edits) - 1)
}

// LastChanges returns the changes to the files that the latest edit has touched.
func (t *Trial) LastChanges() []worktree.Change {
	p := t.planner
	isOther := func(f *worktree.File) bool { return f.LastEdit != len(p.edits)-1 }
	return p.tree.Changes(slices.DeleteFunc(slices.Clone(p.tree.Files()), isOther))
}
