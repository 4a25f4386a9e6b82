package review

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
)

// A Terminal is talked to directly, since the reply may have come through a pipe.
type Terminal struct {
	in, out *os.File
	keys    *bufio.Reader
	style   render.Style
}

// OpenTerminal opens it for as long as the process lasts.
func OpenTerminal(styleOf func(*os.File) render.Style) (*Terminal, error) {
	inName, outName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		inName, outName = "CONIN$", "CONOUT$"
	}
	in, inErr := os.OpenFile(inName, os.O_RDWR, 0)
	out, outErr := os.OpenFile(outName, os.O_RDWR, 0)
	if inErr != nil || outErr != nil {
		return nil, errors.New("needs a terminal to ask on, and there is none")
	}
	return &Terminal{in, out, bufio.NewReader(in), styleOf(out)}, nil
}

func (t *Terminal) print(text string) { fmt.Fprint(t.out, text) }

// ask returns the next line that is typed. The end of input is a "q".
func (t *Terminal) ask(ctx context.Context, prompt string) (string, error) {
	if _, err := t.out.WriteString(prompt); err != nil {
		return "", err
	}
	typed := make(chan string, 1)
	go func() {
		line, err := t.keys.ReadString('\n')
		if err != nil {
			line = "q"
			t.print("\n")
		}
		typed <- strings.TrimSpace(line)
	}()
	select {
	case line := <-typed:
		return line, nil
	case <-ctx.Done():
		t.print("\n")
		return "", ctx.Err()
	}
}

// Confirm shows a whole plan, and asks whether to write it.
func (t *Terminal) Confirm(ctx context.Context, plan *apply.Plan) (bool, error) {
	key, err := t.ask(ctx, t.style.Diff(plan.Diff())+t.style.Pending(plan)+"Apply these changes? [y/N] ")
	return isYes(key), err
}

func isYes(key string) bool { return strings.EqualFold(key, "y") || strings.EqualFold(key, "yes") }
