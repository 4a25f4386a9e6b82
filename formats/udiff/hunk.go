package udiff

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/lines"
)

// A hunk is one run of changes with the lines around it.
type hunk struct {
	hunkRange
	// number is the reply line at which it starts.
	number int
	lines  []edit.Line
	// atEnd says that it touches the end of the file.
	atEnd bool
}

func (k *hunk) onlyAdds() bool {
	return !slices.ContainsFunc(k.lines, func(line edit.Line) bool { return line.Op != edit.Add })
}

// stopsInBrackets reports whether the hunk ends in an added line, and leaves more brackets open than there were.
func (k *hunk) stopsInBrackets() bool {
	open := 0
	for _, line := range k.lines {
		balance := 0
		for _, pair := range [...]string{"()", "[]", "{}"} {
			balance += strings.Count(line.Text, pair[:1]) - strings.Count(line.Text, pair[1:])
		}
		switch line.Op {
		case edit.Add:
			open += balance
		case edit.Remove:
			open -= balance
		}
	}
	return open > 0 && k.lines[len(k.lines)-1].Op == edit.Add
}

// A hunkRange is what a range line says.
type hunkRange struct {
	counts
	// start is the number of the first old line, or 0.
	start int
	// anchor and weak are as Anchors and WeakAnchor in [edit.Edit].
	anchor string
	weak   bool
}

// counts are the numbers of old and new lines that a hunk states, or that it still lacks.
type counts struct {
	// counted is false if the range line has no numbers.
	counted            bool
	oldCount, newCount int
}

// met reports whether the lines so far are exactly as many as stated.
func (c counts) met() bool { return c.counted && c.oldCount == 0 && c.newCount == 0 }

// spent reports whether the counts, right or wrong, ask for no more lines.
func (c counts) spent() bool { return c.counted && c.oldCount <= 0 && c.newCount <= 0 }

// take counts one line off.
func (c *counts) take(op edit.Op) {
	if op != edit.Add {
		c.oldCount--
	}
	if op != edit.Remove {
		c.newCount--
	}
}

// isRange reports whether text is a range line. "@@count" is Ruby.
func isRange(text string) bool {
	return text == "@@" || strings.HasPrefix(text, "@@") && strings.IndexByte(" -.", text[2]) >= 0
}

// parseRange reads "@@ -3,2 +3,2 @@ heading", "@@ ... @@", "@@ anchor" and "@@".
func parseRange(text string) hunkRange {
	inner, heading, closed := strings.Cut(text[len("@@"):], "@@")
	inner, heading = lines.Trim(inner), lines.Trim(heading)
	oldText, newText, _ := strings.Cut(inner, " ")
	start, oldCount, oldOK := parseSpan(oldText, "-")
	_, newCount, newOK := parseSpan(lines.Trim(newText), "+")
	switch {
	case oldOK && newOK:
		if oldCount == 0 {
			start++ // the number is that of the line before
		}
		return hunkRange{counts{true, oldCount, newCount}, start, heading, true}
	case closed || strings.Trim(inner, ".…") == "" || inner[0] == '-':
		return hunkRange{anchor: heading, weak: true}
	}
	return hunkRange{anchor: inner}
}

// parseSpan reads "3,2" or "3" after the given sign. The second number is 1 if it is left out.
func parseSpan(text, sign string) (first, second int, ok bool) {
	text, ok = strings.CutPrefix(text, sign)
	firstText, secondText, hasSecond := strings.Cut(text, ",")
	if !hasSecond {
		secondText = "1"
	}
	a, firstErr := strconv.ParseUint(firstText, 10, 30)
	b, secondErr := strconv.ParseUint(secondText, 10, 30)
	return int(a), int(b), ok && firstErr == nil && secondErr == nil
}

// hunks yields the hunks of one section. created says that its file is new.
func (r *reader) hunks(created bool) iter.Seq[hunk] {
	return func(yield func(hunk) bool) {
		for first := true; ; first = false {
			k, ok := r.startHunk(first, created)
			if !ok || !r.readLines(&k, created) {
				return
			}
			if len(k.lines) > 0 && !yield(k) {
				return
			}
		}
	}
}

