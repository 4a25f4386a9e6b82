package transcript

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// Cline and Roo Code save Anthropic's messages, in api_conversation_history.json.
// The model makes its calls through the API or as tags in its text. The results come
// as text in the user's next message, in order and with no id:
//
//	[replace_in_file for 'a.go'] Result:
//	The user denied this operation.

// clineEditTags are the tools that edit, and that may be called with tags.
var clineEditTags = []string{
	"write_to_file", "replace_in_file", "apply_diff", "insert_content", "search_and_replace", "edit_file",
}

// clineNotRun start the remarks on a call that was not tried. Its name follows.
var clineNotRun = []string{"Skipping tool [", "Tool ["}

// addClineResults takes the content of a message of the user.
func (c *chat) addClineResults(content value) {
	waiting := "" // a tool whose result is in the next part
	for text := range content.texts() {
		c.readClineEnvironment(text)
		name, result, isHeader := cutClineHeader(text)
		switch {
		case isHeader && result == "":
			waiting = name
			continue
		case isHeader:
			c.answerCline(name, result)
		case waiting != "":
			c.answerCline(waiting, text)
		case lines.HasAnyPrefix(text, clineNotRun...):
			c.splitAtTags(findEditTag)
			c.answer("", clineToolName(text), true)
		}
		waiting = ""
	}
}

func (c *chat) answerCline(name, result string) {
	if strings.HasPrefix(result, "The user approved this operation") {
		return // the call's own result follows, under the same header
	}
	c.splitAtTags(findEditTag)
	call := c.answer("", name, textShowsFailure(result))
	takeClineContent(call, result)
	takeRooWrites(call, result)
}

// cutClineHeader takes "[NAME …] Result:" off a text, if it is there.
func cutClineHeader(text string) (name, result string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return "", text, false
	}
	header, result, ok := strings.Cut(text, "] Result:")
	if !ok || strings.Contains(header, "\n") {
		return "", text, false
	}
	return clineToolName(text), strings.TrimLeft(result, " \n"), true
}

// clineToolName returns the word after the first square bracket.
func clineToolName(text string) string {
	_, rest, _ := strings.Cut(text, "[")
	return rest[:max(strings.IndexAny(rest, " ]"), 0)]
}

// readClineEnvironment finds the folder, which changes if a task is resumed elsewhere.
func (c *chat) readClineEnvironment(text string) {
	if !strings.HasSuffix(lines.TrimRight(text), "</environment_details>") {
		return
	}
	c.agent = true
	details := text[max(strings.LastIndex(text, "<environment_details>"), 0):]
	for _, label := range [...]string{"# Current Working Directory (", "# Current Workspace Directory ("} {
		dir := between(details, label, ") Files")
		if dir != "" {
			c.setDir(dir)
		}
	}
}

// takeClineContent makes a call write the file as its result shows it, if the user
// or the editor's formatter changed what the model sent.
func takeClineContent(call *piece, result string) {
	remarks, rest, shown := strings.Cut(result, "\n<final_file_content path=\"")
	changed := strings.HasPrefix(remarks, "The user made the following updates") ||
		strings.Contains(remarks, "applied the following auto-formatting")
	if call == nil || !shown || !changed {
		return
	}
	path, content, _ := strings.Cut(rest, "\">\n")
	end := strings.LastIndex(content, "\n</final_file_content>")
	if end >= 0 {
		call.setEdit(writeOf(path, content[:end]))
	}
}

// skipInterruptedCline rules out the current turn if the user or an error broke it off.
func (c *chat) skipInterruptedCline() {
	t := c.current
	if !c.agent || len(t.pieces) == 0 {
		return
	}
	text := t.pieces[len(t.pieces)-1].text.String()
	if strings.HasSuffix(text, "[Response interrupted by user]") || strings.HasSuffix(text, "by API Error]") {
		t.Skips = []Skip{{Reason: "the log shows that the reply was cut off"}}
	}
}

// splitAtTags gives each call that the current turn writes as tags a piece of
// its own, so that it can have a result. find works like [findEditTag].
func (c *chat) splitAtTags(find func(text string) (name string, start, end int)) {
	t := c.current
	if t == nil || t.isSplit {
		return
	}
	whole := t.pieces
	t.pieces, t.isSplit, t.indexed = nil, true, 0
	c.calls.forgetNames()
	for _, p := range whole {
		if p.isCall {
			t.add(p)
			continue
		}
		for text := p.text.String(); text != ""; {
			name, start, end := find(text)
			if start > 0 {
				t.add(new(piece)).text.WriteString(text[:start])
			}
			if end > start {
				t.add(&piece{name: name}).text.WriteString(text[start:end])
			}
			text = text[end:]
		}
	}
}

// findEditTag returns the first call in text that is written as tags. If there is
// none, start and end are the length of text.
func findEditTag(text string) (name string, start, end int) {
	for start := range len(text) {
		if text[start] != '<' {
			continue
		}
		name, _, _ := strings.Cut(text[start+1:min(start+maxTagLength, len(text))], ">")
		if !slices.Contains(clineEditTags, name) {
			continue
		}
		// A tag that only prose follows is being spoken of.
		body := text[min(start+len(name)+len("<>"), len(text)):]
		if !strings.HasPrefix(strings.TrimLeft(body, " \t\r\n"), "<") {
			continue
		}
		_, rest, _ := strings.Cut(body, "</"+name+">")
		return name, start, len(text) - len(rest)
	}
	return "", len(text), len(text)
}

const maxTagLength = 32
