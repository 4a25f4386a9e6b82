package markdown

import (
	"strings"

	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
)

// A Line is what the marks at the start of one line say.
type Line struct {
	// Offset is where the line's own text starts, after quote marks and bullets.
	Offset int
	Text   string
	// Level is that of a heading, from 1 to 6, or 0.
	Level int
	Fence formats.Fence
	Info  string
}

// Classify reads a line that has no indentation.
func Classify(line string) Line {
	const maxNesting = 64 // bytes of quote marks and bullets
	offset := 0
	for mark := containerMark(line); mark > 0; mark = containerMark(line[offset:]) {
		offset += mark
		offset += len(lines.Indent(line[offset:]))
		if offset > maxNesting {
			return Line{Text: line}
		}
	}
	text := line[offset:]
	if text == "" {
		return Line{}
	}
	run := lines.Run(text, text[0])
	switch {
	case run >= 3 && opensFence(text, run):
		return Line{Offset: offset, Fence: formats.Fence{Char: text[0], Length: run}, Info: lines.Trim(text[run:])}
	case text[0] == '#' && run <= 6 && endsMark(text, run):
		return heading(line, offset+run, run)
	case offset > 0:
		text = lines.TrimRight(text)
	}
	return Line{Offset: offset, Text: text}
}

// containerMark returns the length of the quote mark, bullet or item number that starts text, or 0.
func containerMark(text string) int {
	const maxDigits = 9
	digits := 0
	for digits < min(len(text), maxDigits) && text[digits] >= '0' && text[digits] <= '9' {
		digits++
	}
	if digits == len(text) {
		return 0
	}
	mark := text[digits]
	isBullet := digits == 0 && strings.IndexByte("-*+", mark) >= 0
	isNumber := digits > 0 && (mark == '.' || mark == ')')
	switch {
	case digits == 0 && mark == '>':
		return 1
	case !isBullet && !isNumber:
		return 0
	}
	// With a wider gap it is code, such as a line of a diff.
	const maxGap = 4
	if gap := len(lines.Indent(text[digits+1:])); gap < 1 || gap > maxGap {
		return 0
	}
	return digits + 1
}

// endsMark reports whether white space or the end of the line follows the first bytes of text.
func endsMark(text string, length int) bool {
	return length == len(text) || text[length] == ' ' || text[length] == '\t'
}

// opensFence tells a fence from inline code, which has more backticks on its line.
func opensFence(text string, run int) bool {
	return text[0] == '~' || text[0] == '`' && !strings.Contains(text[run:], "`")
}

// heading reads the title that follows the marks, which end at offset. It may be closed by more.
func heading(line string, offset, level int) Line {
	offset += len(lines.Indent(line[offset:]))
	title := lines.TrimRight(line[offset:])
	open := strings.TrimRight(title, "#")
	if open == "" {
		return Line{}
	}
	if lines.TrimRight(open) != open {
		title = lines.TrimRight(open)
	}
	return Line{Offset: offset, Text: title, Level: level}
}
