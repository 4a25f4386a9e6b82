package fence

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
)

// A Body is the text of a fence.
type Body struct {
	Language string
	Text     string
	// Line is the reply line above the text.
	Line int
}

var (
	sessionLanguages = []string{"console", "shell-session", "shellsession", "terminal", "output", "log", "pycon"}
	plainLanguages   = []string{"", "text", "txt", "plain", "plaintext"}
	// outputStarts begin the first line of a session or of a crash's report.
	outputStarts = []string{
		"$ ", ">>> ", "PS ", "Traceback (most recent call last)", `File "`, "panic: ", "Exception in thread ",
		"thread '", "npm ERR!", "error[E", "Uncaught ", "TypeError: ", "SyntaxError: ", "ReferenceError: ",
	}
	// branches are drawn in the listing of a folder.
	branches = []string{"├─", "└─", "|-- ", "`-- "}
)

// IsSession reports whether a fence's language is that of a terminal's text.
func IsSession(language string) bool { return slices.Contains(sessionLanguages, language) }

// IsOutput reports whether the body is a session, a traceback or the listing of a folder.
func (b Body) IsOutput() bool {
	first, _, _ := strings.Cut(strings.TrimLeft(b.Text, " \t\n"), "\n")
	if IsSession(b.Language) || lines.HasAnyPrefix(first, outputStarts...) && (first[0] == '>' || !strings.Contains(first, " = ")) {
		return true
	}
	count, drawn := 0, 0
	for line := range strings.Lines(b.Text) {
		count++
		if lines.HasAnyPrefix(strings.TrimLeft(line, "│ \u00a0"), branches...) {
			drawn++
		} else if count > 2*drawn+2 {
			return false
		}
	}
	return 2*drawn >= count && drawn > 0
}

// IsCommands reports whether the body is commands to run, and not lines of the named file.
// The name may be "".
func (b Body) IsCommands(name string) bool {
	isShell := filekind.Shell(b.Language)
	if !isShell && !slices.Contains(plainLanguages, b.Language) || strings.HasPrefix(b.Text, "#!") {
		return false
	}
	if isShell && (name == "" || !filekind.Fits(name, b.Language)) {
		return true
	}
	commands, others, runsFile := b.countCommands(name, isShell)
	switch {
	case b.isCronJob() && filekind.Script(name):
		return true
	case name != "" && filekind.Script(name):
		return runsFile && others == 0
	case isShell:
		return commands > 0
	}
	// In other kinds of file, a line may well start with the name of a program.
	isKnownKind := name == "" || filekind.WellKnown(name) || filekind.LanguageOf(name) != "" && !filekind.Prose(name)
	return commands > 0 && others == 0 && (isKnownKind || runsFile)
}

// isCronJob reports whether the body starts as a line of a crontab does.
func (b Body) isCronJob() bool {
	const timeFields = 5
	fields := strings.SplitN(b.Text, " ", timeFields+1)
	isOther := func(field string) bool { return field == "" || strings.Trim(field, "0123456789*/,-") != "" }
	return len(fields) > timeFields && !slices.ContainsFunc(fields[:timeFields], isOther)
}

// IsPath reports whether the body is nothing but the path of a file.
func (b Body) IsPath() bool {
	text := lines.Trim(b.Text)
	_, sure := pathname.Alone(text)
	return sure && strings.Contains(text, "/") && filekind.KnownExt(text) && !strings.ContainsAny(text, " *\n") && slices.Contains(plainLanguages, b.Language)
}

// AllCommands reports whether each line of the body runs a well-known program.
func (b Body) AllCommands() bool {
	commands, others, _ := b.countCommands("", true)
	return commands > 0 && others == 0
}

// countCommands counts the lines that run a program, and the other lines that are no comments.
// It also reports whether one of the commands has the named file among its words.
func (b Body) countCommands(name string, isShell bool) (commands, others int, runsFile bool) {
	continued := false
	for line := range strings.Lines(b.Text) {
		line = lines.TrimRight(line)
		switch {
		case continued || line == "" || line[0] == '#':
		case isCommand(line, isShell):
			commands++
			runsFile = runsFile || name != "" && slices.ContainsFunc(strings.Fields(line), func(word string) bool {
				return path.Base(word) == path.Base(name)
			})
		case !isShell:
			return commands, 1, runsFile // the rest does not matter
		default:
			others++
		}
		continued = strings.HasSuffix(line, `\`)
	}
	return commands, others, runsFile
}

func isCommand(line string, isShell bool) bool {
	program, arguments, _ := strings.Cut(line, " ")
	if strings.HasPrefix(program, "./") {
		return true
	}
	if arguments == "" {
		return isShell && program == "make"
	}
	// "gem 'rails'" and "source = 1" are code.
	return filekind.Command(program) && !lines.HasAnyPrefix(arguments, "=", ":=", ">=", "'", `"`, "{", "(")
}
