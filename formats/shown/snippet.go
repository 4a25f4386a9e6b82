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
	"github.com/editblock/editblock/internal/shell"
)

// SnippetName is the name of the format [Snippet].
const SnippetName = "snippet"

//go:embed snippet.md
var snippetPrompt string

// Snippet is the format of a fence with no path right above it, as chats write them: "Update `load` in `notes.py`:".
type Snippet struct{}

// Name returns [SnippetName].
func (Snippet) Name() string { return SnippetName }

// Prompt teaches the format to a model.
func (Snippet) Prompt() string { return snippetPrompt }

// Detect looks for the opening of such a fence.
func (Snippet) Detect(s *formats.Site) bool { return s.Opening && s.Path == "" }

// Read reads one fence.
func (Snippet) Read(s *formats.Site) {
	doubt := filesOf(s)
	first, name := s.Line.Next(), ""
	if doubt.Label != "" {
		first = first.Next()
	}
	if len(doubt.Files) > 0 {
		name = doubt.Files[0]
	}
	// A fence of commands or output has no inner fences, whatever file was named last.
	isOrdered, holder := s.Claim.Stance == edit.Orders || doubt.Label != "", name
	if !isOrdered && name != s.Mentioned {
		holder = ""
	}
	body, ok := fence.Read(s, first, holder)
	switch {
	case !ok:
	case strings.TrimSpace(body.Text) == "":
		s.Ignore(edit.Ignored{ReplyLine: body.Line, Reason: "empty code block"})
	case body.IsOutput() && (!isOrdered || !filekind.Prose(name)):
		s.Ignore(edit.Ignored{ReplyLine: body.Line, Reason: "commands or output"})
	case body.IsCommands(name) && !mayBeScript(s, body), body.AllCommands() && !isOrdered, body.IsPath(), writesTo(body, name):
		readCommands(s, body)
	default:
		emit(s, body, edit.Edit{Type: edit.Snippet, Path: name, Doubt: doubt})
	}
}

// writesTo reports whether the body is shell that changes the named file, and so is not its content.
func writesTo(body fence.Body, name string) bool {
	return name != "" && filekind.Shell(body.Language) && !filekind.Script(name) && strings.Contains(body.Text, name) && shell.EditsFiles(body.Text)
}

// mayBeScript reports whether shell code under no file's name may be lines of a script. Only the files can tell.
func mayBeScript(s *formats.Site, body fence.Body) bool {
	isUntold := len(s.Claim.Files) == 0 && s.Claim.Stance != edit.Reports
	return isUntold && filekind.Shell(body.Language) && !body.AllCommands() && !shell.EditsFiles(body.Text)
}

// readCommands reports commands that change files as a change that the reply only tells of, since none is run.
func readCommands(s *formats.Site, body fence.Body) {
	// To move a database or delete a cache is no change to the project.
	if !shell.EditsFiles(body.Text) || len(pathname.InSentence(body.Text)) == 0 {
		s.Ignore(edit.Ignored{ReplyLine: body.Line, Reason: "commands"})
		return
	}
	all := strings.Split(body.Text, "\n")
	line := all[max(0, slices.IndexFunc(all, shell.EditsFiles))]
	s.Emit(edit.Edit{Type: edit.Told, ReplyLine: body.Line, Prose: line})
}

// filesOf returns what the reply says about the file of the fence.
func filesOf(s *formats.Site) *edit.Doubt {
	d := &edit.Doubt{Types: []edit.Type{edit.Write, edit.Snippet}, Language: s.Fence.Language}
	first := s.Line.Next().Text()
	isDiffHeader := strings.HasPrefix(first, "--- ") && strings.HasPrefix(s.Line.Next().Next().Text(), "+++ ")
	if name, _ := label(first); name != "" && filekind.Fits(name, d.Language) && !isDiffHeader {
		// The prose may give the folder that the comment leaves out.
		if len(s.Mentioned) > len(name) && pathname.Same(s.Mentioned, name) {
			name = s.Mentioned
		}
		d.Files, d.Label = []string{name}, first+"\n"
		return d
	}
	for _, name := range slices.Concat(s.Files, s.Earlier, []string{s.Default}) {
		if name != "" && fits(name, s) && !slices.Contains(d.Files, name) {
			d.Files = append(d.Files, name)
		}
	}
	if len(s.Claim.Files) == 0 && slices.Contains(d.Files, s.Default) {
		d.Default = s.Default
	}
	return d
}

// fits reports whether the fence's language allows the named file. One that we do not know is no file's whose language we do.
func fits(name string, s *formats.Site) bool {
	language := s.Fence.Language
	isOpen := language == "" || filekind.Language(language) || filekind.Diff(language)
	mayBeItsOwn := filekind.LanguageOf(name) == "" || filekind.LanguageOf(name) == "text" || filekind.WrittenIn(name, language) ||
		strings.Contains(name, "."+language+".")
	return filekind.Fits(name, language) && (isOpen || mayBeItsOwn)
}
