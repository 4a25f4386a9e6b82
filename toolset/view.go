package toolset

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// pageBytes is about how much one answer of view holds: some 16,000 tokens,
// which is below what MCP clients take from a tool.
const pageBytes = 64 << 10

// answerView shows the lines of a file or the names in a folder.
func (c *call) answerView() Answer {
	if c.Err != nil {
		return explain(c.Err, nil)
	}
	root, opts := c.editor.Root, c.editor.Options.Plan
	rows, err := root.ReadDir(c.Path, opts)
	unit, isFile := "name", err != nil
	if isFile {
		text, err := root.ReadFile(c.Path, opts)
		if err != nil {
			return explain(err, nil)
		}
		rows, unit = lines.Bare(text), "line"
	}

	first, last := c.FirstLine, min(c.LastLine, len(rows))
	if c.LastLine == -1 {
		last = len(rows)
	}
	backwards := c.LastLine != -1 && c.LastLine < first
	if first < 1 || first > max(len(rows), 1) || backwards {
		const message = "view_range [%d, %d] does not fit %s, which has %s"
		return contentError(fmt.Sprintf(message, first, c.LastLine, c.Path, phrase.Count(len(rows), unit)), "", nil)
	}
	text, next := page(rows, first, last, isFile)
	if next <= last {
		const note = "\n[%ss %d to %d of %d; for more, view with view_range [%d, %d]]"
		text += fmt.Sprintf(note, unit, first, next-1, len(rows), next, c.LastLine)
	}
	if note := encodingNote(text); note != "" && isFile {
		text += "\n[" + note + "]"
	}
	return content(text, nil)
}

// encodingNote warns of text that JSON cannot carry, and is "" for any other.
func encodingNote(text string) string {
	if utf8.ValidString(text) {
		return ""
	}
	return "the file is not UTF-8, so some characters are shown wrongly; " +
		"to read or change them, the user must name its encoding with --encoding"
}

// page returns as many of the rows first to last, counted from 1, as fit one answer, and the number of the next.
func page(rows []string, first, last int, numbered bool) (text string, next int) {
	var b strings.Builder
	for next = first; next <= last; next++ {
		row := rows[next-1]
		if next > first && b.Len()+len(row) > pageBytes {
			break
		}
		if numbered {
			b.WriteString(strconv.Itoa(next) + "\t")
		}
		b.WriteString(phrase.Clip(row, pageBytes) + "\n")
		if len(row) > pageBytes {
			fmt.Fprintf(&b, "[line %d has %d bytes; only its start is shown]\n", next, len(row))
		}
	}
	return strings.TrimSuffix(b.String(), "\n"), next
}
