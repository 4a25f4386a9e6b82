package parse

import (
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/applypatch"
	"github.com/editblock/editblock/formats/searchreplace"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/formats/udiff"
)

// Formats returns the built-in formats.
func Formats() []formats.Format {
	return []formats.Format{
		searchreplace.Format{},
		udiff.Format{},
		shown.WholeFile{},
		applypatch.Format{},
		toolcall.Format{},
		shown.Snippet{},
	}
}
