package planner

import (
	"errors"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/merge/threeway"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// merge makes one change of the base in the tree. After a miss, the tree is as it was.
func (m *merger) merge(c worktree.Change) error {
	f, err := m.open(c.Path)
	if err != nil {
		return err
	}
	switch {
	case c.From != nil:
		err = m.rename(c, f)
	case f.Content == nil && !c.Old.Exists:
		f.Content = c.File.Content
	case f.Content == nil && !c.New.Exists:
		m.onTree.noteOfFile(c.Path, hint.SameAsTree, edit.RepairNoChange)
	case f.Content == nil:
		err = m.deleted(c.Path, c.Old.Data, c.New.Data)
	case !c.New.Exists && threeway.SameText(c.Old.Data, f.Bytes()):
		f.Content = nil
	case !c.New.Exists:
		err = miss.Diverged{How: miss.FileChanged, Regions: threeway.FirstChange(c.Old.Data, f.Bytes())}
	default:
		err = m.modify(c, f)
	}
	if err == nil {
		f.LastEdit, f.Name = c.File.LastEdit, c.File.Name
	}
	return err
}

// open returns the tree's file at a path of the base, which has no link in it there.
func (m *merger) open(path string) (*worktree.File, error) {
	f, err := m.onTree.tree.Open(path)
	if err == nil && f.Path != path {
		return nil, miss.Diverged{How: miss.LinkCreated, Elsewhere: []string{f.Path}}
	}
	return f, err
}

func (m *merger) modify(c worktree.Change, f *worktree.File) error {
	sameAsWanted := threeway.SameText(f.Bytes(), c.New.Data)
	if !c.Old.Exists && !sameAsWanted {
		return diverged(miss.FileCreated, "", f.Bytes(), c.New.Data)
	}
	if m.replaced[c.Path] && !sameAsWanted && !threeway.SameText(c.Old.Data, f.Bytes()) {
		return diverged(miss.FileChanged, c.Old.Data, f.Bytes(), c.New.Data)
	}
	return m.mergeContent(c, c.File, f)
}

func (m *merger) rename(c worktree.Change, target *worktree.File) error {
	source, err := m.open(c.From.Path)
	if cause := miss.Of(err); cause != nil {
		return miss.InFile{Name: c.From.Path, Cause: cause}
	}
	base := c.From.Was.Data
	switch {
	case err != nil:
		return err
	case source.Content == nil && target.Content == nil:
		return miss.InFile{Name: source.Path, Cause: m.deleted(source.Path, base, c.New.Data)}
	case source.Content == nil && resembles(base, target.Bytes()):
		return m.mergeContent(c, c.From, target) // the tree has made the same rename
	case target.Content != nil:
		return diverged(miss.FileCreated, "", target.Bytes(), c.New.Data)
	}
	target.Content = source.Content
	if err := m.mergeContent(c, c.From, target); err != nil {
		target.Content = nil
		return err
	}
	source.Content, source.LastEdit, source.Name = nil, c.From.LastEdit, c.From.Name
	return nil
}

// resembles reports whether a file keeps at least half of the base's lines, as git asks of a rename.
func resembles(base, now string) bool {
	added, removed := worktree.CountChanges(base, now) // both are 0 for a binary file
	return threeway.SameText(base, now) || added+removed > 0 && 2*removed <= lines.Count(base)
}

// mergeContent merges the bytes and the mode that a change wants into f. inBase is where they started from.
func (m *merger) mergeContent(c worktree.Change, inBase, f *worktree.File) error {
	base, now := inBase.Was, f.Bytes()
	merged, regions, err := threeway.MergeFiles(base.Data, now, c.New.Data)
	switch {
	case errors.Is(err, threeway.ErrTooLong):
		return miss.TooLongToMerge{Limit: threeway.MaxLines}
	case err != nil:
		return miss.Diverged{How: miss.BinaryChanged}
	case len(regions) > 0:
		return miss.Diverged{How: miss.LinesChanged, Regions: regions}
	}
	if err := m.onTree.checkSize(len(merged)); err != nil {
		return err
	}
	f.Set(merged)
	executable := c.New.Mode&0o100 != 0
	if executable != (base.Mode&0o100 != 0) && executable != (f.Mode&0o100 != 0) {
		f.Mode = withExecutable(f.Mode, executable)
	}
	switch {
	case f.State == f.Was:
		m.onTree.noteOfFile(f.Path, hint.SameAsTree, edit.RepairNoChange)
	case !threeway.SameText(base.Data, now):
		m.onTree.noteOfFile(f.Path, hint.MergedWithTree, edit.RepairBase)
	}
	return nil
}

// deleted is the miss for a file that the tree no longer has. It shows the first change that the reply wanted.
func (m *merger) deleted(path, base, wanted string) miss.Diverged {
	deleted := miss.Diverged{How: miss.FileDeleted}
	for _, region := range threeway.FirstChange(base, wanted) {
		region.Ours, region.Theirs = region.Theirs, region.Ours
		deleted.Regions = append(deleted.Regions, region)
	}
	if m.onTree.detailed() {
		deleted.Elsewhere = m.onTree.tree.Similar(path)
	}
	return deleted
}

// diverged is a miss with the regions in which three files conflict, if they can be compared.
func diverged(how miss.Divergence, base, now, wanted string) miss.Diverged {
	_, regions, _ := threeway.MergeFiles(base, now, wanted)
	return miss.Diverged{How: how, Regions: regions}
}

// blame returns the index of the edit that changed a region, or else of the last one to change the file.
func (m *merger) blame(c worktree.Change, region threeway.Conflict) int {
	p := m.onBase
	added := firstLineNotIn(region.Theirs.Lines, region.Base.Lines)
	removed := firstLineNotIn(region.Base.Lines, region.Theirs.Lines)
	for _, placed := range p.plan.Edits {
		adds := added != "" && strings.Contains(placed.After, added)
		removes := removed != "" && strings.Contains(placed.Before, removed)
		matches := adds || removes
		if placed.File != c.Path || !matches {
			continue
		}
		for i := range p.edits {
			if p.edits[i].ReplyLine == placed.ReplyLine && p.pathOf(p.nameOf(i)) == c.Path {
				return i
			}
		}
	}
	return c.File.LastEdit
}

// firstLineNotIn returns the first of some lines that is not blank and not among others, trimmed, or "".
func firstLineNotIn(some, others []string) string {
	const maxCompared = 100
	for _, line := range some[:min(len(some), maxCompared)] {
		if !lines.Blank(line) && !slices.Contains(others, line) {
			return lines.Trim(line)
		}
	}
	return ""
}
