package miss

// Placeholder says that Line, in the new text, stands for code that was left out.
type Placeholder struct {
	Base
	Line string
}

// Excerpt says that text of Lines lines, given as a whole file, seems to be only a part of it.
type Excerpt struct {
	Base
	Lines int
}

// Unsure says that shown code has no sure result, and which rule is in doubt.
type Unsure struct {
	Base
	Rule string
	// Remark is a line of the code that stands for other code, if it has one.
	Remark string
}

// TooMuchShown says that weighing a reply's code against its files has run out of effort.
type TooMuchShown struct{ Base }

// SpacedName says that a new file's name may be all of a line such as "my notes.md", or only its last word.
type SpacedName struct{ Base }

// StandIn says that Text, such as "<your key>", takes the place of a real value.
type StandIn struct {
	Base
	Text string
}

// Debris says that the new text has Text, which a chat or a viewer has put there.
type Debris struct {
	Base
	Text string
}
