package planner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/hint"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/remark"
	"github.com/editblock/editblock/internal/syntax"
)

// This file sees to it that nothing of a reply is left over: all code is applied, asked about, or surely no edit.

// survey takes note of the edits that it has not seen yet.
func (r *shownReply) survey(edits []edit.Edit) {
	for ; r.surveyed < len(edits); r.surveyed++ {
		e := &edits[r.surveyed]
		r.ordered = r.ordered || e.Type != edit.Told && claimOf(e).Stance == edit.Orders
		if isShown(e) && e.Doubt != nil || e.Type == edit.Told || e.Type == edit.Broken {
			continue
		}
		r.proved = true
		// Chats write diffs and here-documents of their own accord. For the rest, a model must be taught.
		r.taught = r.taught || e.Format != "unified-diff" && e.Format != "whole-file"
	}
}

// waitsForProved reports whether loose code is put off until the other edits have run, or is only their illustration.
func (p *planner) waitsForProved(s *step) bool {
	p.shown.survey(p.edits)
	switch {
	case !isLoose(s.edit) || p.shown.released || !p.shown.proved && !p.isRepeatedBelow(s) && !p.importsForLater(s):
		return false
	case p.shown.taught && claimOf(s.edit).Stance != edit.Orders && !p.isSuperseded(s):
		p.ignore(s, hint.BesideTaughtEdits, true)
	default:
		p.shown.waiting = append(p.shown.waiting, s.index)
	}
	return true
}

// isRepeatedBelow reports whether longer code further down has all the lines of the step's, as when
// a reply goes through its steps and then gives the whole file. Then that code does the work.
func (p *planner) isRepeatedBelow(s *step) bool {
	const reach = 16
	own := slices.DeleteFunc(lines.Bare(s.edit.New), func(line string) bool { return !match.HasWord(line) || remark.IsRemark("", line) })
	below := p.edits[s.index+1 : min(len(p.edits), s.index+reach)]
	if len(own) == 0 || len(below) == 0 || claimOf(&below[0]).Link != "" || claimOf(s.edit).Link != "" {
		return false
	}
	return slices.ContainsFunc(below, func(e edit.Edit) bool {
		lacks := func(line string) bool { return !strings.Contains(e.New, lines.Trim(line)) }
		return isShown(&e) && len(e.New) > 2*len(s.edit.New) && !slices.ContainsFunc(own, lacks)
	})
}

// importsForLater reports whether the step has only imports and no file, which the code below it may settle.
func (p *planner) importsForLater(s *step) bool {
	lang := syntax.Named(s.edit.Doubt.Language)
	return lang != nil && p.shown.lastFile == "" && len(claimOf(s.edit).Files) == 0 && s.edit.Doubt.Label == "" &&
		syntax.Read(lang, lines.Bare(s.edit.New)).OnlyImports()
}

// runLeftOver runs the code that has waited, and then what needs the end result.
func (p *planner) runLeftOver() error {
	p.shown.released = true
	for _, i := range p.shown.waiting {
		s := &step{planner: p, edit: &p.edits[i], index: i}
		if err := p.refuse(s, p.readShown(s)); err != nil {
			return err
		}
	}
	p.plan.NoEdits = !p.hasEdits && len(p.plan.Edits)+len(p.plan.Conflicts) == 0
	for _, check := range p.shown.leftOver {
		if err := check(); err != nil {
			return err
		}
	}
	if len(p.shown.waiting)+len(p.shown.leftOver) > 0 {
		slices.SortStableFunc(p.plan.Questions, func(a, b edit.Question) int { return cmp.Compare(a.ReplyLine, b.ReplyLine) })
		slices.SortStableFunc(p.plan.Conflicts, func(a, b edit.Conflict) int { return cmp.Compare(a.ReplyLine, b.ReplyLine) })
	}
	return nil
}

func (p *planner) atEnd(s *step, check func() error) error {
	p.shown.leftOver = append(p.shown.leftOver, func() error { return p.refuse(s, check()) })
	return nil
}

func (p *planner) ignore(s *step, reason string, unplaced bool) {
	p.plan.Ignored = append(p.plan.Ignored, edit.Ignored{ReplyLine: s.edit.ReplyLine, Reason: reason, Unplaced: unplaced})
}

// leaveOver deals with code that hardly fits a file. It is asked about only if the reply has edits.
func (p *planner) leaveOver(s *step, code *reading.Code, q question) error {
	switch claim := &code.Claim; {
	case claim.Stance == edit.Reports || isCommands(s.edit, code) || p.isPlainText(s, code):
		p.ignore(s, hint.Output, false)
		return nil
	case (claim.Stance == edit.Shows || claim.Stance == edit.Offers) && !claim.HasVerb() && len(claim.Files) == 0:
		p.ignore(s, hint.Example, true)
		return nil
	}
	if _, isAnswered := p.answerTo(s); isAnswered || len(p.plan.Edits)+len(p.plan.Conflicts) > 0 {
		return p.ask(s, q)
	}
	return p.atEnd(s, func() error {
		if p.plan.NoEdits {
			p.ignore(s, hint.NoFileFits(p.shown.cutShort), true)
			return nil
		}
		// The files have moved on, so its results are made anew.
		files, err := p.filesFor(s, code)
		if err != nil || len(q.choices) == 0 {
			return cmp.Or(err, p.ask(s, q))
		}
		return p.settle(s, code, files)
	})
}

