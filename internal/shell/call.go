package shell

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/toolargs"
)

// This file finds the scripts in the calls that agents make to a shell.

var (
	tools = []string{
		"bash", "shell", "local_shell", "exec", "exec_command", "execute_command", "shell_command",
		"run_shell_command", "container.exec", "execute_bash", "run_terminal_cmd", "run_in_terminal", "run_commands",
	}
	// CommandNames are what these tools call their script.
	CommandNames = []string{"command", "cmd", "commands"}
	// FolderNames are what they call its folder.
	FolderNames = []string{"workdir", "working_directory", "cwd", "directory", "dir_path"}
)

// IsTool reports whether a tool of that name is a shell.
func IsTool(name string) bool { return slices.Contains(tools, strings.ToLower(name)) }

// Script returns the script of a call to a shell and the folder that the call gives for it, or "".
func Script(name, arguments string) (script, folder string) {
	if !IsTool(name) {
		return "", ""
	}
	args := toolargs.FromJSON(arguments)
	scripts := ScriptsIn(args)
	dir, _ := args.Member(FolderNames...)
	switch {
	case len(scripts) == 4 && IsScriptOption(scripts[1]):
		return scripts[2], dir.Bare()
	case len(scripts) > 1 && args.Has("commands"): // each runs in a shell of its own
		return "(" + strings.Join(scripts[:len(scripts)-1], "\n)\n(") + "\n)", dir.Bare()
	}
	return scripts[len(scripts)-1], dir.Bare()
}

// ScriptsIn returns the texts of a call that may be scripts.
func ScriptsIn(args *toolargs.Arguments) []string {
	if args.Raw != "" {
		return []string{args.Raw}
	}
	args = toolargs.FromMembers(args.Members) // a copy, whose faults do not count
	if args.Has("action") {
		args = args.Object("action")
	}
	command, _ := args.Member(CommandNames...)
	script := command.Bare()
	if !strings.HasPrefix(script, `["`) && !strings.HasPrefix(script, "[\n") {
		return []string{script}
	}
	words := args.Strings(CommandNames...)
	return append(words, strings.Join(words, " "))
}
