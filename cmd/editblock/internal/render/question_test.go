package render

import (
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
)

// asking returns a report with one question, at reply line 5.
func asking(answers ...edit.Answer) *editblock.Report {
	return &editblock.Report{
		Status:    editblock.Conflicts,
		Conflicts: []edit.Conflict{{Kind: edit.NeedsAnswer, ReplyLine: 5, Message: "in doubt", Hint: "for the model"}},
		Questions: []edit.Question{{ReplyLine: 5, Text: "Meant?", Answers: answers}},
	}
}

func creating(text string) edit.Answer {
	return edit.Answer{Key: "1", File: "a", Summary: "create it", Diff: "--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n" + text}
}

func TestHowAnswersAreShown(t *testing.T) {
	skip := edit.Answer{Key: edit.Skip, Summary: "leave it out"}
	for name, c := range map[string]struct {
		style  Style
		report *editblock.Report
		want   string
	}{
		"only skip": {Style{}, asking(skip), "needs-answer: in doubt\n    Meant?\n    --answer 5=skip  leave it out\n"},
		"skip first": {
			Style{}, asking(skip, creating("+x\n")),
			"leave it out\n    --answer 5=1  a: create it\n        @@ -0,0 +1 @@\n        +x\n",
		},
		"colour": {Style{Colour: true}, asking(creating("+\x1b[2J\n")), "        \x1b[32m+\\x1b[2J\x1b[0m\n"},
		"many lines": {
			Style{}, asking(creating(strings.Repeat("+x\n", 999)), skip),
			"+x\n        [cut short; --json has the whole diff, of 1000 lines]\n    --answer 5=skip",
		},
		"a long line": {Style{}, asking(creating("+" + strings.Repeat("é", 1<<20) + "\n")), "é…\n        [cut short;"},
	} {
		got := c.style.Remarks(c.report)
		if !strings.Contains(got, c.want) || strings.Contains(got, "for the model") || len(got) > 2*maxAnswerBytes {
			t.Errorf("%s gives\n%.2000s", name, got)
		}
	}
}

func TestAQuestionHidesNoOtherConflictOfItsLine(t *testing.T) {
	r := asking(creating("+x\n"))
	r.Conflicts = append([]edit.Conflict{{ReplyLine: 5, Message: "not found", Hint: "copy it"}}, r.Conflicts...)
	for _, got := range []string{Style{}.Remarks(r), Markdown(r)} {
		if !strings.Contains(got, "not found\n    copy it\n") || strings.Count(got, "--answer 5=1 ") != 1 {
			t.Errorf("got\n%s", got)
		}
	}
}
