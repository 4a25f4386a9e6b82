package transcript

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/editblock/editblock/internal/filekind"
)

// An object is large, and a nested value is scanned once for each level, so
// JSON far beyond any real response would cost gigabytes or minutes.
const (
	deepest     = 24
	mostObjects = 200_000
)

var errUnwieldy = fmt.Errorf("it nests more than %d deep, or has more than %d objects and list members", deepest, mostObjects)

func (o *object) decode(data []byte) error {
	if unwieldy(data) {
		return errUnwieldy
	}
	return lenient(json.Unmarshal(data, o))
}

func (o *object) decodeNext(decoder *json.Decoder) error {
	var data json.RawMessage
	if err := decoder.Decode(&data); err != nil {
		return err
	}
	return o.decode(data)
}

func lenient(err error) error {
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

// opaque are members that may rightly be deep or long, and never become objects.
const opaque = " input args arguments tools schema logprobs logprobsResult prompt_logprobs token_ids prompt_token_ids context toolUseResult "

func unwieldy(data []byte) bool {
	var word []byte
	var inList [deepest + 1]bool
	depth, skipped, objects := 0, 0, 0
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			start := i + 1
			for i = start; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			word = data[start:min(i, len(data))]
		case (c == '{' || c == '[') && (skipped > 0 || len(word) < 20 && !inList[depth] && filekind.In(opaque, string(word))):
			skipped++
		case c == '{' || c == '[':
			if depth, objects = depth+1, objects+1; depth > deepest {
				return true
			}
			inList[depth] = c == '['
		case (c == '}' || c == ']') && skipped > 0:
			skipped--
		case c == '}' || c == ']':
			depth = max(depth-1, 0)
		case c == ',' && skipped == 0 && inList[depth]:
			objects++
		}
	}
	return objects > mostObjects
}
