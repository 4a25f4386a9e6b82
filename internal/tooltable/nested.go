package tooltable

import (
	"strings"

	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/toolargs"
)

// This file reads the tools whose argument is itself text in an edit format.

const (
	beginPatch = "*** Begin Patch"
	endPatch   = "*** End Patch"
)

func readReply(c *call) {
	reply := c.text(roleNested)
	if c.opts.Served {
		c.Action, c.Reply = ApplyReply, reply
		return
	}
	c.Edits = c.nested(c.unwrapNested(reply))
	if len(c.Edits) == 0 {
		c.refuse(roleNested, "must be text that holds one or more edits")
	}
}

// operation is one section of a patch, as OpenAI's Responses API and Agents SDK give it.
var operation = param{role: roleOperation, names: []string{"operation"}, members: []*param{
	{role: roleMode, names: []string{"type"}},
	&path,
	{role: roleNewPath, names: []string{"moveTo"}},
	{role: roleNested, names: []string{"diff"}},
}}

func readPatch(c *call) {
	source, patch := roleNested, c.args.Raw
	switch {
	case c.has(roleOperation):
		source = roleOperation
		patch = envelope(object{c.args.Object(operation.names...), operation.members})
		if c.has(roleNested) {
			c.refuse(roleNested, "cannot stand beside an operation")
		}
	case !strings.Contains(patch, "*** ") || strings.HasPrefix(strings.TrimSpace(patch), "{"):
		patch = c.unwrapNested(c.text(roleNested))
	}
	c.Edits = c.nested(patch)
	if len(c.Edits) == 0 {
		c.refuse(source, "must be a patch, from "+beginPatch+" to "+endPatch)
	}
}

// envelope returns an operation as a patch.
func envelope(o object) string {
	defer o.refuseUndeclared()
	header := func(start string, name role) string {
		path := o.word(name)
		if strings.ContainsAny(path, "\r\n") {
			o.refuse(name, "must be one line")
		}
		return "*** " + start + ": " + path + "\n"
	}
	diff := func() string {
		text := strings.TrimRight(o.text(roleNested), "\r\n")
		return strings.TrimSuffix(text, "\n"+endPatch) + "\n"
	}
	kind, move := o.word(roleMode), ""
	if o.has(roleNewPath) {
		move = header("Move to", roleNewPath)
		if kind != "update_file" {
			o.refuse(roleNewPath, "goes only with update_file")
		}
	}
	var section string
	switch kind {
	case "create_file":
		section = header("Add File", rolePath) + diff()
		if strings.HasSuffix(section, "\n+\n") { // its lines are joined, so a last empty one is the final newline
			section = strings.TrimSuffix(section, "+\n")
		}
	case "update_file":
		section = header("Update File", rolePath) + move + diff()
	case "delete_file":
		o.refuseOthers(kind)
		section = header("Delete File", rolePath)
	default:
		o.refuse(roleMode, "must be create_file, update_file or delete_file")
	}
	return beginPatch + "\n" + section + endPatch + "\n"
}

func readBlocks(c *call) {
	c.target(c.object)
	c.addBlocks(c.object)
}

// addBlocks adds the SEARCH/REPLACE blocks in o to the current file. A word above one does not
// count, but the path of another file leaves in doubt which is meant.
func (c *call) addBlocks(o object) {
	blocks := c.nested(c.unwrapNested(o.text(roleNested)))
	if len(blocks) == 0 {
		o.refuse(roleNested, "must be one or more SEARCH/REPLACE blocks")
		return
	}
	if o.has(roleStartLine) && blocks[0].StartLine == 0 {
		blocks[0].StartLine = max(o.integer(roleStartLine), 0)
	}
	for _, e := range blocks {
		isForOther := pathname.Sure(e.Path) && !pathname.Same(e.Path, withSlashes(c.Path))
		if isForOther && !c.opts.Verbatim {
			other := phrase.Line(phrase.Clip(e.Path, maxQuotedName))
			o.refuse(roleNested, "has a block for another file, "+other+"; give each file a call of its own")
			return
		}
		c.add(e)
	}
}

// blocksByFile is the argument of Roo's apply_diff for several files:
//
//	<args><file><path>P</path><diff><content>BLOCKS</content><start_line>N</start_line></diff>…</file>…</args>
var blocksByFile = param{role: roleFiles, names: []string{"args"}}

func readBlocksByFile(c *call) {
	const shape = "must be <file> tags, each with a <path> and one or more <diff>"
	files, ok := elements(c.text(roleFiles))
	for _, tag := range files {
		parts, valid := elements(tag.Value)
		ok = ok && valid && tag.Name == "file"
		file := object{c.args.Inner("args.file", parts), []*param{&path, {role: roleEdits, names: []string{"diff"}}}}
		c.target(file)
		ok = ok && file.has(roleEdits)
		for _, part := range parts {
			if part.Name == "diff" {
				c.addDiffElement(file, part)
			}
		}
		file.refuseUndeclared()
	}
	if !ok {
		c.refuse(roleFiles, shape)
	}
}

// addDiffElement adds the blocks of a <diff>, which holds them in a <content> or directly.
func (c *call) addDiffElement(file object, tag toolargs.Member) {
	parts, ok := elements(tag.Value)
	if !ok {
		parts = []toolargs.Member{{Name: "content", Value: tag.Value, Text: true}}
	}
	diff := object{
		file.args.Inner("diff", parts),
		[]*param{{role: roleNested, names: []string{"content"}}, &startLine, &endLine},
	}
	c.addBlocks(diff)
	diff.refuseUndeclared()
}

// elements cuts text that is nothing but <name>value</name> elements into them.
// Values are literal, so this is not a job for an XML parser.
func elements(text string) (list []toolargs.Member, ok bool) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		tag, rest, _ := strings.Cut(text, ">")
		name, isTag := strings.CutPrefix(tag, "<")
		if !isTag || len(name) > maxQuotedName {
			return nil, false
		}
		closing := "</" + name + ">"
		end := indexOutsideCDATA(rest, closing)
		if end < 0 {
			return nil, false
		}
		list = append(list, toolargs.Member{Name: name, Value: rest[:end], Text: true})
		text = rest[end+len(closing):]
	}
	return list, len(list) > 0
}

func indexOutsideCDATA(text, tag string) int {
	for at := 0; ; at++ {
		i := strings.IndexByte(text[at:], '<')
		if i < 0 {
			return -1
		}
		at += i
		if strings.HasPrefix(text[at:], tag) {
			return at
		}
		if strings.HasPrefix(text[at:], openCDATA) {
			length := strings.Index(text[at:], closeCDATA)
			if length < 0 {
				return -1
			}
			at += length
		}
	}
}
