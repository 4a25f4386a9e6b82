package syntax

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// Degrees of Similarity.
const (
	Related     = 0.5  // one line may be a new version of the other
	Alike       = 0.75 // it very likely is
	NearlyEqual = 0.9
)

// Only so many words of a line are compared.
const maxComparedWords = 48

// Similarity returns from 0 to 1 how much of two texts is the same: the better of what they share at their ends, and
// of the words that they share anywhere. A text that only adds to the other counts as alike.
func Similarity(a, b string) float64 {
	const endings = " ;,:(){}[]" // most lines end alike
	a, b = strings.TrimRight(a, endings), strings.TrimRight(b, endings)
	if len(a) > len(b) {
		a, b = b, a
	}
	if a == "" {
		return 0
	}
	head, tail := lines.CommonPrefix(a, b), 0
	for head+tail < len(a) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	var buffer [maxComparedWords]string
	unused, inA, inB, shared := buffer[:0], 0, 0, 0
	for word := range Words(b) {
		if len(unused) == maxComparedWords {
			break
		}
		unused, inB = append(unused, word), inB+wordWeight(word)
	}
	count := 0
	for word := range Words(a) {
		if count == maxComparedWords {
			break
		}
		count, inA = count+1, inA+wordWeight(word)
		at := slices.Index(unused, word)
		if at >= 0 {
			unused[at], shared = "", shared+wordWeight(word)
		}
	}
	score := max(float64(2*(head+tail))/float64(len(a)+len(b)), float64(2*shared)/float64(max(1, inA+inB)))
	if count >= 2 && shared == inA && leadingWord(a) == leadingWord(b) {
		return max(score, Alike)
	}
	return score
}

// wordWeight lets a long word count for more, but not for the whole line.
func wordWeight(word string) int { return min(len(word), 8) }

// Grows reports whether text has all the words of old, in their order.
func Grows(old, text string) bool {
	for word := range Words(old) {
		at := strings.Index(text, word)
		if at < 0 {
			return false
		}
		text = text[at+len(word):]
	}
	return true
}

// Substance returns from 0 to 1 how much a line says: "}" says nothing, and "return nil" little.
func Substance(text string) float64 {
	const enough = 16
	n := 0
	for at := 0; at < len(text) && n < enough; at++ {
		if isWordByte(text[at]) {
			n++
		}
	}
	return float64(n) / enough
}

// Covers reports whether text has all the words of old, in any order.
func Covers(text, old string) bool {
	have := slices.Collect(Words(text[:min(len(text), maxQuotedBytes)]))
	for word := range Words(old) {
		if !slices.Contains(have, word) {
			return false
		}
	}
	return true
}

// Uses reports whether text has name as one of its words.
func Uses(text, name string) bool {
	return strings.Contains(text, name) && slices.Contains(slices.Collect(Words(text)), name)
}
