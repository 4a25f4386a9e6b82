package edit

// A Repair is what one of a report's "corrected" sentences says, as data that can be counted.
type Repair struct {
	// Edit is the index among the reply's edits, from 0, or -1 if the repair is about a whole file.
	Edit int        `json:"edit"`
	Kind RepairKind `json:"kind"`
}

// RepairKind classifies a repair.
type RepairKind string

// The kinds of repair.
const (
	RepairIndent      RepairKind = "indent"       // the text stands at another depth, or has tabs for spaces
	RepairSpacing     RepairKind = "spacing"      // blank lines or trailing white space differ
	RepairLookAlikes  RepairKind = "look-alikes"  // typographic quotes, dashes or spaces differ
	RepairLineNumbers RepairKind = "line-numbers" // the lines came with their numbers
	RepairSigns       RepairKind = "signs"        // a hunk's signs are not where a diff has them
	RepairPartOfLine  RepairKind = "part-of-line" // the old text starts or ends inside a line
	RepairPath        RepairKind = "path"         // the path was taken to mean another
	RepairReading     RepairKind = "reading"      // the edit has a Correction
	RepairSnippet     RepairKind = "snippet"      // code that leaves lines out was merged
	RepairOrder       RepairKind = "order"        // a file's line ranges ran bottom-up
	RepairDuplicate   RepairKind = "duplicate"    // a declaration that the file has already was left out
	RepairByHand      RepairKind = "by-hand"      // an answer placed the code
	RepairBase        RepairKind = "base"         // the file was merged with its changes since the base
	RepairNoChange    RepairKind = "no-change"    // there was nothing to write
)
