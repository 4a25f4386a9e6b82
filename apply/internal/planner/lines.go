package planner

import (
	"errors"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// request asks package place about the step's edit and a text.
func (p *planner) request(s *step, text *worktree.Content) place.Request {
	return place.Request{
		Edit: s.edit, Doc: text.Doc, Path: s.file.Path, Encoding: text.Encoding, Exact: p.opts.Exact,
		Size: text.Size, MaxSize: p.job.Tree.MaxFileBytes, RegexTime: &p.job.RegexTime, Evidence: s,
	}
}

// changeLines runs an edit to some of a file's lines.
func (p *planner) changeLines(s *step) error {
	f, e := s.file, s.edit
	if !f.IsText() {
		return p.changeNoText(s)
	}
	if e.Type == edit.Hunk && !f.Encoding.Plain() && place.QuotesEncoding(e.Lines) {
		if done, err := p.changeBytes(s); done {
			return err
		}
	}
	results, err := p.readings(s)
	if errors.Is(err, miss.Exists) {
		return p.emptyOldText(s)
	}
	if ambiguous, ok := errors.AsType[miss.Ambiguous](err); ok && !e.Literal {
		return p.askWhichPlace(s, ambiguous)
	}
	if missing, ok := errors.AsType[miss.NotFound](err); ok && f.CannotHave(missing.Old) {
		return miss.NeedsEncoding
	}
	if err != nil || len(results) == 0 {
		return err
	}
	if results = distinct(f.Doc, results); len(results) > 1 {
		return p.askWhichReading(s, results)
	}
	result := &results[0]
	if err := p.checkResult(s, result); err != nil {
		return err
	}
	if result.Doubles && !e.Recorded {
		return p.askWhetherAgain(s, result)
	}
	return p.apply(s, result)
}

// checkResult refuses a result whose new lines leave code out, unless it can fill them in.
func (p *planner) checkResult(s *step, result *place.Result) error {
	e := s.edit
	isChecked := e.Type == edit.Hunk || e.Type == edit.Replace && !e.Literal
	if isChecked && result.NoChange == 0 {
		return p.resolveOmissions(s, result)
	}
	return nil
}

// readings returns what the edit may do to its file.
func (p *planner) readings(s *step) ([]place.Result, error) {
	request := p.request(s, s.file.Content)
	if !s.edit.Correctable {
		return place.Edit(&request)
	}
	results, notes, err := p.corrector.Place(request)
	for _, note := range notes {
		p.note(s, note.Text, note.Kind)
	}
	return results, err
}

// changeNoText runs an edit to the lines of a file that is missing or binary.
// One that says that there were no lines creates the file.
func (p *planner) changeNoText(s *step) error {
	e := s.edit
	switch {
	case e.Type == edit.Replace && !e.Literal:
		request := p.request(s, worktree.NewContent(""))
		reading, err := request.Divide()
		if err != nil {
			return err
		}
		if lines.Blank(reading.Old) {
			return p.create(s, reading.New)
		}
	case s.file.Content != nil:
	case e.Type == edit.Append:
		return p.create(s, e.New)
	case e.Type == edit.Hunk && e.StartLine == 1 && len(place.PatchOf(e.Lines).Old) == 0: // "@@ -0,0"
		return p.create(s, place.NewText(e.Lines))
	}
	return s.file.CheckText()
}

// changeBytes applies a hunk that a program made from the bytes of an encoded
// file, if it fits them at its stated line.
func (p *planner) changeBytes(s *step) (done bool, err error) {
	doc := match.New(s.file.Bytes())
	result, ok := place.AsWritten(doc, s.edit.Lines, s.edit.StartLine-1+p.section.growth)
	if !ok || s.edit.StartLine < 1 {
		return false, nil
	}
	effect := result.Apply(doc, s.index)
	s.file.Set(doc.String())
	p.section.pristine = false
	p.section.advance(result.Place, effect)
	return true, p.recordEffect(s, effect)
}

// apply changes the step's file as a result says, and reports it.
func (p *planner) apply(s *step, result *place.Result) error {
	if note, kinds := hint.Note(result); note != "" {
		p.note(s, note, kinds...)
	}
	if result.NoChange != 0 {
		if result.Sure {
			p.section.advance(result.Place, match.Effect{End: result.End})
		}
		return nil
	}
	p.reserve(s, result.Reserve)
	effect := result.Apply(s.file.Doc, s.index)
	if result.Rewrites == nil {
		p.section.advance(result.Place, effect)
	}
	if result.Sure {
		p.remember(s, match.Region{Start: result.Start, End: result.End + effect.Growth})
	}
	listed := len(p.plan.Edits)
	err := p.recordEffect(s, effect)
	if len(p.plan.Edits) > listed {
		placed := &p.plan.Edits[len(p.plan.Edits)-1]
		placed.Found, placed.Replaced = result.Found, result.Replaced
	}
	return err
}
