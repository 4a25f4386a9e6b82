package worktree

import (
	"cmp"
	"io/fs"

	"golang.org/x/text/encoding"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/internal/textenc"
)

// A File is one path of the root.
type File struct {
	// Path is relative to the root, with slashes, and with no link in it.
	Path string
	// Was is what the path held when it was read.
	Was journal.State
	// Content is nil while there is no file. Hard links share one.
	*Content
	// LastEdit is the index of the last edit that changed the file, or -1.
	LastEdit int
	// Name is how the last edit that came to the file spelled its path.
	Name string
	// Private says that one of its names is that of a file which holds credentials.
	Private bool

	info     fs.FileInfo
	hash     string // of Was, once it is needed
	readErr  error
	loaded   bool
	searched bool
}

// A Content is the inside of a file, which goes with it when it is renamed.
type Content struct {
	// State has the bytes from which Doc was made.
	journal.State
	// Doc is the text, or nil for a binary file.
	Doc      *match.Doc
	Encoding textenc.Encoding
	// Size follows the number of bytes as edits change the text.
	Size int
	// DefaultMode says that the mode is a new file's, and so subject to the umask.
	DefaultMode bool
	// origin is the file that held it when it was read, or nil.
	origin *File
	// legacy is its encoding if it is not UTF-8, or nil.
	legacy encoding.Encoding
}

// NewContent returns the content of a new file.
func NewContent(data string) *Content {
	c := &Content{State: journal.State{Exists: true, Mode: 0o666, User: -1, Group: -1}, DefaultMode: true}
	c.Set(data)
	return c
}

// Set starts the content anew from its bytes.
func (c *Content) Set(data string) {
	c.Data, c.Size, c.Doc = data, len(data), nil
	if text, stored, ok := textenc.DecodeAs(data, c.legacy); ok {
		c.Doc, c.Encoding = match.New(text), stored
	}
}

// Bytes returns what would be written.
func (c *Content) Bytes() string {
	if c.Doc == nil {
		return c.Data
	}
	return c.Encoding.Encode(c.Doc.String())
}

// Copy returns the content of a copy of the file.
func (c *Content) Copy() *Content {
	other := NewContent("")
	other.legacy = c.legacy
	other.Set(c.Bytes())
	other.Mode, other.DefaultMode = c.Mode.Perm()|0o200, c.DefaultMode
	return other
}

// AsRead returns a file with the text that f had before the reply changed it. A binary one has a line that says so.
func (f *File) AsRead() *File {
	was := &Content{legacy: f.legacy}
	if was.Set(cmp.Or(f.Was.Data, f.Data)); was.Doc == nil {
		was.Set("(binary)\n")
	}
	return &File{Path: f.Path, Private: f.Private, Content: was}
}

// OldHash returns the SHA-256 of the file as it was read, or "" if there was none.
func (f *File) OldHash() string {
	if f.hash == "" && f.Was.Exists {
		f.hash = journal.Hash(f.Was.Data)
	}
	return f.hash
}

// CheckExists refuses a file that is not there.
func (f *File) CheckExists() error {
	switch {
	case f.Content != nil:
		return nil
	case f.info != nil && f.info.IsDir():
		return miss.IsFolder
	}
	return miss.NoSuchFile{}
}

// CheckText refuses a file that is not there, or is binary.
func (f *File) CheckText() error {
	if err := f.CheckExists(); err != nil {
		return err
	}
	if f.Doc == nil {
		return miss.IsBinary
	}
	return nil
}

// IsText reports whether the file is there, and is text.
func (f *File) IsText() bool { return f.Content != nil && f.Doc != nil }