// isCommands reports whether code is shell that no words put in a file, or in the place of other code.
func isCommands(e *edit.Edit, code *reading.Code) bool {
	isPlaced := e.Path != "" || code.Claim.Replaces || code.Claim.Link != "" || code.Claim.Adds && code.Claim.Position != ""
	return e.Doubt != nil && filekind.Shell(e.Doubt.Language) && !isPlaced
}

// isPlainText reports whether a fence has no language in a reply that gives its code one, and no words order it or name its file.
func (p *planner) isPlainText(s *step, code *reading.Code) bool {
	isPlain := func(e *edit.Edit) bool {
		return e.Doubt != nil && slices.Contains([]string{"", "text", "plaintext"}, e.Doubt.Language)
	}
	if !isPlain(s.edit) || code.Claim.Stance == edit.Orders || len(code.Claim.Files) > 0 {
		return false
	}
	const reach = 8
	near := p.edits[max(0, s.index-reach):min(len(p.edits), s.index+reach)]
	return slices.ContainsFunc(near, func(e edit.Edit) bool { return isShown(&e) && e.Doubt != nil && !isPlain(&e) })
}

// quotes returns a file that has all of the code as it stands, or had it before the reply. It is nil if there is none.
func (p *planner) quotes(s *step, code *reading.Code, files []*reading.File) *reading.File {
	if code.OnlyHunk && len(files) > 0 && files[0].Doc != nil && s.edit.New != "" && hasLines(files[0].Doc, lines.Bare(s.edit.New)) {
		code.Lines, code.Rows, code.OnlyHunk = lines.Bare(s.edit.New), nil, false // the markers are the file's own
	}
	text := trimBlank(code.Lines)
	if !isLoose(s.edit) && !p.isSuperseded(s) || code.OnlyHunk || len(text) == 0 || code.Claim.Link == edit.Instead {
		return nil
	}
	anyNamed := slices.ContainsFunc(files, isNamed)
	for _, f := range files {
		if f.Doc == nil || anyNamed && !isNamed(f) && code.Claim.Stance == edit.Orders {
			continue
		}
		// Words that order a change may mean other indentation, or a line without the rest of it, or a whole file.
		mayDiffer := code.Claim.Stance != edit.Orders || code.Claim.Removes || p.isSuperseded(s)
		if mayDiffer && hasLines(f.Doc, text) || f.Doc.Edited() && hasLines(f.Doc.Original(), text) {
			return f
		}
		if p.shown.released && f.Doc.Edited() && !slices.ContainsFunc(text, func(line string) bool { return isNewIn(f, line) }) {
			return f // it shows what the proved edits have made
		}
	}
	return nil
}

func hasLines(doc *match.Doc, text []string) bool {
	defer doc.Resume() // a search that gives up only makes the code no quotation
	return len(doc.Find(match.NewPattern(text), match.Search{Limit: 1, Ceiling: match.LookAlike})) > 0 || len(doc.FindParts(text, 1)) > 0
}

func isNewIn(f *reading.File, line string) bool {
	return match.HasWord(line) && !f.Has(line) && !strings.Contains(line, "...")
}

func trimBlank(text []string) []string {
	for len(text) > 0 && lines.Blank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text[max(0, slices.IndexFunc(text, hasText)):]
}

