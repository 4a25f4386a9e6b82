package apply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/omission"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// A file shorter than this may well be rewritten at any length.
const shortFile = 20

// checkOmissions refuses new text in which a remark stands for code.
func (p *planner) checkOmissions(f *file, rows []edit.Line) error {
	if p.opts.AllowOmissions {
		return nil
	}
	line := omission.Find(f.path, rows, func(line string) bool { return f.content != nil && f.doc.Has(line) })
	if line == "" || p.section.matchesBlob() {
		return nil
	}
	problem := fmt.Sprintf("the new text at reply line %d has %q in the place of code", p.e.ReplyLine, phrase.Clip(line, 100))
	return &refusal{kind: edit.Placeholder, problem: problem, hint: "write out every line, or send smaller edits that leave the rest alone", located: true}
}

// checkExcerpt refuses a whole file that is much shorter than the one it replaces.
func (p *planner) checkExcerpt(f *file, rows []edit.Line) error {
	before, after := f.doc.Len(), len(rows)-len(match.Texts(rows, edit.Remove))
	if p.opts.AllowOmissions || p.opts.WholeFiles || before < shortFile || 2*after >= before {
		return nil
	}
	lost, moved := omission.Lost(rows), 0
	for _, line := range lost {
		if slices.ContainsFunc(p.writers(line), func(name string) bool { return p.byName[name] != f }) {
			moved++
		}
	}
	if 2*moved > len(lost) || len(lost) == 0 {
		return nil
	}
	return &refusal{
		kind: edit.PartialFile, located: true,
		problem: fmt.Sprintf("the content at reply line %d has %s where the file has %d, so it seems an excerpt", p.e.ReplyLine, phrase.Count(after, "line"), before),
		hint:    "send the whole file, or an edit that quotes the lines to replace",
	}
}

// writers returns up to two files to which the reply writes a line.
func (p *planner) writers(line string) []string {
	if p.newLines != nil {
		return p.newLines[line]
	}
	p.newLines = make(map[string][]string)
	for i := range p.edits {
		e := &p.edits[i]
		name := p.pathOf(e, e.Path)
		for _, text := range append(match.Texts(e.Lines, edit.Add), e.New) {
			for line := range strings.Lines(text) {
				if line = lines.Trim(line); !p.skip[i] && len(p.newLines[line]) < 2 && !slices.Contains(p.newLines[line], name) {
					p.newLines[line] = append(p.newLines[line], name)
				}
			}
		}
	}
	return p.newLines[line]
}
