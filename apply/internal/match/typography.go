package match

import (
	"regexp"
	"strings"
	"sync"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
)

// wordOrSign matches a word, or one other character.
var wordOrSign = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pM\pN]+|.`) })

func tokensOf(line string) []string { return wordOrSign().FindAllString(lines.Trim(line), -1) }

// keepTypography gives a changed line the file's own characters wherever the reply leaves it as it was.
// A flattened apostrophe would otherwise end its string. file has the old lines of rows.
func keepTypography(rows []edit.Line, file []string) {
	const maxPending, maxLine = 20, 2000
	// pending has the removed lines that the reply spells otherwise than the file does.
	type spellings struct{ reply, file []string }
	var pending []spellings
	for i, row := range rows {
		if row.Op != edit.Add {
			own := file[0]
			if file = file[1:]; row.Op == edit.Remove && len(own) < maxLine && lines.Trim(own) != lines.Trim(row.Text) {
				pending = append(pending[max(len(pending)-maxPending, 0):], spellings{tokensOf(row.Text), tokensOf(own)})
			}
			continue
		}
		if len(pending) == 0 || len(row.Text) >= maxLine {
			continue
		}
		fresh, most := tokensOf(row.Text), 0
		for _, old := range pending {
			if text, kept := respell(fresh, old.reply, old.file); kept > most && 2*kept > len(old.reply) {
				rows[i].Text, most = strings.Replace(row.Text, lines.Trim(row.Text), text, 1), kept
			}
		}
	}
}

// respell joins fresh tokens, and takes those that old has too from its other spelling. It also counts them.
func respell(fresh, old, spelled []string) (text string, kept int) {
	if len(old) != len(spelled) {
		return "", 0
	}
	var b strings.Builder
	from, kept := 0, len(old)
	for _, c := range linediff.Changes(old, fresh) {
		b.WriteString(strings.Join(spelled[from:c.A], "") + strings.Join(fresh[c.B:c.BEnd], ""))
		from, kept = c.AEnd, kept-(c.AEnd-c.A)
	}
	return b.String() + strings.Join(spelled[from:], ""), kept
}
