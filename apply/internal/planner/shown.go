package planner

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/judge"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/textenc"
)

// This file takes shown code through its candidates and the judge, and acts on the decision.

// maxWeighedLines bounds the lines of the files that one reply's code is weighed against,
// and maxShownLines those of one file or fence.
const (
	maxWeighedLines = 6_000_000
	maxShownLines   = 1_000_000
)

// shownReply is what the planner remembers of a reply's shown code.
type shownReply struct {
	// quoted is the latest code that a file has, which may be the first half of a pair, and quotedBy its edit.
	quoted   []string
	quotedBy int
	// lastFile is the path that the latest code came to.
	lastFile string
	weighed  int
	// cutShort says that the search for some code's file did not reach all of the tree.
	cutShort bool
	// waiting are the edits that run after the proved ones, and leftOver the checks that need the end result.
	waiting  []int
	leftOver []func() error
	declared declarations
	// surveyed is how many edits proved, taught and ordered cover, and released says that none has to wait any longer.
	surveyed                int
	proved, taught, ordered bool
	released                bool
}

// isShown reports whether an edit does not say how it is to be applied.
func isShown(e *edit.Edit) bool {
	return e.Type == edit.Snippet || e.Doubt != nil && len(e.Doubt.Types) > 0
}

// isLoose reports whether no structure of the reply ties shown code to a file, but at most a comment in it.
func isLoose(e *edit.Edit) bool { return e.Doubt != nil && (len(e.Doubt.Files) > 0 || e.Path == "") }

func claimOf(e *edit.Edit) edit.Claim {
	if e.Claim == nil {
		return edit.Claim{}
	}
	return *e.Claim
}

// codeOf returns the code that an edit shows.
func (p *planner) codeOf(s *step) *reading.Code {
	e := s.edit
	code := &reading.Code{Rows: e.Lines, Claim: claimOf(e), Called: e.Doubt == nil, NoPart: p.opts.NoSnippets}
	text := strings.TrimPrefix(e.New, textenc.BOM)
	if d := e.Doubt; d != nil && len(d.Types) > 0 {
		code.OnlyHunk = slices.Equal(d.Types, []edit.Type{edit.Hunk})
		code.NoPart = code.NoPart || slices.Equal(d.Types, []edit.Type{edit.Write})
		code.InDiff = filekind.Diff(d.Language)
		code.Label = lines.Chomp(d.Label)
		text = strings.TrimPrefix(text, d.Label)
	}
	if isLoose(e) {
		text = strings.TrimLeft(text, "\n")
	}
	if code.Lines = lines.Bare(text); code.OnlyHunk {
		code.Lines = place.PatchOf(e.Lines).New
	}
	if p.shown.quotedBy == s.index-1 {
		code.Quoted = p.shown.quoted
	}
	return code
}

// readShown runs an edit that is shown code.
func (p *planner) readShown(s *step) error {
	if p.waitsForProved(s) {
		return nil
	}
	if holdsNUL(s.edit) {
		s.name = s.edit.Path
		return miss.WritesNUL
	}
	code := p.codeOf(s)
	files, err := p.filesFor(s, code)
	if err != nil {
		return err
	}
	return p.settle(s, code, files)
}

// settle has the judge decide what some code does to the files that it may be for.
func (p *planner) settle(s *step, code *reading.Code, files []*reading.File) error {
	if f := p.quotes(s, code, files); f != nil {
		return p.quotation(s, code, f)
	}
	if done, err := p.runAsHunk(s, code, files); done {
		return err
	}
	c := p.caseOf(s, code)
	c.Alone = len(files) == 1
	if sure := sureInWindow(c, files); sure != nil {
		return p.take(s, sure)
	}
	for _, f := range files {
		if p.shown.weighed += len(f.Lines()); p.shown.weighed > maxWeighedLines || max(len(f.Lines()), len(code.Lines)) > maxShownLines {
			return miss.TooMuchShown{}
		}
	}
	d := judge.Decide(c, reading.Tiers(code, files))
	if len(d.Answers) == 0 {
		return p.fitsNowhere(s, code, d)
	}
	best := d.Answers[0]
	changes := slices.DeleteFunc(slices.Clone(d.Answers), changesNothing)
	if changesNothing(best) && (d.Rule == "" || len(changes) == 0 && (!best.Noted || code.Claim.Stance == edit.Shows)) {
		return p.quotation(s, code, best.File)
	}
	if d.Rule == "" {
		return p.take(s, best)
	}
	q := p.questionOn(s, code, d.Rule, changes)
	stance := code.Claim.Stance
	isFaint := best.Score < 0.5 && best.Kind == reading.Part && best.File.Tie > reading.Named && isLoose(s.edit) && stance != edit.Orders
	switch stance {
	case edit.Shows, edit.Reports:
		q.skipFirst = true
	case edit.Offers:
		q.skipFirst = len(p.plan.Edits)+len(p.plan.Questions) > 0 // the first of several ways is the likeliest
	case edit.Unknown:
		hasNoPlace := slices.ContainsFunc(best.Changes, func(ch merge.Change) bool { return ch.Pin == merge.ByGuess })
		onlyRemoves := best.Noted && !slices.ContainsFunc(best.Changes, func(ch merge.Change) bool { return len(ch.Lines) > 0 })
		// Where the words order other code, they would most likely order this too.
		isAside := best.Score < 0.7 && best.Kind == reading.Part && best.File.Tie > reading.Named && p.shown.ordered
		q.skipFirst = isLoose(s.edit) && (changesNothing(best) || onlyRemoves || isAside || best.Score < 0.2 && (d.Faint || hasNoPlace && code.Quoted == nil))
	}
	// A guess must not cost a whole file.
	q.skipFirst = q.skipFirst || best.Kind == reading.Whole && d.Faint && stance != edit.Orders
	q.skipFirst = q.skipFirst || p.isSuperseded(s) && (stance != edit.Orders || !code.Claim.Changes)
	if isFaint || (stance == edit.Reports || isCommands(s.edit, code)) && best.Score < 1 {
		return p.leaveOver(s, code, q)
	}
	return p.ask(s, q)
}

