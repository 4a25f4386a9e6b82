package udiff

import (
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
)

// atBoundary reports whether at surely lies past the hunk.
func (r *reader) atBoundary(at formats.Line, h hunkRange) bool {
	text := at.Text()
	if text == "" {
		return at.Done()
	}
	switch text[0] {
	case ' ', '+':
		// A fence line with a space before it is context, unless nothing else can close the fence.
		return text[0] == ' ' && h.met() && r.Fence.ClosedBy(text) && !isBody(at.Next().Text()) && !r.Fence.ClosedBy(at.Next().Text())
	case '-':
		if lines.TrimRight(text) == "--" && h.spent() {
			next := at.Next().Text() // the signature of git format-patch
			return !isBody(next) && !strings.HasPrefix(next, "@@")
		}
		return atNames(at) && r.namesStartFile(at, h)
	}
	_, isRange := parseRange(text)
	_, isMark := r.Fence.Mark(text)
	return isRange || isMark || atFileHeader(at) || isPreamble(text) || isBinaryNotice(text) || r.isGap(at)
}

// namesStartFile tells a file header from a removed "-- x" above an added "++ y".
func (r *reader) namesStartFile(at formats.Line, h hunkRange) bool {
	oldName, oldAbsent, _ := parseName(lines.Trim(at.Text()[4:]))
	newName, newAbsent, _ := parseName(lines.Trim(at.Next().Text()[4:]))
	oldName, newName = cutPrefixes(oldName, newName, false, false)
	alike := oldAbsent || newAbsent || oldName == newName && strings.ContainsAny(oldName, "./")
	_, hunkFollows := parseRange(at.Next().Next().Text())
	switch wanted := h.counted && h.oldCount > 0 && h.newCount > 0; {
	case wanted && h.oldCount == 1 && h.newCount == 1:
		return hunkFollows && alike && !r.git
	case wanted:
		return hunkFollows
	}
	return hunkFollows || alike
}

// isGap reports whether at is a "..." that a model put between two hunks.
func (r *reader) isGap(at formats.Line) bool {
	return at.Text() == "..." && r.Fence.Length > 0 && !strings.HasPrefix(at.Next().Text(), "+")
}

// endsHunk decides about a line that is empty, or starts with no space or sign.
func (r *reader) endsHunk(text string, h hunkRange, whole bool) bool {
	fenced := r.Fence.Length > 0
	switch {
	case text == "":
		return !fenced && h.met()
	case r.changeAhead(r.Line):
		return false
	case !fenced || h.met() || !inDiffFence(r.Site) && text == "EOF":
		return true
	}
	// What stands right above the next header is its title. Anything else in
	// the fence is context, and must match, so that nothing is dropped unseen.
	next := r.Line.Next().SkipBlank()
	_, isRange := parseRange(next.Text())
	return !whole && (isRange || atFileHeader(next))
}

// changeAhead reports whether a changed line follows at in the same hunk. With
// no fence, it looks no further than the paragraph, and takes bullets for prose.
func (r *reader) changeAhead(at formats.Line) bool {
	fenced := r.Fence.Length > 0
	if at.Number() < r.changeAt {
		return true
	}
	if at.Number() < r.quietUntil {
		return false
	}
	for ; !r.atBoundary(at, hunkRange{}); at = at.Next() {
		text := at.Text()
		if text == "" && !fenced || lines.HasAnyPrefix(text, "<<<<<", "*** ", "From ") || !fenced && lines.HasAnyPrefix(text, "```", "~~~", "<") {
			break
		}
		if lines.HasAnyPrefix(text, "+", "-") && (fenced || !isProse(text)) {
			r.changeAt = at.Number() + 1
			return true
		}
	}
	r.quietUntil = at.Number()
	return false
}

// isProse reports whether a line that starts with a sign is a bullet, a rule, a flag or a number.
func isProse(text string) bool {
	return len(text) > 1 && (text[1] == text[0] || text[1] >= '0' && text[1] <= '9') || len(text) > 2 && text[1] == ' ' && text[2] != ' '
}

// nothingLeftBehind refuses a hunk that ends at an empty line with more of it below.
func (r *reader) nothingLeftBehind(e *edit.Edit) bool {
	next := r.Line.SkipBlank()
	if r.Line.Text() != "" || !isBody(next.Text()) || !r.changeAhead(next) {
		return true
	}
	r.refused = true
	r.Refuse(edit.MalformedEdit, r.path, e.ReplyLine, "hunk", "has met its line counts, yet more changed lines follow at line "+strconv.Itoa(next.Number()),
		"correct the counts, or put the diff in a fence")
	return false
}
