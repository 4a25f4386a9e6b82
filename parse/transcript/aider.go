package transcript

import (
	"errors"
	"io"
	"strings"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
)

const aiderHeader = "# aider chat started at "

func isAiderLog(head string) bool {
	return lines.HasAnyPrefix(head, aiderHeader, "#### ") || head[0] != '{' && head[0] != '[' && strings.Contains(head, "\n"+aiderHeader)
}

// aider's messages of one line that may follow a reply, and its longer ones.
var (
	shortNotices = []string{
		"Tokens: ", "Applied edit to ", "Commit ", "Committing ", "^C ", "The LLM did not conform", "Skipping edits to ",
		"Create new file?", "Allow edits to ", "Allow creation of ", "Add file to the chat?", "Creating empty file ",
	}
	longNotices = []string{"UnifiedDiffNo", "InvalidEditBlock", "litellm.", "Malformed response", "# Fix any errors"}
)

// An aiderLog tells the model's lines from the user's and the tool's. These start
// with "#### " and "> ", as the model's headings and quotes do; but aider ends
// them with two spaces, unless a formatter has been over the file.
type aiderLog struct {
	chat *chat
	// strict says that the two spaces are still there.
	strict bool
	// reply is the model's text, and notes the tool's after it.
	reply, notes strings.Builder
	// speaking says that the model has the word, and continued that a message of the tool goes on.
	speaking, continued bool
	// asked says that the user's last message, or that before the reply, only asked a question.
	asking, asked bool
	inBlock       bool
	fence         int
}

func readAider(in *input, c *chat) error {
	a := aiderLog{chat: c}
	c.known = true
	var buffer []byte
	for previous := ""; !c.stopped; {
		var err error
		if buffer, err = in.line(buffer); err != nil {
			if a.finish(); errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		// Windows logs may end their lines with two CRs.
		line := strings.TrimRight(string(buffer), "\r\n")
		a.take(line, previous)
		previous = line
	}
	return nil
}

func (a *aiderLog) take(line, previous string) {
	marked := strings.HasSuffix(line, "  ")
	note, isNote := strings.CutPrefix(line+" ", "> ")
	short, long := lines.HasAnyPrefix(note, shortNotices...), lines.HasAnyPrefix(note, longNotices...) || isFailureNotice(note)
	isUser := strings.HasPrefix(line+" ", "#### ")
	inside := a.speaking && (a.inBlock || a.fence > 0)
	switch {
	case strings.HasPrefix(line, aiderHeader):
		a.speaking, a.continued, a.asking, a.strict = false, false, false, false
	case isUser && (marked && (!inside || previous == "") || !a.strict && !inside && !a.continued):
		if !strings.HasPrefix(previous, "####") {
			a.asking = lines.HasAnyPrefix(line, "#### /ask", "#### /help")
		}
		a.speaking, a.continued, a.strict = false, false, marked
	case a.continued && a.inBlock && !short: // a quoted block may hold anything
		a.follow(line)
		a.note(strings.TrimPrefix(line, "> "))
	case isNote && ((short || long || line == ">  " || strings.Contains(note, " prompt tokens, ")) && (!inside || previous == "") ||
		!inside && (!a.strict || marked || !a.speaking)):
		// Older versions put the quote mark before a message's first line only.
		a.speaking, a.continued, a.inBlock, a.fence = false, !marked && (long || a.strict && !short), false, 0
		a.note(note)
	case a.continued:
		a.follow(line)
		a.continued = a.fence > 0 || a.inBlock || a.strict && !marked || !a.strict && !strings.HasPrefix(line, "Just reply with")
		a.note(line)
	case a.speaking || !lines.Blank(line):
		a.say(line)
	}
}

func isFailureNotice(note string) bool {
	return strings.HasPrefix(note, "# ") && strings.Contains(note, " SEARCH/REPLACE block") && strings.Contains(note, "failed to match")
}

func (a *aiderLog) note(line string) {
	if a.reply.Len() > 0 && a.notes.Len() < longestLine {
		a.notes.WriteString(lines.TrimRight(line) + "\n")
	}
}

func (a *aiderLog) say(line string) {
	if !a.speaking {
		a.finish()
		a.speaking, a.asked, a.inBlock, a.fence = true, a.asking, false, 0
	}
	a.reply.WriteString(line + "\n")
	a.follow(line)
}

// follow keeps track of the block or the fence that is open.
func (a *aiderLog) follow(line string) {
	kind, _ := marker.Of(lines.Trim(line))
	run := lines.Run(lines.Trim(line), '`')
	switch {
	case kind == marker.Opening || kind == marker.Closing:
		a.inBlock = kind == marker.Opening
	case a.inBlock || run < 3:
	case a.fence > 0 && run >= a.fence && run == len(lines.Trim(line)):
		a.fence = 0
	case a.fence == 0:
		a.fence = run
	}
}

func (a *aiderLog) finish() {
	if a.reply.Len() == 0 {
		return
	}
	t := Turn{Parts: []Part{{Text: strings.TrimRight(a.reply.String(), "\n") + "\n"}}, Skips: aiderSkips(a.notes.String())}
	if a.asked && !strings.Contains(a.notes.String(), "Applied edit to ") {
		t.Skips = []Skip{{Reason: "it answers a question, and aider applies no such answer"}}
	}
	a.reply.Reset()
	a.notes.Reset()
	a.chat.emit(t)
}

// aiderSkips reads which edits the tool says it did not make.
func aiderSkips(notes string) (skips []Skip) {
	const failed = "the log shows that it failed"
	applied := strings.Contains(notes, "Applied edit to ")
	first, _, _ := strings.Cut(strings.TrimSpace(notes), "\n")
	_, commit, committed := strings.Cut("\n"+notes, "\nCommit ")
	hash, _, _ := strings.Cut(commit, " ")
	switch {
	case committed && strings.Contains(notes, "Removed: "+hash):
		return []Skip{{Reason: "the log shows that it was undone"}}
	case !applied && (strings.HasPrefix(first, "^C KeyboardInterrupt") || strings.Contains(notes, "has hit a token limit!")):
		return []Skip{{Reason: "the log shows that the reply was cut off"}}
	}
	for _, quoted := range strings.Split(notes, "failed to exactly match lines in ")[1:] {
		name, rest, _ := strings.Cut(quoted, "\n")
		_, rest, _ = strings.Cut(rest, "<<<<<<< SEARCH\n")
		if old, _, ok := strings.Cut(rest, "\n=======\n"); ok && !lines.Blank(old) {
			skips = append(skips, Skip{strings.ReplaceAll(name, `\`, "/"), old, failed})
		}
	}
	if skips == nil && !applied && strings.Contains(notes, "The LLM did not conform") && !strings.Contains(notes, "UnifiedDiffNo") {
		return []Skip{{Reason: failed}}
	}
	for line := range strings.Lines(notes) {
		if name, ok := strings.CutPrefix(lines.Chomp(line), "Skipping edits to "); ok {
			skips = append(skips, Skip{Path: strings.ReplaceAll(name, `\`, "/"), Reason: "the log shows that it was declined"})
		}
	}
	return skips
}
