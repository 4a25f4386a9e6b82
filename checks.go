package editblock

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/scratch"
)

// check runs Options.Check on the report's files, and adds what it finds.
func (r *run) check(ctx context.Context, report *Report) error {
	for _, f := range report.Files {
		if r.Check == nil || f.Action == apply.Delete {
			continue
		}
		found, checked, err := r.Check(ctx, f.Path, f.Old, f.New)
		if err != nil {
			return fmt.Errorf("cannot check %s: %w", f.Path, err)
		}
		report.WouldBeDiagnostics = append(report.WouldBeDiagnostics, found...)
		if !checked {
			report.Advisories = append(report.Advisories, f.Path+" was not checked: there is no syntax checker for it")
		}
	}
	return nil
}

// A verifyError carries what Options.Verify found through a commit, which it rolls back.
type verifyError struct{ diagnostics []edit.Diagnostic }

func (e *verifyError) Error() string { return "the verification failed" }

// verify runs Options.Verify in dir.
func (r *run) verify(ctx context.Context, dir string) error {
	found, err := r.Verify(ctx, dir)
	if err == nil && len(found) > 0 {
		return &verifyError{found}
	}
	return err
}

// verifyCopy verifies a plan in a scratch copy of the root.
func (r *run) verifyCopy(ctx context.Context, plan *apply.Plan) error {
	folder, remove, err := scratch.New()
	if err != nil {
		return fmt.Errorf("cannot make a scratch copy: %w", err)
	}
	defer remove()
	dir := filepath.Join(folder, filepath.Base(r.root.Dir()))
	if err := copyTree(ctx, r.root.Dir(), dir, filepath.Dir(folder)); err != nil {
		return fmt.Errorf("cannot make a scratch copy: %w", err)
	}
	root, err := apply.OpenRoot(dir, apply.RootOptions{NoState: true})
	if err != nil {
		return err
	}
	for _, p := range append(r.rehearsed, plan) {
		if err == nil {
			err = root.Commit(ctx, p, apply.CommitOptions{NoSync: true})
		}
	}
	if err = errors.Join(err, root.Close()); err != nil {
		return err
	}
	return r.verify(ctx, root.Dir())
}

// copyTree copies a folder. It leaves out .git, special files and the folder except,
// and keeps links inside the copy. os.CopyFS would do neither, and would lose the files' modes.
func copyTree(ctx context.Context, from, to, except string) error {
	return filepath.WalkDir(from, func(name string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		target := filepath.Join(to, name[len(from):])
		switch {
		case entry.IsDir() && (entry.Name() == ".git" || name == except):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(target, 0o700)
		case entry.Type()&fs.ModeSymlink != 0:
			return copyLink(name, target, from, to)
		case entry.Type().IsRegular() && entry.Name() != ".git":
			return copyFile(name, target)
		}
		return nil
	})
}

// copyLink makes target a link like name. One that leads into the tree from leads into its copy to.
func copyLink(name, target, from, to string) error {
	link, err := os.Readlink(name)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(link) {
		link = filepath.Join(filepath.Dir(name), link)
	}
	inside, err := filepath.Rel(from, link)
	if err == nil && filepath.IsLocal(inside) {
		link = filepath.Join(to, inside)
	}
	return os.Symlink(link, target)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	info, err := source.Stat()
	if err != nil {
		return errors.Join(err, source.Close())
	}
	target, err := os.Create(to)
	if err != nil {
		return errors.Join(err, source.Close())
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Chmod(info.Mode()), target.Close(), source.Close())
}
