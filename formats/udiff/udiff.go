// Package udiff reads diffs: unified ones as programs print them and as models
// imitate them, in colour or not, and the context diffs of "diff -c".
//
// A diff has a section for each file. A section is a file header, which names
// the file, and hunks. A hunk is a range line such as "@@ -3,2 +3,2 @@", and
// lines that each start with a sign: a space, "-" or "+". Models leave out any
// of these parts, so most of this package decides where a hunk starts and ends.
// docs/diffs.md has the rules.
package udiff

import (
	_ "embed"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// Name is the format's name.
const Name = "unified-diff"

const syntaxHint = `write "--- a/PATH" and "+++ b/PATH", then "@@" above each hunk, ` +
	`and start each line with a space, "-" or "+"`

//go:embed prompt.md
var prompt string

// Format implements [formats.Format].
type Format struct{}

// Name returns [Name].
func (Format) Name() string { return Name }

// Prompt teaches the format to a model.
func (Format) Prompt() string { return prompt }

// Detect looks for a file header or a range line, the commit message above a
// diff, or a fence of signed lines that belongs to a file.
func (Format) Detect(s *formats.Site) bool {
	if s.Opening || s.First && filekind.Diff(filekind.Ext(s.Path)) {
		return false // under the name of a patch file, a diff is content
	}
	const firstBytes = "@*+-0123456789BCFOcd\x1b" // of the lines that start a diff or a commit
	text := s.Line.Text()
	if text == "" || strings.IndexByte(firstBytes, text[0]) < 0 {
		return atBareHunk(s)
	}
	return atDiff(s) || atColoredDiff(s.Line) || atCommit(s) || atBareHunk(s) || atFragment(s)
}

// Read reads one diff: all the sections that follow each other with no prose between.
func (Format) Read(s *formats.Site) {
	switch {
	case atDiff(s):
		readDiff(s, fileAbove(s))
	case atColoredDiff(s.Line):
		readColored(s)
	case atCommit(s):
		skipCommitMessage(s)
	case atFragment(s):
		refuseFragment(s)
	default:
		readBareHunk(s)
	}
}

// atDiff reports whether the line is one that only a diff has.
func atDiff(s *formats.Site) bool {
	text := s.Line.Text()
	if text == "" {
		return false
	}
	switch text[0] {
	case '@':
		if !isRange(text) {
			return isCombinedRange(text)
		}
		next := s.Line.Next().Text()
		return next == "" || signs.Has(next) || inDiffFence(s)
	case '*':
		return atContextNames(s.Line) || atContextHunk(s.Line)
	case 'O':
		return isOnlyIn(text) && lines.HasAnyPrefix(s.Line.Next().Text(), "diff -", onlyIn, binaryNotice)
	case '1', '2', '3', '4', '5', '6', '7', '8', '9', '0':
		// In another fence with no file, it is the output of a command.
		return atNormalHunk(s.Line) && (!inOtherFence(s) || isHeaded(s))
	}
	return atSection(s.Line)
}

func inDiffFence(s *formats.Site) bool { return filekind.Diff(s.Fence.Language) }

func inOtherFence(s *formats.Site) bool { return s.Fence.Length > 0 && !inDiffFence(s) }

// A reader reads one diff.
type reader struct {
	*formats.Site
	// start is the reply line at which the diff starts.
	start int
	// above is the file of hunks that have no file header.
	above target
	// crlf says that the reply was saved with CRLF, so one CR on each line is not the file's.
	crlf bool
	// truncated says that the reply was refused as cut off.
	truncated bool
	trees     trees

	// path, isGit and refused describe the current section: its file, whether
	// it has a "diff --git" header, and whether a conflict was reported for it.
	path           string
	isGit, refused bool

	// changeAhead caches what it found, so that no line is scanned twice: there
	// is a change before line changeBefore, or none before line noChangeBefore.
	changeBefore, noChangeBefore int
	// exactEnd is the same for endsAfter: the line at which it found an end.
	exactEnd int
	// lastBlank is the last empty line that was read as part of a hunk.
	lastBlank int
}

func readDiff(s *formats.Site, above target) {
	r := reader{Site: s, start: s.Line.Number(), above: above, crlf: strings.HasSuffix(s.Line.Raw(), "\r\n")}
	if isOnlyIn(s.Line.Text()) && !r.nextSection() {
		return
	}
	r.section()
	for r.nextSection() {
		r.section()
	}
	if r.fenced() && !r.truncated && s.Line.SkipBlank().Done() {
		r.refuseTruncated(r.start, "is in a fence that never closes")
	}
}

func (r *reader) fenced() bool { return r.Fence.Length > 0 }

// refuse reports a fault of the current section.
func (r *reader) refuse(number int, what, problem, hint string) {
	r.refused = true
	r.Refuse(edit.MalformedEdit, r.path, number, what, problem, hint)
}

func (r *reader) refuseTruncated(number int, problem string) {
	r.truncated, r.refused = true, true
	r.Refuse(edit.TruncatedReply, r.path, number, "diff", problem+"; the reply seems cut off",
		"send the whole diff again")
}

// nextSection moves to the next section of the diff, and reports whether there is one.
func (r *reader) nextSection() bool {
	at := r.Line.SkipBlank()
	for ; isPreamble(at.Text()); at = at.Next() {
		r.Line = at.Next()
		if isUncompared(at.Text()) {
			r.Emit(edit.Edit{Type: edit.Told, ReplyLine: at.Number(), Prose: at.Text()})
		}
	}
	if !atSection(at) {
		return false
	}
	r.Line = at
	return true
}

const (
	onlyIn       = "Only in "
	binaryNotice = "Binary files "
)

// isPreamble reports whether text is a line that diff programs print between sections.
func isPreamble(text string) bool {
	if strings.HasPrefix(text, "diff -") {
		return !strings.HasPrefix(text, gitHeader) && !isCombinedHeader(text)
	}
	return lines.HasAnyPrefix(text, "Index: ", "Common subdirectories: ", "==========") || isUncompared(text)
}

func isOnlyIn(text string) bool {
	return strings.HasPrefix(text, onlyIn) && strings.Contains(text, ": ")
}

// isUncompared reports whether text is how "diff -r" names a file that differs, without its lines.
func isUncompared(text string) bool {
	if strings.HasPrefix(text, "File ") {
		return strings.Contains(text, " while file ")
	}
	return isOnlyIn(text) || lines.HasAnyPrefix(text, "Files ", "Symbolic links ") && strings.HasSuffix(text, " differ")
}

// isBinaryNotice reports whether text is what diff, git or svn prints in place of a binary file's hunks.
func isBinaryNotice(text string) bool {
	return strings.HasPrefix(text, binaryNotice) && strings.HasSuffix(text, " differ") ||
		text == "Cannot display: file marked as a binary type."
}
