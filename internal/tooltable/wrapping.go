package tooltable

import (
	"slices"
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// A wrapping is something that a model puts around or into an argument on its way,
// and that is not meant for the file: a fence, say. This file takes wrappings off
// the calls in a reply. A served tool takes its arguments byte for byte.
type wrapping struct {
	// name is for the report's corrections.
	name string
	// problem goes on from the argument's name, in a refusal.
	problem string
	// cut returns the text without the wrapping, if it has it.
	cut func(text string) (inner string, found bool)
	// judge says whether it is content after all, for a text that has it.
	judge func(v value) verdict
}

const cdataName, escapesName = "CDATA", "doubled escapes"

var wrappings = [...]wrapping{
	{
		"the chat's closing tags",
		"has tags that may belong to the chat and not to the file; send it without them", cutEcho, judgeEcho,
	},
	{
		cdataName,
		"is wrapped in CDATA, which may or may not be meant for the file; add a line of context", cutCDATA, judgeCDATA,
	},
	{
		escapesName,
		`has \n where line breaks may be meant; escape it once, or include the string's quotes`,
		cutEscapes, judgeEscapes,
	},
	{
		"a code fence",
		"is wrapped in a code fence, which may or may not be meant for the file; send it bare", fence.Unwrap, judgeFence,
	},
	{
		"line numbers",
		"has a number before each line, as a viewer shows it; send it without them", cutNumbers, judgeNumbers,
	},
}

type verdict int

const (
	isWrapping verdict = iota // take it off
	isContent                 // leave it
	isUnclear                 // refuse the call
)

// An extent says how much of a file a text is. At the start of a whole file, a wrapping is easier to tell.
type extent int

const (
	wholeFile extent = iota
	partOfFile
)

// A value is new text for a file.
type value struct {
	text, path string
	extent     extent
	// replaces is the old text, if there is any.
	replaces string
	// inTags says that the call was written in tags, where nothing is escaped.
	inTags bool
}

// unwrapped returns an argument that is new text for the current file.
func (c *call) unwrapped(o object, source role, extent extent) string {
	return c.unwrap(o, source, value{text: o.text(source), extent: extent})
}

func (c *call) unwrap(o object, source role, v value) string {
	if c.opts.Served || c.opts.Verbatim || v.text == "" {
		return v.text
	}
	v.path, v.inTags = withSlashes(c.Path), o.member(source).Text
	for _, w := range wrappings {
		inner, found := w.cut(v.text)
		if !found {
			continue
		}
		switch w.judge(v) {
		case isWrapping:
			v.text, c.takenOff = inner, append(c.takenOff, w.name)
		case isUnclear:
			o.refuse(source, w.problem)
		case isContent:
		}
	}
	return v.text
}

// addReplacement adds an edit that has old and new text. If the old text has a wrapping,
// the file settles it: the texts stand as written if it holds the old one so.
func (c *call) addReplacement(o object, e edit.Edit) {
	if c.opts.Served || c.opts.Verbatim || e.Type == edit.Regex {
		c.add(e)
		return
	}
	written := edit.Reading{Old: e.Old, New: e.New}
	bare := written
	for _, w := range wrappings {
		old, found := w.cut(bare.Old)
		if !found || old == "" {
			continue
		}
		bare.Old = old
		if inner, found := w.cut(bare.New); found {
			bare.New = inner
		}
	}
	if bare != written {
		e.Doubt = &edit.Doubt{Readings: []edit.Reading{written, bare}}
	} else {
		e.New = c.unwrap(o, roleNew, value{text: e.New, extent: partOfFile, replaces: e.Old})
	}
	c.add(e)
}

// unwrapNested unwraps text in an edit format, whose markers leave no doubt.
func (c *call) unwrapNested(text string) string {
	if inner, found := cutCDATA(text); found {
		c.takenOff = append(c.takenOff, cdataName)
		return inner
	}
	if strings.Contains(text, "&lt;&lt;&lt;&lt;&lt; SEARCH") && !strings.Contains(text, "<") {
		c.takenOff = append(c.takenOff, "XML escapes")
		return strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'", "&amp;", "&").Replace(text)
	}
	if inner, found := cutEscapes(text); found {
		c.takenOff = append(c.takenOff, escapesName)
		return inner
	}
	return text
}

// noteWrappings says on an edit what has been taken off since the edit before.
func (c *call) noteWrappings(e *edit.Edit) {
	if len(c.takenOff) > 0 {
		e.Correction, c.takenOff = strings.Join(c.takenOff, " and ")+" taken off its text", nil
	}
}

var (
	markupExtensions = []string{
		"xml", "svg", "html", "htm", "xhtml", "xsl", "xslt", "xsd", "xaml", "plist", "rss", "atom", "resx", "csproj",
		"jsp", "jsx", "tsx", "vue",
	}
	tableExtensions = []string{"csv", "tsv", "psv", "tab", "tbl", "dat"}
)

func isMarkup(path string) bool { return slices.Contains(markupExtensions, filekind.Ext(path)) }

// isCode reports whether a file has a syntax that no wrapping fits.
func isCode(path string) bool {
	return (filekind.KnownExt(path) || filekind.WellKnown(path)) && !filekind.Prose(path)
}

// Echoed tags.

// hostClosingTag ends a file where Cline shows it to the model. The host's own report follows it.
const hostClosingTag = "</final_file_content>"

// echoedTags are those of the calls themselves.
var echoedTags = []string{
	"content", "file_text", "new_str", "new_string", "parameter", "invoke", "function", "write_to_file", "tool_call",
}

// cutEcho cuts closing tags that nothing opened from the end of text.
func cutEcho(text string) (string, bool) {
	inner := text
	if before, _, found := strings.Cut(text, "\n"+hostClosingTag); found && !opens(before, "final_file_content") {
		inner = before + "\n"
	}
	for range len(echoedTags) {
		rest, isTag := strings.CutSuffix(lines.TrimRight(inner), ">")
		start := strings.LastIndex(rest, "</")
		if !isTag || start < 0 {
			break
		}
		if !slices.Contains(echoedTags, rest[start+2:]) || opens(rest, rest[start+2:]) {
			break
		}
		inner = rest[:start]
	}
	return inner, inner != text || runsIntoArguments(text)
}

// runsIntoArguments reports whether text closes a tag of a call that it has not opened, and goes on to open another.
func runsIntoArguments(text string) bool {
	return slices.ContainsFunc(echoedTags, func(tag string) bool {
		before, after, found := strings.Cut(text, "</"+tag+">")
		next := strings.TrimLeft(after, " \t\r\n")
		opensNext := strings.HasPrefix(next, "<") && !strings.HasPrefix(next, "</")
		// In the middle of a line, it is more likely part of a string.
		breaksLine := strings.HasSuffix(before, "\n") || lines.HasAnyPrefix(after, "\n", "\r\n")
		return found && opensNext && breaksLine && !opens(before, tag)
	})
}

func opens(text, tag string) bool { return strings.Contains(text, "<"+tag) }

func judgeEcho(v value) verdict {
	_, after, _ := strings.Cut(v.text, "\n"+hostClosingTag)
	after = strings.TrimSpace(after)
	switch {
	case after != "" && !lines.HasAnyPrefix(after, "<environment_details>", "IMPORTANT: For any future changes", "</"):
		return isUnclear
	case v.extent == wholeFile && !runsIntoArguments(v.text):
		return isWrapping
	case v.extent == partOfFile && isMarkup(v.path):
		return isContent // the file may open the tag
	}
	return isUnclear
}

// CDATA.

const openCDATA, closeCDATA = "<![CDATA[", "]]>"

// cutCDATA unwraps text that is one CDATA section. As after a tag, one newline after its opening is not content.
func cutCDATA(text string) (string, bool) {
	inner, opened := strings.CutPrefix(strings.TrimSpace(text), openCDATA)
	inner, closed := strings.CutSuffix(inner, closeCDATA)
	if !opened || !closed {
		return text, false
	}
	// XML writes the end mark inside a section by splitting it over two.
	inner = strings.ReplaceAll(inner, "]]"+closeCDATA+openCDATA+">", closeCDATA)
	if first, _, more := strings.Cut(inner, openCDATA); more && strings.Contains(first, closeCDATA) {
		return text, false // several sections in a row
	}
	return strings.TrimPrefix(inner, "\n"), true
}

func judgeCDATA(v value) verdict {
	switch {
	case v.extent == wholeFile:
		return isWrapping
	case !v.inTags:
		return isContent
	case isMarkup(v.path):
		return isUnclear
	}
	return isWrapping
}

// Doubled escapes.

// cutEscapes unescapes a text that has no line break, but the two characters \n.
func cutEscapes(text string) (string, bool) {
	if strings.Contains(text, "\n") || !strings.Contains(text, `\n`) {
		return text, false
	}
	const escapes, meanings = `ntr"'\`, "\n\t\r\"'\\"
	var inner strings.Builder
	for rest := text; ; rest = rest[1:] {
		before, after, found := strings.Cut(rest, `\`)
		inner.WriteString(before)
		if !found {
			return inner.String(), strings.Contains(inner.String(), "\n")
		}
		if after == "" || !strings.Contains(escapes, after[:1]) {
			return text, false // a pattern, or a path of Windows
		}
		inner.WriteByte(meanings[strings.Index(escapes, after[:1])])
		rest = after
	}
}

// countEscapes counts the \n in text that are inside its string literals, and those outside.
func countEscapes(text string) (inside, outside int) {
	var quote byte
	pending := 0 // since the quote that is open; a quote that never closes was an apostrophe
	for i := 0; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], `\n`):
			pending++
			i++
		case text[i] == '\\':
			i++
		case quote == 0 && strings.Contains("\"'`", text[i:i+1]):
			quote, outside, pending = text[i], outside+pending, 0
		case text[i] == quote:
			quote, inside, pending = 0, inside+pending, 0
		}
	}
	return inside, outside + pending
}

