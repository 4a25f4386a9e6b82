package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
)

// nameFlags adds the flag that helps to the hints of conflicts, since the library knows of no flags.
func nameFlags(conflicts []edit.Conflict) {
	nameLimitFlags(conflicts)
	advice := [...]struct {
		cause  error
		suffix string
	}{
		{syscall.EFBIG, " with --max-file-bytes"},
		{editblock.ErrLogHasCopy, ", with --restore"},
		{apply.ErrInterrupted, ", with: editblock recover --keep-changed"},
		{apply.ErrLaterChange, ", or have it saved and undone over, with: editblock undo --force"},
	}
	for i := range conflicts {
		for _, a := range advice {
			if errors.Is(conflicts[i].Err, a.cause) {
				conflicts[i].Hint += a.suffix
			}
		}
	}
}

// adviseFile names the way out for a reply whose only code has no file.
func adviseFile(report *editblock.Report) {
	lacksPath := func(ignored edit.Ignored) bool {
		return ignored.Unplaced && strings.HasPrefix(ignored.Reason, "code block")
	}
	if report.Status == editblock.NoEdits && slices.ContainsFunc(report.Ignored, lacksPath) {
		report.Advisories = append(report.Advisories, "if that code is an edit, name its file with --file")
	}
}

// adviseReview tells a person of the ways on from a refusal, whose hints are written for the model.
func (s *settings) adviseReview(report *editblock.Report) {
	if report != nil && len(report.Conflicts) > 0 && !s.copy && s.report == "text" && isTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr, `To settle this with keys, use "editblock review" in place of "apply".`+
			"\nTo have the model try again, add --copy and paste the feedback into the chat.")
	}
}
