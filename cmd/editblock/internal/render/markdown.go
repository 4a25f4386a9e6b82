package render

import (
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// The bytes that each part of a comment may have. With their titles and fences,
// they stay below the 65,536 characters that GitHub allows.
const (
	maxSummary = 2_000
	maxFiles   = 4_000
	maxRemarks = 8_000 // once for problems, and once for notes
	maxDiff    = 40_000
	// maxQuestions is taken from maxDiff, as far as it is used.
	maxQuestions = 30_000
	// maxBackticks bounds a run of backticks, since the fence around it must be longer.
	maxBackticks = 80
)

// Markdown returns a comment for a pull request. All that a reply can influence
// stands in fences, where nothing is markup and nobody is mentioned.
func Markdown(r *editblock.Report) string {
	if r.Written {
		return markdown(r, "**Changes**\n\n")
	}
	return markdown(r, unwrittenTitle)
}

const unwrittenTitle = "**Changes that fit (not written)**\n\n"

func markdown(r *editblock.Report, changesTitle string) string {
	var plain Style
	var asked strings.Builder
	problems := editblock.Report{WouldBeDiagnostics: r.WouldBeDiagnostics}
	for _, p := range problemsOf(r) {
		if p.question == nil {
			problems.Conflicts = append(problems.Conflicts, *p.Conflict)
		} else {
			asked.WriteString(plain.labelled(0, "", string(p.Kind), plain.problem(p)))
		}
	}
	questions := section("**Questions**\n\n", "text", disarm(asked.String()), maxQuestions)
	if questions != "" {
		questions += "\n" + howToAnswer(r, "`")
	}
	notes := editblock.Report{Corrected: r.Corrected, Ignored: r.Ignored, Advisories: r.Advisories}
	return "### editblock: " + turnOf(r.Turn) + string(r.Status) + "\n" +
		section("", "text", disarm(phrase.Line(r.Summary)), maxSummary) +
		section("**Problems**\n\n", "text", plain.remarks(&problems), maxRemarks) +
		questions +
		section(changesTitle, "text", fileList(r.Files), maxFiles) +
		section("", "diff", plain.Diff(r.PublicDiff()), maxDiff-len(questions)) +
		section("**Notes**\n\n", "text", plain.remarks(&notes), maxRemarks)
}

// section returns a title and at most limit bytes of text in a fence, or "" if there is no text.
func section(title, language, text string, limit int) string {
	if text == "" {
		return ""
	}
	text, longestRun := shortenBackticks(strings.TrimSuffix(text, "\n"))
	remark := ""
	if len(text) > limit {
		text = phrase.Clip(text, limit)
		remark = "\nThe rest is left out, since a comment cannot be that long.\n"
	}
	fence := strings.Repeat("`", max(longestRun+1, 3))
	return "\n" + title + fence + language + "\n" + text + "\n" + fence + "\n" + remark
}

// shortenBackticks cuts each run of backticks to maxBackticks, and returns the length of the longest that is left.
func shortenBackticks(text string) (short string, longestRun int) {
	var b strings.Builder
	for {
		start := strings.IndexByte(text, '`')
		if start < 0 {
			return b.String() + text, longestRun
		}
		run := lines.Run(text[start:], '`')
		kept := min(run, maxBackticks)
		b.WriteString(text[:start+kept])
		if kept < run {
			b.WriteString("…")
		}
		text, longestRun = text[start+run:], max(longestRun, kept)
	}
}
