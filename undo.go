package editblock

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/scratch"
)

// Undo takes back the last transaction on the root, or the last replay. With an
// empty history, the status is [NoEdits].
func (e Editor) Undo(ctx context.Context) (*Report, error) { return e.undo(ctx, false) }

// ForceUndo is Undo over later changes. It saves those first, and the advisories say where.
func (e Editor) ForceUndo(ctx context.Context) (*Report, error) { return e.undo(ctx, true) }

func (e Editor) undo(ctx context.Context, force bool) (*Report, error) {
	opts := apply.UndoOptions{NoSync: e.Options.NoSync, DryRun: e.Options.DryRun, Force: force}
	return e.once(ctx, time.Now(), func(r *run) (_ *Report, err error) {
		if opts.DryRun {
			// Even to read the history takes a session, but this one rolls nothing back.
			if r.session, err = r.root.Inspect(ctx); err != nil {
				return nil, err
			}
		}
		plan, err := r.session.Undo(ctx, opts)
		switch {
		case errors.Is(err, apply.ErrNothingToUndo):
			return restored(NoEdits, "There is nothing to undo", &apply.Plan{}), nil
		case err != nil:
			return refusal(err)
		case len(plan.Files) == 0 && !opts.DryRun:
			return restored(Unchanged, "The step is undone, with no file to restore", plan), nil
		case opts.DryRun:
			return restored(Ready, "Would restore "+phrase.Count(len(plan.Files), "file"), plan), nil
		}
		return restored(Applied, "Restored "+phrase.Count(len(plan.Files), "file"), plan), nil
	})
}

// Recover rolls back an interrupted transaction, as every write does first. The
// status is [Applied] if there was one, and else [Unchanged]. It also removes the
// scratch copies that killed dry runs have left.
func (e Editor) Recover(ctx context.Context, opts apply.RecoverOptions) (*Report, error) {
	if e.Root == nil {
		return nil, errNoRoot
	}
	scratch.Sweep()
	paths, err := e.Root.Recover(ctx, opts)
	if err != nil {
		report, err := refusal(err)
		if err != nil {
			return nil, err
		}
		return report, report.Err()
	}
	if len(paths) == 0 {
		return restored(Unchanged, "No transaction was interrupted", &apply.Plan{}), nil
	}
	return restored(Applied, rolledBack(paths), &apply.Plan{}), nil
}

func restored(status Status, summary string, plan *apply.Plan) *Report {
	r := newReport(plan)
	r.Status, r.Written, r.Summary = status, status == Applied, summary
	for _, f := range plan.Files {
		for _, c := range linediff.Changes(lines.Split(f.Old), lines.Split(f.New)) {
			r.Risk.LineCount += c.Size()
		}
	}
	r.Risk = assess(r)
	return r
}

func rolledBack(paths []string) string {
	names := phrase.Clip(strings.Join(paths, ", "), 300)
	return "Rolled back an interrupted transaction of " + phrase.Count(len(paths), "file") + ": " + names
}
