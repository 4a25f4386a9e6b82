// Package render words reports for terminals, programs and CI systems. Text from
// a reply or a file never leaves it as a control character or as markup.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/editblock/editblock/internal/phrase"
)

// JSON returns value as one line.
func JSON[T any](value T) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return JSON(struct {
			Error string `json:"error"`
		}{err.Error()})
	}
	return escapeControls(line.Bytes())
}

// escapeControls escapes what JSON itself lets stand: DEL, the C1 controls and the
// direction overrides. In UTF-8 these start with the bytes 0x7f, 0xc2 and 0xe2.
func escapeControls(data []byte) []byte {
	if bytes.IndexByte(data, 0x7f) < 0 && bytes.IndexByte(data, 0xc2) < 0 && bytes.IndexByte(data, 0xe2) < 0 {
		return data
	}
	var clean []byte
	copied := 0
	for i, c := range data {
		if c != 0x7f && c != 0xc2 && c != 0xe2 {
			continue
		}
		r, size := utf8.DecodeRune(data[i:])
		if phrase.Control(r) {
			clean, copied = fmt.Appendf(append(clean, data[copied:i]...), `\u%04x`, r), i+size
		}
	}
	if clean == nil {
		return data
	}
	return append(clean, data[copied:]...)
}
