package acceptance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/testtree"
)

func TestADroppedStepIsSaid(t *testing.T) {
	// A part's name has its time and its size.
	part := func(step int, age time.Duration, size int) string {
		return fmt.Sprintf("%d-1-%d-%d.undo", step, time.Now().Add(-age).Unix(), size)
	}
	full := testtree.Tree{}
	for step := range 100 {
		full[part(step+1, 0, 1)] = ""
	}
	for want, history := range map[string]testtree.Tree{
		"": full, // each step pushes one out from then on
		", and 1 older step, can no longer be undone: the history keeps 256 MiB": {part(1, 0, 1): "", part(2, 0, 598<<20): ""},
		" can no longer be undone: the history keeps 30 days":                    {part(1, 31*24*time.Hour, 1): ""},
	} {
		root := apply.NewRoot(testtree.Tree{"a.txt": "old\n"}.InMemory(t), history.InMemory(t))
		report, err := editblock.Editor{Root: root}.Apply(t.Context(), testtree.Block("a.txt", "old", "new"))
		testtree.Must(t, err)
		if said := strings.Join(report.Advisories, "\n"); !strings.HasSuffix(said, want) || want == "" && said != "" {
			t.Errorf("got %q, want %q", said, want)
		}
	}
}
