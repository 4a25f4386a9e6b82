package transcript

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/tidwall/gjson"

	"github.com/editblock/editblock/edit"
)

// codex reads the rollouts of Codex. A row is {"type", "payload"}; the payload of a
// "response_item" is an item of the Responses API.
type codex struct {
	// tasks are what undo can take back, the latest last.
	tasks []codexTask
}

// A codexTask is all that the model did for one message of the user.
type codexTask struct {
	turns []*loggedTurn
	// announced says that the event for the user's message has been seen. Its item comes first.
	announced bool
}

var codexRowTypes = []string{"session_meta", "turn_context", "response_item", "event_msg", "compacted"}

func (*codex) matches(row value) bool {
	return slices.Contains(codexRowTypes, row.str("type")) && row.has("payload")
}

func (r *codex) read(c *chat, row value) {
	payload := row.get("payload")
	c.setTools(Codex)
	switch row.str("type") {
	case "response_item":
		r.readItem(c, payload)
	case "event_msg":
		r.readEvent(c, payload)
	default:
		c.changeDir(payload.str("cwd"))
	}
}

// changeDir takes the folder of the turns that follow. The first one is the project's.
func (c *chat) changeDir(dir string) {
	switch {
	case dir == "" || dir == cmp.Or(c.workDir, c.dir):
	case c.dir == "":
		c.setDir(dir)
	case dir == c.dir:
		c.workDir, c.takesItems = "", false
	default:
		c.workDir, c.takesItems = strings.Clone(dir), false
	}
}

func (r *codex) readItem(c *chat, item value) {
	if item.str("role") == "user" && len(r.lastTask().turns) > 0 {
		r.tasks = append(r.tasks, codexTask{})
	}
	before := c.current
	c.addItem(item)
	if c.current != before {
		c.current.statesFolder = true
		task := r.lastTask()
		task.turns = append(task.turns, c.current)
	}
}

func (r *codex) readEvent(c *chat, event value) {
	switch event.str("type") {
	case "user_message":
		task := r.lastTask()
		if task.announced || len(task.turns) > 0 {
			r.tasks = append(r.tasks, codexTask{})
		}
		r.lastTask().announced = true
	case "patch_apply_end":
		takeCodexOutcome(c, event)
	case "item_completed":
		if event.str("item.type") == "FileChange" {
			takeCodexOutcome(c, event.get("item"))
		}
	case "undo_completed":
		if event.isFalse("success") {
			return
		}
		for _, t := range r.lastTask().turns {
			c.undo(t)
		}
		r.tasks, c.takesItems = r.tasks[:len(r.tasks)-1], false
	}
}

func (r *codex) lastTask() *codexTask {
	if len(r.tasks) == 0 {
		r.tasks = append(r.tasks, codexTask{})
	}
	return &r.tasks[len(r.tasks)-1]
}

// takeCodexOutcome reads what a patch did: {"call_id", "changes": {PATH: {"type", "content" or "unified_diff"}}}.
func takeCodexOutcome(c *chat, event value) {
	id := event.str("call_id", "id")
	if objectShowsFailure(event) {
		c.answer(id, "", true)
		return
	}
	var edits []*edit.Edit
	var copies []Copy
	count := 0
	event.get("changes").ForEach(func(path, raw gjson.Result) bool {
		change := newValue(raw)
		count++
		switch change.str("type") {
		case "add":
			edits = append(edits, writeOf(path.Str, change.str("content")))
		case "delete":
			edits = append(edits, literalEdit(edit.Delete, path.Str, ""))
			copies = append(copies, Copy{slashed(path.Str), strings.Clone(change.str("content"))})
		default:
			edits = append(edits, codexUpdate(slashed(path.Str), change)...)
		}
		return true
	})
	call := c.call(id, "")
	// Of several sections for one file, "changes" has only the last, while the output lists them all.
	if strings.Count(strings.TrimSpace(event.str("stdout")), "\n") > count && count > 0 {
		if call != nil {
			return
		}
		edits = []*edit.Edit{unreadableEdit("", "the log has only a part of this patch")}
	}
	switch {
	case edits == nil:
	case call != nil:
		call.edits, call.copies, call.settled = edits, copies, true
	case c.current != nil && len(c.current.pieces) > 0: // a script that is still running has made the patch
		call = c.current.pieces[len(c.current.pieces)-1]
		call.edits, call.copies = append(call.edits, edits...), append(call.copies, copies...)
		call.isCall, call.settled = true, true
	default:
		c.reportLine(errors.New("it has a patch that belongs to no call"))
	}
}

func codexUpdate(path string, change value) (edits []*edit.Edit) {
	diff, _, _ := strings.Cut(change.str("unified_diff"), "\n\nMoved to: ")
	files, _, err := gitdiff.Parse(strings.NewReader("--- a\n+++ a\n" + diff))
	if err != nil || len(files) == 0 && diff != "" {
		return []*edit.Edit{unreadableEdit(path, "the logged patch cannot be read")}
	}
	section := new(edit.Section)
	for _, file := range files {
		for _, hunk := range file.TextFragments {
			e := &edit.Edit{Type: edit.Hunk, Path: path, StartLine: max(int(hunk.OldPosition), 1), Section: section}
			for _, line := range hunk.Lines {
				e.Lines = append(e.Lines, edit.Line{Op: edit.Op(line.Op.String()), Text: line.Line})
			}
			edits = append(edits, e)
		}
	}
	if target := change.str("move_path"); target != "" {
		edits = append(edits, &edit.Edit{Type: edit.Rename, Path: path, NewPath: slashed(target)})
	}
	return edits
}
