package judge

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/merge"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/syntax"
)

// This file holds the invariants on the lines that a candidate takes away.

// A lostLine is a line of the file that a change removes, and no change brings back.
type lostLine struct {
	*syntax.Line
	pos    int
	change *merge.Change
}

func lostLines(r *reading.Candidate) (lost []lostLine) {
	index, added := r.File.Index(), make(map[string]int)
	for _, change := range r.Changes {
		for _, line := range change.Lines {
			added[index.Lang.Key(lines.Trim(line))]++
		}
	}
	for n := range r.Changes {
		change := &r.Changes[n]
		for j := change.Start; j < change.End; j++ {
			key := index.Key(j)
			if added[key]--; added[key] < 0 && key != "" {
				lost = append(lost, lostLine{&index.Lines[j], j, change})
			}
		}
	}
	return lost
}

func hasCode(line string) func(lostLine) bool {
	return func(l lostLine) bool { return l.Text == lines.Trim(line) || l.Code == lines.Trim(line) }
}

// maxCompared bounds the new lines of a change that a lost one is compared with.
const maxCompared = 200

// givesWayTo reports whether a new line of its change stands in some relation to the lost line.
func (l lostLine) givesWayTo(related func(old, fresh string) bool) bool {
	fresh := l.change.Lines
	at := min(l.pos-l.change.Start, len(fresh))
	fresh = fresh[max(0, at-maxCompared/2):min(len(fresh), at+maxCompared/2)]
	return slices.ContainsFunc(fresh, func(line string) bool { return related(l.Text, lines.Trim(line)) })
}

// isRenamed reports whether the line is a header that gives way to a like one, while most of what it heads stays.
func (l lostLine) isRenamed() bool {
	keepsBody := l.End == l.pos+1 || 2*(l.change.End-l.pos) <= l.End-l.pos
	return keepsBody && l.givesWayTo(isAlike)
}

func isAlike(old, fresh string) bool { return syntax.Similarity(old, fresh) >= syntax.Alike }

func isLike(old, fresh string) bool { return syntax.Similarity(old, fresh) >= syntax.Related }

// declared returns the names that the new lines of a candidate declare.
func declared(r *reading.Candidate) map[string]bool {
	names := make(map[string]bool)
	for l := range addedLines(r) {
		names[l.Name] = l.Name != ""
	}
	return names
}

// onlyAdds: after "add", nothing is replaced. A line may grow.
func onlyAdds(c *Case, r *reading.Candidate) (worst Severity) {
	if r.Kind == reading.Part && mayOverload(c, r) && !c.Claim.OnlyAdds() {
		return check
	}
	if !c.Claim.OnlyAdds() || r.Kind == reading.Quoted || r.Kind == reading.New {
		return fine
	}
	for _, l := range lostLines(r) {
		if syntax.Substance(l.Text) == 0 || l.givesWayTo(syntax.Grows) {
			continue
		}
		isFramed := r.Kind == reading.Whole || l.change.InUnit || l.change.Above > 0 && l.change.Below > 0
		if !isFramed || l.Role == syntax.Function && r.Kind == reading.Part && mayOverload(c, r) {
			return unlikely
		}
		switch {
		case c.Called, c.Headed && r.Kind == reading.Whole:
		case r.Kind == reading.Whole, l.change.InUnit, l.givesWayTo(isAlike):
			worst = max(worst, check)
		default:
			worst = remote
		}
	}
	return worst
}

// mayOverload reports whether a function that replaces its namesake may as well be meant to join it.
func mayOverload(c *Case, r *reading.Candidate) bool {
	isChange := (c.Claim.Changes || c.Claim.Replaces) && !c.Claim.Adds
	return r.File.Index().Lang.Overloads && !isChange && slices.ContainsFunc(lostLines(r), func(l lostLine) bool {
		return l.Role == syntax.Function && l.change.InUnit && !l.givesWayTo(func(old, fresh string) bool {
			return lines.Squeeze(parameters(old)) == lines.Squeeze(parameters(fresh)) && strings.Contains(fresh, l.Name)
		})
	})
}

func parameters(header string) string {
	_, rest, _ := strings.Cut(header, "(")
	list, _, _ := strings.Cut(rest, ")")
	return list
}

// lossExplained: a like line takes the place of each lost one, or it is in a unit that is given whole,
// or it is quoted for removal, or unchanged lines frame a change of about its size.
func lossExplained(c *Case, r *reading.Candidate) (worst Severity) {
	if r.Kind != reading.Part {
		return fine
	}
	index, lost := r.File.Index(), lostLines(r)
	if len(lost) == 0 {
		return fine
	}
	names := declared(r)
	for _, l := range lost {
		isMember := l.Role != syntax.Import && index.IsMember(l.pos) || l.Role.Defines()
		switch {
		case l.change.InUnit, names[l.Name], syntax.Substance(l.Text) == 0:
		case slices.ContainsFunc(r.Removes, func(line string) bool { return hasCode(line)(l) }):
		case c.Moved(r.File, l.Text):
		case isMember:
			worst = max(worst, lostMember(c, r, l))
		case l.givesWayTo(isLike), isFramed(c, r, l.change):
		default:
			worst = max(worst, doubt)
		}
	}
	return worst
}

