package render

import (
	"slices"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/filekind"
)

// WithoutPrivate returns a report that has none of the lines of private files, for a place where others read it.
func WithoutPrivate(r *editblock.Report) *editblock.Report {
	const note = "its lines are left out, since it is private"
	copies := make(map[string]bool)
	isPrivate := func(name string) bool { return copies[name] || filekind.Private(name) }
	for _, e := range r.Edits {
		if e.NewFile != "" && isPrivate(e.File) {
			copies[e.NewFile] = true
		}
	}
	public := *r
	public.Files, public.Advisories = slices.Clone(r.Files), slices.Clone(r.Advisories)
	for i, f := range r.Files {
		if isPrivate(f.Path) || isPrivate(f.From) {
			public.Files[i].Old, public.Files[i].New = "", ""
			public.Advisories = append(public.Advisories, f.Path+": "+note)
		}
	}
	public.Conflicts = slices.Clone(r.Conflicts)
	for i, c := range r.Conflicts {
		if first, _, quotesLines := strings.Cut(c.Hint, "\n"); quotesLines && isPrivate(c.File) {
			public.Conflicts[i].Hint = first + "\n" + note
		}
	}
	public.WouldBeDiagnostics = slices.Clone(r.WouldBeDiagnostics)
	for i, d := range r.WouldBeDiagnostics {
		if isPrivate(d.File) {
			public.WouldBeDiagnostics[i].Message = "it fails its check; " + note
		}
	}
	public.Questions = slices.Clone(r.Questions)
	for i, q := range r.Questions {
		public.Questions[i].Answers = slices.Clone(q.Answers)
		for j, a := range q.Answers {
			if isPrivate(a.File) {
				public.Questions[i].Answers[j].Diff = ""
			}
		}
	}
	return &public
}
