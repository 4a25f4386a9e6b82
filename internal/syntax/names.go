package syntax

import (
	"iter"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// A Role says what a line declares.
type Role uint8

// The roles.
const (
	Unnamed    Role = iota
	Import          // its name is the module, if several things can be taken from one
	Assignment      // a value that may be set again, a field or a key
	Variable        // a value that is declared once
	Function        // also a test, a route, or an element with an id
	Container       // a type, a module, a rule or a section
)

// Defines reports whether a line with this role heads a unit that has a name.
func (r Role) Defines() bool { return r >= Function }

// Only so much of a line is searched for a name.
const maxHeadBytes = 200

// readName sets the name and role of line n, whose parent is known.
func (o *Outline) readName(n int) {
	l := &o.Lines[n]
	code := l.Code[:min(len(l.Code), maxHeadBytes)]
	switch {
	case l.Level < 0 && strings.HasPrefix(code, "[[") && n+1 < len(o.Lines):
		l.Name, l.Role = code+" "+o.Lines[n+1].Text, Container // one of many tables, known by its first key
	case l.Level < 0:
		l.Name, l.Role = code, Container
	case o.Lang.Family == Data:
		l.Name, l.Role = keyName(code)
	case o.Lang.Family == Stylesheet:
		l.Name, l.Role = styleName(code)
	case o.Lang.Family == Markup:
		if _, id, ok := strings.Cut(code, ` id="`); ok && code[0] == '<' {
			l.Name, _, _ = strings.Cut(id, `"`)
			l.Role = Function
		}
	case o.Lang.Family == Program && l.Parent >= 0 && o.Lines[l.Parent].Role == Import:
		l.Role = Import
	case o.Lang.Family == Program:
		l.Name, l.Role = codeName(code, l.Delta > 0, l.Parent >= 0 && o.HoldsMembers(l.Parent))
		if l.Role == Function && n > 0 && strings.HasSuffix(o.Lines[n-1].Text, ".setter") {
			l.Name = "set " + l.Name
		}
	}
}

func keyName(code string) (string, Role) {
	if strings.HasPrefix(code, "- ") {
		return code, Assignment // an item is known by all of its first line
	}
	code = strings.TrimPrefix(code, "export ")
	from := 0
	if strings.HasPrefix(code, `"`) {
		from = skipQuoted(code, 0)
	}
	at := strings.IndexAny(code[from:], ":=")
	if at < 0 || from+at == 0 || code[0] == '{' {
		return "", Unnamed
	}
	return strings.Trim(code[:from+at], `"' `), Variable
}

func styleName(code string) (string, Role) {
	if selector, _, ok := strings.Cut(code, "{"); ok {
		return lines.Trim(selector), Container
	}
	if lines.HasAnyPrefix(code, "@import", "@use") {
		return "", Import
	}
	if property, _, ok := strings.Cut(code, ":"); ok && !strings.HasSuffix(code, ",") {
		return property, Assignment
	}
	return "", Unnamed
}

// codeName reads the declaration in a line of a program. opens says that the line leaves a bracket or block open,
// and inType that it stands right inside a type.
func codeName(code string, opens, inType bool) (string, Role) {
	declared := false
	for rest := code; ; {
		word := leadingWord(rest)
		after := strings.TrimLeft(rest[len(word):], " ")
		spaced := len(after) < len(rest)-len(word)
		kind := keywordOf(word)
		switch {
		case strings.HasPrefix(rest, "#include"), kind == importWord && spaced && !strings.HasPrefix(after, "="):
			return importedModule(code), Import
		case kind == controlWord:
			return "", Unnamed
		case !spaced || kind == plainWord || strings.HasPrefix(after, "="):
			return headName(rest, opens, declared, inType)
		case kind == functionWord:
			return definedName(after, Function)
		case kind == typeWord && (strings.Contains(after, "{") || !strings.ContainsAny(after, ";*")):
			return definedName(strings.TrimPrefix(after, "class "), Container)
		case word == "impl":
			name, _, _ := strings.Cut(after, "{")
			return "impl " + lines.Trim(name), Container
		case kind == variableWord && after == "(":
			return "", Container
		}
		declared = declared || kind == variableWord
		rest = after
	}
}

type keyword uint8

const (
	plainWord keyword = iota
	modifierWord
	variableWord
	functionWord
	typeWord
	importWord
	controlWord
)

func keywordOf(word string) keyword {
	switch word {
	case "export", "default", "public", "private", "protected", "internal", "static", "async", "pub", "abstract",
		"override", "virtual", "inline", "extern", "unsafe", "readonly", "declare", "sealed", "open", "suspend",
		"data", "partial", "mut", "impl", "typedef", "final":
		return modifierWord
	case "const", "let", "var", "val", "local", "constexpr", "auto":
		return variableWord
	case "def", "defp", "func", "function", "fn", "fun", "sub":
		return functionWord
	case "class", "struct", "interface", "enum", "trait", "type", "module", "defmodule", "mod", "namespace", "object",
		"record", "union", "message", "extension", "protocol":
		return typeWord
	case "import", "from", "use", "using", "require", "require_relative":
		return importWord
	case "if", "else", "elif", "elseif", "elsif", "for", "foreach", "while", "do", "switch", "case", "when", "return",
		"throw", "raise", "try", "catch", "except", "finally", "with", "await", "yield", "new", "delete", "assert",
		"go", "defer", "match", "unless", "until", "echo", "package", "goto", "select", "lambda", "not", "and", "or":
		return controlWord
	}
	return plainWord
}

// importedModule returns the module of "from M import a" or "import {a} from M".
func importedModule(code string) string {
	if rest, ok := strings.CutPrefix(code, "from "); ok {
		module, _, _ := strings.Cut(rest, " ")
		return "from " + module
	}
	if _, module, ok := strings.Cut(code, " from "); ok && !strings.HasPrefix(code, "import type") {
		return "from " + strings.Trim(module, `"';`)
	}
	return ""
}

// definedName reads the name that follows a keyword. A method of Go is named with its receiver's type.
func definedName(rest string, r Role) (string, Role) {
	owner := ""
	if receiver, after, ok := strings.Cut(rest, ") "); ok && rest[0] == '(' {
		owner, rest = receiver[strings.LastIndexAny(receiver, " *(")+1:]+".", after
	}
	n := 0
	for n < len(rest) && (isWordByte(rest[n]) || strings.IndexByte(".:$?!", rest[n]) >= 0) {
		n++
	}
	name := strings.TrimRight(rest[:n], ":")
	if name == "" || owner != "" && !strings.HasPrefix(rest[n:], "(") {
		return "", Unnamed
	}
	return owner + name, r
}

// headName reads a declaration that has no keyword: "a = 1", "a: 1", "int a;", "a(b) {" or "it('works', () => {".
func headName(code string, opens, declared, inType bool) (string, Role) {
	if code == "" || !isWordByte(code[0]) && strings.IndexByte(`"'$@#~`, code[0]) < 0 {
		return "", Unnamed
	}
	if lines.HasAnyPrefix(code, "#[", "#![") {
		return "", Unnamed // an attribute
	}
	if code[0] == '"' || code[0] == '\'' {
		end := skipQuoted(code, 0)
		if strings.HasPrefix(code[end:], ":") {
			return code[:end], Assignment
		}
		return "", Unnamed
	}
	at := headEnd(code)
	head, rest := lines.TrimRight(code[:at]), code[at:]
	name := head[strings.LastIndexAny(head, " *&\t")+1:]
	typed := len(name) < len(head)
	first, _, several := strings.Cut(head, ",")
	if several && !strings.ContainsAny(first, "<[") {
		name = first[strings.LastIndexByte(first, ' ')+1:]
	}
	switch {
	case lines.HasAnyPrefix(code, "describe ", "context ") && strings.HasSuffix(code, " do"):
		return code, Function
	case name == "" || strings.Contains(head, "<<"):
	case name == "func" && typed:
		return leadingWord(head), Assignment // a field of Go
	case lines.HasAnyPrefix(rest, "(", `"`, "'"):
		return callName(code, at, name, opens, typed || inType)
	case strings.HasPrefix(rest, "=") && !lines.HasAnyPrefix(rest, "==", "=>"), strings.HasPrefix(rest, ":"):
		switch {
		case !isWordByte(name[len(name)-1]) && name[len(name)-1] != ']' && name[len(name)-1] != '?': // as in "+="
		case strings.Contains(rest, "require("):
			return name, Import
		case holdsFunction(rest):
			return name, Function
		case declared, typed && rest[0] == '=' && !strings.Contains(head, ","):
			return name, Variable
		default:
			return name, Assignment
		}
	case typed && rest == ";":
		return name, Variable
	case typed && inType && rest == "":
		return leadingWord(head), Assignment // a field of Go
	}
	return "", Unnamed
}

// headEnd returns where the words at the start of a declaration end.
func headEnd(code string) int {
	for n := 0; n < len(code); n++ {
		switch code[n] {
		case ':':
			if !strings.HasPrefix(code[n:], "::") {
				return n
			}
			n++
		case '=', '(', ';', '{', '"', '\'':
			return n
		}
	}
	return len(code)
}

// holdsFunction reports whether the value in "= value" or ": value" is a function.
func holdsFunction(rest string) bool {
	value := strings.TrimPrefix(strings.TrimLeft(rest, ":= "), "async ")
	isArrow := strings.HasPrefix(value, "(") && strings.Contains(value, "=>")
	return lines.HasAnyPrefix(value, "function", "func(") || isArrow
}

// callName tells a function's header, or a call that holds a named block, from other calls.
func callName(code string, at int, name string, opens, declares bool) (string, Role) {
	arguments := strings.TrimPrefix(code[at:], "(")
	last := lastByte(code)
	startsBlock := last == '{' || strings.HasSuffix(code, " do")
	switch {
	case lines.HasAnyPrefix(arguments, `"`, "'", "`"):
		if opens && startsBlock {
			return code[:len(code)-len(arguments)+skipQuoted(arguments, 0)], Function
		}
	case code[at] != '(' || strings.ContainsAny(name, ".@") || strings.Contains(name, "->"):
	case strings.HasPrefix(code, "set "):
		return "set " + name, Function
	case declares && last != ';', startsBlock && strings.Count(code, "(") == strings.Count(code, ")"):
		return name, Function
	}
	return "", Unnamed
}

// Words yields the runs of letters and digits in text.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for n := 0; n < len(text); {
			word := leadingWord(text[n:])
			if word != "" && !yield(word) {
				return
			}
			n += len(word) + 1
		}
	}
}

// ShortName returns the last word of a name, by which other code and prose refer to it.
func ShortName(name string) (short string) {
	for word := range Words(name) {
		short = word
	}
	return short
}

// Keyword returns the word that tells how the line declares something, such as "def" or "const", or "".
func (l *Line) Keyword() string {
	for word := range Words(l.Code[:min(len(l.Code), maxHeadBytes)]) {
		switch keywordOf(word) {
		case modifierWord:
		case plainWord:
			if strings.Contains(l.Name, "(") {
				return word // a call that holds a named block
			}
			return ""
		default:
			return word
		}
	}
	return ""
}

// TakesSelf reports whether the line declares a method by its first parameter.
func (l *Line) TakesSelf() bool {
	_, parameters, _ := strings.Cut(l.Code, "(")
	first := leadingWord(strings.TrimPrefix(strings.TrimPrefix(parameters, "&"), "mut "))
	return first == "self" || first == "cls"
}
