// Package tooltable is the one table of tools: their names, their parameters,
// and the contract that turns a call into edits. Package toolcall uses it for the
// calls in a reply, and package toolset for the tools that editblock serves.
//
// A tool is a row of [tools]. Each of its parameters has a role, such as "the
// old text", and its read function asks for arguments by role. So one function
// serves all the tools that differ only in their names and defaults.
package tooltable

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/toolargs"
)

// A Tool is one contract.
type Tool struct {
	// Names are the usual name, then the others.
	Names []string
	// Description is what a model is told. Only tools that have one are served.
	Description string
	Effect      Effect
	Answer      Answer

	// when, if set, is an argument, spelled exactly so, that tells this tool from a later row of the same name.
	when string
	// foreign keeps a row from a served tool of the same name, and its name, which may be a common word, from tags.
	foreign bool
	// params are shown in the tool's schema, and accepted are only understood.
	params, accepted []*param
	// count is how often the old text must occur, where the call does not say.
	count edit.Count
	// emptyOldCreates says that an empty old text makes a new file.
	emptyOldCreates bool
	// atOnce says that each of a list of replacements is sought in the file as the call found it.
	atOnce bool
	read   func(*call)
}

// Effect says what a tool may do to the files.
type Effect int

// The effects.
const (
	Changes Effect = iota // changes or removes what exists
	Adds                  // only adds files
	Reads                 // writes nothing
)

// Answer says how a served tool words its result.
type Answer int

// The styles of answer.
const (
	Counted     Answer = iota // {"content"}: how many occurrences were replaced
	StrReplace                // {"content"}: the fixed messages of str_replace
	TextFile                  // the fixed objects and messages of the text_file tools
	Report                    // the report
	BatchReport               // the report, with checks and hashes
)

// ServedNames returns the usual names of the tools that are served.
func ServedNames() []string {
	var names []string
	for i := range tools {
		if tools[i].Description != "" {
			names = append(names, tools[i].Names[0])
		}
	}
	return names
}

// OrDefault returns names, or if there are none, a small set that suits most agents.
func OrDefault(names []string) []string {
	if len(names) == 0 {
		return []string{"view", "str_replace", "apply_edits"}
	}
	return names
}

// Served returns the served tool of that name.
func Served(name string) (*Tool, error) {
	for i := range tools {
		if tools[i].Description != "" && slices.Contains(tools[i].Names, name) {
			return &tools[i], nil
		}
	}
	return nil, fmt.Errorf("unknown tool %q; the tools are %s", name, strings.Join(ServedNames(), ", "))
}

// lookUp returns the first row that fits a call, or nil.
func lookUp(name string, arguments []toolargs.Member, served bool) *Tool {
	name = withoutNamespace(name)
	for i := range tools {
		t := &tools[i]
		if !slices.Contains(t.Names, name) || t.foreign && served {
			continue
		}
		if t.when == "" || slices.ContainsFunc(arguments, func(m toolargs.Member) bool { return m.Name == t.when }) {
			return t
		}
	}
	return nil
}

// withoutNamespace takes off what a client puts before a tool's name.
func withoutNamespace(name string) string {
	name = strings.TrimPrefix(name, "functions.")
	if strings.HasPrefix(name, "mcp__") {
		return name[strings.LastIndex(name, "__")+2:]
	}
	return name
}

// Edits reports whether name is that of a known tool whose job is to edit.
func Edits(name string) bool { return editTools()[withoutNamespace(name)] }

// editTools is made on first use. It is asked about every tag of a reply, which a search of the table is too slow for.
func editTools() map[string]bool {
	editToolsOnce.Do(func() {
		editToolSet = make(map[string]bool)
		for i := range tools {
			for _, name := range tools[i].Names {
				editToolSet[name] = editToolSet[name] || tools[i].Effect != Reads && !tools[i].foreign
			}
		}
	})
	return editToolSet
}

var (
	editToolsOnce sync.Once
	editToolSet   map[string]bool
)

// StartsEditTool reports whether the name of a known edit tool starts with prefix.
func StartsEditTool(prefix string) bool {
	for name, edits := range editTools() {
		if edits && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// IsParameter reports whether any tool has a parameter of that name.
func IsParameter(name string) bool {
	for i := range tools {
		if declares(tools[i].params, name) || declares(tools[i].accepted, name) {
			return true
		}
	}
	return toolargs.Among(name, dryRunNames)
}
