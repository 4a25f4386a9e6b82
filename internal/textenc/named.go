//go:build !js

package textenc

import (
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// Named returns the encoding that has a WHATWG name, and nil for no name.
func Named(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	named, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; use a WHATWG name, such as windows-1252 or shift_jis", name)
	}
	return named, nil
}
