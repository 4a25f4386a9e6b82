// Package textenc turns bytes as people save them into text, and back.
package textenc

import (
	"bufio"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\ufeff"

// An Encoding is how a file stores its text. The zero value stores it as it is,
// which serves UTF-8 and every other superset of ASCII.
type Encoding struct {
	mark   string
	utf16  encoding.Encoding
	loneCR bool
}

// Sniff tells the encoding from the first three bytes. It knows UTF-16 with no
// mark only by an ASCII first character.
func Sniff(head string) Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch {
	case strings.HasPrefix(head, BOM):
		return Encoding{mark: BOM}
	case strings.HasPrefix(head, "\xff\xfe"):
		return Encoding{mark: "\xff\xfe", utf16: little}
	case strings.HasPrefix(head, "\xfe\xff"):
		return Encoding{mark: "\xfe\xff", utf16: big}
	case len(head) > 1 && head[0] != 0 && head[1] == 0:
		return Encoding{utf16: little}
	case len(head) > 1 && head[0] == 0 && head[1] != 0:
		return Encoding{utf16: big}
	}
	return Encoding{}
}

// Wide reports whether the encoding is UTF-16.
func (e Encoding) Wide() bool { return e.utf16 != nil }

// Plain reports whether the text and its bytes are the same.
func (e Encoding) Plain() bool { return e == Encoding{} }

// Decode returns the text of a file. It reports false for a binary file, and
// for one whose bytes Encode could not give back.
func Decode(data string) (text string, e Encoding, ok bool) {
	e = Sniff(data)
	text = e.decode(data)
	if e.Wide() && (e.mark == "" || e.Encode(text) != data) || strings.IndexByte(text, 0) >= 0 {
		return "", e, false
	}
	if !strings.Contains(text, "\n") && strings.Contains(text, "\r") {
		e.loneCR = true
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text, e, true
}

func (e Encoding) decode(data string) string {
	text := data[len(e.mark):]
	if e.Wide() {
		text, _ = e.utf16.NewDecoder().String(text) // it substitutes, and never fails
	}
	return text
}

// Encode returns the bytes that store text.
func (e Encoding) Encode(text string) string {
	if e.loneCR {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if e.Wide() {
		text, _ = e.utf16.NewEncoder().String(text) // it substitutes, and never fails
	}
	return e.mark + text
}

// Input returns the text of a reply, with no mark, and with LF if its lines end in CR alone.
func Input(data string) string {
	text := Sniff(data).decode(data)
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

// NewReader is Input for a stream, whose lines must end in LF or CRLF. It reads the first three bytes at once.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(len(BOM))
	e := Sniff(string(head))
	_, _ = buffered.Discard(len(e.mark)) // these bytes are in the buffer
	r = buffered
	if err != nil {
		r = io.MultiReader(io.LimitReader(buffered, int64(buffered.Buffered())), failing{err})
	}
	if e.Wide() {
		return transform.NewReader(r, e.utf16.NewDecoder())
	}
	return r
}

// failing hands on the error that Peek took from the stream.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }
