package apply

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"io/fs"

	"github.com/editblock/editblock/apply/internal/answer"
	"github.com/editblock/editblock/apply/internal/pattern"
	"github.com/editblock/editblock/internal/textenc"
)

// DefaultMaxFileBytes applies where [Options] gives no limit.
const DefaultMaxFileBytes = 256 << 20

// maxFileBytesLimit keeps offsets and line ids within 32 bits.
const maxFileBytesLimit = 1<<31 - 1<<20

// Options adjust planning. The zero value repairs what has one reading, and
// lets edits reach every file of the root.
type Options struct {
	// Exact turns all repairs off.
	Exact bool
	// AllowOmissions accepts new text that looks abridged.
	AllowOmissions bool
	// WholeFiles says that whole files were asked for, so a short one is no excerpt.
	WholeFiles bool
	// NoSnippets turns off the merging of code that shows only part of a file. So does Exact.
	NoSnippets bool
	// Partial plans the files whose edits all fit, even if others' do not.
	Partial bool
	// Allow and Deny are patterns for a path and for where it leads. Deny wins, and reads
	// as a .gitignore does. Allow is always from the root, and one with no wildcard
	// covers all below it. Both take an absolute path inside the root.
	Allow, Deny []string
	// Outer has further patterns that a path must pass, and that Allow and Deny cannot open.
	Outer Scope
	// AllowPrivate treats files that hold credentials, such as .env, as any other.
	AllowPrivate bool
	// Encoding is that of the files that are not UTF-8, by its WHATWG name, such as "windows-1252".
	Encoding string
	// Base, if set, is the root's files as the model saw them. The edits are placed
	// there, and each changed file is merged three ways into the root; changes
	// that overlap are an edit.MergeConflict. It suits one reply, and not a
	// chat whose turns build on each other. It is only read.
	Base fs.FS
	// Expect refuses the plan unless these files of the root are as expected.
	Expect []Expectation
	// Answers settle the questions of an earlier plan of the same edits. Each is "LINE=KEY",
	// "LINE=skip", "LINE=PATH:FIRST-LAST", "LINE=PATH:N+" or "best", where LINE is an edit's reply line.
	Answers []string
	// Stepwise is for showing the edits one by one. Each [Placed] has its Text,
	// and an edit with an open question leaves its file as it is for the later ones.
	Stepwise bool
	// MaxFileBytes bounds each file, before and after. The cause of a conflict
	// about it is syscall.EFBIG.
	MaxFileBytes int
}

// A Scope is the patterns of a folder that holds the root, or is the root. They read from
// that folder. Those that deny read from the root as well.
type Scope struct {
	Allow, Deny []string
	// Dir is the folder's absolute path, or "". Below is the path from there to the root, with slashes.
	Dir, Below string
}

// An Expectation is the SHA-256, in hex, that a file must have.
type Expectation struct{ Path, Hash string }

// ErrBadAnswer is behind the error for an answer that is malformed, is for a
// line that has no edit, or has a key that its question lacks.
var ErrBadAnswer = answer.ErrBad

// Validate reports a malformed pattern, hash or answer, and an unknown encoding. See also [Root.Validate].
func (o Options) Validate() error {
	if _, err := pattern.NewLimits(o.Allow, o.Deny, ""); err != nil {
		return err
	}
	for _, e := range o.Expect {
		if sum, err := hex.DecodeString(e.Hash); err != nil || len(sum) != 32 {
			return fmt.Errorf("the hash expected of %s is not a SHA-256 in hex", e.Path)
		}
	}
	if _, err := textenc.Named(o.Encoding); err != nil {
		return err
	}
	_, err := answer.Parse(o.Answers)
	return err
}

func (o Options) maxFileBytes() int {
	return min(cmp.Or(o.MaxFileBytes, DefaultMaxFileBytes), maxFileBytesLimit)
}