func judgeEscapes(v value) verdict {
	inside, outside := countEscapes(v.text)
	indented := strings.Contains(v.text, `\n  `) || strings.Contains(v.text, `\n\t`)
	switch {
	case outside == 0 || v.inTags:
		return isContent
	case v.extent == partOfFile:
		// The text may land inside a string literal, so only the look of several lines counts against it.
		rest, addsAfter := strings.CutPrefix(v.text, v.replaces+`\n`)
		addsBefore := strings.HasSuffix(v.text, `\n`+v.replaces) // with no old text: it ends a line
		addsLine := addsBefore || addsAfter && rest != ""
		if indented || addsLine {
			return isUnclear
		}
		return isContent
	case inside == 0 && (indented || strings.HasSuffix(v.text, `\n`)):
		return isWrapping
	case outside == 1 && !isCode(v.path):
		return isContent
	}
	return isUnclear
}

// A code fence.

func judgeFence(v value) verdict {
	opening, _, _ := strings.Cut(strings.TrimSpace(v.text), "\n")
	language := strings.Trim(opening, "` \r")
	switch {
	case filekind.LanguageOf(v.path) == "markdown" && !filekind.WrittenIn(v.path, language):
		return isContent
	case v.extent == wholeFile && isCode(v.path):
		return isWrapping
	}
	return isUnclear
}

