// Package miss lists the reasons why an edit does not fit, as data.
//
// A miss is an error, so that it can travel beside a failed read. It holds no
// sentence: package hint turns it into a conflict. Positions count lines from 0.
package miss

import (
	"errors"
	"strconv"
)

// A Miss says why an edit does not fit.
type Miss interface {
	error
	isMiss()
}

// Base makes a [Miss] of the struct that embeds it.
type Base struct{}

func (Base) Error() string { return "the edit does not fit" }
func (Base) isMiss()       {}

// Of returns the miss that err is, or nil for any other error.
func Of(err error) Miss {
	m, _ := errors.AsType[Miss](err)
	return m
}

// A Reason is a miss that needs no details.
type Reason int

func (r Reason) Error() string { return "the edit does not fit: reason " + strconv.Itoa(int(r)) }
func (Reason) isMiss()         {}

// The limits behind PathTooDeep, FileTooLong and EditTooLong. Each line and each
// folder takes memory or time of its own, however few bytes it has.
const (
	MaxFolders   = 128
	MaxFileLines = 20_000_000
	MaxEditLines = 2_000_000
)

// The reasons that concern a path or a file.
const (
	NoPath Reason = iota + 1
	OutsideRoot
	InsideGit
	InsideState
	BrokenLinks
	Denied
	ControlInPath
	ColonInPath
	PathTooLong
	PathTooDeep
	ExamplePath
	FileTooLong
	IsFolder
	IsSpecial
	IsBinary
	NoSuchFolder
	NoPermission
	ReadOnly
	Exists
	FolderInTheWay
	UnexpectedHash
	ChangedSincePlan
	ChangedSinceCommit
	ChangedSinceInterruption
	IsPrivate
	LeavesPrivate // a private file would get a name that is not
	NeedsEncoding // a file that is not UTF-8 would gain some
	WritesLegacy  // a text in Unicode would gain bytes that are none
	NotInEncoding
	NotANotebook
	Unsearched // the path is missing, and may be the ending of one that no search could find
)

// The reasons that concern an edit's text.
const (
	WritesNUL Reason = iota + 100
	UnknownType
	EditTooLong
	EmptyOldText
	PatternNotFound
	PatternFirstOnly
	RangeOutsideFile
	Unquoted  // it changes lines of a private file that the reply does not quote
	AddsAgain // the lines that it adds stand at that very place already
	GaveUp    // a search ran out of effort, and may have missed places
)
