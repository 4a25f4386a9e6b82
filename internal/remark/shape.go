package remark

import (
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// A Shape says how much a line, seen alone, looks like a remark.
type Shape int

// The shapes, from the least to the most like a remark.
const (
	Code    Shape = iota // no comment
	Comment              // a comment with no sign of being a remark
	Likely               // a remark if it stands alone where old lines would be lost
	Dots                 // a bare "...", which some languages have a use for
	Remark               // a remark wherever it stands
)

// A longer line is never a remark.
const maxRemarkBytes = 240

var (
	commentStarts = [...]string{
		"{/*", "<!--", "<%#", "/**", "/*", "(*", "{-", "{#", "///", "//", "##", "#", "--", ";;", ";", "%", "' ",
		"REM ", "::", "* ", ".. ", `" `, "! ",
	}
	commentEnds = [...]string{"*/}", "-->", "*/", "*)", "-}", "#}", "%>"}
)

// IsRemark reports whether line, in the file called name, is a remark by its shape alone, or holds one as
// "f() { /* unchanged */ }" does. A line that the file already has is the file's own, which the caller must check.
func IsRemark(name, line string) bool {
	shape := ShapeOf(name, line)
	if shape == Code {
		_, _, ok := CutInline(name, line)
		return ok
	}
	return shape == Remark || shape == Dots && !DotsHaveMeaning(name)
}

// DotsHaveMeaning reports whether a bare "..." can be content in the file called name.
func DotsHaveMeaning(name string) bool {
	return filekind.Prose(name) || filekind.WrittenIn(name, "python") || filekind.WrittenIn(name, "yaml")
}

// ShapeOf classifies a line of the file called name.
func ShapeOf(name, line string) Shape {
	line = lines.Trim(line)
	if line == "" || len(line) > maxRemarkBytes {
		return Code
	}
	if text, ok := cutStub(line); ok {
		// Such a line is also written in earnest, so it is a remark only where lines are lost.
		if shapeOfWords(text, true) >= Likely {
			return Likely
		}
		return Code
	}
	if line[0] >= 'a' && line[0] <= 'z' {
		return Code // as most lines are
	}
	if isEllipsis(strings.TrimSuffix(line, ",")) {
		return Dots
	}
	text, commented := uncomment(name, line)
	if !commented {
		return shapeOfBareText(text)
	}
	if strings.Trim(text, ".…⋯⋮ ()[]") == "" && hasEllipsis(text) {
		return Remark
	}
	return max(Comment, shapeOfWords(text, true))
}

// cutStub returns the words of a line that can be all the body of a function: a docstring, or "pass" with a comment.
func cutStub(line string) (text string, ok bool) {
	const quotes = 3
	if len(line) > 2*quotes && lines.HasAnyPrefix(line, `"""`, "'''") && strings.HasSuffix(line, line[:quotes]) {
		return line[quotes : len(line)-quotes], true
	}
	if !lines.HasAnyPrefix(line, "pass ", "... ") {
		return "", false
	}
	code, text, ok := strings.Cut(line, "#")
	return text, ok && !strings.Contains(lines.Trim(code), " ")
}

// Abridges reports whether a line is an old one with dots for a part of it, as in "send(url, ...)" or `key = "..."`.
func Abridges(line, old string) bool {
	before, after, ok := strings.Cut(lines.Trim(line), "...")
	start := lines.TrimRight(before)
	// Other dots end a word, or spread one.
	standAlone := ok && start != "" && strings.ContainsAny(before[len(before)-1:], ` (["'`) &&
		(after == "" || strings.ContainsAny(after[:1], ` )]"',`))
	if !standAlone || strings.Contains(old, "...") {
		return false
	}
	// In Python, "Field(...)" says that a value is required.
	callee := strings.TrimSuffix(start[strings.LastIndexAny(start, " =.")+1:], "(")
	if callee != "" && unicode.IsUpper(rune(callee[0])) && strings.HasSuffix(after, ")") {
		return false
	}
	isStub := after == "" && strings.HasSuffix(start, ":")
	return !isStub && strings.HasPrefix(lines.Trim(old), start)
}

// shapeOfBareText classifies a line that has no comment mark, such as "[rest of file unchanged]".
func shapeOfBareText(text string) Shape {
	if key, _, ok := strings.Cut(text, ":"); ok && key == `"..."` {
		return Remark // a JSON member that stands for others
	}
	if len(text) > 2 && text[0] == text[len(text)-1] && strings.ContainsAny(text[:1], "*_") {
		text = strings.Trim(text, "*_") // emphasis
	}
	inner := strings.TrimLeft(text, "([<")
	dotted := lines.HasAnyPrefix(inner, "... ", "…", "...(", "...[")
	if !dotted && !isBracketed(text) {
		return Code
	}
	if isEllipsis(strings.Trim(text, "()[] ")) {
		return Remark
	}
	isList := !dotted && strings.Contains(text, ",")
	// Spread syntax, lists and tags have these shapes too.
	if strings.ContainsAny(text, `=;{}"`) || strings.Contains(text, "</") || isList {
		return Code
	}
	if shapeOfWords(text, false) == Remark {
		return Remark
	}
	return Code
}

// CutInline cuts a line at a remark that is part of it, and returns the code on each side. The remark must follow
// an opening bracket or tag, a comma or a colon, so that a comment on a statement is not taken for one.
func CutInline(name, line string) (before, after string, ok bool) {
	if len(line) > 2*maxRemarkBytes || !strings.ContainsAny(line, "*!.…") {
		return "", "", false
	}
	if _, ok := uncomment(name, lines.Trim(line)); ok { // as is "{/* ... */}"
		return "", "", false
	}
	for _, marks := range [...][2]string{{"/*", "*/"}, {"<!--", "-->"}, {"...", ""}, {"…", ""}} {
		before, rest, found := strings.Cut(line, marks[0])
		if !found {
			continue
		}
		text, after, closed := strings.Cut(rest, marks[1])
		left, right := lines.Trim(before), lines.Trim(after)
		if !closed || left == "" || !isOutsideText(name, left) {
			continue
		}
		last := left[len(left)-1:]
		if marks[1] != "" {
			ok = strings.Contains("{[(>,:", last) && ShapeOf(name, "/*"+text+"*/") == Remark
		} else {
			// "(...)" and "[...]" are code in C, Go and Python.
			inBraces := last == "{" && strings.HasPrefix(right, "}") && !DotsHaveMeaning(name)
			inArray := last == "[" && strings.HasPrefix(right, "]") && filekind.WrittenIn(name, "json")
			ok = inBraces || inArray
		}
		if ok {
			return before, after, true
		}
	}
	return "", "", false
}

// isOutsideText reports whether what follows the start of a line is in neither a comment nor a string.
func isOutsideText(name, start string) bool {
	_, commented := uncomment(name, start)
	if commented || strings.Contains(start, "//") {
		return false
	}
	return strings.Count(start, `"`)%2+strings.Count(start, "'")%2+strings.Count(start, "`")%2 == 0
}

func uncomment(name, line string) (text string, ok bool) {
	for _, mark := range commentStarts {
		rest, ok := strings.CutPrefix(line, mark)
		// In prose, these start a heading or a bullet.
		isMarkup := mark == "* " || mark == "##"
		if !ok || isMarkup && filekind.Prose(name) {
			continue
		}
		if mark == "#" && strings.HasPrefix(rest, "#") {
			break
		}
		for _, end := range commentEnds {
			rest = strings.TrimSuffix(rest, end)
		}
		return lines.Trim(rest), true
	}
	return line, false
}

func isEllipsis(text string) bool {
	return slices.Contains([]string{"...", "…", "……", "⋮"}, text)
}

func hasEllipsis(text string) bool {
	return strings.Contains(text, "...") || strings.ContainsAny(text, "…⋯⋮")
}

func isBracketed(text string) bool {
	return lines.HasAnyPrefix(text, "(", "[", "<", "（") && strings.TrimRight(text, ")]>）") != text
}

// IsNotice reports whether a line is, or ends with, what a viewer prints where it cuts a file short.
func IsNotice(line string) bool {
	if len(line) < len("[truncated") {
		return false
	}
	tail := line[max(0, len(line)-maxRemarkBytes):]
	if at := strings.LastIndex(tail, "..."); at >= 0 && strings.HasSuffix(line, "]") {
		line = tail[at:]
	}
	if len(line) > maxRemarkBytes || unicode.IsLower(rune(line[0])) && !strings.HasSuffix(line, "]") {
		return false
	}
	text, _ := uncomment("", line)
	inner := strings.Trim(text, ".… ")
	if strings.ContainsAny(inner, `="'`) || strings.Contains(inner, "</") {
		return false
	}
	setOff := isBracketed(inner) || inner != text
	inner = strings.ToLower(inner)
	return strings.HasSuffix(inner, " [truncated]") || setOff && containsAny(inner, noticeWords[:])
}
