package apply

import (
	"slices"

	"github.com/editblock/editblock/edit"
)

// withhold skips every edit that has to do with a refused file, and reports
// whether the others are worth planning again.
func (p *planner) withhold() bool {
	refused := make(map[string]bool)
	key := func(e *edit.Edit, name string) string {
		if f, err := p.find(p.pathOf(e, name)); err == nil {
			return f.path
		}
		return name
	}
	for _, c := range p.plan.Conflicts {
		// What is missing from the reply could belong to any file.
		if c.Edit < 0 || c.Kind == edit.TruncatedReply || c.Kind == edit.LimitExceeded && c.File == "" {
			return false
		}
		refused[key(&p.edits[c.Edit], p.edits[c.Edit].Path)] = true
	}
	for grew := true; grew; {
		grew = false
		for i := range p.edits {
			e := &p.edits[i]
			if from := key(e, e.Path); !p.skip[i] && (refused[from] || e.NewPath != "" && refused[key(e, e.NewPath)]) {
				if p.skip[i], refused[from] = true, true; e.NewPath != "" {
					refused[key(e, e.NewPath)], grew = true, true
				}
			}
		}
	}
	return slices.Contains(p.skip, false)
}
