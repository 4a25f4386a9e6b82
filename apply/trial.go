package apply

import "github.com/editblock/editblock/edit"

// A Trial places edits one at a time, as a reply streams in, so that a doomed
// generation can be stopped early. It is for one goroutine at a time.
type Trial struct{ planner *planner }

// NewTrial returns a trial that has seen no edits.
func (r *Root) NewTrial(opts Options) (*Trial, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	return &Trial{newPlanner(&request{root: r, opts: opts}, reading{}, nil)}, nil
}

// Add places one more edit, and returns what it changes. If it does not fit, the
// error is an *[edit.Conflict]. Later edits may still settle an AmbiguousMatch or
// a PartialFile, so only a plan of the whole reply has the last word on those.
func (t *Trial) Add(e edit.Edit) ([]Placed, error) {
	p := t.planner
	p.edits, p.skip, p.plan, p.twins, p.newLines = append(p.edits, e), append(p.skip, false), emptyPlan(), nil, nil
	if err := p.step(len(p.edits) - 1); err != nil {
		return nil, err
	}
	if len(p.plan.Conflicts) > 0 {
		return nil, &p.plan.Conflicts[0]
	}
	return p.plan.Edits, nil
}

// Reset forgets the edits so far, as when a stream withdraws them.
func (t *Trial) Reset() {
	t.planner = newPlanner(&request{root: t.planner.root, opts: t.planner.opts}, reading{}, nil)
}
