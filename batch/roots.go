package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/iofs"
)

// open returns the root that a job runs on. For a commit, it also returns its files.
// It tells the scope of the runner's patterns where that root is.
func (r Runner) open(ctx context.Context, job Job, scope *apply.Scope) (root *apply.Root, commit fs.FS, err error) {
	sources, dir := 0, ""
	for _, given := range [...]bool{job.Files != nil, job.FS != nil, job.Root != "", job.Commit != ""} {
		if given {
			sources++
		}
	}
	switch {
	case sources != 1:
		err = invalidError{errors.New(`a job needs either "root" or "files", or else "repo" and "commit"`)}
	case job.Files != nil:
		root, err = openFiles(job.Files)
	case job.FS != nil:
		root = openFS(job.FS)
	case job.Root != "":
		if dir, err = r.folder(job.Root); err != nil {
			return nil, nil, fmt.Errorf("its root cannot be used: %w", err)
		}
		root, err = apply.OpenRoot(dir, apply.RootOptions{})
	default:
		if commit, dir, err = r.openCommit(ctx, job.Repo, job.Commit); err == nil {
			root = openFS(commit)
		}
	}
	if r.Root != nil {
		scope.Dir = r.Root.Dir()
	}
	scope.Below = strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(dir, scope.Dir)), "/")
	return root, commit, err
}

func (r Runner) openBase(ctx context.Context, job Job) (fs.FS, error) {
	if job.Root == "" && job.Commit == "" {
		return nil, invalidError{errors.New(`the option "base" needs a git repository, as "root" or "repo"`)}
	}
	base, _, err := r.openCommit(ctx, cmp.Or(job.Root, job.Repo), job.Options.Base)
	return base, err
}

func (r Runner) openCommit(ctx context.Context, repo, revision string) (commit fs.FS, dir string, err error) {
	if r.OpenCommit == nil {
		return nil, "", errors.New("git repositories cannot be read here")
	}
	if dir, err = r.folder(cmp.Or(repo, ".")); err != nil {
		return nil, "", fmt.Errorf("its repo cannot be used: %w", err)
	}
	commit, err = r.OpenCommit(ctx, dir, revision)
	return commit, dir, err
}

// folder returns the absolute path of a folder, which must be inside the
// runner's root, through links too, and outside .git.
func (r Runner) folder(name string) (string, error) {
	if r.Root == nil || r.Root.Dir() == "" {
		return "", errors.New("folders on disk cannot be reached here")
	}
	if name == "." {
		return r.Root.Dir(), nil
	}
	// Reading it as a file holds it to the same rules, and spares each job a listing.
	if _, err := r.Root.ReadFile(name, apply.Options{}); !errors.Is(err, syscall.EISDIR) {
		if _, err := r.Root.ReadDir(name, apply.Options{}); err != nil {
			return "", err
		}
	}
	if !filepath.IsAbs(name) {
		// filepath.Join would take ".." off before the link in front of it is followed.
		name = r.Root.Dir() + string(filepath.Separator) + name
	}
	return filepath.EvalSymlinks(name)
}

func openFS(files fs.FS) *apply.Root { return apply.NewRoot(iofs.Afero(files), nil).Rehearsal() }

func openFiles(files map[string]string) (*apply.Root, error) {
	memory := afero.NewMemMapFs()
	for name, text := range files {
		if !filepath.IsLocal(name) || path.Clean(name) == "." {
			return nil, invalidError{fmt.Errorf("the file name %q is not a path below the root", name)}
		}
		if err := afero.WriteFile(memory, path.Clean(name), []byte(text), 0o644); err != nil {
			return nil, err
		}
	}
	return apply.NewRoot(memory, nil).Rehearsal(), nil // a rehearsal spares the writes, which nobody reads back
}
