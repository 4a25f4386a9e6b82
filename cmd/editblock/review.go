package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock/cmd/editblock/internal/review"
	"github.com/editblock/editblock/parse"
)

func reviewCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:   "review [FILE|-]",
		Short: "Go through a reply's edits and questions at the terminal",
		Long: "Go through a reply's edits and questions at the terminal; ? lists the keys.\n" +
			"Nothing is written before the last y, and one undo takes it all back.",
		Example: "  editblock review --paste\n  editblock review --check reply.md",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			editor, err := s.editor()
			if err != nil {
				return err
			}
			terminal, err := review.OpenTerminal(styleOf)
			if err != nil {
				return fmt.Errorf("review %w; use apply, and settle its questions with --answer", err)
			}
			reply, err := s.readInput(cmd.Context(), args, "a model's reply")
			if err != nil {
				return err
			}
			parsed, err := parse.Reply(reply, s.opts.Parse)
			if err != nil {
				return err
			}
			report, err := terminal.Run(cmd.Context(), editor, parsed)
			if report != nil && report.Written && !s.json {
				return emit(report.Summary + "; editblock undo takes it back\n") // the rest has been shown
			}
			return s.concludeForChat(cmd.Context(), report, err)
		},
	}, jsonFlag, parseFlags, planFlags, pasteFlag, copyFeedbackFlag, func(_ *settings, cmd *cobra.Command) {
		cmd.Flags().Lookup("partial").Hidden = true // the person says what is left out
	})
}
