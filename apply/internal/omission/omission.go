// Package omission spots new text in which a remark stands for code that was left out.
package omission

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// Find returns the added line of rows that stands for lost ones, or "". had
// reports whether the file holds a line already.
func Find(name string, rows []edit.Line, had func(string) bool) string {
	if line := notice(rows); line != "" && !had(line) {
		return line
	}
	lost, prose := -1, filekind.Prose(name)
	for i, row := range rows {
		if row.Op != edit.Add {
			continue
		}
		line := lines.Trim(row.Text)
		switch kind := classify(line, prose); {
		case kind == code:
			continue
		case kind == dots && dotsHaveMeaning(name):
			if !isEllipsis(name, rows, i) && shrinks(rows, i) {
				return line
			}
			continue
		}
		if lost < 0 {
			lost = len(Lost(rows))
		}
		if lost > 0 && !had(line) {
			return line
		}
	}
	return ""
}

// Lost returns the removed lines of text that are not added again.
func Lost(rows []edit.Line) (lost []string) {
	added := make(map[string]int)
	for _, row := range rows {
		if row.Op == edit.Add {
			added[lines.Trim(row.Text)]++
		}
	}
	for _, row := range rows {
		if line := lines.Trim(row.Text); row.Op == edit.Remove && line != "" {
			if added[line]--; added[line] < 0 {
				lost = append(lost, line)
			}
		}
	}
	return lost
}

// notice returns the last new line, if it is a viewer's notice that text was cut.
func notice(rows []edit.Line) string {
	for i := len(rows) - 1; i >= 0; i-- {
		if line := lines.Trim(rows[i].Text); rows[i].Op != edit.Remove && line != "" {
			if rows[i].Op == edit.Add && isNotice(line) {
				return line
			}
			break
		}
	}
	return ""
}

func dotsHaveMeaning(name string) bool {
	return filekind.Prose(name) || filekind.WrittenIn(name, "python") || filekind.WrittenIn(name, "yaml")
}

// reach is how far the lines around "..." are looked at.
const reach = 200

// isEllipsis reports whether the "..." in row i is the language's own: the end
// of a YAML document, part of a doctest, or the body of a declaration.
func isEllipsis(name string, rows []edit.Line, i int) bool {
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
		case strings.HasPrefix(text, "@") && (strings.HasSuffix(text, "overload") || strings.HasSuffix(text, "abstractmethod")):
			return true
		case strings.HasPrefix(text, "class ") || indent != "" && lines.Indent(rows[n].Text) == "" && !strings.HasPrefix(text, "def "):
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
