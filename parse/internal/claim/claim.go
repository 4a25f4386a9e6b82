// Package claim is the only reader of a reply's sentences. It turns the prose above an edit into an
// [edit.Claim], and finds the changes that are ordered in words alone.
//
// It works from short lists of cues. What it does not understand stays unknown, which leads to a question.
package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
)

// A Reader reads the passages of one reply, in order. Its zero value is ready.
type Reader struct {
	// sections are the headings that the next passage stands under, outermost first.
	sections []section
	// offersChoice says that the reply has spoken of several ways.
	offersChoice bool
	// started says that some code stands above the next passage.
	started bool
}

type section struct {
	level  int
	offers bool
	option string
	files  []string
}

// labelLevel ranks a line that only names an option below every heading.
const labelLevel = 7

// A Passage is what the prose between two fences or edits says.
type Passage struct {
	edit.Claim
	// Mentions are all the files that it names, likeliest first.
	Mentions []string
	// Option is the label, such as "option b", that the edit stands under. Instead says that its last sentence starts as "Alternatively" does.
	Option  string
	Instead bool
	// Forbids says that its last sentence says not to apply the edit.
	Forbids bool
}

// maxLeadIn is how many sentences above an edit may speak of it.
const maxLeadIn = 12

// Read returns what a passage says about the edit below it.
func (r *Reader) Read(passage string) (p Passage) {
	all := sentencesOf(passage)
	if r.started && len(all) > 0 && all[0].has("places") && !all[0].leadsIn() {
		all = all[1:] // "Save that as a.py." speaks of the code above it
	}
	r.started = true
	var places, asides []string
	for _, s := range all {
		r.enter(s)
		named, aside := s.files()
		places, asides = Join(named, places), Join(aside, asides)
	}
	p.Mentions = Join(places, asides)
	lead := leadIn(all[max(0, len(all)-maxLeadIn):])
	if len(lead) > 0 {
		p.read(lead)
	}
	if len(places) > 0 {
		p.Link = "" // words that turn to a file do not go on from the fence before
	}
	if n := len(all) - len(lead) - 1; n >= 0 && len(lead) > 0 && p.Stance == edit.Orders && all[n].Index == all[n+1].Index {
		p.goOnFrom(all[n])
	}
	if p.Stance != edit.Orders && slices.ContainsFunc(all, func(s *sentence) bool { return s.has("needless") }) {
		p.Stance = edit.Shows
	}
	for _, sec := range slices.Backward(r.sections) {
		if sec.offers && p.Stance != edit.Reports && p.Stance != edit.Shows {
			p.Stance = edit.Offers
		}
		if len(p.Files) == 0 {
			p.Files = sec.files
		}
		if p.Option == "" {
			p.Option = sec.option
		}
	}
	if r.offersChoice && p.Stance == edit.Orders {
		p.Stance = edit.Offers
	}
	p.Mentions = Join(p.Files, p.Mentions)
	return p
}

// goOnFrom lets an order continue the sentence before it: that may make it a suggestion, or give its file.
func (p *Passage) goOnFrom(s *sentence) {
	places, _ := s.files()
	switch {
	case s.hedges():
		p.Stance = edit.Offers
	case s.stance() == edit.Orders && len(p.Files) == 0 && len(places) == 1:
		p.Files = places
	}
}

// enter takes note of a sentence that speaks for all that follows it.
func (r *Reader) enter(s *sentence) {
	if h := s.find("choice"); h != nil && (h.end-h.start > 1 || s.leadsIn() && h.end == len(s.words)) && s.order() == nil {
		r.offersChoice = true
	}
	sec := section{level: s.Level, option: s.option()}
	if sec.option != "" && sec.level == 0 && !s.InList {
		sec.level = labelLevel
	}
	if sec.level == 0 {
		return
	}
	sec.offers = s.has("offers") && (sec.option != "" || s.plainWords() <= maxLabelWords)
	if sec.files, _ = s.files(); len(sec.files) > 2 {
		sec.files = nil
	}
	r.sections = append(slices.DeleteFunc(r.sections, func(other section) bool { return other.level >= sec.level }), sec)
}

// option returns the words with which the sentence numbers an option, or "".
func (s *sentence) option() (label string) {
	for _, h := range s.hits {
		if h.kind == "offers" && h.start == 0 && h.words[len(h.words)-1] == "#" {
			for _, w := range s.words[:h.end] {
				label += w.text + " "
			}
		}
	}
	return label
}

// leadIn returns the sentences that speak of the code below them, nearest first. The last one gives the stance, if any does.
// An order further up counts only across labels, the items of a list, and a few words on what the change is for.
func leadIn(all []*sentence) (lead []*sentence) {
	const maxBetween = 2
	between := 0
	for n, s := range slices.Backward(all) {
		stance := s.stance()
		isNearest := len(lead) == 0
		// The steps of a list describe the code, and what stands above the list introduces it.
		isStep := s.InList && !s.leadsIn() && n > 0 && (!isNearest || all[n-1].InList && all[n-1].Index != s.Index)
		isOnlyOrder := isStep && isNearest && stance == edit.Orders && all[n-1].leadsIn()
		switch {
		case isStep && !isOnlyOrder:
			s.isStep = true
		case stance != edit.Unknown:
			return append(lead, s)
		case s.Level > 0 && s.plainWords() > 0, s.leadsIn() && !s.isLabel():
			return append(lead, s)
		case !s.isLabel():
			if between++; between > maxBetween {
				return lead
			}
		}
		lead = append(lead, s)
	}
	return lead
}

// read fills in the claim from the sentences that lead in.
func (p *Passage) read(lead []*sentence) {
	nearest, main := lead[0], lead[len(lead)-1]
	if p.Link = nearest.link(); !main.isStep {
		p.Stance = main.stance()
	}
	// Only the nearest words say that code is no edit: those further up may speak of something else.
	if len(lead) > 1 && (p.Stance == edit.Shows || p.Stance == edit.Reports) {
		p.Stance = edit.Unknown
	}
	if p.Link == edit.Instead && p.Stance != edit.Offers {
		p.Stance = edit.Orders
	}
	for _, s := range lead {
		if s.isStep || s != main && !s.isLabel() {
			continue
		}
		s.noteVerbs(&p.Claim)
		s.notePlace(&p.Claim)
		s.noteLines(&p.Claim)
		if places, _ := s.files(); len(p.Files) == 0 {
			p.Files = Join(places)
		}
	}
	if p.Link != "" {
		p.Position, p.Anchor = "", ""
	}
	for _, w := range nearest.words[:min(len(nearest.words), 4*maxNames)] {
		if w.text != "" {
			p.Words = append(p.Words, w.text)
		} else if folder, ok := strings.CutSuffix(w.file, "/"); ok {
			p.Words = append(p.Words, strings.ToLower(path.Base(folder)))
		}
	}
	p.Forbids = nearest.has("forbids") && nearest.startsClause(nearest.find("forbids").start)
	p.Instead = p.Stance == edit.Offers && nearest.has("offers") && slices.ContainsFunc(nearest.hits, func(h hit) bool {
		return h.kind == "otherwise" && h.start == 0
	})
}

// Of returns what the words that come with a tool call say.
func Of(words string) *edit.Claim {
	c := new(edit.Claim)
	for _, s := range sentencesOf(words) {
		s.noteVerbs(c)
		s.notePlace(c)
	}
	c.Creates = false
	return c
}
