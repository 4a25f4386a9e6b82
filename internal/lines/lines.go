// Package lines cuts text into lines, and lines into indentation, body and ending.
package lines

import "strings"

// Split returns the lines of text, each with its ending.
func Split(text string) []string {
	return Append(make([]string, 0, Count(text)), text)
}

// Append adds the lines of text, each with its ending, to list.
func Append(list []string, text string) []string {
	for line := range strings.Lines(text) {
		list = append(list, line)
	}
	return list
}

// Bare returns the lines of text without their endings.
func Bare(text string) []string {
	list := Split(text)
	for i, line := range list {
		list[i] = Chomp(line)
	}
	return list
}

// Count returns how many lines text has. The last needs no ending.
func Count(text string) int {
	n := strings.Count(text, "\n")
	if text != "" && text[len(text)-1] != '\n' {
		n++
	}
	return n
}

// Chomp removes one LF or CRLF from the end of line.
func Chomp(line string) string {
	n := len(line)
	switch {
	case n == 0 || line[n-1] != '\n':
		return line
	case n > 1 && line[n-2] == '\r':
		return line[:n-2]
	}
	return line[:n-1]
}

// Ending returns what Chomp removes.
func Ending(line string) string { return line[len(Chomp(line)):] }

// Indent returns the spaces and tabs at the start of line.
func Indent(line string) string {
	i := 0
	for i < len(line) && (line[i] == ' ' || line[i] == '\t') {
		i++
	}
	return line[:i]
}

// TrimRight removes ASCII white space, the ending included, from the end of line.
func TrimRight(line string) string {
	n := len(line)
	for n > 0 && isSpace(line[n-1]) {
		n--
	}
	return line[:n]
}

func isSpace(c byte) bool {
	switch c {
	case ' ', '\t', '\n', '\r':
		return true
	}
	return false
}

// Trim removes ASCII white space from both ends of line. Unlike
// strings.TrimSpace it leaves typographic spaces, which are content.
func Trim(line string) string {
	line = TrimRight(line)
	return line[len(Indent(line)):]
}

// Blank reports whether line holds only white space.
func Blank(line string) bool { return TrimRight(line) == "" }

// Run returns how many times c stands at the start of line.
func Run(line string, c byte) int {
	n := 0
	for n < len(line) && line[n] == c {
		n++
	}
	return n
}

// HasAnyPrefix reports whether line starts with one of prefixes.
func HasAnyPrefix(line string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}

// Join returns the text of lines that have no endings, with LF after each.
func Join(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return strings.Join(list, "\n") + "\n"
}
