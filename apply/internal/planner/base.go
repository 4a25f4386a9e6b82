package planner

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
)

// WithBase returns a job that places its edits in the base, which is the files
// as the model saw them, and then merges each changed file into the job's tree.
func (job *Job) WithBase(base afero.Fs) Job {
	onBase := *job
	onBase.target = job
	onBase.Tree.Fs, onBase.Tree.Workers, onBase.Options.Expect = base, 1, nil
	onBase.Tree.Fs = onBase.asCheckedOut()
	return onBase
}

// A merger carries a plan from the base over to the tree.
type merger struct {
	// onBase has run the edits. onTree runs none: it holds the tree, and shares the plan.
	onBase, onTree *planner
	// movedAway has the paths whose file the reply renames to a new path.
	movedAway map[string]bool
	// replaced has the paths that a rename or a copy leaves or takes. Such a
	// path may hold another file afterwards, in which the tree's changes do not belong.
	replaced map[string]bool
}

// mergeIntoTarget replaces the plan's changes to the base with changes to the tree, if the job has a base.
func (p *planner) mergeIntoTarget(ctx context.Context) error {
	if p.job.target == nil {
		return nil
	}
	m := newMerger(p)
	onTree, plan := m.onTree, p.plan
	m.explainMissingFiles()
	m.refuseRedirects()
	for _, want := range onTree.opts.Expect {
		if err := onTree.refuse(&step{index: -1, name: want.Path}, onTree.checkHash(want.Path, want.Hash)); err != nil {
			return err
		}
	}
	for _, c := range plan.Changes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.movedAway[c.Path] {
			continue // it goes with the change to its new path
		}
		if err := m.refuse(c, m.merge(c)); err != nil {
			return err
		}
	}
	err := onTree.finish()

	changed := make(map[string]bool)
	for _, c := range plan.Changes {
		changed[c.Path] = true
	}
	plan.Edits = slices.DeleteFunc(plan.Edits, func(e Placed) bool { return !changed[e.File] && !changed[e.NewFile] })
	return err
}

func newMerger(p *planner) *merger {
	m := &merger{
		onBase: p, onTree: newPlanner(p.job.target, p.corrector, p.skip),
		movedAway: make(map[string]bool), replaced: make(map[string]bool),
	}
	m.onTree.plan = p.plan
	for _, c := range p.plan.Changes {
		if c.From != nil {
			m.movedAway[c.From.Path] = true
		}
	}
	for _, e := range p.plan.Edits {
		if e.NewFile != "" {
			m.replaced[e.NewFile] = true
		}
		if e.Type == edit.Rename {
			m.replaced[e.File] = true
		}
	}
	return m
}

// explainMissingFiles rewords the conflicts that call a file missing which the tree has.
func (m *merger) explainMissingFiles() {
	conflicts := m.onBase.plan.Conflicts
	for i, c := range conflicts {
		inBase := m.onBase.tree.Known(c.File)
		if c.Kind != edit.FileNotFound || inBase == nil || inBase.LastEdit >= 0 {
			continue
		}
		if f, err := m.onTree.tree.Open(c.File); err == nil && f.Content != nil {
			conflicts[i] = hint.Context{Name: c.File, Edits: m.onBase.edits, Index: c.Edit}.Conflict(miss.NotInBase{})
		}
	}
}

// refuseRedirects refuses an edit that came to another file of the base, if the tree has the one that it names.
func (m *merger) refuseRedirects() {
	p := m.onBase
	ignored := make(map[int]bool) // by reply line
	for _, part := range p.plan.Ignored {
		ignored[part.ReplyLine] = true
	}
	refused := make(map[int]bool)
	for _, c := range p.plan.Conflicts {
		refused[c.Edit] = true
	}
	// What was planned and noted for the other file is taken back.
	misled, notes, repairs := make(map[*worktree.File]bool), make(map[string]bool), make(map[edit.Repair]bool)
	for i, name := range p.names {
		e := &p.edits[i]
		stated := p.inTree(e, e.Path)
		if name == "" || name == stated {
			continue
		}
		if refused[i] || ignored[e.ReplyLine] || !m.isOnlyInTree(stated) {
			continue
		}
		conflict := hint.Context{Name: stated, Edits: p.edits, Index: i}.Conflict(miss.NotInBase{})
		p.plan.Conflicts = append(p.plan.Conflicts, conflict)
		misled[p.tree.Known(name)] = true
		notes[fmt.Sprintf("edits[%d]: %s", i, hint.OtherPath(stated, name))] = true
		repairs[edit.Repair{Edit: i, Kind: edit.RepairPath}] = true
	}
	p.plan.Corrected = slices.DeleteFunc(p.plan.Corrected, func(note string) bool { return notes[note] })
	p.plan.Repairs = slices.DeleteFunc(p.plan.Repairs, func(r edit.Repair) bool { return repairs[r] })
	p.plan.Changes = slices.DeleteFunc(p.plan.Changes, func(c worktree.Change) bool { return misled[c.File] })
}

func (m *merger) isOnlyInTree(name string) bool {
	inBase, err := m.onBase.tree.Open(name)
	if err != nil || inBase.Was.Exists {
		return false
	}
	inTree, err := m.onTree.tree.Open(name)
	return err == nil && inTree.Was.Exists
}

// refuse adds the conflict for a miss about a change, and returns any other error.
func (m *merger) refuse(c worktree.Change, err error) error {
	blamed := c.File.LastEdit
	if diverged, ok := miss.Of(err).(miss.Diverged); ok && diverged.How == miss.LinesChanged && m.onTree.detailed() {
		blamed = m.blame(c, diverged.Regions[0])
	}
	// The regions are not lines of the base's text, so the step's file has none.
	return m.onTree.refuse(&step{index: blamed, name: c.File.Name, file: &worktree.File{Private: c.File.Private}}, err)
}
