package apply

import (
	"context"
	"io/fs"
	"slices"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/edit"
)

// A Plan is what some edits would do to a root. Its lists are never nil.
type Plan struct {
	// Edits are those that fit and change something.
	Edits []Placed
	// Files are the changed files whose edits all fit.
	Files     []Change
	Conflicts []edit.Conflict
	// Partial says that a commit writes Files although there are conflicts.
	Partial bool
	// Corrected says each repair, and each edit that changes nothing.
	Corrected  []string
	Advisories []string

	entries []journal.Entry
	// others are the readings that are left to try.
	others  []reading
	request *request
}

func emptyPlan() *Plan {
	return &Plan{Edits: []Placed{}, Files: []Change{}, Conflicts: []edit.Conflict{}, Corrected: []string{}, Advisories: []string{}}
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
}

// An Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Modify Action = "modify"
	Delete Action = "delete"
	Rename Action = "rename"
)

// A Change is all that happens to one file.
type Change struct {
	// Path is relative to the root, with slashes, and with no link in it.
	Path   string `json:"path"`
	Action Action `json:"action"`
	// From is the path of a renamed file before.
	From string `json:"from,omitempty"`
	// Hash is the SHA-256 of New, or "" for a deleted file.
	Hash string `json:"contentHash"`
	// Old and New are the file's bytes.
	Old     string      `json:"-"`
	New     string      `json:"-"`
	OldMode fs.FileMode `json:"-"`
	NewMode fs.FileMode `json:"-"`
}

func actionOf(e journal.Entry) Action {
	switch {
	case !e.Old.Exists:
		return Create
	case !e.New.Exists:
		return Delete
	}
	return Modify
}

func changeOf(e journal.Entry) Change {
	return Change{Path: e.Path, Action: actionOf(e), Hash: e.Hash, Old: e.Old.Data, New: e.New.Data, OldMode: e.Old.Mode, NewMode: e.New.Mode}
}

// A request is what a plan was made from.
type request struct {
	root  *Root
	edits []edit.Edit
	opts  Options
}

// A reading is one way to take the line ranges of Correctable edits.
type reading struct {
	// bottomUp numbers them all against the file as read.
	bottomUp bool
	// keepShallow leaves a later line that is shallower than the range where it was written.
	keepShallow bool
}

// Plan works out what the edits do, in order, and writes nothing. Edits that do
// not fit are conflicts of the plan; the error is for bad options and failed reads.
func (r *Root) Plan(ctx context.Context, edits []edit.Edit, opts Options) (*Plan, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	req := &request{r, edits, opts}
	plan, err := req.plan(ctx, reading{})
	if err != nil || !slices.ContainsFunc(plan.Conflicts, func(c edit.Conflict) bool { return c.Kind == edit.PositionOutOfRange }) {
		return plan, err
	}
	if other, err := plan.Alternative(ctx); other != nil || err != nil {
		return other, err
	}
	return plan, nil
}

// Alternative returns the next plan with no conflicts that reads the edits in
// another way, or nil. Only Correctable line ranges have other readings, and
// they are worth trying when a plan fails a check.
func (p *Plan) Alternative(ctx context.Context) (*Plan, error) {
	for i, r := range p.others {
		other, err := p.request.plan(ctx, r)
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

func (req *request) plan(ctx context.Context, r reading) (*Plan, error) {
	skip := make([]bool, len(req.edits))
	conflicts := []edit.Conflict{}
	for {
		p := newPlanner(req, r, skip)
		if err := p.run(ctx); err != nil {
			return nil, err
		}
		if conflicts = append(conflicts, p.plan.Conflicts...); len(p.plan.Conflicts) > 0 && req.opts.Partial && p.withhold() {
			continue // without those files, since the others may have leaned on them
		}
		if len(p.plan.Conflicts) > 0 {
			p.plan.entries = nil
		}
		p.plan.Conflicts, p.plan.Partial = conflicts, len(conflicts) > 0 && len(p.plan.entries) > 0
		if slices.ContainsFunc(req.edits, isCorrectableRange) {
			p.plan.request, p.plan.others = req, []reading{{bottomUp: true}, {keepShallow: true}, {true, true}}
		}
		return p.plan, nil
	}
}
