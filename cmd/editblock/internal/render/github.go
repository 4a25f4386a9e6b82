package render

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// GitHub's runner obeys workflow commands in what a step prints: "::name …::" at
// the start of a line, even an indented one, and "##[name]" anywhere in a line.

// workflowCommands are the starts of the commands' names.
var workflowCommands = []string{
	"error", "warning", "notice", "debug", "group", "endgroup", "echo", "add-", "remove-", "set-", "save-", "stop-",
	"internal-",
}

// disarm changes whatever in text would be a workflow command. Code such as "::std::move(x)" stays as it is.
func disarm(text string) string {
	text = strings.ReplaceAll(text, "##[", "## [")
	if !strings.Contains(text, "::") {
		return text
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		rest, ok := strings.CutPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "::")
		if ok && lines.HasAnyPrefix(strings.ToLower(strings.TrimSpace(rest)), workflowCommands...) {
			line = strings.Replace(line, "::", `\x3a:`, 1)
		}
		b.WriteString(line)
	}
	return b.String()
}

// Inert puts text on one line that neither a terminal nor a CI runner obeys.
func Inert(text string) string { return disarm(strings.ReplaceAll(phrase.Printable(text), "\n", "; ")) }

// maxAnnotations is how many annotations of one level GitHub shows for a step. The others are only in the log.
const maxAnnotations = 10

// An annotation is a message that GitHub shows beside a line of a file, or for the whole step.
type annotation struct {
	title, message string
	// file is relative to the root, or absolute, or "". line and column are 0 if unknown.
	file         string
	line, column int
}

// GitHub returns workflow commands that annotate the files of the root dir.
func GitHub(r *editblock.Report, dir string) string {
	var failures, warnings, notices []annotation
	for _, p := range problemsOf(r) {
		a := annotation{title: string(p.Kind), message: p.Message + "\n" + p.Hint, file: p.File}
		if q := p.question; q != nil {
			a.message = p.Message + "\n" + q.Text
			for _, answer := range q.Answers {
				a.message += "\n" + answerFlag(q, answer) + "  " + describeAnswer(answer)
			}
		}
		if len(p.Candidates) > 0 {
			a.line = p.Candidates[0]
		}
		failures = append(failures, a)
	}
	for _, d := range r.WouldBeDiagnostics {
		failures = append(failures, annotation{"would-fail", d.Message, d.File, d.Line, d.Column})
	}
	for _, ignored := range r.Ignored {
		warnings = append(warnings, annotation{title: "ignored", message: describeIgnored(ignored)})
	}
	for _, text := range r.Advisories {
		warnings = append(warnings, annotation{title: "advisory", message: text})
	}
	for _, text := range r.Corrected {
		notices = append(notices, annotation{title: "corrected", message: text})
	}
	summaryAt := len(notices)
	if summaryAt >= maxAnnotations {
		summaryAt = 0 // at the end it would not be shown
	}
	notices = slices.Insert(notices, summaryAt, annotation{title: "editblock", message: turnOf(r.Turn) + r.Summary})

	w := annotator{root: dir, workspace: cmp.Or(os.Getenv("GITHUB_WORKSPACE"), ".")}
	w.level("error", failures)
	w.level("warning", warnings)
	w.level("notice", notices)
	return w.String()
}

// An annotator writes annotations, whose paths must start at the workspace: the folder of the checkout.
type annotator struct {
	strings.Builder
	root, workspace string
}

// level writes the annotations of one level. If not all will be shown, the last that is says so.
func (w *annotator) level(level string, list []annotation) {
	for i, a := range list {
		if i == maxAnnotations-1 && len(list) > maxAnnotations {
			more := phrase.Count(len(list)-i, "more "+level)
			w.write(level, annotation{title: "editblock", message: "The log of this step has " + more})
		}
		w.write(level, a)
	}
}

func (w *annotator) write(level string, a annotation) {
	w.WriteString("::" + level + " ")
	if a.file != "" {
		file := escapeData(w.workspacePath(a.file))
		w.WriteString("file=" + strings.ReplaceAll(strings.ReplaceAll(file, ":", "%3A"), ",", "%2C") + ",")
	}
	if a.line > 0 {
		fmt.Fprintf(w, "line=%d,", a.line)
	}
	if a.column > 0 {
		fmt.Fprintf(w, "col=%d,", a.column)
	}
	w.WriteString("title=" + a.title + "::" + escapeData(a.message) + "\n")
}

func escapeData(text string) string {
	text = strings.ReplaceAll(phrase.Printable(text), "##[", "## [")
	return strings.ReplaceAll(strings.ReplaceAll(text, "%", "%25"), "\n", "%0A")
}

// workspacePath returns the path of a file from the workspace. If the file is
// not in there, the root is taken for a checkout of its own.
func (w *annotator) workspacePath(file string) string {
	name := filepath.FromSlash(file)
	if filepath.IsAbs(name) {
		name = cmp.Or(pathBelow(w.root, name), name)
	}
	if filepath.IsAbs(name) {
		return file
	}
	return filepath.ToSlash(filepath.Join(pathBelow(w.workspace, w.root), name))
}

// pathBelow returns the path from dir to name, or "" if name is not below dir,
// neither as they are spelled nor with their links resolved.
func pathBelow(dir, name string) string {
	// Where Abs or Rel fails, the result is "", which is not local.
	dir, _ = filepath.Abs(dir)
	name, _ = filepath.Abs(name)
	below, _ := filepath.Rel(dir, name)
	if filepath.IsLocal(below) {
		return below
	}
	dir, dirErr := filepath.EvalSymlinks(dir)
	name, nameErr := filepath.EvalSymlinks(name)
	below, _ = filepath.Rel(dir, name)
	if dirErr != nil || nameErr != nil || !filepath.IsLocal(below) {
		return ""
	}
	return below
}
