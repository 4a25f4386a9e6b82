package worktree

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/textenc"
)

// CheckEncoding refuses a change that would leave a text with two encodings, or with a character that its own lacks.
func (c Change) CheckEncoding() error {
	f := c.File
	if !f.IsText() {
		return nil
	}
	before := f.Data // what it was made or moved with
	if f.origin == f {
		before = f.Was.Data
	}
	switch {
	case f.Encoding.Converts() && f.Encoding.Holds(f.Doc.String()):
	case f.Encoding.Converts() && utf8.ValidString(f.Doc.String()):
		return miss.NotInEncoding
	case f.Encoding.Converts(), utf8.ValidString(before) && !utf8.ValidString(c.New.Data):
		return miss.WritesLegacy
	case !utf8.ValidString(before) && countMultibyte(c.New.Data) > countMultibyte(before):
		return miss.NeedsEncoding
	}
	return nil
}

// CannotHave reports whether some lines go beyond ASCII, while the file's own such characters are in an unknown encoding.
func (c *Content) CannotHave(text []string) bool {
	return countMultibyte(strings.Join(text, "")) > 0 && !utf8.ValidString(c.Doc.String())
}

// countMultibyte counts the characters beyond ASCII that are stored as UTF-8.
func countMultibyte(text string) (count int) {
	for i, r := range text {
		if r >= utf8.RuneSelf && (r != utf8.RuneError || strings.HasPrefix(text[i:], "\ufffd")) {
			count++
		}
	}
	return count
}

// CheckNotebook refuses a change that would leave a notebook, or make one, that no program can open.
func (c Change) CheckNotebook() error {
	if filekind.Ext(c.Path) != "ipynb" || !c.New.Exists || c.New.Data == c.Old.Data || isNotebook(c.New.Data) {
		return nil
	}
	if c.Old.Data != "" && !isNotebook(c.Old.Data) {
		return nil // the edit may be one step in mending it
	}
	return miss.NotANotebook
}

func isNotebook(data string) bool {
	var notebook struct{ Cells, Worksheets []struct{} }
	err := json.Unmarshal([]byte(textenc.Input(data)), &notebook)
	return err == nil && (notebook.Cells != nil || notebook.Worksheets != nil)
}
