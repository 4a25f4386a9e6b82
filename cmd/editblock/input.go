package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// openInput returns the named file or standard input, and its size if that is
// known. It stays open until the process ends. what is the thing awaited.
func openInput(ctx context.Context, args []string, what string) (r io.Reader, size int64, err error) {
	file := os.Stdin
	if len(args) > 0 && args[0] != "-" {
		if file, err = os.Open(args[0]); err != nil {
			return nil, 0, err
		}
	} else if isTerminal(file) {
		const advice = "paste it and press Ctrl-D (Ctrl-Z on Windows), or name a file"
		fmt.Fprintf(os.Stderr, "editblock: waiting for %s on standard input; %s\n", what, advice)
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file, info.Size(), nil
	}
	return interruptible(ctx, file), 0, nil
}

// interruptible lets a signal end the wait for a pipe or a terminal.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(in, struct{ io.Reader }{r})
		in.CloseWithError(err)
	}()
	return out
}

// readInput reads one byte more than the limit at most, which is enough to refuse it.
func (s *settings) readInput(ctx context.Context, args []string, what string) (string, error) {
	if s.paste {
		return readClipboard(ctx, args)
	}
	r, size, err := openInput(ctx, args, what)
	if err != nil {
		return "", err
	}
	limit := int64(s.maxReplyBytes()) + 1
	var text strings.Builder
	text.Grow(int(min(size, limit)))
	_, err = io.Copy(&text, io.LimitReader(r, limit))
	return text.String(), err
}
