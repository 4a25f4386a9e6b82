package main

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
)

func TestADoomedReplyIsNotReadToItsEnd(t *testing.T) {
	start := testtree.Block("a.txt", "one", "draft") + "</think>\n" + testtree.Block("a.txt", "one", "1") + testtree.Block("a.txt", "nine", "9")
	reply := io.MultiReader(strings.NewReader(start), iotest.ErrReader(errors.New("read too far")))
	var out strings.Builder
	err := preview(t.Context(), apply.NewRoot(testtree.Tree{"a.txt": "one\n"}.InMemory(t), nil), reply, &out)
	_, standing, _ := strings.Cut(out.String(), "withdraw")
	if !errors.Is(err, edit.FindNotFound) || !strings.Contains(standing, `-one\n+1\n`) {
		t.Errorf("%v, after\n%s", err, &out)
	}
}
