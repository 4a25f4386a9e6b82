package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
)

func styleOf(f *os.File) render.Style {
	return render.Style{Colour: isTerminal(f) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func emit(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

func emitJSON[T any](value T) error {
	_, err := os.Stdout.Write(render.JSON(value))
	return err
}

// reportStyles are the values of --report.
var reportStyles = []string{"text", "json", "markdown", "github"}

func (s *settings) render(style string, report *editblock.Report) []byte {
	switch style {
	case "json":
		return render.Report(report)
	case "markdown":
		return []byte(render.Markdown(report))
	case "github":
		return []byte(render.GitHub(report, *s.dir))
	}
	return []byte(render.Style{}.Outcome(report) + render.Style{}.Remarks(report))
}

// show prints a report in the style that the flags ask for. As text, what was
// done goes to standard output, and all else to standard error.
func (s *settings) show(report *editblock.Report) error {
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
	if text != "" && (!report.Written || isTerminal(os.Stdout) && !s.confirm) {
		text = style.Diff(report.Diff()) + text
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

// askOnTerminal talks to the terminal itself, since the reply may have come through a pipe.
func askOnTerminal(ctx context.Context, plan *apply.Plan) (bool, error) {
	inName, outName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		inName, outName = "CONIN$", "CONOUT$"
	}
	in, inErr := os.Open(inName)
	out, outErr := os.OpenFile(outName, os.O_WRONLY, 0)
	defer func() { _, _ = in.Close(), out.Close() }() // nothing is buffered
	if inErr != nil || outErr != nil {
		return false, errors.New("--confirm needs a terminal to ask on, and there is none; nothing was written")
	}
	if _, err := io.WriteString(out, styleOf(out).Diff(plan.Diff())+"Apply these changes? [y/N] "); err != nil {
		return false, err
	}
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(in).ReadString('\n') // no answer is a no
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes", nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}
