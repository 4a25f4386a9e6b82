package toolset

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/toolargs"
)

type contentAnswer struct {
	Content string `json:"content"`
	IsError bool   `json:"is_error,omitempty"`
}

func content(text string, report *editblock.Report) Answer {
	return Answer{JSON: encode(contentAnswer{Content: text}), Text: text, Report: report}
}

func contentError(text, hint string, report *editblock.Report) Answer {
	return Answer{JSON: encode(contentAnswer{text, true}), Text: text, Hint: hint, IsError: true, Report: report}
}

// explain words a refusal for which the tool has no fixed message.
func explain(err error, report *editblock.Report) Answer {
	if fault, ok := errors.AsType[*toolargs.Error](err); ok {
		return contentError(fault.Error(), "", report)
	}
	if report != nil && len(report.Conflicts) == 0 {
		return contentError(report.Feedback, "", report)
	}
	return contentError(strings.Replace(firstConflict(err).Error(), " (reply line 1)", "", 1), "", report)
}

func view(_ context.Context, c *call) Answer {
	name, span := c.args.Word("path"), []int{1, -1}
	if c.args.Has("view_range") {
		if span = c.args.Ints("view_range"); len(span) != 2 {
			c.args.Fail("view_range", "a list of two line numbers")
		}
	}
	if err := c.args.Err(); err != nil {
		return explain(err, nil)
	}
	if names, err := c.Root.ReadDir(name, c.Options.Plan); err == nil {
		return content(strings.Join(names, "\n"), nil)
	}
	text, err := c.Root.ReadFile(name, c.Options.Plan)
	if err != nil {
		return explain(err, nil)
	}
	all := lines.Bare(text)
	first, last := span[0], min(span[1], len(all))
	if first < 1 || first > max(len(all), 1) || span[1] != -1 && span[1] < first {
		return contentError(fmt.Sprintf("view_range [%d, %d] does not fit %s, which has %s", first, span[1], name, phrase.Count(len(all), "line")), "", nil)
	}
	if last == -1 {
		last = len(all)
	}
	numbered := make([]string, 0, last-first+1)
	for n := first; n <= last; n++ {
		numbered = append(numbered, fmt.Sprintf("%d\t%s", n, all[n-1]))
	}
	return content(strings.Join(numbered, "\n"), nil)
}

// edited is the word for a success, which in a dry run writes nothing.
func edited(name string, report *editblock.Report) string {
	if report.Status == editblock.Ready {
		return "would edit " + name
	}
	return "edited " + name
}

func strReplace(ctx context.Context, c *call) Answer {
	report, err := c.transact(ctx)
	switch {
	case err == nil:
		return content(edited(c.args.Word("path", "file_path"), report), report)
	case errors.Is(err, edit.FindNotFound):
		return contentError("old_str not found", firstConflict(err).Hint, report)
	case errors.Is(err, edit.AmbiguousMatch):
		return contentError("old_str is not unique", firstConflict(err).Hint, report)
	}
	return explain(err, report)
}

func replaceCounting(ctx context.Context, c *call) Answer {
	report, err := c.transact(ctx)
	name := c.args.Word("file_path", "path")
	switch {
	case errors.Is(err, edit.FindNotFound):
		return contentError("old_string not found in "+name, firstConflict(err).Hint, report)
	case err != nil:
		return explain(err, report)
	case report.Status == editblock.Unchanged:
		return content(name+" is unchanged: the new text equals the old", report)
	}
	replaced, found := 0, 0
	for _, e := range report.Edits {
		replaced, found = replaced+e.Replaced, found+e.Found
	}
	return content(fmt.Sprintf("%s: replaced %d of %s", edited(name, report), replaced, phrase.Count(found, "occurrence")), report)
}
