package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
)

func styleOf(f *os.File) render.Style {
	return render.Style{Colour: isTerminal(f) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func emit(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

// emitDiff prints a diff as it is, unless it goes to a terminal.
func emitDiff(diff string) error {
	if isTerminal(os.Stdout) {
		diff = styleOf(os.Stdout).Diff(diff)
	}
	return emit(diff)
}

func emitJSON[T any](value T) error {
	_, err := os.Stdout.Write(render.JSON(value))
	return err
}

// reportStyles are the values of --report.
var reportStyles = []string{"text", "json", "markdown", "github", "suggestions"}

func (s *settings) render(style string, report *editblock.Report) []byte {
	switch style {
	case "json":
		return render.JSON(report)
	case "markdown":
		return []byte(render.Markdown(report))
	case "github":
		return []byte(render.GitHub(report, *s.dir))
	case "suggestions":
		review := render.Review{Root: *s.dir, PullRequest: s.pullRequest}
		return review.JSON(report, cmp.Or(s.likeliest, report))
	}
	return []byte(render.Style{}.Outcome(report) + render.Style{}.Remarks(report))
}

// show prints a report in the style that the flags ask for. As text, what was
// done goes to standard output, and all else to standard error.
func (s *settings) show(report *editblock.Report) error {
	nameFlags(report.Conflicts)
	adviseFile(report)
	if s.diff {
		report.AttachDiff()
	}
	for _, pair := range s.saveReports {
		style, name, _ := strings.Cut(pair, "=")
		if err := os.WriteFile(name, s.render(style, report), 0o666); err != nil {
			return err
		}
	}
	if s.report != "text" {
		_, err := os.Stdout.Write(s.render(s.report, report))
		return err
	}
	style := styleOf(os.Stdout)
	text := style.Outcome(report)
	unseen := isTerminal(os.Stdout) && !s.confirm // --confirm has shown it
	switch {
	case text == "":
	case s.diff:
		text = style.Diff(report.Diff()) + text
	case !report.Written || unseen:
		text = style.Diff(report.PublicDiff()) + text
	}
	err := emit(text)
	fmt.Fprint(os.Stderr, styleOf(os.Stderr).Remarks(report))
	return err
}

// conclude shows the result of a library call, and gives its exit code.
func (s *settings) conclude(report *editblock.Report, err error) error {
	if report == nil {
		return err
	}
	if err := s.show(report); err != nil {
		return fmt.Errorf("%s; but the report cannot be printed: %w", report.Summary, err)
	}
	return exitFor(report)
}