// Line numbers.

// numberSeparators stand between a line's number and its text in the viewers of agents.
var numberSeparators = []string{" | ", " |", "|", "\t", "→"}

// cutNumbers takes the numbers off a text of two or more lines that are numbered in a row.
func cutNumbers(text string) (string, bool) {
	var inner strings.Builder
	count, next := 0, 0
	for line := range strings.Lines(text) {
		number, rest, ok := cutNumber(line)
		if !ok || count > 0 && number != next {
			return text, false
		}
		inner.WriteString(rest)
		count, next = count+1, number+1
	}
	return inner.String(), count > 1
}

func cutNumber(line string) (number int, rest string, ok bool) {
	line = strings.TrimLeft(line, " ")
	rest = strings.TrimLeft(line, "0123456789")
	if len(rest) == len(line) {
		return 0, "", false
	}
	number, err := strconv.Atoi(line[:len(line)-len(rest)])
	for _, separator := range numberSeparators {
		if text, found := strings.CutPrefix(rest, separator); found {
			return number, text, err == nil
		}
	}
	return 0, "", false
}

func judgeNumbers(v value) verdict {
	first, _, _ := cutNumber(v.text)
	switch {
	case slices.Contains(tableExtensions, filekind.Ext(v.path)):
		return isContent
	case v.extent == wholeFile && first == 1 && isCode(v.path):
		return isWrapping
	}
	return isUnclear
}
