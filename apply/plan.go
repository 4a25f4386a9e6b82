package apply

import (
	"cmp"
	"context"
	"slices"

	"github.com/editblock/editblock/apply/internal/answer"
	"github.com/editblock/editblock/apply/internal/correct"
	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/planner"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/iofs"
)

// A Plan is what some edits would do to a root. Its lists are never nil.
type Plan struct {
	// Edits are those that fit and change something.
	Edits []Placed
	// Files are the changed files whose edits all fit.
	Files     []Change
	Conflicts []edit.Conflict
	// Questions are about those of the conflicts that an answer settles.
	Questions []edit.Question
	// Partial says that a commit writes Files although there are conflicts.
	Partial bool
	// Ignored are the edits that the files show to be none, such as quotations.
	Ignored []edit.Ignored
	// NoEdits says that the files show all of the edits to be none.
	NoEdits bool
	// Corrected says each repair, and each edit that changes nothing.
	Corrected []string
	// Repairs has the same as data.
	Repairs    []edit.Repair
	Advisories []string

	entries []journal.Entry
	// others are the readings that are left to try.
	others []correct.Corrector
	job    *planner.Job
}

func emptyPlan() *Plan {
	return &Plan{
		Edits: []Placed{}, Files: []Change{}, Conflicts: []edit.Conflict{}, Questions: []edit.Question{},
		Ignored: []edit.Ignored{}, Corrected: []string{}, Repairs: []edit.Repair{}, Advisories: []string{},
	}
}

// Placed is an edit that has found its place.
type Placed struct {
	File string `json:"file"`
	// NewFile is where a rename or a copy leads.
	NewFile   string    `json:"newFile,omitempty"`
	Type      edit.Type `json:"type"`
	Format    string    `json:"format"`
	ReplyLine int       `json:"replyLine"`
	// StartLine and EndLine span the changed lines, as earlier edits left the
	// file. For an insertion, both are the first new line; with no lines, 0.
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
	// Before and After are these whole lines, with LF between them.
	Before string `json:"before"`
	After  string `json:"after"`
	// Lines counts the changed lines; a replaced one counts once.
	Lines int `json:"lineCount"`
	// Found and Replaced count the occurrences of a literal text or a pattern.
	Found    int `json:"found,omitempty"`
	Replaced int `json:"replaced,omitempty"`
	// Text is all of the file as this edit leaves it, or as it was deleted. It needs [Options.Stepwise].
	Text string `json:"-"`
}

// Plan works out what the edits do, in order, and writes nothing. Edits that do
// not fit are conflicts of the plan; the error is for bad options or answers, and failed reads.
func (r *Root) Plan(ctx context.Context, edits []edit.Edit, opts Options) (*Plan, error) {
	job, err := r.newJob(edits, opts)
	if err != nil {
		return nil, err
	}
	plan, err := makePlan(ctx, &job, correct.Corrector{})
	if err != nil {
		return nil, err
	}
	if !opts.Exact {
		plan.others = correct.Alternatives(edits)
	}
	if !slices.ContainsFunc(plan.Conflicts, func(c edit.Conflict) bool { return c.Kind == edit.PositionOutOfRange }) {
		return plan, nil
	}
	other, err := plan.Alternative(ctx)
	if other == nil && err == nil {
		return plan, nil
	}
	return other, err
}

// Alternative returns the next plan with no conflicts that reads the edits in
// another way, or nil. Only Correctable line ranges have other readings, and
// they are worth trying when a plan fails a check.
func (p *Plan) Alternative(ctx context.Context) (*Plan, error) {
	for i, corrector := range p.others {
		other, err := makePlan(ctx, p.job, corrector)
		if err != nil {
			return nil, err
		}
		if len(other.Conflicts) == 0 && !slices.Equal(other.Files, p.Files) {
			other.others = p.others[i+1:]
			return other, nil
		}
	}
	return nil, nil
}

func (r *Root) newJob(edits []edit.Edit, opts Options) (planner.Job, error) {
	config, err := r.treeConfig(opts)
	if err = cmp.Or(err, opts.Validate()); err != nil {
		return planner.Job{}, err
	}
	job := planner.Job{Tree: config, Edits: edits, RegexTime: planner.MaxRegexTime}
	job.Options = planner.Options{
		Exact: opts.Exact, AllowOmissions: opts.AllowOmissions, WholeFiles: opts.WholeFiles,
		NoSnippets: opts.NoSnippets || opts.Exact, Partial: opts.Partial, Stepwise: opts.Stepwise,
	}
	job.Options.Answers, _ = answer.Parse(opts.Answers) // they have been validated
	for _, e := range opts.Expect {
		job.Options.Expect = append(job.Options.Expect, planner.Expectation(e))
	}
	if opts.Base != nil {
		return job.WithBase(iofs.Afero(opts.Base)), nil
	}
	return job, nil
}

func makePlan(ctx context.Context, job *planner.Job, corrector correct.Corrector) (*Plan, error) {
	made, err := job.Plan(ctx, corrector)
	if err != nil {
		return nil, err
	}
	plan := emptyPlan()
	plan.job, plan.Partial, plan.NoEdits = job, made.Partial, made.NoEdits
	plan.Edits, plan.Files = placedOf(made), changesOf(made.Changes)
	plan.Conflicts = append(plan.Conflicts, made.Conflicts...)
	plan.Questions = append(plan.Questions, made.Questions...)
	plan.Ignored = append(plan.Ignored, made.Ignored...)
	plan.Corrected = append(plan.Corrected, made.Corrected...)
	plan.Repairs = append(plan.Repairs, made.Repairs...)
	plan.Advisories = append(plan.Advisories, made.Advisories...)
	plan.adviseOfRuns()
	if len(made.Conflicts) == 0 || made.Partial {
		for _, c := range made.Changes {
			plan.entries = append(plan.entries, c.Entry)
		}
	}
	return plan, nil
}

func placedOf(plan *planner.Plan) []Placed {
	list := make([]Placed, len(plan.Edits))
	for i, placed := range plan.Edits {
		list[i] = Placed(placed)
	}
	return list
}
