package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

// stdio is an MCP transport. The SDK's own ends the session at a line that is no
// message, drops the requests under way at the end of input, and lets tool calls
// overtake each other. This one answers bad lines, waits, and keeps the order.
type stdio struct {
	in      *bufio.Reader
	longest int

	mu  sync.Mutex
	out io.Writer
	// pending has a channel for each request, which is closed when it is answered.
	pending  map[jsonrpc.ID]chan struct{}
	lastCall chan struct{}
}

func newStdio(in io.Reader, out io.Writer, longest int) *stdio {
	return &stdio{in: bufio.NewReader(in), out: out, longest: longest, pending: make(map[jsonrpc.ID]chan struct{})}
}

func (s *stdio) Connect(context.Context) (mcp.Connection, error) { return s, nil }
func (s *stdio) SessionID() string                               { return "" }
func (s *stdio) Close() error                                    { return nil }

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	for {
		line, whole, err := lines.Read(s.in, nil, s.longest)
		if err != nil {
			s.drain()
			return nil, err
		}
		text := strings.TrimSpace(strings.TrimPrefix(string(line), textenc.BOM))
		if text == "" && whole {
			continue
		}
		code, problem := jsonrpc.CodeInvalidRequest, fmt.Errorf("the request is longer than %d bytes; raise the limit with --max-reply-bytes", s.longest)
		var message jsonrpc.Message
		switch {
		case !whole:
		case !json.Valid([]byte(text)):
			code, problem = jsonrpc.CodeParseError, errors.New("the line is not JSON")
		default:
			if message, problem = jsonrpc.DecodeMessage([]byte(text)); problem == nil {
				problem = s.admit(message)
			}
		}
		if problem == nil {
			return message, nil
		}
		quoted, _ := json.Marshal(problem.Error()) // a string always encodes
		if err := s.send(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%s}}`, code, quoted)); err != nil {
			return nil, err
		}
	}
}

// admit notes a request, and makes a tool call wait for the one before.
func (s *stdio) admit(message jsonrpc.Message) error {
	request, ok := message.(*jsonrpc.Request)
	if !ok || !request.IsCall() || request.Method == "subscriptions/listen" { // which stays open
		return nil
	}
	answered := make(chan struct{})
	if request.Method == "tools/call" && s.lastCall != nil {
		<-s.lastCall
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pending[request.ID] != nil {
		return errors.New("a request with this id is still under way")
	}
	if s.pending[request.ID] = answered; request.Method == "tools/call" {
		s.lastCall = answered
	}
	return nil
}

func (s *stdio) drain() {
	s.mu.Lock()
	waiting := slices.Collect(maps.Values(s.pending))
	s.mu.Unlock()
	for _, answered := range waiting {
		<-answered
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok && s.pending[response.ID] != nil {
		defer close(s.pending[response.ID])
		delete(s.pending, response.ID)
	}
	_, err = s.out.Write(append(data, '\n'))
	return err
}

func (s *stdio) send(line []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.out.Write(append(line, '\n'))
	return err
}
