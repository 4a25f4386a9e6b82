package tooltable

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/shell"
	"github.com/editblock/editblock/internal/toolargs"
)

// This file reads calls to a shell. Nothing is run: like Codex, editblock takes a
// command that is an apply_patch as that patch, and leaves all others alone.
// One that surely edits refuses the reply, or the other edits would be applied without it.

// ErrShellEdit is the cause of the refusal of a command that edits a file and is no patch.
var ErrShellEdit = errors.New(neverRun)

const neverRun = "shell commands are never run, so any edits in it are not applied"

// holdsPatch reports whether text has the start of a patch, and a header of one of its files.
func holdsPatch(text string) bool {
	_, rest, found := strings.Cut(text, beginPatch)
	return found && strings.Contains(rest, " File:")
}

// mayApplyPatch reports whether text may be, or hold, a command that applies a patch.
func mayApplyPatch(text string) bool {
	return holdsPatch(text) && (strings.Contains(text, "apply_patch") || strings.Contains(text, "applypatch"))
}

func readShell(c *call) {
	args := c.args
	if !mayApplyPatch(args.Raw) && !anyValue(args, mayApplyPatch) {
		c.Action, c.Ignored = Skip, ": "+neverRun
		if slices.ContainsFunc(shell.ScriptsIn(args), shell.EditsFiles) {
			c.Action, c.Err = Unknown, ErrShellEdit
		}
		return
	}
	if args.Has("action") {
		args = args.Object("action")
	}
	folder := ""
	if args.Has(shell.FolderNames...) {
		folder = strings.TrimSpace(args.String(shell.FolderNames...))
	}
	if !c.addCommand(args, folder) {
		c.Action = Unknown
	}
}

func anyValue(args *toolargs.Arguments, test func(string) bool) bool {
	return slices.ContainsFunc(args.Members, func(m toolargs.Member) bool { return test(m.Value) })
}

// addCommand adds the patches of a script, a list of scripts or an argument vector.
// It reports whether it could read them all.
func (c *call) addCommand(args *toolargs.Arguments, folder string) bool {
	if args.Raw != "" {
		return c.addScript(args.Raw, folder)
	}
	command, _ := args.Member(shell.CommandNames...)
	if !strings.HasPrefix(command.Bare(), "[") {
		return c.addScript(args.String(shell.CommandNames...), folder)
	}
	words := args.Strings(shell.CommandNames...)
	switch {
	case command.Name == "commands":
		return !slices.ContainsFunc(words, func(script string) bool { return !c.addScript(script, folder) })
	case len(words) == 2 && shell.Command{Program: words[0]}.TakesPatch():
		return c.addPatch(words[1], folder)
	case len(words) == 3 && shell.IsScriptOption(words[1]):
		return c.addScript(words[2], folder)
	}
	return false
}

// addScript reads a script of cd and apply_patch commands, which others may follow.
// A patch after any other command is not read, since that may have changed the folder or the files.
func (c *call) addScript(script, folder string) bool {
	commands := shell.Parse(script)
	// A patch may also stand where no command shows it, as in a variable.
	unread := strings.Count(script, beginPatch)
	for i, command := range commands {
		patch, isPatch := patchOf(command)
		switch {
		case isPatch:
			if !c.addPatch(patch, cmp.Or(below(folder, command.Folder.Path), folder)) {
				return false
			}
			unread -= strings.Count(patch, beginPatch)
		case !command.ChangesFolder():
			c.Ignored = ": shell commands are never run, so only its patch is applied"
			rest := commands[i:]
			return unread == 0 && !slices.ContainsFunc(rest, shell.Command.TakesPatch) && !shell.AnyEdits(rest)
		}
	}
	return unread == 0
}

// patchOf returns the one input of an apply_patch command, if that and its folder need no shell to work out.
func patchOf(c shell.Command) (patch string, ok bool) {
	switch {
	case !c.TakesPatch() || !c.Plain || c.Folder.Unknown:
		return "", false
	case c.Input != nil:
		return c.Input.Body, len(c.Operands) == 0
	}
	return strings.Join(c.Operands, " "), len(c.Operands) == 1
}

// addPatch adds a patch whose paths are relative to folder.
func (c *call) addPatch(patch, folder string) bool {
	edits := c.nested(patch)
	for _, e := range edits {
		e.Path, e.NewPath = below(folder, e.Path), below(folder, e.NewPath)
		c.Edits = append(c.Edits, e)
	}
	return len(edits) > 0
}

// below returns where a name leads from a folder.
func below(folder, name string) string {
	name = withSlashes(name)
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	absolute := hasDrive || strings.HasPrefix(name, "/")
	if absolute || folder == "" || name == "" {
		return name
	}
	return strings.TrimSuffix(withSlashes(folder), "/") + "/" + name
}
