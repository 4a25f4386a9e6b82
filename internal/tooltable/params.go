package tooltable

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/toolargs"
)

// A role is what a parameter means, whatever a tool calls it.
type role int

const (
	rolePath role = iota
	roleNewPath
	roleOld
	roleNew
	roleContent // of a whole file
	roleInsert  // lines to insert
	roleNested  // text that holds edits: a patch, blocks or a reply
	roleProse   // what the call says about its edit
	roleMode
	roleAll
	roleCount
	roleAppend
	roleOverwrite
	roleStartLine
	roleEndLine
	roleRange
	roleHash
	roleDryRun
	roleAnswers
	roleEdits
	roleFiles
	roleOperation
	roleCell
	roleCellKind
)

// A kind is a parameter's type.
type kind int

const (
	kindString kind = iota
	kindBoolean
	kindInteger
	kindCount    // an integer, or "all"
	kindIntegers // a list of them
	kindStrings  // a list of them
	kindObjects  // a list of them, with the parameter's members
)

// A param is one parameter of a tool.
type param struct {
	role role
	// names are the usual name, then the others.
	names       []string
	kind        kind
	required    bool
	description string
	choices     []string
	// members are the parameters of the objects that it holds.
	members []*param
}

func declares(params []*param, name string) bool {
	return slices.ContainsFunc(params, func(p *param) bool { return toolargs.Among(name, p.names) })
}

const (
	aboutPath    = "The file's path, relative to the root."
	aboutOld     = "The text to replace, byte for byte, white space included."
	aboutNew     = "The text to put in its place."
	aboutContent = "All that the file holds."
)

// The names of parameters that several tools spell differently.
var (
	pathNames   = []string{"path", "file_path", "target_file", "absolute_path"}
	dryRunNames = []string{"dryRun", "preview"}
	countNames  = []string{"expected_replacements", "expected_occurrences", "expected_count", "occurrences", "count"}
)

// The parameters that several tools share.
var (
	path     = param{role: rolePath, names: pathNames, required: true, description: aboutPath}
	filePath = param{
		role: rolePath, names: []string{"file_path", "path", "target_file", "absolute_path"},
		required: true, description: aboutPath,
	}
	oldString = param{
		role: roleOld, names: []string{"old_string", "old_text", "old_str"}, required: true, description: aboutOld,
	}
	newString = param{
		role: roleNew, names: []string{"new_string", "new_text", "new_str"}, required: true, description: aboutNew,
	}
	content    = param{role: roleContent, names: []string{"content"}, required: true, description: aboutContent}
	replaceAll = param{
		role: roleAll, names: []string{"replace_all", "allow_multiple", "replace_all_occurrences", "all", "global"},
		kind: kindBoolean, description: "Replace every occurrence.",
	}
	count  = param{role: roleCount, names: countNames}
	dryRun = param{
		role: roleDryRun, names: dryRunNames, kind: kindBoolean, description: "Plan and check, but write nothing.",
	}
	answers = param{
		role: roleAnswers, names: []string{"answers"}, kind: kindStrings,
		description: `Only to repeat a call that was refused with questions. For each, "LINE=KEY": its replyLine ` +
			`and the key of an answer. "LINE=PATH:FIRST-LAST" puts the code over those lines, ` +
			`and "LINE=PATH:N+" after line N.`,
	}
	viewRange = param{
		role: roleRange, names: []string{"view_range"}, kind: kindIntegers,
		description: "The first and the last line to show, from 1. A last line of -1 is the end.",
	}
	startLine = param{
		role: roleStartLine, names: []string{"startLine"}, kind: kindInteger,
		description: "The first line to replace, from 1.",
	}
	endLine = param{
		role: roleEndLine, names: []string{"endLine"}, kind: kindInteger, description: "The last line to replace.",
	}

	replaceParams = []*param{&filePath, &oldString, &newString}
	countParams   = []*param{&replaceAll, &count}
	writeParams   = []*param{
		{role: roleContent, names: []string{"content", "contents", "file_text"}},
		{role: roleMode, names: []string{"mode", "write_mode"}},
		{role: roleAppend, names: []string{"append"}},
		{role: roleOverwrite, names: []string{"overwrite"}},
	}
	editsParams = []*param{&path, &replaceAll, &count, {
		role: roleEdits, names: []string{"edits", "operations"}, members: []*param{
			{role: roleOld, names: []string{"oldText", "old_string", "old_str", "search"}},
			{role: roleNew, names: []string{"newText", "new_string", "new_str", "replace"}},
			&replaceAll, &count,
		},
	}}
	onlyFilePath = param{role: rolePath, names: []string{"file_path"}, required: true, description: aboutPath}
)

// descriptiveWords are parts of the names of arguments that describe a call and do not change it.
var descriptiveWords = []string{
	"descri", "expla", "instruction", "reason", "rationale", "justification", "purpose", "intent", "goal", "why",
	"thought", "thinking", "summary", "comment", "note", "title", "message", "progress", "risk", "language",
}

// bookkeeping are arguments that clients add for their own use, of any type.
var bookkeeping = []string{"line_count", "modified_by_user", "ai_proposed_content", "requires_approval", "blocking"}

// isHarmless reports whether an argument that a tool does not declare leaves its meaning as it is.
func isHarmless(m toolargs.Member) bool {
	name, value := toolargs.Fold(m.Name), strings.ToLower(m.Bare())
	switch {
	case toolargs.Among(m.Name, bookkeeping):
		return true
	case name == "encoding":
		return toolargs.Fold(value) == "utf8"
	case value == "true" || value == "false":
		return false // strip_comments is a flag
	}
	return slices.ContainsFunc(descriptiveWords, func(word string) bool { return strings.Contains(name, word) })
}
