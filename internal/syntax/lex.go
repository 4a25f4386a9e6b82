package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/internal/lines"
)

// Elements of HTML that have no end tag.
var voidElements = [...]string{
	"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr",
}

// A lexState is what a line starts in: code, or else the language's block of that number, counted from 1.
type lexState uint8

const (
	inCode    lexState = 0
	inHeredoc lexState = 254
	inFence   lexState = 255 // a document's code block
)

// A lexer finds comments, strings and what opens and closes, one line at a time.
type lexer struct {
	// inProse says that the line is in a cell that is not code.
	inProse bool
	lang    *Language
	state   lexState
	inVoid  bool // the last start tag needs no end tag
	// special marks the bytes that may start anything of interest.
	special [256]bool
}

func newLexer(lang *Language) *lexer {
	x := &lexer{lang: lang}
	for _, c := range []byte(`"'\(){}[]/<`) {
		x.special[c] = true
	}
	for _, mark := range lang.comments {
		x.special[mark[0]] = true
	}
	for _, b := range lang.blocks {
		x.special[b.start[0]] = true
	}
	for _, word := range slices.Concat(lang.opens, lang.opensFirst, lang.closes) {
		x.special[word[0]] = true
	}
	return x
}

// scan sets the kind, code and delta of l from its text.
func (x *lexer) scan(l *Line) {
	l.Code = l.Text
	switch {
	case l.Text == "":
		l.Kind = BlankLine
		return
	case x.lang.Cells && strings.HasPrefix(l.Raw, "# %%"):
		l.Code, x.state, x.inProse = "", inCode, lines.HasAnyPrefix(l.Text, "# %% [markdown]", "# %% [raw]")
		return
	case x.inProse:
		l.Code, l.Indent = "", 0
		return
	case x.lang.Family == Document:
		x.scanDocument(l)
		return
	case x.state == inHeredoc:
		l.Kind = StringLine
		if isHeredocWord(l.Text) && leadingWord(l.Text) == strings.TrimRight(l.Text, ";,)") {
			x.state = inCode
		}
		return
	case x.state != inCode && x.lang.blocks[x.state-1].comment:
		l.Kind = CommentLine
	case x.state != inCode:
		l.Kind = StringLine
	}
	text := l.Text
	for at := 0; at < len(text); {
		switch {
		case x.state != inCode:
			at = x.skipBlock(text, at)
		case x.special[text[at]]:
			at = x.token(l, at)
		default:
			at++
		}
	}
	if x.lang.heredocs {
		if _, rest, ok := strings.Cut(l.Code, "<<"); ok && isHeredocWord(strings.TrimLeft(rest, `<~-'"`)) {
			x.state = inHeredoc
		}
	}
}

// isHeredocWord reports whether text starts with a word in capitals, such as "EOF".
func isHeredocWord(text string) bool {
	word := leadingWord(text)
	return len(word) > 1 && unicode.IsUpper(rune(word[0])) && strings.ToUpper(word) == word
}

func (x *lexer) scanDocument(l *Line) {
	if x.state == inFence {
		l.Kind = StringLine
	}
	if lines.HasAnyPrefix(l.Text, "```", "~~~") && !strings.Contains(strings.TrimLeft(l.Text, "`"), "`") {
		x.state = inFence - x.state
	}
}

func (x *lexer) skipBlock(text string, at int) int {
	end := x.lang.blocks[x.state-1].end
	n := strings.Index(text[at:], end)
	if n < 0 {
		return len(text)
	}
	x.state = inCode
	return at + n + len(end)
}

