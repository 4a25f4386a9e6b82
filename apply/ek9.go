package apply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
)

const allLeftOut = "; it was all the edit added, so nothing is written for it"

// withoutDuplicates returns the text for the lines from start up to end, less
// each added "default operator X" that its EK9 construct declares already.
func (p *planner) withoutDuplicates(f *file, start, end int, text string) string {
	if !p.e.Correctable || filekind.Ext(f.path) != "ek9" || !strings.Contains(p.e.New, "default operator") {
		return text
	}
	raw := lines.Split(text)
	old := f.doc.Bare(0, f.doc.Len())
	fresh := slices.Concat(old[:start], lines.Bare(text), old[end:])
	changes := linediff.Changes(old, fresh)
	for _, c := range changes {
		left := 0
		for i := c.B; i < c.BEnd; i++ {
			operator, isDefault := declaredOperator(fresh[i])
			owner, twin := findOperator(fresh, i, operator, changes)
			if !isDefault || twin < 0 {
				continue
			}
			// Of two equal lines, a diff may take the one outside the edit for the new one.
			drop := i
			if drop < start || drop >= start+len(raw) {
				drop = twin
			}
			if drop >= start && drop < start+len(raw) {
				raw[drop-start] = ""
				left++
				p.correct(fmt.Sprintf("'default operator %s' left out - %s already has '%s' (line %d)",
					operator, owner, declaration(fresh[twin], operator), numberBefore(twin, changes)))
			}
		}
		// The blank lines that set it apart go with it.
		if added := fresh[c.B:c.BEnd]; left > 0 && c.A == c.AEnd && len(slices.DeleteFunc(slices.Clone(added), lines.Blank)) == left {
			if len(changes) == 1 {
				return f.doc.Text(start, end)
			}
			clear(raw[max(c.B-start, 0):max(min(c.BEnd-start, len(raw)), 0)])
		}
	}
	return strings.Join(raw, "")
}

// declaredOperator returns the operator that a line declares, if any.
func declaredOperator(line string) (operator string, isDefault bool) {
	words := strings.Fields(line)
	i := slices.Index(words, "operator")
	if i < 0 || i > 1 || i+1 == len(words) || i == 1 && words[0] != "default" && words[0] != "override" {
		return "", false
	}
	operator = words[i+1]
	if name, ok := strings.CutSuffix(operator, "()"); ok && name != "" {
		operator = name
	}
	return operator, words[0] == "default"
}

func declaration(line, operator string) string {
	line = strings.Join(strings.Fields(line), " ")
	return line[:strings.Index(line, "operator ")] + "operator " + operator
}

// findOperator returns the name of the construct around line i, and another of
// its lines that declares the operator and is not new, or -1.
func findOperator(text []string, i int, operator string, changes []linediff.Change) (owner string, twin int) {
	if operator == "" {
		return "", -1
	}
	depth := len(lines.Indent(text[i]))
	inside := func(n int) bool {
		return lines.Blank(text[n]) || len(lines.Indent(text[n])) >= depth || strings.HasPrefix(lines.Trim(text[n]), "//")
	}
	head := i
	for head >= 0 && inside(head) {
		head--
	}
	for n := head + 1; head >= 0 && n < len(text) && inside(n); n++ {
		isNew := slices.ContainsFunc(changes, func(c linediff.Change) bool { return c.B <= n && n < c.BEnd })
		if declared, _ := declaredOperator(text[n]); declared == operator && !isNew && len(lines.Indent(text[n])) == depth {
			owner, _, _ = strings.Cut(strings.ReplaceAll(lines.Trim(text[head]), "(", " "), " ")
			return owner, n
		}
	}
	return "", -1
}

// numberBefore returns the number that an unchanged line had before the changes.
func numberBefore(n int, changes []linediff.Change) int {
	number := n + 1
	for _, c := range changes {
		if c.BEnd <= n {
			number += c.AEnd - c.A - (c.BEnd - c.B)
		}
	}
	return number
}
