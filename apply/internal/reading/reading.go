// Package reading makes the candidates for code that a reply shows: each thing that it may
// do to each file that it may be for. It judges none of them.
package reading

import (
	"iter"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// Code is what a reply shows, with what it says about it.
type Code struct {
	Lines []string
	// Label is a first line that only names the file, and is not among Lines. It is content if the file has it.
	Label string
	// Rows are the code as a hunk, if it is a diff or has markers. OnlyHunk says that it can be nothing else.
	Rows     []edit.Line
	OnlyHunk bool
	// InDiff says that its fence calls it a diff.
	InDiff bool
	// Quoted is the code of the fence before, if that quotes a file.
	Quoted []string
	Claim  edit.Claim
	// Called says that a tool call gives the code, whose contract lets lines go that it leaves out.
	Called bool
	// NoWhole and NoPart rule those readings out.
	NoWhole, NoPart bool
}

// A File is one that the code may be for.
type File struct {
	Path string
	// Doc is nil if there is no such file yet.
	Doc *match.Doc
	Tie Tie
	// Offset is how many lines of the file stand above Doc, if that is only a window on it.
	Offset int

	lines []string
	index *merge.File
}

// A Tie is what speaks for a file.
type Tie uint8

// The ties, strongest first.
const (
	Given     Tie = iota // the structure of the reply gives its path
	Named                // the words that lead in do
	Carried              // the edit before was to it
	Mentioned            // other words name it, or a search has found it
	Guessed              // the path that is given may as well mean another
	Stray                // the path that is given very likely means another
)

// Lines returns the lines of the file.
func (f *File) Lines() []string {
	if f.lines == nil && f.Doc != nil {
		f.lines = f.Doc.Bare(0, f.Doc.Len())
	}
	return f.lines
}

// Index returns the outline of the file.
func (f *File) Index() *merge.File {
	if f.index == nil {
		f.index = merge.NewFile(f.Path, f.Lines())
	}
	return f.index
}

// Has reports whether the file has a line, its indentation aside.
func (f *File) Has(line string) bool { return f.Doc != nil && f.Doc.Has(line) }

// A Kind is a way to read code.
type Kind uint8

// The kinds.
const (
	New    Kind = iota // it is all of a file that is missing or empty
	Whole              // it is all of its file
	Part               // it is merged into its file
	Quoted             // it changes lines that the reply quotes, as a hunk or a pair
)

// A Candidate is one thing that the code may do. With no changes, it is no edit.
type Candidate struct {
	Kind Kind
	File *File
	merge.Result
	// Behind says that another candidate shares clearly more with its file.
	Behind bool
	// Remarks says that a comment in the code says in words that it leaves some out.
	Remarks bool
	// Assumes says that it rests on a guess: that a plain comment stands for code, that the code is
	// the other half of a quotation, or that a hunk which does not fit is to be merged.
	Assumes bool
	// Numbered says that only line numbers place it.
	Numbered bool
	// Noted says that it leaves out a note to the reader.
	Noted bool
	// Signed says that signs tell its new lines.
	Signed bool
	// Removes are the lines that the reply marks for removal.
	Removes []string

	text    []string
	outline *syntax.Outline
}

// Tiers yields the candidates in groups. A later group is only needed if no earlier one has a flawless candidate.
func Tiers(code *Code, files []*File) iter.Seq[[]*Candidate] {
	generators := [...]func(*Code, *File) []*Candidate{quoted, whole, parts, members}
	return func(yield func([]*Candidate) bool) {
		for _, generate := range generators {
			var tier []*Candidate
			for _, f := range files {
				tier = append(tier, generate(code, f)...)
			}
			markWeakerFiles(tier)
			if !yield(tier) {
				return
			}
		}
	}
}

// markWeakerFiles marks the candidates of a file that shares less than half as much with the code as another does.
func markWeakerFiles(tier []*Candidate) {
	best, byFile := 0.0, make(map[*File]float64)
	for _, c := range tier {
		best, byFile[c.File] = max(best, c.Score), max(byFile[c.File], c.Score)
	}
	for _, c := range tier {
		c.Behind = c.Behind || 2*byFile[c.File] < best && c.File.Tie > Named && c.File.Doc != nil
	}
}

// Text returns the lines that the candidate leaves in its file.
func (c *Candidate) Text() []string {
	if c.text != nil {
		return c.text
	}
	old, done := c.File.Lines(), 0
	var touched []int
	c.text = make([]string, 0, len(old))
	for _, change := range c.Changes {
		c.text = append(c.text, old[done:change.Start]...)
		for n := -1; n < len(change.Lines); n++ {
			touched = append(touched, len(c.text)+n)
		}
		c.text, done = append(c.text, change.Lines...), change.End
	}
	c.text = append(c.text, old[done:]...)
	if c.Kind == Part && syntax.Of(c.File.Path).Commas {
		for _, n := range touched {
			fixComma(c.text, n)
		}
	}
	return c.text
}

// Outline returns the outline of Text.
func (c *Candidate) Outline() *syntax.Outline {
	if c.outline == nil {
		c.outline = syntax.Read(syntax.Of(c.File.Path), c.Text())
	}
	return c.outline
}

// Rows returns the change as a hunk whose old lines stand at start.
func (c *Candidate) Rows() (start int, rows []edit.Line) {
	rows = match.Patch{Old: c.File.Lines(), New: c.Text()}.Rows()
	for len(rows) > 0 && rows[len(rows)-1].Op == edit.Keep {
		rows = rows[:len(rows)-1]
	}
	start = max(0, slices.IndexFunc(rows, func(row edit.Line) bool { return row.Op != edit.Keep }))
	return start, rows[start:]
}

// fixComma gives the last line of JSON with text, from n upward, a comma just if a further member follows.
func fixComma(text []string, n int) {
	for n >= 0 && lines.Blank(text[n]) {
		n--
	}
	next := slices.IndexFunc(text[n+1:], func(line string) bool { return !lines.Blank(line) })
	if n < 0 || next < 0 {
		return
	}
	line := strings.TrimSuffix(lines.TrimRight(text[n]), ",")
	if strings.ContainsAny(line[max(0, len(line)-1):], "{[:/") || strings.Contains(line, " //") || lines.HasAnyPrefix(lines.Trim(line), "//") {
		return
	}
	if text[n] = line; !lines.HasAnyPrefix(lines.Trim(text[n+1+next]), "}", "]") {
		text[n] += ","
	}
}

// HasFolder reports whether the path of the file is more than a bare name.
func (f *File) HasFolder() bool { return strings.Contains(f.Path, "/") }
