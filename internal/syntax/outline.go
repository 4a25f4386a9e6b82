package syntax

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// A Kind says what a line starts with.
type Kind uint8

// The kinds of line.
const (
	CodeLine Kind = iota
	BlankLine
	CommentLine
	StringLine // it starts inside a string
)

// TabWidth is how many columns a tab counts as.
const TabWidth = 4

// A Line is one line of an outline.
type Line struct {
	Raw  string
	Text string // without indentation
	Code string // Text without a comment at its end
	Name string // what it declares, if Role says so

	Indent int // in columns
	// Level orders lines for nesting. It is twice the indentation, one more for an item of a YAML list, and negative
	// for a heading.
	Level  int
	Delta  int // how many brackets, blocks and elements it opens, less those that it closes
	Parent int // the line that it is nested in, or -1
	End    int // one past the last line of its construct

	Kind   Kind
	Role   Role
	Closer bool // it starts with the end of a bracket, a block or an element
	Closed bool // its construct ends with a closer
}

// An Outline is a text whose lines know how they nest.
type Outline struct {
	Lang  *Language
	Lines []Line
	// Faults counts the lines whose indentation fits no line above them.
	Faults int
	// Delta sums that of the lines, and Open says that the text ends in a comment or a string.
	Delta int
	Open  bool
}

// Read returns the outline of some lines, which have no endings.
func Read(lang *Language, text []string) *Outline {
	o := &Outline{Lang: lang, Lines: make([]Line, len(text))}
	x := newLexer(lang)
	for n, raw := range text {
		o.Lines[n].setText(raw)
		x.scan(&o.Lines[n])
	}
	o.Open = x.state != inCode
	o.nest()
	return o
}

func (l *Line) setText(raw string) {
	l.Raw, l.Text, l.Indent = raw, lines.TrimRight(raw[len(lines.Indent(raw)):]), Columns(raw)
}

// Columns returns how far a line is indented.
func Columns(line string) int {
	indent := lines.Indent(line)
	return len(indent) + (TabWidth-1)*strings.Count(indent, "\t")
}

// Key returns the form of line n by which equal lines are found.
func (o *Outline) Key(n int) string { return o.Lang.Key(o.Lines[n].Text) }

// Next returns the first line from n up to end that is not blank, or end.
func (o *Outline) Next(n, end int) int {
	for n < end && o.Lines[n].Kind == BlankLine {
		n++
	}
	return min(n, end)
}

// Previous returns the last line before n, and not before start, that is not blank, or start-1.
func (o *Outline) Previous(n, start int) int {
	for n > start && o.Lines[n-1].Kind == BlankLine {
		n--
	}
	return max(n, start) - 1
}

// Count returns how many of the lines from start up to end are not blank.
func (o *Outline) Count(start, end int) (count int) {
	for n := start; n < end; n++ {
		if o.Lines[n].Kind != BlankLine {
			count++
		}
	}
	return count
}

// IsLead reports whether line n is of a kind that belongs to the line below it: a comment or an annotation.
func (o *Outline) IsLead(n int) bool {
	l := &o.Lines[n]
	annotates := lines.HasAnyPrefix(l.Text, "@", "#[", "template <", "template<") || o.Lang.InTypes && l.Text != "" && l.Text[0] == '['
	return l.Kind == CommentLine || l.Kind == CodeLine && o.Lang.Family == Program && annotates && l.Role == Unnamed
}

// LedBy returns the name of the definition that the annotation at line n belongs to, or "".
func (o *Outline) LedBy(n int) string {
	if o.Lines[n].Kind != CodeLine || !o.IsLead(n) {
		return ""
	}
	for n < len(o.Lines) && o.IsLead(n) {
		n = o.Lines[n].End
	}
	if n == len(o.Lines) || !o.Lines[n].Role.Defines() {
		return ""
	}
	return o.Lines[n].Name
}

// LeadStart returns the first of the comments and annotations that stand right above line n, from start on.
func (o *Outline) LeadStart(n, start int) int {
	for n > start {
		above := n - 1
		if l := &o.Lines[above]; l.Closer && l.Parent >= start {
			above = l.Parent // an annotation of several lines
		}
		if !o.IsLead(above) || o.Lines[above].Indent > o.Lines[n].Indent+1 {
			break
		}
		n = above
	}
	return n
}

// HoldsMembers reports whether what is nested in line n, or in the file for -1, is members and not statements.
func (o *Outline) HoldsMembers(n int) bool {
	if n < 0 || o.Lang.Keyed() {
		return true
	}
	l := &o.Lines[n]
	return l.Role == Container || l.Role == Import || lines.HasAnyPrefix(l.Code, "public:", "private:", "protected:")
}

// IsMember reports whether line n starts a member.
func (o *Outline) IsMember(n int) bool {
	l := &o.Lines[n]
	return l.Role != Unnamed && o.HoldsMembers(l.Parent)
}

// Owners returns, for each line, the innermost definition that it is part of, or -1.
// In a keyed language, that is the key or the rule that holds it.
func (o *Outline) Owners() []int {
	owners := make([]int, len(o.Lines))
	for n := range o.Lines {
		l := &o.Lines[n]
		switch {
		case o.Lang.Keyed():
			owners[n] = l.Parent
		case l.Role.Defines():
			for lead := o.LeadStart(n, 0); lead <= n; lead++ {
				owners[lead] = n
			}
		case l.Parent >= 0:
			owners[n] = owners[l.Parent]
		default:
			owners[n] = -1
		}
	}
	return owners
}

// EndsBlock reports whether no statement can follow this one in its block.
func (l *Line) EndsBlock() bool {
	switch leadingWord(l.Code) {
	case "return", "raise", "throw":
		always := !strings.Contains(l.Code, " if ") && !strings.Contains(l.Code, " unless ")
		return l.Kind == CodeLine && (always || strings.Contains(l.Code, " else "))
	}
	return false
}

// IsBranch reports whether the line goes on with the construct above it, as "else" does.
func (l *Line) IsBranch() bool { return isBranch(l.Code) }

// OnlyImports reports whether the text has code, and all of it imports something.
func (o *Outline) OnlyImports() bool {
	isOther := func(l Line) bool { return l.Kind == CodeLine && !l.Closer && l.Role != Import }
	return o.Count(0, len(o.Lines)) > 0 && !slices.ContainsFunc(o.Lines, isOther)
}
