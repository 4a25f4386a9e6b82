package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/parse/transcript"
)

// A tally sums up the turns of a log.
type tally struct {
	// edits counts those that were applied, and turns the turns that had them.
	edits, turns int
	hasEdits     bool
	refused      []int
	broken       int
	commands     int
	// net has all that has happened to each file, under its last path. It has the texts only if keepsTexts is set.
	net        map[string]apply.Change
	keepsTexts bool
}

// skip reports a broken line, and returns any other error that matters.
func (t *tally) skip(err error) error {
	if errors.Is(err, transcript.ErrUnknownRows) && t.hasEdits {
		return nil
	}
	if _, broken := errors.AsType[*transcript.LineError](err); !broken {
		return err
	}
	complain(err)
	t.broken++
	return nil
}

func (t *tally) add(report *editblock.Report) {
	t.commands += report.SkippedCommands
	if report.Status == editblock.NoEdits {
		t.hasEdits = t.hasEdits || slices.ContainsFunc(report.Ignored, func(i edit.Ignored) bool { return i.OnlyShown })
		return
	}
	t.hasEdits = true
	if report.Err() != nil {
		t.refused = append(t.refused, report.Turn)
	}
	if !render.Done(report) || len(report.Files) == 0 {
		return
	}
	t.turns, t.edits = t.turns+1, t.edits+len(report.Edits)
	// The renames of one turn happen at once, so all files leave their paths before any arrives.
	var changes []apply.Change
	for _, change := range report.Files {
		if !t.keepsTexts {
			change.Old, change.New = "", ""
		}
		source := cmp.Or(change.From, change.Path)
		if earlier, ok := t.net[source]; ok {
			change = combine(earlier, change)
		}
		delete(t.net, source)
		changes = append(changes, change)
	}
	for _, change := range changes {
		t.arrive(change)
	}
}

// combine returns what two changes of one file come to. Its Action is "" if the file came and went.
func combine(first, then apply.Change) apply.Change {
	origin := cmp.Or(first.From, first.Path)
	both := apply.Change{
		Path: then.Path, Action: apply.Modify, Old: first.Old, OldMode: first.OldMode, New: then.New, NewMode: then.NewMode,
	}
	switch {
	case first.Action == apply.Create && then.Action == apply.Delete:
		both.Action = ""
	case first.Action == apply.Create:
		both.Action = apply.Create
	case then.Action == apply.Delete:
		both.Path, both.Action = origin, apply.Delete
	case origin != then.Path:
		both.From, both.Action = origin, apply.Rename
	}
	return both
}

// arrive notes a change. If one file has been deleted from its path and another put there, that path is modified.
func (t *tally) arrive(change apply.Change) {
	other, isTaken := t.net[change.Path]
	switch {
	case change.Action == "":
	case !isTaken:
		t.net[change.Path] = change
	case change.Action == apply.Delete:
		t.net[change.Path] = change
		t.arrive(other)
	default:
		t.net[change.Path] = combine(other, change)
		if change.From != "" {
			t.arrive(apply.Change{Path: change.From, Action: apply.Delete, Old: change.Old, OldMode: change.OldMode})
		}
	}
}

func (t *tally) diff() string {
	var plan apply.Plan
	for _, name := range slices.Sorted(maps.Keys(t.net)) {
		change := t.net[name]
		if change.Action != apply.Modify || change.Old != change.New || (change.OldMode^change.NewMode)&0o100 != 0 {
			plan.Files = append(plan.Files, change)
		}
	}
	return plan.Diff()
}

func (t *tally) summary(dryRun, keepGoing bool) string {
	verb := "Replayed"
	if dryRun {
		verb = "Would replay"
	}
	text := fmt.Sprintf("%s %s of %s, in %s", verb,
		phrase.Count(t.edits, "edit"), phrase.Count(t.turns, "turn"), phrase.Count(len(t.net), "file"))
	switch {
	case t.refused != nil && !keepGoing:
		text += fmt.Sprintf("; stopped at turn %d, which --keep-going passes over", t.refused[0])
	case t.refused != nil:
		text += fmt.Sprintf("; refused %s: %s", phrase.Count(len(t.refused), "turn"), phrase.Numbers(t.refused))
	}
	if t.broken > 0 {
		text += "; could not read " + phrase.Count(t.broken, "line")
	}
	if t.commands > 0 {
		text += "; skipped " + phrase.Count(t.commands, "shell command") + " that may have changed files"
	}
	return text + "\n"
}

func (t *tally) exit() error {
	if t.refused != nil || t.broken > 0 {
		return exitRefused
	} else if !t.hasEdits {
		complain(errors.New("these turns hold no edits"))
		return exitNoEdits
	}
	return nil
}
