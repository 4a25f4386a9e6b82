package editblock

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/parse"
)

var errNoRoot = errors.New("the editor has no root")

// An Editor applies replies to one root. It is safe for concurrent use: writers
// take turns, and each plans against what the one before has left.
type Editor struct {
	Root    *apply.Root
	Options Options
}

// Apply applies a reply, which is raw text or an API response.
//
// The error is nil only if the files are as the reply says, or in a dry run would
// be. With [ErrRefused] or [ErrNoEdits] there is a report; with any other, none.
func (e Editor) Apply(ctx context.Context, reply string) (*Report, error) {
	began := time.Now()
	parsed, err := parse.Reply(reply, e.Options.Parse)
	if err != nil {
		return nil, err
	}
	return e.once(ctx, began, func(r *run) (*Report, error) { return r.apply(ctx, parsed) })
}

// ApplyParsed is Apply for a reply that is parsed already, such as a stream's.
func (e Editor) ApplyParsed(ctx context.Context, parsed *parse.Result) (*Report, error) {
	return e.once(ctx, time.Now(), func(r *run) (*Report, error) { return r.apply(ctx, parsed) })
}

// once does one job in a run of its own.
func (e Editor) once(ctx context.Context, began time.Time, job func(*run) (*Report, error)) (*Report, error) {
	var report *Report
	r, err := e.start(ctx)
	if err != nil {
		report, err = refusal(err)
	} else {
		defer r.close()
		report, err = job(r)
	}
	if err != nil {
		return nil, err
	}
	report.Advisories = append(report.Advisories, r.notes()...)
	report.Meta.ServerMs = time.Since(began).Milliseconds()
	return report, report.Err()
}

// A run is one or more transactions under one lock, which one undo takes back.
type run struct {
	Options
	root *apply.Root
	// session is nil in a dry run, unless root is a rehearsal.
	session *apply.Session
	// rehearsed are the plans that a scratch copy must have before the next.
	rehearsed []*apply.Plan
}

// planOptions adds to Plan what follows from the choice of formats.
func (o Options) planOptions() apply.Options {
	o.Plan.WholeFiles = o.Plan.WholeFiles || slices.Equal(o.Parse.Only, []string{shown.WholeFileName})
	if len(o.Parse.Only) > 0 && !slices.Contains(o.Parse.Only, string(edit.Snippet)) {
		o.Plan.NoSnippets = true
	}
	return o.Plan
}

func (e Editor) start(ctx context.Context) (r *run, err error) {
	r = &run{Options: e.Options, root: e.Root}
	r.Plan = r.planOptions()
	switch {
	case r.root == nil:
		err = errNoRoot
	case r.Verify != nil && r.root.Dir() == "":
		err = errors.New("only a root on disk can be verified")
	case !r.DryRun:
		r.session, err = r.root.Begin(ctx)
	}
	return r, err
}

func (r *run) close() {
	if r.session != nil {
		_ = r.session.Close() // the work is done, and the lock goes with the process at the latest
	}
}

// notes returns, once, what the run did on its own account.
func (r *run) notes() (notes []string) {
	if r.session == nil {
		return nil
	}
	if files := r.session.Recovered; len(files) > 0 {
		notes, r.session.Recovered = append(notes, rolledBack(files)), nil
	}
	if dropped := r.session.TakeDropped(); dropped != "" {
		notes = append(notes, dropped)
	}
	return notes
}

func (r *run) apply(ctx context.Context, parsed *parse.Result) (*Report, error) {
	plan, err := r.root.Plan(ctx, parsed.Edits, r.Plan)
	var first *Report
	for ; plan != nil && err == nil; plan, err = plan.Alternative(ctx) {
		report := newReport(plan)
		explainFilters(report.Conflicts, r.Plan.Base)
		plan.Ignored = mergeIgnored(parsed.Ignored, plan.Ignored) // all of it, for Approve
		report.Ignored = plan.Ignored
		if r.Strict && report.refuseUnplaced() {
			report.conclude(parsed.Edits)
			return report, nil
		}
		if report.Status, err = r.attempt(ctx, plan, report); err != nil {
			return nil, err
		}
		r.hideValues(report)
		edits := parsed.Edits
		if plan.NoEdits {
			edits = nil // the files showed that none of them is an edit
		}
		report.conclude(edits)
		if report.Status != WouldFail {
			return report, nil
		}
		first = cmp.Or(first, report)
	}
	return first, err
}

// explainFilters rewords the conflicts in files that the base has only as a filter of git has stored them.
func explainFilters(conflicts []edit.Conflict, base fs.FS) {
	const maxFiles = 20 // each costs a process
	commit, ok := base.(interface{ Filter(name string) string })
	if !ok {
		return
	}
	filters := make(map[string]string)
	for i, c := range conflicts {
		if _, known := filters[c.File]; !known && len(filters) < maxFiles && c.File != "" {
			filters[c.File] = commit.Filter(c.File)
		}
		if filter := filters[c.File]; filter != "" {
			conflicts[i].Message += "; git stores this file through the filter " + filter + ", so the base may lack its text"
			conflicts[i].Hint = "apply the edits to this file with no base"
		}
	}
}

// mergeIgnored lists what parsing and planning ignored, in the reply's order.
func mergeIgnored(parsed, planned []edit.Ignored) []edit.Ignored {
	all := append(append([]edit.Ignored{}, parsed...), planned...)
	if len(planned) > 0 {
		slices.SortStableFunc(all, func(a, b edit.Ignored) int { return cmp.Compare(a.ReplyLine, b.ReplyLine) })
	}
	return all
}

// attempt takes a plan through the checks, the approval and the commit.
func (r *run) attempt(ctx context.Context, plan *apply.Plan, report *Report) (Status, error) {
	switch {
	case len(plan.Conflicts) > 0 && !plan.Partial:
		return Conflicts, nil
	case len(plan.Files) == 0:
		return Unchanged, nil
	}
	if err := r.check(ctx, report); err != nil || len(report.WouldBeDiagnostics) > 0 {
		return WouldFail, err
	}
	if r.Approve != nil && !r.DryRun {
		if approved, err := r.Approve(ctx, plan); err != nil || !approved {
			return Declined, err
		}
	}
	err := r.commit(ctx, plan)
	if failed, ok := errors.AsType[*verifyError](err); ok {
		report.WouldBeDiagnostics = failed.diagnostics
		return WouldFail, nil
	}
	if stale, ok := errors.AsType[edit.Conflicts](err); ok {
		report.Conflicts = append(report.Conflicts, stale...)
		return Conflicts, nil
	}
	report.Written = !r.DryRun
	switch {
	case plan.Partial:
		return Partial, err
	case r.DryRun:
		return Ready, err
	}
	return Applied, err
}

func (r *run) commit(ctx context.Context, plan *apply.Plan) error {
	opts := apply.CommitOptions{NoSync: r.NoSync}
	switch {
	case r.Verify != nil && r.DryRun:
		if err := r.verifyCopy(ctx, plan); err != nil {
			return err
		}
		r.rehearsed = append(r.rehearsed, plan)
	case r.Verify != nil:
		opts.Verify = func(ctx context.Context) error { return r.verify(ctx, r.root.Dir()) }
	}
	if r.session == nil {
		return nil
	}
	return r.session.Commit(ctx, plan, opts)
}
