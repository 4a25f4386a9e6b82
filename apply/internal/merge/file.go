package merge

import (
	"strconv"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// A File is the outline of a file, indexed for any number of requests.
type File struct {
	*syntax.Outline
	owners         []int
	byCode, byName map[string][]int
	style          style
}

// NewFile indexes the lines of the file called name.
func NewFile(name string, text []string) *File {
	o := syntax.Read(syntax.Of(name), text)
	f := &File{
		Outline: o, owners: o.Owners(), style: styleOf(o),
		byCode: make(map[string][]int, len(text)), byName: make(map[string][]int),
	}
	for j := range o.Lines {
		l := &o.Lines[j]
		if l.Kind != syntax.BlankLine {
			key := f.codeKey(l)
			f.byCode[key] = append(f.byCode[key], j)
		}
		if l.Name != "" {
			f.byName[l.Name] = append(f.byName[l.Name], j)
		}
	}
	return f
}

// Has reports whether the file has a line, its indentation and a comment at its end aside.
func (f *File) Has(l *syntax.Line) bool { return len(f.like(l)) > 0 }

// Declares returns the lines that declare a name.
func (f *File) Declares(name string) []int { return f.byName[name] }

// like returns the lines with the code of l. A piece may start inside a string, and so be read otherwise than the file.
func (f *File) like(l *syntax.Line) []int {
	if found := f.byCode[f.codeKey(l)]; found != nil {
		return found
	}
	return f.byCode[f.Lang.Key(l.Text)]
}

func (f *File) codeKey(l *syntax.Line) string {
	if l.Kind == syntax.CommentLine {
		return l.Text
	}
	return f.Lang.Key(l.Code)
}

// comparable is equal for two lines that differ at most in how their white space is spelled.
func (f *File) comparable(line string) string {
	text := lines.Trim(line)
	if text == "" {
		return ""
	}
	return strconv.Itoa(syntax.Columns(line)) + " " + f.Lang.Key(text)
}
