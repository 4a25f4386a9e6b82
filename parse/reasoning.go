package parse

import (
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
)

// Reasoning is what a model writes before its answer. Edits in it are drafts, and
// are not applied. It stands between two tags (see reasoningtag.go), or in the
// analysis channel of gpt-oss. Some servers send only the closing tag.

// reasoning skips the reasoning that starts in the line, or withdraws the edits
// before a closing tag that nothing opened. It reports whether it moved on.
func (w *walker) reasoning(text string) bool {
	first, isTag := tagAt(text, 0)
	switch {
	case isTag && !first.closing:
		w.skipReasoning(first.findClosing)
		return true
	case isTag:
		w.withdrawDrafts(first.end)
		return true
	case w.site.Line.Partial() && !w.searches.allow(w.site.Line.Number()):
		return false
	}
	return w.channel(text) || w.closesInMidLine(text)
}

// closesWithFence handles a closing tag right after the marks that close a fence, as in "```</think>".
func (w *walker) closesWithFence(text string) bool {
	info, _ := w.site.Fence.Mark(text)
	tag, isTag := tagAt(info, 0)
	if !isTag || !tag.closing {
		return false
	}
	w.closeFence()
	w.site.Fence, w.site.First, w.fence = formats.Fence{}, false, openFence{}
	w.withdrawDrafts(strings.Index(text, info) + tag.end)
	return true
}

// A searchCount keeps a line of many calls or tags from being searched to its end
// after each of them, which would take quadratic time.
type searchCount struct{ line, count int }

const maxSearchesPerLine = 8

func (s *searchCount) allow(line int) bool {
	if s.line != line {
		*s = searchCount{line: line}
	}
	s.count++
	return s.count <= maxSearchesPerLine
}

// closesInMidLine handles a closing tag that follows other text.
func (w *walker) closesInMidLine(text string) bool {
	tag, found := findLoneClosing(text)
	if !found || w.detect(&w.site) != nil {
		return false // a tag in the arguments of a call is content
	}
	if !tag.surelyCloses(text) && len(w.result.Edits) > 0 {
		line := w.site.Line.Number()
		w.refuseReply(edit.MalformedEdit, line,
			fmt.Sprintf("the %s at reply line %d may end reasoning, so the edits above it may be drafts",
				text[tag.start:tag.end], line),
			"send the edits with no reasoning, and put the tag in backticks if it is only spoken of")
		w.endReasoning(tag.end)
		return true
	}
	w.withdrawDrafts(tag.end)
	return true
}

// gpt-oss writes messages of this form, where all before <|channel|> is optional:
//
//	<|start|>assistant<|channel|>analysis<|message|>text<|end|>
const channelToken, messageToken, endToken = "<|channel|>", "<|message|>", "<|end|>"

// channel moves past the first header of a message in the line, and past all of an
// analysis message. A header with a recipient starts a call, which its format reads.
func (w *walker) channel(text string) bool {
	before, rest, hasChannel := strings.Cut(text, channelToken)
	name, _, isHeader := strings.Cut(rest, messageToken)
	if !hasChannel || !isHeader || strings.Count(before, "`")%2 == 1 {
		return false
	}
	if strings.Contains(name, "to=") || strings.Contains(before, "assistant to=") {
		return false
	}
	if before != "" && !strings.HasPrefix(before, "<|") && w.detect(&w.site) != nil {
		return false // it is in the arguments of a call
	}
	w.endReasoning(len(before) + len(channelToken) + len(name) + len(messageToken))
	if strings.HasPrefix(name, "analysis") {
		w.skipReasoning(func(line string) (int, bool) {
			before, _, found := strings.Cut(line, endToken)
			return len(before) + len(endToken), found
		})
	}
	return true
}

// draftStarts are how the lines start that make reasoning worth a remark.
var draftStarts = []string{"```", "~~~", "<<<<<", "------- ", "@@", "*** Begin", `{"`}

// skipReasoning moves past the first line in which findEnd finds the offset at
// which the reasoning ends.
func (w *walker) skipReasoning(findEnd func(line string) (int, bool)) {
	s := &w.site
	start, hasDrafts := s.Line.Number(), false
	for ; !s.Line.Done(); s.Line = s.Line.Next() {
		text := s.Line.Text()
		if end, ok := findEnd(text); ok {
			w.endReasoning(end)
			if hasDrafts {
				w.ignore(edit.Ignored{ReplyLine: start, Reason: "drafts inside reasoning"})
			}
			return
		}
		hasDrafts = hasDrafts || lines.HasAnyPrefix(lines.Trim(text), draftStarts...)
	}
	message := fmt.Sprintf("the reasoning at reply line %d never closes; the reply seems cut off", start)
	w.refuseReply(edit.TruncatedReply, start, message, "send the whole reply again")
}

// endReasoning moves to an offset in the line, and forgets the files named above.
func (w *walker) endReasoning(offset int) {
	s := &w.site
	s.Line = s.Line.Skip(offset)
	w.forgetProse()
}

// withdrawDrafts takes all that stands before an offset in the line for reasoning.
func (w *walker) withdrawDrafts(offset int) {
	w.endReasoning(offset)
	w.site.Previous, w.site.Earlier, w.taught = "", nil, false
	for _, draft := range w.withdraw() {
		w.ignore(edit.Ignored{ReplyLine: draft.ReplyLine, Reason: "draft inside reasoning"})
	}
}
