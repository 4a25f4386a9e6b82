package editblock

import (
	"slices"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/private"
)

// PublicDiff is [Report.Diff] without the private files, for a place that others can read.
func (r *Report) PublicDiff() string {
	public := slices.DeleteFunc(slices.Clone(r.Files), func(c apply.Change) bool { return c.Private })
	return (&apply.Plan{Files: public}).Diff()
}

// hideValues takes the values of private files out of a report's diagnostics, since a check may print
// anything. It knows the files that the reply changes, and those in the root's own folder.
func (r *run) hideValues(report *Report) {
	if r.Plan.AllowPrivate || len(report.WouldBeDiagnostics) == 0 {
		return
	}
	var texts []string
	for _, f := range report.Files {
		if f.Private {
			texts = append(texts, f.Old, f.New)
		}
	}
	all := apply.Options{AllowPrivate: true}
	names, _ := r.root.ReadDir(".", all) // what cannot be read here, a check cannot print
	for _, name := range names {
		if filekind.Private(name) {
			text, _ := r.root.ReadFile(name, all)
			texts = append(texts, text)
		}
	}
	scrubber := private.Scrubber(texts)
	for i, d := range report.WouldBeDiagnostics {
		if filekind.Private(d.File) {
			d.Message = "an error in a private file" // a parser may quote any part of a line
		}
		d.Message = scrubber.Replace(d.Message)
		report.WouldBeDiagnostics[i] = d
	}
}
