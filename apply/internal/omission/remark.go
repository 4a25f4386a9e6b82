package omission

import (
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

type kind int

const (
	code   kind = iota
	dots        // a bare "..."
	remark      // words, or dots in a comment
)

var commentMarks = [...]string{"{/*", "<!--", "<%#", "/**", "/*", "(*", "{-", "{#", "///", "//", "##", "#", "--", ";;", ";", "%", "' ", "REM ", "::", "* ", ".. ", `" `, "! "}

// The words of a remark.
const (
	pointers = " rest remaining remainder existing other previous original same earlier everything all more unchanged "
	subjects = " code file function functions method methods class classes implementation implementations content contents" +
		" logic imports lines body component components module script config configuration tests test cases fields properties" +
		" props styles css html jsx markup routes handlers definitions sections section document text template program" +
		" options settings entries items members variables constants setup block dependencies rules types docstring "
	fillers = " the of a an and or is are your my our this that these those here goes go below above as in it its else" +
		" follows follow continues continue keep kept remains remain stays stay before is was same left etc insert with to "
)

var verdicts = [...]string{
	"unchanged", "remains the same", "remain the same", "stays the same", "stay the same", "same as before", "same as above",
	"same as original", "as before", "no changes", "no change", "not changed", "unmodified", "untouched", "omitted", "elided",
	"as is", "is the same", "are the same",
}

// classify says whether a trimmed line is only a remark about left-out code.
func classify(line string, prose bool) kind {
	if line == "..." || line == "…" {
		return dots
	}
	if len(line) > 160 || line == "" || line[0] >= 'a' && line[0] <= 'z' {
		return code
	}
	text, commented := uncomment(line, prose)
	bracketed := text != "" && strings.IndexByte("([<", text[0]) >= 0 && strings.IndexByte(")]>", text[len(text)-1]) >= 0
	dotted := lines.HasAnyPrefix(strings.TrimLeft(text, "([<"), "... ", "…", "...(", "...[") || commented && strings.HasPrefix(text, "...")
	if !commented && !dotted && !bracketed {
		return code
	}
	if strings.Trim(text, ".… ()[]") == "" {
		if strings.Contains(text, "...") || strings.Contains(text, "…") {
			return remark
		}
		return code
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	if !commented && (len(words) < 2 && !slices.Contains(verdicts[:], strings.Join(words, "")) || strings.ContainsAny(text, `=;{}"`) ||
		strings.Contains(text, "</") || !dotted && strings.Contains(text, ",")) {
		return code // spread syntax, a list, a tag
	}
	if isRemark(words, dotted, strings.HasSuffix(strings.TrimRight(text, ")]>"), "...") || strings.HasSuffix(text, "…")) {
		return remark
	}
	return code
}

func uncomment(line string, prose bool) (string, bool) {
	for _, mark := range commentMarks {
		// In prose, these start a heading or a bullet.
		if rest, ok := strings.CutPrefix(line, mark); ok && (!prose || mark[0] != '*' && !strings.HasPrefix(rest, "#") && mark != "##") {
			for _, end := range [...]string{"*/}", "-->", "*/", "*)", "-}", "#}", "%>"} {
				rest = strings.TrimSuffix(rest, end)
			}
			return lines.Trim(rest), true
		}
	}
	return line, false
}

func isRemark(words []string, dotsBefore, dotsAfter bool) bool {
	var pointing, subject, foreign int
	for _, word := range words {
		switch {
		case filekind.In(pointers, word):
			pointing++
		case filekind.In(subjects, word):
			subject++
		case !filekind.In(fillers, word):
			foreign++
		}
	}
	text := " " + strings.Join(words, " ") + " "
	verdict := slices.IndexFunc(verdicts[:], func(v string) bool { return strings.Contains(text, " "+v+" ") })
	restOf := lines.HasAnyPrefix(text, " rest of ", " the rest of ", " remainder of ")
	switch {
	case strings.Contains(text, " for brevity "):
		return true
	case verdict >= 0 && !conditional(text):
		foreign -= unknownWords(verdicts[verdict])
		return dotsBefore || dotsAfter || restOf || foreign <= 0 || subject > 0 && foreign <= 2 && (pointing > 0 || strings.HasSuffix(text, verdicts[verdict]+" "))
	case dotsBefore && pointing == 0 && lines.HasAnyPrefix(text, " or ", " and ", " but ", " then ", " so "):
		return strings.Contains(text, " so on ") // else it continues another comment
	case dotsBefore:
		return pointing+subject > 0 && foreign <= 4 || dotsAfter && len(words) <= 5
	case restOf:
		return dotsAfter || foreign == 0 && subject > 0 || foreign == 1 && subject > 0 && len(words) <= 6
	case dotsAfter:
		return pointing > 0 && subject > 0 && foreign <= 2 || foreign == 0 && pointing > 0
	}
	// "Other methods" heads a section, where "existing code here" stands for one.
	stands := lines.HasAnyPrefix(text, " existing ", " previous ", " keep ", " your existing ", " remaining code ") || strings.HasSuffix(text, " here ")
	return stands && pointing > 0 && subject > 0 && foreign == 0
}

// conditional reports whether the words describe what code does, as in "return it unchanged if empty".
func conditional(text string) bool {
	for _, word := range [...]string{" if ", " when ", " unless ", " return ", " returns ", " should ", " must ", " ensure ", " check ", " verify ", " assert ", " skip "} {
		if strings.Contains(text, word) && !strings.Contains(text, " rest of ") {
			return true
		}
	}
	return false
}

func unknownWords(text string) (count int) {
	for word := range strings.FieldsSeq(text) {
		if !filekind.In(pointers, word) && !filekind.In(fillers, word) {
			count++
		}
	}
	return count
}

// isNotice reports whether a line is what a viewer prints where it cuts a file short.
func isNotice(line string) bool {
	if len(line) > 200 || len(line) < len("[truncated") || line[0] >= 'a' && line[0] <= 'z' && !strings.HasSuffix(line, "]") {
		return false
	}
	text, _ := uncomment(line, false)
	inner := strings.Trim(text, ".… ")
	if inner == "" || strings.ContainsAny(inner, `="'`) {
		return false
	}
	bracketed := strings.IndexByte("[(<", inner[0]) >= 0 && strings.IndexByte("])>", inner[len(inner)-1]) >= 0
	if inner = strings.ToLower(inner); strings.HasSuffix(inner, " [truncated]") {
		return true
	}
	return (bracketed || inner != strings.ToLower(text)) && !strings.Contains(inner, "</") &&
		(strings.Contains(inner, "truncated") || strings.Contains(inner, "response clipped") || strings.Contains(inner, " more lines"))
}
