package review

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// placement matches lines, with or without a path. A number alone is an answer's key.
var placement = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|:)\d+(\+|-\d+)$|:\d+$`) })

var (
	errShared = errors.New("edits that start on one reply line can only be taken or left together")
	errNoFile = errors.New("this edit has no file; give it one with its lines, as in src/a.py:12+")
)

// place puts the code where the person says. The result is then shown as any other.
func (r *review) place(ctx context.Context, s *step, where string) (*state, error) {
	switch {
	case len(s.Edits) > 1:
		return nil, errShared
	case strings.Contains(where, ":"):
	case s.file == "":
		return nil, errNoFile
	default:
		where = s.file + ":" + where
	}
	next := r.with(s.line, decision{answer: where})
	next.takesAll = false
	report, err := r.plan(ctx, next)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(report.Conflicts, func(c edit.Conflict) bool { return c.ReplyLine == s.line }); i >= 0 {
		return nil, errors.New(report.Conflicts[i].Message)
	}
	return &next, nil
}

// offerNearMisses gives a refused edit answers: its new text over the lines that are most like its old text.
func (r *review) offerNearMisses(ctx context.Context, s *step) {
	const maxOffered = 3
	length := lines.Count(s.Edits[0].Old)
	for _, line := range s.Edits[0].Lines {
		if line.Op != edit.Add {
			length++
		}
	}
	q, starts := edit.Question{Text: "This edit does not fit. What should become of it?"}, s.Refusals[0].Candidates
	for _, start := range starts[:min(len(starts), maxOffered)] {
		where := fmt.Sprintf("%d-%d", start, min(start+length-1, lines.Count(r.onDisk(s.file))))
		if result, ok := r.resultOf(ctx, s.line, s.file+":"+where); ok {
			key := strconv.Itoa(len(q.Answers) + 1)
			q.Answers = append(q.Answers, edit.Answer{Key: key, File: s.file, Summary: "put it over lines " + where})
			s.answers[key], s.Results = s.file+":"+where, append(s.Results, result)
		}
	}
	q.Answers = append(q.Answers, edit.Answer{Key: edit.Skip, Summary: "leave it out"})
	s.Questions = []edit.Question{q}
}

// search shows the lines of a file that have some text, and their neighbours, with the numbers that place takes.
func (r *review) search(name, text string) error {
	const reach = 2
	if name == "" {
		return errNoFile
	}
	all, shown := lines.Bare(r.onDisk(name)), ""
	for i, line := range all {
		near := all[max(0, i-reach):min(len(all), i+reach+1)]
		if slices.ContainsFunc(near, func(line string) bool { return strings.Contains(line, text) }) {
			shown += fmt.Sprintf("%5d  %s\n", i+1, phrase.Printable(line))
		}
	}
	if shown == "" {
		return fmt.Errorf("no line of %s has %q", name, text)
	}
	r.print(shown)
	return nil
}
