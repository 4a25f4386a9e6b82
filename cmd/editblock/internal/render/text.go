package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

// A Style is how text is shown to a person.
type Style struct{ Colour bool }

// A terminal's codes for colours.
const bold, red, green, yellow, cyan = "1", "31", "32", "33", "36"

func (s Style) paint(colour, text string) string {
	if !s.Colour || colour == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// Diff makes a diff fit to be read, and no longer fit to be applied.
func (s Style) Diff(diff string) string {
	shown := lines.Bare(diff)
	for i, line := range shown {
		shown[i] = disarm(phrase.Printable(line))
	}
	var b strings.Builder
	inHeader := false
	for i, line := range shown {
		inHeader = strings.HasPrefix(line, "diff --git ") || inHeader && !strings.HasPrefix(line, "@@")
		colour := ""
		switch {
		case inHeader:
			colour = bold
		case line == "":
		case line[0] == '@':
			colour = cyan
		case line[0] == '-':
			colour = red
			if s.Colour && (i == 0 || !strings.HasPrefix(shown[i-1], "-")) {
				markWords(shown[i:])
			}
		case line[0] == '+':
			colour = green
		}
		b.WriteString(s.paint(colour, shown[i]) + "\n")
	}
	return b.String()
}

// turnOf returns what heads the lines about one turn of a replay.
func turnOf(number int) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf("turn %d: ", number)
}

func describe(f apply.Change) string {
	if f.From != "" {
		return fmt.Sprintf("%s %s -> %s", f.Action, f.From, f.Path)
	}
	return fmt.Sprintf("%s %s", f.Action, f.Path)
}

func describeIgnored(ignored edit.Ignored) string {
	return fmt.Sprintf("reply line %d: %s", ignored.ReplyLine, ignored.Reason)
}

// fileList has one line for each file, such as "modify a.txt (+2 -1)".
func fileList(files []apply.Change) string {
	var b strings.Builder
	for _, f := range files {
		b.WriteString(phrase.Line(describe(f)))
		if f.Added > 0 || f.Removed > 0 {
			fmt.Fprintf(&b, " (+%d -%d)", f.Added, f.Removed)
		}
		b.WriteByte('\n')
	}
	return disarm(b.String())
}

// Done reports whether the reply was accepted, whole or in part.
func Done(r *editblock.Report) bool { return r.Err() == nil || r.Status == editblock.Partial }

func (s Style) summary(r *editblock.Report) string {
	return s.paint(bold, disarm(turnOf(r.Turn)+phrase.Line(r.Summary))) + "\n"
}

// Outcome has one line for each file and the summary, unless the reply is refused.
func (s Style) Outcome(r *editblock.Report) string {
	if !Done(r) {
		return ""
	}
	return fileList(r.Files) + s.summary(r)
}

// Remarks has the repairs, what was ignored, why a reply is refused, and its questions.
func (s Style) Remarks(r *editblock.Report) string {
	text := s.remarks(r)
	if isQuietTurn := r.Turn > 0 && r.Status == editblock.NoEdits; !Done(r) && !isQuietTurn {
		text += s.summary(r)
	}
	return text + howToAnswer(r, "")
}

// Pending has what a person should know before a plan is written: what was inferred and ignored, and the files.
func (s Style) Pending(p *apply.Plan) string {
	r := editblock.Report{Corrected: p.Corrected, Ignored: p.Ignored, Conflicts: p.Conflicts, Advisories: p.Advisories}
	return fileList(p.Files) + s.remarks(&r)
}

// remarks is Remarks without its closing lines.
func (s Style) remarks(r *editblock.Report) string {
	var b strings.Builder
	remark := func(colour, label, text string) {
		b.WriteString(s.labelled(r.Turn, colour, label, phrase.Printable(text)))
	}
	for _, text := range r.Corrected {
		remark(yellow, "corrected", text)
	}
	for _, ignored := range r.Ignored {
		remark(yellow, "ignored", phrase.Line(describeIgnored(ignored)))
	}
	for _, text := range r.Advisories {
		remark(yellow, "note", text)
	}
	for _, p := range problemsOf(r) {
		b.WriteString(s.labelled(r.Turn, red, string(p.Kind), s.problem(p)))
	}
	for _, d := range r.WouldBeDiagnostics {
		d.File = phrase.Line(d.File)
		remark(red, "error", d.String())
	}
	return disarm(b.String())
}

// labelled puts a label before printable text, and indents its further lines.
func (s Style) labelled(turn int, colour, label, text string) string {
	return turnOf(turn) + s.paint(colour, label+":") + " " + strings.ReplaceAll(text, "\n", "\n    ") + "\n"
}

// Listing has one line for each edit of a reply, and each part that was ignored, in source order.
func Listing(turn transcript.Turn, parsed *parse.Result) string {
	var b strings.Builder
	if turn.Number > 0 || len(parsed.Edits) == 0 {
		b.WriteString(turnOf(turn.Number) + phrase.Count(len(parsed.Edits), "edit"))
		if !turn.Time.IsZero() {
			b.WriteString(turn.Time.Format("  2006-01-02 15:04:05 MST"))
		}
		if turn.Request != "" {
			b.WriteString("  > " + phrase.Line(turn.Request))
		}
		b.WriteByte('\n')
	}
	row := func(line int, kind, text string) { fmt.Fprintf(&b, "%5d  %-15s %s\n", line, kind, phrase.Line(text)) }
	for edits, ignored := parsed.Edits, parsed.Ignored; len(edits)+len(ignored) > 0; {
		if len(edits) == 0 || len(ignored) > 0 && ignored[0].ReplyLine < edits[0].ReplyLine {
			row(ignored[0].ReplyLine, "ignored", ignored[0].Reason)
			ignored = ignored[1:]
			continue
		}
		kind, text := describeEdit(&edits[0])
		row(edits[0].ReplyLine, kind, text)
		edits = edits[1:]
	}
	return disarm(b.String())
}

// describeEdit returns the format of an edit and what it does, or else why it cannot be read.
func describeEdit(e *edit.Edit) (kind, text string) {
	if e.Conflict != nil {
		return string(e.Conflict.Kind), e.Conflict.Error()
	}
	file := e.Path
	if file == "" && e.Doubt != nil {
		file = strings.Join(e.Doubt.Files, " or ")
	}
	text = string(e.Type) + " " + cmp.Or(file, "(no path)")
	if e.NewPath != "" {
		text += " -> " + e.NewPath
	}
	return e.Format, text
}

// History has one line for each step that can be undone.
func History(steps []apply.Step) string {
	const maxNamed = 5
	if len(steps) == 0 {
		return "There is nothing to undo\n"
	}
	var b strings.Builder
	for i, step := range steps {
		var names []string
		for _, f := range step.Files[:min(len(step.Files), maxNamed)] {
			names = append(names, describe(f))
		}
		if len(step.Files) > maxNamed {
			names = append(names, fmt.Sprintf("and %d more", len(step.Files)-maxNamed))
		}
		fmt.Fprintf(&b, "%d  %s  %s\n", i+1, step.Time.Format(time.DateTime), phrase.Line(strings.Join(names, ", ")))
	}
	return disarm(b.String())
}
