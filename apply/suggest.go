package apply

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
)

// mostNames bounds the walk for a likely path.
const mostNames = 20_000

const notSearched = " node_modules __pycache__ .venv venv .tox .cache "

// suggestPath adds the likely path for a file that does not exist.
func (p *planner) suggestPath(r *refusal, f *file) {
	if f.last >= 0 {
		by := &p.edits[f.last]
		if r.hint = fmt.Sprintf("the edit at reply line %d deleted it", by.ReplyLine); by.NewPath != "" {
			r.hint = fmt.Sprintf("the edit at reply line %d moved it; use %s", by.ReplyLine, by.NewPath)
		}
		return
	}
	if p.names == nil {
		p.names = p.walk()
	}
	var best []string
	bestScore := 0
	for _, name := range p.names {
		score := kinship(strings.ToLower(f.path), strings.ToLower(name))
		if score > bestScore {
			best, bestScore = nil, score
		}
		if score == bestScore && score > 0 && len(best) < 3 {
			best = append(best, name)
		}
	}
	if len(best) > 0 {
		r.hint = "did you mean " + strings.Join(best, " or ") + "?"
	}
}

// walk lists the root's files, shallow ones first.
func (p *planner) walk() []string {
	names, folders := []string{}, []string{"."}
	for seen := 0; len(folders) > 0 && seen < mostNames; folders = folders[1:] {
		list, _ := p.list(folders[0]) // a folder that cannot be read suggests nothing
		seen += len(list)
		for _, name := range list {
			if base, isDir := strings.CutSuffix(name, "/"); !isDir {
				names = append(names, path.Join(folders[0], name))
			} else if !filekind.In(notSearched, base) {
				folders = append(folders, path.Join(folders[0], base))
			}
		}
	}
	return names
}

// kinship scores how likely it is that name was meant by wanted; 0 is not at all.
func kinship(wanted, name string) int {
	if a, b := path.Base(wanted), path.Base(name); a != b {
		stem := func(base string) string { return strings.TrimSuffix(base, path.Ext(base)) }
		slip := len(a) > 6 && lines.OneSlip(a, b) // short names are all alike
		switch sameFolder := path.Dir(wanted) == path.Dir(name); {
		case sameFolder && (stem(a) == stem(b) && stem(a) != "" || slip):
			return 3
		case slip:
			return 1
		}
		return 0
	}
	score, folders := 2, strings.Split(path.Dir(name), "/")
	for folder := range strings.SplitSeq(path.Dir(wanted), "/") {
		if slices.Contains(folders, folder) {
			score += 2
		}
	}
	return score
}
