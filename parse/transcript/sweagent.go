package transcript

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/tidwall/gjson"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
)

// A trajectory of SWE-agent is {"trajectory": [{"thought", "action", "observation",
// "state"}]}. Every action is a command line, however the model made the call.

func isSWEAgent(v value) bool { return v.get("trajectory").IsArray() }

func readSWEAgent(c *chat, v value) {
	c.agent = true
	window := windowEditor{}
	for step := range v.get("trajectory").objects() {
		state := step.get("state")
		if state.isString() {
			state = parseValue(state.Str)
		}
		if c.dir == "" {
			c.setDir(state.str("working_dir"))
		}
		t := c.startTurn()
		t.addText(step.str("thought"))
		action, result := strings.TrimLeft(step.str("action"), " \n"), strings.TrimSpace(step.str("observation"))
		command := action[:strings.IndexAny(action+" ", " \n")]
		switch command {
		case "":
		case "str_replace_editor":
			t.addCall(command, "", editorArgumentsOf(action))
			c.answer("", command, !editorSucceeded(result))
		case "create", "edit", "insert":
			p := t.addCall(command, "", "")
			e := window.read(command, action, result, state.str("working_dir"))
			if p.failed = e == nil; !p.failed {
				p.setEdit(e)
			}
		default:
			t.addCall("bash", "", `{"command":`+quote(action)+"}")
		}
	}
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

func editorSucceeded(result string) bool {
	first, _, _ := strings.Cut(result, "\n")
	return strings.Contains(first, " has been edited") ||
		lines.HasAnyPrefix(first, "File created successfully", "Last edit to ", "Here's the ", "<NOTE>")
}

// editorArgumentsOf turns "str_replace_editor COMMAND PATH --NAME VALUE…" into a JSON object.
func editorArgumentsOf(action string) string {
	words, err := shellquote.Split(action)
	if err != nil || len(words) < 3 {
		return action // which is refused as the arguments of a call
	}
	members := []string{`"command":` + quote(words[1]), `"path":` + quote(words[2])}
	for i := 3; i+1 < len(words) && words[1] != "view"; i += 2 {
		name, text := strings.TrimPrefix(words[i], "--"), quote(words[i+1])
		if number, err := strconv.Atoi(words[i+1]); err == nil && name == "insert_line" {
			text = strconv.Itoa(number)
		}
		members = append(members, quote(name)+":"+text)
	}
	return "{" + strings.Join(members, ",") + "}"
}

// A windowEditor follows SWE-agent's own commands, which work on the file that is open.
type windowEditor struct {
	// created is the file that the last of these commands made, and so is still empty.
	created string
}

// read returns the edit that a command made, or nil if it failed. After a success
// the editor shows the file, under the heading "[File: PATH (N lines total)]".
func (w *windowEditor) read(command, action, result, workingDir string) *edit.Edit {
	heading := between(result, "[File: ", " lines total)]")
	if heading == "" || strings.HasPrefix(result, "Your ") { // "Your edit was not applied", and the like
		return nil
	}
	file := heading[:max(strings.LastIndex(heading, " ("), 0)]
	if !path.IsAbs(file) {
		file = path.Join(workingDir, file)
	}
	e := windowEdit(command, action, result, file)
	if file == w.created && (e.Type == edit.LineRange || e.Type == edit.Append) {
		e = writeOf(file, e.New)
	}
	w.created = ""
	if command == "create" {
		w.created = file
	}
	return e
}

func windowEdit(command, action, result, file string) *edit.Edit {
	if command == "create" {
		return literalEdit(edit.Create, file, "")
	}
	// "edit FIRST:LAST", then the new lines, then "end_of_edit".
	var first, last int
	header, body, _ := strings.Cut(lines.TrimRight(action), "\n")
	if _, err := fmt.Sscanf(header, "edit %d:%d", &first, &last); err == nil {
		if text, ok := strings.CutSuffix(body, "end_of_edit"); ok {
			return lineRangeOf(file, first, last, text)
		}
	}
	words, _ := shellquote.Split(action) // with an error there are too few
	switch {
	case command == "insert" && len(words) == 2:
		return literalEdit(edit.Append, file, strings.TrimSuffix(words[1], "\n")+"\n")
	case command == "insert" && len(words) == 3:
		if after, err := strconv.Atoi(words[2]); err == nil {
			return lineRangeOf(file, after+1, after, strings.TrimSuffix(words[1], "\n")+"\n")
		}
	case command == "edit" && len(words) >= 3 && !strings.HasSuffix(body, "end_of_edit"):
		e := replaceOf(file, words[1], words[2])
		if count, err := strconv.Atoi(between(result, "Replaced ", " occurrences")); err == nil && count > 1 {
			e.Count = edit.Count(count)
		}
		return e
	}
	return unreadableEdit(file, "this form of SWE-agent's "+command+" is not known; known are "+
		"edit FIRST:LAST, edit OLD NEW, insert TEXT [LINE], create and str_replace_editor")
}
