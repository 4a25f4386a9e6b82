package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats/searchreplace"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/parse/internal/claim"
	"github.com/editblock/editblock/parse/internal/markdown"
)

const (
	// maxPassageBytes bounds the prose above an edit that is read for it, and maxLeadInBytes that which the edit carries.
	maxPassageBytes = 4096
	maxLeadInBytes  = 1500
	maxMarkedLines  = 250_000
)

// tagFences stand for fences when the code holds backticks.
var tagFences = []string{"<source", "<code", "<pre", "<codeblock", "<sourcecode"}

// above is what the walk remembers of the prose. A passage is the prose between two fences or edits.
type above struct {
	// passage has the last lines of the current passage, and size their bytes.
	passage []proseLine
	size    int
	reader  claim.Reader
	// said is what the last passage that was read says. Edits share its claim, so it is never changed.
	said *claim.Passage
	// markedLines counts towards maxMarkedLines.
	markedLines int
	// plainPath is the last line that was a path and no more, since replies repeat it.
	plainPath string
}

var nothingSaid = new(claim.Passage)

// A proseLine has its marks, and no indentation.
type proseLine struct {
	text   string
	number int
	// isPath says that it is nothing but the path of a file.
	isPath bool
}

func (a *above) add(line proseLine) {
	line.text = line.text[max(0, len(line.text)-maxPassageBytes):]
	a.passage, a.size = append(a.passage, line), a.size+len(line.text)+1
	for a.size > maxPassageBytes && len(a.passage) > 1 {
		a.passage, a.size = a.passage[1:], a.size-len(a.passage[0].text)-1
	}
}

// prose takes note of a line that is no edit.
func (w *walker) prose(b markdown.Line) {
	s := &w.site
	if isStray(s.Line.Text()) {
		s.Ignore(edit.Ignored{ReplyLine: s.Line.Number(), Reason: "marker or call in the middle of a line"})
	}
	if s.Fence.Length == 0 {
		w.checkProse(b.Text)
	}
	line := proseLine{text: lines.Trim(s.Line.WithMargin(0).Text()), number: s.Line.Number()}
	if s.Line.Partial() {
		line.text = b.Text
	}
	s.Line, s.First = s.Line.Next(), false
	w.fence.prose++
	tag, language, isTag := strings.Cut(lines.Trim(b.Text), ">")
	if isTag && slices.Contains(tagFences, tag) && (language == "" || filekind.Language(language)) {
		return
	}
	w.countMarkup(b.Text)
	h := w.headingIn(b.Text)
	switch {
	case h.Sure:
		s.Path, s.Name, s.CitedLine = h.Name, h.Name, h.Line
	case h.Name != "" && s.Path != "" && filekind.Language(strings.ToLower(h.Name)):
		return // the language, on a line of its own
	default:
		s.Path, s.Name, s.CitedLine = "", h.Name, 0
	}
	if s.Fence.Length == 0 && b.Text != "" {
		line.isPath = line.text == s.Path
		w.above.add(line)
		if !line.isPath {
			w.keepForOrders(line)
		}
	}
}

// checkProse refuses a line outside the fences that is no harmless remark.
func (w *walker) checkProse(text string) {
	s := &w.site
	switch {
	case s.Path != "" && marker.AnyWording(text) == marker.Opening:
		w.reading = searchreplace.Name
		s.Refuse(edit.MalformedEdit, s.Path, s.Line.Number(), "block", "has markers in another wording, and no fence",
			"write <<<<<<< SEARCH, the old lines, =======, the new lines, >>>>>>> REPLACE")
	case s.Previous != "" && claim.Withdraws(text[:min(len(text), maxPassageBytes)]):
		w.refuseReply(edit.MalformedEdit, s.Line.Number(),
			fmt.Sprintf("the text at reply line %d takes back an edit above it", s.Line.Number()),
			"send only the edits that are to be made")
	}
}

// countMarkup ends the parse when too many lines have markup, which may hide a path and is slow to take off.
func (w *walker) countMarkup(text string) {
	if !strings.ContainsFunc(text, isMarkup) {
		return
	}
	w.above.markedLines++
	if w.above.markedLines > maxMarkedLines {
		w.refuseReply(edit.LimitExceeded, w.site.Line.Number(),
			fmt.Sprintf("the reply has more than %d lines of marked-up text outside its edits", maxMarkedLines),
			"send less at a time")
		w.stopped = true
	}
}

func isMarkup(r rune) bool { return r == '`' || r == '*' || r > unicode.MaxASCII }

// headingIn reads a line that may name a file. In a fence, a comment will do.
func (w *walker) headingIn(text string) pathname.Heading {
	if text == w.above.plainPath && text != "" {
		return pathname.Heading{Name: text, Sure: true}
	}
	h := pathname.ReadHeading(text)
	if h.Sure && h.Name == text {
		w.above.plainPath = text
	} else if h.Name == "" && w.site.Fence.Length > 0 {
		h.Name, _ = pathname.InComment(text)
		h.Sure = h.Name != ""
	}
	return h
}

// describe tells the site what the passage above it says.
func (w *walker) describe() {
	s, passage := &w.site, w.above.passage
	// A reply that is only paths and edits has nothing to read.
	if n := len(passage); n == 0 || n == 1 && passage[0].isPath {
		s.Prose, s.Claim, w.above.said = "", edit.Claim{}, nothingSaid
		if w.taught || s.Path != "" {
			return
		}
	}
	var text strings.Builder
	for i, line := range passage {
		if i > 0 && line.number > passage[i-1].number+1 {
			text.WriteByte('\n')
		}
		if i < len(passage)-1 || !line.isPath {
			text.WriteString(line.text + "\n")
		}
	}
	said := w.above.reader.Read(text.String())
	w.above.said, s.Claim = &said, said.Claim
	s.Prose = strings.TrimSpace(strings.ToValidUTF8(text.String()[max(0, text.Len()-maxLeadInBytes):], ""))
	if s.Path == "" {
		s.Files = claim.Join(said.Mentions, s.Files)
	}
	if len(s.Files) > 0 {
		s.Mentioned = s.Files[0]
	}
}

// noteFiles remembers the files that an edit and its prose speak of, for later edits that name none.
func (w *walker) noteFiles(e *edit.Edit) {
	s := &w.site
	s.Previous = cmp.Or(e.NewPath, e.Path, s.Previous)
	if w.taught || s.Previous == "" {
		return
	}
	if len(s.Files) > 0 || len(s.Earlier) == 0 || s.Earlier[0] != s.Previous {
		s.Earlier = claim.Join([]string{s.Previous}, s.Files, s.Earlier)
	}
}

// endPassage starts a new passage. The files that the old one named are kept.
func (w *walker) endPassage() {
	w.above.passage, w.above.size = w.above.passage[:0], 0
}

// forgetProse clears what the lines so far have said about the next edit.
func (w *walker) forgetProse() {
	s := &w.site
	if len(s.Files) > 0 && !w.taught {
		s.Earlier = claim.Join(s.Earlier, s.Files)
	}
	s.Path, s.Name, s.Mentioned, s.Prose = "", "", "", ""
	s.Files, s.CitedLine = nil, 0
	s.Claim, w.above.said = edit.Claim{}, nothingSaid
	w.endPassage()
}
