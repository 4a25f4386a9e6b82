package planner

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/editblock/editblock/apply/internal/blob"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// create makes a file that holds text.
func (p *planner) create(s *step, text string) error {
	f, e := s.file, s.edit
	if f.Content != nil {
		if e.Literal || f.Doc == nil || !slices.Equal(f.Doc.Bare(0, f.Doc.Len()), lines.Bare(text)) {
			return miss.Exists
		}
		p.note(s, hint.SameContent, edit.RepairNoChange)
		return nil
	}
	if !blob.Matches(p.section.Blob, text) {
		if err := p.checkNewFile(s, text); err != nil {
			return err
		}
	}
	if err := p.checkSize(len(text)); err != nil {
		return err
	}
	if meant := p.strayFolder(s); meant != nil {
		return p.askWhichFolder(s, meant, text)
	}
	return p.fill(s, text)
}

// fill gives a missing file its text.
func (p *planner) fill(s *step, text string) error {
	f, e := s.file, s.edit
	f.Content = worktree.NewContent(text)
	if e.Executable {
		f.Mode = fs.ModePerm
	} else if f.Was.Exists && e.Section == nil {
		// The reply has deleted it, and makes it again.
		f.Mode, f.User, f.Group, f.DefaultMode = f.Was.Mode, f.Was.User, f.Was.Group, false
	}
	placed := p.record(s)
	placed.After, placed.Lines = lines.Chomp(text), lines.Count(text)
	placed.StartLine, placed.EndLine = min(placed.Lines, 1), min(placed.Lines, 1)
	return p.vet(s)
}

func (p *planner) delete(s *step) error {
	f := s.file
	if err := cmp.Or(f.CheckExists(), p.tree.CheckNotLink(s.name, f)); err != nil {
		return err
	}
	if s.edit.Section != nil {
		if err := p.checkAllLines(s); err != nil {
			return err
		}
	}
	placed := p.record(s)
	if f.Doc != nil && f.Doc.Len() > 0 {
		placed.StartLine, placed.EndLine, placed.Lines = 1, f.Doc.Len(), f.Doc.Len()
		placed.Before = lines.Chomp(f.Doc.String())
	}
	err := p.vet(s)
	p.vacate(f)
	return err
}

// checkAllLines checks that the lines which a diff deletes are all that the file has.
func (p *planner) checkAllLines(s *step) error {
	old, data := s.edit.Old, s.file.Bytes()
	if old == data || old == "" && blob.Matches(p.section.Blob, data) {
		return nil
	}
	if err := s.file.CheckText(); err != nil {
		return err
	}
	request := p.request(s, s.file.Content)
	repaired, err := request.AllLines(old)
	if repaired {
		p.note(s, hint.LooseDeletion, edit.RepairSpacing)
	}
	return err
}

// move renames or copies a file.
func (p *planner) move(s *step) error {
	f, isCopy := s.file, s.edit.Type == edit.Copy
	content := f.Content
	if before, ok := p.diff.copied[f]; ok && isCopy {
		content = before
	}
	if content == nil {
		return f.CheckExists()
	}
	name := p.inTree(s.edit, s.edit.NewPath)
	target, err := p.tree.Open(name)
	if err == nil && target == f {
		p.note(s, hint.SamePath, edit.RepairNoChange)
		return nil
	}
	if err == nil && target.Content != nil && !p.diff.willVacate(target) {
		err = miss.TargetExists{Source: f.Path}
	}
	if err == nil && f.Private && !target.Private {
		return miss.LeavesPrivate
	}
	if m := miss.Of(err); m != nil {
		return miss.InFile{Name: name, Cause: m}
	}
	if err == nil && !isCopy {
		err = p.tree.CheckNotLink(s.name, f)
	}
	if err != nil {
		return err
	}

	lastEdit := f.LastEdit
	p.record(s).NewFile = target.Path
	if isCopy {
		content, f.LastEdit = content.Copy(), lastEdit
	} else {
		p.vacate(f)
	}
	target.LastEdit, target.Name = s.index, name
	if target.Content == nil {
		target.Content = content
	} else {
		p.diff.waiting[target] = content
	}
	return nil
}

func (p *planner) chmod(s *step) error {
	f, executable := s.file, s.edit.Executable
	if err := f.CheckExists(); err != nil {
		return err
	}
	if executable == (f.Mode&0o100 != 0) {
		p.note(s, hint.SameMode, edit.RepairNoChange)
		return nil
	}
	f.Mode = withExecutable(f.Mode, executable)
	p.record(s)
	return nil
}

func withExecutable(mode fs.FileMode, executable bool) fs.FileMode {
	mode &^= 0o111
	if executable {
		mode |= 0o100 | mode&0o044>>2 // whoever may read it may run it
	}
	return mode
}