// startHunk moves to the first line of the next hunk, and reports whether there
// is one. The first hunk needs no range line, and for the others a gap will do.
func (r *reader) startHunk(first, created bool) (k hunk, ok bool) {
	next := r.Line.SkipBlank()
	switch {
	case isRange(next.Text()):
		r.Line = next.Next()
		return hunk{hunkRange: parseRange(next.Text()), number: next.Number()}, true
	case r.atGap(r.Line) && !created:
		r.Line = r.Line.Next()
		return hunk{number: r.Line.Number()}, true
	case !first || r.atBoundary(r.Line, counts{}):
		return k, false
	}
	return hunk{number: r.Line.Number()}, signs.Has(r.Line.Text()) || r.changeAhead(r.Line)
}

// readLines reads a hunk's lines, and reports whether they are sound. Counts only
// help to find the end: no line is dropped because of them.
func (r *reader) readLines(k *hunk, created bool) bool {
	left := k.counts
	k.lines = make([]edit.Line, 0, min(max(left.oldCount, left.newCount)+2, 32))
	// length leaves out the empty lines at the end, which only separate, unless the counts want them.
	length, lastWritten := 0, "\n"
	for ; !r.atBoundary(r.Line, left); r.Line = r.Line.Next() {
		raw := r.Line.Raw()
		text := lines.Chomp(raw)
		if !left.counted && !created && r.atGap(r.Line) {
			break
		}
		line := edit.Line{Op: edit.Keep}
		switch {
		case strings.HasPrefix(text, `\ `): // "\ No newline at end of file", in any language
			k.atEnd = cutFinalNewline(k.lines)
			continue
		case created && strings.HasPrefix(text, " ") && !lines.Blank(text):
			line.Text = r.withEnding(raw) // a new file has no context, so the space is no sign
		case signs.Has(text):
			line = edit.Line{Op: edit.Op(raw[:1]), Text: r.withEnding(raw[1:])}
		case !created && text == "..." && r.atGap(r.Line), r.endsHunk(text, left, created):
			k.lines = k.lines[:length]
			return r.checkRest(k)
		default:
			line.Text = r.withEnding(raw) // it has lost its sign
		}
		if len(k.lines) == cap(k.lines) {
			k.lines = slices.Grow(k.lines, len(k.lines)) // append grows too slowly for a long hunk
		}
		k.lines = append(k.lines, line)
		left.take(line.Op)
		if text != "" {
			lastWritten = raw
		} else {
			r.lastBlank = r.Line.Number()
		}
		if text != "" || left.met() {
			length = len(k.lines)
		}
	}
	k.lines = k.lines[:length]
	if r.Line.Done() && (r.fenced() || seemsTruncated(left, lastWritten, length)) {
		r.refuseTruncated(k.number, "stops in the middle of a hunk")
		return false
	}
	return true
}

// cutFinalNewline takes the ending off the last of some lines, and reports whether there are any.
func cutFinalNewline(list []edit.Line) bool {
	if len(list) == 0 {
		return false
	}
	last := &list[len(list)-1]
	last.Text = strings.TrimSuffix(last.Text, "\n")
	return true
}

// seemsTruncated judges a hunk with no fence that runs to the end of the reply.
// Counts that are short by the same number on both sides only miss some context.
func seemsTruncated(left counts, lastWritten string, length int) bool {
	switch {
	case !left.counted:
		return length == 0
	case left.spent():
		return false
	case length == 0 || lines.Ending(lastWritten) == "":
		return true
	}
	return left.oldCount != left.newCount && lastWritten[0] != ' '
}

// withEnding returns a line with the ending that it has in the file.
func (r *reader) withEnding(raw string) string {
	ending := lines.Ending(raw)
	if ending == "" || r.crlf && ending == "\r\n" {
		return lines.Chomp(raw) + "\n"
	}
	return raw
}
