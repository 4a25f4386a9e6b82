package planner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
)

// amongMentioned returns the name of an edit's file, where no path heads it and the
// prose above it names some.
func (p *planner) amongMentioned(s *step) (string, error) {
	e := s.edit
	names := e.Doubt.Files
	if len(names) == 0 {
		// Other words may precede the name.
		for name := e.Doubt.Mentioned; name != ""; _, name, _ = strings.Cut(name, " ") {
			names = append(names, name)
		}
	}
	var files []*worktree.File
	for _, name := range names {
		// A line such as "my notes.md" names notes.md only if there is no file with all of its words.
		if strings.Contains(name, " ") && len(p.existingFiles(name)) == 1 {
			return name, nil
		}
		for _, f := range p.existingFiles(p.inTree(e, name)) {
			if !slices.Contains(files, f) {
				files = append(files, f)
			}
		}
	}
	fallback := cmp.Or(e.Path, names[0])
	if old := oldLines(e); old != nil {
		return p.byOldLines(s, files, old, fallback)
	}
	if len(e.Doubt.Files) > 0 && !slices.Contains(names, e.Path) {
		return names[0], nil // the nearest name beats the file of the edit before
	}
	return fallback, nil
}

// existingFiles returns the file with a name, or else those that it is the ending of.
func (p *planner) existingFiles(name string) []*worktree.File {
	f, err := p.tree.Open(name)
	switch {
	case err != nil:
		return nil
	case f.Content != nil:
		return []*worktree.File{f}
	}
	if original := p.tree.Original(f.Path); original != nil {
		return []*worktree.File{original}
	}
	return p.tree.WithEnding(f.Path)
}

// maxLeadIn is how many words a sentence may have and still do nothing but name a file, as "Now in b.py:" does.
const maxLeadIn = 6

// byOldLines picks the one of the mentioned files that holds an edit's old lines.
func (p *planner) byOldLines(s *step, files []*worktree.File, old []string, fallback string) (string, error) {
	held, err := p.holders(files, old)
	if err != nil || len(held) == 0 {
		return fallback, err
	}
	// The file of the edit before stays a reading, unless the words above do nothing but name another.
	claim := claimOf(s.edit)
	leadsIn := len(claim.Files) > 0 && (claim.Stance == edit.Orders || len(claim.Words) < maxLeadIn)
	carried, err := p.tree.Open(p.inTree(s.edit, s.edit.Path))
	if err == nil && !leadsIn && !slices.Contains(held, carried) {
		also, err := p.holders([]*worktree.File{carried}, old)
		if err != nil {
			return "", err
		}
		held = append(also, held...)
	}
	if len(held) > 1 {
		s.name = held[0].Path
		return "", miss.TwoFiles{Other: held[1].Path}
	}
	return held[0].Path, p.checkComparison(s, held[0], files)
}

// checkComparison refuses a hunk whose header names two files, if the second has the hunk's
// new lines. Such a diff shows how the two differ.
func (p *planner) checkComparison(s *step, first *worktree.File, files []*worktree.File) error {
	e := s.edit
	if e.Section == nil || len(files) != 2 {
		return nil
	}
	fresh := place.PatchOf(e.Lines).New
	if first != files[0] || len(fresh) == 0 || e.Section.Line == e.ReplyLine {
		return nil
	}
	compares, err := p.holds(files[1], fresh)
	if compares {
		s.name = first.Path
		return miss.TwoFiles{Other: files[1].Path}
	}
	return err
}
