// Package judge decides what becomes of shown code: it is sure, a question, or refused.
//
// Its rules are a list of named invariants. Each weighs one candidate, and none makes any.
package judge

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"

	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/internal/lines"
)

// A Case is shown code, with what the rest of the reply and the options say about it.
type Case struct {
	*reading.Code
	// Headed says that the structure of the reply ties the code to its file.
	Headed bool
	// Alone says that only one file may be meant.
	Alone bool
	// Superseded says that the next fence is given in the place of this one.
	Superseded bool
	// TrustWhole says that whole files were asked for, and TrustRemarks that nothing is left out, whatever it looks like.
	TrustWhole, TrustRemarks bool
	// Moved reports whether the reply writes a line of a file to another.
	Moved func(f *reading.File, line string) bool
}

// A Severity says what a flaw means for a candidate.
type Severity uint8

// The severities.
const (
	fine     Severity = iota
	check             // it needs an answer, and is no less likely for that
	doubt             // it is still a rival to a flawless one
	remote            // it is still a rival, and is offered after the others
	unlikely          // it is no rival, and is offered last
	wrong             // it is not offered
)

// An Invariant is a rule that holds for all that is written unasked.
type Invariant struct {
	Name  string
	Weigh func(*Case, *reading.Candidate) Severity
}

// Invariants are in the order in which a question names them.
var Invariants = []Invariant{
	{"meant", meant},
	{"file", oneFile},
	{"note", noNote},
	{"remark", noRemark},
	{"whole", showsAll},
	{"addition", onlyAdds},
	{"loss", lossExplained},
	{"use", nothingDangles},
	{"removal", removalShown},
	{"overwrite", keepsOwnWork},
	{"scope", inScope},
	{"position", atPosition},
	{"place", pinned},
	{"nesting", nests},
	{"twice", nothingTwice},
	{"reach", reachable},
}

// A Decision is what becomes of the code.
type Decision struct {
	// Answers are the sensible results, likeliest first. With none, the code is refused.
	Answers []*reading.Candidate
	// Rule names the invariant that is in doubt. It is "" if the one answer is sure, or if there was no candidate.
	Rule string
	// Faint says that even the first answer is unlikely.
	Faint bool
}

const maxAnswers = 4

// A verdict is how a candidate has fared.
type verdict struct {
	candidate *reading.Candidate
	worst     Severity
	// rule is the first invariant that found the worst flaw, and doubts counts those that found more than a check.
	rule   string
	doubts int
}

// Decide weighs the candidates. Code is sure if one result is flawless, and no other is its rival.
func Decide(c *Case, tiers iter.Seq[[]*reading.Candidate]) Decision {
	var verdicts []verdict
	seed, byResult := maphash.MakeSeed(), make(map[uint64]int)
	for tier := range tiers {
		for _, candidate := range tier {
			v, key := c.weigh(candidate), resultKey(seed, candidate)
			if n, seen := byResult[key]; !seen {
				byResult[key], verdicts = len(verdicts), append(verdicts, v)
			} else if v.worst < verdicts[n].worst {
				verdicts[n] = v
			}
		}
		if slices.ContainsFunc(verdicts, func(v verdict) bool { return v.worst == fine }) {
			break
		}
	}
	return decisionOf(verdicts)
}

func (c *Case) weigh(candidate *reading.Candidate) verdict {
	v := verdict{candidate: candidate}
	for _, invariant := range Invariants {
		severity := invariant.Weigh(c, candidate)
		if severity > v.worst {
			v.worst, v.rule = severity, invariant.Name
		}
		if severity > check {
			v.doubts++
		}
		if severity == wrong {
			break
		}
	}
	return v
}

// resultKey is the same for candidates that leave the same lines in the same file, blank ones aside.
func resultKey(seed maphash.Seed, c *reading.Candidate) uint64 {
	key := maphash.String(seed, c.File.Path)
	for _, line := range c.Text() {
		if line = lines.TrimRight(line); line != "" {
			key = key*31 + maphash.String(seed, line)
		}
	}
	return key
}

func decisionOf(verdicts []verdict) (d Decision) {
	slices.SortStableFunc(verdicts, func(a, b verdict) int {
		return cmp.Or(cmp.Compare(max(a.worst, check), max(b.worst, check)), cmp.Compare(a.doubts, b.doubts))
	})
	rivals := 0
	for _, v := range verdicts {
		if v.worst <= remote {
			rivals++
			d.Rule = cmp.Or(d.Rule, v.rule)
		}
		isWorthOffering := v.worst <= remote || v.worst == unlikely && (rivals == 0 || v.doubts == 1 && v.candidate.Kind == reading.Part && !v.candidate.Behind)
		if isWorthOffering && len(d.Answers) < maxAnswers {
			d.Answers = append(d.Answers, v.candidate)
		}
	}
	switch {
	case len(verdicts) == 0:
	case rivals == 0:
		d.Rule, d.Faint = verdicts[0].rule, true
	case d.Rule != "":
	case rivals == 1:
		d.Answers = d.Answers[:1]
	case d.Answers[0].File != d.Answers[1].File:
		d.Rule = "file"
	default:
		d.Rule = "place"
	}
	return d
}

// when returns a severity if a flaw is there.
func when(flawed bool, s Severity) Severity {
	if flawed {
		return s
	}
	return fine
}
