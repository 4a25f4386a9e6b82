package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
)

func TestMain(m *testing.M) { testtree.Main(m) }

func TestFeedbackMendsTheSecondTry(t *testing.T) {
	// This stand-in for a model misquotes the file until it is shown the real line.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var c chat
		if err := json.NewDecoder(r.Body).Decode(&c); err != nil {
			t.Error(err)
			return
		}
		old := "const limit = 1"
		if len(c.Messages) == 4 && strings.Contains(c.Messages[2].Content, old) && strings.Contains(c.Messages[3].Content, "3 | const limit = 10") {
			old += "0"
		}
		fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"content": %q}}]}`, "a.go\n<<<<<<< SEARCH\n"+old+"\n=======\nconst limit = 20\n>>>>>>> REPLACE\n")
	}))
	defer server.Close()

	dir := testtree.Tree{"a.go": "package a\n\nconst limit = 10\n"}.OnDisk(t)
	_, err := change(t.Context(), server.URL, "stand-in", dir, "Double the limit.")
	testtree.Must(t, err)
	testtree.Tree{"a.go": "package a\n\nconst limit = 20\n"}.Check(t, testtree.Dir(dir))
}
