package claim

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/syntax"
)

// An Order is a change that a sentence orders by itself.
type Order struct {
	edit.Claim
	Text string
	// Definite says that it counts even beside edits in a taught format, where most such sentences only sum those up.
	Definite bool
}

// Orders returns the changes that a line orders. A sentence that ends in a colon or in its verb leads to code, and gives none.
func Orders(line string) (list []Order) {
	for _, s := range sentencesOf(line) {
		if h := s.find("file-change"); h != nil && h.start == 0 && h.end < len(s.words) && s.words[h.end].file != "" {
			o := Order{Text: strings.Trim(s.Text, "*"), Definite: true}
			o.Removes, o.Files = true, []string{s.words[h.end].file}
			list = append(list, o)
			continue
		}
		places, repeats := s.find("places"), s.has("same")
		isOrder := s.stance() == edit.Orders && s.order() != nil && s.order().orders && !s.has("self") || repeats && s.stance() != edit.Offers
		if s.leadsIn() || s.endingAt(len(s.words), "change") != nil || s.endingAt(len(s.words), "replace") != nil || s.Level > 0 || !isOrder && places == nil {
			continue
		}
		o := Order{Text: strings.Trim(s.Text, "*")}
		s.noteVerbs(&o.Claim)
		s.notePlace(&o.Claim)
		o.Files, _ = s.files()
		o.Files = slices.DeleteFunc(o.Files, func(name string) bool {
			return filekind.Ext(name) != "" && !filekind.KnownExt(name) && !filekind.Dotfile(name)
		})
		o.Adds = o.Adds || places != nil
		o.Imports = s.has("import") && !o.Removes && !o.Changes && len(o.Names) > 0
		takesSourceAway := (o.Removes || o.Moves) && len(o.Files) > 0 && len(o.Names) == 0 && (syntax.Of(o.Files[0]).General || filekind.Script(o.Files[0]))
		o.Definite = repeats || o.Imports || takesSourceAway || places != nil
		if len(o.Files)+len(o.Names) > 0 {
			list = append(list, o)
		}
	}
	return list
}

// Withdraws reports whether a line takes back an edit above it.
func Withdraws(line string) bool {
	// Most lines are ruled out at a glance.
	if !strings.Contains(line, "gnore ") && !strings.Contains(line, "isregard ") && !strings.Contains(line, "cratch ") && !strings.Contains(line, "忽略") {
		return false
	}
	for _, s := range sentencesOf(line) {
		if h := s.find("withdraws"); h != nil && s.opens(h.start) {
			return true
		}
	}
	return false
}