func changesNothing(c *reading.Candidate) bool {
	return c.File.Doc != nil && !slices.ContainsFunc(c.Changes, func(change merge.Change) bool {
		return c.Kind == reading.Whole || c.Kind == reading.Quoted ||
			slices.ContainsFunc(slices.Concat(c.File.Lines()[change.Start:change.End], change.Lines), hasText)
	})
}

func (p *planner) caseOf(s *step, code *reading.Code) *judge.Case {
	e := s.edit
	// A here-document says by itself that it is the whole file.
	isWhole := e.Doubt != nil && slices.Equal(e.Doubt.Types, []edit.Type{edit.Write})
	return &judge.Case{
		Code: code, Headed: !isLoose(e), Superseded: p.isSuperseded(s),
		TrustWhole:   isWhole || !isLoose(e) && e.Type == edit.Write && (p.opts.WholeFiles || s.mayLookAbridged()),
		TrustRemarks: s.mayLookAbridged() && e.Type == edit.Write && !isLoose(e),
		Moved:        func(f *reading.File, line string) bool { return p.movesOut(line, p.tree.Known(f.Path)) },
	}
}

// isSuperseded reports whether the words give the next code in the place of the step's.
func (p *planner) isSuperseded(s *step) bool {
	next := s.index + 1
	if next == len(p.edits) || !isShown(&p.edits[next]) {
		return false
	}
	claim := claimOf(&p.edits[next])
	return claim.Link == edit.Instead && claim.Stance != edit.Offers
}

// runAsHunk runs a diff whose old lines one file holds as any other hunk, unless words speak against it.
func (p *planner) runAsHunk(s *step, code *reading.Code, files []*reading.File) (done bool, err error) {
	old := place.PatchOf(code.Rows).Old
	if stance := code.Claim.Stance; !code.OnlyHunk || s.edit.Type != edit.Hunk || stance != edit.Orders && stance != edit.Unknown {
		return false, nil
	}
	var holders []*reading.File
	for _, f := range files {
		if held, _ := p.holds(p.tree.Known(f.Path), old); held {
			holders = append(holders, f)
		}
	}
	if len(holders) != 1 {
		return false, nil
	}
	p.comeTo(s, holders[0])
	return true, p.changeLines(s)
}

// comeTo makes a file that of the step.
func (p *planner) comeTo(s *step, f *reading.File) {
	s.file, s.name = p.tree.Known(f.Path), f.Path
	s.file.Name, p.names[s.index], p.shown.lastFile = f.Path, f.Path, f.Path
	p.enterSection(s)
}

func (p *planner) questionOn(s *step, code *reading.Code, rule string, candidates []*reading.Candidate) question {
	if len(candidates) > 0 {
		p.comeTo(s, candidates[0].File)
	}
	q := question{rule: rule, text: hint.Ask(rule, s.name), cause: miss.Unsure{Rule: rule, Remark: s.remarkIn(code.Lines)}}
	if rule == "file" && len(candidates) > 0 && candidates[0].File.Doc == nil {
		if _, isSearched := p.tree.SearchEnding(s.name); !isSearched {
			q.cause = miss.Unsearched
		}
	}
	for _, c := range candidates {
		start, rows := c.Rows()
		take := func() error { return p.take(s, c) }
		q.choices = append(q.choices, choice{file: p.tree.Known(c.File.Path), start: start, rows: rows, take: take})
	}
	return q
}

