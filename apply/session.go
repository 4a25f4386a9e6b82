package apply

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
)

// Errors of sessions.
var (
	// ErrNoState says that the state folder is missing or cannot be written.
	ErrNoState = errors.New("no usable state folder (set EDITBLOCK_STATE_DIR to a writable one outside the project)")
	// ErrInterrupted says that an interrupted commit cannot be rolled back yet.
	ErrInterrupted = errors.New("an interrupted transaction must be settled first")
)

// A Session is the sole right to write a root, among goroutines and processes.
// Its commits are undone together. It is for one goroutine at a time.
type Session struct {
	root   *Root
	writer journal.Writer
	state  *stateFolder
	// interrupted says that Inspect has left a commit half done.
	interrupted bool
	// Recovered lists the files of an interrupted commit, if Begin rolled one back.
	Recovered []string
}

// Begin waits until no other session is open, and rolls back an interrupted commit.
func (r *Root) Begin(ctx context.Context) (*Session, error) { return r.begin(ctx, journal.Stop) }

// Inspect is Begin for a caller that must not write. It leaves an interrupted commit
// as it is, and until that is settled, Commit and Undo fail with [ErrInterrupted].
func (r *Root) Inspect(ctx context.Context) (*Session, error) {
	s, err := r.lock(ctx)
	if err == nil && s.writer.Store != nil {
		s.interrupted = s.writer.Store.Interrupted()
	}
	return s, err
}

func (r *Root) begin(ctx context.Context, policy journal.Policy) (*Session, error) {
	s, err := r.lock(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.recover(policy); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// lock waits for the root, and opens its journal.
func (r *Root) lock(ctx context.Context) (s *Session, err error) {
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s = &Session{root: r, writer: journal.Writer{Fs: r.fs, Root: r.dir, Workers: r.workers()}}
	switch {
	case r.state != nil:
		s.writer.Store, err = journal.OpenStore(r.state, ".")
	case r.disk != nil && !r.opts.NoState:
		if s.state, err = r.lockState(ctx); err == nil {
			s.writer.Store, err = s.state.store()
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Session) recover(policy journal.Policy) error {
	record, err := s.writer.Recover(policy)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInterrupted, staleAs(err, miss.ChangedSinceInterruption))
	}
	if record != nil {
		for _, e := range record.Entries {
			s.Recovered = append(s.Recovered, e.Path)
		}
	}
	return nil
}

// staleAs turns the journal's word that files changed into conflicts.
func staleAs(err error, reason miss.Reason) error {
	stale, ok := errors.AsType[*journal.StaleError](err)
	if !ok {
		return err
	}
	conflicts := make(edit.Conflicts, len(stale.Paths))
	for i, name := range stale.Paths {
		conflicts[i] = hint.About(name, reason)
		switch reason {
		case miss.ChangedSinceInterruption:
			conflicts[i].Err = ErrInterrupted
		case miss.ChangedSinceCommit:
			conflicts[i].Err = ErrLaterChange
		}
	}
	return conflicts
}

// Close lets the next session begin.
func (s *Session) Close() (err error) {
	if s.root == nil {
		return nil
	}
	if s.state != nil {
		err = s.state.release()
	}
	<-s.root.turn
	s.root = nil
	return err
}

// CommitOptions adjust a commit.
type CommitOptions struct {
	// NoSync skips all flushes. The commit is still safe against a killed
	// process, but not against power loss.
	NoSync bool
	// Verify runs when the new files are in place. If it returns an error, or
	// the process dies meanwhile, the commit is rolled back.
	Verify func(ctx context.Context) error
}

// Commit writes all of a plan's files or none. If the plan is refused, or a file
// has changed since it was made, the error is [edit.Conflicts]. Once the first
// file is replaced, cancelling ctx stops only Verify.
func (s *Session) Commit(ctx context.Context, plan *Plan, opts CommitOptions) error {
	switch {
	case s.root == nil:
		return fs.ErrClosed
	case s.interrupted:
		return ErrInterrupted
	case len(plan.entries) == 0 && len(plan.Conflicts) > 0:
		return edit.Conflicts(plan.Conflicts)
	case len(plan.entries) == 0:
		return nil
	}
	if overlay, ok := s.root.fs.(*worktree.Overlay); ok {
		return overlay.Commit(plan.entries)
	}
	var verify func() error
	if opts.Verify != nil {
		verify = func() error { return opts.Verify(ctx) }
	}
	s.writer.NoSync = opts.NoSync
	err := s.writer.Commit(ctx, plan.entries, verify)
	return staleAs(translate(err), miss.ChangedSincePlan)
}

// translate gives the journal's errors the names that callers know.
func translate(err error) error {
	switch {
	case errors.Is(err, journal.ErrRollBack):
		// The cause is only quoted: with errors.Is, it would pass for a clean refusal.
		return fmt.Errorf("%w: %s", ErrInterrupted, err.Error())
	case errors.Is(err, journal.ErrBegin):
		return fmt.Errorf("%w: %w", ErrNoState, err)
	}
	return err
}

// RecoverOptions adjust [Root.Recover].
type RecoverOptions struct {
	// KeepChanged leaves the files that changed after the interruption as they
	// are, and rolls back the others.
	KeepChanged bool
}

// Recover rolls back an interrupted commit, and returns the paths that it
// concerned. If a file has changed since, the error holds [edit.Conflicts].
func (r *Root) Recover(ctx context.Context, opts RecoverOptions) ([]string, error) {
	policy := journal.Stop
	if opts.KeepChanged {
		policy = journal.Keep
	}
	s, err := r.begin(ctx, policy)
	if err != nil {
		return nil, err
	}
	return s.Recovered, s.Close()
}
