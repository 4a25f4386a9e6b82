package planner

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// askWhichPlace asks about an edit whose old text has several places.
func (p *planner) askWhichPlace(s *step, m miss.Ambiguous) error {
	if !p.detailed() && !p.isAnswered(s) {
		return m // trying every place is not worth its cost in a reply that is refused many times over
	}
	var results []place.Result
	for _, at := range m.Places {
		s.forced = &at.Start
		found, _ := p.readings(s) // a place at which the new lines do not fit is no answer
		results = append(results, found...)
	}
	s.forced = nil
	return p.askAmong(s, question{rule: "place", text: hint.WhichPlace(s.file.Path), cause: m}, results)
}

// askWhichReading asks about an edit whose readings leave different texts.
func (p *planner) askWhichReading(s *step, results []place.Result) error {
	var m miss.Readings
	for _, result := range results {
		m.Outcomes = append(m.Outcomes, miss.Outcome{Start: result.Start, Rows: result.Rows})
	}
	return p.askAmong(s, question{rule: "reading", text: hint.WhichReading(s.file.Path), cause: m}, results)
}

// askWhetherAgain asks about an edit that adds lines right beside their like.
func (p *planner) askWhetherAgain(s *step, result *place.Result) error {
	q := question{rule: hint.Again, text: hint.WhetherAgain(s.file.Path), cause: miss.AddsAgain}
	return p.askAmong(s, q, []place.Result{*result})
}

// askAmong asks a question whose answers are those of the results that change the step's file.
func (p *planner) askAmong(s *step, q question, results []place.Result) error {
	for _, result := range results {
		if result.NoChange == 0 && p.checkResult(s, &result) == nil {
			take := func() error { return p.apply(s, &result) }
			q.choices = append(q.choices, choice{file: s.file, start: result.Start, rows: result.Rows, take: take})
		}
	}
	if len(q.choices) == 0 {
		return q.cause
	}
	return p.ask(s, q)
}

// distinct returns the results that leave different texts.
func distinct(doc *match.Doc, results []place.Result) []place.Result {
	kept := results[:1]
	for _, result := range results[1:] {
		if !slices.ContainsFunc(kept, func(other place.Result) bool { return sameText(doc, result, other) }) {
			kept = append(kept, result)
		}
	}
	return kept
}

// sameText reports whether two results leave the same lines.
func sameText(doc *match.Doc, a, b place.Result) bool {
	span := match.Region{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
	return slices.Equal(linesAfter(doc, span, a), linesAfter(doc, span, b))
}

// linesAfter returns what a result leaves of a span of lines that covers its place.
func linesAfter(doc *match.Doc, span match.Region, result place.Result) []string {
	text, pos := doc.Bare(span.Start, result.Start), result.Start
	for _, row := range result.Rows {
		switch row.Op {
		case edit.Add:
			text = append(text, lines.Chomp(row.Text))
		case edit.Keep:
			text = append(text, lines.Chomp(doc.Line(pos)))
			pos++
		case edit.Remove:
			pos++
		}
	}
	return append(text, doc.Bare(pos, span.End)...)
}
