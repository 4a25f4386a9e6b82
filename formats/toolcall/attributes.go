package toolcall

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/toolargs"
	"github.com/editblock/editblock/internal/tooltable"
)

// This file reads the calls that app builders write as one tag: <dyad-rename from="a" to="b">.
// The table of tools knows some. Any other that names a path and a change refuses the reply.

var (
	attributeTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^<([a-z_-]+)((?:\s+[\w-]+=(?:"[^"]*"|'[^']*'))+)\s*/?>`)
	})
	attribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w-]+)=("[^"]*"|'[^']*')`) })
	// editStarts begin an edit that another format reads.
	editStarts = []string{"```", "~~~", "<<<<<<<", "-------", "@@", "--- ", "diff --git", "*** Begin Patch"}
)

func openingAttributeTag(s *formats.Site) (opening, bool) {
	text := s.Line.Text()
	name, _ := cutName(text[1:])
	if text[0] != '<' || s.Fence.Length > 0 || !tooltable.SoundsLikeEdit(name) {
		return opening{}, false
	}
	tag := attributeTag().FindStringSubmatch(text[:min(len(text), maxTagBytes)])
	if tag == nil {
		return opening{}, false
	}
	start := opening{name: name, body: s.Line.Skip(len(tag[0]))}
	for _, pair := range attribute().FindAllStringSubmatch(tag[2], toolargs.MaxMembers) {
		value := pair[2][1 : len(pair[2])-1]
		start.attributes = append(start.attributes, toolargs.Member{Name: pair[1], Value: value, Text: true})
	}
	isEmpty := strings.HasSuffix(tag[0], "/>")
	if !isEmpty && lines.HasAnyPrefix(nextWord(start.body).Text(), editStarts...) {
		return opening{}, false // it only heads that edit
	}
	return start, slices.ContainsFunc(start.attributes, namesPath)
}

const maxTagBytes = 4096

func namesPath(m toolargs.Member) bool {
	return tooltable.NamesFile(m.Name) || (m.Name == "from" || m.Name == "source") && pathname.Sure(m.Value)
}

func readAttributeTag(s *formats.Site, at position, start opening) {
	s.Line = afterCall(start.body)
	if rest, closed := strings.CutPrefix(s.Line.Text(), "</"+start.name+">"); closed {
		s.Line = afterCall(upTo(s.Line, rest))
	}
	if !tooltable.Edits(start.name) {
		file := start.attributes[slices.IndexFunc(start.attributes, namesPath)].Value
		refuseUnknown(s, at, file, start.name, nil)
		return
	}
	report(s, at, start.name, toolargs.FromMembers(start.attributes))
}
