package shell

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

var (
	// printers make a file's text. What other programs send to a file is mostly a log.
	printers = []string{"echo", "printf", "cat", "sed", "awk"}
	// runners have another command as their operands. "$" is a prompt.
	runners = []string{"$", "sudo", "xargs"}
	// editSigns are in every script that edits, and let most others pass unparsed.
	editSigns = []string{">", "sed ", "perl ", "git ", "patch", "mv ", "rm ", "tee "}
)

// EditsFiles reports whether a script has a command that surely changes a file of the project,
// such as "sed -i", "mv a b" or "echo x >> a.txt". A script that is too long to read counts as one.
func EditsFiles(script string) bool {
	if !slices.ContainsFunc(editSigns, func(sign string) bool { return strings.Contains(script, sign) }) {
		return false
	}
	return len(script) > maxScriptBytes || AnyEdits(Parse(script))
}

// AnyEdits is [EditsFiles] for commands that are parsed already.
func AnyEdits(commands []Command) bool {
	afterPrinter := false
	for _, c := range commands {
		c = c.inner()
		prints := slices.Contains(printers, c.Program)
		if prints && inProject(c.Output) || c.editsOperands(afterPrinter) {
			return true
		}
		afterPrinter = prints
	}
	return false
}

// inner returns the command that sudo, xargs or find runs, or else c.
func (c Command) inner() Command {
	if i := slices.Index(c.Operands, "-exec"); c.Program == "find" && i >= 0 && i+1 < len(c.Operands) {
		c.Program, c.Operands = c.Operands[i+1], c.Operands[i+2:]
	}
	for slices.Contains(runners, c.Program) {
		i := slices.IndexFunc(c.Operands, func(word string) bool { return !lines.HasAnyPrefix(word, "-", "{}") })
		if i < 0 {
			break
		}
		c.Program, c.Operands = c.Operands[i], c.Operands[i+1:]
	}
	return c
}

func (c Command) editsOperands(afterPrinter bool) bool {
	namesFile := slices.ContainsFunc(c.Operands, inProject)
	switch c.Program {
	case "sed", "perl":
		return slices.ContainsFunc(c.Operands, isInPlace)
	case "git":
		return len(c.Operands) > 0 && slices.Contains([]string{"apply", "mv", "rm"}, c.Operands[0])
	case "patch":
		return true
	case "mv":
		return namesFile
	case "rm": // a whole folder is mostly the output of a build
		return namesFile && !slices.ContainsFunc(c.Operands, isRecursive)
	case "tee":
		return namesFile && (afterPrinter || c.Input != nil)
	}
	return false
}

// isInPlace reports whether a word is "-i", alone or after options that take no value.
func isInPlace(word string) bool {
	letters, isOption := strings.CutPrefix(word, "-")
	return isOption && lines.HasAnyPrefix(strings.TrimLeft(letters, "07Ealnprsuwz"), "i", "-in-place")
}

func isRecursive(word string) bool {
	return lines.HasAnyPrefix(word, "-r", "-R", "-fr", "-fR", "--recursive")
}

// inProject reports whether a word is a relative path.
func inProject(word string) bool {
	return word != "" && !lines.HasAnyPrefix(word, "/", "~", "$", "-", "{}", ";", "+")
}

// TakesPatch reports whether the command is apply_patch.
func (c Command) TakesPatch() bool { return c.Program == "apply_patch" || c.Program == "applypatch" }
