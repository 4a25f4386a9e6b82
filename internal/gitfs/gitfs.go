// Package gitfs shows a commit of a git repository as an fs.FS, with no checkout.
//
// It reads objects through the user's git, with one "git cat-file --batch" for
// each repository. Revisions and object ids travel on its standard input and
// paths are looked up here, so nothing can reach git as an option.
package gitfs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"sync"
	"unicode"
)

// A Reader opens commits. It is safe for concurrent use.
type Reader struct {
	// maxFileBytes is the size of the largest file that can be read. Larger ones can still be listed.
	maxFileBytes int64

	mu           sync.Mutex
	repositories map[string]*repository
	trees        treeCache
	processes    *processLimit
}

// NewReader returns a reader of files up to the given size.
func NewReader(maxFileBytes int) *Reader {
	return &Reader{
		maxFileBytes: int64(maxFileBytes), repositories: make(map[string]*repository),
		processes: &processLimit{busy: make(chan struct{}, maxProcesses)},
	}
}

// Open returns the folder dir as a revision has it. dir is a bare repository, or
// any folder of a work tree. The files can be read until ctx is done.
func (r *Reader) Open(ctx context.Context, dir, revision string) (fs.FS, error) {
	if revision == "" || strings.ContainsFunc(revision, unicode.IsControl) {
		return nil, fmt.Errorf("%q is not a git revision", revision)
	}
	repo := r.repository(dir)
	top, err := repo.findTop(ctx, revision)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("the revision %q cannot be read: git is not installed, or not on the PATH", revision)
	case errors.Is(err, errMissing) && repo.isShallow():
		return nil, fmt.Errorf("the shallow clone at %s lacks the revision %q; fetch it, or clone with more history",
			dir, revision)
	case errors.Is(err, errMissing):
		return nil, fmt.Errorf("the git repository at %s has no revision %q", dir, revision)
	case err != nil:
		return nil, fmt.Errorf("git cannot read the revision %q at %s: %w", revision, dir, err)
	}
	files := &commitFS{blobs: make(map[string]object), top: entry{name: ".", mode: folderMode, id: top.id}}
	files.prefix, files.filter = repo.prefix, repo.filter
	files.readTree = func(id string) ([]entry, error) {
		return r.trees.get(id, func() (object, error) {
			if id == top.id {
				return top, nil
			}
			return repo.read(ctx, nameOf(id), maxTreeBytes)
		})
	}
	files.readBlob = func(id string) (object, error) { return repo.read(ctx, nameOf(id), r.maxFileBytes) }
	return files, nil
}

func (r *Reader) repository(dir string) *repository {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.repositories[dir] == nil {
		r.repositories[dir] = newRepository(dir, r.processes)
	}
	return r.repositories[dir]
}
