// Package shell reads the shell commands in a reply. It only parses: nothing is run or expanded.
package shell

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/editblock/editblock/internal/lines"
)

// A Command is one program with its operands.
type Command struct {
	// Program and Operands have no quotes. What a shell would expand stays as it is written.
	Program  string
	Operands []string
	// Plain says that a shell would expand none of them, and that the command is in no branch, loop or pipe.
	Plain  bool
	Folder Folder
	// Output is the file that ">" or ">>" sends its output to, or "".
	Output  string
	Appends bool
	// Input is its here-document, or nil.
	Input *Document
}

// A Document is a here-document.
type Document struct {
	Delimiter string
	// Quoted says that a shell would expand nothing in it, and TrimsTabs stands for "<<-".
	Quoted, TrimsTabs bool
	// Body is as much of its text as the script has, as it is written.
	Body string
}

// EndsAt reports whether a line is the document's delimiter.
func (d *Document) EndsAt(line string) bool {
	return lines.TrimRight(line) == d.Delimiter || d.TrimsTabs && lines.Trim(line) == d.Delimiter
}

// Text returns lines of the document as a program gets them, if the document is quoted.
func (d *Document) Text(written string) string {
	if !d.TrimsTabs {
		return written
	}
	var trimmed strings.Builder
	for line := range strings.Lines(written) {
		trimmed.WriteString(strings.TrimLeft(line, "\t"))
	}
	return trimmed.String()
}

// DocumentFile returns the file to which cat or tee writes the command's here-document, or "".
func (c Command) DocumentFile() (name string, appends bool) {
	files := slices.DeleteFunc(slices.Clone(c.Operands), func(word string) bool { return word == "-a" })
	switch {
	case c.Input == nil:
	case c.Program == "cat" && len(c.Operands) == 0:
		return c.Output, c.Appends
	case c.Program == "tee" && len(files) == 1 && (c.Output == "" || c.Output == "/dev/null"):
		return files[0], len(files) < len(c.Operands)
	}
	return "", false
}

// These bound the parser's memory and its stack.
const (
	maxScriptBytes = 1 << 20
	maxStackFrames = 500
	// maxUnclosed is how many quotes, brackets and clauses a script may leave open.
	maxUnclosed = 8
)

var shells = []string{"bash", "sh", "zsh"}

// Parse returns the commands of a script, in order. It may stop short, as a script's first line does.
// Text that is not valid shell gives a best guess, in which no command is Plain.
func Parse(script string) []Command { return new(Session).Read(script) }

// A Session reads a script, whole or a line at a time, and follows its changes of folder.
type Session struct {
	Folder Folder
	// outer has the folder to go back to after each subshell that is open.
	outer []Folder
}

// Read is [Parse] for the next part of the session's script.
func (s *Session) Read(script string) []Command {
	if len(s.outer) > 0 && lines.HasAnyPrefix(lines.Trim(script), ")", `"`, "'") {
		s.leaveSubshell()
		script = strings.TrimLeft(lines.Trim(script)[1:], "&; ")
	}
	r := reader{Session: s, start: s.Folder}
	r.script(script, true)
	return r.commands
}

// A reader turns the syntax of one text into commands.
type reader struct {
	*Session
	start    Folder
	source   string
	commands []Command
	// nested says that source is the operand of "bash -c".
	nested bool
}

func (r *reader) script(text string, plain bool) {
	if len(text) > maxScriptBytes {
		r.Folder.Unknown = true
		return
	}
	r.source = strings.TrimPrefix(text, "$ ")
	file, err := parse(r.source)
	switch {
	case err == nil:
		r.statements(file.Stmts, plain)
	case strings.Contains(lines.Chomp(text), "\n"):
		for line := range strings.Lines(text) {
			r.script(lines.Chomp(line), false)
		}
	default:
		r.guess()
	}
}

// guess reads a line that is not valid shell, such as "cd <your project>", as bare words.
func (r *reader) guess() {
	isOperator := func(c rune) bool { return strings.ContainsRune(";&|", c) }
	for part := range strings.FieldsFuncSeq(r.source, isOperator) {
		part, output, _ := strings.Cut(part, " >")
		if words := strings.Fields(strings.TrimLeft(part, "( ")); len(words) > 0 {
			r.add(Command{Program: words[0], Operands: words[1:], Output: strings.TrimLeft(output, `> '"`)})
		}
	}
	if len(r.outer) > 0 && strings.HasSuffix(lines.Trim(r.source), ")") {
		r.leaveSubshell()
	}
}

// parsers are kept because a new one costs more than to parse a line.
var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.RecoverErrors(maxUnclosed)) }}

func parse(text string) (*syntax.File, error) {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(shallowReader{strings.NewReader(text)}, "")
	// A shell ends a here-document with the script, where the parser wants its delimiter.
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		if quoted, found := strings.CutPrefix(fault.Text, "unclosed here-document "); found {
			delimiter, _ := strconv.Unquote(quoted)
			return parser.Parse(shallowReader{strings.NewReader(text + "\n" + delimiter + "\n")}, "")
		}
	}
	return file, err
}

// A shallowReader fails once its caller is deep in recursion. The parser has no limit of its own,
// and to count brackets would not do: it also recurses on "if if if" and "time time time".
type shallowReader struct{ text *strings.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	const step = 256 // bytes between two looks at the stack
	if r.text.Size() > step && runtime.Callers(maxStackFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("the script is nested too deeply")
	}
	return r.text.Read(p[:min(len(p), step)])
}

