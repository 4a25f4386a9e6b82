package applypatch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/lines"
)

// update reads the hunks of one file, and its move.
func (r *reader) update(name string, number int) {
	section := &edit.Section{Diff: r.start, Line: number}
	newName, hunks := "", 0
	var passed []string // the lines of the hunk before, if it is context alone
	for r.Line = r.Line.SkipBlank(); !r.atUpdateEnd(); r.Line = r.Line.SkipBlank() {
		text := r.Line.Text()
		if hunks == 0 {
			text = lines.Trim(text) // no hunk starts with such a line as its context
		}
		if strings.HasPrefix(text, moveTo) {
			newName, r.Line = r.path(text, moveTo), r.Line.Next()
			if newName == "" {
				r.Refuse(edit.PathMissing, name, number, "move", "names no destination",
					"write the new path after "+moveTo)
			}
			continue
		}
		hunk := edit.Edit{Type: edit.Hunk, ReplyLine: r.Line.Number(), Path: name, Section: section}
		r.readAnchors(&hunk)
		if !r.readLines(&hunk) || r.Line.Done() {
			return
		}
		if len(hunk.Lines) > 0 {
			if !hunk.WeakAnchor && slices.ContainsFunc(hunk.Lines, isOld) {
				hunk.Anchors = slices.Concat(passed, hunk.Anchors)
			}
			r.Emit(hunk)
			hunks, passed = hunks+1, anchorsOf(hunk)
		}
	}
	switch {
	case r.Line.Done():
	case newName != "":
		r.Emit(edit.Edit{Type: edit.Rename, ReplyLine: number, Path: name, NewPath: newName})
	case hunks == 0:
		r.Refuse(edit.MalformedEdit, name, number, "update", "has no changes", syntaxHint)
	}
}

func isOld(line edit.Line) bool { return line.Op != edit.Add }

// anchorsOf returns the lines of a hunk that changes nothing. Its one job is to say that the next comes below them.
func anchorsOf(hunk edit.Edit) []string {
	const maxAnchors = 100
	anchors := slices.Clone(hunk.Anchors)
	for _, line := range hunk.Lines {
		if line.Op != edit.Keep {
			return nil
		}
		if !lines.Blank(line.Text) {
			anchors = append(anchors, strings.TrimSpace(line.Text))
		}
	}
	return anchors[max(len(anchors)-maxAnchors, 0):]
}

// atUpdateEnd is atSectionEnd among hunks, where a header with a space before
// it may be context: a line of a file that holds patches.
func (r *reader) atUpdateEnd() bool {
	text := r.Line.Text()
	if text == "" {
		return r.Line.Done()
	}
	padding := lines.Indent(text)
	text = text[len(padding):]
	switch {
	case !isHeader(text):
		return false
	case padding == "" || padding[0] == '\t':
		return true
	case strings.HasPrefix(text, endPatch):
		return !r.patchGoesOn()
	}
	return padding == r.padding && !strings.HasPrefix(text, beginPatch)
}

// patchGoesOn reports whether more of a patch follows the current line.
func (r *reader) patchGoesOn() bool {
	next := r.Line.Next()
	if signs.Has(next.Text()) && !lines.Blank(next.Text()) && !r.Fence.ClosedBy(next.Text()) {
		return true
	}
	text := next.SkipBlank().Text()
	return lines.HasAnyPrefix(text, "@@", "*** ") && !strings.HasPrefix(text, beginPatch)
}

// readAnchors reads the stack of "@@" lines above a hunk.
func (r *reader) readAnchors(hunk *edit.Edit) {
	for ; strings.HasPrefix(r.Line.Text(), "@@"); r.Line = r.Line.Next() {
		anchor := lines.Trim(strings.TrimSuffix(lines.TrimRight(r.Line.Text()[2:]), "@@"))
		if line, heading, ok := parseDiffRange(anchor); ok {
			anchor, hunk.StartLine, hunk.WeakAnchor = heading, line, true
		}
		if anchor != "" && anchor != "..." {
			hunk.Anchors = append(hunk.Anchors, anchor)
		}
	}
}

// parseDiffRange reads "-3,2 +3,2 @@ heading", which models write out of their habit with unified diffs.
func parseDiffRange(text string) (line int, heading string, ok bool) {
	numbers, ok := strings.CutPrefix(text, "-")
	if !ok || !strings.Contains(numbers, " +") {
		return 0, "", false
	}
	line, err := strconv.Atoi(numbers[:strings.IndexAny(numbers, ", ")])
	_, heading, _ = strings.Cut(numbers, "@@")
	return line, lines.Trim(heading), err == nil
}

// readLines reads a hunk's lines, and reports whether they are sound.
func (r *reader) readLines(hunk *edit.Edit) bool {
	length := 0 // it leaves out the empty lines at the end, which only separate
	for ; !hunk.AtEnd && !r.atHunkEnd(); r.Line = r.Line.Next() {
		text := r.Line.Text()
		switch {
		case text == "":
			hunk.Lines = append(hunk.Lines, edit.Line{Op: edit.Keep, Text: "\n"})
			continue
		case strings.HasPrefix(text, endOfFile):
			hunk.AtEnd = true
			continue
		case strings.HasPrefix(text, noNewline):
			continue
		case signs.Has(text):
			hunk.Lines = append(hunk.Lines, edit.Line{Op: edit.Op(text[:1]), Text: text[1:] + "\n"})
		case strings.HasPrefix(text, "*** "):
			r.refuseSection(hunk.Path, r.Line.Number(), "is no header that a patch can have")
			return false
		default:
			// Context that lost its space. If it was meant as new, the match fails.
			hunk.Lines = append(hunk.Lines, edit.Line{Op: edit.Keep, Text: text + "\n"})
		}
		length = len(hunk.Lines)
	}
	hunk.Lines = hunk.Lines[:length]
	return true
}

func (r *reader) atHunkEnd() bool {
	return r.atUpdateEnd() || lines.HasAnyPrefix(r.Line.Text(), "@@", moveTo)
}
