package toolset

import (
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
)

// offerAnswers goes on from a refusal's feedback, with each answer as the "answers" parameter takes it.
func offerAnswers(questions []edit.Question) string {
	if len(questions) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n\nOr, where there is a question, repeat the call as it was, with one answer to each in " +
		`the list "answers". "questions" has each answer's diff.`)
	for _, q := range questions {
		b.WriteString("\n\n" + q.Text)
		for _, a := range q.Answers {
			fmt.Fprintf(&b, "\n- \"%d=%s\": %s", q.ReplyLine, a.Key, a.Summary)
			if a.File != "" {
				fmt.Fprintf(&b, " (%s)", a.File)
			}
		}
	}
	return b.String()
}
