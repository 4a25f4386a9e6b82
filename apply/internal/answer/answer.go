// Package answer reads the answers that a caller gives to questions.
package answer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/editblock/editblock/edit"
)

// ErrBad is behind the error for an answer that is malformed, or fits no edit.
var ErrBad = errors.New("bad answer")

// A Set is all the answers to one reply.
type Set struct {
	// Best takes the first answer of each question that ByLine lacks.
	Best   bool
	ByLine map[int]Given
}

// Given is the answer for one reply line. One of Skip, Key and Path is set.
type Given struct {
	// Text is the answer as it was written.
	Text string
	Skip bool
	// Key counts the answers that change something, from 1.
	Key int
	// Path, Start and End place the code by hand: over the lines from Start
	// up to End, counted from 0 in the file on disk.
	Path       string
	Start, End int
}

// Bad returns the error that says why the answer cannot be taken.
func (g Given) Bad(why string) error { return fmt.Errorf("%w %q: %s", ErrBad, g.Text, why) }

// Parse reads a list of answers.
func Parse(texts []string) (set Set, err error) {
	for _, text := range texts {
		if text == edit.Best {
			set.Best = true
			continue
		}
		line, given, ok := parse(text)
		if !ok {
			return set, given.Bad("write best, LINE=KEY, LINE=skip, LINE=PATH:FIRST-LAST or LINE=PATH:N+")
		}
		if other, twice := set.ByLine[line]; twice && other != given {
			return set, given.Bad(fmt.Sprintf("the line has the answer %q too", other.Text))
		}
		if set.ByLine == nil {
			set.ByLine = make(map[int]Given)
		}
		set.ByLine[line] = given
	}
	return set, nil
}

func parse(text string) (line int, given Given, ok bool) {
	given.Text = text
	before, key, _ := strings.Cut(text, "=")
	line, colon := number(before), strings.LastIndexByte(key, ':')
	switch {
	case line < 0:
	case key == edit.Skip:
		given.Skip, ok = true, true
	case colon > 0:
		given.Path = key[:colon]
		given.Start, given.End = parseLines(key[colon+1:])
		ok = given.Start >= 0
	default:
		given.Key = number(key)
		ok = given.Key > 0
	}
	return line, given, ok
}

// parseLines reads "FIRST-LAST", "N" or "N+". For anything else, start is negative.
func parseLines(text string) (start, end int) {
	if after, ok := strings.CutSuffix(text, "+"); ok {
		return number(after), number(after)
	}
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	if number(last) < number(first) {
		return -1, -1
	}
	return number(first) - 1, number(last)
}

// number returns -1 for anything but digits.
func number(text string) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}
