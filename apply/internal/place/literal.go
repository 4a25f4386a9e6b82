package place

import (
	"errors"
	"strings"
	"time"

	"github.com/editblock/editblock/apply/internal/javaregex"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// occurrences are the places of a text that must match byte for byte.
type occurrences struct {
	count int
	// regions are the ranges of lines that hold any, and places those of the first few.
	regions []match.Region
	places  []match.Place
}

// Contains reports whether doc holds text byte for byte.
func Contains(doc *match.Doc, text string) bool { return findLiteral(doc, text, true).count > 0 }

// findLiteral finds text byte for byte. With overlap, only the first few are counted.
func findLiteral(doc *match.Doc, text string, overlap bool) (found occurrences) {
	height := strings.Count(lines.Chomp(text), "\n") + 1
	for _, r := range doc.Around(text) {
		region, line, countBefore := doc.Text(r.Start, r.End), r.Start, found.count
		for from := 0; ; found.count++ {
			i := strings.Index(region[from:], text)
			if i < 0 || overlap && found.count == miss.MaxPlaces {
				break
			}
			next := from + i + len(text)
			if overlap {
				next = from + i + 1
			}
			if len(found.places) < miss.MaxPlaces {
				start := line + strings.Count(region[from:from+i], "\n")
				found.places = append(found.places, match.Place{Start: start, End: start + height})
				line += strings.Count(region[from:next], "\n")
			}
			from = next
		}
		if found.count > countBefore {
			found.regions = append(found.regions, r)
		}
	}
	return found
}

// literal replaces text that must match byte for byte.
func (r *Request) literal() (Result, error) {
	old, fresh := r.literalTexts()
	if old == "" {
		return Result{}, miss.EmptyOldText
	}
	found := findLiteral(r.Doc, old, r.Edit.Count == edit.Unique)
	if r.Edit.AtOnce && r.Edit.Count == edit.Unique {
		found = r.withoutOwnCall(old, found)
	}
	if by, ok := r.literalSaidBefore(old, fresh, found); ok {
		return repeatOf(by), nil
	}
	if found.count == 0 {
		return Result{}, r.literalMiss(old)
	}
	if err := r.checkCount(found); err != nil {
		return Result{}, err
	}
	result := Result{Found: found.count, Replaced: found.count}
	if r.Edit.Count == edit.First {
		result.Replaced, found.regions = 1, found.regions[:1]
	}
	if r.Size+result.Replaced*(len(fresh)-len(old)) > r.MaxSize {
		return Result{}, miss.TooLarge{Limit: r.MaxSize}
	}
	if !strings.Contains(old, "\n") {
		fresh = withEndings(fresh, r.Doc.Ending(found.places[0].Start))
	}
	fresh = r.forEncoding(fresh)
	for _, region := range found.regions {
		text := strings.Replace(r.Doc.Text(region.Start, region.End), old, fresh, result.Replaced)
		result.Rewrites = append(result.Rewrites, Rewrite{region, text})
	}
	return result, nil
}

// withoutOwnCall drops the occurrences that other edits of the same call have written. Where a
// line has more than those edits account for, all of its occurrences stay.
func (r *Request) withoutOwnCall(old string, found occurrences) occurrences {
	if found.count >= miss.MaxPlaces {
		return found
	}
	var kept occurrences
	for _, place := range found.places {
		if by := r.Doc.Newest(place.Start, place.End); by >= 0 {
			other, here := r.Evidence.EditAt(by), strings.Count(r.Doc.Text(place.Start, place.End), old)
			if other.ReplyLine == r.Edit.ReplyLine && here <= strings.Count(other.New, old) {
				continue
			}
		}
		kept = occurrences{kept.count + 1, append(kept.regions, place.Region()), append(kept.places, place)}
	}
	return kept
}

// literalTexts returns the old and the new text. Of several readings, the first
// whose old text the file holds is meant.
func (r *Request) literalTexts() (old, fresh string) {
	old, fresh = r.Edit.Old, r.Edit.New
	if r.Edit.Doubt != nil && (!r.Exact || r.Edit.Recorded) {
		for _, reading := range r.Edit.Doubt.Readings {
			if reading.Old != "" && Contains(r.Doc, r.asLogged(reading.Old)) {
				old, fresh = reading.Old, reading.New
				break
			}
		}
	}
	if stored := r.asLogged(old); stored != old {
		old, fresh = stored, withEndings(fresh, "\r\n")
	}
	if bare := r.withoutMark(old); bare != old {
		return bare, r.withoutMark(fresh)
	}
	return old, fresh
}

// asLogged returns the file's spelling of an old text that a tool has matched. Most tools take LF for CRLF.
func (r *Request) asLogged(old string) string {
	if crlf := withEndings(old, "\r\n"); r.Edit.Recorded && !Contains(r.Doc, old) && Contains(r.Doc, crlf) {
		return crlf
	}
	return old
}

// withEndings gives text that shows no CR the file's line endings.
func withEndings(text, ending string) string {
	if ending == "\n" || strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(text, "\n", ending)
}

// forEncoding prepares new text for a file whose lines end in CR alone. Such a
// file is held with LF, and each LF is stored as CR, so CRLF would become two.
func (r *Request) forEncoding(text string) string {
	if r.Encoding.Plain() || r.Encoding.Encode("\n") != r.Encoding.Encode("\r") {
		return text
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func (r *Request) literalMiss(text string) error {
	old := lines.Bare(text)
	if r.Doc.Edited() {
		if err := r.blame(old, findLiteral(r.Doc.Original(), text, true).places); err != nil {
			return err
		}
	}
	crlf := withEndings(text, "\r\n")
	return miss.NotFound{Old: old, OnlyCRLF: crlf != text && Contains(r.Doc, crlf)}
}

func (r *Request) checkCount(found occurrences) error {
	want := r.Edit.Count
	switch {
	case want == edit.Unique && found.count > 1:
		return miss.Ambiguous{Places: found.places}
	case want > 0 && found.count != int(want):
		return miss.WrongCount{Count: found.count, Places: found.places}
	}
	return nil
}

// regex replaces the matches of a Java pattern.
func (r *Request) regex() (Result, error) {
	doc, began := r.Doc, time.Now()
	template := r.forEncoding(withEndings(r.Edit.New, doc.Ending(0)))
	timeout := max(*r.RegexTime, time.Millisecond)
	text, matchLines, err := javaregex.Replace(doc.String(), r.Edit.Old, template, timeout, r.MaxSize)
	*r.RegexTime -= time.Since(began)
	switch {
	case errors.Is(err, javaregex.ErrTooLarge):
		return Result{}, miss.TooLarge{Limit: r.MaxSize}
	case err != nil:
		return Result{}, miss.BadPattern{Cause: err}
	case len(matchLines) == 0:
		return Result{}, miss.PatternNotFound
	case r.Edit.Count == edit.First:
		return Result{}, miss.PatternFirstOnly
	}
	found := occurrences{count: len(matchLines)}
	for _, line := range matchLines[:min(len(matchLines), miss.MaxPlaces)] {
		line = max(min(line, doc.Len()-1), 0)
		found.places = append(found.places, match.Place{Start: line, End: min(line+1, doc.Len())})
	}
	whole := Rewrite{match.Region{End: doc.Len()}, text}
	return Result{Rewrites: []Rewrite{whole}, Found: found.count, Replaced: found.count}, r.checkCount(found)
}

// lineRange replaces lines by their numbers, or inserts before one.
func (r *Request) lineRange() (Result, error) {
	start, end := r.Edit.StartLine-1, r.Edit.EndLine
	if start < 0 || end > r.Doc.Len() || end < start {
		return Result{}, miss.RangeOutsideFile
	}
	rows := match.Patch{Old: r.Doc.Bare(start, end), New: lines.Bare(r.Edit.New)}.Rows()
	return Result{Place: match.Place{Start: start, End: end}, Rows: rows}, nil
}

// appendText adds to the end of the text: lines, or for a literal edit bytes,
// which continue a last line that has no ending.
func (r *Request) appendText() Result {
	doc, end := r.Doc, r.Doc.Len()
	if !r.Edit.Literal {
		return Result{Place: match.Place{Start: end, End: end}, Rows: match.Patch{New: lines.Bare(r.Edit.New)}.Rows()}
	}
	last := match.Region{Start: max(end-1, 0), End: end}
	text := doc.Text(last.Start, end) + r.forEncoding(withEndings(r.Edit.New, doc.Ending(end)))
	return Result{Rewrites: []Rewrite{{last, text}}}
}
