package shown

import (
	"fmt"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/remark"
)

// emit reports what the body may mean. base has the type, the file and the doubt that the
// reply's words give. The body is cut where comments name other files, and into Before and After.
func emit(s *formats.Site, b fence.Body, base edit.Edit) {
	claim := s.Claim
	base.ReplyLine, base.New, base.Claim = b.Line, b.Text, &claim
	files := splitFiles(base)
	if len(files) > maxFiles {
		s.Refuse(edit.LimitExceeded, base.Path, b.Line, "fence", fmt.Sprintf("holds more than %d files", maxFiles),
			"give each file a fence of its own")
		return
	}
	for _, file := range files {
		for _, half := range splitPairs(file) {
			emitChanges(s, half)
		}
	}
}

// label returns the file that a line such as "// src/a.go" names, or "".
func label(line string) (name string, labelled bool) {
	if len(line) > maxLabelBytes {
		return "", false
	}
	name, labelled = pathname.InComment(line)
	if labelled || isFileName(name) {
		return name, labelled
	}
	// Words may follow, as in "// src/a.go (add this)".
	first, rest, _ := strings.Cut(pathname.Uncomment(line), " ")
	if lines.HasAnyPrefix(rest, "(", "- ", "— ", "– ") && isFileName(first) {
		return first, false
	}
	return "", false
}

const (
	maxLabelBytes = 300
	// maxFiles bounds the files in one fence.
	maxFiles = 1000
)

func isFileName(name string) bool {
	if !pathname.Sure(name) {
		return false
	}
	return filekind.KnownExt(name) || filekind.WellKnown(name) || filekind.Dotfile(name)
}

// splitFiles cuts code that starts with a label at each later label of the same form.
func splitFiles(e edit.Edit) (files []edit.Edit) {
	if e.Doubt.Label == "" {
		return []edit.Edit{e}
	}
	_, firstLabelled := label(e.Doubt.Label)
	text, start, offset := e.New, 0, 0
	number, afterBlank := e.ReplyLine, false
	if !strings.HasPrefix(text, e.Doubt.Label) {
		number++
	}
	for line := range strings.Lines(text) {
		number++
		mayStartFile := offset > 0 && (afterBlank || firstLabelled)
		if mayStartFile && line[0] == e.Doubt.Label[0] && len(files) < maxFiles {
			if name, labelled := label(line); name != "" && labelled == firstLabelled {
				e.New = trimBlankEnd(text[start:offset])
				files = append(files, e)
				doubt := *e.Doubt
				doubt.Label = line
				if doubt.Files != nil {
					doubt.Files = []string{name}
				}
				e.Path, e.ReplyLine, e.Doubt, start = name, number, &doubt, offset+len(line)
			}
		}
		offset, afterBlank = offset+len(line), lines.Blank(line)
	}
	e.New = text[start:]
	return append(files, e)
}

// splitPairs cuts code that starts with a comment such as "# Before" at each "# After" and "# Before".
func splitPairs(whole edit.Edit) (halves []edit.Edit) {
	text := strings.TrimLeft(strings.TrimPrefix(whole.New, whole.Doubt.Label), "\n")
	first, _, _ := strings.Cut(text, "\n")
	if words := pathname.Uncomment(first); words == "" || filekind.Prose(whole.Path) || !remark.IsOldLabel(words) {
		return []edit.Edit{whole}
	}
	number := whole.ReplyLine + lines.Count(whole.New) - lines.Count(text)
	start, offset, comments := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		if words := pathname.Uncomment(line); words != "" && comments < maxComments {
			comments++
			isLabel := [...]func(string) bool{remark.IsOldLabel, remark.IsNewLabel}[len(halves)%2]
			if isLabel(words) {
				if len(halves) > 0 {
					halves[len(halves)-1].New = trimBlankEnd(text[start:offset])
				}
				half := whole
				claim := *whole.Claim
				if half.ReplyLine, half.Claim = number, &claim; len(halves)%2 == 1 {
					claim.Link = edit.Instead
				} else {
					claim.Stance = edit.Shows
				}
				halves, start = append(halves, half), offset+len(line)
			}
		}
		offset += len(line)
	}
	if len(halves)%2 == 1 {
		return []edit.Edit{whole}
	}
	halves[len(halves)-1].New = text[start:]
	return halves
}

// maxComments bounds the comments in one fence that are tried as the labels of pairs.
const maxComments = 50

// trimBlankEnd removes the empty lines at the end of text.
func trimBlankEnd(text string) string {
	for strings.HasSuffix(text, "\n\n") {
		text = text[:len(text)-1]
	}
	return text
}
