// Package applypatch reads the "*** Begin Patch" envelope.
package applypatch

import (
	_ "embed"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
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

	shape = `put "*** Add File: PATH", "*** Update File: PATH" or "*** Delete File: PATH" sections between ` +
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

// Detect looks for the envelope's first line, the shell command around it, or
// a line of it that has strayed.
func (Format) Detect(s *formats.Site) bool {
	text := s.Line.Text()
	if isCommand(text) {
		return strings.HasSuffix(lines.TrimRight(text), beginPatch) || strings.HasPrefix(lines.Trim(s.Line.Next().Text()), beginPatch)
	}
	return strings.HasPrefix(text, "*** ") && lines.HasAnyPrefix(text, beginPatch, endPatch, addFile, deleteFile, updateFile)
}

func isCommand(text string) bool {
	return lines.HasAnyPrefix(text, "apply_patch ", "applypatch ", "$ apply_patch ") ||
		strings.HasPrefix(text, "cd ") && strings.Contains(text, "&& apply_patch ")
}

// Read reads one envelope.
func (Format) Read(s *formats.Site) {
	r := reader{Site: s, start: s.Line.Number()}
	command := s.Line.Text()
	if rest, ok := strings.CutPrefix(command, "cd "); ok {
		folder, _, _ := strings.Cut(rest, "&&")
		r.folder = strings.Trim(folder, ` '"`)
	}
	switch {
	case strings.HasPrefix(command, endPatch):
		s.Refuse(edit.MalformedEdit, "", r.start, "line "+endPatch, "ends no patch", shape)
		s.Line = s.Line.Next()
		return
	case isCommand(command) && !strings.Contains(command, beginPatch):
		s.Line = s.Line.Next().Next()
	case strings.Contains(command, beginPatch):
		s.Line = s.Line.Next()
	}
	r.envelope()
}

type reader struct {
	*formats.Site
	start  int
	folder string // where the command runs
}

func (r *reader) envelope() {
	for sections := 0; ; sections++ {
		r.Line = r.Line.SkipBlank()
		text, number := r.Line.Text(), r.Line.Number()
		switch {
		case r.Line.Done():
			r.Refuse(edit.TruncatedReply, "", r.start, "patch", "has no "+endPatch+"; the reply seems cut off", "send the whole patch again")
			return
		case strings.HasPrefix(text, beginPatch):
			r.Refuse(edit.MalformedEdit, "", r.start, "patch", "is still open where another begins", shape)
			return
		}
		r.Line = r.Line.Next()
		switch {
		case strings.HasPrefix(text, endPatch):
			if sections == 0 {
				r.Ignore(edit.Ignored{ReplyLine: r.start, Reason: "patch with no files"})
			}
			return
		case strings.HasPrefix(text, addFile):
			r.add(r.path(text, addFile), number)
		case strings.HasPrefix(text, updateFile):
			r.update(r.path(text, updateFile), number)
		case strings.HasPrefix(text, deleteFile):
			r.Emit(edit.Edit{Type: edit.Delete, ReplyLine: number, Path: r.path(text, deleteFile)})
		default:
			r.skipSection()
			if !r.Line.Done() {
				r.Refuse(edit.MalformedEdit, "", number, "line", "belongs to no section of the patch", shape)
			}
		}
	}
}

func (r *reader) path(text, header string) string {
	name := strings.ReplaceAll(strings.Trim(text[len(header):], " \t`"), `\`, "/")
	if r.folder == "" || name == "" || name[0] == '/' {
		return name
	}
	return r.folder + "/" + name
}

func (r *reader) atSectionEnd() bool {
	return r.Line.Done() || lines.HasAnyPrefix(r.Line.Text(), beginPatch, endPatch, addFile, deleteFile, updateFile)
}

func (r *reader) skipSection() {
	for !r.atSectionEnd() {
		r.Line = r.Line.Next()
	}
}

// refuseLine gives up on a section at a line that starts wrongly. At the end of
// the reply, the envelope's missing end is the better explanation.
func (r *reader) refuseLine(name, problem string) {
	number := r.Line.Number()
	if r.skipSection(); !r.Line.Done() {
		r.Refuse(edit.MalformedEdit, name, number, "line", problem, shape)
	}
}

func (r *reader) add(name string, number int) {
	var content strings.Builder
	blanks := 0
	for ; !r.atSectionEnd(); r.Line = r.Line.Next() {
		switch text := r.Line.Text(); {
		case strings.HasPrefix(text, "+"):
			content.WriteString(strings.Repeat("\n", blanks) + text[1:] + "\n")
			blanks = 0
		case lines.Blank(text):
			blanks++
		case !strings.HasPrefix(text, endOfFile) && (content.Len() > 0 || lines.Trim(text) != "@@"):
			r.refuseLine(name, `does not start with "+", as every line of a new file must`)
			return
		}
	}
	if !r.Line.Done() {
		r.Emit(edit.Edit{Type: edit.Create, ReplyLine: number, Path: name, New: content.String()})
	}
}
