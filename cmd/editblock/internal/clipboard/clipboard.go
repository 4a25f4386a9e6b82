// Package clipboard reads and writes the clipboard through the system's own programs.
// The usual library for that searches the PATH as each process starts, which all commands would pay for.
package clipboard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// A tool is the commands of one system. It is used if it is installed, and its variable, if any, is set.
type tool struct{ variable, read, write string }

const powerShell = "powershell.exe -NoProfile -NonInteractive -Command "

var tools = []tool{
	{"", "pbpaste", "pbcopy"},
	{"WAYLAND_DISPLAY", "wl-paste --no-newline --type text", "wl-copy --type text/plain"},
	{"DISPLAY", "xclip -selection clipboard -out", "xclip -selection clipboard -in"},
	{"DISPLAY", "xsel --clipboard --output", "xsel --clipboard --input"},
	{"", "termux-clipboard-get", "termux-clipboard-set"},
	{ // Windows, and Linux under it
		"", powerShell + "[Console]::OutputEncoding=[Text.UTF8Encoding]::new(); [Console]::Write([string](Get-Clipboard -Raw))",
		powerShell + "[Console]::InputEncoding=[Text.UTF8Encoding]::new(); Set-Clipboard -Value ([Console]::In.ReadToEnd())",
	},
}

var errNoTool = errors.New("no clipboard was found: install wl-clipboard for Wayland, or xclip or xsel for X11; " +
	"with no display, use a file or a pipe")

// Read returns the text on the clipboard.
func Read(ctx context.Context) (string, error) {
	return run(ctx, func(t tool) string { return t.read }, "")
}

// Write puts text on the clipboard.
func Write(ctx context.Context, text string) error {
	_, err := run(ctx, func(t tool) string { return t.write }, text)
	return err
}

func run(ctx context.Context, commandOf func(tool) string, input string) (string, error) {
	for _, t := range tools {
		words := strings.Fields(commandOf(t))
		cmd := exec.CommandContext(ctx, words[0], words[1:]...)
		if cmd.Err != nil || t.variable != "" && os.Getenv(t.variable) == "" {
			continue
		}
		if runtime.GOOS == "darwin" {
			cmd.Env = append(os.Environ(), "LC_ALL=en_US.UTF-8") // the locale picks the encoding
		}
		var output, complaint strings.Builder
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &output, &complaint
		if input != "" {
			cmd.WaitDelay = 50 * time.Millisecond // a child stays to serve the text, and holds the pipes
		}
		if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return "", fmt.Errorf("cannot use the clipboard: %s: %w\n%s", words[0], err, strings.TrimSpace(complaint.String()))
		}
		return output.String(), nil
	}
	return "", errNoTool
}
