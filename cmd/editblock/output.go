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

// show prints a report in the style that the flags ask for. As text, what was
// done goes to standard output, and all else to standard error.
func (s *settings) show(report *editblock.Report) error {
	switch {
	case s.json:
		_, err := os.Stdout.Write(render.Report(report))
		return err
	case s.report == "markdown":
		return emit(render.Markdown(report))
	case s.report == "github":
		return emit(render.GitHub(report, *s.dir))
	}
	style, text := styleOf(os.Stdout), ""
	if done := report.Err() == nil || report.Status == editblock.Partial; done {
		if !report.Written || isTerminal(os.Stdout) && !s.confirm {
			text = style.Diff(report.Diff())
		}
		text += style.Outcome(report)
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