// quotation deals with code that its file has already.
func (p *planner) quotation(s *step, code *reading.Code, f *reading.File) error {
	p.comeTo(s, f)
	text, claim := trimBlank(code.Lines), &code.Claim
	p.shown.quoted, p.shown.quotedBy = text, s.index
	isFirstHalf := s.index+1 < len(p.edits) && claimOf(&p.edits[s.index+1]).Link != ""
	removes := claim.Stance == edit.Orders && (claim.Removes || claim.Moves) && !claim.Adds && !claim.Replaces
	isAll := len(text) >= len(trimBlank(f.Lines()))
	switch {
	case len(text) == 0 || code.OnlyHunk:
	case isFirstHalf || claim.Stance == edit.Shows || claim.Stance == edit.Reports:
		p.ignore(s, hint.Quotes(f.Path), false)
		return nil
	case claim.Stance == edit.Orders && claim.OnlyAdds() && !isAll && !p.shown.proved && !f.Doc.Edited() && !code.OnlyImports(f):
		q := p.questionOn(s, code, hint.Again, reading.Additions(code, f))
		q.skipFirst = true
		return p.ask(s, q)
	case removes && !isAll && hasLines(f.Doc, text):
		return p.askRemoval(s, code, f, claim.Removes && s.edit.Doubt != nil)
	case isLoose(s.edit) && (claim.Stance != edit.Orders || claim.Replaces) && !isAll:
		// Words that are not understood may say to remove it.
		return p.atEnd(s, func() error {
			now := &reading.File{Path: f.Path, Doc: f.Doc}
			if len(p.plan.Edits)+len(p.plan.Conflicts) == 0 || p.shown.taught || !isUntouched(now, text) {
				p.ignore(s, hint.Quotes(f.Path), false)
				return nil
			}
			return p.askRemoval(s, code, now, false)
		})
	case isLoose(s.edit) && p.shown.proved, claim.Stance != edit.Orders && (isLoose(s.edit) || !isAll && len(claim.Words)+s.edit.StartLine > 0):
		p.ignore(s, hint.Quotes(f.Path), false)
		return nil
	}
	if line := s.remarkIn(code.Lines); line != "" && !isLoose(s.edit) && !code.OnlyHunk {
		return miss.Placeholder{Line: line} // all that it changes is hidden
	}
	p.hasEdits = true
	p.note(s, hint.SameAsFile, edit.RepairNoChange)
	return nil
}

// isUntouched reports whether a file has some lines, and has had them from the start.
func isUntouched(f *reading.File, text []string) bool {
	return hasLines(f.Doc, text) && hasLines(f.Doc.Original(), text)
}

// askRemoval removes quoted lines if the words order that and they stand once, and else asks.
func (p *planner) askRemoval(s *step, code *reading.Code, f *reading.File, ordered bool) error {
	removals := slices.DeleteFunc(reading.Removals(trimBlank(code.Lines), f), changesNothing)
	if ordered && len(removals) == 1 && removals[0].RemovesOnly(code.Lines) {
		return p.take(s, removals[0])
	}
	if len(removals) == 0 && !ordered {
		p.ignore(s, hint.Quotes(f.Path), false)
		return nil
	}
	q := p.questionOn(s, code, hint.Quotation, removals)
	q.skipFirst = !ordered
	return p.ask(s, q)
}

// told asks about a change that the reply orders in words, unless its edits make that change.
func (p *planner) told(s *step) error {
	return p.atEnd(s, func() error {
		s.name = s.edit.Path
		switch claim := claimOf(s.edit); {
		case s.edit.Claim != nil && !p.isUndone(&claim):
		case p.plan.NoEdits:
			p.ignore(s, hint.OnlyWords, true)
		default:
			return p.ask(s, question{rule: hint.Told, text: hint.AskTold(s.edit.Prose), cause: miss.Unsure{Rule: hint.Told}})
		}
		return nil
	})
}

// isUndone reports whether an order speaks of a file or a name that the edits leave as it is.
func (p *planner) isUndone(order *edit.Claim) bool {
	if len(order.Files) > 0 && !slices.ContainsFunc(order.Files, p.isTouched) {
		return order.Creates || order.Adds || len(p.existingFiles(order.Files[0])) > 0
	}
	return slices.ContainsFunc(order.Names, func(name string) bool {
		written := name
		name, _, _ = strings.Cut(name, "(")
		name = syntax.ShortName(strings.TrimRight(name, ";'\""))
		uses := func(text string) bool {
			return syntax.Uses(text, name) && (written[0] != '"' || strings.Contains(text, written)) // "io" is not "io/fs"
		}
		isImported := func() bool { return slices.ContainsFunc(slices.Collect(maps.Keys(p.declarations().imports)), uses) }
		switch {
		case order.Imports:
			return !isImported()
		case slices.ContainsFunc(p.plan.Edits, func(e Placed) bool { return uses(e.Before) || !order.Removes && uses(e.After) }):
			return false
		case !order.Removes && slices.ContainsFunc(p.edits, func(e edit.Edit) bool { return uses(e.New) }):
			return false
		}
		return p.declarations().names[name] || order.Removes && isImported()
	})
}

// declarations are what the files that a reply has come to declare and import, at its end.
type declarations struct{ names, imports map[string]bool }

func (p *planner) declarations() declarations {
	d := &p.shown.declared
	if d.names != nil {
		return *d
	}
	d.names, d.imports = make(map[string]bool), make(map[string]bool)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(p.names))) {
		f := p.tree.Known(name)
		if f == nil || !f.IsText() {
			continue
		}
		for _, l := range syntax.Read(syntax.Of(name), f.Doc.Bare(0, f.Doc.Len())).Lines {
			if l.Role == syntax.Import {
				d.imports[l.Text] = true
			} else if l.Role != syntax.Unnamed {
				d.names[syntax.ShortName(l.Name)] = true
			}
		}
	}
	return *d
}
