package tooltable

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock/internal/toolargs"
)

// This file judges calls to tools that the table lacks. One that surely edits must
// refuse the reply, or the other edits would be applied without it.

var (
	// fileNames and textNames are what tools call a file, and the text to put into it.
	fileNames = []string{
		"path", "file_path", "target_file", "absolute_path", "file", "file_name", "notebook_path", "relative_path",
		"path_in_project", "target_path", "source_path", "old_path", "original_file_path",
	}
	textNames = []string{
		"content", "contents", "text", "file_text", "file_content", "new_content", "new_string", "new_str", "new_text",
		"new_code", "new_source", "code_edit", "code_content", "diff", "patch", "edits", "replace", "replacement",
		"replacements", "replacement_chunks", "replace_with", "new", "old_string", "old_str", "old_text",
	}
	// vagueTextNames also occur in tools that run code or send a request.
	vagueTextNames = []string{"code", "body", "data", "value", "lines", "operations", "changes", "repl"}

	// toolNames and argumentNames are what a call that carries other calls names their parts.
	toolNames     = []string{"name", "tool", "tool_name", "recipient_name"}
	argumentNames = []string{"arguments", "args", "input", "parameters", "params"}

	// The words of a tool's name that say what it does. The making words also fit things that are no files.
	editingWords = []string{"edit", "write", "insert", "append", "replace", "patch", "modify", "overwrite"}
	makingWords  = []string{"create", "update", "save"}
	fileWords    = []string{"file", "files"}
	runningWords = []string{"run", "exec", "execute", "http", "request"}
	movingWords  = []string{"delete", "remove", "rename", "move", "copy"}
	readingWords = []string{
		"read", "view", "get", "list", "search", "find", "grep", "check", "lint", "validate", "analyze", "review",
		"memory", // Anthropic's memory tool keeps its files elsewhere
	}
)

func readUnknown(c *call, name string) {
	if !surelyEdits(name, c.args) {
		c.Action, c.Ignored = Skip, ", which is no known edit tool"
		return
	}
	file, _ := c.args.Member(fileNames...)
	c.Action, c.Path = Unknown, file.Bare()
}

func surelyEdits(name string, args *toolargs.Arguments) bool {
	namesFile, reads := args.Has(fileNames...), hasWord(name, readingWords)
	hasText, mayHaveText := args.Has(textNames...), args.Has(vagueTextNames...)
	aboutFiles := hasWord(name, fileWords)
	switch {
	case hasWord(name, movingWords):
		return namesFile || aboutFiles
	case SoundsLikeEdit(name) && namesFile:
		return hasText || mayHaveText || !reads && (aboutFiles || hasWord(name, editingWords))
	case SoundsLikeEdit(name):
		return holdsPatch(args.Raw) || anyValue(args, holdsPatch) || carriesEdit(args)
	case reads:
		return false
	case namesFile && mayHaveText && !hasWord(name, runningWords):
		return hasText || aboutFiles || !args.Has("path") // a plain path may be part of a URL
	}
	return namesFile && hasText || carriesEdit(args)
}

// The search for edits inside a call's arguments goes this deep, and into this many objects.
const maxInnerDepth, maxInnerObjects = 3, 1000

// carriesEdit reports whether an object inside the arguments is a call to an edit tool, or a file with text for it.
func carriesEdit(args *toolargs.Arguments) bool {
	level, budget := []*toolargs.Arguments{args}, maxInnerObjects
	for range maxInnerDepth {
		var next []*toolargs.Arguments
		for _, outer := range level {
			for inner := range objectsIn(outer) {
				budget--
				if budget < 0 || isEdit(inner) {
					return budget >= 0
				}
				next = append(next, inner)
			}
		}
		level = next
	}
	return callsEditTool(args)
}

func isEdit(args *toolargs.Arguments) bool {
	return args.Has(fileNames...) && args.Has(textNames...) || callsEditTool(args) || anyValue(args, mayApplyPatch)
}

func callsEditTool(args *toolargs.Arguments) bool {
	namesEditTool := func(m toolargs.Member) bool { return toolargs.Among(m.Name, toolNames) && Edits(m.Bare()) }
	return args.Has(argumentNames...) && slices.ContainsFunc(args.Members, namesEditTool)
}

// objectsIn yields the arguments that are objects, and the objects of those that are lists.
func objectsIn(args *toolargs.Arguments) iter.Seq[*toolargs.Arguments] {
	return func(yield func(*toolargs.Arguments) bool) {
		for _, m := range args.Members {
			value := m.Bare()
			if strings.HasPrefix(value, "{") && !yield(toolargs.FromJSON(value)) {
				return
			}
			if !strings.HasPrefix(value, "[") {
				continue
			}
			for item := range toolargs.FromMembers([]toolargs.Member{m}).List(m.Name) {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// SoundsLikeEdit reports whether a tool's name has a word such as "write" or "rename".
func SoundsLikeEdit(name string) bool { return hasWord(name, editingWords, makingWords, movingWords) }

// MayEdit reports whether a call that cannot be read has such a word anywhere.
func MayEdit(call string) bool {
	call = strings.ToLower(call)
	words := slices.Concat(editingWords, makingWords, movingWords, []string{"diff", "snippet", "content"})
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(call, word) })
}

// NamesFile reports whether an argument of that name is a file's path.
func NamesFile(argument string) bool { return toolargs.Among(argument, fileNames) }

// hasWord reports whether a name in snake case or camel case has one of the words.
func hasWord(name string, lists ...[]string) bool {
	isLower := func(c byte) bool { return 'a' <= c && c <= 'z' }
	name = withoutNamespace(name[:min(len(name), maxQuotedName)])
	for name != "" {
		end, startsWord := 1, unicode.IsLetter(rune(name[0]))
		for startsWord && end < len(name) && isLower(name[end]) {
			end++
		}
		if end >= minWordLength && isListed(name[:end], lists) {
			return true
		}
		name = name[end:]
	}
	return false
}

const minWordLength = 3

func isListed(word string, lists [][]string) bool {
	for _, list := range lists {
		for _, other := range list {
			if len(other) == len(word) && strings.EqualFold(other, word) {
				return true
			}
		}
	}
	return false
}