// token reads what starts at l.Text[at], and returns where it ends.
func (x *lexer) token(l *Line, at int) int {
	text, rest := l.Text, l.Text[at:]
	for n, b := range x.lang.blocks {
		if rest[0] == b.start[0] && strings.HasPrefix(rest, b.start) {
			x.state = lexState(n + 1)
			if b.comment && at == 0 {
				l.Kind = CommentLine
			}
			return at + len(b.start)
		}
	}
	// A mark that touches what is before it is part of "$#" or "http://".
	if (at == 0 || strings.IndexByte(" \t;", text[at-1]) >= 0) && lines.HasAnyPrefix(rest, x.lang.comments...) {
		l.Code = lines.TrimRight(text[:at])
		if at == 0 {
			l.Kind = CommentLine
		}
		return len(text)
	}
	c := rest[0]
	switch c {
	case '\\':
		return at + 2
	case '(', '[', '{':
		l.Delta++
	case ')', ']', '}':
		isLone := c == ')' && l.Delta <= 0 && at > 0
		if !isLone || !x.lang.caseLabels {
			l.Delta--
		}
	case '"', '\'':
		// An apostrophe in a word, or Rust's mark of a lifetime, starts no string.
		if c == '"' || !isApostrophe(text, at) {
			return skipQuoted(text, at)
		}
	case '/':
		if x.lang.tags && strings.HasPrefix(rest, "/>") {
			if !x.inVoid {
				l.Delta--
			}
			x.inVoid = false
		} else if x.lang.regexps && strings.IndexByte("(=,:!&|?~[ ", lastByte(text[:at])) >= 0 {
			return skipQuoted(text, at)
		}
	case '<':
		if x.lang.tags {
			return x.tag(l, at)
		}
	default:
		return x.word(l, at)
	}
	return at + 1
}

func (x *lexer) tag(l *Line, at int) int {
	rest := l.Text[at+1:]
	name := leadingWord(rest)
	afterName := x.lang.Family != Markup && at > 0 && isWordByte(l.Text[at-1]) // as in Array<T>
	switch {
	case strings.HasPrefix(rest, "/"):
		l.Delta--
		return at + 2
	case !afterName && (name != "" || strings.HasPrefix(rest, ">")):
		x.inVoid = slices.Contains(voidElements[:], name)
		if !x.inVoid {
			l.Delta++
		}
	}
	return at + 1
}

func (x *lexer) word(l *Line, at int) int {
	word := leadingWord(l.Text[at:])
	end := at + max(1, len(word))
	inName := at > 0 && (isWordByte(l.Text[at-1]) || strings.IndexByte(".:-", l.Text[at-1]) >= 0)
	if inName || strings.HasPrefix(l.Text[end:], ":") {
		return end
	}
	switch {
	case slices.Contains(x.lang.closes, word):
		l.Delta--
	case slices.Contains(x.lang.opens, word),
		slices.Contains(x.lang.opensFirst, word) && strings.IndexByte(" ;=(", lastByte(l.Text[:at])) >= 0:
		l.Delta++
	}
	return end
}

// A string that is longer than this, or does not end on its line, is read as code.
const maxQuotedBytes = 4096

// skipQuoted returns the end of the string that starts at text[at].
func skipQuoted(text string, at int) int {
	for n := at + 1; n < min(len(text), at+maxQuotedBytes); n++ {
		switch text[n] {
		case '\\':
			n++
		case text[at]:
			return n + 1
		}
	}
	return at + 1
}

func isApostrophe(text string, at int) bool {
	if at == 0 {
		return false
	}
	inWord := at > 1 && isWordByte(text[at-1]) && isWordByte(text[at-2])
	// One letter before a quote is a prefix, as in f'{x}'.
	return text[at-1] == '&' || text[at-1] == '<' || inWord
}

// lastByte returns the last byte of text that is not white space, or a space.
func lastByte(text string) byte {
	text = lines.TrimRight(text)
	if text == "" {
		return ' '
	}
	return text[len(text)-1]
}

func isWordByte(c byte) bool {
	letter := (c|0x20)-'a' < 26 || c >= 0x80
	return letter || c-'0' < 10 || c == '_'
}

func leadingWord(text string) string {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return text[:n]
}

// InWord reports whether the offset at lies between two bytes of one word of text.
func InWord(text string, at int) bool {
	return at > 0 && at < len(text) && isWordByte(text[at-1]) && isWordByte(text[at])
}

// EndsOpen reports whether some code stops inside a comment or a string.
func (lang *Language) EndsOpen(code string) bool {
	x := newLexer(lang)
	for raw := range strings.Lines(code) {
		var l Line
		l.setText(raw)
		x.scan(&l)
	}
	return x.state != inCode
}
