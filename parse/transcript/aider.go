package transcript

import (
	"errors"
	"io"
	"strings"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/marker"
)

// aiderHeader starts each run of aider. The runs of one history follow each other
// on one project, so they count as one conversation.
const aiderHeader = "# aider chat started at "

func isAiderLog(head string) bool {
	isJSON := lines.HasAnyPrefix(head, "{", "[")
	return lines.HasAnyPrefix(head, aiderHeader, "#### ") || !isJSON && strings.Contains(head, "\n"+aiderHeader)
}

// A note is a message of aider itself. These are how the notes start that may follow
// a reply: those of one line, and the longer ones.
var (
	shortNotes = []string{
		"Tokens: ", "Applied edit to ", "Commit ", "Committing ", "^C ", "The LLM did not conform",
		"Skipping edits to ", "Create new file?", "Allow edits to ", "Allow creation of ", "Add file to the chat?",
		"Creating empty file ", "Did not apply edit to ",
	}
	longNotes = []string{"UnifiedDiffNo", "InvalidEditBlock", "litellm.", "Malformed response", "# Fix any errors"}
)

// An aiderLog tells the model's lines from the user's and aider's own. These start
// with "#### " and "> ", as the model's headings and quotes do; but aider ends
// them with a hard break (two spaces), unless a formatter has been over the file.
type aiderLog struct {
	chat *chat
	// hasBreaks says that the hard breaks are still there.
	hasBreaks bool
	// reply is the model's text, and notes are aider's after it.
	reply, notes strings.Builder
	// inReply and inNote say what the last line was part of, if it may go on.
	inReply, inNote bool
	// asking says that the user's last message only asks a question, and answering
	// that the reply is to such a message.
	asking, answering bool
	// request is how the user's last message starts.
	request string
	// inBlock says that a SEARCH/REPLACE block is open, and fence is the length of the open fence, or 0.
	inBlock bool
	fence   int
	// commits maps the hash of each commit of aider's to its turn.
	commits map[string]*loggedTurn
}

func readAider(in *input, c *chat) error {
	a := aiderLog{chat: c, commits: make(map[string]*loggedTurn)}
	c.known = true
	var buffer []byte
	for previous := ""; !c.done() && c.isWanted(); {
		var err error
		if buffer, err = in.nextLine(buffer); err != nil {
			a.finishTurn()
			if errors.Is(err, io.EOF) {
				return nil
			}
			return &LineError{in.lineEnds, err}
		}
		// Windows logs may end their lines with two CRs.
		line := strings.TrimRight(string(buffer), "\r\n")
		a.addLine(line, previous)
		previous = line
	}
	return nil
}

func (a *aiderLog) addLine(line, previous string) {
	hasBreak := strings.HasSuffix(line, "  ")
	note, isQuote := strings.CutPrefix(line+" ", "> ")
	isShort := lines.HasAnyPrefix(note, shortNotes...)
	switch {
	case strings.HasPrefix(line, aiderHeader):
		a.inReply, a.inNote, a.asking, a.hasBreaks = false, false, false, false
	case a.isUsers(line, previous):
		if !strings.HasPrefix(previous, "####") {
			a.request = shortTitle(line[len("####"):])
			a.asking = lines.HasAnyPrefix(line, "#### /ask", "#### /help")
		}
		a.inReply, a.inNote, a.hasBreaks = false, false, hasBreak
	case a.inNote && a.inBlock && !isShort: // a quoted block may hold anything
		a.trackCode(line)
		a.addNote(strings.TrimPrefix(line, "> "))
	case isQuote && a.startsNote(line, previous):
		// Older versions put the quote mark before a note's first line only.
		goesOn := isLongNote(note) || a.hasBreaks && !isShort
		a.inReply, a.inNote, a.inBlock, a.fence = false, goesOn && !hasBreak, false, 0
		a.addNote(note)
	case a.inNote:
		a.trackCode(line)
		a.inNote = a.fence > 0 || a.inBlock || !a.endsNote(line)
		a.addNote(line)
	case a.inReply || !lines.Blank(line):
		a.addReplyLine(line)
	}
}

// inCode reports whether a block or a fence of the reply is open.
func (a *aiderLog) inCode() bool { return a.inReply && (a.inBlock || a.fence > 0) }

func (a *aiderLog) isUsers(line, previous string) bool {
	switch {
	case !strings.HasPrefix(line+" ", "#### "):
		return false
	case strings.HasSuffix(line, "  ") && (!a.inCode() || previous == ""):
		return true
	}
	return !a.hasBreaks && !a.inCode() && !a.inNote
}

// startsNote judges a line that starts with a quote mark.
func (a *aiderLog) startsNote(line, previous string) bool {
	note := strings.TrimPrefix(line+" ", "> ")
	isKnown := lines.HasAnyPrefix(note, shortNotes...) || isLongNote(note)
	isKnown = isKnown || line == ">  " || strings.Contains(note, " prompt tokens, ")
	if a.inCode() {
		return isKnown && previous == ""
	}
	isModelsQuote := a.inReply && a.hasBreaks && !strings.HasSuffix(line, "  ")
	return isKnown || !isModelsQuote
}

func (a *aiderLog) endsNote(line string) bool {
	if a.hasBreaks {
		return strings.HasSuffix(line, "  ")
	}
	return strings.HasPrefix(line, "Just reply with")
}

func isLongNote(note string) bool {
	isFailure := strings.HasPrefix(note, "# ") &&
		strings.Contains(note, " SEARCH/REPLACE block") && strings.Contains(note, "failed to match")
	return isFailure || lines.HasAnyPrefix(note, longNotes...)
}

func (a *aiderLog) addNote(line string) {
	if a.reply.Len() > 0 && a.notes.Len() < maxLineLength {
		a.notes.WriteString(lines.TrimRight(line) + "\n")
	}
}

func (a *aiderLog) addReplyLine(line string) {
	if !a.inReply {
		a.finishTurn()
		a.chat.request = a.request
		a.inReply, a.answering, a.inBlock, a.fence = true, a.asking, false, 0
	}
	a.reply.WriteString(line + "\n")
	a.trackCode(line)
}

// trackCode keeps track of the block or the fence that is open.
func (a *aiderLog) trackCode(line string) {
	line = lines.Trim(line)
	kind, _ := marker.Of(line)
	run := lines.Run(line, '`')
	switch {
	case kind == marker.Opening || kind == marker.Closing:
		a.inBlock = kind == marker.Opening
	case a.inBlock || run < 3:
	case a.fence == 0:
		a.fence = run
	case run >= a.fence && run == len(line):
		a.fence = 0
	}
}

func (a *aiderLog) finishTurn() {
	if a.reply.Len() == 0 {
		return
	}
	t, notes := a.chat.startTurn(), readAiderNotes(a.notes.String())
	t.addText(strings.TrimRight(a.reply.String(), "\n") + "\n")
	t.Aider, t.Skips = &Aider{Applied: notes.applied, Created: notes.created}, notes.skips()
	if a.answering && !notes.applied {
		t.Skips = []Skip{{Reason: "it answers a question, and aider applies no such answer"}}
	}
	if notes.commit != "" {
		a.commits[notes.commit] = t
	}
	for _, hash := range notes.undone {
		if undone, ok := a.commits[hash]; ok {
			a.chat.undo(undone)
		}
	}
	a.reply.Reset()
	a.notes.Reset()
}
