package planner

import (
	"errors"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/judge"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
)

// resolveOmissions merges the new text of a block into its old text if it has remarks that stand for code.
func (p *planner) resolveOmissions(s *step, result *place.Result) error {
	err := p.checkOmissions(s, result.Rows)
	placeholder, found := errors.AsType[miss.Placeholder](err)
	// A hunk says that its old lines go, so a remark in it cannot keep them.
	mayMerge := !p.opts.NoSnippets && s.edit.Type == edit.Replace
	if !found || !mayMerge || remark.IsNotice(placeholder.Line) {
		return err
	}
	// A line above and below both texts makes the new one answer for all of the old.
	const frame = "\x00 the edge of the block"
	patch := place.PatchOf(result.Rows)
	code := &reading.Code{Lines: slices.Concat([]string{frame + "."}, patch.New, []string{frame}), NoWhole: true, Called: true}
	old := slices.Concat([]string{frame + "."}, patch.Old, []string{frame})
	file := &reading.File{Path: s.file.Path, Doc: match.New(lines.Join(old))}
	c := &judge.Case{Code: code, Moved: func(*reading.File, string) bool { return false }}
	d := judge.Decide(c, reading.Tiers(code, []*reading.File{file}))
	if d.Rule != "" || len(d.Answers) == 0 || changesNothing(d.Answers[0]) {
		return err
	}
	text := d.Answers[0].Text()
	if len(text) < 2 || text[0] != old[0] || text[len(text)-1] != frame {
		return err
	}
	result.Rows = match.Patch{Old: patch.Old, New: text[1 : len(text)-1]}.Rows()
	p.note(s, hint.Merged(hint.Summary(s.file.Doc, result.Start, result.Rows)), edit.RepairSnippet)
	return nil
}

// checkNewFile refuses a new file whose last line says that the rest is left out, and one with a
// remark that may stand for the code of a file which the reply deletes.
func (p *planner) checkNewFile(s *step, text string) error {
	if p.deletes && !s.mayLookAbridged() {
		if line := s.remarkIn(lines.Bare(text)); line != "" && (s.file.Was.Exists || s.standsForDeleted(lines.Bare(text), line)) {
			return miss.Placeholder{Line: line}
		}
	}
	text = lines.TrimRight(text)
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return p.checkOmissions(s, []edit.Line{{Op: edit.Add, Text: last}})
}

// standsForDeleted reports whether new text is much like a file that the reply deletes, and that lacks its remark.
func (s *step) standsForDeleted(text []string, line string) bool {
	return slices.ContainsFunc(s.planner.edits, func(e edit.Edit) bool {
		old := s.planner.tree.Known(e.Path)
		if e.Type != edit.Delete || old == nil || strings.Contains(old.Was.Data, line) {
			return false
		}
		shared, all := sharedLines(&worktree.File{Content: worktree.NewContent(old.Was.Data)}, text)
		return shared > 0 && 3*shared >= all
	})
}

// checkOmissions refuses new text in which a remark stands for code.
func (p *planner) checkOmissions(s *step, rows []edit.Line) error {
	if s.mayLookAbridged() {
		return nil
	}
	line := remark.Find(s.file.Path, rows, s.fileHas)
	if line == "" || s.Proven() {
		return nil
	}
	return miss.Placeholder{Line: line}
}

// mayLookAbridged reports whether the edit's new text is known to leave nothing out.
func (s *step) mayLookAbridged() bool { return s.planner.opts.AllowOmissions || s.edit.Recorded }
