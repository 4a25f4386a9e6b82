// Package hunks cuts the difference between two texts into the hunks of a diff.
package hunks

import (
	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/editblock/editblock/internal/linediff"
)

// Context is how many unchanged lines stand on each side of a change.
const Context = 3

// Between returns the hunks that turn old into fresh. Their lines have endings, and offset lines stand above them.
func Between(old, fresh []string, offset int) (list []*gitdiff.TextFragment) {
	for changes := linediff.Changes(old, fresh); len(changes) > 0; {
		n := 1
		for n < len(changes) && changes[n].A-changes[n-1].AEnd <= 2*Context {
			n++
		}
		f := new(gitdiff.TextFragment)
		add := func(op gitdiff.LineOp, texts []string) {
			for _, text := range texts {
				f.Lines = append(f.Lines, gitdiff.Line{Op: op, Line: text})
			}
		}
		lead, trail := min(changes[0].A, Context), min(len(old)-changes[n-1].AEnd, Context)
		at := changes[0].A - lead
		f.OldPosition, f.OldLines = span(offset+at, offset+changes[n-1].AEnd+trail)
		f.NewPosition, f.NewLines = span(offset+changes[0].B-lead, offset+changes[n-1].BEnd+trail)
		for _, c := range changes[:n] {
			add(gitdiff.OpContext, old[at:c.A])
			add(gitdiff.OpDelete, old[c.A:c.AEnd])
			add(gitdiff.OpAdd, fresh[c.B:c.BEnd])
			at = c.AEnd
		}
		add(gitdiff.OpContext, old[at:at+trail])
		list, changes = append(list, f), changes[n:]
	}
	return list
}

// span numbers an empty range by the line before it, as diffs do.
func span(start, end int) (position, count int64) {
	return int64(min(start+1, end)), int64(end - start)
}
