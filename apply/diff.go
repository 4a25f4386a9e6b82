package apply

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"io/fs"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/editblock/editblock/apply/internal/blob"
	"github.com/editblock/editblock/apply/internal/hunks"
	"github.com/editblock/editblock/internal/lines"
)

// Diff returns the plan's files as a diff that "git apply" accepts. It holds
// their bytes as they are, so clean it before it goes to a terminal.
func (p *Plan) Diff() string {
	var b strings.Builder
	for _, c := range p.Files {
		b.WriteString(c.Diff())
	}
	return b.String()
}

// Diff returns the change in the form of [Plan.Diff].
func (c Change) Diff() string {
	f := gitdiff.File{
		OldName: cmp.Or(c.From, c.Path), NewName: c.Path, IsRename: c.Action == Rename,
		OldMode: gitMode(c.OldMode), NewMode: gitMode(c.NewMode),
	}
	none := strings.Repeat("0", len(blob.ID("")))
	if c.Old != c.New || c.Action == Create || c.Action == Delete {
		f.OldOIDPrefix, f.NewOIDPrefix = blob.ID(c.Old), blob.ID(c.New)
	}
	switch {
	case c.Action == Create:
		f.IsNew, f.OldName, f.OldMode, f.OldOIDPrefix = true, "", 0, none
	case c.Action == Delete:
		f.IsDelete, f.NewName, f.NewMode, f.NewOIDPrefix = true, "", 0, none
	case f.OldMode == f.NewMode:
		f.NewMode = 0
	}
	f.IsBinary = c.Old != c.New && (strings.Contains(c.Old, "\x00") || strings.Contains(c.New, "\x00"))
	if f.IsBinary {
		f.BinaryFragment = literalFragment(c.New)
		return f.String() // which needs the hashes in full
	}
	const shortHash = 12
	f.OldOIDPrefix = f.OldOIDPrefix[:min(len(f.OldOIDPrefix), shortHash)]
	f.NewOIDPrefix = f.NewOIDPrefix[:min(len(f.NewOIDPrefix), shortHash)]
	f.TextFragments = hunks.Between(lines.Split(c.Old), lines.Split(c.New), 0)
	return f.String()
}

func gitMode(mode fs.FileMode) fs.FileMode {
	if mode&0o100 != 0 {
		return 0o100755
	}
	return 0o100644
}

func literalFragment(data string) *gitdiff.BinaryFragment {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(data)) // a buffer never fails
	_ = w.Close()
	return &gitdiff.BinaryFragment{Method: gitdiff.BinaryPatchLiteral, Size: int64(len(data)), RawData: packed.Bytes()}
}
