// Package filekind tells from a name what kind of file it is.
//
// Its tables are strings of words with a space on each side, which cost nothing
// at start-up.
package filekind

import (
	"path"
	"strings"
)

const (
	wellKnown = " Makefile makefile GNUmakefile Dockerfile Containerfile Gemfile Rakefile Procfile Pipfile Brewfile" +
		" Podfile Fastfile Vagrantfile Jenkinsfile Justfile justfile Caddyfile Earthfile Tiltfile Snakefile Doxyfile" +
		" LICENSE LICENCE COPYING NOTICE README CHANGELOG AUTHORS CONTRIBUTORS CODEOWNERS OWNERS VERSION CNAME" +
		" MANIFEST BUILD WORKSPACE PKGBUILD Kconfig gradlew "
	prose  = " md markdown mdx rst txt text adoc asciidoc org "
	shells = " sh bash zsh fish ksh shell powershell pwsh ps1 psm1 bat batch cmd "
	other  = " mod sum work lock cfg conf ini env properties csv tsv gradle tmpl tpl j2 jinja ejs hbs erb proto graphql" +
		" gql tf vue svelte astro in example sample template patch diff ek9 "
)

// A language lists its names in a fence's info string, and its extensions.
type language struct {
	names, extensions string
	program           bool
}

var languages = [...]language{
	{" python py python3 ", " py pyi pyw pyx pxd ipynb bzl ", true},
	{" javascript js jsx mjs node ", " js jsx mjs cjs gs ", true},
	{" typescript ts tsx ", " ts tsx mts cts ", true},
	{" go golang ", " go ", true},
	{" rust rs ", " rs ", true},
	{" java ", " java aidl pde ", true},
	{" kotlin kt ", " kt kts ", true},
	{" c cpp c++ h objc ", " c h cc cpp cxx hh hpp hxx inl ino cu cuh m mm glsl hlsl frag vert ", true},
	{" csharp cs c# ", " cs csx razor cshtml ", true},
	{" ruby rb ", " rb rake gemspec ru podspec ", true},
	{" php ", " php phtml ", true},
	{" swift ", " swift ", true},
	{" dart ", " dart ", true},
	{" scala ", " scala sbt ", true},
	{" lua ", " lua luau ", true},
	{" sql ", " sql ", false},
	{" html ", " html htm ", false},
	{" css scss less ", " css scss less ", false},
	{" xml svg ", " xml svg ", false},
	{" json jsonc jsonl ", " json jsonc jsonl ", false},
	{" yaml yml ", " yaml yml ", false},
	{" toml ", " toml ", false},
	{" markdown md ", " md markdown mdx ", false},
	{" text txt plaintext ", " txt ", false},
}

// In reports whether table, a list of words with a space on each side, holds word.
func In(table, word string) bool {
	for word != "" {
		i := strings.Index(table, word)
		if i < 0 {
			break
		}
		if end := i + len(word); i > 0 && table[i-1] == ' ' && end < len(table) && table[end] == ' ' {
			return !strings.Contains(word, " ")
		}
		table = table[i+1:]
	}
	return false
}

// Ext returns the extension of name in lower case, with no dot.
func Ext(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}

// WellKnown reports whether name is that of a common file with no extension.
func WellKnown(name string) bool { return In(wellKnown, path.Base(name)) }

// Prose reports whether name is that of a text for people to read.
func Prose(name string) bool {
	return In(prose, Ext(name)) || In(" README CHANGELOG CHANGES NEWS AUTHORS NOTICE LICENSE ", path.Base(name))
}

// Shell reports whether word, a language or an extension, is that of a shell.
func Shell(word string) bool { return In(shells, word) }

// Diff reports whether word, a language or an extension, is that of a diff.
func Diff(word string) bool { return In(" diff patch udiff ", word) }

// Language reports whether word is the name of a common language.
func Language(word string) bool { return byName(word) != nil || Shell(word) }

// Program reports whether word names a general-purpose programming language.
func Program(word string) bool {
	l := byName(word)
	return l != nil && l.program
}

// WrittenIn reports whether files called name are written in the given language.
func WrittenIn(name, lang string) bool {
	ext := Ext(name)
	if l := byName(lang); l != nil {
		return In(l.extensions, ext)
	}
	return lang != "" && (ext == lang || Shell(lang) && Shell(ext) || strings.EqualFold(path.Base(name), lang))
}

// LanguageOf returns the usual name of the language that name is written in, or "".
func LanguageOf(name string) string {
	ext := Ext(name)
	for _, l := range languages {
		if In(l.extensions, ext) {
			first, _, _ := strings.Cut(l.names[1:], " ")
			return first
		}
	}
	return ""
}

// KnownExt reports whether name has a common extension.
func KnownExt(name string) bool {
	ext := Ext(name)
	return LanguageOf(name) != "" || In(prose, ext) || In(shells, ext) || In(other, ext)
}

func byName(word string) *language {
	for i := range languages {
		if In(languages[i].names, word) {
			return &languages[i]
		}
	}
	return nil
}
