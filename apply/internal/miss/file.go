package miss

import "github.com/editblock/editblock/edit"

// NotAllowed says that a path matches none of the allowed patterns.
type NotAllowed struct {
	Base
	Patterns []string
}

// NoSuchFile says that the file does not exist.
type NoSuchFile struct {
	Base
	// RemovedBy is the earlier edit that deleted or moved it, if one did.
	RemovedBy *edit.Edit
	// Similar are the paths that may be meant.
	Similar []string
}

// TooLarge says that a file is, or would be, past its limit in bytes.
type TooLarge struct {
	Base
	Limit int
}

// IsLink says that a name to delete or move is a link to Target.
type IsLink struct {
	Base
	Target string
}

// TargetExists says that a file is where Source would be moved or copied.
type TargetExists struct {
	Base
	Source string
}

// FileInTheWay says that Path is a file, where a new file needs a folder.
type FileInTheWay struct {
	Base
	Path string
}

// InFile is a miss that concerns another file than the edit's own.
type InFile struct {
	Base
	Name  string
	Cause Miss
}

// StrayTwin says that a new path is only another spelling of the file at Existing,
// and that the edit does not plainly fit that file.
type StrayTwin struct {
	Base
	Existing string
}

// TwoFiles says that no path settles an edit's file, and it fits Other as well.
type TwoFiles struct {
	Base
	Other string
}

// StrayFolder says that a new file's folder may be a slip, and the file meant to be at Meant.
type StrayFolder struct {
	Base
	Meant string
}
