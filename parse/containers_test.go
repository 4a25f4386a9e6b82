package parse_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

// eventShapes has each provider's events: those before the text, one with a piece of it, and those after it.
var eventShapes = map[string]struct {
	start []string
	piece string
	end   []string
}{
	"OpenAI Chat": {
		[]string{`{"choices":[{"index":0,"delta":{"role":"assistant","content":""}}]}`},
		`{"choices":[{"index":0,"delta":{"content":%s},"finish_reason":null}]}`,
		[]string{`{"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`},
	},
	"OpenAI Responses": {
		[]string{`{"type":"response.created","response":{"object":"response","status":"in_progress"}}`},
		`{"type":"response.output_text.delta","delta":%s}`,
		[]string{`{"type":"response.completed","response":{"status":"completed"}}`},
	},
	"Anthropic": {
		[]string{
			`{"type":"message_start","message":{"type":"message","role":"assistant","content":[]}}`,
			`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
		},
		`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":%s}}` + "\n" + `{"type":"ping"}`,
		[]string{`{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_stop"}`},
	},
	"Anthropic with fallbacks": {
		[]string{`{"type":"message_start","message":{"type":"message","role":"assistant","content":[]}}`},
		`{"type":"content_block_start","content_block":{"type":"text","text":%s}}` + "\n" +
			`{"type":"content_block_start","content_block":{"type":"fallback"}}`,
		[]string{`{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_stop"}`},
	},
	"Gemini": {
		nil, `{"candidates":[{"content":{"role":"model","parts":[{"text":%s}]}}]}`,
		[]string{`{"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}`},
	},
	"Bedrock": {
		[]string{`{"messageStart":{"role":"assistant"}}`},
		`{"contentBlockDelta":{"contentBlockIndex":0,"delta":{"text":%s}}}`,
		[]string{`{"contentBlockStop":{"contentBlockIndex":0}}`, `{"messageStop":{"stopReason":"end_turn"}}`},
	},
	"Ollama chat": {
		nil, `{"model":"m","message":{"role":"assistant","content":%s},"done":false}`,
		[]string{`{"model":"m","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop"}`},
	},
	"Ollama generate": {
		nil, `{"model":"m","response":%s,"done":false}`,
		[]string{`{"model":"m","response":"","done":true,"done_reason":"stop"}`},
	},
}

// containers are what stands before, between and after the events.
var containers = map[string][3]string{
	"server-sent events": {"data: ", "\n\ndata: ", "\n\n"},
	"events with CRLF":   {"event: e\r\ndata: ", "\r\n\r\nevent: e\r\ndata: ", "\r\n\r\n"},
	"JSON Lines":         {"", "\n", "\n"},
	"an array":           {"[", ",", "]"},
	"an array in lines":  {"[\n  ", ",\n  ", "\n]\n"},
}

func TestAReplyCutIntoEventsReadsAsItsText(t *testing.T) {
	const reply = "Drei Änderungen 🙂\n\na.py\n```python\nx = 1000\n\n\ty = \"\\n\"\n```\n\n" +
		"b.go\n<<<<<<< SEARCH\nold\n=======\nnew\n>>>>>>> REPLACE\n\n" +
		"*** Begin Patch\n*** Update File: c.txt\n@@\n one\n-two\n+2\n*** End Patch\n" +
		"```diff\n--- a/d.txt\n+++ b/d.txt\n@@ -1 +1 @@\n-a\n+b\n```\n"
	want, err := parse.Reply(reply, parse.Options{})
	if err != nil || len(want.Edits) != 4 {
		t.Fatal(want, err)
	}
	for provider, shape := range eventShapes {
		for container, marks := range containers {
			for seed := range uint64(25) {
				events := append([]string{}, shape.start...)
				random := rand.New(rand.NewPCG(seed, 0))
				for rest := []rune(reply); len(rest) > 0; {
					n := min(random.IntN(2+int(seed)*3), len(rest))
					piece, _ := json.Marshal(string(rest[:n]))
					events, rest = append(events, strings.Split(fmt.Sprintf(shape.piece, piece), "\n")...), rest[n:]
				}
				text := marks[0] + strings.Join(append(events, shape.end...), marks[1]) + marks[2]
				got, err := parse.Reply(text, parse.Options{})
				if err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(arriving(t, text), want.Edits) {
					t.Fatalf("%s in %s, seed %d: %+v, %v", provider, container, seed, got, err)
				}
			}
		}
	}
}

// arriving returns the edits of a response that comes a byte at a time.
func arriving(t *testing.T, text string) (edits []edit.Edit) {
	t.Helper()
	for event, err := range parse.Events(iotest.OneByteReader(strings.NewReader(text)), parse.Options{}) {
		testtree.Must(t, err)
		if event.Withdraw {
			edits = nil
		} else if event.Edit != nil {
			edits = append(edits, *event.Edit)
		}
	}
	return edits
}
