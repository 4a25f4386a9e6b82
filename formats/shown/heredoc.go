package shown

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/shell"
)

// A hereDocument is a shell command that writes the lines below it to a file. It is read, and never run.
type hereDocument struct {
	shell.Document
	path    string
	appends bool
}

// parseHereDocument reads `cat > PATH <<EOF`, `cat <<EOF >> PATH` and `tee PATH <<EOF`.
// Commands that change no file and no folder, such as mkdir, may share the line.
func parseHereDocument(text string) (h hereDocument, ok bool) {
	if !startsHereDocument(text) {
		return h, false
	}
	commands := shell.Parse(text)
	i := slices.IndexFunc(commands, func(c shell.Command) bool { return c.Input != nil })
	if i < 0 {
		return h, false
	}
	c, others := commands[i], slices.Concat(commands[:i], commands[i+1:])
	if shell.AnyEdits(others) || slices.ContainsFunc(others, shell.Command.ChangesFolder) {
		return h, false
	}
	h.Document = *c.Input
	h.path, h.appends = c.DocumentFile()
	return h, h.path != ""
}

func startsHereDocument(text string) bool {
	return lines.HasAnyPrefix(text, "cat ", "cat>", "cat<", "tee ", "mkdir ", "cd ") && strings.Contains(text, "<<")
}

// writesFile reports whether a line sends a here-document to a file, in a way that can be read or not.
func writesFile(text string) bool {
	if !startsHereDocument(text) {
		return false
	}
	_, ok := parseHereDocument(text)
	return ok || changesFiles(text)
}

// atHereDocument reports whether s.Line is a here-document, or a line that changes what a later one means.
func atHereDocument(s *formats.Site) bool {
	text, fenced := s.Line.Text(), s.Fence.Length > 0
	isShell := s.Fence.Language == "" || filekind.Shell(s.Fence.Language)
	if !isShell || isIndented(s, s.Line) {
		return false
	}
	h, ok := parseHereDocument(text)
	switch {
	case fenced && isOtherScript(s.Path, h.path):
		return false // the name of a script above the fence makes the commands that script's content
	case ok || startsHereDocument(text) && changesFiles(text):
		return true
	}
	return affectsHereDocuments(s, text) && hereDocumentAhead(s)
}

// isIndented reports whether a line of a fence is part of a function or a branch.
func isIndented(s *formats.Site, at formats.Line) bool {
	return s.Fence.Length > 0 && at.Column()+len(lines.Indent(at.Text())) > s.Fence.Indent
}

// affectsHereDocuments reports whether a command changes what the here-documents in its fence come to.
func affectsHereDocuments(s *formats.Site, text string) bool {
	if s.Fence.Length == 0 {
		return strings.HasPrefix(text, "cd ")
	}
	return strings.HasPrefix(text, "#!") || shell.ChangesFolder(text) || changesFiles(text)
}

// changesFiles leaves out a command with a diff below it, which the format of diffs reads.
func changesFiles(text string) bool {
	hasDiff := strings.Contains(text, "<<") && (strings.Contains(text, "git apply") || strings.Contains(text, "patch -p"))
	return !hasDiff && shell.EditsFiles(text)
}

// refuseEditingCommand refuses the commands that change files, from s.Line up to the next
// here-document of the fence. To write only the here-documents would be half of the reply's change.
func refuseEditingCommand(s *formats.Site) {
	for at := s.Line; s.Fence.Length > 0 && !at.Done(); at = at.Next() {
		text := lines.Trim(at.Text())
		if _, isNext := parseHereDocument(text); isNext || s.Fence.ClosedBy(text) {
			return
		}
		if changesFiles(text) {
			refuseCommand(s, at)
			return
		}
	}
}

func refuseCommand(s *formats.Site, at formats.Line) {
	s.Refuse(edit.MalformedEdit, "", at.Number(), "command", "changes a file, and no command is run",
		"send that change as a diff or a SEARCH/REPLACE block")
	s.Line = at.Next()
}

func isOtherScript(name, written string) bool {
	return name != "" && filekind.Script(name) && !pathname.Same(name, written)
}

// hereDocumentAhead reports whether a here-document starts further down in the fence.
func hereDocumentAhead(s *formats.Site) bool {
	for at := s.Line.Next(); !at.Done() && !s.Fence.ClosedBy(at.Text()); at = at.Next() {
		text := lines.Trim(at.Text())
		if writesFile(text) {
			return true
		}
		if !isIndented(s, at) && affectsHereDocuments(s, text) {
			break // that line will look further itself
		}
	}
	return false
}

// readHereDocument reads what atHereDocument has found.
func readHereDocument(s *formats.Site) {
	start, text := s.Line.Number(), s.Line.Text()
	h, ok := parseHereDocument(text)
	switch {
	case ok:
	case lines.HasAnyPrefix(text, "#!", "cd ") || shell.ChangesFolder(text):
		skipScript(s)
		return
	default:
		refuseCommand(s, s.Line)
		return
	}
	first := s.Line.Next()
	end := first.SkipUntil(h.EndsAt)
	s.Line = end.Next()
	content := h.Text(first.Until(end))
	switch {
	case end.Done():
		s.Refuse(edit.TruncatedReply, h.path, start, "here-document", "never ends; the reply seems cut off",
			"send the whole file again")
	case lines.HasAnyPrefix(h.path, "/", "~") || strings.ContainsAny(h.path, "$`"):
		s.Emit(edit.Edit{Type: edit.Told, ReplyLine: start, Prose: text})
	case !h.Quoted && expands(content):
		s.Refuse(edit.MalformedEdit, h.path, start, "here-document", "has text that a shell would expand",
			"quote its delimiter, as in <<'EOF', and write the text as the file is to have it")
	case h.appends:
		s.Emit(edit.Edit{Type: edit.Append, ReplyLine: start, Path: h.path, New: content})
	default:
		doubt := &edit.Doubt{Types: []edit.Type{edit.Write}}
		s.Emit(edit.Edit{Type: edit.Write, ReplyLine: start, Path: h.path, New: content, Doubt: doubt})
	}
	refuseEditingCommand(s)
}

// skipScript moves past the rest of a fence whose here-documents may not have their paths from the root.
// A script that is only shown is no edit. Commands that are meant to be run are, so they refuse the reply.
func skipScript(s *formats.Site) {
	first := s.Line
	s.Line = first.SkipUntil(s.Fence.ClosedBy)
	text := first.Until(s.Line)
	holdsPatch := strings.Contains(text, "\n*** Begin Patch") || strings.Contains(text, "\n+++ ")
	if strings.HasPrefix(text, "#!") && !holdsPatch {
		s.Ignore(edit.Ignored{ReplyLine: first.Number(), Reason: "script with no path", Unplaced: true})
		return
	}
	s.Refuse(edit.MalformedEdit, "", first.Number(), "command",
		"is a change of folder or the start of a script, so the paths of the here-documents after it are not known",
		"give each file's path from the root, with no cd before it")
}

// expands reports whether a shell would change text in a here-document whose delimiter is not quoted.
func expands(text string) bool {
	return strings.ContainsAny(text, "$`") || strings.Contains(text, `\\`) || strings.Contains(text, "\\\n")
}
