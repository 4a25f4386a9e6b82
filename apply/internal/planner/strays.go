package planner

import (
	"errors"
	"slices"

	"github.com/editblock/editblock/apply/internal/blob"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// fileMeant returns the existing file that an edit means by the path of missing, or nil
// if the path stands. It is a miss if the path may as well mean another file, since
// a stray copy of that file would hide that the edit did not land.
func (p *planner) fileMeant(e *edit.Edit, missing *worktree.File) (*worktree.File, error) {
	fromGit := e.Section != nil && blob.Usable(e.Section.Blob)
	old := oldLines(e)
	switch {
	case e.ReplyLine == 0, e.Recorded, fromGit && old == nil:
		return nil, nil // a program gave this path
	case slices.Contains([]edit.Type{edit.Delete, edit.Rename, edit.Copy, edit.Mode, edit.LineRange, edit.Regex}, e.Type):
		return nil, nil // nothing in these could confirm another file
	case old != nil && (e.Literal || p.opts.Exact):
		return nil, nil
	}
	original := p.tree.Original(missing.Path)
	if original != nil && p.namedByReply(original) {
		return nil, nil // the reply knows both paths, as when only the case of a name changes
	}
	if old != nil {
		return p.holderOf(old, original, missing)
	}
	if original != nil {
		if shared, _ := sharedLines(original, lines.Bare(e.New)); shared > 0 && p.mayRedirect(e) {
			return original, nil
		}
		return nil, miss.StrayTwin{Existing: original.Path}
	}
	if e.Type == edit.Write && !e.Literal {
		if f, err := p.byContent(e, missing); f != nil || err != nil {
			return f, err
		}
	}
	if p.tree.IsExample(missing.Path) {
		return nil, miss.ExamplePath
	}
	return nil, nil
}

// strayFolder returns the missing file that the step may mean, if its own would be in a folder that is a slip, or nil.
func (p *planner) strayFolder(s *step) *worktree.File {
	e := s.edit
	if s.answered || e.ReplyLine == 0 || e.Recorded || e.Section != nil && blob.Usable(e.Section.Blob) {
		return nil // a person or a program gave this path
	}
	meant, err := p.tree.Open(p.tree.InRealFolder(s.file.Path))
	if err != nil || meant.Content != nil {
		return nil
	}
	return meant
}

// askWhichFolder asks whether a new file goes where it seems meant to, or where its path says.
func (p *planner) askWhichFolder(s *step, meant *worktree.File, text string) error {
	q := question{rule: "file", text: hint.WhichFolder(s.file.Path), cause: miss.StrayFolder{Meant: meant.Path}}
	for _, f := range []*worktree.File{meant, s.file} {
		take := func() error {
			s.file, f.Name, p.names[s.index] = f, f.Path, f.Path
			return p.fill(s, text)
		}
		q.choices = append(q.choices, choice{file: f, rows: match.Patch{New: lines.Bare(text)}.Rows(), take: take})
	}
	return p.ask(s, q)
}

// mayRedirect reports whether an edit with no old lines may go to another path than its own.
func (p *planner) mayRedirect(e *edit.Edit) bool {
	return !p.opts.Exact && !e.Literal && e.Type == edit.Write
}

// namedByReply reports whether some edit gives the file's own path.
func (p *planner) namedByReply(f *worktree.File) bool {
	if p.named == nil {
		p.named = make(map[*worktree.File]bool)
		for i := range p.edits {
			e := &p.edits[i]
			if !isLoose(e) && e.Type != edit.Told {
				p.named[p.tree.Known(p.inTree(e, e.Path))] = true
			}
		}
	}
	return p.named[f]
}

// holderOf returns the one file that holds old lines, among the original of a
// twin and the files whose paths end in the missing one.
func (p *planner) holderOf(old []string, original, missing *worktree.File) (*worktree.File, error) {
	files, searched := []*worktree.File{original}, true
	if original == nil {
		files, searched = p.tree.SearchEnding(missing.Path)
	}
	if !searched {
		return nil, unsearched(missing)
	}
	held, err := p.holders(files, old)
	if err != nil || len(held) != 1 {
		return nil, err // the refusal will suggest them
	}
	return held[0], nil
}

// byContent returns the file that a whole file means by the end of its
// path, or by a path that is nearly its own, as the lines that they share confirm.
func (p *planner) byContent(e *edit.Edit, missing *worktree.File) (*worktree.File, error) {
	var alike []*worktree.File
	files, searched := p.tree.SearchEnding(missing.Path)
	var near []*worktree.File
	if !claimOf(e).Moves {
		near = p.tree.NearNames(missing.Path)
	}
	for _, f := range slices.Concat(files, near) {
		shared, all := sharedLines(f, lines.Bare(e.New))
		mostOfEither := f.IsText() && 3*shared >= min(all, f.Doc.Len())
		if shared > 0 && mostOfEither && !p.namedByReply(f) {
			alike = append(alike, f)
		}
	}
	// A file of its kind beside it makes the new path as likely, as with a second "tsconfig.json".
	mayBeNew := p.tree.HasKin(missing.Path)
	switch {
	case len(alike) == 0 && !searched:
		return nil, unsearched(missing)
	case len(alike) == 0:
		return nil, nil
	case len(alike) > 1, mayBeNew, !p.mayRedirect(e), slices.Contains(near, alike[0]):
		return nil, miss.StrayTwin{Existing: alike[0].Path}
	}
	return alike[0], nil
}

// unsearched refuses a missing path that could not be sought as the ending of another.
func unsearched(missing *worktree.File) error {
	if errors.Is(missing.CheckExists(), miss.IsFolder) {
		return nil // which is the better reason
	}
	return miss.Unsearched
}
