package toolset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/parse"
)

// reported answers with the report itself.
func reported(report *editblock.Report, err error) Answer {
	if report == nil {
		return whole(errorAnswer{err.Error()}, true, nil)
	}
	return whole(report, err != nil, report)
}

func applyPatch(ctx context.Context, c *call) Answer { return reported(c.transact(ctx)) }

func applyEdits(ctx context.Context, c *call) Answer {
	reply := c.args.String("reply")
	if c.args.Err() != nil {
		return reported(c.transact(ctx)) // which names the argument
	}
	return reported(c.Apply(ctx, reply))
}

type batchAnswer struct {
	*editblock.Report
	ContentHash   string `json:"contentHash,omitempty"`
	WorkspaceHash string `json:"workspaceHash"`
}

func batch(ctx context.Context, c *call) Answer {
	if c.args.Is("dryRun", "true") {
		c.Options.DryRun, c.raw = true, c.args.Without("dryRun")
	}
	checkFile := c.Options.Check
	if checkFile == nil {
		checkFile = check.Syntax{}.Check
	}
	var advisories []string
	c.Options.Check = func(ctx context.Context, name, before, after string) ([]edit.Diagnostic, bool, error) {
		found, checked, err := checkFile(ctx, name, before, after)
		advisory := "non-ek9-file-not-compile-checked"
		if filekind.Ext(name) == "ek9" {
			advisory = "ek9-compiler-not-configured"
		}
		if !checked && c.Options.Verify == nil && !slices.Contains(advisories, advisory) {
			advisories = append(advisories, advisory)
		}
		return found, true, err
	}
	parsed, err := c.parse()
	if err != nil {
		return reported(nil, err)
	}
	report, err := c.ApplyParsed(ctx, parsed)
	if report == nil {
		return reported(nil, err)
	}
	report.Advisories = append(report.Advisories, advisories...)
	answer := batchAnswer{Report: report, WorkspaceHash: c.workspaceHash(parsed)}
	if report.Written && len(report.Files) == 1 {
		answer.ContentHash = report.Files[0].Hash
	}
	return whole(answer, err != nil, report)
}

// workspaceHash covers the paths of the call's files, in order, and their texts as they are now.
func (c *call) workspaceHash(parsed *parse.Result) string {
	names := make(map[string]bool)
	for _, e := range parsed.Edits {
		names[path.Clean(e.Path)] = true
	}
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if text, err := c.Root.ReadFile(name, c.Options.Plan); err == nil {
			_, _ = fmt.Fprintf(h, "%s\x00%s\x00", name, text) // a hash never fails
		}
	}
	return hex.EncodeToString(h.Sum(nil))
}
