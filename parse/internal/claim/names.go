package claim

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
)

// maxNames bounds the files, and the names from the code, that are kept for one edit.
const maxNames = 8

// Join returns the names of some lists in their order, each once, and no more than a few.
func Join(lists ...[]string) (all []string) {
	for _, name := range slices.Concat(lists...) {
		if len(all) < maxNames && !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// files returns the files that the sentence gives as a place, and those that only serve as a source or a model.
func (s *sentence) files() (places, asides []string) {
	folder := s.folder()
	for i, w := range s.words {
		switch {
		case w.file == "" || strings.HasSuffix(w.file, "/"):
		case s.follows(i, "aside") || s.follows(i, "sibling") || s.isNegated(i):
			asides = append(asides, w.file)
		case folder == "./" && !strings.Contains(w.file, "/"):
			places = append(places, w.file, folder+w.file)
		case folder != "" && !strings.Contains(w.file, "/"):
			places = append(places, path.Join(folder, w.file))
			asides = append(asides, w.file)
		default:
			places = append(places, w.file)
		}
	}
	// A short line such as "my notes.txt" may be one name with spaces in it.
	whole := strings.Trim(s.Text, "#*: ")
	if last := s.words[len(s.words)-1].file; len(s.words) <= maxLabelWords && last != "" && strings.HasSuffix(whole, " "+last) {
		asides = append(asides, whole)
	}
	return places, asides
}

// folder returns the folder that the sentence puts its file in, as "in src/" and "next to src/a.go" do.
func (s *sentence) folder() string {
	for i, w := range s.words {
		if strings.HasSuffix(w.file, "/") && !s.follows(i, "aside") || strings.Contains(w.file, "/") && s.follows(i, "sibling") {
			return path.Dir(w.file) + "/"
		}
	}
	if s.has("root") {
		return "./"
	}
	return ""
}

// notePlace adds to a claim the position that the sentence gives, and the code that it names.
func (s *sentence) notePlace(c *edit.Claim) {
	anchor := s.notePosition(c)
	if h := s.find("import"); h != nil && anchor < 0 && (s.follows(h.start, "after") || s.has("after-back")) {
		c.Position = edit.AtStart // which is below the imports
	}
	for i, w := range s.words {
		const maxNameBytes = 80
		if w.code != "" && len(w.code) <= maxNameBytes && i != anchor && !s.follows(i, "aside") && !s.isNegated(i) {
			c.Names = Join(c.Names, []string{w.code})
		}
	}
}

// notePosition returns the index of the word that the code goes before or after, or -1.
func (s *sentence) notePosition(c *edit.Claim) (anchor int) {
	const reach = 4 // words
	isCode := func(w word) bool { return w.code != "" }
	for _, h := range s.hits {
		switch position := edit.Position(strings.TrimSuffix(string(h.kind), "-back")); h.kind {
		case "start", "end":
			c.Position = position
		case "before", "after":
			next := s.words[h.end:min(h.end+reach, len(s.words))]
			if n := slices.IndexFunc(next, isCode); n >= 0 && next[n].clause == s.words[h.start].clause {
				c.Position, c.Anchor = position, next[n].code
				return h.end + n
			}
			if s.endingAt(h.end+1, "article") != nil || len(next) > 0 && !s.startsClause(h.start) && !s.startsClause(h.end) && s.has("add") {
				c.Position = position
			}
		case "before-back", "after-back":
			for i := h.start - 1; i >= max(0, h.start-reach); i-- {
				if isCode(s.words[i]) {
					c.Position, c.Anchor = position, s.words[i].code
					return i
				}
			}
		}
	}
	return -1
}

// noteLines adds to a claim the range of "replace lines 2-5" or "change line 39 to".
func (s *sentence) noteLines(c *edit.Claim) {
	h := s.find("lines")
	if h == nil || !s.follows(h.start, "replace") && !s.follows(h.start, "change") {
		return
	}
	number := func(i int) int {
		if i >= len(s.words) {
			return 0
		}
		n, _ := strconv.Atoi(s.words[i].text) // any other word is 0
		return n
	}
	first, last := number(h.end), number(h.end+1)
	if last == 0 && number(h.end+2) > 0 {
		if s.endingAt(h.end+2, "up-to") == nil {
			return // "lines 2 and 5" is no range
		}
		last = number(h.end + 2)
	}
	if first > 0 {
		c.FirstLine, c.LastLine = first, max(first, last)
	}
}
