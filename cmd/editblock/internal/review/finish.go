package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
)

// finish makes the real run. A failed check leaves a way back, so that no decision is lost.
func (r *review) finish(ctx context.Context) (*editblock.Report, error) {
	editor := r.editor
	editor.Options.Approve = r.approve
	report, err := r.run(ctx, editor, r.state)
	if report == nil || report.Status != editblock.WouldFail {
		return report, err
	}
	r.print("\n" + r.style.Remarks(&editblock.Report{
		Status: report.Status, Summary: report.Summary, WouldBeDiagnostics: report.WouldBeDiagnostics,
	}))
	if key, _ := r.ask(ctx, "Choose [q]uit or [b]ack: "); key == "b" {
		return nil, errBack
	}
	return report, err
}

// approve shows the summary, and asks for the last "y".
func (r *review) approve(ctx context.Context, plan *apply.Plan) (bool, error) {
	if err := r.checkDisk(); err != nil {
		return false, err
	}
	if !slices.Equal(plan.Edits, r.report.Edits) {
		return r.Confirm(ctx, plan) // a failed check has led to another reading
	}
	summary := apply.Plan{Files: plan.Files, Ignored: r.reword(plan.Ignored), Advisories: plan.Advisories}
	for _, text := range plan.Corrected {
		if line, note := r.noteOf(text); line < 0 {
			summary.Corrected = append(summary.Corrected, note)
		} else if r.decisions[line].taken == nil { // otherwise its step has shown it
			summary.Corrected = append(summary.Corrected, fmt.Sprintf("reply line %d: %s", line, note))
		}
	}
	r.print("\n" + r.style.Pending(&summary))
	for {
		switch key, err := r.ask(ctx, "Write these changes? [y]es, [n]o, [d]iff, [b]ack: "); {
		case err != nil || isYes(key):
			return err == nil, err
		case key == "n" || key == "q":
			return false, errQuit
		case key == "b":
			return false, errBack
		case key == "d":
			r.print(r.style.Diff(plan.Diff()))
		}
	}
}

// reword says of the skipped edits who left them out, and drops those that live on in text from the editor.
func (r *review) reword(ignored []edit.Ignored) []edit.Ignored {
	list := []edit.Ignored{}
	for _, part := range ignored {
		d := r.decisions[part.ReplyLine]
		if d.answer == edit.Skip {
			part.Reason = "you left it out"
		}
		if !d.absorbed {
			list = append(list, part)
		}
	}
	return slices.Compact(list)
}
