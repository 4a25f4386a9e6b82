package transcript

import (
	"slices"
	"strings"
)

// A callIndex finds the call that a result belongs to.
type callIndex struct {
	byID map[string]*piece
	// byName has the calls of the current turn, in order, for results with no id.
	byName map[string][]*piece
	// failedEarly is the id of a call whose failure was logged before the call itself.
	failedEarly string
	// editorHistory has, for each path, the text editor's calls that undo_edit can take back.
	editorHistory map[string][]*piece
}

func newCallIndex() callIndex {
	return callIndex{
		byID:          make(map[string]*piece),
		byName:        make(map[string][]*piece),
		editorHistory: make(map[string][]*piece),
	}
}

// add takes the calls that a turn has gained.
func (x *callIndex) add(t *loggedTurn) {
	for _, p := range t.pieces[min(t.indexed, len(t.pieces)):] {
		if p.name != "" {
			x.byName[p.name] = append(x.byName[p.name], p)
		}
		if p.id != "" {
			x.byID[p.id] = p
			p.failed = p.failed || p.id == x.failedEarly
		}
	}
	t.indexed = len(t.pieces)
}

func (x *callIndex) forgetNames() {
	if len(x.byName) > 0 {
		x.byName = make(map[string][]*piece) // clear would cost as much as the largest turn so far
	}
}

// remove forgets the calls of a turn that has been yielded.
func (x *callIndex) remove(t *loggedTurn) {
	for _, p := range t.pieces {
		if x.byID[p.id] == p {
			delete(x.byID, p.id)
		}
		_, path := editorCommand(p)
		history := x.editorHistory[path]
		if len(history) > 0 && history[0] == p {
			history[0], x.editorHistory[path] = nil, history[1:]
		}
	}
}

func (x *callIndex) find(id, name string) *piece {
	if p, ok := x.byID[id]; ok {
		return p
	}
	for len(x.byName[name]) > 0 {
		p := x.byName[name][0]
		x.byName[name] = x.byName[name][1:]
		if !p.answered {
			return p
		}
	}
	return nil
}

// call returns the one with the id, or else the current turn's first of that name that has no result yet, or nil.
func (c *chat) call(id, name string) *piece {
	if c.current != nil {
		c.calls.add(c.current)
	}
	return c.calls.find(id, name)
}

// answer notes the result of a [chat.call], and returns that.
func (c *chat) answer(id, name string, failed bool) *piece {
	p := c.call(id, name)
	if p == nil {
		if failed {
			c.calls.failedEarly = strings.Clone(id)
		}
		return nil
	}
	isFirst := !p.answered
	p.answered, p.failed = true, p.failed || failed
	if isFirst && !p.failed {
		c.calls.trackEditor(p)
	}
	return p
}

// textEditors are the names of the tool whose command undo_edit takes back its last edit to a file.
var textEditors = []string{"str_replace_editor", "str_replace_based_edit_tool", "file_editor"}

// editorCommand returns the command and the path of a call to the text editor.
func editorCommand(p *piece) (command, path string) {
	if !slices.Contains(textEditors, p.name) {
		return "", ""
	}
	arguments := parseValue(p.arguments)
	return arguments.str("command"), arguments.str("path")
}

// trackEditor takes a call that succeeded. An undo_edit and the edit that it takes back are both skipped.
func (x *callIndex) trackEditor(p *piece) {
	command, path := editorCommand(p)
	history := x.editorHistory[path]
	switch command {
	case "", "view":
	case "undo_edit":
		if len(history) > 0 {
			p.failed, history[len(history)-1].failed = true, true
			x.editorHistory[path] = history[:len(history)-1]
		}
	default:
		x.editorHistory[strings.Clone(path)] = append(history, p)
	}
}
