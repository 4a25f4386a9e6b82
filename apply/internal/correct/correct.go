// Package correct holds the corrections that the batch tool's contract promises
// for edits marked Correctable. The planner places such an edit with
// [Corrector.Place] and not with place.Edit, and knows nothing else of them.
// The notes are worded here, since the contract fixes their text.
package correct

import (
	"slices"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A Corrector is one way to read the Correctable edits of a reply.
type Corrector struct {
	// bottomUp numbers all line ranges against the file as read.
	bottomUp bool
	// keepShallow leaves a later line that is shallower than its range where it was written.
	keepShallow bool
}

// Alternatives returns the readings of edits that are worth trying if the zero Corrector's fails.
func Alternatives(edits []edit.Edit) []Corrector {
	if !slices.ContainsFunc(edits, isRange) {
		return nil
	}
	return []Corrector{{bottomUp: true}, {keepShallow: true}, {bottomUp: true, keepShallow: true}}
}

func isRange(e edit.Edit) bool { return e.Type == edit.LineRange && e.Correctable }

// A Note says what one correction was.
type Note struct {
	Text string
	Kind edit.RepairKind
}

const nothingWritten = "nothing is written for it"

// Place is place.Edit with the corrections, and a note for each. If they leave
// nothing to do, there is no result. With r.Exact, nothing is repaired.
func (c Corrector) Place(r place.Request) (results []place.Result, notes []Note, err error) {
	e := r.Edit
	isLiteral := e.Type == edit.Replace && e.Literal && e.Old != ""
	switch {
	case isLiteral && e.Old == e.New:
		const note = "its find and replace are the same text, so it changes nothing - " + nothingWritten
		return nil, []Note{{note, edit.RepairNoChange}}, nil
	case e.Type == edit.LineRange && e.EndLine < e.StartLine:
		return nil, nil, miss.RangeOutsideFile // the contract has no insertion
	}
	results, err = place.Edit(&r)
	switch {
	case r.Exact:
		return results, nil, err
	case err != nil && isLiteral && isDone(r, err):
		const note = "its find is gone and its replace is already in the file, so it is skipped - " + nothingWritten
		return nil, []Note{{note, edit.RepairNoChange}}, nil
	case err != nil:
		return nil, nil, err
	case e.Type == edit.LineRange:
		return c.lineRange(r)
	}
	if mayAddOperators(r) {
		return withoutOperatorTwins(r.Doc, results[0])
	}
	return results, nil, nil
}

// isDone reports whether an edit missed since its old text is gone, and its new text is there.
func isDone(r place.Request, err error) bool {
	switch miss.Of(err).(type) {
	case miss.NotFound, miss.Cascading:
		return !lines.Blank(r.Edit.New) && place.Contains(r.Doc, r.Edit.New)
	}
	return false
}
