package toolcall

import (
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/toolargs"
)

var (
	findNames    = []string{"find", "search", "oldText"}
	replaceNames = []string{"replace", "replacement", "replaceWith", "newText"}
)

// batch reads the find, regex and line edits of ek9_edit_file.
func batch(c *call) {
	if !c.Has("files") || c.Has("path", "edits") {
		batchFile(c, c.Arguments)
	}
	if c.Has("files") {
		for file := range c.List("files") {
			batchFile(c, file)
		}
	}
	c.skipDryRun()
}

func batchFile(c *call, file *toolargs.Arguments) {
	c.target(file, "path")
	hash := ""
	if file.Has("expectedContentHash") {
		hash = file.String("expectedContentHash")
	}
	for one := range file.List("edits") {
		e := batchEdit(one)
		e.Hash = hash
		c.add(e)
	}
}

func batchEdit(args *toolargs.Arguments) edit.Edit {
	e := edit.Edit{Literal: true, Correctable: true}
	switch mode(args) {
	case "find-replace":
		e.Type = edit.Replace
	case "regex-replace":
		e.Type = edit.Regex
	case "line-replace":
		e.Type, e.StartLine, e.EndLine = edit.LineRange, args.Int("startLine"), args.Int("endLine")
	default:
		args.Fail("mode", "find-replace, regex-replace or line-replace")
	}
	if e.Type != edit.LineRange {
		if e.Old, e.Count = args.String(findNames...), count(args, "expectedOccurrences"); e.Old == "" {
			args.Fail("find", "a string that is not empty")
		}
	}
	e.New = args.String(replaceNames...)
	return e
}

// mode returns the stated mode, or the only one that the other arguments allow.
func mode(args *toolargs.Arguments) string {
	switch byText, byLine := args.Has(findNames...), args.Has("startLine"); {
	case args.Has("mode", "kind") || byText == byLine:
		return args.Word("mode", "kind")
	case byText:
		return "find-replace"
	}
	return "line-replace"
}
