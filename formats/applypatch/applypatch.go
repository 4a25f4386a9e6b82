// Package applypatch reads the "*** Begin Patch" envelope, and the shell
// commands around it. An envelope holds sections, which each add, delete or
// update one file. docs/diffs.md has the rules.
package applypatch

import (
	_ "embed"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/shell"
)

// Name is the format's name.
const Name = "apply-patch"

const (
	beginPatch = "*** Begin Patch"
	endPatch   = "*** End Patch"
	endOfFile  = "*** End of File"
	addFile    = "*** Add File:"
	deleteFile = "*** Delete File:"
	updateFile = "*** Update File:"
	moveTo     = "*** Move to:"
	noNewline  = `\ No newline`

	syntaxHint = `put "*** Add File: PATH", "*** Update File: PATH" or "*** Delete File: PATH" sections between ` +
		`"*** Begin Patch" and "*** End Patch", and start each of their lines with a space, "-" or "+"`
)

//go:embed prompt.md
var prompt string

// Format implements [formats.Format].
type Format struct{}

// Name returns [Name].
func (Format) Name() string { return Name }

// Prompt teaches the format to a model.
func (Format) Prompt() string { return prompt }

// Detect looks for the envelope's first line, the shell commands that lead to
// it, or a line of it that has strayed.
func (Format) Detect(s *formats.Site) bool {
	return !s.Opening && (isHeader(s.Line.Text()) || atScript(s))
}

// isHeader reports whether text opens or closes an envelope, or opens a section.
func isHeader(text string) bool {
	return strings.HasPrefix(text, "*** ") &&
		lines.HasAnyPrefix(text, beginPatch, endPatch, addFile, deleteFile, updateFile)
}

// Read reads one envelope, or the envelopes of one shell script.
func (Format) Read(s *formats.Site) {
	r := reader{Site: s}
	text := s.Line.Text()
	switch {
	case strings.HasPrefix(text, endPatch):
		s.Refuse(edit.MalformedEdit, "", s.Line.Number(), "line "+endPatch, "ends no patch", syntaxHint)
		s.Line = s.Line.Next()
	case isHeader(text):
		r.envelope(s.Line.Number())
	default:
		r.script()
	}
}

type reader struct {
	*formats.Site
	// start is the reply line at which the current envelope starts.
	start int
	// session follows the script around the envelope, and folder is where the envelope's paths start.
	session shell.Session
	folder  shell.Folder
	// padding is the white space before the header of the current section.
	padding string
}

// envelope reads from the line that begins a patch, or from its first section, to its end.
func (r *reader) envelope(start int) {
	r.start = start
	if !isHeader(r.Line.Text()) || strings.HasPrefix(r.Line.Text(), beginPatch) {
		r.Line = r.Line.Next()
	}
	for sections := 0; ; sections++ {
		r.Line = r.Line.SkipBlank()
		text, number := r.header(), r.Line.Number()
		switch {
		case r.Line.Done():
			r.Refuse(edit.TruncatedReply, "", r.start, "patch", "has no "+endPatch+"; the reply seems cut off",
				"send the whole patch again")
			return
		case strings.HasPrefix(text, beginPatch):
			r.Refuse(edit.MalformedEdit, "", r.start, "patch", "is still open where another begins", syntaxHint)
			return
		case strings.HasPrefix(text, endPatch):
			r.skipEnd()
			if sections == 0 {
				r.Ignore(edit.Ignored{ReplyLine: r.start, Reason: "patch with no files"})
			}
			return
		}
		r.Line = r.Line.Next()
		switch {
		case strings.HasPrefix(text, addFile):
			r.add(r.path(text, addFile), number)
		case strings.HasPrefix(text, updateFile):
			r.update(r.path(text, updateFile), number)
		case strings.HasPrefix(text, deleteFile):
			r.delete(r.path(text, deleteFile), number)
		default:
			r.refuseSection("", number, "belongs to no section of the patch")
		}
	}
}

// skipEnd moves past the envelope's last line, but not past a closing tag on it, which may end reasoning.
func (r *reader) skipEnd() {
	before, rest, _ := strings.Cut(r.Line.Text(), endPatch)
	if lines.HasAnyPrefix(lines.Trim(rest), "</", "[/") {
		r.Line = r.Line.Skip(len(before) + len(endPatch))
		return
	}
	r.Line = r.Line.Next()
}

// header returns the current line without its padding. If the lines below it are
// indented just as far, the padding becomes their margin.
func (r *reader) header() string {
	text := r.Line.Text()
	r.padding = lines.Indent(text)
	text = text[len(r.padding):]
	if r.padding == "" || !lines.HasAnyPrefix(text, addFile, updateFile) {
		return text
	}
	below, indented := strings.CutPrefix(r.Line.Next().Text(), r.padding)
	if indented && lines.HasAnyPrefix(below, "@@", "+", "-") {
		r.Line, r.padding = r.Line.WithMargin(r.Line.Column()+len(r.padding)), ""
	}
	return text
}

// path returns the file that a header names.
func (r *reader) path(text, header string) string {
	name := strings.TrimSuffix(lines.TrimRight(text[len(header):]), " ***") // some models close a header as it opens
	name = strings.ReplaceAll(strings.Trim(name, " \t`"), `\`, "/")
	if r.folder.Path == "" || name == "" || name[0] == '/' {
		return name
	}
	return r.folder.Path + "/" + name
}

// atSectionEnd reports whether the line is a header, with padding or not, or the end of the reply.
func (r *reader) atSectionEnd() bool { return r.Line.Done() || isHeader(lines.Trim(r.Line.Text())) }

// refuseSection gives up on a section because of the given line, and moves past
// it. At the end of the reply, the envelope's missing end is the better explanation.
func (r *reader) refuseSection(name string, number int, problem string) {
	for !r.atSectionEnd() {
		r.Line = r.Line.Next()
	}
	if !r.Line.Done() {
		r.Refuse(edit.MalformedEdit, name, number, "line", problem, syntaxHint)
	}
}
