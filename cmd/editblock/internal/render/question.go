package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// How much of one answer's diff is shown, so that the next answer is not far away.
const (
	maxAnswerLines = 60
	maxAnswerBytes = 6_000
)

// A problem is a conflict, with the question that settles it if there is one.
type problem struct {
	*edit.Conflict
	question *edit.Question
}

// problemsOf pairs conflicts with questions, by their reply line. Tool calls can put several edits on
// one line. If only some of those are asked about, nothing says which, so a question stands by itself.
func problemsOf(r *editblock.Report) []problem {
	asked, refused := make(map[int][]*edit.Question), make(map[int]int)
	for i, q := range r.Questions {
		asked[q.ReplyLine] = append(asked[q.ReplyLine], &r.Questions[i])
	}
	for _, c := range r.Conflicts {
		refused[c.ReplyLine]++
	}
	var problems []problem
	for i, c := range r.Conflicts {
		p, left := problem{Conflict: &r.Conflicts[i]}, asked[c.ReplyLine]
		if len(left) == refused[c.ReplyLine] {
			p.question, asked[c.ReplyLine] = left[0], left[1:]
			refused[c.ReplyLine]--
		}
		problems = append(problems, p)
	}
	for i, q := range r.Questions {
		if slices.Contains(asked[q.ReplyLine], &r.Questions[i]) {
			alone := edit.Conflict{Kind: edit.NeedsAnswer, Message: fmt.Sprintf("an edit at reply line %d", q.ReplyLine)}
			problems = append(problems, problem{&alone, &r.Questions[i]})
		}
	}
	return problems
}

// problem says what is wrong, and below that what to do. A question takes the
// place of the conflict's hint, which is for the model.
func (s Style) problem(p problem) string {
	advice := phrase.Printable(p.Hint)
	if p.question != nil {
		advice = s.question(p.question)
	}
	return strings.TrimSuffix(phrase.Line(p.Message)+"\n"+advice, "\n")
}

func (s Style) question(q *edit.Question) string {
	var b strings.Builder
	b.WriteString(s.paint(bold, disarm(phrase.Line(q.Text))) + "\n")
	for i, a := range q.Answers {
		b.WriteString(s.paint(yellow, answerFlag(q, a)) + "  " + phrase.Line(describeAnswer(a)))
		if i == 0 && filekind.Private(a.File) {
			b.WriteString(" (a private file, which --answer best does not change)")
		}
		b.WriteByte('\n')
		for line := range strings.Lines(s.answerDiff(a.Diff)) {
			b.WriteString("    " + line)
		}
	}
	return b.String()
}

func answerFlag(q *edit.Question, a edit.Answer) string {
	return fmt.Sprintf("--answer %d=%s", q.ReplyLine, a.Key)
}

func describeAnswer(a edit.Answer) string {
	if a.File == "" {
		return a.Summary
	}
	return a.File + ": " + a.Summary
}

// hunksOf drops the header of a diff, which would only repeat the file's name.
func hunksOf(diff string) string { return diff[strings.Index(diff, "\n@@")+1:] }

// answerDiff shows the start of a diff's hunks.
func (s Style) answerDiff(diff string) string {
	hunks := hunksOf(diff)
	all := lines.Split(hunks)
	shown := phrase.Clip(strings.Join(all[:min(len(all), maxAnswerLines)], ""), maxAnswerBytes)
	if shown == hunks {
		return s.Diff(hunks)
	}
	return s.Diff(shown) + fmt.Sprintf("[cut short; --json has the whole diff, of %s]\n", phrase.Count(len(all), "line"))
}

// howToAnswer is the line that closes a report with questions, or "". Its flags stand between two quotes.
func howToAnswer(r *editblock.Report, quote string) string {
	if len(r.Questions) == 0 {
		return ""
	}
	text := "Run it again with a flag for each question, or with `--answer best` for the first answer of each. "
	if r.Turn > 0 {
		text = fmt.Sprintf("Run it again with `--turns %[1]d` and a flag for each question, "+
			"or with `--turns %[1]d- --answer best` for the first answer of each. ", r.Turn)
	}
	text += fmt.Sprintf("To place code by hand: `--answer %[1]d=PATH:FIRST-LAST`, or `%[1]d=PATH:N+` for after line N.\n",
		r.Questions[0].ReplyLine)
	return strings.ReplaceAll(text, "`", quote)
}
