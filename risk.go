package editblock

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// A severity is a level of risk, with the largest change that it covers.
type severity struct {
	name               string
	maxFiles, maxLines int
}

// The indexes into severities.
const (
	trivial = iota
	minor
	moderate
	major
)

var severities = [...]severity{
	trivial:  {"trivial", 1, 5},
	minor:    {"minor", 3, 50},
	moderate: {"moderate", 10, 300},
	major:    {"major", math.MaxInt, math.MaxInt},
}

// assess sizes up a report. A file that goes or moves makes a change at least
// minor. A changed public declaration, or a file that will be run, makes it at least moderate.
func assess(r *Report) Risk {
	risk, level := Risk{FileCount: len(r.Files), LineCount: r.Risk.LineCount}, trivial
	for _, f := range r.Files {
		folder := path.Dir(f.Path)
		if folder != path.Dir(r.Files[0].Path) || f.From != "" && path.Dir(f.From) != folder {
			risk.CrossesModuleBoundary = true
		}
		risk.TouchesTests = risk.TouchesTests || isTest(f.Path)
		if f.Action == apply.Delete || f.Action == apply.Rename {
			level = max(level, minor)
		}
		if f.Runs() != "" {
			level = moderate
		}
	}
	for _, e := range r.Edits {
		risk.LineCount += e.Lines
	}
	if slices.ContainsFunc(r.Edits, changesDeclarations) {
		risk.TouchesPublicAPI, level = true, moderate
	}
	for risk.FileCount > severities[level].maxFiles || risk.LineCount > severities[level].maxLines {
		level++
	}
	risk.EstimatedSeverity = severities[level].name
	return risk
}

// How tests are placed, and how their names start or end before the extension.
var (
	testFolders  = []string{"test", "tests", "Tests", "__tests__", "spec", "specs", "testdata", "e2e"}
	testPrefixes = []string{"test_", "conftest"}
	testSuffixes = []string{"_test", ".test", ".spec", "_spec", "Test", "Tests"}
)

func isTest(name string) bool {
	dir, base := path.Split(name)
	for folder := range strings.SplitSeq(dir, "/") {
		if slices.Contains(testFolders, folder) {
			return true
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return lines.HasAnyPrefix(stem, testPrefixes...) ||
		slices.ContainsFunc(testSuffixes, func(suffix string) bool { return strings.HasSuffix(stem, suffix) })
}

// changesDeclarations reports whether an edit changes what a file that is no test declares as public.
func changesDeclarations(e apply.Placed) bool {
	ext := filekind.Ext(e.File)
	return !slices.Equal(declarations(ext, e.Before), declarations(ext, e.After)) && !isTest(e.File)
}

// declarations returns the lines of text that declare something public.
func declarations(ext, text string) (found []string) {
	for line := range strings.Lines(text) {
		line = lines.Trim(line)
		if isPublic(ext, line) {
			found = append(found, line)
		}
	}
	return found
}

// publicPrefixes gives, by extension, how a public declaration starts.
var publicPrefixes = [...]struct{ extensions, prefixes []string }{
	{[]string{"js", "jsx", "mjs", "cjs", "ts", "tsx", "mts"}, []string{"export ", "module.exports", "exports."}},
	{[]string{"java", "cs", "php", "swift", "kt", "scala"}, []string{"public ", "protected ", "open "}},
	{[]string{"rs"}, []string{"pub "}},
	{[]string{"proto"}, []string{"message ", "service ", "rpc "}},
	{[]string{"ek9"}, []string{"defines ", "operator ", "default operator", "override operator "}},
}

var goKeywords = []string{"func", "type", "var", "const"}

// isPublic reports whether a trimmed line declares something public. In Go,
// Python and Ruby the name says so, and in the other languages a keyword.
func isPublic(ext, line string) bool {
	keyword, name, _ := strings.Cut(strings.TrimPrefix(line, "async "), " ")
	switch ext {
	case "go":
		if strings.HasPrefix(line, "func (") {
			_, name, _ = strings.Cut(name, ") ")
		}
		first, _ := utf8.DecodeRuneInString(name)
		return slices.Contains(goKeywords, keyword) && unicode.IsUpper(first)
	case "py", "pyi", "rb":
		isPrivate := strings.HasPrefix(name, "_") && !strings.HasPrefix(name, "__init__")
		return (keyword == "def" || keyword == "class") && !isPrivate
	}
	for _, language := range publicPrefixes {
		if slices.Contains(language.extensions, ext) {
			return lines.HasAnyPrefix(line, language.prefixes...)
		}
	}
	return false
}
