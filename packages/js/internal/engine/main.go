//go:build js && wasm

// Command engine is the WebAssembly program of the npm package. It hands the
// host one function, which src/engine.ts calls with the name of an operation.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"github.com/editblock/editblock/parse/transcript"
)

// A task is one call of the host. Long texts come beside the request, since JSON is slow to decode here.
type task struct {
	operation string
	// request is JSON.
	request []byte
	// text is a reply, or a chunk of one.
	text string
	// files is a function that reads files, or an array in which each path is followed by its text.
	files js.Value
	// answer is given JSON, or else null, a message, and whether the arguments are to blame.
	answer js.Value
}

// idle reaches the main goroutine while it has no task. Growing a stack is slow
// in WebAssembly, and that one's has grown already.
var idle = make(chan task)

func main() {
	// A collection stops the host's only thread, so memory is traded for fewer of them.
	debug.SetGCPercent(200)
	js.Global().Call("ready", js.FuncOf(call))
	for t := range idle {
		t.run()
	}
}

// call starts a task and returns, since only a goroutine of its own can wait for a reader.
func call(_ js.Value, args []js.Value) any {
	t := task{args[0].String(), []byte(args[1].String()), args[2].String(), args[3], args[4]}
	select {
	case idle <- t:
	default:
		go t.run()
	}
	return nil
}

func (t task) run() {
	data, err := t.perform()
	if err != nil {
		// The engine has no disk, so but for a provider's error the arguments are to blame.
		_, fromProvider := errors.AsType[*transcript.APIError](err)
		t.answer.Invoke(js.Null(), err.Error(), !fromProvider)
		return
	}
	t.answer.Invoke(string(data))
}

func (t task) perform() (json.RawMessage, error) {
	switch t.operation {
	case "apply":
		return t.apply()
	case "parse":
		return t.parse()
	case "prompt":
		return t.prompt()
	case "tools":
		return t.tools()
	case "open", "preview":
		return t.openStream()
	case "feed", "close":
		return t.continueStream()
	}
	return nil, fmt.Errorf("unknown operation %q", t.operation)
}
