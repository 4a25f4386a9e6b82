package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
)

// suggesting is what --report suggestions needs beside the report.
type suggesting struct {
	pullRequest []*gitdiff.File
	// likeliest is the report with the first answer to each question, if there are any.
	likeliest *editblock.Report
}

func pullRequestFlag(s *settings, cmd *cobra.Command) {
	const usage = "the `FILE` with the pull request's diff; suggestions stay inside its hunks"
	cmd.Flags().Func("pr-diff", usage, func(name string) error {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		s.pullRequest, _, err = gitdiff.Parse(strings.NewReader(string(data)))
		if err == nil && len(s.pullRequest) == 0 {
			return errors.New("it holds no diff")
		}
		return err
	})
}

// findLikeliest tries a reply that waits only for answers once more, so that the first ones can be suggested.
func (s *settings) findLikeliest(ctx context.Context, editor editblock.Editor, reply string, report *editblock.Report) {
	isSaved := slices.ContainsFunc(s.saveReports, func(pair string) bool { return strings.HasPrefix(pair, "suggestions=") })
	if (isSaved || s.report == "suggestions") && report.Status == editblock.Conflicts && len(report.Questions) > 0 {
		editor.Options.DryRun = true
		editor.Options.Plan.Answers = append(slices.Clip(editor.Options.Plan.Answers), edit.Best)
		s.likeliest, _ = editor.Apply(ctx, reply) // if that fails, the review has the questions and no suggestion
	}
}