// nothingDangles: a name whose only declaration is lost is not used any more.
func nothingDangles(_ *Case, r *reading.Candidate) Severity {
	if r.Kind != reading.Part || r.Signed || r.File.Index().Lang.Family != syntax.Program {
		return fine
	}
	for _, l := range lostLines(r) {
		if l.Role <= syntax.Import || l.Name != syntax.ShortName(l.Name) || isTight(r, l.change) || len(r.File.Index().Declares(l.Name)) > 1 {
			continue
		}
		// Only a definition at the top is known to all of the file. Another name reaches to the end of its block.
		text := r.Outline().Lines
		if l.Parent >= 0 {
			text = text[startIn(r, l.change):]
			if end := slices.IndexFunc(text, func(o syntax.Line) bool { return o.Kind == syntax.CodeLine && o.Level < l.Level }); end >= 0 {
				text = text[:end]
			}
		}
		// The first line that has the name either declares it anew, or misses it.
		first := slices.IndexFunc(text, func(o syntax.Line) bool { return o.Kind == syntax.CodeLine && syntax.Uses(o.Code, l.Name) })
		if first >= 0 && !declared(r)[l.Name] && !mayDeclare(&text[first], l.Name) {
			return check
		}
	}
	return fine
}

// mayDeclare reports whether a line has a name where one is declared, or as the member of something else.
func mayDeclare(l *syntax.Line, name string) bool {
	before, after, _ := strings.Cut(l.Code, name)
	isTarget := !strings.ContainsAny(before, "=(") && strings.Contains(after, "=") && !lines.HasAnyPrefix(after, ".", "[", "(")
	return l.Role == syntax.Import || l.Role.Defines() || isTarget || strings.HasSuffix(before, ".") || lines.HasAnyPrefix(l.Code, "for ", "with ")
}

// startIn returns where a change starts in the result.
func startIn(r *reading.Candidate, change *merge.Change) int {
	for s := range spans(r) {
		if s.Change == change {
			return s.first
		}
	}
	return 0
}

// lostMember weighs a member that the code does not list. Most often it is only left out.
func lostMember(c *Case, r *reading.Candidate, l lostLine) Severity {
	ch, index := l.change, r.File.Index()
	switch {
	case l.isRenamed(), isTight(r, ch), (c.Claim.Removes || c.Claim.Moves) && ch.Above > 0 && ch.Below > 0:
		return fine
	case c.Claim.Removes, c.Claim.Replaces && len(ch.Lines) > 0, l.Parent >= ch.From && index.Lang.Keyed() && countText(ch.Lines) > index.Count(ch.Start, ch.End):
		return check
	case index.Lang.Family == syntax.Stylesheet && l.Parent >= ch.From && len(ch.Lines) > 0 && ch.Above+ch.Below > 3:
		return check // a rule that repeats some of its properties is most often given whole
	case index.Lang.Family == syntax.Data && !c.Claim.Replaces && index.Count(ch.From, ch.To) > 2*countText(c.Lines):
		return unlikely // a few keys are shown with the keys above them
	case l.Parent >= ch.From && (ch.Below > 0 || c.Claim.Replaces || index.Count(ch.Start, ch.End) <= ch.Above):
		return doubt // the code shows the construct that it is in
	case len(r.Changes) == 1 && ch.Above > 0 && ch.Below > 0:
		return doubt // nothing else would explain why the code shows the lines on both sides
	}
	return unlikely
}

// frame returns how many unchanged lines stand on the weaker side of a change. An end of the file counts as two.
func frame(r *reading.Candidate, ch *merge.Change) int {
	above, below := ch.Above, ch.Below
	if ch.From == 0 && above > 0 {
		above += 2
	}
	if index := r.File.Index(); index.Next(ch.To, len(index.Lines)) == len(index.Lines) && below > 0 {
		below += 2
	}
	return min(above, below)
}

// isTight reports whether a change to one line has as much context as a diff would give it.
func isTight(r *reading.Candidate, ch *merge.Change) bool {
	if r.File.Index().Lang.Keyed() && len(ch.Lines) == 0 && min(ch.Above, ch.Below) < 3 {
		return false // keys are often listed in part
	}
	return r.File.Index().Count(ch.Start, ch.End) == 1 && frame(r, ch) >= 2 && (ch.Above >= 3 || ch.Below >= 3 || len(ch.Lines) > 0)
}

func isFramed(c *Case, r *reading.Candidate, ch *merge.Change) bool {
	// A tool's contract says that lines which are missing with no remark go, so a call may drop more.
	const maxDropped, maxDroppedByCall = 2, 24
	removed, added := r.File.Index().Count(ch.Start, ch.End), countText(ch.Lines)
	switch frame := frame(r, ch); {
	case frame == 0:
		return false
	case c.Claim.Removes, added > 0 && removed <= 2*added+1:
		return true
	case c.Called && added > 0:
		return removed-added <= maxDroppedByCall
	default:
		return frame >= 2 && removed-added <= maxDropped
	}
}

func countText(text []string) (count int) {
	for _, line := range text {
		if !lines.Blank(line) {
			count++
		}
	}
	return count
}

func firstText(text []string) string {
	if n := slices.IndexFunc(text, func(line string) bool { return !lines.Blank(line) }); n >= 0 {
		return text[n]
	}
	return ""
}
