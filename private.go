package editblock

import (
	"path"
	"slices"
	"strings"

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
// anything. It knows the files that the reply changes, and those in the first folders of the root.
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
	scrubber := private.Scrubber(append(texts, r.privateTexts()...))
	for i, d := range report.WouldBeDiagnostics {
		if filekind.Private(d.File) {
			d.Message = "an error in a private file" // a parser may quote any part of a line
		}
		d.Message = scrubber.Replace(d.Message)
		report.WouldBeDiagnostics[i] = d
	}
}

// privateTexts reads the private files of the root, shallow ones first. What cannot be read here, a check cannot print.
func (r *run) privateTexts() (texts []string) {
	const maxFolders = 5000
	all := apply.Options{AllowPrivate: true}
	folders := []string{"."}
	for i := 0; i < min(len(folders), maxFolders); i++ {
		names, _ := r.root.ReadDir(folders[i], all)
		for _, name := range names {
			switch full := path.Join(folders[i], name); {
			case name == "node_modules/":
			case strings.HasSuffix(name, "/"):
				folders = append(folders, full)
			case filekind.Private(full):
				text, _ := r.root.ReadFile(full, all)
				texts = append(texts, text)
			}
		}
	}
	return texts
}
