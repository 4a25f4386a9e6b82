package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"runtime"
	"strings"

	"github.com/editblock/editblock/apply"
)

// A terminal is talked to directly, since the reply may have come through a pipe.
type terminal struct {
	in  *bufio.Reader
	out *os.File
}

// openTerminal opens it for as long as the process lasts.
func openTerminal() (*terminal, error) {
	inName, outName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		inName, outName = "CONIN$", "CONOUT$"
	}
	in, inErr := os.Open(inName)
	out, outErr := os.OpenFile(outName, os.O_WRONLY, 0)
	if inErr != nil || outErr != nil {
		return nil, errors.New("--confirm needs a terminal to ask on, and there is none")
	}
	return &terminal{bufio.NewReader(in), out}, nil
}

func (t *terminal) approve(ctx context.Context, plan *apply.Plan) (bool, error) {
	style := styleOf(t.out)
	notes := style.Notes(plan.Advisories)
	if _, err := t.out.WriteString(style.Diff(plan.Diff()) + notes + "Apply these changes? [y/N] "); err != nil {
		return false, err
	}
	answers := make(chan string, 1)
	go func() {
		line, _ := t.in.ReadString('\n') // no answer is a no
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes", nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}