// take makes the change of a candidate, and reports it.
func (p *planner) take(s *step, c *reading.Candidate) error {
	p.comeTo(s, c.File)
	if stated := s.edit.Path; stated != "" && !isLoose(s.edit) && p.pathOf(stated) != s.file.Path {
		p.note(s, hint.OtherPath(stated, s.file.Path), edit.RepairPath)
	}
	e := *s.edit
	s.edit = &e
	switch e.Type = edit.Write; c.Kind {
	case reading.New:
		text := lines.Join(c.Text())
		if !isLoose(&e) && e.Doubt != nil {
			text = e.New // with its own endings, and its label
		} else if e.Doubt == nil && e.New != "" {
			text = strings.TrimPrefix(e.New, textenc.BOM)
		}
		if s.file.Content == nil {
			return p.create(s, text)
		}
		return p.recordEffect(s, s.file.Doc.SetText(0, 0, text, s.index))
	case reading.Part:
		e.Type = edit.Snippet
	case reading.Quoted:
		e.Type = edit.Replace
	}
	start, rows := c.Rows()
	if start += c.File.Offset; c.Kind == reading.Part {
		p.note(s, hint.Merged(hint.Summary(s.file.Doc, start, rows)), edit.RepairSnippet)
	}
	return p.recordEffect(s, s.file.Doc.Apply(start, rows, false, s.index))
}

// fitsNowhere deals with code that has no sensible result.
func (p *planner) fitsNowhere(s *step, code *reading.Code, d judge.Decision) error {
	e, line := s.edit, s.remarkIn(code.Lines)
	isGiven := !isLoose(e) || code.Claim.Stance == edit.Orders && (code.Label != "" || len(code.Claim.Files) > 0)
	switch {
	case code.OnlyHunk && e.Type == edit.Hunk && s.file != nil && s.file.IsText():
		return p.changeLines(s) // which says how the hunk misses
	case !isGiven || s.file == nil:
		return p.leaveOver(s, code, p.questionOn(s, code, hint.LeftOver, nil))
	case countRemarks(s.name, code.Lines) >= merge.MaxPieces:
		return miss.TooMuchShown{}
	case remark.IsNotice(line):
		return miss.Placeholder{Line: line}
	case !s.file.IsText():
		return s.file.CheckText()
	case d.Rule == "" && line == "":
		return miss.Excerpt{Lines: len(code.Lines)}
	case d.Rule == "" || d.Rule == "remark" && line != "":
		return miss.Placeholder{Line: line}
	}
	return miss.Unsure{Rule: d.Rule, Remark: line}
}

func countRemarks(name string, text []string) int {
	return len(slices.DeleteFunc(slices.Clone(text), func(line string) bool { return !remark.IsRemark(name, line) }))
}

// remarkIn returns the first line of text that is an omission remark by its shape, and not the file's own, or "".
func (s *step) remarkIn(text []string) string {
	for _, line := range text {
		if line = lines.Trim(line); (remark.IsRemark(s.name, line) || remark.IsNotice(line)) && !s.fileHas(line) {
			return line
		}
	}
	return ""
}

func (s *step) fileHas(line string) bool {
	return s.file != nil && s.file.IsText() && s.file.Doc.Has(line)
}

// asShown runs text that an edit of another type gives for the step's file, and that may be only a part of it.
func (p *planner) asShown(s *step, text string, claim edit.Claim) error {
	code := &reading.Code{Lines: lines.Bare(text), Claim: claim, Called: true, NoPart: p.opts.NoSnippets}
	e := *s.edit
	e.Doubt, s.edit = nil, &e
	return p.settle(s, code, []*reading.File{{Path: s.name, Doc: s.file.Doc}})
}

// emptyOldText runs a block with no old text, for a file that has content. It is an addition if the words say so.
func (p *planner) emptyOldText(s *step) error {
	request := p.request(s, s.file.Content)
	block, err := request.Divide()
	if err != nil {
		return err
	}
	text := strings.TrimPrefix(block.New, textenc.BOM)
	if err = p.create(s, text); err != miss.Exists { //nolint:errorlint // create returns this very value
		return err
	}
	code := &reading.Code{Lines: lines.Bare(text), Claim: claimOf(s.edit), NoPart: p.opts.NoSnippets}
	c := &judge.Case{Code: code, Headed: true, Moved: func(*reading.File, string) bool { return false }}
	d := judge.Decide(c, reading.Tiers(code, []*reading.File{{Path: s.name, Doc: s.file.Doc}}))
	changes := slices.DeleteFunc(d.Answers, changesNothing)
	if len(changes) == 0 {
		return err
	}
	_, rows := changes[0].Rows()
	if d.Rule == "" && code.Claim.Adds && !slices.ContainsFunc(match.Texts(rows, edit.Remove), hasText) {
		return p.take(s, changes[0])
	}
	q := p.questionOn(s, code, "whole", changes)
	q.cause = miss.Exists
	return p.ask(s, q)
}
