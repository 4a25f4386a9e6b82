package transcript

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// These make the edits that a log states outright. They copy their strings, which
// may be small parts of a large entry.

func literalEdit(kind edit.Type, path, text string) *edit.Edit {
	return &edit.Edit{Type: kind, Literal: true, Path: slashed(path), New: strings.Clone(text)}
}

func slashed(path string) string { return strings.Clone(strings.ReplaceAll(path, `\`, "/")) }

func writeOf(path, content string) *edit.Edit { return literalEdit(edit.Write, path, content) }

func replaceOf(path, old, replacement string) *edit.Edit {
	e := literalEdit(edit.Replace, path, replacement)
	e.Old = strings.Clone(old)
	return e
}

// changeOf turns one text into another. It replaces only the lines that differ, and as many
// around them as pin their place, so that it keeps what else a file has gained.
func changeOf(path, before, after string) *edit.Edit {
	if before == "" {
		return writeOf(path, after)
	}
	old, fresh := lines.Split(before), lines.Split(after)
	head, tail := 0, 0
	for head < min(len(old), len(fresh)) && old[head] == fresh[head] {
		head++
	}
	for head+tail < min(len(old), len(fresh)) && old[len(old)-1-tail] == fresh[len(fresh)-1-tail] {
		tail++
	}
	for context := 1; ; context *= 2 {
		head, tail = max(head-context, 0), max(tail-context, 0)
		text := strings.Join(old[head:len(old)-tail], "")
		if strings.Index(before, text) == strings.LastIndex(before, text) {
			return replaceOf(path, text, strings.Join(fresh[head:len(fresh)-tail], ""))
		}
	}
}

func lineRangeOf(path string, first, last int, text string) *edit.Edit {
	e := literalEdit(edit.LineRange, path, text)
	e.StartLine, e.EndLine = first, last
	return e
}

// unreadableEdit stands for an edit that was made, where the log does not say enough to repeat it.
func unreadableEdit(path, problem string) *edit.Edit {
	e := literalEdit(edit.Broken, path, "")
	e.Conflict = &edit.Conflict{
		Kind: edit.UnknownTool, File: e.Path, Edit: -1, Candidates: []int{},
		Message: strings.TrimPrefix(e.Path+": "+problem, ": "),
		Hint:    "make this edit by hand, and replay the turns after it",
	}
	return e
}

// setEdit makes an edit all that the piece did.
func (p *piece) setEdit(e *edit.Edit) { p.isCall, p.edits = true, []*edit.Edit{e} }

// setChange takes a file as it was before the call, which the log may lack, and after it.
func (p *piece) setChange(path string, before value, after string) {
	p.addCopy(path, before)
	p.setEdit(changeOf(path, before.Str, after))
}

func (p *piece) addCopy(path string, text value) {
	if path != "" && text.Str != "" {
		p.copies = append(p.copies, Copy{slashed(path), strings.Clone(text.Str)})
	}
}
