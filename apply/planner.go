package apply

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/rootfs"
	"github.com/editblock/editblock/edit"
)

// A planner runs the edits of one reply against a tree in memory.
type planner struct {
	*tree
	reading
	edits []edit.Edit
	skip  []bool
	plan  *Plan
	// index, e and ownKey are those of the edit at hand.
	index  int
	e      *edit.Edit
	ownKey uint64

	section section
	// copied has the sources of a diff's copies as they were before it.
	copied map[*file]*content
	seed   maphash.Seed
	// twins groups identical edits, and promised has the place for each later one.
	twins    map[uint64][]int
	promised map[int]match.Mark
	// newLines and names are gathered when a rule or a hint first needs them.
	newLines map[string][]string
	names    []string
	// regexSpent is how long patterns have run.
	regexSpent time.Duration
}

func newPlanner(req *request, r reading, skip []bool) *planner {
	return &planner{tree: newTree(req.root, req.opts), reading: r, edits: req.edits, skip: skip, plan: emptyPlan(), seed: maphash.MakeSeed()}
}

func (p *planner) run(ctx context.Context) error {
	for _, want := range p.opts.Expect {
		if err := p.report(p.expect(want.Path, want.Hash), want.Path, -1); err != nil {
			return err
		}
	}
	p.prefetch()
	p.plan.Edits = make([]Placed, 0, len(p.edits))
	for _, i := range p.sequence() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.step(i); err != nil {
			return err
		}
	}
	return p.finish()
}

// prefetch reads the edits' files side by side.
func (p *planner) prefetch() {
	var done func()
	p.fs, done = rootfs.Briefly(p.root.fs)
	defer func() { done(); p.fs = p.root.fs }()
	first := len(p.files)
	for i := range p.edits {
		if e := &p.edits[i]; e.Type != edit.Broken && !p.skip[i] {
			if f, err := p.find(p.pathOf(e, e.Path)); err == nil { // else the edit meets the error again
				f.searched = f.searched || e.Old != "" && !e.Literal && e.StartLine == 0
			}
		}
	}
	p.load(p.files[first:])
}

// pathOf puts a name below the folder that its diff compared, if the root has that folder.
func (p *planner) pathOf(e *edit.Edit, name string) string {
	if e.Section != nil && e.Section.Tree != "" && name != "" {
		if dir, info, _ := p.resolve(e.Section.Tree); info != nil && info.IsDir() {
			return path.Join(dir, name)
		}
	}
	return name
}

// step runs one edit. Its error is a failure to read, not a conflict.
func (p *planner) step(i int) error {
	if p.skip[i] {
		return nil
	}
	p.index, p.e, p.ownKey = i, &p.edits[i], p.key(&p.edits[i])
	if p.e.Conflict != nil {
		conflict := *p.e.Conflict
		conflict.Edit, conflict.Candidates = i, append([]int{}, conflict.Candidates...)
		p.plan.Conflicts = append(p.plan.Conflicts, conflict)
		return nil
	}
	name := p.pathOf(p.e, p.e.Path)
	f, err := p.open(name)
	if err == nil && p.e.Hash != "" {
		err = p.expect(name, p.e.Hash)
	}
	if err == nil {
		f.name = name
		p.enterSection(f)
		if err = p.perform(f); f.content != nil && f.doc != nil && f.doc.GaveUp() {
			// Whatever was concluded rests on a search that did not finish.
			f.doc.Resume()
			err = p.refuse(edit.LimitExceeded, "cannot be placed in reasonable time, since the file repeats its lines so often",
				"give line numbers, or quote a line that stands out, or send fewer edits at a time")
		}
	}
	if r, ok := errors.AsType[*refusal](err); ok && r.kind == edit.FileNotFound && p.detailed() {
		p.suggestPath(r, f)
	}
	return p.report(err, name, i)
}

