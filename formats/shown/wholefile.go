// Package shown reads code that a reply only shows: in a fence, in a here-document, or between tags.
//
// Such code may be all of a file, part of it, half of a Before/After pair, or no edit at all.
// This package rules out commands and output. The rest is settled against the files.
package shown

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/pathname"
)

// WholeFileName is the name of the format [WholeFile].
const WholeFileName = "whole-file"

// dataLanguages hold no program.
var dataLanguages = []string{"json", "yaml", "yml", "toml", "http", "csv"}

//go:embed whole-file.md
var wholeFilePrompt string

// WholeFile is the format of code that a path heads.
type WholeFile struct{}

// Name returns [WholeFileName].
func (WholeFile) Name() string { return WholeFileName }

// Prompt teaches the format to a model.
func (WholeFile) Prompt() string { return wholeFilePrompt }

// Detect looks for the opening of a fence that has a path, a here-document or a file's tag.
func (WholeFile) Detect(s *formats.Site) bool {
	if s.Opening {
		return findTarget(s).name != ""
	}
	return atTag(s) || atHereDocument(s)
}

// Read reads one fence, here-document or tag.
func (WholeFile) Read(s *formats.Site) {
	switch {
	case s.Opening:
		readFence(s)
	case atTag(s):
		readTag(s)
	default:
		readHereDocument(s)
	}
}

func readFence(s *formats.Site) {
	t := findTarget(s)
	body, ok := fence.Read(s, t.first, t.name)
	if !ok {
		return
	}
	if s.Fence.Language == "append" {
		s.Emit(edit.Edit{Type: edit.Append, ReplyLine: body.Line, Path: t.name, New: body.Text})
		return
	}
	// A document or a log may well hold a session or a listing.
	holdsAnything := filekind.Prose(t.name) || filekind.Ext(t.name) == "log"
	if !holdsAnything && body.IsOutput() || body.IsCommands(t.name) {
		s.Ignore(edit.Ignored{ReplyLine: body.Line, Reason: notContent(t.name)})
		return
	}
	emit(s, body, edit.Edit{
		Type: edit.Write, Path: t.name, StartLine: s.CitedLine,
		Doubt: &edit.Doubt{Types: []edit.Type{edit.Write, edit.Snippet}, Label: t.label},
	})
}

func notContent(name string) string {
	return "code block under " + name + " that is not that file's content"
}

// A target is the file that a fence holds.
type target struct {
	name string
	// first is the first line of the content.
	first formats.Line
	// label is the fence's first line, if that is a comment which names the file.
	label string
}

// findTarget returns the target of the fence that opens at s.Line. Its name is "" if there is none.
func findTarget(s *formats.Site) target {
	t := target{name: s.Path, first: s.Line.Next()}
	text, language := t.first.Text(), s.Fence.Language
	// Under another path, such a comment is the file's own header.
	inComment, labelled := label(text)
	if inComment != "" && (t.name == "" || pathname.Same(inComment, t.name)) {
		t.label = text + "\n"
		if labelled && (t.name == "" || strings.Contains(strings.ToLower(text), "filepath")) {
			return target{inComment, t.first.Next(), t.label}
		}
	}
	if name := pathOnFirstLine(s); name != "" {
		return target{name: name, first: t.first.Next()}
	}
	// The caller's file takes the first fence only. Later ones are snippets or examples.
	if t.name == "" && s.Previous != s.Default && filekind.WrittenIn(s.Default, language) {
		t.name = s.Default
	}
	if t.name == "" || isAbout(t.name, language, text) || isIdentifier(t.name, language) {
		return target{}
	}
	return t
}

// pathOnFirstLine returns the path that stands alone on the first line of the fence, or "".
func pathOnFirstLine(s *formats.Site) string {
	first := s.Line.Next()
	name, sure := pathname.Alone(first.Text())
	if !sure {
		return ""
	}
	second := first.Next().Text()
	if _, isListing := pathname.Alone(second); isListing || s.Fence.ClosedBy(second) {
		return ""
	}
	isWrittenIn := filekind.WrittenIn(name, s.Fence.Language) && !filekind.Shell(s.Fence.Language)
	if name == s.Path || s.Path == "" && isWrittenIn {
		return name
	}
	return ""
}

// isAbout reports whether a fence's language and first line show that it is about the file, and not the file.
func isAbout(name, language, first string) bool {
	switch {
	case fence.IsSession(language):
		return filekind.Ext(name) != language
	case filekind.Diff(language):
		return !filekind.Diff(filekind.Ext(name))
	case slices.Contains(dataLanguages, language):
		return filekind.Program(filekind.LanguageOf(name)) && filekind.Ext(name) != "ipynb"
	case !filekind.Shell(language) || strings.HasPrefix(first, "#!"):
		return false
	case strings.HasPrefix(first, "$ "):
		return true
	}
	return !filekind.Script(name) && fence.Body{Language: language, Text: first}.IsCommands(name)
}

// isIdentifier reports whether name is code, as `os.path` above a Python fence is.
func isIdentifier(name, language string) bool {
	isDotted := !strings.Contains(name, "/") && strings.Index(name, ".") > 0
	return isDotted && filekind.Program(language) && !filekind.KnownExt(name)
}
