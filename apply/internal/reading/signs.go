package reading

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/syntax"
)

// hunk returns the code as the rows of a hunk, or nil if it has no markers, and no signs that are not content of the file.
func (code *Code) hunk(f *File) (rows []edit.Line) {
	switch {
	case code.Rows != nil && (code.OnlyHunk || !f.hasMarkers()):
		return code.Rows
	case !code.isSigned(f):
		return nil
	}
	// Each piece has its own way with the column of the signs.
	start := 0
	for i := 0; i <= len(code.Lines); i++ {
		if i == len(code.Lines) || remark.IsRemark(f.Path, code.Lines[i]) {
			rows, start = append(rows, signedRows(code.Lines[start:i])...), i+1
			if i < len(code.Lines) {
				rows = append(rows, edit.Line{Op: edit.Keep, Text: code.Lines[i] + "\n"})
			}
		}
	}
	return rows
}

// hasMarkers reports whether markers such as those of a block are content of the file.
func (f *File) hasMarkers() bool { return f.Has("=======") }

func (code *Code) isSigned(f *File) bool {
	adds, removes := false, false
	for _, line := range code.Lines {
		if hasSign(line) && !f.Has(line) {
			adds = adds || line[0] == '+'
			removes = removes || line[0] == '-' && match.HasWord(line) && (code.InDiff || f.Has(line[1:]))
		}
	}
	// Where there are lists, a line that gains a dash or a plus may have become an item.
	switch lang := syntax.Of(f.Path); {
	case code.InDiff:
	case lang.Family == syntax.Document:
		return adds && removes
	case lang.Family == syntax.Data && lang.Indented:
		return adds
	}
	return adds || removes
}

// hasSign reports whether a line starts with one sign, and not with a rule or a comment of dashes.
func hasSign(line string) bool {
	return line != "" && (line[0] == '+' || line[0] == '-') && (lines.Run(line, line[0]) == 1 || lines.HasAnyPrefix(line, "--- ") && len(line) > 4)
}

func signedRows(text []string) (rows []edit.Line) {
	// The other lines may all have the space of a diff before them.
	spaced := slices.ContainsFunc(text, hasSign) && !slices.ContainsFunc(text, func(line string) bool {
		return line != "" && !hasSign(line) && line[0] != ' '
	}) && slices.ContainsFunc(text, func(line string) bool { return !hasSign(line) && lines.Run(line, ' ')%2 == 1 })
	column := ""
	if !spaced && signsTakeAColumn(text) {
		column = " "
	}
	padded := column == "" && !spaced && signsArePadded(text)
	for _, line := range text {
		row := edit.Line{Op: edit.Keep, Text: line}
		switch {
		case hasSign(line) && lines.Blank(line[1:]):
			row = edit.Line{Op: edit.Op(line[:1])}
		case hasSign(line) && padded:
			row = edit.Line{Op: edit.Op(line[:1]), Text: line[2:]}
		case hasSign(line):
			row = edit.Line{Op: edit.Op(line[:1]), Text: column + line[1:]}
		case spaced:
			row.Text = strings.TrimPrefix(line, " ")
		}
		row.Text += "\n"
		rows = append(rows, row)
	}
	return rows
}

// firstSigned returns how many spaces follow the first sign that has text after it, or -1.
func firstSigned(text []string) int {
	for _, line := range text {
		if hasSign(line) && !lines.Blank(line[1:]) {
			return lines.Run(line[1:], ' ')
		}
	}
	return -1
}

// signsTakeAColumn reports whether each sign stands in the place of its line's first space. That
// shows when the line would otherwise be one column off the depths of the lines with no sign.
func signsTakeAColumn(text []string) bool {
	hasDepth := func(depth int) bool {
		return slices.ContainsFunc(text, func(line string) bool { return !hasSign(line) && line != "" && lines.Run(line, ' ') == depth })
	}
	n := firstSigned(text)
	return n%2 == 1 && !hasDepth(n-1) && (hasDepth(n+1) || n%4 == 3)
}

// signsArePadded reports whether a space that is no indentation follows each sign, as in "+ code".
func signsArePadded(text []string) bool {
	return firstSigned(text)%2 == 1 && !slices.ContainsFunc(text, func(line string) bool {
		return hasSign(line) && len(line) > 1 && line[1] != ' '
	})
}
