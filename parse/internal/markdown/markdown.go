// Package markdown reads the structure of the prose between a reply's edits.
//
// goldmark does that for whole passages. Where a fence or an edit starts and ends is told a line
// at a time, by [Classify] and the formats, since models break the grammar there and replies stream.
package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// A Paragraph is a heading, or a run of lines of text.
type Paragraph struct {
	// Text has no marks of lists or quotes. Each code span stands between single backticks.
	Text string
	// Level is that of a heading, from 1 to 6, or 0.
	Level int
	// InList says that it is part of a list's item, and InQuote of a quotation.
	InList, InQuote bool
	// Index counts the paragraphs above it.
	Index int
}

// A passage may start inside a list, so nothing in it is indented code. Emphasis is not parsed,
// since it would take the underscores off a name such as __init__.py.
var passageParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100)),
	)
})

// Read returns the paragraphs of a passage whose lines have no indentation.
func Read(passage string) (paragraphs []Paragraph) {
	source := []byte(passage)
	var walk func(node ast.Node, p Paragraph)
	walk = func(node ast.Node, p Paragraph) {
		switch n := node.(type) {
		case *ast.Heading:
			p.Level = n.Level
		case *ast.ListItem:
			p.InList = true
		case *ast.Blockquote:
			p.InQuote = true
		}
		if p.Level > 0 || ast.IsParagraph(node) {
			p.Text, p.Index = textOf(node, source), len(paragraphs)
			paragraphs = append(paragraphs, p)
			return
		}
		for child := range node.Children() {
			walk(child, p)
		}
	}
	walk(passageParser().Parse(source), Paragraph{})
	return paragraphs
}

func textOf(paragraph ast.Node, source []byte) string {
	var b strings.Builder
	for child := range paragraph.Children() {
		switch n := child.(type) {
		case *ast.CodeSpan:
			b.WriteString("`" + strings.ReplaceAll(strings.TrimSpace(n.Value.Str(source)), "`", "'") + "`")
		case *ast.Text:
			b.WriteString(strings.ReplaceAll(n.Value.Str(source), "`", "'"))
			if n.SoftLineBreak() || n.HardLineBreak() {
				b.WriteByte('\n')
			}
		}
	}
	return b.String()
}
