package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/applypatch"
	"github.com/editblock/editblock/formats/searchreplace"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
	"github.com/editblock/editblock/parse/internal/markdown"
)

// A walker makes one pass over a text. It offers each line to the formats, and
// keeps track of what the lines that none takes say about the next edit.
type walker struct {
	*parser
	site formats.Site
	// reading is the name of the format that is at work.
	reading string
	// reads counts the times that a format has read something.
	reads int
	// fence is the open fence, if site.Fence has a length.
	fence openFence
	// above is the prose since the fence or the edit before.
	above above
	below below
	// taught says that the reply has used a format of edits that a model must be taught.
	taught bool
	// probe is a copy of site to look ahead with.
	probe formats.Site
}

func (p *parser) newWalker(first formats.Line) *walker {
	w := &walker{parser: p, above: above{said: nothingSaid}}
	w.site = formats.Site{
		Line:    first,
		Default: p.opts.File,
		Emit: func(e edit.Edit) {
			w.emitEdit(&e)
		},
		Ignore: func(ignored edit.Ignored) {
			w.fence.used = true
			p.ignore(ignored)
		},
		Nested: func(reply, file string) []edit.Edit { return p.nested(reply, file, w.site.Line.Number()) },
	}
	return w
}

// emitEdit fills in what the walk knows about an edit, notes it for those that follow, and reports it.
func (w *walker) emitEdit(e *edit.Edit) {
	e.Format = cmp.Or(e.Format, w.reading)
	switch {
	case e.Type == edit.Told && w.taught && !w.isWholeReply():
		w.ignore(edit.Ignored{ReplyLine: e.ReplyLine, Reason: "commands that change files", Unplaced: true})
		return
	case e.Type == edit.Broken, e.Type == edit.Told:
	case e.Prose == "" && w.above.said != nothingSaid:
		e.Prose, e.Claim = w.site.Prose, cmp.Or(e.Claim, &w.above.said.Claim)
	}
	if e.Type != edit.Broken && !isShown(e) && w.above.said.Forbids {
		w.site.Refuse(edit.MalformedEdit, e.Path, e.ReplyLine, "edit", "stands under words that say not to apply it",
			"send only the edits that are to be made")
		return
	}
	switch e.Format {
	case searchreplace.Name, applypatch.Name, toolcall.Name:
		w.taught = true
	case shown.WholeFileName:
		// The prompt for snippets asks for a path and a fence too.
		if slices.Contains(w.opts.Only, shown.SnippetName) && !slices.Contains(w.opts.Only, shown.WholeFileName) {
			e.Format = shown.SnippetName
		}
	}
	w.fence.used = true
	w.noteFiles(e)
	w.emit(*e)
}

func (p *parser) walk(first formats.Line) {
	w := p.newWalker(first)
	for !p.stopped && !w.site.Line.Done() {
		w.step()
	}
	w.closeFence()
	w.reportOrders()
}

// step reads one line, or one edit.
func (w *walker) step() {
	s := &w.site
	s.Line = w.unindent(s.Line)
	text := s.Line.Text()
	if text == "" {
		s.Line = s.Line.Next().SkipBlank()
		return
	}
	fenced := s.Fence.Length > 0
	if fenced {
		if !w.closesWithFence(text) && !w.innerFence(text) && !w.offer() {
			w.prose(markdown.Line{Text: text})
		}
		return
	}
	if w.reasoning(text) || w.offer() {
		return
	}

	block := markdown.Classify(text)
	if s.Line.Partial() {
		s.Line = s.Line.Skip(block.Offset)
	} else if block.Offset > 0 {
		s.Line = s.Line.WithMargin(s.Line.Column() + block.Offset)
	}
	switch {
	case block.Fence.Length > 0:
		w.openFence(block)
	case block.Offset == 0 || block.Level > 0 || !w.offer():
		w.prose(block)
	}
}

// unindent makes all of a line's indentation its margin.
func (w *walker) unindent(at formats.Line) formats.Line {
	if at.Partial() {
		return at.Skip(len(lines.Indent(at.Text())))
	}
	at = at.WithMargin(0)
	width := 0
	if w.site.Fence.Length > 0 && w.fence.quoted {
		head := at.Text()[:min(len(at.Text()), w.site.Fence.Indent)]
		width = len(head) - len(strings.TrimLeft(head, "> \t"))
	}
	width += len(lines.Indent(at.Text()[width:]))
	if width == 0 {
		return at
	}
	return at.WithMargin(width)
}

// offer lets the first format that detects its text at the line read it.
func (w *walker) offer() bool {
	f := w.detect(&w.site)
	if f != nil {
		w.read(f)
	}
	return f != nil
}

// read lets a format read what it has detected at the line.
func (w *walker) read(f formats.Format) {
	s := &w.site
	start := s.Line
	w.reading = f.Name()
	if s.Fence.Length == 0 {
		w.describe()
	}
	w.countRead()
	before := len(w.result.Edits)
	f.Read(s)
	if len(w.result.Edits) > before {
		w.checkAlternative(before)
	}
	if s.Line.Number() == start.Number() && s.Line.Column() <= start.Column() {
		s.Line = start.Next() // a format that reads nothing must not stall the walk
	}
	w.forgetProse()
	s.First, w.fence.prose = false, 0
}

// countRead ends the parse when formats have read far more things than may be edits.
func (w *walker) countRead() {
	w.reads++
	limit := cmp.Or(w.opts.MaxEdits, DefaultMaxEdits)
	if w.reads > max(2*limit, DefaultMaxEdits) {
		w.exceed(fmt.Sprintf("the reply has more than %d edits, calls and fences", limit), ErrTooManyEdits)
	}
}

func (w *walker) detect(s *formats.Site) formats.Format {
	for _, f := range w.formats {
		if f.Detect(s) {
			return f
		}
	}
	return nil
}

// isStray reports whether prose ends in a marker, or holds the start of a call.
func isStray(text string) bool {
	text = lines.TrimRight(text)
	if i := strings.LastIndex(text, "<<<<<"); i >= 0 {
		kind, _ := marker.Of(text[i:])
		return kind == marker.Opening
	}
	isCall := strings.Contains(text, `"name":`) && strings.Contains(text, `"arguments":`)
	return isCall || strings.HasSuffix(text, ">>>>> REPLACE") || strings.HasSuffix(text, "*** Begin Patch")
}
