package hint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/place"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
)

// Notes on edits to whole files, for the report's list of corrections.
const (
	SameAsFile    = "its new text is what the file has, so it changes nothing"
	SameContent   = "the file is already there with this content, so it changes nothing"
	SamePath      = "it leads the file to its own path, so it changes nothing"
	SameMode      = "the file has that mode already, so it changes nothing"
	LooseDeletion = "its lines differ from the file's only in spacing or look-alike characters"
)

// OtherPath is the note for an edit whose file the tree has settled.
func OtherPath(name, path string) string { return name + " taken to mean " + path }

// Note says why a result changes nothing, or what was repaired for it. It returns "" if there is nothing to say.
func Note(result *place.Result) (note string, kinds []edit.RepairKind) {
	switch result.NoChange {
	case place.SameText:
		return "its new text equals its old text, so it changes nothing", []edit.RepairKind{edit.RepairNoChange}
	case place.AlreadyThere:
		return "its new text is already there, so it changes nothing", []edit.RepairKind{edit.RepairNoChange}
	case place.Repeated:
		return fmt.Sprintf("it repeats edits[%d], so it changes nothing", result.Repeats), []edit.RepairKind{edit.RepairNoChange}
	}
	r := result.Repairs
	if r == (match.Repairs{}) {
		return "", nil
	}
	var notes []string
	for _, repair := range [...]struct {
		made bool
		kind edit.RepairKind
		note string
	}{
		{r.Numbers, edit.RepairLineNumbers, "line numbers removed"},
		{r.Unsigned, edit.RepairSigns, "context lines taken to have no sign"},
		{r.SpacedSigns, edit.RepairSigns, "the space after each sign removed"},
		{r.InsetSigns, edit.RepairSigns, "each sign taken to stand for a space"},
		{r.Space, edit.RepairSpacing, "trailing white space ignored"},
		{r.Blanks, edit.RepairSpacing, "blank lines taken as the file has them"},
		{r.LookAlikes, edit.RepairLookAlikes, "typographic quotes, dashes or spaces matched with their plain forms"},
		{r.Indent != match.Reindent{}, edit.RepairIndent, reindented(r.Indent)},
		{r.Part, edit.RepairPartOfLine, "matched part of a line, and kept the rest of it"},
	} {
		if repair.made {
			notes, kinds = append(notes, repair.note), append(kinds, repair.kind)
		}
	}
	return strings.Join(notes, "; "), slices.Compact(kinds)
}

func reindented(r match.Reindent) string {
	switch {
	case r.Lines == match.NoNewLines:
		return "matched at another indentation; the new text is indented like the file already"
	case r.Lines == match.FirstNewLine:
		return "only the first new line re-indented, as the others are indented like the file already"
	case r.ToTabs:
		return "re-indented with the file's tabs"
	case r.ToSpaces:
		return "re-indented with the file's spaces"
	case r.Cut != "":
		return "re-indented by " + indentAmount(r.Cut) + " less"
	}
	return "re-indented by " + indentAmount(r.Add)
}

func indentAmount(indent string) string {
	unit, tabs := "space", strings.Count(indent, "\t")
	if tabs == len(indent) {
		unit = "tab"
	} else if tabs > 0 {
		return phrase.Count(tabs, "tab") + " and " + phrase.Count(len(indent)-tabs, "space")
	}
	if len(indent) == 1 {
		return "one " + unit
	}
	return phrase.Count(len(indent), unit)
}
