package main

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"
)

// text is a JSON string that decodes quickly. Source code has an escape every few
// bytes, and the general decoder would take a quarter of a small job's time for it.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] != '"' || !utf8.Valid(data) {
		return json.Unmarshal(data, (*string)(t))
	}
	var b strings.Builder
	b.Grow(len(data))
	rest := data[1 : len(data)-1]
	for i := bytes.IndexByte(rest, '\\'); i >= 0; i = bytes.IndexByte(rest, '\\') {
		b.Write(rest[:i])
		switch c := rest[i+1]; c {
		case 'n':
			b.WriteByte('\n')
		case 't':
			b.WriteByte('\t')
		case 'r':
			b.WriteByte('\r')
		case '"', '\\', '/':
			b.WriteByte(c)
		case 'u':
			code, err := strconv.ParseUint(string(rest[i+2:i+6]), 16, 16)
			if err != nil || utf16.IsSurrogate(rune(code)) {
				return json.Unmarshal(data, (*string)(t))
			}
			b.WriteRune(rune(code))
			i += 4
		default:
			return json.Unmarshal(data, (*string)(t))
		}
		rest = rest[i+2:]
	}
	b.Write(rest)
	*t = text(b.String())
	return nil
}
