package editblock

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/shell"
	"github.com/editblock/editblock/internal/tooltable"
	"github.com/editblock/editblock/parse/transcript"
)

// ErrLogHasCopy is in the conflict about a missing file that [ReplayOptions.Restore] would supply.
var ErrLogHasCopy = errors.New("the log holds a copy of the file")

// maxCommands is how many of the skipped shell commands a replay remembers.
const maxCommands = 1000

// loggedFiles is what the turns so far say of the project's files, beyond their edits.
type loggedFiles struct {
	restore bool
	// copies has the text of each file that the log has shown since it last changed.
	copies map[string]string
	// own has the files that the tree lacked. They hold nobody's work but the log's.
	own      map[string]bool
	commands []skippedCommand
}

// A skippedCommand is a shell command that may have changed files.
type skippedCommand struct {
	turn    int
	text    string
	touches []string
}

// read takes the copies and the commands of a turn. It returns the copies from which the turn's files start.
func (l *loggedFiles) read(turn transcript.Turn, folders projectFolders, edits []edit.Edit) map[string]string {
	if !l.restore {
		clear(l.copies) // those of this turn are enough for a hint
	}
	nameOf := func(logged string) string { return path.Clean(folders.relative(startFrom(turn.WorkDir, logged))) }
	starts, edited := make(map[string]string), make(map[string]bool)
	start := func(name string) {
		if text, ok := l.copies[name]; ok && !edited[name] {
			starts[name] = text
		}
		edited[name] = true
		delete(l.copies, name)
	}
	afterCall := false // whose file only the parser knows, so that a later copy may have its edit
	for _, part := range turn.Parts {
		for _, file := range part.Copies {
			if !afterCall || part.Edits != nil {
				l.copies[nameOf(file.Path)] = file.Text
			}
		}
		for _, e := range part.Edits {
			start(nameOf(e.Path))
		}
		afterCall = afterCall || part.Edits == nil && part.Call != nil && tooltable.Edits(part.Call.Name)
		if part.Touches != nil {
			l.commands = append(l.commands[max(len(l.commands)-maxCommands, 0):],
				skippedCommand{turn.Number, part.Command, part.Touches})
			maps.DeleteFunc(l.copies, func(name, _ string) bool { return shell.Names(part.Touches, name) })
		}
	}
	for _, e := range edits {
		start(path.Clean(e.Path))
		delete(l.copies, path.Clean(e.NewPath))
	}
	return starts
}

// prepare puts before a turn's edits those that make the tree what the log shows it to have been.
func (r *replayer) prepare(turn transcript.Turn, edits []edit.Edit, starts map[string]string) (all []edit.Edit) {
	touched, reading := make(map[string]bool), r.Plan
	reading.AllowPrivate = true
	for _, e := range edits {
		name, target := path.Clean(e.Path), path.Clean(e.NewPath)
		first := edit.Edit{Format: toolcall.Name, ReplyLine: e.ReplyLine, Path: name, Literal: true, Recorded: true}
		if (r.restore || filekind.Private(name)) && e.Type != edit.Broken {
			now, err := r.root.ReadFile(name, reading)
			isMissing := errors.Is(err, edit.FileNotFound)
			r.own[name] = r.own[name] || isMissing
			if r.own[name] && filekind.Private(name) {
				first.Old = now // the log wrote these lines, which is as good as quoting them
			}
			text, hasCopy := starts[name]
			isWhole := e.Type == edit.Write || e.Type == edit.Create
			if r.restore && !touched[name] && hasCopy && r.own[name] && (isMissing || now != text) && !isWhole {
				first.Type, first.New, first.Correction = edit.Write, text, "its file starts from the copy that the log holds"
				all = append(all, first)
			}
			if e.Type == edit.Write || e.Type == edit.Delete && e.Section == nil {
				e.Old = first.Old
			}
		}
		// Codex moves a file over one that is in the way.
		if e.Type == edit.Rename && e.Recorded && turn.Tools == transcript.Codex && !touched[target] && target != name {
			if _, err := r.root.ReadFile(target, reading); err == nil {
				all = append(all, edit.Edit{Type: edit.Delete, Format: e.Format, ReplyLine: e.ReplyLine, Path: target, Recorded: true})
			}
		}
		all, touched[name] = append(all, e), true
	}
	return all
}

// explain adds to a conflict what the log knows of its cause.
func (l *loggedFiles) explain(c *edit.Conflict, starts map[string]string) {
	name := path.Clean(c.File)
	if _, hasCopy := starts[name]; hasCopy && c.Kind == edit.FileNotFound && !l.restore {
		c.Hint, c.Err = "start it from the copy that the log holds", ErrLogHasCopy
	}
	for _, command := range slices.Backward(l.commands) {
		if c.File == "" || !shell.Names(command.touches, name) {
			continue
		}
		c.Message += fmt.Sprintf("; a shell command of turn %d, which is skipped, seems to have changed it", command.turn)
		if !filekind.Private(name) {
			c.Message += ": " + command.text
		}
		return
	}
}