// report turns a refusal into a conflict, and returns any other error.
func (p *planner) report(err error, name string, index int) error {
	r, ok := errors.AsType[*refusal](err)
	if !ok {
		return err
	}
	line := 0
	if index >= 0 {
		if line = p.edits[index].ReplyLine; !r.located {
			r.problem += fmt.Sprintf(" (reply line %d)", line)
		}
	}
	if r.file != "" {
		name = r.file
	}
	p.plan.Conflicts = append(p.plan.Conflicts, *r.about(name, index, line))
	return nil
}

// refuse says what is wrong with the edit at hand; problem completes a sentence about it.
func (p *planner) refuse(kind edit.Kind, problem, hint string) *refusal {
	return &refusal{kind: kind, problem: subject(p.e) + " " + problem, hint: hint, located: true}
}

func (p *planner) expect(name, hash string) error {
	f, err := p.open(name)
	if err != nil {
		return err
	}
	if f.hash == "" && f.was.Exists {
		f.hash = journal.Hash(f.was.Data)
	}
	if !strings.EqualFold(f.hash, hash) {
		return refuse(edit.StaleContent, "it is not the content that was expected", "read the file again, and send the edits again")
	}
	return nil
}

func (p *planner) perform(f *file) error {
	switch p.e.Type {
	case edit.Delete:
		return p.delete(f)
	case edit.Rename, edit.Copy:
		return p.move(f)
	case edit.Mode:
		return p.chmod(f)
	}
	if holdsNUL(p.e) && (p.e.Type != edit.Write || !p.e.Literal) {
		return p.refuse(edit.NotText, "would write NUL bytes", "only text can be written")
	}
	switch p.e.Type {
	case edit.Create:
		return p.create(f, p.e.New)
	case edit.Write:
		return p.write(f)
	case edit.Hunk:
		return p.hunk(f)
	case edit.Replace:
		if !p.e.Literal {
			return p.block(f)
		}
	case edit.LineRange, edit.Regex:
	default:
		return p.refuse(edit.MalformedEdit, fmt.Sprintf("has the unknown type %q", p.e.Type), "use one of the types of package edit")
	}
	if err := f.text(); err != nil {
		return err
	}
	switch p.e.Type {
	case edit.LineRange:
		return p.lineRange(f)
	case edit.Regex:
		return p.regex(f)
	}
	return p.literal(f)
}

func holdsNUL(e *edit.Edit) bool {
	for _, line := range e.Lines {
		if strings.IndexByte(line.Text, 0) >= 0 {
			return true
		}
	}
	return strings.IndexByte(e.New, 0) >= 0
}

// correct says what was done about the edit at hand.
func (p *planner) correct(note string) {
	p.plan.Corrected = append(p.plan.Corrected, fmt.Sprintf("edits[%d]: %s", p.index, note))
}

// record notes what the edit at hand did to a file's text.
func (p *planner) record(f *file, effect match.Effect) error {
	if effect.Lines == 0 {
		p.correct("its new text is what the file has, so it changes nothing")
		return nil
	}
	placed := p.place(f)
	placed.StartLine, placed.EndLine = effect.Start+1, max(effect.End, effect.Start+1)
	placed.Before, placed.After, placed.Lines = effect.Before, effect.After, effect.Lines
	if f.content == nil {
		return nil
	}
	if f.size += effect.Bytes; f.size > p.opts.maxFileBytes() {
		return p.tooLarge()
	}
	return nil
}

// place notes that the edit at hand changed a file.
func (p *planner) place(f *file) *Placed {
	f.last = p.index
	p.plan.Edits = append(p.plan.Edits, Placed{File: f.path, Type: p.e.Type, Format: p.e.Format, ReplyLine: p.e.ReplyLine})
	return &p.plan.Edits[len(p.plan.Edits)-1]
}

// readOnly spares files with no mode at all, as afero.MemMapFs makes them.
func (p *planner) readOnly(mode fs.FileMode) bool {
	return mode&0o200 == 0 && (mode != 0 || p.root.disk != nil)
}
