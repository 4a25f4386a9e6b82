// Package coprocess keeps a program running between requests, since starting it
// can cost a hundred times what a request does.
//
// The program reads a whole request from its standard input, answers on its
// standard output, and exits at the end of its input. So it never outlives us.
package coprocess

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A Pool is some processes of one program. It starts them when they are needed
// and stops them when they are idle, so it needs no closing. It is safe for concurrent use.
type Pool struct {
	command func() *exec.Cmd
	maxIdle time.Duration
	// slots has a token for each request under way.
	slots chan struct{}

	mu   sync.Mutex
	idle map[*process]*time.Timer
}

// NewPool returns a pool of at most size processes.
func NewPool(size int, maxIdle time.Duration, command func() *exec.Cmd) *Pool {
	return &Pool{
		command: command, maxIdle: maxIdle,
		slots: make(chan struct{}, size), idle: make(map[*process]*time.Timer),
	}
}

// Ask sends a request to a process, and lets read take the whole answer. If that
// fails, the process is stopped, and the error is what it last wrote to standard error.
// A request may be sent twice, so it must change nothing.
func (p *Pool) Ask(ctx context.Context, request string, read func(*bufio.Reader) error) (err error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// An idle process may have ended meanwhile, so its failure is not yet the request's.
	proc := p.take()
	if proc == nil || proc.ask(ctx, request, read) != nil {
		if proc, err = start(ctx, p.command()); err != nil {
			return err
		}
		if err := proc.ask(ctx, request, read); err != nil {
			return err
		}
	}
	p.put(proc)
	return nil
}

// StopIdle stops the processes that wait for a request.
func (p *Pool) StopIdle() {
	for proc := p.take(); proc != nil; proc = p.take() {
		proc.stop()
	}
}

// take returns an idle process, or nil.
func (p *Pool) take() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	for proc, timer := range p.idle {
		delete(p.idle, proc)
		if timer.Stop() {
			return proc
		}
	}
	return nil
}

func (p *Pool) put(proc *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle[proc] = time.AfterFunc(p.maxIdle, func() {
		p.mu.Lock()
		delete(p.idle, proc)
		p.mu.Unlock()
		proc.stop()
	})
}

type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	reader *bufio.Reader
	stderr tail
}

func start(ctx context.Context, cmd *exec.Cmd) (proc *process, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	proc = &process{cmd: cmd}
	cmd.Stderr, cmd.WaitDelay = &proc.stderr, time.Second
	if proc.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if proc.stdout, err = cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	proc.reader = bufio.NewReaderSize(proc.stdout, 64<<10)
	return proc, cmd.Start()
}

// ask stops the process if it returns an error.
func (p *process) ask(ctx context.Context, request string, read func(*bufio.Reader) error) error {
	disarm := context.AfterFunc(ctx, p.kill)
	_, err := io.WriteString(p.stdin, request)
	if err == nil {
		err = read(p.reader)
	}
	if disarm() && err == nil {
		return nil
	}
	p.stop()
	complaint := strings.TrimSpace(string(p.stderr))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case complaint != "":
		return errors.New(complaint)
	}
	return err
}

// kill also closes the pipes, which a child of the process may hold open.
// Each step fails only if it is done already.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.stdin.Close()
	_ = p.stdout.Close()
}

func (p *process) stop() {
	p.kill()
	_ = p.cmd.Wait() // it says that the process was killed
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const maxBytes = 1000
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-maxBytes, 0):]
	return len(data), nil
}
