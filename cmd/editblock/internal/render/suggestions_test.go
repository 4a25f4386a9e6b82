package render

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/testtree"
)

func TestTakingEverySuggestionGivesTheNewFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range 1 + random.IntN(6) {
			s += []string{"a\n", "b\n", "c\n", "```\n", "\n", "d\r\n"}[random.IntN(6)]
		}
		return s + []string{"", "", "", "end"}[random.IntN(4)]
	}
	whole := 0
	for range 5000 {
		file := apply.Change{Path: "f", Action: apply.Modify, Old: text(), New: text()}
		report := &editblock.Report{Status: editblock.Ready, Files: []apply.Change{file}}
		var review struct {
			Body     string
			Comments []comment
		}
		testtree.Must(t, json.Unmarshal(Review{}.JSON(report, report), &review))
		if strings.Contains(review.Body, "cannot be suggestions") {
			continue
		}
		whole++
		got := lines.Split(file.Old)
		for _, c := range slices.Backward(review.Comments) {
			fenced, first := lines.Split(c.Body), c.Line
			if c.StartLine > 0 {
				first = c.StartLine
			}
			fresh := strings.Join(fenced[1:len(fenced)-1], "")
			if strings.Contains(fresh, fenced[len(fenced)-1]) {
				t.Fatalf("the text closes its fence: %q", c.Body)
			}
			if !strings.HasSuffix(got[c.Line-1], "\n") {
				fresh = strings.TrimSuffix(fresh, "\n")
			}
			got = slices.Replace(got, first-1, c.Line, fresh)
		}
		if strings.Join(got, "") != file.New {
			t.Fatalf("%q to %q: %+v", file.Old, file.New, review.Comments)
		}
	}
	if whole < 500 {
		t.Errorf("only %d files were suggestions throughout", whole)
	}
}
