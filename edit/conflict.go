package edit

import "strings"

// Kind classifies a conflict. It is an error, so that
// errors.Is(err, edit.AmbiguousMatch) works.
type Kind string

// The kinds of conflict.
const (
	FindNotFound        Kind = "find-not-found"                // a block's or a call's old text is not in the file
	HunkContextMismatch Kind = "hunk-context-mismatch"         // a hunk's old text is not in the file
	AmbiguousMatch      Kind = "ambiguous-match"               // nothing says which of several places is meant
	OccurrencesMismatch Kind = "expected-occurrences-mismatch" // the text is not there as often as the call said
	CascadingEdit       Kind = "cascading-edit-conflict"       // an earlier edit changed the old text
	PositionOutOfRange  Kind = "edit-position-out-of-range"    // a bad line range
	RegexInvalid        Kind = "regex-invalid"                 // a bad or runaway pattern
	FileNotFound        Kind = "file-not-found"                // the target is missing
	FileExists          Kind = "file-exists"                   // something is in the way of a new file
	NotText             Kind = "not-text"                      // the target or the patch is binary
	PathMissing         Kind = "path-missing"                  // no target is named
	PathNotAllowed      Kind = "path-not-allowed"              // outside the root, in .git, denied or read-only
	MalformedEdit       Kind = "malformed-edit"                // broken markers or arguments
	TruncatedReply      Kind = "truncated-reply"               // the reply is cut off
	Placeholder         Kind = "placeholder"                   // a remark stands in for code
	PartialFile         Kind = "partial-file"                  // an excerpt stands in for a whole file
	StaleContent        Kind = "stale-content"                 // it changed since it was hashed, planned or written
	LimitExceeded       Kind = "limit-exceeded"                // past a size limit
	UnplacedEdit        Kind = "unplaced-edit"                 // a strict run would ignore a code block
	UnknownTool         Kind = "unknown-tool"                  // a call surely edits, and its contract is not known
	MergeConflict       Kind = "merge-conflict"                // the tree has changed the same lines since the base
	NeedsAnswer         Kind = "needs-answer"                  // a question that no other kind describes
)

func (k Kind) Error() string { return string(k) }

// A Conflict says why an edit is refused, and what to do about it.
type Conflict struct {
	Kind Kind   `json:"kind"`
	File string `json:"file"`
	// Edit is the index of the edit in the reply, or -1 if it concerns none.
	Edit int `json:"edit"`
	// ReplyLine counts from 1, and is 0 if no line is to blame.
	ReplyLine int `json:"replyLine"`
	// Message says what happened and where, in one line.
	Message string `json:"message"`
	// Hint says what to do, and may go on to quote the file.
	Hint string `json:"hint"`
	// Candidates are the start lines of the matches or of the nearest misses,
	// best first, as numbered in the file on disk.
	Candidates []int `json:"candidates"`
	// Err is the cause, if there is one beyond Kind, such as fs.ErrPermission.
	Err error `json:"-"`
}

func (c *Conflict) Error() string {
	if c.Hint == "" || strings.Contains(c.Hint, "\n") {
		return c.Message
	}
	return c.Message + "; " + c.Hint
}

// Unwrap returns the conflict's kind and its cause.
func (c *Conflict) Unwrap() []error {
	if c.Err == nil {
		return []error{c.Kind}
	}
	return []error{c.Kind, c.Err}
}

// Conflicts is an error that holds every reason for a refusal.
type Conflicts []Conflict

func (cs Conflicts) Error() string {
	messages := make([]string, len(cs))
	for i := range cs {
		messages[i] = cs[i].Error()
	}
	return strings.Join(messages, "\n")
}

// Unwrap returns each conflict, as a *[Conflict].
func (cs Conflicts) Unwrap() []error {
	errs := make([]error, len(cs))
	for i := range cs {
		errs[i] = &cs[i]
	}
	return errs
}
