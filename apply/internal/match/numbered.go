package match

import (
	"strconv"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// separators stand between a viewer's line number and the line.
var separators = [...]string{" | ", "| ", " |", "|", " │ ", "│ ", "│", "→", "\t", ": ", ":", "  ", " "}

// Unnumbered returns the patch without the consecutive line numbers in front of
// all its old lines, and the first of these numbers.
func (p Patch) Unnumbered() (bare Patch, first int, ok bool) {
	for _, separator := range separators {
		if separator[0] == ' ' && lines.Blank(separator) && len(p.Old) < 2 {
			break // one number before a space is just text
		}
		bare = Patch{Ops: p.Ops}
		for i, line := range p.Old {
			number, rest, numbered := cutNumber(line, separator)
			if i == 0 {
				first = number
			}
			if !numbered || number != first+i {
				break
			}
			bare.Old = append(bare.Old, rest)
		}
		if len(bare.Old) < len(p.Old) {
			continue
		}
		for _, line := range p.New {
			// Numbers far from the viewer's are the line's own.
			number, rest, numbered := cutNumber(line, separator)
			if numbered && number >= first && number <= first+len(p.Old)+len(p.New) {
				line = rest
			} else if hasGutter(line, separator) {
				return p, 0, false
			}
			bare.New = append(bare.New, line)
		}
		return bare, first, true
	}
	return p, 0, false
}

// hasGutter reports whether a line has the viewer's separator after a mark or nothing, as in "+ | x" and
// "  | x". That may be a new line's place in the gutter, or as well its own text.
func hasGutter(line, separator string) bool {
	const maxMark = 6 // bytes, as in "1024.5"
	sign := lines.Trim(separator)
	mark, _, found := strings.Cut(line, sign)
	mark = lines.Trim(mark)
	if sign == "" || !found || len(mark) > maxMark {
		return false
	}
	if rest := strings.TrimLeft(mark, "0123456789"); rest != mark {
		return rest != "" // "12a"; a number alone is judged by its value
	}
	return strings.Trim(mark, "+-*>.") == ""
}

func cutNumber(line, separator string) (number int, rest string, ok bool) {
	line = strings.TrimLeft(line, " ")
	rest = strings.TrimLeft(line, "0123456789")
	number, err := strconv.Atoi(line[:len(line)-len(rest)])
	if rest == lines.TrimRight(separator) {
		return number, "", err == nil
	}
	rest, ok = strings.CutPrefix(rest, separator)
	return number, rest, ok && err == nil
}
