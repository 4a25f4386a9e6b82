package edit

// A Question is about an edit that has sensible results, none of them sure.
// Nothing is written until it is answered.
type Question struct {
	ReplyLine int `json:"replyLine"`
	// Rule names what is in doubt, such as "place" or "loss".
	Rule string `json:"rule"`
	// Text asks it, in words for a person.
	Text string `json:"text"`
	// Answers come likeliest first. One of them has the key [Skip].
	Answers []Answer `json:"answers"`
}

// An Answer is one result that an edit may have.
type Answer struct {
	// Key takes this answer, written as "LINE=KEY".
	Key  string `json:"key"`
	File string `json:"file,omitempty"`
	// Summary says what it does, such as "replace line 3". Lines are numbered as in the file on disk.
	Summary string `json:"summary"`
	// Diff shows what it does, to the file as the edits before it leave it.
	Diff string `json:"diff,omitempty"`
}

const (
	// Skip is the key of the answer that leaves an edit out.
	Skip = "skip"
	// Best stands for the first answer to each question that is given no other.
	Best = "best"
)
