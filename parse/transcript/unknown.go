package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/editblock/editblock/internal/phrase"
)

// ErrUnknownRows is in the last error of a log that has rows of an unknown kind. None of
// them seems to hold an edit, so it matters only to a caller who would say that the log has none.
var ErrUnknownRows = errors.New("the log is only partly understood, and may hold edits that were not found")

// quietRows are the types of the rows that agents write for their own use.
var quietRows = []string{
	// Claude Code and Qwen Code
	"system", "summary", "progress", "attachment", "file-history-snapshot", "queue-operation", "pr-link", "tag",
	"custom-title", "ai-title", "agent-name", "last-prompt", "permission-mode", "stream_event", "rate_limit_event",
	"mode", "worktree-state", "bridge-session",
	// pi, Droid, Cursor and Copilot
	"session", "session_info", "model_change", "thinking_level_change", "compaction", "branch_summary", "label",
	"custom", "custom_message", "session_start", "todo_state", "turn_ended", "abort",
	// the Responses API and Codex
	"reasoning", "web_search_call", "ghost_snapshot",
}

// skipUnknown takes an entry that no reader knows.
func (c *chat) skipUnknown(entry value) {
	kind := entry.str("type")
	if slices.Contains(quietRows, kind) || entry.has("record_type") {
		return
	}
	what := "the type " + quote(phrase.Clip(kind, maxTitleLength))
	if kind == "" {
		what = "the members " + cmp.Or(entry.memberNames(), "of no object")
	}
	if c.known && mayHoldEdit(entry) {
		c.reportLine(fmt.Errorf("it seems to hold an edit, but a row with %s is of no known kind", what))
	} else if c.unknownRows == nil {
		c.unknownRows = fmt.Errorf("%w: line %d has %s", ErrUnknownRows, c.line(), what)
	}
}

// These are members at any depth, also in arguments that are a string of JSON.
var (
	fileMember = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)"(\w*path|\w*file|filename)\\?"\s*:`) })
	textMember = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)"(contents?|file_text|new_?(str|string|text|content)|edits|diff)\\?"\s*:`)
	})
)

// mayHoldEdit reports whether a value has a file's name and text for it, or a patch.
func mayHoldEdit(v value) bool {
	return strings.Contains(v.Raw, "*** Begin Patch") || fileMember().MatchString(v.Raw) && textMember().MatchString(v.Raw)
}
