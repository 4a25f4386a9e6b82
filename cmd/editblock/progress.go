package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// A progress bar is drawn on standard error, if that is a terminal.
type progress struct {
	// crowded says that the reports go to a terminal too, so the bar waits until the end.
	shown, crowded bool
	size, read     int64
	jobs, failed   int
	began, drawn   time.Time
}

func newProgress(size int64) *progress {
	return &progress{shown: isTerminal(os.Stderr), crowded: isTerminal(os.Stdout), size: size, began: time.Now()}
}

func (p *progress) advance(size int, failed bool) {
	if p.jobs, p.read = p.jobs+1, p.read+int64(size); failed {
		p.failed++
	}
	if p.shown && !p.crowded && time.Since(p.drawn) > 100*time.Millisecond {
		p.draw()
	}
}

func (p *progress) draw() {
	const width = 30
	bar := ""
	if p.drawn = time.Now(); p.size > 0 {
		percent := int(min(100*p.read/p.size, 100))
		bar = fmt.Sprintf("[%-*s] %3d%% ", width, strings.Repeat("=", width*percent/100), percent)
	}
	fmt.Fprintf(os.Stderr, "\r%s%d jobs, %d not applied, %.0f a second ", bar, p.jobs, p.failed, float64(p.jobs)/time.Since(p.began).Seconds())
}

func (p *progress) finish() {
	if p.read = p.size; p.shown {
		p.draw()
		fmt.Fprintln(os.Stderr)
	}
}
