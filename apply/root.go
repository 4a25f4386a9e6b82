// Package apply places edits in a tree of files, and writes them as one
// transaction. It knows nothing of the syntax that they were written in.
//
// [Root.Plan] only reads. [Root.Commit] writes a plan, unless a file has changed
// since. To keep other writers out in between, do both in a [Session].
package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/confine"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/pattern"
	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/internal/textenc"
)

// A Root is a tree of files that edits cannot leave. It is safe for concurrent use.
type Root struct {
	fs afero.Fs
	// disk is fs, if the root is a folder that OpenRoot opened.
	disk *rootfs.Fs
	// dir is the folder on disk with its links resolved, and given is as the caller spelled it.
	dir, given string
	opts       RootOptions
	// state holds the journal of a root that is not on disk.
	state afero.Fs
	// turn is held by the one session of this Root.
	turn chan struct{}
}

// RootOptions say where a root on disk keeps its journal, undo history and lock.
type RootOptions struct {
	// StateDir is the state folder. The default is EDITBLOCK_STATE_DIR, or
	// else the platform's folder for a user's state.
	StateDir string
	// NoState does without. A failed commit is still rolled back, but there is
	// no undo, no recovery from a kill, and no lock between processes.
	NoState bool
}

// OpenRoot opens a folder on disk. The state folder is not touched before the first write.
func OpenRoot(dir string, opts RootOptions) (*Root, error) {
	given, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	r := NewRoot(nil, nil)
	if r.dir, err = filepath.EvalSymlinks(given); err == nil {
		r.disk, err = rootfs.Open(r.dir)
	}
	if err != nil {
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return nil, fmt.Errorf("cannot open the root %s: %w", dir, err)
	}
	r.fs, r.given, r.opts = r.disk, given, opts
	return r, nil
}

// NewRoot uses any file system as a root; its names are relative, with slashes.
// state holds the journal and the undo history of this one root, and may be nil.
// Only writers that share the Root wait for each other.
func NewRoot(files, state afero.Fs) *Root {
	return &Root{fs: files, state: state, turn: make(chan struct{}, 1)}
}

// Close releases the folder that OpenRoot opened.
func (r *Root) Close() error {
	if r.disk == nil {
		return nil
	}
	return r.disk.Close()
}

// Dir returns the root's absolute path, or "" if it is not on disk.
func (r *Root) Dir() string { return r.dir }

// Rehearsal returns a root that starts out like r, and keeps its commits in
// memory. It works while r is open, for one goroutine at a time.
func (r *Root) Rehearsal() *Root {
	rehearsal := NewRoot(worktree.NewOverlay(r.fs), nil)
	rehearsal.dir, rehearsal.given, rehearsal.opts = r.dir, r.given, r.opts
	return rehearsal
}

// Validate is [Options.Validate], and also reports a pattern that leads outside this root.
func (r *Root) Validate(opts Options) error {
	_, err := r.treeConfig(opts)
	return cmp.Or(err, opts.Validate())
}

// treeConfig says which of the root's files edits may reach.
func (r *Root) treeConfig(opts Options) (worktree.Config, error) {
	limits, err := pattern.NewLimits(opts.Allow, opts.Deny, r.dir)
	outer, outerErr := pattern.NewLimits(opts.Outer.Allow, opts.Outer.Deny, opts.Outer.Dir)
	err = cmp.Or(err, outerErr)
	rules := confine.Rules{Limits: limits, Outer: outer, Below: opts.Outer.Below}
	if r.dir != "" {
		rules.Dirs = []string{r.dir, r.given}
		rules.StateDir, _ = r.stateDir() // with no state folder, there is none to protect
	}
	named, nameErr := textenc.Named(opts.Encoding)
	return worktree.Config{
		Fs: r.fs, Rules: rules, MaxFileBytes: opts.maxFileBytes(), Workers: r.workers(),
		AllowPrivate: opts.AllowPrivate, Encoding: named,
	}, cmp.Or(err, nameErr)
}

// workers is 1 for another's file system, which need not be safe for more.
func (r *Root) workers() int {
	if r.disk == nil {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// Commit writes a plan in a session of its own.
func (r *Root) Commit(ctx context.Context, plan *Plan, opts CommitOptions) error {
	s, err := r.Begin(ctx)
	if err != nil {
		return err
	}
	return errors.Join(s.Commit(ctx, plan, opts), s.Close())
}

// ReadFile returns the text of a file, under the same rules as an edit to it, and not if it is private.
// A refusal is an *[edit.Conflict].
func (r *Root) ReadFile(name string, opts Options) (string, error) {
	config, err := r.treeConfig(opts)
	if err != nil {
		return "", err
	}
	f, err := worktree.New(config).Open(name)
	if err == nil {
		err = f.CheckText()
	}
	if err == nil && f.Private {
		err = miss.IsPrivate
	}
	if err != nil {
		return "", conflictAbout(name, err)
	}
	return f.Doc.String(), nil
}

// ReadDir returns the names in a folder that edits may reach, with a slash after
// those of folders. A refusal is an *[edit.Conflict].
func (r *Root) ReadDir(name string, opts Options) ([]string, error) {
	config, err := r.treeConfig(opts)
	if err != nil {
		return nil, err
	}
	t := worktree.New(config)
	dir, info, err := t.Resolve(name)
	if err == nil && (info == nil || !info.IsDir()) {
		err = miss.NoSuchFolder
	}
	if err != nil {
		return nil, conflictAbout(name, err)
	}
	return t.List(dir)
}

// conflictAbout makes a conflict of a miss that concerns no edit, and returns any other error.
func conflictAbout(name string, err error) error {
	if m := miss.Of(err); m != nil {
		return new(hint.About(name, m))
	}
	return err
}
