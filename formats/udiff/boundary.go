package udiff

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/internal/signs"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
)

// atBoundary reports whether at surely lies past a hunk that still lacks the given counts.
func (r *reader) atBoundary(at formats.Line, left counts) bool {
	text := at.Text()
	if text == "" {
		return at.Done()
	}
	switch text[0] {
	case ' ':
		// A fence line with a space before it is context, unless nothing else can close the fence.
		if !left.met() || !r.Fence.ClosedBy(text) {
			return false
		}
		next := at.Next().Text()
		return !signs.Has(next) && !r.Fence.ClosedBy(next)
	case '+':
		isLastLine := left == counts{true, 0, 1}
		return strings.HasPrefix(text, "+++ ") && !isLastLine && atLoneName(at)
	case '-':
		if left.spent() && lines.TrimRight(text) == "--" {
			next := at.Next().Text() // the signature of git format-patch
			return !signs.Has(next) && !strings.HasPrefix(next, "@@")
		}
		if atNames(at) {
			return r.namesStartSection(at, left)
		}
		return left != counts{true, 1, 0} && atLoneName(at)
	}
	if _, ok := r.Fence.Mark(text); ok {
		return true
	}
	return isRange(text) || atSection(at) || isPreamble(text)
}

// namesStartSection tells a file header from a removed "-- x" above an added "++ y".
func (r *reader) namesStartSection(at formats.Line, left counts) bool {
	oldSide, newSide, _ := parseSides(at.Text()[markLength:], at.Next().Text()[markLength:])
	oldName, newName := cutPrefixes(oldSide.name, newSide.name)
	samePath := oldName == newName && strings.ContainsAny(oldName, "./")
	nameOneFile := samePath || oldSide.absent || newSide.absent
	hunkFollows := isRange(at.Next().Next().Text())
	switch {
	case left == counts{true, 1, 1}: // the counts want exactly these two lines
		return hunkFollows && nameOneFile && !r.isGit
	case left.counted && left.oldCount > 0 && left.newCount > 0:
		return hunkFollows
	}
	return hunkFollows || nameOneFile
}

// atGap reports whether at stands for lines that a model left out between two
// hunks: "..." with no sign, or a comment such as "// ..." that is not a change.
// Right above an added line, it is more likely the context that places that line.
func (r *reader) atGap(at formats.Line) bool {
	if !r.fenced() {
		return false
	}
	text := at.Text()
	isComment := !signs.Changes(text) && signs.IsElision(text)
	isGap := text == "..." || text == "…" || isComment
	return isGap && !strings.HasPrefix(at.Next().Text(), "+")
}

// endsHunk decides about the current line, which is empty or has no sign.
func (r *reader) endsHunk(text string, left counts, created bool) bool {
	switch {
	case text == "":
		return !r.fenced() && left.met()
	case r.changeAhead(r.Line):
		return false
	case !r.fenced():
		return !r.lostItsPlus(left, created)
	case text == "EOF" && !inDiffFence(r.Site):
		return true // the end of a here-document
	case left.spent() && created:
		return r.atTitle(r.Line) || r.inScript()
	}
	// Anything else in the fence is context, and must match, so that nothing is dropped unseen.
	return left.met() || !created && r.atTitle(r.Line)
}

// inScript reports whether the diff stands among shell commands, which may go on below it.
func (r *reader) inScript() bool {
	return filekind.Shell(r.Fence.Language) || r.Fence.Language == "console"
}

// atTitle reports whether at stands right above the next hunk or section.
func (r *reader) atTitle(at formats.Line) bool {
	next := at.Next().SkipBlank()
	return isRange(next.Text()) || atSection(next)
}

// lostItsPlus reports whether the current line, which has no sign and no fence
// around it, may be a new line of the hunk and not the text that follows.
func (r *reader) lostItsPlus(left counts, created bool) bool {
	wantsNewLines := left.newCount > max(left.oldCount, 0) || created && !left.counted
	if !wantsNewLines {
		return false
	}
	text := r.Line.Text()
	if r.lastBlank == r.Line.Number()-1 {
		return looksLikeCode(text) && r.endsAfter(left.newCount)
	}
	return looksLikeCode(text) || r.endsAfter(left.newCount)
}

// endsAfter reports whether a paragraph or the diff ends exactly count lines from the current one.
func (r *reader) endsAfter(count int) bool {
	at := r.Line
	if r.exactEnd == at.Number()+count {
		return true
	}
	for range max(count, 0) {
		if r.atBoundary(at, counts{}) || lines.HasAnyPrefix(at.Text(), "```", "~~~", "<<<<<") {
			return false
		}
		at = at.Next()
	}
	if count <= 0 || at.Text() != "" && !r.atBoundary(at, counts{}) {
		return false
	}
	r.exactEnd = at.Number()
	return true
}

// looksLikeCode reports whether a line is no sentence, markup or file name.
func looksLikeCode(text string) bool {
	text = lines.TrimRight(text)
	first, _ := utf8.DecodeRuneInString(text)
	if first >= utf8.RuneSelf || unicode.IsUpper(first) {
		return strings.Contains(text, " = ")
	}
	_, isPath := pathname.Alone(text)
	return !isPath && !strings.ContainsRune("`~<>#*[{(|", first) && !unicode.IsDigit(first)
}

// changeAhead reports whether a changed line follows at in the same hunk. With
// no fence, it looks no further than the paragraph, and takes bullets for prose.
func (r *reader) changeAhead(at formats.Line) bool {
	switch {
	case at.Number() < r.changeBefore:
		return true
	case at.Number() < r.noChangeBefore:
		return false
	}
	for ; !r.atBoundary(at, counts{}) && !r.startsOtherText(at.Text()); at = at.Next() {
		text := at.Text()
		if signs.Changes(text) && (r.fenced() || !isProse(text)) {
			r.changeBefore = at.Number() + 1
			return true
		}
	}
	r.noChangeBefore = at.Number()
	return false
}

// startsOtherText reports whether a line starts another edit or a mail, or with no fence, another paragraph.
func (r *reader) startsOtherText(text string) bool {
	if lines.HasAnyPrefix(text, "<<<<<", "*** ", "From ") {
		return true
	}
	return !r.fenced() && (text == "" || lines.HasAnyPrefix(text, "```", "~~~", "<"))
}

// isProse reports whether a line that starts with a sign is a rule or a flag ("--x"), a number, or a bullet.
func isProse(text string) bool {
	if len(text) < 2 {
		return false
	}
	isBullet := len(text) > 2 && text[1] == ' ' && text[2] != ' '
	return text[1] == text[0] || unicode.IsDigit(rune(text[1])) || isBullet
}

// checkRest makes sure that nothing is dropped unseen where a hunk ends at a line
// with no sign. It reports whether the hunk stands.
func (r *reader) checkRest(k *hunk) bool {
	if r.Line.Text() != "" {
		if r.atGap(r.Line) || r.atTitle(r.Line) || r.Line.Text() == "EOF" {
			return true
		}
		if belongsToDiff := r.fenced() && !r.inScript(); !belongsToDiff && !k.stopsInBrackets() {
			return true
		}
		r.refuse(r.Line.Number(), "line", "has no sign, and may belong to the hunk above it", syntaxHint)
		return false
	}
	next := r.Line.SkipBlank()
	if !signs.Has(next.Text()) || !r.changeAhead(next) {
		return true
	}
	problem := "has met its line counts, yet more changed lines follow at line " + strconv.Itoa(next.Number())
	r.refuse(k.number, "hunk", problem, "correct the counts, or put the diff in a fence")
	return false
}
