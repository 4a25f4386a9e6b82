package filekind

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/syntax"
)

var (
	shells = []string{
		"sh", "bash", "zsh", "fish", "ksh", "shell", "powershell", "pwsh", "ps1", "psm1", "bat", "batch", "cmd", "mswea_bash_command",
	}
	diffs = []string{"diff", "patch", "udiff"}
	// related lists languages that models take for each other, or that one file may mix, by their usual names.
	related = [][]string{{"javascript", "typescript"}, {"html", "xml"}, {"html", "php"}}
	// hosts are the extensions of files that hold the languages of the web.
	hosts        = []string{"html", "htm", "vue", "svelte", "astro", "php", "erb", "ejs", "hbs", "twig"}
	webLanguages = []string{"html", "css", "javascript", "typescript"}
)

// Shell reports whether word, a language or an extension, is that of a shell.
func Shell(word string) bool { return slices.Contains(shells, word) }

// Diff reports whether word, a language or an extension, is that of a diff.
func Diff(word string) bool { return slices.Contains(diffs, word) }

// Language reports whether word is the name of a common language.
func Language(word string) bool { return syntax.Named(word) != nil || Shell(word) }

// Program reports whether word names a general-purpose programming language.
func Program(word string) bool {
	l := syntax.Named(word)
	return l != nil && l.General
}

// WrittenIn reports whether files called name are written in the given language.
func WrittenIn(name, lang string) bool {
	ext := Ext(name)
	if l := syntax.Named(lang); l != nil {
		return LanguageOf(name) == l.Name()
	}
	if Shell(lang) {
		return Shell(ext)
	}
	return lang != "" && (ext == lang || strings.EqualFold(path.Base(name), lang))
}

// LanguageOf returns the usual name of the language that name is written in, or "".
func LanguageOf(name string) string {
	if Ext(name) == "" {
		return ""
	}
	return syntax.Of(name).Name()
}

// Fits reports whether code in the given language may be part of the file called name.
// A language or an extension that is not known fits anything.
func Fits(name, lang string) bool {
	given, own := syntax.Named(lang), LanguageOf(name)
	switch {
	case lang == "dockerfile" || lang == "makefile":
		return strings.Contains(strings.ToLower(name), lang) || Ext(name) == "mk"
	case Shell(lang):
		return own == "" || own == "text"
	case given == nil || given.Name() == "text":
		return true
	case Hosts(name, lang):
		return true
	case own == "":
		isSettings := given.General && Dotfile(name)
		return !Shell(Ext(name)) && !isSettings && !strings.HasSuffix(name, "Dockerfile")
	}
	return own == given.Name()
}

// Hosts reports whether files called name may hold code in a language other than their own, as HTML holds CSS.
func Hosts(name, lang string) bool {
	given := syntax.Named(lang)
	if given == nil {
		return false
	}
	isRelated := func(group []string) bool {
		return slices.Contains(group, LanguageOf(name)) && slices.Contains(group, given.Name())
	}
	return slices.Contains(hosts, Ext(name)) && slices.Contains(webLanguages, given.Name()) || slices.ContainsFunc(related, isRelated)
}
