package toolcall

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/toolargs"
)

// A tool is a name, and the contract that turns its arguments into edits.
type tool struct {
	name string
	read func(*call)
}

var tools = [...]tool{
	{"str_replace", strReplace},
	{"edit", replaceFirst},
	{"SearchAndReplaceTool", replaceFirst},
	{"edit_file", editFile},
	{"search_replace", replaceAll},
	{"create_text_file", createTextFile},
	{"replace_text_in_text_file", replaceText},
	{"ek9_edit_file", batch},
	{"batch_edit", batch},
	{"apply_patch", applyPatch},
	{"apply_edits", applyEdits},
	{"str_replace_based_edit_tool", textEditor},
	{"str_replace_editor", textEditor},
	{"Edit", replaceUnique},
	{"MultiEdit", replaceUnique},
	{"Write", write},
	{"write_file", write},
	{"write_to_file", write},
	{"replace", replaceCounted},
	{"replace_in_file", blocks},
	{"apply_diff", blocks},
}

// lookUp finds a tool by name, with or without the namespace that a client adds.
func lookUp(name string) (tool, bool) {
	name = strings.TrimPrefix(name, "functions.")
	if strings.HasPrefix(name, "mcp__") {
		name = name[strings.LastIndex(name, "__")+2:]
	}
	for _, t := range tools {
		if t.name == name {
			return t, true
		}
	}
	return tool{}, false
}

// A call collects the edits of one call.
type call struct {
	*toolargs.Arguments
	site    *formats.Site
	path    string
	edits   []edit.Edit
	ignored string // why the call edits nothing
}

