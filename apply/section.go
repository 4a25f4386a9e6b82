package apply

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
)

// A section is what the hunks so far under one file header say about the next.
type section struct {
	*edit.Section
	content *content
	// base is the file's bytes before the first hunk, if Blob is set.
	base string
	// blobMatches is nil until it is needed.
	blobMatches *bool
	// pristine says that no edit had changed the file before the first hunk.
	pristine bool
	// growth is by how many lines the hunks have moved what follows them.
	growth int
	// from is the first position that keeps the next hunk in order.
	from       int
	disordered bool
}

// enterSection takes note of the diff and the section that the edit at hand belongs to.
func (p *planner) enterSection(f *file) {
	s := p.e.Section
	if s == p.section.Section && f.content == p.section.content {
		return
	}
	if s == nil || p.section.Section == nil || s.Diff != p.section.Diff {
		p.keepSources(s)
	}
	p.section = section{Section: s, content: f.content}
	if s != nil && f.content != nil {
		p.section.pristine = f.doc != nil && !f.doc.Edited()
		if s.Blob != "" {
			p.section.base = f.bytes()
		}
	}
}

// keepSources remembers what the diff that starts here copies, before it changes anything.
func (p *planner) keepSources(s *edit.Section) {
	p.copied = nil
	for i := p.index; s != nil && i < len(p.edits); i++ {
		e := &p.edits[i]
		if e.Section == nil || e.Section.Diff != s.Diff {
			return
		}
		if e.Type != edit.Copy {
			continue
		}
		if f, err := p.open(p.pathOf(e, e.Path)); err == nil && f.content != nil {
			if p.copied == nil {
				p.copied = make(map[*file]*content)
			}
			p.copied[f] = f.copy()
		}
	}
}

// advance notes a hunk that was placed.
func (s *section) advance(place match.Place, effect match.Effect) {
	s.disordered = s.disordered || place.End < s.from
	s.from, s.growth = max(effect.End+effect.Growth, place.Start), s.growth+effect.Growth
}

// fromGit reports whether the diff's index line has the hash of data.
func (s *section) fromGit(data string) bool {
	const shortestHash = 7
	if s.Section == nil || len(s.Blob) < shortestHash {
		return false
	}
	if strings.HasPrefix(blobID(data), s.Blob) {
		return true
	}
	h := sha256.New()
	writeBlob(h, data)
	return strings.HasPrefix(hex.EncodeToString(h.Sum(nil)), s.Blob)
}

// matchesBlob reports whether git made the section from the very file that it meets.
func (s *section) matchesBlob() bool {
	if s.blobMatches == nil {
		s.blobMatches = new(s.content != nil && s.fromGit(s.base))
	}
	return *s.blobMatches
}

// blobID returns git's name for a content.
func blobID(data string) string {
	h := sha1.New()
	writeBlob(h, data)
	return hex.EncodeToString(h.Sum(nil))
}

func writeBlob(h io.Writer, data string) {
	_, _ = fmt.Fprintf(h, "blob %d\x00%s", len(data), data) // a hash never fails
}

// statedPositions returns where a stated line is now. A block's counts in the file
// as read. A hunk's may also count in the file as earlier diffs left it.
func (p *planner) statedPositions(doc *match.Doc, line int) []int {
	if line < 1 {
		return nil
	}
	s := &p.section
	var positions []int
	moved, alive := doc.Moved(line - 1)
	shifted := line - 1 + s.growth
	if alive && (s.Section == nil || s.pristine || !s.matchesBlob()) {
		positions = append(positions, moved)
	}
	if s.Section == nil || s.pristine && alive || len(positions) > 0 && shifted == moved {
		return positions
	}
	return append(positions, shifted)
}
