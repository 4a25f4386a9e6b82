package apply

import (
	"io/fs"
	"path"
	"slices"
	"syscall"
	"unicode/utf8"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/journal"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/parallel"
)

// finish turns the tree into the plan's files, and checks what only the end result can show.
func (p *planner) finish() error {
	refused := make(map[*file]bool)
	for _, c := range p.plan.Conflicts {
		refused[p.byName[c.File]] = true
	}
	touched := slices.DeleteFunc(slices.Clone(p.files), func(f *file) bool { return f.last < 0 || refused[f] })
	entries := make([]journal.Entry, len(touched))
	p.render(touched, entries)
	folders := make(map[string]bool)
	for i, f := range touched {
		e := entries[i]
		if e.Old == e.New {
			continue
		}
		if refusal := p.writable(f, folders); refusal != nil {
			if err := p.report(refusal, f.name, f.last); err != nil {
				return err
			}
			continue
		}
		p.plan.entries = append(p.plan.entries, e)
		if e.Old.Exists && e.Old.Data != e.New.Data && f.content != nil && f.encoding.Plain() && !utf8.ValidString(e.Old.Data) && multibyte(e.New.Data) > multibyte(e.Old.Data) {
			p.plan.Advisories = append(p.plan.Advisories, f.path+" is not UTF-8, and its new characters beyond ASCII are written in UTF-8")
		}
	}
	p.plan.Files = p.changes()
	return nil
}

func (p *planner) render(files []*file, entries []journal.Entry) {
	workers := p.root.workers()
	if slices.ContainsFunc(files, func(f *file) bool { return f.content != nil && f.origin != nil && f.origin != f }) {
		workers = 1 // two names may share a content
	}
	_ = parallel.Each(len(files), workers, func(i int) error {
		f := files[i]
		if entries[i] = (journal.Entry{Path: f.path, Old: f.was}); f.content != nil {
			entries[i].New, entries[i].Fresh = f.State, f.fresh
			entries[i].New.Data = f.bytes()
			entries[i].Hash = journal.Hash(entries[i].New.Data)
		}
		return nil // nothing here can fail
	})
}

func multibyte(text string) (count int) {
	for _, r := range text {
		if r >= utf8.RuneSelf && r != utf8.RuneError {
			count++
		}
	}
	return count
}

// changes shows a content that left one path for a new one as a rename.
func (p *planner) changes() []Change {
	changes := make([]Change, 0, len(p.plan.entries))
	moved := make(map[string]bool)
	for _, e := range p.plan.entries {
		change := changeOf(e)
		if f := p.byPath[e.Path]; change.Action == Create && f.origin != nil && f.origin.content == nil && !moved[f.origin.path] {
			change.Action, change.From, change.Old, change.OldMode = Rename, f.origin.path, f.origin.was.Data, f.origin.was.Mode
			moved[change.From] = true
		}
		changes = append(changes, change)
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return moved[c.Path] })
}

// writable checks that a file may change, and that it has room in the tree as
// the reply leaves it. folders remembers the parents that are sound.
func (p *planner) writable(f *file, folders map[string]bool) error {
	if f.was.Exists && p.readOnly(f.was.Mode) {
		return &refusal{kind: edit.PathNotAllowed, problem: "the file is read-only", hint: "make it writable, or leave it out", cause: fs.ErrPermission}
	}
	if f.was.Exists || f.content == nil {
		return nil
	}
	if f.info != nil && f.info.IsDir() && !p.emptied(f.path) {
		return refuse(edit.FileExists, "a folder has that name", "name a file in it, or choose another name")
	}
	for dir := path.Dir(f.path); dir != "." && !folders[dir]; dir = path.Dir(dir) {
		info, err := p.lstat(dir)
		if err != nil {
			return err
		}
		isFile := info != nil && !info.IsDir()
		if state, ok := p.root.rehearsed[dir]; ok {
			isFile = state.Exists
		}
		if parent := p.byPath[dir]; parent != nil && parent.loaded && parent.readErr == nil {
			isFile = parent.content != nil
		}
		if isFile {
			return &refusal{kind: edit.FileExists, problem: "the file " + dir + " is in the way of its folder", hint: "choose another path", cause: syscall.ENOTDIR}
		}
		folders[dir] = true
	}
	return nil
}

// emptied reports whether the reply deletes all that a folder holds, and so the folder.
func (p *planner) emptied(dir string) bool {
	infos, err := afero.ReadDir(p.root.fs, dir)
	return err == nil && len(infos) > 0 && !slices.ContainsFunc(infos, func(info fs.FileInfo) bool {
		name := path.Join(dir, info.Name())
		if f := p.byPath[name]; !info.IsDir() {
			return f == nil || f.last < 0 || f.content != nil
		}
		return !p.emptied(name)
	})
}
