// Package syntax knows how the languages write comments, strings, blocks and names.
//
// There is no parser: a snippet is seldom a valid program. One table describes the
// languages, one lexer reads a line at a time, and an [Outline] nests the lines.
package syntax

import (
	"path"
	"slices"
	"strings"
)

// A Family says what the members of a file are.
type Family uint8

// The families.
const (
	Program    Family = iota // functions, types and variables
	Data                     // keys, each known by the keys above it
	Stylesheet               // rules and their properties
	Markup                   // elements that have an id
	Document                 // sections under headings
)

// A Language is one row of the table.
type Language struct {
	// Names are what a fence's info string calls it, the usual one first. A rare language has none.
	Names      []string
	Extensions []string
	Family     Family
	// General marks a general-purpose programming language.
	General bool

	Indented  bool // indentation is what nests
	Overloads bool // functions may share a name
	InTypes   bool // every function is in a type
	Ordered   bool // a function must stand above its uses
	Commas    bool // a comma stands between members, and not after the last
	Listed    bool // each line stands for itself, and a new one goes at the end
	Cells     bool // a line "# %%" starts a cell. That line, and the text of a cell that is not code, have no Code.

	// Each list of marks is in the order of trying.
	comments []string
	// blocks are the start and end of comments and strings that may span lines.
	blocks []block
	// Words that open and close a block. Those of opensFirst do so only at the start of a statement.
	opens, opensFirst, closes []string

	tags       bool // elements nest
	heredocs   bool // "<<WORD" starts a string on the next line
	regexps    bool // a slash may start a pattern
	sections   bool // "[name]" heads the lines below
	caseLabels bool // a pattern of a "case" ends with a lone parenthesis
}

type block struct {
	start, end string
	comment    bool
}

var (
	slashes      = []string{"//"}
	hash         = []string{"#"}
	dashes       = []string{"--"}
	starComment  = block{"/*", "*/", true}
	tagComment   = block{"<!--", "-->", true}
	tripleQuoted = block{`"""`, `"""`, false}
	backQuoted   = block{"`", "`", false}

	likeC      = []block{starComment}
	likeJava   = []block{starComment, tripleQuoted}
	likeScript = []block{starComment, backQuoted}
	likePython = []block{tripleQuoted, {"'''", "'''", false}}
	python     = list("python py python3")
	javaScript = list("javascript js jsx mjs node")
	typeScript = list("typescript ts tsx")
)

func list(words string) []string { return strings.Fields(words) }