func (c *call) target(args *toolargs.Arguments, names ...string) {
	c.path = strings.ReplaceAll(args.Word(names...), `\`, "/")
}

func (c *call) add(e edit.Edit) {
	e.Path = c.path
	c.edits = append(c.edits, e)
}

// replace adds a literal replacement.
func (c *call) replace(args *toolargs.Arguments, oldName, newName string, count edit.Count) {
	old := args.String(oldName)
	if old == "" {
		args.Fail(oldName, "a string that is not empty")
	}
	c.add(edit.Edit{Type: edit.Replace, Literal: true, Old: old, New: args.String(newName), Count: count})
}

// replaceOrCreate serves the tools for which an empty old string makes a new file.
func (c *call) replaceOrCreate(args *toolargs.Arguments, count edit.Count) {
	if args.String("old_string") == "" {
		c.add(edit.Edit{Type: edit.Create, New: args.String("new_string")})
		return
	}
	c.replace(args, "old_string", "new_string", count)
}

func allIf(args *toolargs.Arguments, otherwise edit.Count) edit.Count {
	if args.Flag("replace_all") {
		return edit.All
	}
	return otherwise
}

// count reads an optional number of occurrences, which is 1 by default.
func count(args *toolargs.Arguments, name string) edit.Count {
	switch {
	case !args.Has(name):
		return 1
	case args.Is(name, "all"):
		return edit.All
	}
	n := args.Int(name)
	if n < 1 {
		args.Fail(name, `1 or more, or "all"`)
	}
	return edit.Count(n)
}

func strReplace(c *call) {
	c.target(c.Arguments, "path", "file_path")
	c.replace(c.Arguments, "old_str", "new_str", edit.Unique)
}

func replaceFirst(c *call) {
	c.target(c.Arguments, "file_path", "path")
	c.replace(c.Arguments, "old_string", "new_string", allIf(c.Arguments, edit.First))
}

func replaceAll(c *call) {
	c.target(c.Arguments, "file_path", "path")
	c.replace(c.Arguments, "old_string", "new_string", edit.All)
}

// editFile serves two tools of one name, told apart by their arguments.
func editFile(c *call) {
	if !c.Has("edits") {
		replaceAll(c)
		return
	}
	c.target(c.Arguments, "path", "file_path")
	for one := range c.List("edits") {
		c.replace(one, "oldText", "newText", edit.Unique)
	}
	c.skipDryRun()
}

func (c *call) skipDryRun() {
	if c.Flag("dryRun") {
		c.ignored = "asks for a dry run"
	}
}

func replaceUnique(c *call) {
	c.target(c.Arguments, "file_path", "path")
	if !c.Has("edits") {
		c.replaceOrCreate(c.Arguments, allIf(c.Arguments, edit.Unique))
		return
	}
	for one := range c.List("edits") {
		c.replaceOrCreate(one, allIf(one, edit.Unique))
	}
}

func replaceCounted(c *call) {
	c.target(c.Arguments, "file_path", "path")
	c.replaceOrCreate(c.Arguments, count(c.Arguments, "expected_replacements"))
}

func createTextFile(c *call) {
	c.target(c.Arguments, "file_path")
	c.add(edit.Edit{Type: edit.Create, Literal: true, New: c.String("content")})
}

func replaceText(c *call) {
	c.target(c.Arguments, "file_path")
	old := c.String("search_text", "search")
	if old == "" {
		c.Fail("search_text", "")
	}
	c.add(edit.Edit{Type: edit.Replace, Literal: true, Old: old, New: c.String("replacement_text", "replace_with"), Count: edit.All})
}

func write(c *call) {
	c.target(c.Arguments, "file_path", "path")
	c.add(edit.Edit{Type: edit.Write, New: c.String("content")})
}

func textEditor(c *call) {
	switch c.Word("command") {
	case "view":
		c.ignored = "only views a file"
	case "create":
		c.target(c.Arguments, "path")
		c.add(edit.Edit{Type: edit.Create, New: c.String("file_text")})
	case "str_replace":
		strReplace(c)
	case "insert":
		c.target(c.Arguments, "path")
		after := c.Int("insert_line")
		c.add(edit.Edit{Type: edit.LineRange, Literal: true, StartLine: after + 1, EndLine: after, New: c.String("insert_text", "new_str")})
	default:
		c.Fail("command", "view, create, str_replace or insert")
	}
}

// nested adds the edits of an argument that is itself a reply.
func (c *call) nested(name, reply, want string) {
	if c.Err() != nil {
		return
	}
	if c.edits = c.site.Nested(reply, c.path); len(c.edits) == 0 {
		c.Fail(name, want)
	}
}

func blocks(c *call) {
	c.target(c.Arguments, "path", "file_path")
	c.nested("diff", c.String("diff"), "one or more SEARCH/REPLACE blocks")
	for i := range c.edits {
		c.edits[i].Path = c.path // whatever word stands above a block
	}
}

func applyEdits(c *call) {
	c.nested("reply", c.String("reply"), "text that holds one or more edits")
}

var operations = [...][2]string{{"create_file", "Add"}, {"update_file", "Update"}, {"delete_file", "Delete"}}

func applyPatch(c *call) {
	const want = "a patch, from *** Begin Patch to *** End Patch"
	switch {
	case c.Has("operation"):
		c.nested("operation", envelope(c.Object("operation")), want)
	case strings.Contains(c.Raw, "*** ") && !strings.HasPrefix(strings.TrimSpace(c.Raw), "{"):
		c.nested("input", c.Raw, want)
	default:
		c.nested("input", c.String("input", "patch"), want)
	}
}

// envelope wraps an operation of the Responses API, which is one section of a patch.
func envelope(operation *toolargs.Arguments) string {
	path, diff := operation.Word("path"), ""
	if strings.ContainsAny(path, "\r\n") {
		operation.Fail("path", "one line")
	}
	if !operation.Is("type", "delete_file") {
		diff = strings.TrimSuffix(strings.TrimRight(operation.String("diff"), "\n"), "*** End Patch") + "\n"
	}
	for _, o := range operations {
		if operation.Is("type", o[0]) {
			return "*** Begin Patch\n*** " + o[1] + " File: " + path + "\n" + diff + "*** End Patch\n"
		}
	}
	operation.Fail("type", "create_file, update_file or delete_file")
	return ""
}
