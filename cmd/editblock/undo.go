package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
)

func undoCommand(s *settings) *cobra.Command {
	var list, force bool
	cmd := s.command(&cobra.Command{
		Use:     "undo",
		Short:   "Revert the last transaction on this root; again for the one before",
		Example: "  editblock undo --list\n  editblock undo",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			editor, err := s.editor()
			if err != nil {
				return err
			} else if list {
				return s.listHistory(cmd.Context(), editor.Root)
			} else if force {
				return s.conclude(editor.ForceUndo(cmd.Context()))
			}
			return s.conclude(editor.Undo(cmd.Context()))
		},
	}, jsonFlag, writeFlags)
	cmd.Flags().BoolVar(&list, "list", false, "list what can be undone, newest first")
	cmd.Flags().BoolVar(&force, "force", false, "undo over later changes, and save those first")
	cmd.MarkFlagsMutuallyExclusive("list", "force")
	return cmd
}

func (s *settings) listHistory(ctx context.Context, root *apply.Root) error {
	session, err := root.Inspect(ctx)
	if err != nil {
		return err
	}
	steps, err := session.History()
	if err = errors.Join(err, session.Close()); err != nil {
		return err
	}
	if s.json {
		return emitJSON(struct {
			Steps []apply.Step `json:"steps"`
		}{steps})
	}
	return emit(render.History(steps))
}

func recoverCommand(s *settings) *cobra.Command {
	var opts apply.RecoverOptions
	cmd := s.command(&cobra.Command{
		Use:     "recover",
		Short:   "Roll back an interrupted transaction, as every writing command does first",
		Example: "  editblock recover",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			editor, err := s.editor()
			if err != nil {
				return err
			}
			return s.conclude(editor.Recover(cmd.Context(), opts))
		},
	}, jsonFlag)
	cmd.Flags().BoolVar(&opts.KeepChanged, "keep-changed", false,
		"leave files that changed since as they are, and roll back the others")
	return cmd
}
