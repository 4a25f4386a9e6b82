package planner

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/correct"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A planner is one run over the edits of a job.
type planner struct {
	job       *Job
	opts      Options
	tree      *worktree.Tree
	corrector correct.Corrector
	edits     []edit.Edit
	// skip marks the edits that a partial plan leaves out.
	skip []bool
	// names has, for each edit that has run, the name of the file that it came to.
	names []string
	plan  *Plan

	diff    diff
	section section
	hashing hashing
	repeats repeats
	shown   shownReply
	// newLines is gathered when a rule first needs it.
	newLines map[string][]string
	// quoted has the trimmed lines that the edits show, once a rule needs them.
	quoted map[string]bool
	// named has the files whose own path some edit gives, once that is needed.
	named map[*worktree.File]bool
	// hasEdits says that something of the reply is surely an edit, even if it changes nothing.
	hasEdits bool
	// deletes says that an edit of the reply deletes a file.
	deletes bool
	// asked has the reply lines whose key a question has taken.
	asked map[int]bool
	// mixed says that the edits so far are not all in one format.
	mixed bool
}

// A step is one edit on its way to its file. It is the [place.Evidence] for that edit.
type step struct {
	planner *planner
	edit    *edit.Edit
	index   int
	// name is how the reply spells the path of file.
	name string
	file *worktree.File
	// copies are the indexes of the edits that Copies has counted.
	copies []int
	// forced is the position of the place that is being tried, of several that the old text has.
	forced *int
	// answered says that an answer has picked this edit's result, so nothing more is asked.
	answered bool
}

func newPlanner(job *Job, corrector correct.Corrector, skip []bool) *planner {
	p := &planner{
		job: job, opts: job.Options, tree: worktree.New(job.Tree), corrector: corrector,
		edits: job.Edits, skip: skip, names: make([]string, len(job.Edits)), plan: new(Plan),
		asked: make(map[int]bool), repeats: repeats{seed: maphash.MakeSeed()},
	}
	p.tree.WantsCells = p.wantsCells
	return p
}

func (p *planner) run(ctx context.Context) error {
	for _, want := range p.opts.Expect {
		if err := p.refuse(&step{index: -1, name: want.Path}, p.checkHash(want.Path, want.Hash)); err != nil {
			return err
		}
	}
	p.deletes = slices.ContainsFunc(p.edits, func(e edit.Edit) bool { return e.Type == edit.Delete })
	p.tree.Prefetch(p.fileNames)
	p.plan.Edits = make([]Placed, 0, len(p.edits))
	for _, i := range p.sequence() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.step(i); err != nil {
			return err
		}
	}
	if err := p.runLeftOver(); err != nil {
		return err
	}
	return cmp.Or(p.checkKeys(), p.finish())
}

// fileNames yields the file of each edit, and whether the edit will search it.
func (p *planner) fileNames(yield func(name string, searched bool) bool) {
	for i := range p.edits {
		e := &p.edits[i]
		if e.Type == edit.Broken || p.skip[i] {
			continue
		}
		if !yield(p.inTree(e, e.Path), e.Old != "" && !e.Literal && e.StartLine == 0) {
			return
		}
	}
}

// sequence returns the order in which the edits run: the reply's, unless the corrector knows better.
func (p *planner) sequence() []int {
	order := make([]int, len(p.edits))
	byFile := make(map[*worktree.File][]int)
	for i := range order {
		order[i] = i
		if p.corrector != (correct.Corrector{}) {
			f := p.tree.Known(p.edits[i].Path)
			byFile[f] = append(byFile[f], i)
		}
	}
	for _, f := range p.tree.Files() {
		sorted, note := p.corrector.Order(p.edits, byFile[f])
		for n, i := range sorted {
			order[byFile[f][n]] = i
		}
		if note != "" {
			p.noteOfFile(f.Path, note, edit.RepairOrder)
		}
	}
	return order
}

// step runs one edit. Its error is a failure to read, not a conflict.
func (p *planner) step(i int) error {
	if p.skip[i] {
		return nil
	}
	s := &step{planner: p, edit: &p.edits[i], index: i}
	if given, ok := p.answerTo(s); ok && given.Key == 0 {
		return p.refuse(s, p.overrule(s, given))
	}
	if s.edit.Conflict != nil {
		conflict := *s.edit.Conflict
		conflict.Edit, conflict.Candidates = i, append([]int{}, conflict.Candidates...)
		p.plan.Conflicts = append(p.plan.Conflicts, conflict)
		return nil
	}
	if s.edit.Correction != "" {
		p.note(s, s.edit.Correction, edit.RepairReading)
	}
	p.mixed = p.mixed || s.edit.Format != p.edits[0].Format
	if isTooLong(s.edit) {
		s.name = s.edit.Path
		return p.refuse(s, miss.EditTooLong)
	}
	if s.edit.Type == edit.Told {
		return p.told(s)
	}
	if isShown(s.edit) {
		return p.refuse(s, p.readShown(s))
	}
	p.hasEdits = true
	err := p.chooseFile(s)
	p.names[i] = s.name
	if err == nil && s.edit.Hash != "" {
		err = p.checkHash(s.name, s.edit.Hash)
	}
	if err == nil {
		s.file.Name = s.name
		p.enterSection(s)
		err = p.perform(s)
	}
	return p.refuse(s, err)
}

func (p *planner) checkHash(name, hash string) error {
	f, err := p.tree.Open(name)
	if err == nil && !strings.EqualFold(f.OldHash(), hash) {
		return miss.UnexpectedHash
	}
	return err
}

// perform does what the edit's type asks for.
func (p *planner) perform(s *step) error {
	e := s.edit
	switch e.Type {
	case edit.Delete:
		return p.delete(s)
	case edit.Rename, edit.Copy:
		return p.move(s)
	case edit.Mode:
		return p.chmod(s)
	}
	writesBytes := e.Type == edit.Write && e.Literal
	if !writesBytes && holdsNUL(e) {
		return miss.WritesNUL
	}
	if e.Cell != nil {
		if err := p.findCell(s); err != nil {
			return err
		}
	}
	switch e.Type {
	case edit.Create:
		return p.create(s, e.New)
	case edit.Write:
		return p.write(s)
	case edit.Replace, edit.Hunk, edit.LineRange, edit.Regex, edit.Append:
		return p.changeLines(s)
	}
	return miss.UnknownType
}

func isTooLong(e *edit.Edit) bool {
	tooLong := func(text string) bool { return len(text) > miss.MaxEditLines && lines.Count(text) > miss.MaxEditLines }
	return len(e.Lines) > miss.MaxEditLines || tooLong(e.Old) || tooLong(e.New)
}

func holdsNUL(e *edit.Edit) bool {
	hasNUL := func(line edit.Line) bool { return strings.Contains(line.Text, "\x00") }
	return strings.Contains(e.New, "\x00") || slices.ContainsFunc(e.Lines, hasNUL)
}
