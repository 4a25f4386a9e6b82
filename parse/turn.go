package parse

import (
	"path"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/formats/udiff"
	"github.com/editblock/editblock/formats/wholefile"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/parse/transcript"
)

func (p *parser) turn(turn transcript.Turn) {
	size := 0
	for _, part := range turn.Parts {
		if size += len(part.Text); part.Call != nil {
			size += len(part.Call.Arguments)
		}
	}
	if size > p.opts.maxReplyBytes() {
		p.tooLong()
		return
	}

	p.veto = func(e *edit.Edit) string { return p.whySkipped(turn, e) }
	line := 1
	for _, part := range turn.Parts {
		switch {
		case part.Call == nil:
			p.text(part.Text, line)
			line += lines.Count(part.Text)
			continue
		case part.Failed:
			p.ignore(edit.Ignored{ReplyLine: line, Reason: "call to " + phrase.Clip(part.Call.Name, 80) + " skipped: the log shows that it failed or was declined"})
		default:
			toolcall.ReadCall(&p.newWalker(formats.Lines("", line)).site, *part.Call)
		}
		line++
	}
	if turn.CutOff != "" {
		p.refuseReply(edit.TruncatedReply, max(line-1, 1), "the response is cut off: "+turn.CutOff, "ask again, with a higher token limit or for fewer edits")
	}
}

// whySkipped says why the log rules out an edit, or returns "".
func (p *parser) whySkipped(turn transcript.Turn, e *edit.Edit) string {
	if turn.Agent && len(p.opts.Only) == 0 && (e.Format == wholefile.Name || e.Format == udiff.Name) {
		return "code that the agent only showed; it edits through tool calls"
	}
	for _, skip := range turn.Skips {
		samePath := skip.Path == "" || path.Clean(skip.Path) == path.Clean(e.Path)
		// Logs do not quote white space faithfully.
		if samePath && (skip.Old == "" || lines.Squeeze(skip.Old) == lines.Squeeze(e.Old)) {
			return "edit skipped: " + skip.Reason
		}
	}
	return ""
}
