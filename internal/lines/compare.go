package lines

import "strings"

// CommonPrefix returns how many bytes a and b share at their start.
func CommonPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// OneSlip reports whether a and b differ in no more than two neighbouring bytes.
func OneSlip(a, b string) bool {
	head, tail := CommonPrefix(a, b), 0
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return max(len(a), len(b))-head-tail <= 2
}

// Squeeze joins texts and drops all their white space.
func Squeeze(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, "")), "")
}
