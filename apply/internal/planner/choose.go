package planner

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// chooseFile sets the name and the file that the step's edit means. Each name that
// the reply gives is a reading, and the tree rules out those that the edit does not fit.
func (p *planner) chooseFile(s *step) error {
	e := s.edit
	name := e.Path
	if e.Doubt != nil && (len(e.Doubt.Files) > 0 || e.Doubt.Mentioned != "") {
		var err error
		if name, err = p.amongMentioned(s); err != nil {
			return err
		}
	}
	s.name = p.inTree(e, name)
	f, err := p.tree.Open(s.name)
	if err != nil {
		return err
	}
	s.file = f
	if f.Content != nil || f.LastEdit >= 0 {
		return p.checkNamesakes(e, f)
	}
	isLongerName := func(other string) bool { return strings.HasSuffix(other, " "+s.name) }
	if e.Doubt != nil && oldLines(e) == nil && claimOf(e).Stance != edit.Orders && slices.ContainsFunc(e.Doubt.Files, isLongerName) {
		return miss.SpacedName{}
	}
	meant, err := p.fileMeant(e, f)
	if meant != nil {
		p.note(s, hint.OtherPath(s.name, meant.Path), edit.RepairPath)
		s.name = meant.Path
		s.file, err = p.tree.Open(s.name)
	}
	return err
}

// checkNamesakes refuses a block that fits its file, and also one of the same name in a
// folder that the words above it speak of, as in "now in the test settings". If no path heads
// the block, those words may also describe a file beside its own, as in "the production config".
func (p *planner) checkNamesakes(e *edit.Edit, f *worktree.File) error {
	isBlock := e.Type == edit.Replace && !e.Literal
	if !isBlock || e.Claim == nil || e.Recorded {
		return nil
	}
	words := e.Claim.Words
	others := slices.DeleteFunc(p.tree.InFolderNamed(f, words), p.namedByReply)
	if e.Doubt != nil && len(e.Doubt.Files) > 0 && e.Doubt.Mentioned == "" && len(e.Claim.Files) == 0 {
		others = append(others, p.tree.SiblingsNamed(f, words)...)
	}
	if len(others) == 0 || lines.Blank(e.Old) {
		return nil
	}
	held, err := p.holders([]*worktree.File{f, others[0]}, oldLines(e))
	if len(held) == 2 {
		return miss.TwoFiles{Other: others[0].Path}
	}
	return err
}

// inTree puts a name below the folder that its diff compared, if the root has that folder.
func (p *planner) inTree(e *edit.Edit, name string) string {
	if e.Section == nil || e.Section.Tree == "" || name == "" {
		return name
	}
	if dir, info, _ := p.tree.Resolve(e.Section.Tree); info != nil && info.IsDir() {
		return path.Join(dir, name)
	}
	return name
}

// nameOf returns the name of the file that an edit came to, or states if it has not run.
func (p *planner) nameOf(index int) string {
	e := &p.edits[index]
	return cmp.Or(p.names[index], p.inTree(e, e.Path))
}

// oldLines returns the lines that an edit needs in its file, or nil if it needs none.
func oldLines(e *edit.Edit) []string {
	switch {
	case e.Type == edit.Hunk && slices.ContainsFunc(e.Lines, func(l edit.Line) bool { return l.Op != edit.Add }):
		return place.PatchOf(e.Lines).Old
	case e.Type == edit.Replace && !lines.Blank(e.Old):
		return lines.Bare(e.Old)
	}
	return nil
}

// holders returns those of files that hold some lines.
func (p *planner) holders(files []*worktree.File, old []string) (held []*worktree.File, err error) {
	for _, f := range files {
		ok, err := p.holds(f, old)
		if err != nil {
			return nil, err
		}
		if ok {
			held = append(held, f)
		}
	}
	return held, nil
}
