package toolset

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/tooltable"
)

// reported answers with the report itself.
func reported(report *editblock.Report, err error) Answer {
	if report == nil {
		return whole(errorAnswer{err.Error()}, true, nil)
	}
	return whole(report, err != nil, report)
}

func (c *call) answerReport(ctx context.Context) Answer {
	if c.Err == nil && c.Action == tooltable.Undo {
		return c.undo(ctx)
	}
	return reported(c.apply(ctx))
}

// undo holds an undo to the same limits as an edit. The history is the root's, so its
// newest step may be another program's, and concern files that this tool may not touch.
func (c *call) undo(ctx context.Context) Answer {
	opts, trial := c.editor.Options, c.editor
	trial.Options.DryRun, opts.Plan.AllowPrivate = true, true // nothing that is read here is shown
	report, err := trial.Undo(ctx)
	if err != nil {
		return reported(report, err)
	}
	for _, file := range report.Files {
		for _, name := range []string{file.Path, cmp.Or(file.From, file.Path)} {
			if _, err := c.editor.Root.ReadFile(name, opts.Plan); errors.Is(err, edit.PathNotAllowed) {
				return reported(nil, fmt.Errorf("the last change cannot be taken back: %w", err))
			}
		}
	}
	if opts.DryRun {
		return reported(report, nil)
	}
	if opts.Approve != nil {
		approved, err := opts.Approve(ctx, &apply.Plan{Files: report.Files})
		if err != nil || !approved {
			return reported(nil, cmp.Or(err, errors.New("the user declined the undo")))
		}
	}
	return reported(c.editor.Undo(ctx))
}

type batchAnswer struct {
	*editblock.Report
	ContentHash   string `json:"contentHash,omitempty"`
	WorkspaceHash string `json:"workspaceHash"`
}

// answerBatch always checks the result, and says which files nothing could check.
func (c *call) answerBatch(ctx context.Context) Answer {
	opts := &c.editor.Options
	checkFile := opts.Check
	if checkFile == nil {
		checkFile = check.Syntax{}.Check
	}
	var advisories []string
	opts.Check = func(ctx context.Context, name, before, after string) ([]edit.Diagnostic, bool, error) {
		found, checked, err := checkFile(ctx, name, before, after)
		advisory := "non-ek9-file-not-compile-checked"
		if filekind.Ext(name) == "ek9" {
			advisory = "ek9-compiler-not-configured"
		}
		if !checked && opts.Verify == nil && !slices.Contains(advisories, advisory) {
			advisories = append(advisories, advisory)
		}
		return found, true, err
	}
	report, err := c.apply(ctx)
	if report == nil {
		return reported(nil, err)
	}
	report.Advisories = append(report.Advisories, advisories...)
	answer := batchAnswer{Report: report, WorkspaceHash: c.workspaceHash()}
	if report.Written && len(report.Files) == 1 {
		answer.ContentHash = report.Files[0].Hash
	}
	return whole(answer, err != nil, report)
}

// workspaceHash covers the paths of the call's files, in order, and their texts as they are now.
func (c *call) workspaceHash() string {
	names := make(map[string]bool)
	for _, e := range c.parsed.Edits {
		names[path.Clean(e.Path)] = true
	}
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if text, err := c.editor.Root.ReadFile(name, c.editor.Options.Plan); err == nil {
			_, _ = fmt.Fprintf(h, "%s\x00%s\x00", name, text) // a hash never fails
		}
	}
	return hex.EncodeToString(h.Sum(nil))
}
