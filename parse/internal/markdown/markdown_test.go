package markdown

import (
	"slices"
	"testing"
)

func TestReadGivesEachParagraphItsStructure(t *testing.T) {
	got := Read("## Step 1\nEdit __init__.py and\n`` a`b ``:\n\n1. one\n\n> - two\n\n---\n")
	want := []Paragraph{
		{Text: "Step 1", Level: 2},
		{Text: "Edit __init__.py and\n`a'b`:", Index: 1},
		{Text: "one", InList: true, Index: 2},
		{Text: "two", InList: true, InQuote: true, Index: 3},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
