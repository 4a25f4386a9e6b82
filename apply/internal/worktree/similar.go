package worktree

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// Similar returns up to three paths that wanted may be a mistake for.
func (t *Tree) Similar(wanted string) (best []string) {
	wanted = strings.ToLower(wanted)
	bestScore := 1
	paths, _ := t.Paths()
	for _, name := range paths {
		score := pathSimilarity(wanted, strings.ToLower(name))
		if score > bestScore {
			best, bestScore = nil, score
		}
		if score == bestScore && len(best) < 3 {
			best = append(best, name)
		}
	}
	return best
}

// pathSimilarity scores how likely it is that wanted means name; 0 is not at all.
func pathSimilarity(wanted, name string) int {
	a, b := path.Base(wanted), path.Base(name)
	if a == b {
		score, folders := 2, strings.Split(path.Dir(name), "/")
		for folder := range strings.SplitSeq(path.Dir(wanted), "/") {
			if slices.Contains(folders, folder) {
				score += 2
			}
		}
		return score
	}
	typo := len(a) > 6 && lines.OneSlip(a, b) // short names are all alike
	sameStem := stem(a) == stem(b) && stem(a) != ""
	switch {
	case path.Dir(wanted) == path.Dir(name) && (sameStem || typo):
		return 3
	case typo:
		return 1
	}
	return 0
}

func stem(base string) string { return strings.TrimSuffix(base, path.Ext(base)) }
