package udiff

import (
	"iter"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/lines"
)

// section reads the header and the hunks of one file.
func (r *reader) section() {
	number := r.Line.Number()
	h := r.header()
	r.path, r.refused = h.path, false
	base := edit.Edit{
		ReplyLine: number, Path: h.path, Doubt: h.doubt,
		Section: &edit.Section{Diff: r.start, Line: number, Blob: h.blob, Tree: h.tree},
	}
	switch {
	case h.fault != nil:
		for range r.hunksOf(&h) {
			continue // they are this file's, and no edits of their own
		}
		r.Refuse(h.fault.kind, h.path, number, "diff", h.fault.problem, h.fault.hint)
	case r.refuseOtherDialect():
	case h.created:
		r.createdFile(&h, base)
	case h.deleted:
		r.deletedFile(&h, base)
	default:
		r.changedFile(&h, base)
	}
}

func (r *reader) hunksOf(h *header) iter.Seq[hunk] {
	if h.isContext {
		return r.contextHunks()
	}
	return r.hunks(h.created)
}

// changedFile emits the edits to a file that is there before and after. They start out as base.
func (r *reader) changedFile(h *header, base edit.Edit) {
	emit := func(kind edit.Type, newPath string) {
		e := base
		e.Type, e.NewPath, e.Executable = kind, newPath, h.executable
		r.Emit(e)
	}
	if h.copied {
		emit(edit.Copy, h.newPath)
		base.Path = h.newPath
	}
	if h.unusedName != "" {
		reason := "the header names " + h.path + " and " + h.unusedName +
			`; only git's "rename from" and "rename to" rename a file`
		r.Ignore(edit.Ignored{ReplyLine: base.ReplyLine, Reason: reason})
	}
	count := 0
	for k := range r.hunksOf(h) {
		e := base
		e.Type, e.ReplyLine, e.Lines, e.AtEnd, e.StartLine = edit.Hunk, k.number, k.lines, k.atEnd, k.start
		if k.anchor != "" {
			e.Anchors, e.WeakAnchor = []string{k.anchor}, k.weak
		}
		if e.Doubt != nil && e.Doubt.Types != nil && k.onlyAdds() {
			e = r.shownAddition(e, count == 0)
		}
		r.Emit(e)
		count++
	}
	if h.modeChanged {
		emit(edit.Mode, "")
	}
	switch {
	case r.refused:
	case count == 0 && h.needsHunks():
		r.refuseEmpty(base.ReplyLine)
	case h.newPath != "" && !h.copied:
		emit(edit.Rename, h.newPath)
	}
}

func (r *reader) refuseEmpty(number int) {
	inLastLine := lines.Ending(r.Line.Raw()) == "" && !r.Fence.ClosedBy(r.Line.Text())
	if inLastLine || r.Line.SkipBlank().Done() {
		r.refuseTruncated(number, "ends before its first hunk")
		return
	}
	r.refuse(number, "diff", "has no hunks", syntaxHint)
}

// emptyBlobs are the starts of git's hashes for an empty file, in SHA-1 and SHA-256, and for no file.
var emptyBlobs = []string{"e69de29", "473a0f4", "0000000"}

func (r *reader) createdFile(h *header, e edit.Edit) {
	var content strings.Builder
	count, sound := 0, true
	for k := range r.hunksOf(h) {
		count++
		sound = r.appendNewLines(&content, k) && sound
	}
	promisesLines := h.hasNames || h.blob != "" && !lines.HasAnyPrefix(h.blob, emptyBlobs...)
	switch {
	case r.refused:
	case !sound:
		r.refuse(e.ReplyLine, "diff", "creates the file, but has lines that say otherwise",
			`start every line of a new file with "+"`)
	case count == 0 && promisesLines && r.Line.SkipBlank().Done():
		r.refuseEmpty(e.ReplyLine)
	default:
		e.Type, e.New, e.Executable = edit.Create, content.String(), h.executable
		if h.blob != "" {
			r.Emit(e) // git printed it, so it is the file's own text
			return
		}
		fence.EmitUnlessWrapped(r.Site, e)
	}
}

// appendNewLines adds a hunk of a new file to content, and reports whether each
// of its lines is surely the file's. One that lost its "+" is, if the range line
// counts it and, where no fence sets the diff apart, it cannot be prose.
func (r *reader) appendNewLines(content *strings.Builder, k hunk) bool {
	exactCount := k.counted && k.newCount == len(k.lines)
	for i, line := range k.lines {
		if line.Op == edit.Remove {
			return false
		}
		if line.Op == edit.Keep && !lines.Blank(line.Text) {
			afterBlank := i > 0 && k.lines[i-1].Op == edit.Keep && lines.Blank(k.lines[i-1].Text)
			mayBeProse := !r.fenced() && (afterBlank || !looksLikeCode(line.Text))
			if !exactCount || mayBeProse || !signs.LostPlus(line.Text) {
				return false
			}
		}
		content.WriteString(line.Text)
	}
	return true
}

func (r *reader) deletedFile(h *header, e edit.Edit) {
	var content strings.Builder
	sound := true
	for k := range r.hunksOf(h) {
		for _, line := range k.lines {
			sound = sound && line.Op != edit.Add
			content.WriteString(line.Text)
		}
	}
	switch {
	case r.refused:
	case !sound:
		r.refuse(e.ReplyLine, "diff", "deletes the file, but has lines that say otherwise",
			`start every line of a deleted file with "-"`)
	default:
		e.Type, e.Old = edit.Delete, content.String()
		r.Emit(e)
	}
}
