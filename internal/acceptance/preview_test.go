package acceptance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/testtree"
)

// previewOf feeds a reply line by line, and returns the events before its end and at its end.
func previewOf(t *testing.T, tree testtree.Tree, reply string, opts editblock.Options) (early, last []editblock.Event) {
	t.Helper()
	files := tree.InMemory(t)
	preview, err := editblock.Editor{Root: apply.NewRoot(files, nil), Options: opts}.NewPreview()
	testtree.Must(t, err)
	for line := range strings.Lines(reply) {
		events, err := preview.Feed(line)
		testtree.Must(t, err)
		early = append(early, events...)
	}
	last, err = preview.Close(t.Context())
	testtree.Must(t, err)
	tree.Check(t, files)
	return early, last
}

func TestAPreviewShowsEachEditAsItEnds(t *testing.T) {
	tree := testtree.Tree{"a.txt": "one\ntwo\n", "b.txt": "x\nx\n", "key.txt": "k\n"}
	reply := testtree.Block("a.txt", "one", "draft") + "</think>\n" +
		testtree.Block("a.txt", "one", "1") + testtree.Block("a.txt", "two", "2") + testtree.Block("a.txt", "1", "one") +
		testtree.Block("b.txt", "x", "y") + testtree.Block("key.txt", "k", "") + "\nThat is all.\n"
	early, last := previewOf(t, tree, reply, editblock.Options{Plan: apply.Options{Deny: []string{"key.txt"}}})
	var got []string
	for _, e := range early {
		_, hunk, _ := strings.Cut(e.Diff, "@@\n")
		got = append(got, fmt.Sprintf("%s %s %q", e.Type, e.File, hunk))
	}
	want := []string{
		`edit a.txt "-one\n+draft\n two\n"`, `withdraw  ""`, `edit a.txt "-one\n+1\n two\n"`, `edit a.txt " 1\n-two\n+2\n"`,
		`edit a.txt "-1\n+one\n 2\n"`, `question b.txt ""`, `conflict key.txt ""`,
	}
	if !slices.Equal(got, want) || len(last) > 0 {
		t.Fatalf("got %q, and at the end %v", got, last)
	}
	if len(early[5].Question.Answers) != 3 || !strings.Contains(early[6].Feedback, "the path is denied") {
		t.Errorf("%+v", early[5:])
	}
}

func TestAPreviewHasNoLinesOfAPrivateFile(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		opts := editblock.Options{Plan: apply.Options{AllowPrivate: allowed}}
		early, last := previewOf(t, testtree.Tree{".env": "KEY=hunter2\nA=1\n"}, testtree.Block(".env", "A=1", "A=2"), opts)
		if event := slices.Concat(early, last)[0]; event.Type != editblock.EditEvent || strings.Contains(event.Diff, "hunter2") != allowed {
			t.Errorf("%+v", event)
		}
	}
}

func TestAPreviewAgreesWithTheOutcomeOfEachFixture(t *testing.T) {
	for name, f := range fixtures(t) {
		early, last := previewOf(t, f.before, f.reply, f.opts)
		count, shown := make(map[editblock.EventType]int), make(map[string]bool)
		for _, e := range slices.Concat(early, last) {
			if e.Type == editblock.WithdrawEvent {
				clear(count)
			}
			count[e.Type]++
			shown[e.File] = shown[e.File] || e.Diff != ""
		}
		report := applyTo(t, f.before.InMemory(t), f.reply, f.opts)
		isDoomed := len(report.Conflicts) > len(report.Questions)
		if isDoomed != (count[editblock.ConflictEvent] > 0) || len(report.Questions) > 0 && count[editblock.QuestionEvent] == 0 {
			t.Errorf("%s: the preview has %v, and the report says: %s", name, count, report.Summary)
		}
		for _, file := range report.Files {
			if !shown[file.Path] && report.Err() == nil {
				t.Errorf("%s: the change to %s is not shown", name, file.Path)
			}
		}
	}
}
