package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/parse/internal/claim"
)

// This file deals with what the prose says beyond the edit right below it.

// below is what the walk remembers for that.
type below struct {
	// lines are those of the prose that may order a change.
	lines []proseLine
	// option is the label, such as "option a", of the last edit that had one, and optionLine that edit's line.
	option     string
	optionLine int
}

// isWholeReply reports whether the walk sees all of a reply that can still be corrected.
func (w *walker) isWholeReply() bool {
	return w.log == nil || w.log.Number == 0 && len(w.log.Parts) == 1
}

// keepForOrders remembers a line that may name a file or some code.
func (w *walker) keepForOrders(line proseLine) {
	text := strings.TrimRight(line.text, ".:* ")
	if len(text) < maxPassageBytes && strings.ContainsAny(text, ".`") && w.isWholeReply() {
		w.below.lines = append(w.below.lines, line)
	}
}

// checkAlternative refuses a block or a diff that is offered in the place of an earlier one.
// index is that of its first edit. Shown code is left to the planner, which asks.
func (w *walker) checkAlternative(index int) {
	e, b, said := &w.result.Edits[index], &w.below, w.above.said
	if isShown(e) || e.Type == edit.Told || !w.isWholeReply() {
		return
	}
	isOther := said.Option != "" && said.Option != b.option && b.optionLine >= w.result.Edits[0].ReplyLine
	if said.Option != "" {
		b.option, b.optionLine = said.Option, e.ReplyLine
	}
	if index > 0 && (isOther || said.Instead) {
		w.refuseReply(edit.MalformedEdit, e.ReplyLine,
			fmt.Sprintf("the edit at reply line %d is an alternative to one above it", e.ReplyLine),
			"choose one, and send only the edits that are to be made")
	}
}

func isShown(e *edit.Edit) bool { return e.Doubt != nil && len(e.Doubt.Types) > 0 }

// reportOrders reports the changes that the prose orders. The planner finds out whether the edits make them.
func (w *walker) reportOrders() {
	edits := w.result.Edits
	if len(edits) == 0 {
		return
	}
	files := make(map[string]bool)
	for _, e := range edits {
		files[e.Path], files[e.NewPath] = true, true
	}
	isEdited := func(name string) bool {
		return files[name] || slices.ContainsFunc(edits[:min(len(edits), 1000)], func(e edit.Edit) bool { return pathname.Same(e.Path, name) })
	}
	for _, line := range w.below.lines {
		// Above its edits, a reply thinks aloud and lists its plan.
		if text := strings.ToLower(line.text); line.number < edits[0].ReplyLine && !strings.Contains(text, "ed file") {
			if w.taught || !strings.Contains(text, "delete") {
				continue
			}
		}
		for _, order := range claim.Orders(line.text) {
			isCovered := len(order.Files) > 0 && slices.ContainsFunc(order.Files, isEdited)
			switch {
			case isCovered && (len(order.Names) == 0 || w.taught && !order.Definite):
			case !w.taught || order.Definite:
				e := edit.Edit{Type: edit.Told, ReplyLine: line.number, Prose: order.Text, Claim: &order.Claim}
				if len(order.Files) > 0 {
					e.Path = order.Files[0]
				}
				w.emit(e)
			case len(order.Files) > 0:
				reason := "a change to " + phrase.Clip(order.Files[0], 200) + " that is given only in words"
				w.ignore(edit.Ignored{ReplyLine: line.number, Reason: reason, Unplaced: true})
			}
		}
	}
}
