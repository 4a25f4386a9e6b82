package apply

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/phrase"
)

// Errors of an undo.
var (
	// ErrNothingToUndo says that the history is empty.
	ErrNothingToUndo = errors.New("there is nothing to undo")
	// ErrLaterChange is the cause of a conflict that UndoOptions.Force overrules.
	ErrLaterChange = errors.New("a file has changed since the step")
)

// A Step is what one undo takes back: the commits of one session.
type Step struct {
	Time time.Time `json:"time"`
	// Files have only their Path, Action and Hash.
	Files []Change `json:"files"`
}

// History returns the steps that can be undone, newest first.
func (s *Session) History() ([]Step, error) {
	steps := []Step{}
	err := s.steps(func(step *journal.Step) bool {
		files := make([]Change, len(step.Entries))
		for i, e := range step.Entries {
			files[i] = Change{Path: e.Path, Action: actionOf(e), Hash: e.Hash}
		}
		steps = append(steps, Step{step.Time, files})
		return true
	})
	return steps, err
}

func (s *Session) steps(visit func(*journal.Step) bool) error {
	switch {
	case s.root == nil:
		return fs.ErrClosed
	case s.writer.Store == nil:
		return fmt.Errorf("%w: this root keeps no history", ErrNothingToUndo)
	}
	return s.writer.Store.Steps(visit)
}

// TakeDropped says, once, which steps the session's commits have pushed out of the history. With none it is "".
func (s *Session) TakeDropped() string {
	if s.writer.Store == nil {
		return ""
	}
	dropped := s.writer.Store.TakeDropped()
	if len(dropped) == 0 {
		return ""
	}
	steps := "The step of " + dropped[0].Time.Format(time.DateTime)
	if len(dropped) > 1 {
		steps += ", and " + phrase.Count(len(dropped)-1, "older step") + ","
	}
	return steps + " can no longer be undone: the history keeps " + dropped[0].Bound
}

// UndoOptions adjust [Session.Undo].
type UndoOptions struct {
	// NoSync is as for a commit.
	NoSync bool
	// DryRun only works out the changes.
	DryRun bool
	// Force undoes over later changes, and saves those first. The plan's advisories say where.
	Force bool
}

// Undo takes back the newest step as one transaction, and returns what it
// changed. If a file is neither as that step left it nor as it found it, the
// error is edit.Conflicts.
func (s *Session) Undo(ctx context.Context, opts UndoOptions) (*Plan, error) {
	if s.interrupted {
		return nil, ErrInterrupted
	}
	var newest *journal.Step
	if err := s.steps(func(step *journal.Step) bool { newest = step; return false }); err != nil {
		return nil, err
	}
	if newest == nil {
		return nil, ErrNothingToUndo
	}
	inverse, err := s.writer.Inverse(newest, opts.Force)
	s.writer.NoSync = opts.NoSync
	var saved map[string]string
	if err == nil && !opts.DryRun {
		saved, err = s.writer.Undo(ctx, newest, inverse)
	}
	if err != nil {
		return nil, staleAs(translate(err), miss.ChangedSinceCommit)
	}
	return planOf(inverse, saved), nil
}

// planOf describes an undo. saved has where each lost content is kept, and is nil in a dry run.
func planOf(inverse *journal.Inverse, saved map[string]string) *Plan {
	plan := emptyPlan()
	for _, e := range inverse.Entries {
		change := worktree.Change{Entry: e, File: &worktree.File{Private: filekind.Private(e.Path)}}
		change.Added, change.Removed = worktree.CountChanges(e.Old.Data, e.New.Data)
		plan.Files = append(plan.Files, changeOf(change))
	}
	for _, e := range inverse.Done {
		plan.Corrected = append(plan.Corrected, e.Path+": it is already as it was before")
		plan.Repairs = append(plan.Repairs, edit.Repair{Edit: -1, Kind: edit.RepairNoChange})
	}
	kept := func(e journal.Entry) string {
		if saved == nil {
			return "would be saved"
		}
		return "is saved as " + filepath.FromSlash(saved[e.Path])
	}
	for _, e := range inverse.Displaced {
		plan.Advisories = append(plan.Advisories, e.Path+" has changed since, and that version "+kept(e))
	}
	for _, e := range inverse.Blocked {
		text := e.Path + " is left as it is, since a link, a folder or another file is in the way"
		if e.New.Exists {
			text += "; its old content " + kept(e)
		}
		plan.Advisories = append(plan.Advisories, text)
	}
	plan.adviseOfRuns()
	return plan
}