func (r *reader) statements(list []*syntax.Stmt, plain bool) {
	for _, stmt := range list {
		r.statement(stmt, plain && !stmt.Background)
	}
}

func (r *reader) statement(stmt *syntax.Stmt, plain bool) {
	switch node := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		r.call(node.Args, stmt.Redirs, plain)
	case *syntax.BinaryCmd:
		r.chain(stmt, plain)
	case *syntax.Subshell:
		r.subshell(node.Rparen.IsRecovered(), func() { r.statements(node.Stmts, plain) })
	case *syntax.Block:
		r.statements(node.Stmts, plain)
	case *syntax.IfClause:
		for ; node != nil; node = node.Else {
			r.statements(slices.Concat(node.Cond, node.Then), false)
		}
	case *syntax.WhileClause:
		r.statements(slices.Concat(node.Cond, node.Do), false)
	case *syntax.ForClause:
		r.statements(node.Do, false)
	case *syntax.CaseClause:
		for _, item := range node.Items {
			r.statements(item.Stmts, false)
		}
	case *syntax.FuncDecl:
		r.statement(node.Body, false)
	}
}

// chain reads "a && b | c" in a loop, since its tree is as deep as the chain is long.
func (r *reader) chain(first *syntax.Stmt, plain bool) {
	var links []*syntax.BinaryCmd
	for link, ok := first.Cmd.(*syntax.BinaryCmd); ok; link, ok = first.Cmd.(*syntax.BinaryCmd) {
		links, first = append(links, link), link.X
	}
	slices.Reverse(links)
	isPipe := links[0].Op == syntax.Pipe || links[0].Op == syntax.PipeAll
	r.statement(first, plain && !isPipe)
	for _, link := range links {
		r.statement(link.Y, plain && link.Op == syntax.AndStmt)
	}
}

func (r *reader) call(args []*syntax.Word, redirects []*syntax.Redirect, plain bool) {
	if len(args) == 0 {
		return
	}
	c := Command{Plain: plain}
	words := make([]string, len(args))
	for i, arg := range args {
		var literal bool
		words[i], literal = r.unquote(arg.Parts, false)
		c.Plain = c.Plain && literal
	}
	c.Program, c.Operands = words[0], words[1:]
	if slices.Contains(shells, c.Program) && len(words) == 3 && IsScriptOption(words[1]) && !r.nested {
		inner := reader{Session: r.Session, start: r.start, nested: true}
		r.subshell(args[2].End().IsRecovered(), func() { inner.script(words[2], plain) })
		for _, command := range inner.commands {
			command.Plain = command.Plain && c.Plain
			r.commands = append(r.commands, command)
		}
		return
	}
	for _, redirect := range redirects {
		target, literal := r.unquote(redirect.Word.Parts, false)
		isOutput := redirect.N == nil || redirect.N.Value == "1"
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			c.Input = r.document(redirect, target)
		case syntax.RdrOut, syntax.AppOut:
			if isOutput {
				c.Output, c.Appends, c.Plain = target, redirect.Op == syntax.AppOut, c.Plain && literal
			}
		}
	}
	r.add(c)
}

// IsScriptOption reports whether a shell takes the word after this option as its script.
func IsScriptOption(option string) bool { return option == "-c" || option == "-lc" }

func (r *reader) document(redirect *syntax.Redirect, word string) *Document {
	d := &Document{Delimiter: strings.ReplaceAll(word, `\`, ""), TrimsTabs: redirect.Op == syntax.DashHdoc}
	d.Quoted = redirect.Word.Lit() != d.Delimiter
	if redirect.Hdoc != nil {
		// The parser's own text has lost carriage returns and escapes.
		text, length := r.written(redirect.Hdoc), 0
		for line := range strings.Lines(text) {
			if d.EndsAt(line) {
				break
			}
			length += len(line)
		}
		d.Body = text[:length]
	}
	return d
}

// written returns the source of a node, which may stop short of the node's end.
func (r *reader) written(node syntax.Node) string {
	end := len(r.source)
	if !node.End().IsRecovered() {
		end = min(end, int(node.End().Offset()))
	}
	return r.source[min(end, int(node.Pos().Offset())):end]
}

// unquote returns the text of a word, and whether a shell would take it as just that.
func (r *reader) unquote(parts []syntax.WordPart, quoted bool) (word string, literal bool) {
	var text strings.Builder
	literal = true
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, quoted))
			literal = literal && (quoted || !strings.ContainsAny(part.Value, "*?{") && !strings.HasPrefix(part.Value, "~"))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
			literal = literal && !part.Dollar && !part.Right.IsRecovered()
		case *syntax.DblQuoted:
			inner, ok := r.unquote(part.Parts, true)
			text.WriteString(inner)
			literal = literal && ok && !part.Right.IsRecovered()
		default:
			text.WriteString(r.written(part))
			literal = false
		}
	}
	return text.String(), literal
}

// unescape takes the backslashes off signs that need one. Others stay, since they part the folders of Windows.
func unescape(text string, quoted bool) string {
	special := "$`\"\\"
	if !quoted {
		special += " '()[]{}<>&;|*?#~!"
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
