package editblock

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

// Status is the outcome of a reply.
type Status string

// The outcomes. The first three are successes.
const (
	Applied   Status = "applied"    // the files were written
	Ready     Status = "ready"      // a dry run found that they would be
	Unchanged Status = "unchanged"  // the files are as the reply says already
	Conflicts Status = "conflicts"  // an edit does not fit
	WouldFail Status = "would-fail" // the edits fit, and a check failed
	Partial   Status = "partial"    // only the files whose edits all fit were written
	Declined  Status = "declined"   // the approval was not given
	NoEdits   Status = "no-edits"   // the reply holds none
)

// A Report says what became of a reply. Its lists are never nil.
type Report struct {
	// Turn counts a replay's assistant turns from 1, and is 0 elsewhere.
	Turn    int    `json:"turn,omitempty"`
	Status  Status `json:"status"`
	Written bool   `json:"written"`
	Summary string `json:"summary"`
	// Edits and Files are those that fit, whether or not they were written.
	Edits     []apply.Placed  `json:"edits"`
	Files     []apply.Change  `json:"files"`
	Conflicts []edit.Conflict `json:"conflicts"`
	// Questions are about those of the conflicts that an answer settles. See apply.Options.Answers.
	Questions []edit.Question `json:"questions"`
	// Corrected says each repair, and each edit that changes nothing.
	Corrected []string `json:"corrected"`
	// Repairs has the same as data. One sentence may stand for several.
	Repairs            []edit.Repair     `json:"repairs"`
	Ignored            []edit.Ignored    `json:"ignored"`
	Advisories         []string          `json:"advisories"`
	WouldBeDiagnostics []edit.Diagnostic `json:"wouldBeDiagnostics"`
	Risk               Risk              `json:"risk"`
	// Feedback is text to send back to the model, or "" after a success.
	Feedback string `json:"feedback"`
	Meta     Meta   `json:"meta"`
	// SkippedCommands counts the shell commands of a replay's turn that may have changed files.
	SkippedCommands int `json:"-"`
	// Patch is nil until [Report.AttachDiff] sets it.
	Patch *string `json:"diff,omitempty"`
}

// Meta is about the run, not the reply.
type Meta struct {
	// ServerMs is how many milliseconds the work took.
	ServerMs int64 `json:"serverMs"`
}

func newReport(plan *apply.Plan) *Report {
	return &Report{
		Edits: orEmpty(plan.Edits), Files: orEmpty(plan.Files), Conflicts: orEmpty(plan.Conflicts),
		Questions: orEmpty(plan.Questions), Corrected: orEmpty(plan.Corrected), Repairs: orEmpty(plan.Repairs),
		Advisories: orEmpty(plan.Advisories), Ignored: []edit.Ignored{}, WouldBeDiagnostics: []edit.Diagnostic{},
	}
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// refusal makes a report of an error that holds conflicts, and returns any other.
func refusal(err error) (*Report, error) {
	conflicts, ok := errors.AsType[edit.Conflicts](err)
	if !ok {
		return nil, err
	}
	r := newReport(&apply.Plan{Conflicts: conflicts})
	r.Status, r.Risk = Conflicts, assess(r)
	r.Summary = phrase.Count(len(conflicts), "file") + " changed meanwhile; nothing was written"
	if errors.Is(err, apply.ErrInterrupted) {
		r.Summary = apply.ErrInterrupted.Error() + ", and " + r.Summary
	}
	return r, nil
}

// conclude fills in what follows from the status.
func (r *Report) conclude(edits []edit.Edit) {
	if len(edits) == 0 && len(r.Conflicts) == 0 {
		r.Status = NoEdits
	}
	if r.Status == Unchanged {
		r.Edits = []apply.Placed{}
	}
	r.Risk = assess(r)
	r.Summary, r.Feedback = r.summary(edits), r.feedback()
}

func (r *Report) summary(edits []edit.Edit) string {
	work := fmt.Sprintf("%s (%s affected)", phrase.Count(len(r.Edits), "edit"), phrase.Count(r.Risk.LineCount, "line"))
	if len(r.Files) > 1 {
		work += " in " + phrase.Count(len(r.Files), "file")
	}
	switch r.Status {
	case Applied:
		return "Applied " + work
	case Ready:
		return "Would apply " + work
	case Unchanged:
		if len(r.Corrected) == 0 && len(r.Ignored) >= len(edits) {
			return "Nothing to apply: every edit was left out"
		}
		if slices.ContainsFunc(edits, func(e edit.Edit) bool { return e.Path != edits[0].Path }) {
			return "Nothing to apply: the files already have what the edits would write"
		}
		return "Nothing to apply: " + edits[0].Path + " already has what the edits would write"
	case WouldFail:
		errorCount := phrase.Count(len(r.WouldBeDiagnostics), "error")
		return "The edits fit, but the result fails its check with " + errorCount + "; nothing was written"
	case Declined:
		return "The edits were declined; nothing was written"
	case NoEdits:
		return "The reply holds no edits"
	case Partial:
		if !r.Written {
			return r.conflictSummary(edits) + "; would apply " + work
		}
		return r.conflictSummary(edits) + "; applied " + work
	}
	return r.conflictSummary(edits) + "; nothing was written"
}

// conflictSummary counts the edits that do not fit, unless a conflict concerns the whole reply.
func (r *Report) conflictSummary(edits []edit.Edit) string {
	for _, c := range r.Conflicts {
		cutShort := c.Kind == edit.TruncatedReply || c.Kind == edit.LimitExceeded
		if c.Edit < 0 || cutShort && c.File == "" {
			return c.Message
		}
	}
	one, many := " does not fit", " do not fit"
	if len(r.Questions) == len(r.Conflicts) {
		one, many = " needs an answer", " need an answer"
	}
	verb := many
	if len(r.Conflicts) == 1 {
		verb = one
	}
	return fmt.Sprintf("%d of %s", min(len(r.Conflicts), len(edits)), phrase.Count(len(edits), "edit")) + verb
}

// Err returns nil for a success, and else the error that comes with the report.
func (r *Report) Err() error {
	switch {
	case r.Status == Applied || r.Status == Ready || r.Status == Unchanged:
		return nil
	case r.Status == NoEdits:
		return ErrNoEdits
	case len(r.Conflicts) > 0:
		return &refusedError{r.Summary, r.Conflicts}
	}
	return fmt.Errorf("%w: %s", ErrRefused, r.Summary)
}

// A refusedError words its conflicts only if it is asked to, since there may be very many.
type refusedError struct {
	summary   string
	conflicts edit.Conflicts
}

func (e *refusedError) Error() string {
	return phrase.Printable(e.summary + "\n" + e.conflicts[:min(len(e.conflicts), maxInFeedback)].Error())
}

func (e *refusedError) Unwrap() []error { return []error{ErrRefused, e.conflicts} }

// Diff returns Files as a diff that "git apply" accepts.
func (r *Report) Diff() string { return (&apply.Plan{Files: r.Files}).Diff() }

// AttachDiff sets Patch, so that the report's JSON has the diff. After a refusal
// it is empty, since a part of a refused reply must not be applied. Lines that are
// not UTF-8 would not survive JSON, so their file gets a binary patch.
func (r *Report) AttachDiff() {
	var diff strings.Builder
	if r.Err() == nil || r.Status == Partial {
		for _, file := range r.Files {
			diff.WriteString(file.UTF8Diff())
		}
	}
	r.Patch = new(diff.String())
}
