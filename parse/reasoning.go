package parse

import (
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

var reasoningTags = [...][2]string{
	{"<think>", "</think>"},
	{"<thinking>", "</thinking>"},
	{"<thought>", "</thought>"},
	{"<reasoning>", "</reasoning>"},
	{"[THINK]", "[/THINK]"},
	{"<thinking-content-", "</thinking-content-"}, // aider adds a hash to the name
}

// reasoning skips the reasoning that starts at the line, or withdraws the edits
// before a closing tag that nothing opened.
func (w *walker) reasoning(text string) bool {
	text = lines.TrimRight(text)
	if text == "" || text[0] != '<' && text[0] != '[' && text[len(text)-1] != '>' {
		return false
	}
	for _, tag := range reasoningTags {
		before, glued := strings.CutSuffix(text, tag[1])
		switch {
		case strings.HasPrefix(text, tag[0]):
			w.skipReasoning(tag[1])
		case strings.HasPrefix(text, tag[1]):
			w.endReasoning(0, tag[1])
			w.withdrawDrafts()
		case glued && strings.ContainsAny(before[len(before)-1:], ".!?") && !strings.Contains(before, tag[0]):
			w.endReasoning(len(before), tag[1])
			w.withdrawDrafts()
		default:
			continue
		}
		return true
	}
	return false
}

func (w *walker) skipReasoning(closing string) {
	s := &w.site
	start, drafts := s.Line.Number(), false
	for ; !s.Line.Done(); s.Line = s.Line.Next() {
		text := s.Line.Text()
		if i := indexOutsideCode(text, closing); i >= 0 {
			if w.endReasoning(i, closing); drafts {
				w.ignore(edit.Ignored{ReplyLine: start, Reason: "drafts inside reasoning"})
			}
			return
		}
		drafts = drafts || lines.HasAnyPrefix(lines.Trim(text), "```", "~~~", "<<<<<", "------- ", "@@", "*** Begin", `{"`)
	}
	w.refuseReply(edit.TruncatedReply, start,
		fmt.Sprintf("the reasoning at reply line %d never closes; the reply seems cut off", start), "send the whole reply again")
}

// indexOutsideCode finds a tag that is not merely quoted in backticks.
func indexOutsideCode(text, tag string) int {
	for from := 0; ; {
		i := strings.Index(text[from:], tag)
		if i < 0 {
			return -1
		}
		i += from
		if from = i + len(tag); i == 0 || text[i-1] != '`' || !strings.HasPrefix(text[from:], "`") {
			return i
		}
	}
}

// endReasoning moves past the closing tag that stands at the given column.
func (w *walker) endReasoning(column int, closing string) {
	s := &w.site
	end := column + len(closing)
	if strings.HasSuffix(closing, "-") {
		end += strings.IndexByte(s.Line.Text()[end:], '>') + 1
	}
	s.Line = s.Line.Skip(end)
	s.Path, s.Name, s.Mentioned = "", "", ""
}

func (w *walker) withdrawDrafts() {
	w.site.Previous = ""
	for _, draft := range w.withdraw() {
		w.ignore(edit.Ignored{ReplyLine: draft.ReplyLine, Reason: "draft inside reasoning"})
	}
}
