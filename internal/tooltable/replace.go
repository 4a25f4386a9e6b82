package tooltable

import "github.com/editblock/editblock/edit"

// This file reads the tools that replace a string.

const mustNotBeEmpty = "must be a string that is not empty"

func readReplace(c *call) {
	c.target(c.object)
	c.replace(c.object, c.statedCount(c.Tool.count))
}

// readEdits reads a list of replacements. The path is the call's, or each item has its own.
func readEdits(c *call) {
	if c.param(rolePath) != nil {
		c.target(c.object)
	}
	count := c.statedCount(c.Tool.count)
	for item := range c.list(roleEdits) {
		if item.param(rolePath) != nil {
			c.target(item)
		}
		c.replace(item, item.statedCount(count))
	}
}

// readByMode reads Zed's edit_file, which makes a list of replacements or writes the whole file.
func readByMode(c *call) {
	mode := c.word(roleMode)
	if mode == "edit" {
		c.refuseOthers(mode, roleEdits)
		readEdits(c)
		return
	}
	c.refuseOthers(mode, roleContent)
	readWrite(c)
}

// readClineEditor reads Cline's editor, whose insert_line is the line before which to insert.
func readClineEditor(c *call) {
	c.target(c.object)
	switch {
	case c.has(roleStartLine):
		c.refuseOthers("insert_line", roleStartLine, roleNew)
		c.insertAfter(c.integer(roleStartLine)-1, roleNew)
	case c.has(roleOld) && c.text(roleOld) != "":
		c.replace(c.object, c.Tool.count)
	default:
		c.addFile(edit.Create, c.object, roleNew)
	}
}

func (c *call) insertAfter(line int, source role) {
	text := c.unwrapped(c.object, source, partOfFile)
	c.add(edit.Edit{Type: edit.LineRange, Literal: true, StartLine: line + 1, EndLine: line, New: text})
}

// readReplaceText reads replace_text_in_text_file, for which an empty search is a missing one.
func readReplaceText(c *call) {
	c.target(c.object)
	if c.text(roleOld) == "" {
		c.refuse(roleOld, "")
	}
	c.replace(c.object, c.statedCount(c.Tool.count))
}

// replace adds the replacement that o describes.
func (c *call) replace(o object, count edit.Count) {
	old := o.text(roleOld)
	switch {
	case old != "":
		c.addReplacement(o, edit.Edit{
			Type: edit.Replace, Literal: true, Old: old, New: o.text(roleNew), Count: count, AtOnce: c.Tool.atOnce,
		})
	case c.Tool.emptyOldCreates:
		c.addFile(edit.Create, o, roleNew)
	default:
		o.refuse(roleOld, mustNotBeEmpty)
	}
}

// statedCount returns how often the old text must occur. What the call says wins over the default.
func (o object) statedCount(byDefault edit.Count) edit.Count {
	all := o.flag(roleAll)
	notAll := !all && o.has(roleAll)
	switch {
	case o.has(roleCount):
		n := o.count()
		if notAll && n != 1 {
			o.refuse(roleAll, "is false, which contradicts "+o.member(roleCount).Name)
		}
		return n
	case all:
		return edit.All
	case notAll && byDefault == edit.All:
		return edit.Unique // one is meant, and nothing says which of several
	}
	return byDefault
}

func (o object) count() edit.Count {
	if o.member(roleCount).Bare() == "all" {
		return edit.All
	}
	n := o.integer(roleCount)
	if n < 1 {
		o.refuse(roleCount, `must be 1 or more, or "all"`)
	}
	return edit.Count(n)
}

// readTextEditor reads Anthropic's text editor, which is four tools under one name.
func readTextEditor(c *call) {
	command := c.word(roleMode)
	switch command {
	case "view":
		c.refuseOthers(command, roleRange)
		readView(c)
	case "create":
		c.refuseOthers(command, roleContent)
		c.target(c.object)
		c.addFile(edit.Create, c.object, roleContent)
	case "str_replace":
		c.refuseOthers(command, roleOld, roleNew, roleAll, roleCount)
		c.target(c.object)
		e := edit.Edit{Type: edit.Replace, Literal: true, Old: c.text(roleOld), Count: c.statedCount(c.Tool.count)}
		if e.Old == "" {
			c.refuse(roleOld, mustNotBeEmpty)
		}
		if c.has(roleNew) {
			e.New = c.text(roleNew)
		}
		c.addReplacement(c.object, e)
	case "insert":
		c.target(c.object)
		after, source := c.integer(roleStartLine), roleInsert
		if c.has(roleNew) && (!c.has(roleInsert) || c.text(roleInsert) == "") {
			source = roleNew // as in the tool's older versions
		}
		c.refuseOthers(command, roleStartLine, source)
		c.insertAfter(after, source)
	default:
		c.refuse(roleMode, "must be view, create, str_replace or insert")
	}
}
