package planner

import (
	"cmp"
	"errors"

	"github.com/editblock/editblock/apply/internal/blob"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
)

// finish turns the tree into the plan's changes, and checks what only the end result can show.
func (p *planner) finish() error {
	refused := make(map[*worktree.File]bool)
	for _, c := range p.plan.Conflicts {
		refused[p.tree.Known(c.File)] = true
	}
	var touched []*worktree.File
	for _, f := range p.tree.Files() {
		if f.LastEdit >= 0 && !refused[f] {
			touched = append(touched, f)
		}
	}
	changes := p.tree.Changes(touched)
	p.plan.Changes = changes[:0]
	folders := make(map[string]bool)
	for _, c := range changes {
		f := c.File
		if err := cmp.Or(p.tree.CheckWritable(f, folders), c.CheckNotebook(), p.checkEncoding(c)); err != nil {
			if err := p.refuse(&step{index: f.LastEdit, name: f.Name}, err); err != nil {
				return err
			}
			continue
		}
		p.plan.Changes = append(p.plan.Changes, c)
	}
	return nil
}

// checkEncoding lets only a diff that git made of this very file turn it into UTF-8.
func (p *planner) checkEncoding(c worktree.Change) error {
	err, section := c.CheckEncoding(), p.edits[c.File.LastEdit].Section
	if errors.Is(err, miss.NeedsEncoding) && section != nil && blob.Matches(section.Blob, c.Old.Data) {
		return nil
	}
	return err
}
