package apply

import (
	"github.com/editblock/editblock/apply/internal/planner"
	"github.com/editblock/editblock/edit"
)

// A Trial places edits one at a time, as a reply streams in, so that a doomed
// generation can be stopped early. It is for one goroutine at a time.
type Trial struct {
	job   planner.Job
	trial *planner.Trial
}

// NewTrial returns a trial that has seen no edits.
func (r *Root) NewTrial(opts Options) (*Trial, error) {
	job, err := r.newJob(nil, opts)
	if err != nil {
		return nil, err
	}
	t := &Trial{job: job}
	t.Reset()
	return t, nil
}

// Add places one more edit, and returns what it changes. If it does not fit, the
// error is an *[edit.Conflict]. Later edits may still settle an AmbiguousMatch or
// a PartialFile, so only a plan of the whole reply has the last word on those.
func (t *Trial) Add(e edit.Edit) ([]Placed, error) {
	plan, err := t.trial.Add(e)
	if err != nil {
		return nil, err
	}
	if len(plan.Conflicts) > 0 {
		return nil, &plan.Conflicts[0]
	}
	return placedOf(plan), nil
}

// Try is Add with all that there is to say. The plan is only to be looked at: it holds what this edit
// does, and its Files are those that the edit has changed, with all that the trial has done to them.
func (t *Trial) Try(e edit.Edit) (*Plan, error) {
	made, err := t.trial.Add(e)
	if err != nil {
		return nil, err
	}
	files := changesOf(t.trial.LastChanges())
	return &Plan{Edits: placedOf(made), Files: files, Conflicts: made.Conflicts, Questions: made.Questions}, nil
}

// Reset forgets the edits so far, as when a stream withdraws them.
func (t *Trial) Reset() { t.trial = planner.NewTrial(t.job) }
