package shown

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// buttons are what a chat's page has on a code block, and so what a copy of its text has in the place of the fence.
var buttons = []string{"Copy", "Copy code", "CopyEdit", "Download"}

const lostFences = "code with no fences, as in text that was selected on the chat's page; use the copy button below the answer"

// ReadBare reads a reply in which no format has found anything. It may be one block of
// code, as the copy button of a fence gives it. Code among sentences is not guessed at.
func ReadBare(s *formats.Site, reply string) {
	const maxLines = 100_000
	text := strings.TrimLeft(lines.CRToLF(reply), "\r\n")
	if lines.Count(text) > maxLines {
		return
	}
	first, _, _ := strings.Cut(text, "\n")
	labelled, _ := label(lines.TrimRight(first))
	name := cmp.Or(labelled, s.Default)
	all := syntax.Read(syntax.Of(name), lines.Bare(text)).Lines
	button := slices.IndexFunc(all, func(l syntax.Line) bool { return slices.Contains(buttons, l.Raw) })
	code := slices.IndexFunc(all, isPlainlyCode)
	above := lines.Count(reply) - len(all)
	switch hasProse := slices.ContainsFunc(all, isSentence) && (labelled == "" || !filekind.Prose(name)); {
	case button >= 0, code >= 0 && hasProse:
		s.Ignore(edit.Ignored{ReplyLine: above + max(button, code) + 1, Reason: lostFences})
	case hasProse, code < 0 && labelled == "":
	case name == "":
		s.Ignore(edit.Ignored{ReplyLine: above + 1, Reason: "code block with no path", Unplaced: true})
	default:
		e := edit.Edit{Type: edit.Snippet, Path: name, Doubt: &edit.Doubt{Types: []edit.Type{edit.Write, edit.Snippet}}}
		if labelled != "" {
			e.Doubt.Files, e.Doubt.Label = []string{name}, all[0].Raw+"\n"
		}
		emit(s, fence.Body{Text: lines.Join(lines.Bare(text)), Line: above + 1}, e)
	}
}

// isSentence reports whether a line is flush left, and starts and ends as prose does.
func isSentence(l syntax.Line) bool {
	first, _ := utf8.DecodeRuneInString(l.Raw)
	last, _ := utf8.DecodeLastRuneInString(l.Code)
	isStart := unicode.IsLetter(first) && !unicode.IsLower(first)
	return l.Kind == syntax.CodeLine && isStart && strings.ContainsRune(".:!?。：！？", last)
}

// isPlainlyCode reports whether a line assigns, opens a block or ends a statement.
func isPlainlyCode(l syntax.Line) bool {
	isMarked := strings.Contains(l.Code, " = ") || strings.TrimRight(l.Code, "{};>") != l.Code || strings.HasSuffix(l.Code, "):")
	return l.Kind == syntax.CodeLine && isMarked && !isSentence(l)
}
