// Package place works out what one edit does to one text.
//
// [Edit] is a function: it knows no files, changes no text and words no message.
// It returns a result for each reading of the edit that the text does not rule
// out, or a [miss.Miss]. What other edits of the reply say comes in as [Evidence].
package place

import (
	"strings"
	"time"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/textenc"
)

// A Request is one edit and one text.
type Request struct {
	Edit *edit.Edit
	Doc  *match.Doc
	// Path only tells what kind of text it is.
	Path string
	// Encoding is how the text is stored. An edit may quote its byte order mark.
	Encoding textenc.Encoding
	// Exact turns all repairs off.
	Exact bool
	// Size is the length of the text in bytes, and MaxSize how long it may become.
	Size, MaxSize int
	// RegexTime is how long patterns may still run. A pattern takes its time off it.
	RegexTime *time.Duration
	Evidence  Evidence
}

// Evidence is what the rest of the reply says about an edit's place.
type Evidence interface {
	// Stated returns the positions that a line number in the edit can mean by now.
	Stated(line int) []int
	// Proven reports whether the edit is known to be made from this very text.
	Proven() bool
	// Order returns what the edit's section of a diff says.
	Order() Order
	// Reserved returns the position that an identical edit has left for this one.
	Reserved() (pos int, ok bool)
	// Copies counts this edit and the identical ones after it.
	Copies() int
	// Repeats returns the identical edit before, if the text still holds its result.
	Repeats() (Earlier, bool)
	// EditAt returns the edit with the given index.
	EditAt(index int) *edit.Edit
	// MixesFormats reports whether the edits so far are not all in one format.
	MixesFormats() bool
}

// Order is what the other hunks under one file header say about a hunk.
type Order struct {
	// Holds says that there is a section, whose hunks have been in order so far.
	Holds bool
	// From is the first position that keeps them so.
	From int
	// Growth is by how many lines they have moved what follows them.
	Growth int
	// Later are the section's edits after this one.
	Later []edit.Edit
}

// Earlier is an edit that has been made, with the lines that it left.
type Earlier struct {
	Edit  *edit.Edit
	Index int
	match.Region
}

// A Result is one thing that an edit may do.
type Result struct {
	// Place is where the old text stands.
	match.Place
	// Rows change the place's lines. They have no endings, unless AsWritten is set.
	Rows      []edit.Line
	AsWritten bool
	// FinalNewline, if not nil, says whether the text then ends with a line ending.
	FinalNewline *bool
	// Rewrites take the place of Rows for an edit that is made byte for byte.
	// Found and Replaced count the occurrences of its old text.
	Rewrites        []Rewrite
	Found, Replaced int

	Repairs match.Repairs
	// NoChange, if set, says why there is nothing to do. For Repeated, Repeats
	// is the index of the edit that did it.
	NoChange NoChange
	Repeats  int
	// Doubles says that the file has the added lines at this very place already. Its old
	// text is there too, so the edit is made as it is written.
	Doubles bool
	// Sure says that a repeat of the edit would mean the same place.
	Sure bool
	// Reserve has a position for this edit and each identical one after it.
	Reserve []int
}

// A Rewrite puts Text in the place of a range of lines.
type Rewrite struct {
	match.Region
	Text string
}

// NoChange is a reason why an edit that fits changes nothing.
type NoChange int

// The reasons.
const (
	SameText     NoChange = iota + 1 // its new text equals its old text
	AlreadyThere                     // its old text is gone, and its new text stands there
	Repeated                         // an earlier edit of the reply made the same change
)

// Edit returns what an edit to the lines of a text may do. There is at least one
// result, unless the error is a [miss.Miss].
func Edit(r *Request) ([]Result, error) {
	r.Doc.Resume() // a search for a hint may have given up
	results, err := r.place()
	if r.Doc.GaveUp() {
		// Whatever was concluded rests on a search that did not finish.
		r.Doc.Resume()
		return nil, miss.GaveUp
	}
	return results, err
}

func (r *Request) place() ([]Result, error) {
	switch r.Edit.Type {
	case edit.Hunk:
		return r.hunk()
	case edit.LineRange:
		return one(r.lineRange())
	case edit.Regex:
		return one(r.regex())
	case edit.Append:
		return one(r.appendText(), nil)
	case edit.Replace:
		if r.Edit.Literal {
			return one(r.literal())
		}
		return r.block()
	}
	return nil, miss.UnknownType
}

func one(result Result, err error) ([]Result, error) {
	if err != nil {
		return nil, err
	}
	return []Result{result}, nil
}

// Holds reports whether the text has some lines, with the repairs that are on.
func (r *Request) Holds(old []string) (bool, error) {
	if len(old) == 0 {
		return false, nil
	}
	found := len(r.find(old, 1)) > 0 || !r.Exact && len(r.Doc.FindParts(old, 1)) > 0
	if r.Doc.GaveUp() {
		r.Doc.Resume()
		return false, miss.GaveUp
	}
	return found, nil
}

// ceiling is the loosest rung to try.
func (r *Request) ceiling() match.Rung {
	if r.Exact {
		return match.Exact
	}
	return match.LookAlike
}

// find returns up to limit places of some lines, on the first rung that has any.
func (r *Request) find(old []string, limit int) []match.Place {
	return r.Doc.Find(match.NewPattern(old), match.Search{Limit: limit, Ceiling: r.ceiling()})
}

// withoutMark takes a byte order mark off text that quotes the start of the file.
func (r *Request) withoutMark(text string) string {
	if r.Encoding.Plain() {
		return text
	}
	return strings.TrimPrefix(text, textenc.BOM)
}

// Apply makes the change to doc, on behalf of the edit with the given index.
func (result *Result) Apply(doc *match.Doc, by int) match.Effect {
	if result.Rewrites != nil {
		return applyRewrites(doc, result.Rewrites, by)
	}
	effect := doc.Apply(result.Start, result.Rows, result.AsWritten, by)
	if result.FinalNewline != nil {
		doc.Unended = !*result.FinalNewline
	}
	return effect
}

func applyRewrites(doc *match.Doc, rewrites []Rewrite, by int) (total match.Effect) {
	var before, after []string
	for _, r := range rewrites {
		effect := doc.SetText(r.Start+total.Growth, r.End+total.Growth, r.Text, by)
		if effect.Lines == 0 {
			continue
		}
		if total.Lines == 0 {
			total.Start = effect.Start
		}
		total.End = effect.End - total.Growth
		total.Lines += effect.Lines
		total.Growth += effect.Growth
		total.Bytes += effect.Bytes
		before, after = append(before, effect.Before), append(after, effect.After)
	}
	total.Before, total.After = strings.Join(before, "\n"), strings.Join(after, "\n")
	return total
}

// Alone is the evidence for an edit that stands by itself. At, if set, is the position of its place.
type Alone struct{ At *int }

// Stated implements [Evidence].
func (Alone) Stated(int) []int { return nil }

// Proven implements [Evidence].
func (Alone) Proven() bool { return false }

// Order implements [Evidence].
func (Alone) Order() Order { return Order{} }

// Reserved implements [Evidence].
func (a Alone) Reserved() (int, bool) {
	if a.At == nil {
		return 0, false
	}
	return *a.At, true
}

// Copies implements [Evidence].
func (Alone) Copies() int { return 1 }

// Repeats implements [Evidence].
func (Alone) Repeats() (Earlier, bool) { return Earlier{}, false }

// EditAt implements [Evidence].
func (Alone) EditAt(int) *edit.Edit { return new(edit.Edit) }

// MixesFormats implements [Evidence].
func (Alone) MixesFormats() bool { return false }
