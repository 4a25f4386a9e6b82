// Package remark tells the lines that are no content: omissions such as "// ... existing code ...", which stand
// for code, placeholders in the place of a value, and notes to the reader.
//
// Two kinds of evidence count. One is a line's shape: its dots, its brackets, and its words if their language is
// known. The other is the old lines that would be lost if the line were written as it is. The weaker the shape, the
// more lines must be at stake.
package remark

import (
	"slices"
	"strings"
	"sync"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// Find returns the added line of rows that stands for lost ones, or "". had
// reports whether the file holds a line already.
func Find(name string, rows []edit.Line, had func(string) bool) string {
	line := notice(rows)
	if line != "" && !had(line) {
		return line
	}
	losesLines := sync.OnceValue(func() bool { return len(Lost(rows)) > 0 })
	for i, row := range rows {
		if row.Op != edit.Add {
			continue
		}
		var found bool
		line := lines.Trim(row.Text)
		shape := ShapeOf(name, line)
		switch {
		case shape == Dots && DotsHaveMeaning(name):
			found = !isOwnEllipsis(name, rows, i) && shrinks(rows, i)
		case shape == Comment || shape == Likely:
			lost := replacedBy(rows, i, shape)
			found = (StandsFor(name, line, lost) || namesDefinition(name, line, lost)) && !had(line)
		case shape == Code:
			_, _, inline := CutInline(name, line)
			found = inline && losesLines() || abridgesNeighbour(rows, i)
			found = found && !had(line)
		default:
			found = !had(line) && losesLines()
		}
		if found {
			return line
		}
	}
	return ""
}

// A comment with no sign of being a remark is taken for one if it alone replaces this many lines of code.
const manyLines = 8

// StandsFor reports whether a comment is a remark, given that nothing else takes the place of the lost lines.
// This is what tells a remark in a language whose words are not known.
func StandsFor(name, comment string, lost []string) bool {
	code := 0
	for _, line := range lost {
		if !lines.Blank(line) && ShapeOf(name, line) == Code {
			code++
		}
	}
	shape := ShapeOf(name, comment)
	isMeant := shape == Comment && (code < manyLines || filekind.Prose(name))
	if code == 0 || shape == Code || isMeant {
		return false
	}
	return !SpeaksOfRemoval(comment)
}

// namesDefinition reports whether a comment has the name of a function or type that starts in the lost lines, and
// does not speak of removing.
func namesDefinition(name, comment string, lost []string) bool {
	if len(lost) < 2 || filekind.Prose(name) || SpeaksOfRemoval(comment) {
		return false
	}
	words := slices.Collect(syntax.Words(comment))
	return slices.ContainsFunc(syntax.Read(syntax.Of(name), lost).Lines, func(l syntax.Line) bool {
		return l.Role.Defines() && slices.Contains(words, syntax.ShortName(l.Name))
	})
}

// abridgesNeighbour reports whether row i is a removed row near it, with dots for a part of it.
func abridgesNeighbour(rows []edit.Line, i int) bool {
	const near = 20
	if !strings.Contains(rows[i].Text, "...") {
		return false
	}
	return slices.ContainsFunc(rows[max(0, i-near):min(len(rows), i+near)], func(row edit.Line) bool {
		return row.Op == edit.Remove && Abridges(lines.Trim(rows[i].Text), row.Text)
	})
}

// replacedBy returns the lines that the change around row i removes, if that row is all that it adds. Of a comment
// that is likely a remark, it is enough that the change removes much more than it adds.
func replacedBy(rows []edit.Line, i int, shape Shape) (removed []string) {
	added := 0
	for _, step := range [...]int{-1, 1} {
		for n := i + step; n >= 0 && n < len(rows) && max(n-i, i-n) < reach; n += step {
			if lines.Blank(rows[n].Text) {
				continue
			}
			if rows[n].Op == edit.Keep {
				break
			}
			if rows[n].Op == edit.Remove {
				removed = append(removed, rows[n].Text)
				continue
			}
			added++
			if shape != Likely || added > maxAddedBeside {
				return nil
			}
		}
	}
	if len(removed) <= 2*added {
		return nil
	}
	return removed
}

const maxAddedBeside = 3

// Lost returns the removed lines of text that are not added again.
func Lost(rows []edit.Line) (lost []string) {
	added := make(map[string]int)
	for _, row := range rows {
		if row.Op == edit.Add {
			added[lines.Trim(row.Text)]++
		}
	}
	for _, row := range rows {
		line := lines.Trim(row.Text)
		if row.Op == edit.Remove && line != "" {
			added[line]--
			if added[line] < 0 {
				lost = append(lost, line)
			}
		}
	}
	return lost
}

// notice returns the last new line, if it is a viewer's notice that text was cut.
func notice(rows []edit.Line) string {
	for i := len(rows) - 1; i >= 0; i-- {
		line := lines.Trim(rows[i].Text)
		if rows[i].Op != edit.Remove && line != "" {
			if rows[i].Op == edit.Add && IsNotice(line) {
				return line
			}
			break
		}
	}
	return ""
}

// reach is how far the lines around a remark are looked at.
const reach = 200

// isOwnEllipsis reports whether the "..." in row i is the language's own: the end
// of a YAML document, part of a doctest, or the body of a declaration.
func isOwnEllipsis(name string, rows []edit.Line, i int) bool {
	indent := lines.Indent(rows[i].Text)
	if filekind.Ext(name) == "pyi" || filekind.WrittenIn(name, "yaml") && indent == "" {
		return true
	}
	for n := i - 1; n >= max(i-reach, 0); n-- {
		text := lines.Trim(rows[n].Text)
		switch {
		case rows[n].Op == edit.Remove || text == "":
		case strings.HasPrefix(text, ">>>") && lines.Indent(rows[n].Text) == indent:
			return true
		case text[0] == '@' && (strings.HasSuffix(text, "overload") || strings.HasSuffix(text, "abstractmethod")):
			return true
		case strings.HasPrefix(text, "class "),
			indent != "" && lines.Indent(rows[n].Text) == "" && !strings.HasPrefix(text, "def "):
			return strings.Contains(text, "Protocol")
		}
	}
	return false
}

// shrinks reports whether the change around row i takes more text away than it brings.
func shrinks(rows []edit.Line, i int) bool {
	balance := 0
	for _, step := range [...]int{-1, 1} {
		for n := i + step; n >= 0 && n < len(rows) && max(n-i, i-n) < 10*reach; n += step {
			text := lines.Trim(rows[n].Text)
			if rows[n].Op == edit.Keep && text != "" {
				break
			}
			switch {
			case text == "" || text == "pass" || strings.HasPrefix(text, "raise NotImplementedError"):
			case rows[n].Op == edit.Remove:
				balance++
			case text != "...":
				balance--
			}
		}
	}
	return balance > 0
}
