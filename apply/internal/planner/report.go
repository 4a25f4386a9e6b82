package planner

import (
	"cmp"
	"fmt"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/notebook"
)

// maxDetailed is how many conflicts get hints that take a search.
const maxDetailed = 100

func (p *planner) detailed() bool { return len(p.plan.Conflicts) < maxDetailed }

// refuse adds the conflict for a miss, and returns any other error.
func (p *planner) refuse(s *step, err error) error {
	if err == nil {
		return nil
	}
	m := miss.Of(err)
	if m == nil {
		return err
	}
	about := hint.Context{Name: s.name, Edits: p.edits, Index: s.index, Brief: !p.detailed()}
	if f := cmp.Or(s.file, p.tree.Known(s.name)); f != nil {
		about.Private = f.Private
	}
	if s.file != nil && s.file.IsText() {
		about.Doc = s.file.Doc
	}
	if s.file != nil && p.detailed() {
		m = p.withOtherFiles(s.file, m)
	}
	p.plan.Conflicts = append(p.plan.Conflicts, about.Conflict(m))
	return nil
}

// withOtherFiles adds to a miss what the rest of the tree says about it.
func (p *planner) withOtherFiles(f *worktree.File, m miss.Miss) miss.Miss {
	switch m := m.(type) {
	case miss.NoSuchFile:
		if f.LastEdit >= 0 {
			m.RemovedBy = &p.edits[f.LastEdit]
		} else {
			m.Similar = p.tree.Similar(f.Path)
		}
		return m
	case miss.NotFound:
		m.HeldBy = p.otherHolder(f, m.Old)
		return m
	}
	return m
}

// otherHolder returns another file of the reply that has the old text, or "".
func (p *planner) otherHolder(f *worktree.File, old []string) string {
	const maxSearched = 500
	files := p.tree.Files()
	for _, other := range files[:min(len(files), maxSearched)] {
		if other == f {
			continue
		}
		if held, _ := p.holds(other, old); held { // a search that gives up only costs a hint
			return other.Path
		}
	}
	return ""
}

// holds reports whether f is a text that has some whole lines.
func (p *planner) holds(f *worktree.File, old []string) (bool, error) {
	if !f.IsText() {
		return false, nil
	}
	return (&place.Request{Doc: f.Doc, Exact: p.opts.Exact}).Holds(old)
}

// note says, in the list of corrections, what was done about an edit.
func (p *planner) note(s *step, text string, kinds ...edit.RepairKind) {
	p.plan.Corrected = append(p.plan.Corrected, fmt.Sprintf("edits[%d]: %s", s.index, text))
	for _, kind := range kinds {
		p.plan.Repairs = append(p.plan.Repairs, edit.Repair{Edit: s.index, Kind: kind})
	}
}

// noteOfFile is note for what concerns all the edits of a file.
func (p *planner) noteOfFile(path, text string, kind edit.RepairKind) {
	p.plan.Corrected = append(p.plan.Corrected, path+": "+text)
	p.plan.Repairs = append(p.plan.Repairs, edit.Repair{Edit: -1, Kind: kind})
}

// record lists an edit that changed its file, and returns the entry for its details.
func (p *planner) record(s *step) *Placed {
	e := s.edit
	s.file.LastEdit = s.index
	placed := Placed{File: s.file.Path, Type: e.Type, Format: e.Format, ReplyLine: e.ReplyLine}
	if p.opts.Stepwise && s.file.IsText() {
		placed.Text = notebook.Shown(s.file.Path, s.file.Doc.String())
	}
	p.plan.Edits = append(p.plan.Edits, placed)
	return &p.plan.Edits[len(p.plan.Edits)-1]
}

// recordEffect lists what an edit did to the text of its file.
func (p *planner) recordEffect(s *step, effect match.Effect) error {
	if effect.Lines == 0 {
		p.note(s, hint.SameAsFile, edit.RepairNoChange)
		return nil
	}
	placed := p.record(s)
	placed.StartLine, placed.EndLine = effect.Start+1, max(effect.End, effect.Start+1)
	placed.Before, placed.After, placed.Lines = effect.Before, effect.After, effect.Lines
	s.file.Size += effect.Bytes
	err := p.vet(s)
	if s.file.IsText() && s.file.Doc.Len() > miss.MaxFileLines {
		return miss.FileTooLong
	}
	return cmp.Or(p.checkSize(s.file.Size), err)
}

func (p *planner) checkSize(size int) error {
	if limit := p.job.Tree.MaxFileBytes; size > limit {
		return miss.TooLarge{Limit: limit}
	}
	return nil
}
