// Package edit is the vocabulary that parsing and applying share: an [Edit] is
// one change as a reply states it, and a [Conflict] says why one is refused.
package edit

import "strconv"

// Type says what an edit does, and so which fields of [Edit] it uses.
type Type string

// The types of edit.
const (
	// Replace puts New in the place of Old. Both are whole lines, placed with
	// repairs, unless the edit is Literal.
	Replace Type = "replace"
	// Hunk applies Lines, one hunk of a diff.
	Hunk Type = "hunk"
	// LineRange puts New in the place of StartLine to EndLine. With EndLine
	// one less than StartLine, it inserts before StartLine.
	LineRange Type = "line-range"
	// Regex puts the template New in the place of the Java pattern Old.
	Regex Type = "regex"
	// Write makes New the whole content of a file, which need not exist.
	Write Type = "write"
	// Create makes a file that holds New, where there is none.
	Create Type = "create"
	// Append adds New at the end of a file, which need not exist.
	Append Type = "append"
	// Snippet merges New, code that shows only part of a file, into that file.
	Snippet Type = "snippet"
	// Delete removes a file. With a Section, Old must be all that it holds.
	Delete Type = "delete"
	// Rename moves a file to NewPath.
	Rename Type = "rename"
	// Copy copies a file to NewPath.
	Copy Type = "copy"
	// Mode sets or clears a file's execute bits, as Executable says.
	Mode Type = "mode"
	// Told stands for a change that the reply orders in words, and gives no code for.
	// Prose has the words. It changes nothing, and is asked about unless another edit makes that change.
	Told Type = "told"
	// Broken stands for an edit that could not be read, and carries its
	// Conflict. It stays in the list so that no later stage can overlook it.
	Broken Type = "broken"
)

// An Edit is one change to one file. It is plain data.
type Edit struct {
	Type Type `json:"type"`
	// Format names the syntax that the edit was written in.
	Format string `json:"format"`
	// ReplyLine is where the edit starts in the reply, counted from 1.
	ReplyLine int `json:"replyLine"`
	// Path is the file, with slashes, or "" if the reply names none.
	Path    string `json:"file"`
	NewPath string `json:"newFile,omitempty"`

	Old   string `json:"old,omitempty"`
	New   string `json:"new,omitempty"`
	Lines []Line `json:"lines,omitempty"`

	// Prose is what the reply says about this edit in words, such as the
	// sentence above its fence. It is there to be shown: the applier goes by Claim.
	Prose string `json:"prose,omitempty"`
	// Claim is what the parser has understood of Prose. It may be nil.
	Claim *Claim `json:"claim,omitempty"`
	// Correction says what was changed in reading the edit, such as a code
	// fence taken off its text. The report lists it.
	Correction string `json:"correction,omitempty"`

	// StartLine and EndLine count from 1. For Replace and Hunk, StartLine is
	// where the reply says the old text is, or 0: evidence, not an address.
	StartLine int `json:"startLine,omitempty"`
	EndLine   int `json:"endLine,omitempty"`
	// Anchors are the starts of lines, in file order, that a hunk comes after.
	Anchors []string `json:"anchors,omitempty"`
	// WeakAnchor says that Anchors only names the construct around the hunk,
	// as the text after a diff's "@@ … @@" does.
	WeakAnchor bool `json:"weakAnchor,omitempty"`
	// AtEnd says that a hunk touches the end of the file.
	AtEnd bool `json:"atEnd,omitempty"`

	// Literal asks for the bytes as given: no repairs, and no test for
	// left-out code except in a whole file.
	Literal bool `json:"literal,omitempty"`
	// Recorded says that a log shows a tool to have made this edit. So its path
	// stands, and its new text leaves nothing out.
	Recorded bool `json:"recorded,omitempty"`
	// Correctable allows the corrections of the batch tool: flush-left lines
	// take the indentation of their range, ranges may run bottom-up, and text
	// that is there already is not written twice.
	Correctable bool `json:"correctable,omitempty"`
	// AtOnce says that the old text is sought in the file as the edit's call found
	// it: what other edits on its reply line have written is no match.
	AtOnce     bool `json:"atOnce,omitempty"`
	Executable bool `json:"executable,omitempty"`
	// Count is how often a Literal or Regex edit expects its old text.
	Count Count `json:"count,omitempty"`

	// Hash, if set, is the SHA-256 that the file must have before the reply.
	Hash string `json:"hash,omitempty"`

	// Section is shared by the edits under one file header of a diff.
	Section *Section `json:"section,omitempty"`
	// Doubt holds what only the files can settle. It is usually nil.
	Doubt *Doubt `json:"doubt,omitempty"`
	// Conflict is set for a Broken edit.
	Conflict *Conflict `json:"conflict,omitempty"`
}

// Count is an exact number of occurrences, or one of the constants.
type Count int

// The counts that are not numbers.
const (
	Unique Count = 0  // exactly one, where overlapping matches count
	All    Count = -1 // every one, and at least one
	First  Count = -2 // the first of any number
)

// Op says what a hunk does with a line.
type Op string

// The operations on a line, spelled as in a diff.
const (
	Keep   Op = " "
	Remove Op = "-"
	Add    Op = "+"
)

// A Line is one line of a hunk. Text has its line ending, unless the diff says
// that the file ends without one.
type Line struct {
	Op   Op     `json:"op"`
	Text string `json:"text"`
}

// A Section is the part of a diff that concerns one file. Its hunks are
// numbered against the same content, and their order is evidence.
type Section struct {
	// Diff is the reply line at which the whole diff starts. A copy takes its
	// source as it was before that diff.
	Diff int `json:"diff"`
	// Line is the reply line of the file's header. It tells two sections of one
	// diff apart, since sections are compared by value.
	Line int `json:"line,omitempty"`
	// Blob is git's hash, perhaps shortened, of the file before the change, or
	// after it if the file is new.
	Blob string `json:"blob,omitempty"`
	// Tree is the folder that the diff compared. Paths are below it if the
	// root has such a folder, and else below the root.
	Tree string `json:"tree,omitempty"`
}

// A Call is a tool call as a model made it.
type Call struct {
	Name string
	// Arguments is a JSON object, or the raw input of a tool that takes text.
	Arguments string
}

// Ignored is a part of a reply that looks like an edit and is not applied.
type Ignored struct {
	ReplyLine int    `json:"replyLine"`
	Reason    string `json:"reason"`
	// Unplaced marks a code block that is no command or output, and so may be an
	// edit that found no file. A strict run refuses the reply for it.
	Unplaced bool `json:"unplaced,omitempty"`
}

// A Diagnostic is an error that a check found. Line and Column count from 1,
// and are 0 when unknown.
type Diagnostic struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// String returns "file:line:column: message", without the parts that are unknown.
func (d Diagnostic) String() string {
	place := d.File
	for _, n := range [...]int{d.Line, d.Column} {
		if n > 0 {
			place += ":" + strconv.Itoa(n)
		}
	}
	if place == "" {
		return d.Message
	}
	return place + ": " + d.Message
}
