package planner

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/editblock/editblock/apply/internal/answer"
	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
)

// A question is about an edit that has sensible results, none of them sure.
type question struct {
	rule, text string
	// cause is the miss that stands for the question among the conflicts.
	cause miss.Miss
	// choices come likeliest first, and skipFirst says that no edit is likelier than any.
	choices   []choice
	skipFirst bool
}

// A choice is one of those results. Its rows change the lines of a file from start on.
type choice struct {
	file  *worktree.File
	start int
	rows  []edit.Line
	take  func() error
}

// answerTo returns the answer that is given for the reply line of the step's edit.
func (p *planner) answerTo(s *step) (answer.Given, bool) {
	given, ok := p.opts.Answers.ByLine[s.edit.ReplyLine]
	return given, ok
}

func (p *planner) isAnswered(s *step) bool {
	_, ok := p.answerTo(s)
	return ok || p.opts.Answers.Best
}

// ask takes the answer to a question, or else puts the question in the plan.
func (p *planner) ask(s *step, q question) error {
	skipFirst := q.skipFirst || len(q.choices) == 0
	if given, ok := p.answerTo(s); ok {
		if given.Key > len(q.choices) {
			return given.Bad("its question has no such key")
		}
		p.asked[s.edit.ReplyLine], s.answered = true, true
		return q.choices[given.Key-1].take()
	}
	switch {
	case !p.opts.Answers.Best:
	case skipFirst:
		p.leaveOut(s)
		return nil
	case q.choices[0].file.Content == nil || !q.choices[0].file.Private:
		return q.choices[0].take()
	}
	p.plan.Questions = append(p.plan.Questions, q.worded(s.edit.ReplyLine, skipFirst))
	if err := p.refuse(s, q.cause); err != nil || skipFirst {
		return err
	}
	// Later edits meet the file as the likeliest answer leaves it, so that their diffs are those of "best".
	before := *p.plan
	_ = q.choices[0].take() // what it runs into is said once that answer is given
	*p.plan = before
	return nil
}

func (q question) worded(replyLine int, skipFirst bool) edit.Question {
	var answers []edit.Answer
	for i, c := range q.choices {
		var doc *match.Doc
		if c.file.IsText() {
			doc = c.file.Doc
		}
		answers = append(answers, hint.Answer(strconv.Itoa(i+1), c.file.Path, doc, c.start, c.rows, c.file.Private))
	}
	at := len(answers)
	if skipFirst {
		at = 0
	}
	return edit.Question{ReplyLine: replyLine, Rule: q.rule, Text: q.text, Answers: slices.Insert(answers, at, hint.Skip)}
}

// leaveOut lists an edit that an answer skips.
func (p *planner) leaveOut(s *step) {
	p.plan.Ignored = append(p.plan.Ignored, edit.Ignored{ReplyLine: s.edit.ReplyLine, Reason: hint.LeftOut})
	p.hasEdits = true
}

// checkAnswers refuses an answer for a line that has no edit.
func (job *Job) checkAnswers() error {
	unused := maps.Clone(job.Options.Answers.ByLine)
	for i := 0; i < len(job.Edits) && len(unused) > 0; i++ {
		delete(unused, job.Edits[i].ReplyLine)
	}
	if len(unused) == 0 {
		return nil
	}
	line := slices.Min(slices.Collect(maps.Keys(unused)))
	return unused[line].Bad(fmt.Sprintf("no edit starts at reply line %d", line))
}

// checkKeys refuses a key that no question took. An edit may have become sure through
// another answer, and its one result is then its first.
func (p *planner) checkKeys() error {
	for i := 0; i < len(p.edits) && len(p.opts.Answers.ByLine) > 0; i++ {
		line := p.edits[i].ReplyLine
		if given := p.opts.Answers.ByLine[line]; given.Key > 1 && !p.asked[line] && !p.skip[i] {
			return given.Bad("there is no question about that edit")
		}
	}
	return nil
}
