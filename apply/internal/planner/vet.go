package planner

import (
	"strings"

	"github.com/editblock/editblock/apply/internal/blob"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/private"
	"github.com/editblock/editblock/internal/remark"
)

// vet looks at what an edit of any type has just done to its file, which is the plan's last entry.
// The tree is only in memory, so it is soon enough to refuse the edit or to ask about it.
func (p *planner) vet(s *step) error {
	last, questions := len(p.plan.Edits)-1, len(p.plan.Questions)
	placed := &p.plan.Edits[last]
	q, err := p.doubtAbout(s, placed)
	if s.file.Private {
		placed.Before, placed.After = private.Mask(placed.Before), private.Mask(placed.After)
	}
	if q != nil && !s.answered {
		err = p.askWhetherKept(s, *q)
	}
	if err != nil || len(p.plan.Questions) > questions {
		p.plan.Edits = p.plan.Edits[:last]
	}
	return err
}

// doubtAbout returns the question that a change raises, or the miss that refuses it, or neither.
func (p *planner) doubtAbout(s *step, placed *Placed) (*question, error) {
	f := s.file
	if !s.mayLookAbridged() {
		had := func(part string) bool { return strings.Contains(f.Was.Data, part) }
		if debris := remark.Debris(f.Path, placed.After, placed.StartLine-1, had); debris != "" && !s.isFromGit() {
			return nil, miss.Debris{Text: debris}
		}
		switch standIn, lost := remark.StandIn(placed.Before, placed.After); {
		case standIn == "" || s.isFromGit():
		case p.quotesAll([]string{lost}): // the reply has seen the value, and may mean to take it out
			return &question{rule: "stand-in", text: hint.WhetherStandIn(f.Path), cause: miss.StandIn{Text: standIn}}, nil
		default:
			return nil, miss.StandIn{Text: standIn}
		}
	}
	losesBinary := f.Doc == nil && f.Was.Exists
	if f.Private && (losesBinary || !p.quotesAll(remark.Missing(placed.Before, placed.After))) {
		return &question{rule: "private", text: hint.WhetherPrivate(f.Path), cause: miss.Unquoted}, nil
	}
	return nil, nil
}

// askWhetherKept asks about a change that is made already. Its answer shows all that the reply has done to the file so far.
func (p *planner) askWhetherKept(s *step, q question) error {
	f := s.file
	switch {
	case p.opts.Answers.Best && !f.Private:
		return nil
	case !p.detailed() && !p.isAnswered(s):
		return q.cause
	}
	was := f.AsRead()
	patch := match.Patch{Old: was.Doc.Bare(0, was.Doc.Len())}
	if f.IsText() && s.edit.Type != edit.Delete {
		patch.New = f.Doc.Bare(0, f.Doc.Len())
	}
	q.choices = []choice{{file: was, rows: patch.Rows(), take: func() error { return nil }}}
	return p.ask(s, q)
}

// quotesAll reports whether the edits of the reply have each of some trimmed lines.
func (p *planner) quotesAll(some []string) bool {
	if p.quoted == nil && len(some) > 0 {
		p.quoted = make(map[string]bool)
		for i := range p.edits {
			e := &p.edits[i]
			for _, text := range append(match.Texts(e.Lines, edit.Remove), e.Old, e.New) {
				for line := range strings.Lines(text) {
					p.quoted[lines.Trim(line)] = true
				}
			}
		}
	}
	for _, line := range some {
		if !p.quoted[line] {
			return false
		}
	}
	return true
}

// isFromGit reports whether git made the edit from this very file. Its text is then no model's slip.
func (s *step) isFromGit() bool {
	section := s.edit.Section
	return section != nil && (s.Proven() || !s.file.Was.Exists && blob.Matches(section.Blob, s.file.Data))
}
