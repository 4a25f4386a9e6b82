package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
)

func applyCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:   "apply [FILE|-]",
		Short: "Apply one reply: raw text or an API response",
		Example: `  editblock apply reply.md
  editblock apply --answer 12=2 --answer best reply.md
  editblock apply --base 4f2a9c1 reply.md
  editblock apply -C project --check --json < response.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := s.apply(cmd.Context(), args)
			defer s.adviseReview(report)
			return s.concludeForChat(cmd.Context(), report, err)
		},
	}, reportFlags, saveFlag, parseFlags, planFlags, answerFlag, expectFlag, baseFlag, pullRequestFlag, writeFlags,
		confirmFlag, pasteFlag, copyFeedbackFlag)
}

func (s *settings) apply(ctx context.Context, args []string) (*editblock.Report, error) {
	editor, err := s.editor()
	if err != nil {
		return nil, err
	}
	reply, err := s.readInput(ctx, args, "a model's reply")
	if err != nil {
		return nil, err
	}
	if s.hasBase() {
		if editor.Options.Plan.Base, err = s.gitReader().Open(ctx, editor.Root.Dir(), s.base); err != nil {
			return nil, fmt.Errorf("--base: %w", err)
		}
	}
	report, err := editor.Apply(ctx, reply)
	if report != nil {
		s.findLikeliest(ctx, editor, reply, report)
	}
	return report, err
}

func diffCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:     "diff [FILE|-]",
		Short:   `Print what apply would do, as a diff that "git apply" accepts`,
		Example: "  editblock diff reply.md > change.patch",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s.opts.DryRun, s.diff = true, true
			report, err := s.apply(cmd.Context(), args)
			if report == nil || s.report != "text" {
				return s.conclude(report, err)
			}
			nameFlags(report.Conflicts)
			fmt.Fprint(os.Stderr, styleOf(os.Stderr).Remarks(report))
			diff := ""
			if report.Err() == nil || report.Status == editblock.Partial {
				diff = report.Diff()
			}
			if err := emitDiff(diff); err != nil {
				return err
			}
			return exitFor(report)
		},
	}, reportFlags, parseFlags, planFlags, answerFlag, expectFlag, baseFlag, pullRequestFlag, pasteFlag)
}
