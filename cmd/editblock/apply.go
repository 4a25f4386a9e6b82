package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/parse"
)

func applyCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:   "apply [FILE|-]",
		Short: "Apply one reply: raw text or an API response",
		Example: `  editblock apply reply.md
  editblock apply -C project --check --json < response.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return s.conclude(s.apply(cmd.Context(), args)) },
	}, reportFlags, saveFlag, parseFlags, planFlags, expectFlag, writeFlags, confirmFlag)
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
	return editor.Apply(ctx, reply)
}

func diffCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:     "diff [FILE|-]",
		Short:   `Print what apply would do, as a diff that "git apply" accepts`,
		Example: "  editblock diff reply.md > change.patch",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s.opts.DryRun = true
			report, err := s.apply(cmd.Context(), args)
			if report == nil || s.report != "text" {
				return s.conclude(report, err)
			}
			fmt.Fprint(os.Stderr, styleOf(os.Stderr).Remarks(report))
			diff := ""
			if err == nil || report.Status == editblock.Partial {
				diff = report.Diff()
			}
			if isTerminal(os.Stdout) {
				diff = styleOf(os.Stdout).Diff(diff)
			}
			if err := emit(diff); err != nil {
				return err
			}
			return exitFor(report)
		},
	}, reportFlags, parseFlags, planFlags, expectFlag)
}

// A listing is what parse prints, and replay --list for each turn.
type listing struct {
	Turn   int              `json:"turn,omitempty"`
	Status editblock.Status `json:"status"`
	*parse.Result
	Conflicts []edit.Conflict `json:"conflicts"`
}

func (s *settings) list(turn int, parsed *parse.Result) (editblock.Status, error) {
	l := listing{turn, editblock.Ready, parsed, parsed.Conflicts()}
	if len(l.Conflicts) > 0 {
		l.Status = editblock.Conflicts
	} else if len(l.Edits) == 0 {
		l.Status = editblock.NoEdits
	}
	if s.json {
		return l.Status, emitJSON(l)
	}
	return l.Status, emit(render.Listing(turn, parsed))
}

func parseCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:     "parse [FILE|-]",
		Short:   "List the edits in a reply, and what was ignored, without reading any tree",
		Example: "  editblock parse --json reply.md",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := s.options(); err != nil {
				return err
			}
			reply, err := s.readInput(cmd.Context(), args, "a model's reply")
			if err != nil {
				return err
			}
			parsed, err := parse.Reply(reply, s.opts.Parse)
			if err != nil {
				return err
			}
			status, err := s.list(0, parsed)
			if err != nil {
				return err
			}
			return exitFor(&editblock.Report{Status: status})
		},
	}, jsonFlag, parseFlags)
}

func promptCommand(*settings) *cobra.Command {
	names := formatNames()
	return &cobra.Command{
		Use:       "prompt [FORMAT]",
		Short:     "Print the system prompt that teaches a model a format",
		Long:      "Print the system prompt that teaches a model a format.\nThe formats are " + strings.Join(names, ", ") + "; the first is the default.",
		Example:   "  editblock prompt unified-diff",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := (parse.Options{Only: args}).Validate(); err != nil {
				return err
			}
			all := parse.Formats()
			return emit(all[slices.IndexFunc(all, func(f formats.Format) bool { return len(args) == 0 || f.Name() == args[0] })].Prompt())
		},
	}
}
