// Package textenc turns bytes as people save them into text, and back.
package textenc

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/editblock/editblock/internal/lines"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\ufeff"

// An Encoding is how a file stores its text. The zero value stores it as it is,
// which serves UTF-8 and every other superset of ASCII.
type Encoding struct {
	mark   string            // the byte order mark, as stored
	codec  encoding.Encoding // nil unless the mark is one of UTF-16, or the caller has named it
	loneCR bool              // lines end in CR alone
}

// encodingOf reads the byte order mark, which a file must get back when it is written.
func encodingOf(data string) Encoding {
	switch {
	case strings.HasPrefix(data, BOM):
		return Encoding{mark: BOM}
	case strings.HasPrefix(data, "\xff\xfe"):
		return Encoding{mark: "\xff\xfe", codec: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case strings.HasPrefix(data, "\xfe\xff"):
		return Encoding{mark: "\xfe\xff", codec: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	}
	return Encoding{}
}

// Converts reports whether the text is stored in another encoding than UTF-8.
func (e Encoding) Converts() bool { return e.codec != nil }

// Holds reports whether an encoding that converts can store text.
func (e Encoding) Holds(text string) bool {
	_, err := e.codec.NewEncoder().String(text)
	return err == nil && utf8.ValidString(text)
}

// Plain reports whether the text and its bytes are the same.
func (e Encoding) Plain() bool { return e == Encoding{} }

// Decode returns the text of a file. It reports false for a binary file, and
// for one whose bytes Encode could not give back.
func Decode(data string) (text string, e Encoding, ok bool) { return decode(data, encodingOf(data)) }

// DecodeAs is Decode with the encoding that a file has if it is not UTF-8, and has no mark.
// That may be nil. A file that it does not fit keeps its bytes.
func DecodeAs(data string, named encoding.Encoding) (text string, e Encoding, ok bool) {
	if named != nil && encodingOf(data).Plain() && !utf8.ValidString(data) {
		if text, e, ok = decode(data, Encoding{codec: named}); ok {
			return text, e, true
		}
	}
	return Decode(data)
}

func decode(data string, e Encoding) (string, Encoding, bool) {
	text := data[len(e.mark):]
	if e.Converts() {
		text, _ = e.codec.NewDecoder().String(text) // it substitutes, and never fails
	}
	if strings.IndexByte(text, 0) >= 0 || e.Converts() && e.Encode(text) != data {
		return "", e, false
	}
	converted := lines.CRToLF(text)
	e.loneCR = converted != text
	return converted, e, true
}

// Encode returns the bytes that store text.
func (e Encoding) Encode(text string) string {
	if e.loneCR {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\r"), "\n", "\r")
	}
	if e.Converts() {
		text, _ = encoding.ReplaceUnsupported(e.codec.NewEncoder()).String(text) // it substitutes, and never fails
	}
	return e.mark + text
}
