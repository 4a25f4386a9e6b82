package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/cmd/editblock/internal/clipboard"
)

func pasteFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.paste, "paste", false, "take the reply from the clipboard")
}

func copyFeedbackFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.copy, "copy", false, "after a refusal, put the feedback for the model on the clipboard")
}

func readClipboard(ctx context.Context, args []string) (string, error) {
	if len(args) > 0 {
		return "", errors.New("--paste takes the reply from the clipboard, so name no file")
	}
	text, err := clipboard.Read(ctx)
	switch {
	case err != nil:
	case strings.TrimSpace(text) == "":
		err = errors.New("the clipboard has no text; copy the reply first")
	case strings.HasPrefix(text, packOpening):
		err = errors.New("the clipboard still has the text of pack; copy the reply first")
	}
	return text, err
}

// concludeForChat is conclude, and also copies the feedback if --copy asks for that.
func (s *settings) concludeForChat(ctx context.Context, report *editblock.Report, err error) error {
	err = s.conclude(report, err)
	if s.copy && report != nil && report.Feedback != "" {
		if copyErr := clipboard.Write(ctx, report.Feedback); copyErr != nil {
			complain(copyErr) // the exit code stays that of the edits
		} else {
			fmt.Fprintln(os.Stderr, "The feedback is on the clipboard; paste it into the chat")
		}
	}
	return err
}
