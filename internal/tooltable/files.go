package tooltable

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
)

// This file reads the tools that work on a file as a whole.

func readView(c *call) {
	c.Action, c.FirstLine, c.LastLine = View, 1, -1
	c.target(c.object)
	if !c.has(roleRange) {
		return
	}
	span := c.args.Ints(c.param(roleRange).names...)
	if len(span) != 2 {
		c.refuse(roleRange, "must be a list of two line numbers")
		return
	}
	c.FirstLine, c.LastLine = span[0], span[1]
}

func readWrite(c *call) {
	c.target(c.object)
	c.addFile(c.writeMode(edit.Write), c.object, roleContent)
}

func readCreate(c *call) {
	c.target(c.object)
	c.addFile(c.writeMode(edit.Create), c.object, roleContent)
}

// readCreateTextFile differs from readCreate in that even a file with the same content is in the way.
func readCreateTextFile(c *call) {
	c.target(c.object)
	c.add(edit.Edit{Type: edit.Create, Literal: true, New: c.unwrapped(c.object, roleContent, wholeFile)})
}

// writeMode returns what a call says to do with a file that exists.
func (o object) writeMode(byDefault edit.Type) edit.Type {
	mode := byDefault
	switch {
	case o.flag(roleOverwrite):
		mode = edit.Write
	case o.has(roleOverwrite):
		mode = edit.Create
	}
	if o.has(roleMode) {
		switch strings.ToLower(o.word(roleMode)) {
		case "append", "a":
			mode = edit.Append
		case "rewrite", "overwrite", "write", "w":
			mode = edit.Write
		case "create", "x":
			mode = edit.Create
		default:
			o.refuse(roleMode, "must be rewrite, append or create")
		}
	} else if o.flag(roleAppend) {
		mode = edit.Append
	}
	if o.has(roleAppend) && o.flag(roleAppend) != (mode == edit.Append) {
		o.refuse(roleAppend, "contradicts the mode")
	}
	if o.has(roleOverwrite) && o.flag(roleOverwrite) != (mode == edit.Write) {
		o.refuse(roleOverwrite, "contradicts the mode")
	}
	return mode
}

// addFile adds an edit that writes, creates or appends to the current file.
func (c *call) addFile(what edit.Type, o object, source role) {
	extent := wholeFile
	if what == edit.Append {
		extent = partOfFile
	}
	c.add(edit.Edit{Type: what, Literal: c.opts.Served, New: c.unwrapped(o, source, extent)})
}

func readSnippet(c *call) {
	c.target(c.object)
	var prose []string
	for _, m := range c.args.Members {
		if declares([]*param{c.param(roleProse)}, m.Name) { // a call may have instructions and an explanation
			prose = append(prose, m.Bare())
		}
	}
	code := c.unwrapped(c.object, roleNew, wholeFile)
	if strings.TrimSpace(code) == "" {
		c.refuse(roleNew, mustNotBeEmpty)
	}
	if !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	c.add(edit.Edit{Type: edit.Snippet, New: code, Prose: strings.Join(prose, "\n")})
}

func readNotebookEdit(c *call) {
	c.target(c.object)
	optional := func(r role, allowed ...string) string {
		if !c.has(r) {
			return ""
		}
		if allowed != nil && !slices.Contains(allowed, c.word(r)) {
			c.refuse(r, "must be one of "+strings.Join(allowed, ", "))
		}
		return c.word(r)
	}
	mode := optional(roleMode, "replace", "insert", "delete")
	e := edit.Edit{Type: edit.LineRange, Cell: &edit.Cell{
		ID: optional(roleCell), Kind: optional(roleCellKind, "code", "markdown", "raw"), Insert: mode == "insert", Delete: mode == "delete",
	}}
	if !e.Cell.Delete {
		e.New = c.unwrapped(c.object, roleNew, partOfFile)
	}
	c.add(e)
}

func readMove(c *call) {
	c.target(c.object)
	c.add(edit.Edit{Type: edit.Rename, NewPath: withSlashes(c.word(roleNewPath))})
}

func readDelete(c *call) {
	c.target(c.object)
	c.add(edit.Edit{Type: edit.Delete})
}

func readUndo(c *call) { c.Action = Undo }
