package transcript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/shell"
)

// followShell reads the shell commands of a turn whose results are all known. A quoted
// here-document says byte for byte what its file got, so it is an edit. No other command is.
func (c *chat) followShell(t *loggedTurn) {
	c.shellMoved = c.shellMoved && !t.statesFolder
	for _, p := range t.pieces {
		script, folder := shell.Script(p.name, p.arguments)
		if script == "" || p.edits != nil {
			continue
		}
		// Many agents keep their shell open, and do not say where an earlier "cd" has left it.
		session := shell.Session{Folder: shell.Folder{Path: slashed(folder), Unknown: c.shellMoved && folder == ""}}
		commands := session.Read(script)
		if slices.ContainsFunc(commands, shell.Command.ChangesFolder) {
			end := session.Folder
			c.shellMoved = end.Unknown || end.Path != "" && end.Path != slashed(cmp.Or(t.WorkDir, t.Dir))
		}
		p.readScript(commands, t.Dir != "")
		if p.touches != nil {
			p.command = shortTitle(script)
		}
		if p.edits != nil && p.touches != nil {
			p.gap = "shell commands are never run, so only its here-documents are written"
		}
	}
}

// readScript goes from the last command to the first, since a file that the script
// goes on to change or remove does not end up as its here-document has it.
func (p *piece) readScript(commands []shell.Command, knowsProject bool) {
	succeeded := p.answered && !p.failed && !slices.ContainsFunc(commands, shell.Command.TakesPatch)
	for _, command := range slices.Backward(commands) {
		file, appends := command.DocumentFile()
		isPlaced := path.IsAbs(file) || !command.Folder.Unknown
		if !path.IsAbs(file) && file != "" {
			file = path.Join(command.Folder.Path, file)
		}
		isPlaced = isPlaced && (knowsProject || !path.IsAbs(file))
		if !succeeded || file == "" || !isPlaced || !command.Plain || !command.Input.Quoted || shell.Names(p.touches, file) {
			p.touches = append(p.touches, command.Touches()...)
			continue
		}
		e := writeOf(file, command.Input.Text(command.Input.Body))
		if appends {
			e.Type = edit.Append
		}
		p.edits = slices.Insert(p.edits, 0, e)
	}
	for i, word := range p.touches {
		p.touches[i] = strings.Clone(word)
	}
}
