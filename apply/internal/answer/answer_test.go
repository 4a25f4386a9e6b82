package answer

import (
	"errors"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Given{
		"7=2":           {Key: 2},
		"7=skip":        {Skip: true},
		"7=a.py:3-5":    {Path: "a.py", Start: 2, End: 5},
		"7=a.py:3":      {Path: "a.py", Start: 2, End: 3},
		"7=a=b:c.py:0+": {Path: "a=b:c.py"},
		"7=a.py:4+":     {Path: "a.py", Start: 4, End: 4},
	} {
		want.Text = text
		if set, err := Parse([]string{text}); err != nil || set.ByLine[7] != want || set.Best {
			t.Errorf("%s: got %+v and %v, want %+v", text, set, err, want)
		}
	}
}

func TestMalformedAnswers(t *testing.T) {
	for _, texts := range [][]string{
		{""}, {"7"}, {"7="}, {"7=0"}, {"-7=1"}, {"x=1"}, {"7=yes"}, {"7=a.py:5-3"}, {"7=a.py:0-3"}, {"7=a.py:"},
		{"7=:3-4"}, {"7=a.py:+"}, {"7=1", "7=2"}, {"7=99999999999999999999"},
	} {
		if _, err := Parse(texts); !errors.Is(err, ErrBad) {
			t.Errorf("%q: got %v", texts, err)
		}
	}
}