var languages = [...]Language{
	{Names: list("go golang"), Extensions: list("go"), General: true, comments: slashes, blocks: likeScript},
	{Names: javaScript, Extensions: list("js mjs cjs gs"), General: true, comments: slashes, blocks: likeScript, regexps: true},
	{Names: typeScript, Extensions: list("ts mts cts"), General: true, comments: slashes, blocks: likeScript, regexps: true},
	{Names: javaScript, Extensions: list("jsx"), General: true, comments: slashes, blocks: likeScript, regexps: true, tags: true},
	{Names: typeScript, Extensions: list("tsx"), General: true, comments: slashes, blocks: likeScript, regexps: true, tags: true},
	{Extensions: list("vue svelte astro"), comments: slashes, blocks: []block{starComment, tagComment, backQuoted}, tags: true},
	{
		Names: list("java"), Extensions: list("java aidl pde"), General: true,
		comments: slashes, blocks: likeJava, Overloads: true, InTypes: true,
	},
	{
		Names: list("csharp cs c#"), Extensions: list("cs csx razor cshtml"), General: true,
		comments: slashes, blocks: likeJava, Overloads: true, InTypes: true,
	},
	{
		Names: list("c cpp c++ h objc"), Extensions: list("c h cc cpp cxx hh hpp hxx inl ino cu cuh m mm glsl hlsl frag vert"),
		General: true, comments: slashes, blocks: []block{starComment, {`R"(`, `)"`, false}}, Overloads: true, Ordered: true,
	},
	{Names: list("kotlin kt"), Extensions: list("kt kts"), General: true, comments: slashes, blocks: likeJava, Overloads: true},
	{Names: list("swift"), Extensions: list("swift"), General: true, comments: slashes, blocks: likeJava, Overloads: true},
	{Names: list("scala"), Extensions: list("scala sbt"), General: true, comments: slashes, blocks: likeJava, Overloads: true},
	{Names: list("rust rs"), Extensions: list("rs"), General: true, comments: slashes, blocks: []block{starComment, {`r#"`, `"#`, false}}},
	{Names: list("php"), Extensions: list("php phtml"), General: true, comments: slashes, blocks: likeC, heredocs: true},
	{Names: list("dart"), Extensions: list("dart"), General: true, comments: slashes, blocks: likeC},
	{Extensions: list("zig proto groovy gradle sol"), comments: slashes, blocks: likeC},
	{Names: python, Extensions: list("py pyi pyw pyx pxd bzl"), General: true, comments: hash, blocks: likePython, Indented: true},
	{Names: python, Extensions: list("ipynb"), General: true, comments: hash, blocks: likePython, Indented: true, Cells: true},
	{Extensions: list("gd"), comments: hash, blocks: []block{tripleQuoted}, Indented: true},
	{
		Names: list("ruby rb"), Extensions: list("rb rake gemspec ru podspec"), General: true,
		comments: hash, regexps: true, heredocs: true, opens: list("do"), closes: list("end"),
		opensFirst: list("def class module if unless while until case begin"),
	},
	{
		Extensions: list("ex exs"), comments: hash, blocks: []block{tripleQuoted}, Overloads: true,
		opens: list("do fn"), closes: list("end"),
	},
	{
		Extensions: list("jl"), comments: hash, blocks: []block{tripleQuoted}, Overloads: true,
		opens: list("do begin function struct"), opensFirst: list("if for while module try let macro"), closes: list("end"),
	},
	{
		Names: list("lua"), Extensions: list("lua luau"), General: true,
		comments: dashes, blocks: []block{{"--[[", "]]", true}, {"[[", "]]", false}},
		opens: list("function if do repeat"), closes: list("end until"),
	},
	{
		Extensions: list("sh bash zsh ksh"), comments: hash, heredocs: true, caseLabels: true,
		opensFirst: list("if case do"), closes: list("fi esac done"),
	},
	{Names: list("sql"), Extensions: list("sql"), comments: dashes, blocks: likeC},
	{Extensions: list("hs elm"), comments: dashes, blocks: []block{{"{-", "-}", true}}},
	{
		Names: list("json jsonc jsonl"), Extensions: list("json jsonc jsonl json5"), Family: Data,
		comments: slashes, blocks: likeC, Commas: true,
	},
	{Names: list("yaml yml"), Extensions: list("yaml yml"), Family: Data, comments: hash, Indented: true},
	{Names: list("toml"), Extensions: list("toml"), Family: Data, comments: hash, blocks: []block{tripleQuoted}, sections: true},
	{Extensions: list("ini cfg editorconfig"), Family: Data, comments: list("# ;"), sections: true},
	{Extensions: list("env properties"), Family: Data, comments: hash, Listed: true},
	{Extensions: list("gitignore dockerignore npmignore prettierignore eslintignore"), comments: hash, Listed: true},
	{Names: list("css scss less"), Extensions: list("css scss less"), Family: Stylesheet, comments: slashes, blocks: likeC},
	{Names: list("html"), Extensions: list("html htm"), Family: Markup, blocks: []block{tagComment}, tags: true},
	{Names: list("xml svg"), Extensions: list("xml svg"), Family: Markup, blocks: []block{tagComment}, tags: true},
	{Extensions: list("xhtml xaml csproj plist"), Family: Markup, blocks: []block{tagComment}, tags: true},
	{Names: list("markdown md"), Extensions: list("md markdown mdx"), Family: Document},
	{Names: list("text txt plaintext"), Extensions: list("txt"), Family: Document, Listed: true},
	{Extensions: list("rst text adoc asciidoc org readme changelog"), Family: Document},
}

// unknown nests by indentation alone.
var unknown = Language{comments: list("# //")}

// Of returns the language of the file called name. It is never nil.
func Of(name string) *Language {
	base := strings.ToLower(path.Base(name))
	extension := base[strings.LastIndexByte(base, '.')+1:]
	if strings.HasPrefix(base, ".env") {
		extension = "env"
	}
	for i := range languages {
		if slices.Contains(languages[i].Extensions, extension) {
			return &languages[i]
		}
	}
	return &unknown
}

// Named returns the language that a fence's info string calls word, or nil.
func Named(word string) *Language {
	for i := range languages {
		if slices.Contains(languages[i].Names, word) {
			return &languages[i]
		}
	}
	return nil
}

// Name returns the language's usual name, or "".
func (lang *Language) Name() string {
	if len(lang.Names) == 0 {
		return ""
	}
	return lang.Names[0]
}

// Keyed reports whether every line of a file is known by the names above it.
func (lang *Language) Keyed() bool { return lang.Family == Data || lang.Family == Stylesheet }

// Key returns the form of a trimmed line by which equal lines are found.
func (lang *Language) Key(text string) string {
	if lang.Commas {
		return strings.TrimSuffix(text, ",")
	}
	return text
}
