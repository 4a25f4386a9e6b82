package main

import (
	"errors"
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
