package udiff

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A hunkRange is what a "@@" line says. While a hunk is read, its counts run down.
type hunkRange struct {
	counted            bool
	start              int
	oldCount, newCount int
	anchor             string
	weak               bool
}

func (h hunkRange) met() bool { return h.counted && h.oldCount == 0 && h.newCount == 0 }

// spent reports whether the counts, right or wrong, ask for no more lines.
func (h hunkRange) spent() bool { return h.counted && h.oldCount <= 0 && h.newCount <= 0 }

// parseRange reads "@@ -3,2 +3,2 @@ heading", "@@ ... @@", "@@ anchor" and "@@".
func parseRange(text string) (h hunkRange, ok bool) {
	rest, ok := strings.CutPrefix(text, "@@")
	if !ok || rest != "" && strings.IndexByte(" -.", rest[0]) < 0 {
		return h, false // "@@count" is Ruby
	}
	inner, heading, closed := strings.Cut(rest, "@@")
	inner = lines.Trim(inner)
	oldText, newText, _ := strings.Cut(inner, " ")
	start, oldCount, oldOK := parseSpan(oldText, "-")
	_, newCount, newOK := parseSpan(lines.Trim(newText), "+")
	switch {
	case oldOK && newOK:
		if oldCount == 0 {
			start++ // the number is that of the line before
		}
		return hunkRange{true, start, oldCount, newCount, lines.Trim(heading), true}, true
	case closed || strings.Trim(inner, ".…") == "" || inner[0] == '-':
		return hunkRange{anchor: lines.Trim(heading), weak: true}, true
	}
	return hunkRange{anchor: inner}, true
}

func parseSpan(text, sign string) (start, count int, ok bool) {
	text, ok = strings.CutPrefix(text, sign)
	first, second, hasCount := strings.Cut(text, ",")
	if !hasCount {
		second = "1"
	}
	s, startErr := strconv.ParseUint(first, 10, 30)
	c, countErr := strconv.ParseUint(second, 10, 30)
	return int(s), int(c), ok && startErr == nil && countErr == nil
}

func isBody(text string) bool {
	return text != "" && (text[0] == ' ' || text[0] == '-' || text[0] == '+')
}

// hunks yields the hunks of one file. whole says that it is created or deleted.
func (r *reader) hunks(whole bool) iter.Seq[edit.Edit] {
	return func(yield func(edit.Edit) bool) {
		for first := true; ; first = false {
			at := r.Line
			if _, ok := parseRange(at.SkipBlank().Text()); ok {
				at = at.SkipBlank()
			}
			h, ok := parseRange(at.Text())
			number := at.Number()
			switch {
			case ok || !first && r.isGap(at):
				r.Line = at.Next()
			case !first || r.atBoundary(at, h) || !isBody(at.Text()) && !r.changeAhead(at):
				return
			}
			e := edit.Edit{Type: edit.Hunk, ReplyLine: number, StartLine: h.start, WeakAnchor: h.weak && h.anchor != ""}
			if h.anchor != "" {
				e.Anchors = []string{h.anchor}
			}
			if !r.body(&e, h, whole) || len(e.Lines) > 0 && !yield(e) {
				return
			}
		}
	}
}

// body reads a hunk's lines, and reports whether they are sound. Counts only
// help to find the end: no line is dropped because of them.
func (r *reader) body(e *edit.Edit, h hunkRange, whole bool) bool {
	e.Lines = make([]edit.Line, 0, min(max(h.oldCount, h.newCount)+2, 32))
	keep, last := 0, "\n" // trailing empty lines only separate, unless the counts want them
	for !r.atBoundary(r.Line, h) {
		raw := r.Line.Raw()
		text := lines.Chomp(raw)
		line := edit.Line{Op: edit.Keep}
		switch {
		case strings.HasPrefix(text, `\ `):
			if n := len(e.Lines); n > 0 {
				e.Lines[n-1].Text, e.AtEnd = strings.TrimSuffix(e.Lines[n-1].Text, "\n"), true
			}
			r.Line = r.Line.Next()
			continue
		case isBody(text):
			line = edit.Line{Op: edit.Op(raw[:1]), Text: r.ended(raw[1:])}
		case r.endsHunk(text, h, whole):
			e.Lines = e.Lines[:keep]
			return r.nothingLeftBehind(e)
		default:
			line.Text = r.ended(raw) // context that lost its space
		}
		if len(e.Lines) == cap(e.Lines) {
			e.Lines = slices.Grow(e.Lines, len(e.Lines)) // append grows too slowly for a long hunk
		}
		e.Lines = append(e.Lines, line)
		if line.Op != edit.Add {
			h.oldCount--
		}
		if line.Op != edit.Remove {
			h.newCount--
		}
		if text != "" {
			last = raw
		}
		if text != "" || h.met() {
			keep = len(e.Lines)
		}
		r.Line = r.Line.Next()
	}
	e.Lines = e.Lines[:keep]
	if r.Line.Done() && (r.Fence.Length > 0 || seemsCut(h, last, keep)) {
		r.refuseCut(e.ReplyLine, "stops in the middle of a hunk")
		return false
	}
	return true
}

// seemsCut judges a hunk with no fence that runs to the end of the reply. Counts
// that are short by the same number on both sides only miss some context.
func seemsCut(h hunkRange, last string, length int) bool {
	if !h.counted || h.spent() {
		return length == 0 && !h.counted
	}
	return length == 0 || lines.Ending(last) == "" || h.oldCount != h.newCount && last[0] != ' '
}

// ended returns a line with the ending that it has in the file.
func (r *reader) ended(raw string) string {
	if lines.Ending(raw) == "" || r.crlf && lines.Ending(raw) == "\r\n" {
		return lines.Chomp(raw) + "\n"
	}
	return raw
}
