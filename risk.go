package editblock

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// Risk sizes up a change from its paths and lines, with no knowledge of the project.
type Risk struct {
	FileCount int `json:"fileCount"`
	LineCount int `json:"lineCount"`
	// TouchesTests says that a file is named or placed like a test.
	TouchesTests bool `json:"touchesTests"`
	// TouchesPublicAPI says that a line which declares something public comes, goes or changes.
	TouchesPublicAPI bool `json:"touchesPublicApi"`
	// CrossesModuleBoundary says that the files are in more than one folder.
	CrossesModuleBoundary bool `json:"crossesModuleBoundary"`
	// EstimatedSeverity is "trivial", "minor", "moderate" or "major".
	EstimatedSeverity string `json:"estimatedSeverity"`
}

// severities gives the most files and lines of each but the last.
var severities = [...]struct {
	name         string
	files, lines int
}{{"trivial", 1, 5}, {"minor", 3, 50}, {"moderate", 10, 300}, {name: "major"}}

func assess(r *Report) Risk {
	risk, level := Risk{FileCount: len(r.Files), LineCount: r.Risk.LineCount}, 0
	for _, f := range r.Files {
		risk.TouchesTests = risk.TouchesTests || isTest(f.Path)
		risk.CrossesModuleBoundary = risk.CrossesModuleBoundary || path.Dir(f.Path) != path.Dir(r.Files[0].Path) || f.From != "" && path.Dir(f.From) != path.Dir(f.Path)
		if f.Action == apply.Delete || f.Action == apply.Rename {
			level = 1
		}
	}
	for _, e := range r.Edits {
		risk.LineCount += e.Lines
		if !risk.TouchesPublicAPI {
			ext := filekind.Ext(e.File)
			risk.TouchesPublicAPI = !slices.Equal(declarations(ext, e.Before), declarations(ext, e.After)) && !isTest(e.File)
		}
	}
	if risk.TouchesPublicAPI {
		level = 2
	}
	for level < len(severities)-1 && (risk.FileCount > severities[level].files || risk.LineCount > severities[level].lines) {
		level++
	}
	risk.EstimatedSeverity = severities[level].name
	return risk
}

func isTest(name string) bool {
	dir, base := path.Split(name)
	for folder := range strings.SplitSeq(dir, "/") {
		if filekind.In(" test tests Tests __tests__ spec specs testdata e2e ", folder) {
			return true
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return lines.HasAnyPrefix(stem, "test_", "conftest") || slices.ContainsFunc([]string{"_test", ".test", ".spec", "_spec", "Test", "Tests"},
		func(suffix string) bool { return strings.HasSuffix(stem, suffix) })
}

// publicMarks gives, by extension, how a public declaration starts.
var publicMarks = [...]struct {
	extensions string
	prefixes   []string
}{
	{" js jsx mjs cjs ts tsx mts ", []string{"export ", "module.exports", "exports."}},
	{" java cs php swift kt scala ", []string{"public ", "protected ", "open "}},
	{" rs ", []string{"pub "}},
	{" proto ", []string{"message ", "service ", "rpc "}},
	{" ek9 ", []string{"defines ", "operator ", "default operator", "override operator "}},
}

// declarations returns the lines of text that declare something public.
func declarations(ext, text string) (found []string) {
	for line := range strings.Lines(text) {
		if line = lines.Trim(line); isPublic(ext, line) {
			found = append(found, line)
		}
	}
	return found
}

func isPublic(ext, line string) bool {
	keyword, name, _ := strings.Cut(strings.TrimPrefix(line, "async "), " ")
	switch ext {
	case "go":
		if strings.HasPrefix(line, "func (") {
			_, name, _ = strings.Cut(name, ") ")
		}
		return filekind.In(" func type var const ", keyword) && name != "" && name[0] >= 'A' && name[0] <= 'Z'
	case "py", "pyi", "rb":
		return (keyword == "def" || keyword == "class") && (!strings.HasPrefix(name, "_") || strings.HasPrefix(name, "__init__"))
	}
	for _, marks := range publicMarks {
		if filekind.In(marks.extensions, ext) {
			return lines.HasAnyPrefix(line, marks.prefixes...)
		}
	}
	return false
}
