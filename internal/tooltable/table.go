package tooltable

import "github.com/editblock/editblock/edit"

// tools is the table. Of the rows that share a name, the first whose "when" fits is taken.
var tools = [...]Tool{
	// Other programs' tools that have the name of a served one.
	{
		Names: []string{"edit"}, when: "oldString", // opencode
		read: readReplace, count: edit.Unique, emptyOldCreates: true, params: replaceParams, accepted: countParams,
	},
	{
		Names: []string{"edit"}, when: "oldText", foreign: true, // pi, like the next
		read: readReplace, count: edit.Unique, params: replaceParams, accepted: countParams,
	},
	{
		Names: []string{"edit"}, when: "edits", foreign: true,
		read: readEdits, count: edit.Unique, atOnce: true, params: editsParams,
	},
	{
		Names: []string{"edit_file"}, when: "mode", foreign: true, // Zed
		read: readByMode, count: edit.Unique, params: editsParams, accepted: writeParams,
	},
	{
		Names: []string{"edit_file", "Edit"}, when: "edits", // the MCP filesystem server
		read: readEdits, count: edit.Unique, emptyOldCreates: true, params: editsParams,
	},
	{Names: []string{"edit_file"}, when: "code_edit", read: readSnippet, params: snippetParams}, // Cursor, Morph

	// The tools that are served.
	{
		Names: []string{"view"}, Effect: Reads, read: readView,
		Description: "Show a file with its line numbers, or list a folder. A long answer comes in pages.",
		params:      []*param{&path, &viewRange},
	},
	{
		Names: []string{"str_replace"}, Answer: StrReplace, read: readReplace, count: edit.Unique,
		Description: "Replace text that occurs exactly once in a file.",
		params: []*param{
			&path,
			{role: roleOld, names: []string{"old_str"}, required: true, description: aboutOld},
			{role: roleNew, names: []string{"new_str"}, required: true, description: aboutNew},
		},
		accepted: countParams,
	},
	{
		Names: []string{"edit", "SearchAndReplaceTool"}, read: readReplace, count: edit.First,
		Description: "Replace the first occurrence of a text in a file, or all with replace_all.",
		params:      []*param{&filePath, &oldString, &newString, &replaceAll}, accepted: countParams,
	},
	{
		Names: []string{"edit_file"}, read: readReplace, count: edit.All, emptyOldCreates: true,
		Description: "Replace every occurrence of a text in a file.",
		params:      replaceParams, accepted: countParams,
	},
	{
		Names: []string{"search_replace"}, read: readReplace, count: edit.All,
		Description: "Replace every occurrence of a text in a file.",
		params:      replaceParams, accepted: countParams,
	},
	{
		Names: []string{"read_text_file"}, Effect: Reads, Answer: TextFile, read: readView,
		Description: "Return the content of a text file.",
		params:      []*param{&onlyFilePath},
	},
	{
		Names: []string{"create_text_file"}, Effect: Adds, Answer: TextFile, read: readCreateTextFile,
		Description: "Create a text file, and any folders above it. The file must not exist.",
		params:      []*param{&onlyFilePath, &content},
	},
	{
		Names: []string{"replace_text_in_text_file"}, Answer: TextFile, read: readReplaceText, count: edit.All,
		Description: "Replace every occurrence of a text in a file, and return the file's new content.",
		params: []*param{
			&onlyFilePath,
			{role: roleOld, names: []string{"search"}, required: true, description: aboutOld},
			{role: roleNew, names: []string{"replace_with"}, required: true, description: aboutNew},
		},
		// Its fixed messages use other names than its schema.
		accepted: []*param{
			{role: roleOld, names: []string{"search_text", "search"}},
			{role: roleNew, names: []string{"replacement_text", "replace_with"}},
			&replaceAll, &count,
		},
	},
	{
		Names: []string{"ek9_edit_file", "batch_edit"}, Answer: BatchReport, read: readBatch, count: 1,
		Description: "Make find, regex and line edits to existing files of any language, all or none, " +
			"and check the result. Give path and edits, or files.",
		params: batchParams,
	},
	{
		Names: []string{"apply_patch", "applypatch"}, Answer: Report, read: readPatch,
		Description: `Add, update, move and delete files, all or none. Between "*** Begin Patch" and ` +
			`"*** End Patch", write sections headed "*** Add File: PATH", "*** Update File: PATH" or ` +
			`"*** Delete File: PATH". Start each hunk with "@@", and each line with a space, "-" or "+".`,
		params:   []*param{&patch, &answers},
		accepted: []*param{&operation},
	},
	{
		Names: []string{"apply_edits"}, Answer: Report, read: readReply,
		Description: "Apply many edits to many files, all or none. Write a path on a line of its own, then " +
			"<<<<<<< SEARCH, the old lines, =======, the new lines and >>>>>>> REPLACE, each marker on its own " +
			"line; an empty SEARCH creates the file. Unified diffs and fenced whole files work too.",
		params: []*param{
			{role: roleNested, names: []string{"reply"}, required: true, description: "Text that holds the edits."},
			&dryRun, &answers,
		},
	},
	{
		Names: []string{"apply_snippet"}, Answer: Report, read: readSnippet,
		Description: "Change a file by showing only the code that changes, with a few unchanged lines around it. " +
			`Put a comment such as "// ... existing code ..." wherever you leave lines out: lines that are ` +
			"missing without one are deleted. If the code could go in two places, nothing is written, and you are asked.",
		params: []*param{&path, &snippetProse, &snippetCode, &answers},
	},
	{
		Names:  []string{"str_replace_based_edit_tool", "str_replace_editor", "file_editor"},
		Answer: StrReplace, read: readTextEditor, count: edit.Unique,
		Description: "View a file or a folder, create a file, replace text that occurs exactly once, or insert lines.",
		params:      textEditorParams, accepted: countParams,
	},
	{
		Names: []string{"Edit"}, read: readReplace, count: edit.Unique, emptyOldCreates: true,
		Description: "Replace text that occurs exactly once in a file, or every occurrence with replace_all.",
		params:      []*param{&filePath, &oldString, &newString, &replaceAll}, accepted: countParams,
	},
	{
		Names: []string{"Write"}, read: readWrite,
		Description: "Write a whole file, and create any folders above it. A file that exists is replaced.",
		params:      []*param{&filePath, &content}, accepted: writeParams,
	},
	{
		Names: []string{"undo"}, Answer: Report, read: readUndo,
		Description: "Take back the last change that editblock wrote, in all of its files. Repeat to go further.",
		params:      []*param{&dryRun},
	},

	// Tools that are only read from replies.
	{
		Names: []string{"MultiEdit", "search_and_replace"}, // Claude Code, Roo
		read:  readEdits, count: edit.Unique, emptyOldCreates: true, params: editsParams,
	},
	{
		Names: []string{"NotebookEdit"}, read: readNotebookEdit, // Claude Code
		params: []*param{
			{role: rolePath, names: []string{"notebook_path"}}, {role: roleCell, names: []string{"cell_id"}},
			{role: roleNew, names: []string{"new_source"}}, {role: roleCellKind, names: []string{"cell_type"}},
			{role: roleMode, names: []string{"edit_mode"}},
		},
	},
	{
		Names: []string{"replace"}, // Gemini CLI
		read:  readReplace, count: 1, emptyOldCreates: true, params: replaceParams, accepted: countParams,
	},
	{
		Names: []string{"StrReplace", "replace_string_in_file"}, // Cursor; Copilot, like the next four
		read:  readReplace, count: edit.Unique, emptyOldCreates: true, params: replaceParams, accepted: countParams,
	},
	{
		Names: []string{"multi_replace_string_in_file"}, read: readEdits, count: edit.Unique, emptyOldCreates: true,
		atOnce: true, params: []*param{{
			role: roleEdits, names: []string{"replacements"},
			members: []*param{&filePath, &oldString, &newString, &replaceAll, &count},
		}},
	},
	{Names: []string{"insert_edit_into_file"}, read: readSnippet, params: snippetParams},
	{Names: []string{"create_file"}, read: readCreate, params: []*param{&filePath, &content}, accepted: writeParams},
	{
		Names: []string{"create"}, when: "file_text", foreign: true,
		read: readCreate, params: []*param{&path}, accepted: writeParams,
	},
	{Names: []string{"ApplyPatch"}, read: readPatch, params: []*param{&patch}}, // Cursor, Droid
	{
		Names: []string{"editor"}, when: "new_text", foreign: true, // Cline
		read: readClineEditor, count: edit.Unique,
		params: []*param{&path, &oldString, &newString, {role: roleStartLine, names: []string{"insert_line"}}},
	},
	{
		Names: []string{"write_file", "write_to_file", "write"},
		read:  readWrite, params: []*param{&filePath, &content}, accepted: writeParams,
	},
	{Names: []string{"apply_diff"}, when: "args", read: readBlocksByFile, params: []*param{&blocksByFile}}, // Roo
	{
		Names: []string{"replace_in_file", "apply_diff"}, read: readBlocks, // Cline, Roo
		params: []*param{&path, {role: roleNested, names: []string{"diff"}}, &startLine, &endLine},
	},
	{
		Names: []string{"move_file", "dyad-rename", "lov-rename"}, read: readMove, // the MCP filesystem server, app builders
		params: []*param{
			{role: rolePath, names: []string{"source", "from", "original_file_path"}},
			{role: roleNewPath, names: []string{"destination", "to", "new_file_path"}},
		},
	},
	{Names: []string{"delete_file", "dyad-delete", "lov-delete"}, read: readDelete, params: []*param{&path}},
}

