package render

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/phrase"
)

// A comment on GitHub may have 65,536 characters.
const (
	longestDiff    = 36_000
	longestSection = 8_000
)

// Markdown returns a comment for a pull request. All that a reply can influence
// stands in fences, where nothing is markup and nobody is mentioned.
func Markdown(r *editblock.Report) string {
	var b strings.Builder
	fmt.Fprintf(&b, "### editblock: %s%s\n", turnOf(r.Turn), r.Status)
	section := func(title, language, text string, limit int) {
		if text = strings.TrimSuffix(text, "\n"); text == "" {
			return
		}
		text, fence := phrase.Clip(text, limit), "```"
		for strings.Contains(text, fence) {
			fence += fence[:len(fence)/2]
		}
		fmt.Fprintf(&b, "\n%s%s%s\n%s\n%s\n", title, fence, language, text, fence)
	}
	var plain Style
	section("", "text", phrase.Line(r.Summary), longestSection)
	section("**Problems**\n\n", "text", plain.Remarks(&editblock.Report{Status: editblock.Ready, Conflicts: r.Conflicts, WouldBeDiagnostics: r.WouldBeDiagnostics}), longestSection)
	title := "**Changes**\n\n"
	if !r.Written {
		title = "**Changes that fit (not written)**\n\n"
	}
	section(title, "diff", plain.Diff(r.Diff()), longestDiff)
	section("**Notes**\n\n", "text", plain.Remarks(&editblock.Report{Status: editblock.Ready, Corrected: r.Corrected, Ignored: r.Ignored, Advisories: r.Advisories}), longestSection)
	return b.String()
}

// Inert puts text on one line that neither a terminal nor a CI runner obeys.
func Inert(text string) string {
	return strings.NewReplacer("\n", "; ", "##[", "## [").Replace(phrase.Printable(text))
}

// GitHub returns workflow commands that annotate the files below dir.
func GitHub(r *editblock.Report, dir string) string {
	// The runner also obeys "##[command]" anywhere in a line.
	data := strings.NewReplacer("%", "%25", "\n", "%0A", "##[", "## [")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	var b strings.Builder
	annotate := func(level, title, file string, line, column int, message string) {
		b.WriteString("::" + level + " ")
		if filepath.IsLocal(dir) && file != "" {
			file = path.Join(filepath.ToSlash(dir), file)
		}
		if file != "" {
			b.WriteString("file=" + property.Replace(data.Replace(phrase.Printable(file))) + ",")
		}
		if line > 0 {
			fmt.Fprintf(&b, "line=%d,", line)
		}
		if column > 0 {
			fmt.Fprintf(&b, "col=%d,", column)
		}
		b.WriteString("title=" + title + "::" + data.Replace(phrase.Printable(message)) + "\n")
	}
	for _, c := range r.Conflicts {
		line := 0
		if len(c.Candidates) > 0 {
			line = c.Candidates[0]
		}
		annotate("error", string(c.Kind), c.File, line, 0, c.Message+"\n"+c.Hint)
	}
	for _, d := range r.WouldBeDiagnostics {
		annotate("error", "would-fail", d.File, d.Line, d.Column, d.Message)
	}
	for _, ignored := range r.Ignored {
		annotate("warning", "ignored", "", 0, 0, fmt.Sprintf("reply line %d: %s", ignored.ReplyLine, ignored.Reason))
	}
	for _, text := range r.Advisories {
		annotate("warning", "advisory", "", 0, 0, text)
	}
	for _, text := range r.Corrected {
		annotate("notice", "corrected", "", 0, 0, text)
	}
	annotate("notice", "editblock", "", 0, 0, turnOf(r.Turn)+r.Summary)
	return b.String()
}
