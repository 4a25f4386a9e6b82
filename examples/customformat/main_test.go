package main

import (
	"errors"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

func TestMain(m *testing.M) { testtree.Main(m) }

func TestItMixesWithTheBuiltInFormats(t *testing.T) {
	dir := testtree.Tree{"a.txt": "one\n"}.OnDisk(t)
	if _, err := editblock.Apply(t.Context(), dir, "RENAME a.txt\n", options); !errors.Is(err, edit.MalformedEdit) {
		t.Error(err)
	}
	_, err := editblock.Apply(t.Context(), dir, "RENAME a.txt TO b.txt\n\n<<<<<<< SEARCH\none\n=======\nRENAME x TO y\n>>>>>>> REPLACE\n", options)
	testtree.Must(t, err)
	testtree.Tree{"b.txt": "RENAME x TO y\n"}.Check(t, testtree.Dir(dir))
}
