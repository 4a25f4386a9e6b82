package syntax

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// This file nests the lines of an outline.

// nest sets the level, parent, end and name of each line.
func (o *Outline) nest() {
	var open []int // the constructs that the next line may be in, outermost first
	last := -1     // the last line that is part of all of them
	closeTo := func(depth int) {
		for _, n := range open[depth:] {
			o.Lines[n].End = max(n, last) + 1
		}
		open = open[:depth]
	}
	previous := -1 // the last line of code
	for n := range o.Lines {
		l := &o.Lines[n]
		l.Parent, l.End, l.Level = -1, n+1, o.levelOf(l)
		l.Closer = l.Kind == CodeLine && o.isCloser(l)
		depth := len(open)
		floats := l.Kind != CodeLine || o.isDirective(l)
		if l.Kind != BlankLine && l.Kind != StringLine {
			depth = o.depthFor(open, l, floats)
		}
		if depth > 0 {
			l.Parent = open[depth-1]
		}
		if l.Kind == CodeLine && !l.Closer {
			o.readName(n)
		}
		if floats {
			if l.Kind != BlankLine && depth == len(open) {
				last = n
			}
			o.Delta += l.Delta
			continue
		}
		if o.Lang.Indented && o.Delta == 0 && !o.fitsIndentation(l, previous, open[depth:]) {
			o.Faults++
		}
		closeTo(depth)
		last, previous = n, n
		o.Delta += l.Delta
		if depth > 0 && o.continues(l) {
			o.Lines[l.Parent].Closed = l.Closer && l.Delta < 0 && lastByte(l.Code) != ':'
		} else if !l.Closer {
			open = append(open, n)
		}
	}
	closeTo(0)
}

// A comment is looked at against at most this many open constructs.
const maxFloatDepth = 64

// depthFor returns how many of the open constructs hold l.
func (o *Outline) depthFor(open []int, l *Line, floats bool) int {
	depth := len(open)
	for ; depth > 0 && (!floats || len(open)-depth < maxFloatDepth); depth-- {
		top := &o.Lines[open[depth-1]]
		holds := top.Level < l.Level || top.Level == l.Level && o.holdsAtItsLevel(top, l)
		if !top.Closed && holds {
			break
		}
	}
	return depth
}

// holdsAtItsLevel reports whether l belongs to the open construct top, although it is not indented further. That goes
// for a closer, a brace on its own line, a label, and the "else" of a block that "end" closes.
func (o *Outline) holdsAtItsLevel(top, l *Line) bool {
	switch {
	case l.Closer:
		return top.Delta > 0 || !isBranch(top.Code)
	case l.Code == "{":
		return top.Delta == 0 && strings.IndexByte(";,", lastByte(top.Code)) < 0
	}
	isOpenBlock := top.Delta > 0 && !o.Lang.Indented
	return isOpenBlock && isBranch(l.Code) && !isBranch(top.Code)
}

// continues reports whether l is a further line of its parent's own syntax, and nothing nested in it.
func (o *Outline) continues(l *Line) bool {
	parent := &o.Lines[l.Parent]
	return parent.Level == l.Level && (l.Closer || l.Code == "{")
}

func (o *Outline) isDirective(l *Line) bool {
	rest, ok := strings.CutPrefix(l.Text, "#")
	return ok && o.Lang.Family == Program && lines.HasAnyPrefix(rest, "if", "el", "endif")
}

func (o *Outline) isCloser(l *Line) bool {
	switch {
	case o.Lang.Family == Document:
		return false
	case l.Text[0] == '}', l.Text[0] == ')', l.Text[0] == ']':
		return true
	case o.Lang.tags && (lines.HasAnyPrefix(l.Text, "</", "/>") || l.Text == ">"):
		return true
	}
	return l.Delta <= 0 && len(o.Lang.closes) > 0 && slices.Contains(o.Lang.closes, leadingWord(l.Text))
}

func isBranch(code string) bool {
	switch leadingWord(code) {
	case "else", "elseif", "elsif", "elif", "when", "rescue", "ensure", "case", "default":
		return true
	case "public", "private", "protected":
		return strings.HasSuffix(code, ":")
	}
	return false
}

const maxHeadingLevel = 6

func (o *Outline) levelOf(l *Line) int {
	switch {
	case l.Kind != CodeLine:
	case o.Lang.Family == Document && l.Indent == 0:
		n := lines.Run(l.Text, '#')
		if n > 0 && n <= maxHeadingLevel && strings.HasPrefix(l.Text[n:], " ") {
			return n - maxHeadingLevel - 1
		}
	case o.Lang.sections && l.Indent == 0 && l.Text[0] == '[':
		return -1
	case o.Lang.Family == Data && strings.HasPrefix(l.Text, "- "):
		return 2*l.Indent + 1
	}
	return 2 * l.Indent
}

// fitsIndentation reports whether l may follow the line previous, in a language where indentation nests.
// left holds the constructs that l ends.
func (o *Outline) fitsIndentation(l *Line, previous int, left []int) bool {
	if previous < 0 || l.Closer {
		return true
	}
	before := &o.Lines[previous]
	opens := lastByte(before.Code) == ':'
	switch {
	case o.Lang.Family == Data:
		return len(left) == 0 || o.Lines[left[0]].Indent == l.Indent
	case lastByte(before.Code) == '\\':
		return true
	case len(left) == 0:
		return opens
	}
	return o.Lines[left[0]].Level == l.Level && (!opens || l.Level > o.Lines[left[0]].Level)
}
