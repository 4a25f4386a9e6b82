package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The bounds of one root's history. The newest step stays whatever its size.
const (
	MaxSteps = 100
	MaxBytes = 256 << 20
	MaxAge   = 30 * 24 * time.Hour
)

// undoneMark is the number of a part that marks its step as gone, however much of it is still there.
const undoneMark = 0

// A part is one commit of a step. Its file's name says all that trimming needs.
type part struct {
	step, number  int
	seconds, size int64
}

func (p part) name() string {
	return fmt.Sprintf("%d-%d-%d-%d.undo", p.step, p.number, p.seconds, p.size)
}

func parseParts(names []string) (parts []part) {
	for _, name := range names {
		name, ok := strings.CutSuffix(name, ".undo")
		var numbers []int64
		for field := range strings.SplitSeq(name, "-") {
			n, err := strconv.ParseInt(field, 10, 64)
			numbers, ok = append(numbers, n), ok && err == nil
		}
		if ok && len(numbers) == 4 {
			parts = append(parts, part{int(numbers[0]), int(numbers[1]), numbers[2], numbers[3]})
		}
	}
	slices.SortFunc(parts, compareParts)
	return parts
}

func compareParts(a, b part) int {
	return cmp.Or(cmp.Compare(a.step, b.step), cmp.Compare(a.number, b.number))
}

func (s *Store) nextStep() int {
	if len(s.parts) == 0 {
		return 1
	}
	return s.parts[len(s.parts)-1].step + 1
}

// steps groups the parts, newest step first.
func (s *Store) steps() (steps [][]part) {
	for end := len(s.parts); end > 0; {
		start := end - 1
		for start > 0 && s.parts[start-1].step == s.parts[start].step {
			start--
		}
		steps, end = append(steps, s.parts[start:end]), start
	}
	return steps
}

func undone(step []part) bool { return step[0].number == undoneMark }

// keep is the commit point: it turns the journal into a part of the history.
// With hasDraft, the draft says the same more briefly, and then takes its place.
func (s *Store) keep(p part, hasDraft, noSync bool) error {
	if err := s.fs.Rename(s.path(journalName), s.path(p.name())); err != nil {
		return err
	}
	at, _ := slices.BinarySearchFunc(s.parts, p, compareParts)
	s.parts = slices.Insert(s.parts, at, p)
	// If this flush fails and the power does too, the commit is rolled back, but still whole.
	flushed := noSync || flushFolder(s.fs, s.dir) == nil
	if flushed && hasDraft {
		_ = s.fs.Rename(s.path(draftName), s.path(p.name())) // either serves for an undo
	}
	if flushed && p.number <= 1 { // once for each step
		s.Trim(time.Now(), noSync)
	}
	return nil
}

// Trim removes the steps that are undone or past the bounds, and reports whether any is left.
func (s *Store) Trim(now time.Time, noSync bool) bool {
	var kept []part
	count, size := 0, int64(0)
	for _, step := range s.steps() {
		if !undone(step) {
			count++
			for _, p := range step {
				size += p.size
			}
		}
		made := time.Unix(step[len(step)-1].seconds, 0)
		bound := passedBound(now.Sub(made), count, size)
		if !undone(step) && bound == "" {
			kept = append(kept, step...)
			continue
		}
		left := s.discard(step, noSync)
		// Once the history is full, each step pushes one out, and that is no news.
		if !undone(step) && count <= MaxSteps && (len(left) == 0 || undone(left)) {
			s.dropped = append(s.dropped, Drop{made, bound})
		}
		kept = append(kept, left...)
	}
	slices.SortFunc(kept, compareParts)
	s.parts = kept
	return len(kept) > 0
}

// passedBound names the bound that a step is past, or is "". count and size include the newer steps.
func passedBound(age time.Duration, count int, size int64) string {
	switch {
	case age > MaxAge:
		return fmt.Sprint(int(MaxAge.Hours()/24), " days")
	case count > MaxSteps:
		return fmt.Sprint(MaxSteps, " steps")
	case count > 1 && size > MaxBytes:
		return fmt.Sprint(MaxBytes>>20, " MiB")
	}
	return ""
}

// A Drop is a step that can no longer be undone, since it was past a bound, such as "30 days".
type Drop struct {
	Time  time.Time
	Bound string
}

// TakeDropped returns, once, the steps that Trim has dropped, newest first.
func (s *Store) TakeDropped() (dropped []Drop) {
	dropped, s.dropped = s.dropped, nil
	return dropped
}

// discard removes a step so that half of it never passes for the whole. It returns what is left.
func (s *Store) discard(step []part, noSync bool) []part {
	step = slices.Clone(step)
	if len(step) > 1 && !undone(step) {
		mark := step[0]
		mark.number = undoneMark
		if s.fs.Rename(s.path(step[0].name()), s.path(mark.name())) != nil {
			return step
		}
		step[0] = mark
	}
	for i, p := range slices.Backward(step) {
		// The mark goes last, and only when the removal of the other parts is on disk.
		mustFlush := i == 0 && len(step) > 1 && !noSync
		if mustFlush && flushFolder(s.fs, s.dir) != nil || s.fs.Remove(s.path(p.name())) != nil {
			return step[:i+1]
		}
	}
	return nil
}
