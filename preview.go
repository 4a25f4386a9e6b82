package editblock

import (
	"cmp"
	"context"
	"slices"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
)

// An EventType says which fields of an [Event] are set.
type EventType string

// The types of event.
const (
	EditEvent     EventType = "edit"     // an edit fits, and has a Diff
	QuestionEvent EventType = "question" // an edit needs an answer, unless a later one settles it
	ConflictEvent EventType = "conflict" // an edit cannot fit, whatever follows
	WithdrawEvent EventType = "withdraw" // all events so far are void, as with parse.Event
)

// An Event is what a [Preview] has found out about one edit.
type Event struct {
	Type      EventType `json:"type"`
	File      string    `json:"file"`
	ReplyLine int       `json:"replyLine"`
	// Diff shows what the edit does, to the file as the edits before it leave it. For a private file it has no lines.
	Diff     string         `json:"diff,omitempty"`
	Question *edit.Question `json:"question,omitempty"`
	Conflict *edit.Conflict `json:"conflict,omitempty"`
	// Feedback comes with a question or a conflict, and is text to send back to the model.
	Feedback string `json:"feedback,omitempty"`
}

// A Preview tries each edit of a reply as its end arrives, so that a doomed generation can be stopped
// early. It writes nothing and runs no checks. It must be closed, and is for one goroutine at a time.
type Preview struct {
	editor Editor
	stream *parse.Stream
	trial  *apply.Trial
	// files has the change to each file, as far as events have shown it.
	files map[string]apply.Change
	// told has the events so far, by their type, file and reply line.
	told map[Event]bool
	// inDoubt has the files in which a later edit may yet settle an earlier one.
	inDoubt map[string]bool
}

// NewPreview returns a preview that has seen no text yet.
func (e Editor) NewPreview() (p *Preview, err error) {
	if e.Root == nil {
		return nil, errNoRoot
	}
	e.Options.DryRun, e.Options.Check, e.Options.Verify = true, nil, nil
	p = &Preview{editor: e}
	if p.trial, err = e.Root.NewTrial(e.Options.planOptions()); err != nil {
		return nil, err
	}
	if p.stream, err = parse.NewStream(e.Options.Parse); err != nil {
		return nil, err
	}
	p.reset()
	return p, nil
}

func (p *Preview) reset() {
	p.trial.Reset()
	p.files, p.told, p.inDoubt = map[string]apply.Change{}, map[Event]bool{}, map[string]bool{}
}

// Feed adds a chunk of raw text or of an API's stream, and returns what has become known with it.
func (p *Preview) Feed(chunk string) ([]Event, error) { return p.try(p.stream.Feed(chunk)) }

// Close ends the reply, and returns the last events. Among them are those that only the whole reply can settle.
func (p *Preview) Close(ctx context.Context) ([]Event, error) {
	last, parsed := p.stream.Close()
	events, err := p.try(last)
	if err != nil {
		return nil, err
	}
	report, err := p.editor.ApplyParsed(ctx, parsed)
	if report == nil {
		return nil, err
	}
	isTold := func(e apply.Placed) bool {
		return p.told[Event{Type: EditEvent, File: cmp.Or(e.NewFile, e.File), ReplyLine: e.ReplyLine}]
	}
	events = append(events, p.changes(slices.DeleteFunc(report.Edits, isTold), report.Files)...)
	return append(events, p.problems(report.Conflicts, report.Questions)...), nil
}

func (p *Preview) try(found []parse.Event) ([]Event, error) {
	events := []Event{}
	for _, f := range found {
		if f.Withdraw {
			p.reset()
			events = append(events, Event{Type: WithdrawEvent})
		}
		if f.Edit == nil {
			continue
		}
		plan, err := p.trial.Try(*f.Edit)
		if err != nil {
			return nil, err
		}
		if len(plan.Conflicts) == 0 {
			events = append(events, p.changes(plan.Edits, plan.Files)...)
			continue
		}
		file := plan.Conflicts[0].File
		p.inDoubt[file] = p.inDoubt[file] || len(plan.Questions) > 0 || mayBeSettled(f.Edit, plan.Conflicts[0].Kind)
		if len(plan.Questions) > 0 || !p.inDoubt[file] {
			events = append(events, p.problems(plan.Conflicts, plan.Questions)...)
		}
		p.remember(plan.Files) // the trial goes on from the likeliest answer
	}
	return events, nil
}

// mayBeSettled reports whether the rest of the reply can change what becomes of a refused edit.
func mayBeSettled(e *edit.Edit, kind edit.Kind) bool {
	switch kind {
	case edit.AmbiguousMatch, edit.PartialFile:
		return true
	case edit.FileExists:
		return e.NewPath != "" // the renames of one diff happen at once
	case edit.PositionOutOfRange:
		return e.Correctable // the ranges may run bottom-up
	}
	return false
}

// changes has an event for each file that one of the edits has come to.
func (p *Preview) changes(edits []apply.Placed, files []apply.Change) (events []Event) {
	for _, file := range files {
		i := slices.IndexFunc(edits, func(e apply.Placed) bool { return cmp.Or(e.NewFile, e.File) == file.Path })
		if i < 0 {
			continue
		}
		event := Event{Type: EditEvent, File: file.Path, ReplyLine: edits[i].ReplyLine}
		p.told[event] = true
		event.Diff = p.stepTo(file).UTF8Diff()
		events = append(events, event)
	}
	p.remember(files)
	return events
}

// stepTo turns all that has happened to a file into what has happened since its last event.
func (p *Preview) stepTo(file apply.Change) apply.Change {
	last, seen := p.files[file.Path]
	if seen && file.Action != apply.Delete {
		file.Action, file.From = apply.Modify, ""
	}
	if !seen {
		last, seen = p.files[file.From]
	}
	if seen {
		file.Old, file.OldMode = last.New, last.NewMode
	}
	if seen && last.Action == apply.Delete {
		file.Action = apply.Create
	}
	if file.Private {
		file.Old, file.New = "", ""
	}
	return file
}

func (p *Preview) remember(files []apply.Change) {
	for _, file := range files {
		p.files[file.Path] = file
	}
}

// problems has an event for each conflict that has had none.
func (p *Preview) problems(conflicts []edit.Conflict, questions []edit.Question) (events []Event) {
	for _, c := range conflicts {
		event := Event{Type: ConflictEvent, File: c.File, ReplyLine: c.ReplyLine}
		asked := slices.IndexFunc(questions, func(q edit.Question) bool { return q.ReplyLine == c.ReplyLine })
		if asked >= 0 {
			event.Type = QuestionEvent
		}
		if p.told[event] {
			continue
		}
		p.told[event] = true
		if asked >= 0 {
			event.Question = &questions[asked]
		}
		event.Conflict = &c
		event.Feedback = (&Report{Status: Conflicts, Conflicts: []edit.Conflict{c}}).feedback()
		events = append(events, event)
	}
	return events
}