var (
	patch = param{
		role: roleNested, names: []string{"input", "patch", "patchText"}, required: true, description: "The whole patch.",
	}
	snippetParams = []*param{&path, &snippetProse, &snippetCode}
	snippetProse  = param{
		role: roleProse, names: []string{"instructions", "instruction", "explanation"},
		description: "One sentence that says what the change does. Name any code that it removes.",
	}
	snippetCode = param{
		role: roleNew, names: []string{"code_edit", "code"}, required: true,
		description: "The changed code, with a comment in the place of each run of unchanged lines.",
	}
)

var textEditorParams = []*param{
	{
		role: roleMode, names: []string{"command"}, required: true, description: "What to do.",
		choices: []string{"view", "create", "str_replace", "insert"},
	},
	&path, &viewRange,
	{role: roleContent, names: []string{"file_text"}, description: "For create: all that the file holds."},
	{role: roleOld, names: []string{"old_str"}, description: "For str_replace: the text to replace, byte for byte."},
	{role: roleNew, names: []string{"new_str"}, description: "For str_replace: the new text. Leave it out to delete."},
	{
		role: roleStartLine, names: []string{"insert_line"}, kind: kindInteger,
		description: "For insert: the line after which to insert, or 0 for the top.",
	},
	{role: roleInsert, names: []string{"insert_text"}, description: "For insert: the lines to insert."},
}
