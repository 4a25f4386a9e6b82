package textenc

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// Named returns the encoding that has a WHATWG name, and nil for no name. Here it knows only
// those of one byte, since the tables of the others would make the program a tenth larger.
func Named(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	wanted := strings.ToLower(name)
	if slices.Contains([]string{"latin1", "iso-8859-1"}, wanted) {
		wanted = "windows-1252" // as WHATWG has it
	}
	for _, named := range charmap.All {
		if strings.ReplaceAll(strings.ToLower(fmt.Sprint(named)), " ", "-") == wanted {
			return named, nil
		}
	}
	return nil, fmt.Errorf("unknown encoding %q; WebAssembly has only those of one byte, such as windows-1252", name)
}
