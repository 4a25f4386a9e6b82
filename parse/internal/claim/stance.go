package claim

import (
	"slices"

	"github.com/editblock/editblock/edit"
)

// maxLabelWords is how long a sentence may be and still only label what follows.
const maxLabelWords = 4

// order returns the first verb that orders a change, or nil.
func (s *sentence) order() *hit {
	for n := range s.hits {
		h := &s.hits[n]
		// Some verbs are also nouns, or tell what code does. They order only with an object right after them.
		isOrder := h.orders && h.kind != "reports" || h.kind == "does" && s.hasObjectAt(h.end)
		if isOrder && s.opens(h.start) && !s.isNegated(h.start) {
			return h
		}
	}
	return nil
}

func (s *sentence) hasObjectAt(i int) bool {
	return i < len(s.words) && !s.startsClause(i) && (s.words[i].code != "" || s.endingAt(i+1, "article") != nil)
}

// presentation returns the words that present changed code, as in "Here is the updated file" and "It becomes", or nil.
func (s *sentence) presentation() *hit {
	if h := s.find("becomes"); h != nil && !s.has("reports") && !s.isNegated(h.start) && h.end+3 >= len(s.words) {
		return h
	}
	if h := s.find("needs"); h != nil && !s.isNegated(h.start) {
		return h
	}
	if s.isLabel() {
		return s.find("presents")
	}
	return nil
}

// isLabel reports whether the sentence only points at what follows.
func (s *sentence) isLabel() bool {
	return s.plainWords() <= maxLabelWords || slices.ContainsFunc(s.hits, func(h hit) bool {
		return h.kind == "label" && (h.start == 0 || h.end-h.start > 1)
	})
}

// stance returns what the sentence by itself says of the code below it.
func (s *sentence) stance() edit.Stance {
	order := s.order()
	if order == nil {
		order = s.presentation()
	}
	isConditional := slices.ContainsFunc(s.hits, func(h hit) bool {
		return h.kind == "condition" && s.startsClause(h.start) && (h.start == 0 || order != nil && h.start < order.start)
	})
	isLater := func(h *hit) bool {
		return h != nil && (order == nil || s.words[h.start].clause > s.words[order.start].clause)
	}
	reports := s.find("reports")
	switch {
	case isLater(reports) && (s.plainWords() <= maxLabelWords || reports.end+2 >= len(s.words) || reports.orders && s.opens(reports.start)):
		return edit.Reports
	case s.has("offers"), isConditional, s.stop == '?', s.stop == '？':
		return edit.Offers
	case s.is("old"), isLater(s.find("shows")):
		return edit.Shows
	case order != nil:
		return edit.Orders
	case s.has("future") && !s.isLabel() && !s.has("self", "does") && !s.speaksOfChange():
		return edit.Shows // what the program will do
	}
	return edit.Unknown
}

// noteVerbs adds to a claim what the sentence says is done.
func (s *sentence) noteVerbs(c *edit.Claim) {
	for _, h := range s.hits {
		switch {
		case s.isNegated(h.start):
		case h.kind == "add":
			c.Adds = true
		case h.kind == "change":
			c.Changes = true
		case h.kind == "replace":
			c.Replaces = true
		case h.kind == "remove":
			c.Removes = true
		case h.kind == "move":
			c.Moves = true
		case h.kind == "create":
			c.Creates = true
		}
	}
	// "Change it to:" is as strong as "replace".
	if last := len(s.words); c.Changes && !c.Adds && s.endingAt(last, "instead") != nil {
		c.Replaces = true
	}
	// "Add a .dockerignore" makes a file.
	for i, w := range s.words {
		if w.file != "" && i > 1 && s.words[i-1].text == "a" && s.follows(i, "add") {
			c.Creates = true
		}
	}
}

// link returns how the sentence ties the code below it to the fence above it.
func (s *sentence) link() edit.Position {
	switch {
	case s.is("instead"), s.has("replaces-it") && s.order() != nil:
		return edit.Instead
	case s.has("below"):
		return edit.After
	case s.has("above"):
		return edit.Before
	}
	return ""
}

// hedges reports whether the sentence only suggests a change, so that an order right after it is a suggestion too.
func (s *sentence) hedges() bool {
	return s.stance() == edit.Offers && s.speaksOfChange()
}

func (s *sentence) speaksOfChange() bool { return s.has("add", "change", "replace", "remove") }
