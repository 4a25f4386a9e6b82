package transcript

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// claudeCode reads the logs of Claude Code, and the output of "claude -p" as
// stream-json. A row is {"type": "assistant" or "user", "uuid", "message"}, and each
// block of a message has a row of its own. A subagent's rows are wrapped in rows of the
// type "progress". Qwen Code has the same rows, with Gemini's parts and a type for results.
type claudeCode struct {
	// seen has the uuids of the model's rows, which come again after a compaction,
	// and the ids of the calls whose subagents have rows.
	seen      map[string]bool
	messageID string
}

func (r *claudeCode) matches(row value) bool {
	switch row.str("type") {
	case "assistant", "user", "tool_result":
		return row.get("message").IsObject()
	case "progress":
		return row.get("data.message.message").IsObject()
	case "result":
		return r.seen != nil // it repeats the last message
	}
	return false
}

func (r *claudeCode) read(c *chat, row value) {
	if r.seen == nil {
		r.seen = make(map[string]bool)
	}
	c.setTools(ClaudeCode)
	if row.has("message.parts") {
		c.setTools(Native)
	}
	c.changeDir(row.str("cwd"))
	if row.str("type") == "progress" {
		r.seen[strings.Clone(row.str("parentToolUseID"))] = true
		row = row.get("data.message")
	}
	if row.str("type") == "assistant" {
		r.readModelRow(c, row)
		return
	}
	content := row.get("message.content", "message.parts")
	if !row.isTrue("isMeta") && !row.isTrue("isCompactSummary") {
		c.noteRequest(content)
	}
	for part := range content.objects() {
		switch call := c.addResult(part); {
		case call == nil || call.failed:
		case row.has("toolCallResult"):
			takeGeminiOutcome(call, row.get("toolCallResult"))
		default:
			r.takeOutcome(call, row.get("toolUseResult", "tool_use_result"), part.get("content"))
			c.weigh(call)
		}
	}
}

func (r *claudeCode) readModelRow(c *chat, row value) {
	uuid, message := row.str("uuid"), row.get("message")
	if uuid != "" && r.seen[uuid] {
		return
	}
	r.seen[strings.Clone(uuid)] = true
	id := message.str("id")
	t := c.turn(id != "" && id == r.messageID)
	r.messageID, t.apart, t.statesFolder = strings.Clone(id), true, c.dir != ""
	t.addMessage(message)
	t.stop(message, "stop_reason")
}

// takeOutcome reads what a tool says that it did. A subagent's results mostly have only their text.
func (r *claudeCode) takeOutcome(call *piece, outcome, text value) {
	path, file := outcome.str("filePath"), outcome.get("file")
	call.addCopy(path, outcome.get("originalFile"))
	switch {
	case outcome.isTrue("staged"): // held for review, and not written
		call.failed = true
	case outcome.has("agentId") && !r.seen[call.id]:
		noteUnseenSubagent(call, outcome)
	case path != "" && outcome.get("content").isString():
		call.setEdit(writeOf(path, outcome.str("content")))
	case path != "" && outcome.str("oldString") != "":
		if e, isChecked := claudeEdit(path, outcome); isChecked || e.New != "" || outcome.isTrue("userModified") {
			call.setEdit(e)
		}
	case path != "" && outcome.has("newString"):
		call.setEdit(writeOf(path, outcome.str("newString")))
	case file.get("startLine").Int() == 1 && file.get("numLines").Int() == file.get("totalLines").Int():
		call.addCopy(file.str("filePath"), file.get("content"))
	case call.name == "Read" && !outcome.isSet():
		takeListing(call, text.text())
	}
}

// noteUnseenSubagent takes a subagent whose rows are only in a log of its own. Newer results count its edits.
func noteUnseenSubagent(call *piece, outcome value) {
	log := "its own log, agent-" + shortTitle(outcome.str("agentId")) + ".jsonl"
	switch edits := outcome.get("toolStats.editFileCount"); {
	case edits.Int() > 0:
		call.setEdit(unreadableEdit("", "a subagent has made edits that are only in "+log))
		call.edits[0].Conflict.Hint = "replay that log, and then the turns after this one"
	case !edits.isSet() && outcome.get("totalToolUseCount").Raw != "0":
		call.gap = "any edits of this subagent are only in " + log
	}
}

// claudeEdit returns the edit that gives the logged patch. That patch shows tabs as spaces,
// so it cannot simply be applied: it picks among the things that the call may have done.
func claudeEdit(path string, outcome value) (e *edit.Edit, isChecked bool) {
	e = replaceOf(path, outcome.str("oldString"), outcome.str("newString"))
	times := 1
	if outcome.isTrue("replaceAll") {
		e.Count, times = edit.All, -1
	}
	before, patch := outcome.str("originalFile"), outcome.get("structuredPatch")
	after, fits := patched(before, patch)
	if !fits {
		return e, false
	}
	for _, old := range [...]string{e.Old, e.Old + "\n"} {
		if withoutTabs(strings.Replace(before, old, e.New, times)) == after {
			e.Old = old
			return e, true
		}
	}
	if strings.Contains(before+e.New, "\t") {
		return unreadableEdit(path, "the logged patch is not what the call says, and does not show its tabs"), true
	}
	return changeOf(path, before, after), true
}

func withoutTabs(text string) string { return strings.ReplaceAll(text, "\t", "  ") }

// patched returns a text, without its tabs, after the hunks of a structuredPatch.
func patched(text string, hunks value) (after string, fits bool) {
	old, at := strings.Split(withoutTabs(text), "\n"), 0
	var result []string
	for hunk := range hunks.objects() {
		start := int(hunk.get("oldStart").Int()) - 1
		if start < at || start > len(old) {
			return "", false
		}
		result, at, fits = append(result, old[at:start]...), start, true
		for _, row := range hunk.get("lines").Array() {
			op, line := edit.Op(row.Str[:min(len(row.Str), 1)]), withoutTabs(row.Str[min(len(row.Str), 1):])
			if op == edit.Keep || op == edit.Add {
				result = append(result, line)
			}
			if op == edit.Keep || op == edit.Remove {
				if at == len(old) || old[at] != line {
					return "", false
				}
				at++
			}
		}
	}
	after = strings.Join(append(result, old[at:]...), "\n")
	// Where the final newline changes, the rows do not say enough.
	return after, fits && !strings.Contains(hunks.Raw, `"\\ No newline`)
}

// takeListing keeps the file that Read shows with numbered lines, unless it may have cut that short.
func takeListing(call *piece, listing string) {
	const readLimit = 2000 // of lines, and of characters in one
	arguments := parseValue(call.arguments)
	listing, _, _ = strings.Cut(listing, "\n\n<system-reminder>")
	var file []string
	for row := range strings.SplitSeq(listing, "\n") {
		row, numbered := strings.CutPrefix(strings.TrimLeft(row, " "), strconv.Itoa(len(file)+1))
		if !numbered || !lines.HasAnyPrefix(row, "→", "\t") || len(row) >= readLimit {
			return
		}
		_, size := utf8.DecodeRuneInString(row)
		file = append(file, row[size:])
	}
	if !arguments.has("offset", "limit") && len(file) < readLimit {
		call.copies = []Copy{{slashed(arguments.str("file_path")), strings.Join(file, "\n")}}
	}
}
