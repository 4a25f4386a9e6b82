package apply

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

func errExists() *refusal {
	return refuse(edit.FileExists, "the file exists already", "to change it, quote the lines to replace; to create another, choose a new path")
}

// create makes a file that holds text.
func (p *planner) create(f *file, text string) error {
	switch {
	case f.content == nil:
	case p.e.Literal || f.doc == nil || !slices.Equal(f.doc.Bare(0, f.doc.Len()), lines.Bare(text)):
		return errExists()
	default:
		p.correct("the file is already there with this content, so it changes nothing")
		return nil
	}
	if !p.e.Literal && !p.section.fromGit(text) {
		if err := p.checkOmissions(f, match.Patch{New: lastLines(text)}.Rows()); err != nil {
			return err
		}
	}
	if len(text) > p.opts.maxFileBytes() {
		return p.tooLarge()
	}
	f.content = newContent(text)
	if p.e.Executable {
		f.Mode = fs.ModePerm
	} else if f.was.Exists && p.e.Section == nil {
		f.Mode, f.User, f.Group, f.fresh = f.was.Mode, f.was.User, f.was.Group, false
	}
	placed := p.place(f)
	placed.After, placed.Lines = lines.Chomp(text), lines.Count(text)
	placed.StartLine, placed.EndLine = min(placed.Lines, 1), min(placed.Lines, 1)
	return nil
}

// lastLines returns the last line of text that is not blank.
func lastLines(text string) []string {
	text = lines.TrimRight(text)
	return []string{text[strings.LastIndexByte(text, '\n')+1:]}
}

// write makes the edit's text all that a file holds, and keeps the way it is stored.
func (p *planner) write(f *file) error {
	if f.content == nil {
		return p.create(f, p.e.New)
	}
	text := p.e.New
	if p.e.Literal {
		before := match.New(f.bytes())
		f.set(text)
		return p.record(f, before.SetText(0, before.Len(), text, p.index))
	}
	if err := f.text(); err != nil {
		return err
	}
	if !f.encoding.Plain() {
		text = strings.TrimPrefix(text, textenc.BOM)
	}
	rows := match.Patch{Old: f.doc.Bare(0, f.doc.Len()), New: lines.Bare(text)}.Rows()
	if err := p.checkOmissions(f, rows); err != nil {
		return err
	}
	if err := p.checkExcerpt(f, rows); err != nil {
		return err
	}
	if f.doc.Len() == 0 {
		return p.record(f, f.doc.SetText(0, 0, text, p.index))
	}
	return p.record(f, f.doc.Apply(0, rows, false, p.index))
}

// notALink refuses to delete or move a link, which could mean the link or its target.
func (p *planner) notALink(f *file) error {
	dir, _, err := p.resolve(path.Dir(f.name))
	if err != nil {
		return nil // the folder alone is denied, and the whole name has passed
	}
	if info, _ := p.lstat(path.Join(dir, path.Base(f.name))); info != nil && info.Mode()&fs.ModeSymlink != 0 {
		return refuse(edit.PathNotAllowed, "it is a link, and links are not deleted or moved", "name the file that it leads to, "+f.path)
	}
	return nil
}

func (p *planner) delete(f *file) error {
	if err := errors.Join(f.exists(), p.notALink(f)); err != nil {
		return err
	}
	if p.e.Section != nil {
		if err := p.holdsOnly(f, p.e.Old); err != nil {
			return err
		}
	}
	placed := p.place(f)
	if f.doc != nil && f.doc.Len() > 0 {
		placed.StartLine, placed.EndLine, placed.Lines, placed.Before = 1, f.doc.Len(), f.doc.Len(), lines.Chomp(f.doc.String())
	}
	f.content = nil
	return nil
}

// holdsOnly checks that the lines which a diff deletes are all that the file has.
func (p *planner) holdsOnly(f *file, text string) error {
	if data := f.bytes(); data == text || text == "" && p.section.fromGit(data) {
		return nil
	}
	if err := f.text(); err != nil {
		return err
	}
	old := lines.Bare(strings.TrimPrefix(text, textenc.BOM))
	if len(old) > 0 {
		places := p.placesOf(f.doc, old, 1)
		if len(places) == 1 && places[0].Rung == match.Exact && len(old) == f.doc.Len() {
			return nil
		}
		if len(places) == 1 && !p.opts.Exact && strings.TrimSpace(f.doc.Text(0, places[0].Start)+f.doc.Text(places[0].End, f.doc.Len())) == "" {
			p.correct("its lines differ from the file's only in spacing or look-alike characters")
			return nil
		}
	}
	hint := "to delete a file, remove every one of its lines"
	if i := firstDifference(old, f.doc.Bare(0, f.doc.Len())); i < f.doc.Len() {
		hint += fmt.Sprintf("; the first that differs is:\n%s", quote(f.doc, i, i+1))
	}
	return p.refuse(edit.HunkContextMismatch, fmt.Sprintf("deletes %d lines that are not the file's %d", len(old), f.doc.Len()), hint)
}

// move renames or copies a file.
func (p *planner) move(f *file) error {
	source := f.content
	if before, ok := p.copied[f]; ok && p.e.Type == edit.Copy {
		source = before
	}
	if source == nil {
		return f.exists()
	}
	name := p.pathOf(p.e, p.e.NewPath)
	target, err := p.open(name)
	switch {
	case err == nil && target == f:
		p.correct("it leads the file to its own path, so it changes nothing")
		return nil
	case err == nil && target.content != nil:
		err = refuse(edit.FileExists, "the file exists already, so "+f.path+" cannot take its place", "delete it first, or choose another path")
	}
	if r, ok := errors.AsType[*refusal](err); ok {
		r.file = name
	}
	if err != nil {
		return err
	}
	if p.e.Type == edit.Copy {
		source = source.copy()
	} else if err := p.notALink(f); err != nil {
		return err
	} else {
		f.content = nil
	}
	last := f.last
	p.place(f).NewFile = target.path
	if p.e.Type == edit.Copy {
		f.last = last
	}
	target.content, target.last, target.name = source, p.index, name
	return nil
}

func (c *content) copy() *content {
	other := newContent(c.bytes())
	other.Mode, other.fresh = c.Mode.Perm()|0o200, c.fresh
	return other
}

func (p *planner) chmod(f *file) error {
	if err := f.exists(); err != nil {
		return err
	}
	if p.e.Executable == (f.Mode&0o100 != 0) {
		p.correct("the file has that mode already, so it changes nothing")
		return nil
	}
	if f.Mode &^= 0o111; p.e.Executable {
		f.Mode |= 0o100 | f.Mode&0o044>>2 // whoever may read it may run it
	}
	p.place(f)
	return nil
}
