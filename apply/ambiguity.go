package apply

import (
	"fmt"
	"slices"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// ambiguous refuses an edit that has several places, and shows what tells them apart.
func (p *planner) ambiguous(f *file, places []match.Place) *refusal {
	numbers := make([]int, len(places))
	for i, place := range places {
		numbers[i] = f.doc.Number(place.Start)
	}
	problem := "matches at lines " + phrase.Numbers(numbers)
	if len(places) == mostPlaces {
		problem += ", and perhaps more"
	}
	r := p.refuse(edit.AmbiguousMatch, problem, "add a line that tells them apart")
	if r.candidates = numbers; !p.detailed() {
		return r
	}
	for i, place := range places {
		part := fmt.Sprintf("\nAt line %d, %s", numbers[i], distinguish(f.doc, place, places))
		if len(r.hint)+len(part) > longestHint {
			break
		}
		r.hint += part
	}
	return r
}

// distinguish quotes the fewest lines above or below a place that no other place has.
func distinguish(doc *match.Doc, place match.Place, all []match.Place) string {
	line := func(pos int) string {
		if pos < 0 || pos >= doc.Len() {
			return "\n"
		}
		return lines.Trim(doc.Line(pos))
	}
	others := slices.DeleteFunc(slices.Clone(all), func(other match.Place) bool { return other.Start == place.Start })
	above, below := others, slices.Clone(others)
	for n := 1; n <= 50 && len(others) > 0; n++ {
		top, bottom := line(place.Start-n), line(place.End-1+n)
		above = slices.DeleteFunc(above, func(other match.Place) bool { return line(other.Start-n) != top })
		below = slices.DeleteFunc(below, func(other match.Place) bool { return line(other.End-1+n) != bottom })
		switch {
		case len(above) == 0 && lines.Trim(top) != "":
			return "start " + phrase.Count(n, "line") + " earlier:\n" + quote(doc, place.Start-n, min(place.Start+1, place.Start-n+4))
		case len(below) == 0 && lines.Trim(bottom) != "":
			return "go on for " + phrase.Count(n, "more line") + ":\n" + quote(doc, max(place.End-1, place.End+n-4), place.End+n)
		}
	}
	return "the text is:\n" + quote(doc, place.Start, place.Start+1)
}
