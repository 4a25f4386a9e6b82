package apply

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/editblock/editblock/apply/internal/javaregex"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/textenc"
)

// regexTime is how long all the patterns of one plan may run.
const regexTime = 3 * time.Second

// hits are the occurrences of a text.
type hits struct {
	count int
	// regions are the ranges of lines that hold any, and places those of the first few.
	regions []match.Region
	places  []match.Place
}

// occurrences finds text byte for byte. With overlap, only the first few are counted.
func occurrences(doc *match.Doc, text string, overlap bool) (h hits) {
	height := strings.Count(lines.Chomp(text), "\n") + 1
	for _, r := range doc.Around(text) {
		region, line, before := doc.Text(r.Start, r.End), r.Start, h.count
		for from := 0; ; h.count++ {
			i := strings.Index(region[from:], text)
			if i < 0 || overlap && h.count == mostPlaces {
				break
			}
			next := from + i + len(text)
			if overlap {
				next = from + i + 1
			}
			if len(h.places) < mostPlaces {
				start := line + strings.Count(region[from:from+i], "\n")
				h.places = append(h.places, match.Place{Start: start, End: start + height})
				line += strings.Count(region[from:next], "\n")
			}
			from = next
		}
		if h.count > before {
			h.regions = append(h.regions, r)
		}
	}
	return h
}

// literal replaces text that must match byte for byte.
func (p *planner) literal(f *file) error {
	old, fresh := p.e.Old, p.e.New
	if !f.encoding.Plain() && strings.HasPrefix(old, textenc.BOM) {
		old, fresh = old[len(textenc.BOM):], strings.TrimPrefix(fresh, textenc.BOM)
	}
	if old == "" {
		return p.refuse(edit.MalformedEdit, "is empty", "give the text to replace")
	}
	h := occurrences(f.doc, old, p.e.Count == edit.Unique)
	switch {
	case old == fresh && p.e.Correctable:
		p.correct("its find and replace are the same text, so it changes nothing - nothing is written for it")
		return nil
	case h.count == 0 && p.e.Correctable && !lines.Blank(fresh) && occurrences(f.doc, fresh, true).count > 0:
		p.correct("its find is gone and its replace is already in the file, so it is skipped - nothing is written for it")
		return nil
	case h.count == 0:
		return p.literalMiss(f, old)
	}
	if err := p.checkCount(f, h); err != nil {
		return err
	}
	replaced := h.count
	if p.e.Count == edit.First {
		replaced, h.regions = 1, h.regions[:1]
	}
	if f.size+replaced*(len(fresh)-len(old)) > p.opts.maxFileBytes() {
		return p.tooLarge()
	}
	if !strings.Contains(old, "\n") {
		fresh = withEndings(fresh, f.doc.Ending(h.places[0].Start))
	}
	return p.rewrite(f, h, replaced, func(region string) string { return strings.Replace(region, old, fresh, replaced) })
}

// withEndings gives text that shows no CR the file's line endings.
func withEndings(text, ending string) string {
	if ending == "\n" || strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(text, "\n", ending)
}

func (p *planner) checkCount(f *file, h hits) error {
	switch want := p.e.Count; {
	case want == edit.Unique && h.count > 1:
		return p.ambiguous(f, h.places)
	case want > 0 && h.count != int(want):
		r := p.ambiguous(f, h.places)
		r.kind, r.problem = edit.OccurrencesMismatch, fmt.Sprintf("%s occurs %s, not %d", subject(p.e), phrase.Count(h.count, "time"), want)
		r.hint = "expect that many, or " + r.hint
		return r
	}
	return nil
}

// rewrite changes the text of each region, and records it all as one edit.
func (p *planner) rewrite(f *file, h hits, replaced int, change func(string) string) error {
	var total match.Effect
	var before, after []string
	left := len(p.plan.Corrected)
	for _, r := range h.regions {
		start, end := r.Start+total.Growth, r.End+total.Growth
		text := p.withoutDuplicates(f, start, end, change(f.doc.Text(start, end)))
		effect := f.doc.SetText(start, end, text, p.index)
		if effect.Lines == 0 {
			continue
		}
		if total.Lines == 0 {
			total.Start = effect.Start
		}
		total.End = effect.End - total.Growth
		total.Lines, total.Growth, total.Bytes = total.Lines+effect.Lines, total.Growth+effect.Growth, total.Bytes+effect.Bytes
		before, after = append(before, effect.Before), append(after, effect.After)
	}
	if total.Lines == 0 && len(p.plan.Corrected) > left {
		p.plan.Corrected[len(p.plan.Corrected)-1] += allLeftOut
		return nil
	}
	total.Before, total.After = strings.Join(before, "\n"), strings.Join(after, "\n")
	err := p.record(f, total)
	if total.Lines > 0 {
		placed := &p.plan.Edits[len(p.plan.Edits)-1]
		placed.Found, placed.Replaced = h.count, replaced
	}
	return err
}

func (p *planner) regex(f *file) error {
	began := time.Now()
	text, found, err := javaregex.Replace(f.doc.String(), p.e.Old, withEndings(p.e.New, f.doc.Ending(0)), max(regexTime-p.regexSpent, time.Millisecond), p.opts.maxFileBytes())
	p.regexSpent += time.Since(began)
	switch {
	case errors.Is(err, javaregex.ErrTooLarge):
		return p.tooLarge()
	case err != nil:
		return p.refuse(edit.RegexInvalid, "cannot be used: "+err.Error(), "correct the Java pattern, or find the text literally")
	case len(found) == 0:
		return p.refuse(edit.FindNotFound, "matches nothing", "read the file, and correct the pattern; ^ and $ match at each line only after (?m)")
	}
	h := hits{count: len(found), regions: []match.Region{{End: f.doc.Len()}}}
	for _, line := range found[:min(len(found), mostPlaces)] {
		line = max(min(line, f.doc.Len()-1), 0)
		h.places = append(h.places, match.Place{Start: line, End: min(line+1, f.doc.Len())})
	}
	if p.e.Count == edit.First {
		return p.refuse(edit.MalformedEdit, "asks for its first match only", "give the number of matches, or ask for all")
	}
	if err := p.checkCount(f, h); err != nil {
		return err
	}
	return p.rewrite(f, h, h.count, func(string) string { return text })
}
