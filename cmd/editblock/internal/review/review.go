// Package review takes a person through the edits of a reply. It only collects
// answers and plans again: what is written is an ordinary run with those answers.
package review

import (
	"context"
	"errors"
	"maps"
	"strconv"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/notebook"
	"github.com/editblock/editblock/parse"
)

const help = `y       take this edit
n       leave it out
1, 2…   take that answer
e       open the result in your editor; of several results, the first
a       take this edit and all later ones that need no answer
12-14   put the code over those lines of the file on disk
12+     put it after line 12; for another file, src/a.py:12+
/text   show the file's lines that have this text; / alone shows all
b       go back
q       quit, and write nothing
`

var (
	errQuit = errors.New("the review was ended")
	errBack = errors.New("one step back")
)

// A decision is what the person has said about one reply line.
type decision struct {
	// answer is what follows "LINE=", or "".
	answer string
	// taken is what they agreed to. If a later plan differs, they are asked again.
	taken []apply.Placed
	// absorbed says that the edit is skipped because text from the editor holds its change.
	absorbed bool
}

// A state is all that has been decided. It is never changed, so that it can be returned to.
type state struct {
	edits     []edit.Edit
	decisions map[int]decision
	takesAll  bool
}

func (s state) with(line int, d decision) state {
	s.decisions = maps.Clone(s.decisions)
	s.decisions[line] = d
	return s
}

type review struct {
	*Terminal
	editor  editblock.Editor
	ignored []edit.Ignored
	state
	history []state
	// report is the dry run of state.
	report *editblock.Report
	// disk has the text of each file as it was when it first came up.
	disk map[string]string
}

// Run reviews a reply. Its results are those of [editblock.Editor.Apply].
func (t *Terminal) Run(ctx context.Context, editor editblock.Editor, parsed *parse.Result) (*editblock.Report, error) {
	editor.Options.Plan.Stepwise, editor.Options.Plan.Partial = true, false
	r := &review{Terminal: t, editor: editor, ignored: parsed.Ignored, disk: make(map[string]string)}
	r.state = state{edits: parsed.Edits, decisions: make(map[int]decision)}
	for {
		report, err := r.advance(ctx)
		stale, isStale := errors.AsType[*edit.Conflict](err)
		switch {
		case report != nil:
			report.Ignored = r.reword(report.Ignored)
			return report, err
		case errors.Is(err, errBack):
			if last := len(r.history) - 1; last >= 0 {
				r.state, r.history = r.history[last], r.history[:last]
			}
		case errors.Is(err, errQuit):
			return r.abandoned(editblock.Declined, "The review was ended")
		case isStale:
			report, err = r.abandoned(editblock.Conflicts, "A file changed meanwhile")
			report.Conflicts, report.Feedback = append(report.Conflicts, *stale), ""
			return report, err
		case err != nil:
			return nil, err
		}
	}
}

// abandoned is the report of a review that stops early. It keeps the feedback about what does not fit.
func (r *review) abandoned(status editblock.Status, why string) (*editblock.Report, error) {
	report := r.report
	report.Status, report.Summary = status, why+"; nothing was written"
	report.Ignored, report.Repairs = []edit.Ignored{}, []edit.Repair{}
	report.Conflicts, report.Questions, report.Corrected = []edit.Conflict{}, []edit.Question{}, []string{}
	return report, report.Err()
}

// advance has the next step decided. If none is left, it makes the real run.
func (r *review) advance(ctx context.Context) (_ *editblock.Report, err error) {
	if r.report, err = r.plan(ctx, r.state); err != nil {
		return nil, err
	}
	if err := r.checkDisk(); err != nil {
		return nil, err
	}
	line, found := r.next()
	if !found {
		return r.finish(ctx)
	}
	step := r.stepAt(ctx, line)
	r.print(r.style.Step(&step.Step))
	for {
		key, err := r.ask(ctx, step.prompt())
		if err != nil {
			return nil, err
		}
		next, err := r.decide(ctx, step, key)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errQuit), errors.Is(err, errBack):
			return nil, err
		case err != nil:
			r.print(r.style.Aside(err.Error()))
		case next != nil:
			r.history, r.state = append(r.history, r.state), *next
			return nil, nil
		}
	}
}

// decide returns the state that a key leads to, or nil if the step is still open.
func (r *review) decide(ctx context.Context, s *step, key string) (*state, error) {
	switch {
	case key == "q":
		return nil, errQuit
	case key == "b":
		return nil, errBack
	case key == "n":
		return new(r.with(s.line, decision{answer: edit.Skip})), nil
	case (key == "y" || key == "a") && s.fits():
		next := r.with(s.line, decision{answer: r.decisions[s.line].answer, taken: placedAt(r.report, s.line)})
		next.takesAll = key == "a"
		return &next, nil
	case key == "y" || key == "a":
		return nil, errors.New("there is no sure result to take; n leaves the edit out, and ? lists all keys")
	case s.answers[key] != "":
		next, err := r.answer(ctx, r.state, s.line, s.answers[key])
		return &next, err
	case strings.HasPrefix(key, "/"):
		return nil, r.search(s.file, key[1:])
	case key == "e":
		return r.editResult(ctx, s)
	case placement().MatchString(key):
		return r.place(ctx, s, key)
	}
	r.print(help)
	return nil, nil
}

// answer gives a line an answer, and takes what that leads to.
func (r *review) answer(ctx context.Context, from state, line int, answer string) (state, error) {
	report, err := r.plan(ctx, from.with(line, decision{answer: answer}))
	if err != nil {
		return from, err
	}
	return from.with(line, decision{answer: answer, taken: placedAt(report, line)}), nil
}

// plan is a dry run with no checks. It takes no lock, so other writers need not wait for the person.
func (r *review) plan(ctx context.Context, s state) (*editblock.Report, error) {
	editor := r.editor
	editor.Options.DryRun, editor.Options.Check, editor.Options.Verify = true, nil, nil
	report, err := r.run(ctx, editor, s)
	if report == nil {
		return nil, err
	}
	return report, nil
}

func (r *review) run(ctx context.Context, editor editblock.Editor, s state) (*editblock.Report, error) {
	for line, d := range s.decisions {
		if d.answer != "" {
			editor.Options.Plan.Answers = append(editor.Options.Plan.Answers, strconv.Itoa(line)+"="+d.answer)
		}
	}
	return editor.ApplyParsed(ctx, &parse.Result{Edits: s.edits, Ignored: r.ignored})
}

// onDisk returns the text of a file as it first came up, or "" if there is none.
func (r *review) onDisk(name string) string {
	if _, known := r.disk[name]; !known {
		r.disk[name] = r.read(name)
	}
	return r.disk[name]
}

func (r *review) read(name string) string {
	opts := r.editor.Options.Plan
	opts.AllowPrivate = true                      // only the person sees it
	text, _ := r.editor.Root.ReadFile(name, opts) // the plan says what is wrong with it
	return notebook.Shown(name, text)
}

// checkDisk refuses to go on once a file has changed, since the decisions were about its old text.
func (r *review) checkDisk() error {
	for _, p := range r.report.Edits {
		r.onDisk(p.File)
	}
	for name, text := range r.disk {
		if r.read(name) != text {
			return &edit.Conflict{
				Kind: edit.StaleContent, File: name, Edit: -1, Candidates: []int{},
				Message: name + " changed during the review", Hint: "review the reply again",
			}
		}
	}
	return nil
}
