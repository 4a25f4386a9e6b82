package review

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/edit"
)

// A step is the edits that start on one reply line. An answer is for a line, so they are decided together.
type step struct {
	render.Step
	line int
	// file is the one that the edits are most likely for, or "".
	file string
	// answers has the answer that each number stands for.
	answers map[string]string
}

func (s *step) fits() bool { return len(s.Questions)+len(s.Refusals) == 0 }

func (s *step) prompt() string {
	if s.fits() {
		return "Take it? [y]es, [n]o, [e]dit, [a]ll, [q]uit, [?]: "
	}
	keys := strings.Join(append(slices.Sorted(maps.Keys(s.answers)), "n"), ", ")
	if len(s.Edits) == 1 && s.Edits[0].Type != edit.Told && s.Edits[0].Type != edit.Broken {
		keys += ", lines (12-14 or 12+), [e]dit"
	}
	return "Choose " + keys + ", [q]uit, [?]: "
}

func placedAt(report *editblock.Report, line int) []apply.Placed {
	return slices.DeleteFunc(slices.Clone(report.Edits), func(p apply.Placed) bool { return p.ReplyLine != line })
}

func indexAt(report *editblock.Report, line int) int {
	return slices.IndexFunc(report.Edits, func(p apply.Placed) bool { return p.ReplyLine == line })
}

// next returns the first reply line that is not decided. A conflict that no answer can settle leaves none.
func (r *review) next() (line int, found bool) {
	var open []int
	for _, c := range r.report.Conflicts {
		if c.Edit < 0 {
			return 0, false
		}
		open = append(open, r.edits[c.Edit].ReplyLine)
	}
	for _, p := range r.report.Edits {
		if !r.takesAll && !slices.Equal(r.decisions[p.ReplyLine].taken, placedAt(r.report, p.ReplyLine)) {
			open = append(open, p.ReplyLine)
			break // these are in the order that they run in, and each diff builds on those before
		}
	}
	if len(open) == 0 {
		return 0, false
	}
	return slices.Min(open), true
}

func (r *review) stepAt(ctx context.Context, line int) *step {
	s := &step{line: line, answers: make(map[string]string)}
	first := len(slices.DeleteFunc(slices.Clone(r.edits), func(e edit.Edit) bool { return e.ReplyLine >= line }))
	s.Edits = slices.DeleteFunc(slices.Clone(r.edits), func(e edit.Edit) bool { return e.ReplyLine != line })
	s.Title = fmt.Sprintf("Edit %d of %d, at reply line %d", first+1, len(r.edits), line)
	if n := len(s.Edits); n > 1 {
		s.Title = fmt.Sprintf("Edits %d-%d of %d all start at reply line %d, so one key decides them all",
			first+1, first+n, len(r.edits), line)
	}
	for i, p := range r.report.Edits {
		if p.ReplyLine == line {
			s.Changes, s.file = append(s.Changes, r.changeOf(r.report.Edits[:i], p)), p.File
		}
	}
	for _, text := range r.report.Corrected {
		if at, note := r.noteOf(text); at == line {
			s.Notes = append(s.Notes, note)
		}
	}
	for _, c := range r.report.Conflicts {
		if r.edits[c.Edit].ReplyLine == line {
			s.Refusals, s.file = append(s.Refusals, c), c.File
		}
	}
	for _, q := range r.report.Questions {
		if q.ReplyLine == line {
			s.Questions = append(s.Questions, q)
		}
	}
	switch {
	case len(s.Questions) == len(s.Refusals):
		s.Refusals = nil
		r.offerAnswers(ctx, s)
	case len(s.Edits) == 1:
		r.offerNearMisses(ctx, s)
	default:
		s.Questions = nil // no answer would make the others fit
	}
	return s
}

func (r *review) offerAnswers(ctx context.Context, s *step) {
	for _, q := range s.Questions {
		for _, a := range q.Answers {
			if a.Key == edit.Skip {
				continue
			}
			if s.answers[a.Key] = a.Key; len(s.Edits) == 1 {
				result, _ := r.resultOf(ctx, s.line, a.Key) // if it has none, taking it says why
				s.Results = append(s.Results, result)
			}
		}
	}
}

// resultOf returns what an edit would do with an answer.
func (r *review) resultOf(ctx context.Context, line int, answer string) (_ apply.Change, ok bool) {
	report, err := r.plan(ctx, r.with(line, decision{answer: answer}))
	if err != nil || indexAt(report, line) < 0 {
		return apply.Change{}, false
	}
	i := indexAt(report, line)
	return r.changeOf(report.Edits[:i], report.Edits[i]), true
}

// textAfter returns a file as some edits leave it.
func (r *review) textAfter(placed []apply.Placed, name string) string {
	for _, p := range slices.Backward(placed) {
		if p.File == name && (p.Type == edit.Delete || p.Type == edit.Rename) {
			return ""
		}
		if p.File == name || p.NewFile == name {
			return p.Text
		}
	}
	return r.onDisk(name)
}

// changeOf returns what one edit does, after the earlier ones.
func (r *review) changeOf(earlier []apply.Placed, p apply.Placed) apply.Change {
	c := apply.Change{Action: apply.Modify, Path: p.File, Old: r.textAfter(earlier, p.File), New: p.Text}
	switch {
	case p.Type == edit.Delete:
		c.Action, c.New = apply.Delete, ""
	case p.NewFile != "":
		c.Action, c.From, c.Path = apply.Action(p.Type), p.File, p.NewFile
	case p.Type == edit.Mode:
		c.Action = "change the execute bit of"
	case c.Old == "":
		c.Action = apply.Create
	}
	return c
}

// noteOf takes the edit's index off an entry of Corrected, and returns its reply line, or -1.
func (r *review) noteOf(text string) (line int, note string) {
	index, note, _ := strings.Cut(strings.TrimPrefix(text, "edits["), "]: ")
	if i, err := strconv.Atoi(index); err == nil && 0 <= i && i < len(r.edits) {
		return r.edits[i].ReplyLine, note
	}
	return -1, text
}
