package markdown

import (
	"testing"

	"github.com/editblock/editblock/formats"
)

func TestLinesOfMarkdown(t *testing.T) {
	for line, want := range map[string]Line{
		"plain text":        {Text: "plain text"},
		"**a.py**":          {Text: "**a.py**"},
		"1.5 times":         {Text: "1.5 times"},
		"#include <a.h>":    {Text: "#include <a.h>"},
		"```a``` is code":   {Text: "```a``` is code"},
		"> 12) - item ":     {Offset: 8, Text: "item"},
		"- ":                {},
		"## a.py ##":        {Offset: 3, Text: "a.py", Level: 2},
		"# C#":              {Offset: 2, Text: "C#", Level: 1},
		"> ~~~~ go title=a": {Offset: 2, Fence: formats.Fence{Char: '~', Length: 4}, Info: "go title=a"},
		"* ```":             {Offset: 2, Fence: formats.Fence{Char: '`', Length: 3}},
	} {
		if got := Classify(line); got != want {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
}
