package toolset_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/toolset"
)

const basket = `#!ek9
defines module shop

  defines class

    Basket
      items as List of String: List()

      count()
        <- rtn as Integer: length items

      add()
        -> item as String
        items += item

      default Basket()

      default operator ?

    Shelf
      name <- "top"
`

var start = testtree.Tree{
	"a.txt": "one\ntwo two\naaa\n", "sub/b.bin": "\x00", "locked.txt": "x\n", "shop.ek9": basket,
	"a.go": "package a\n\nfunc f() {\n\tg()\n}\n", "a.json": "[\n1,\n2,\n3\n]\n", "a.yaml": "a:\n  b: 1\n  c: 2\nd: 3\n",
}

// lockedFs denies one file to everybody, as no mode can for the superuser.
type lockedFs struct{ afero.Fs }

func (l lockedFs) Open(name string) (afero.File, error) { return l.OpenFile(name, 0, 0) }

func (l lockedFs) OpenFile(name string, flag int, mode fs.FileMode) (afero.File, error) {
	if name == "locked.txt" || strings.HasPrefix(name, "sub/.") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.Fs.OpenFile(name, flag, mode)
}

// call runs one tool, and checks that only the given files change.
func call(t *testing.T, opts editblock.Options, name, arguments string, changed testtree.Tree) toolset.Answer {
	t.Helper()
	files := start.InMemory(t)
	tools, err := toolset.New(editblock.Editor{Root: apply.NewRoot(lockedFs{files}, nil), Options: opts}, name)
	testtree.Must(t, err)
	answer, want := tools[0].Call(t.Context(), json.RawMessage(arguments)), maps.Clone(start)
	maps.Copy(want, changed)
	want.Check(t, files)
	return answer
}

func TestAnswers(t *testing.T) {
	const replace = "replace_text_in_text_file"
	a := func(text string) testtree.Tree { return testtree.Tree{"a.txt": text} }
	for _, c := range []struct {
		tool, arguments, answer string
		changed                 testtree.Tree
	}{
		{"view", `{"path": "a.txt"}`, `{"content":"1\tone\n2\ttwo two\n3\taaa"}`, nil},
		{"view", `{"path": "a.txt", "view_range": [2, -1]}`, `{"content":"2\ttwo two\n3\taaa"}`, nil},
		{"view", `{"path": "a.txt", "view_range": [4, 5]}`, `{"content":"view_range [4, 5] does not fit a.txt, which has 3 lines","is_error":true}`, nil},
		{"view", `{"path": "sub"}`, `{"content":"b.bin"}`, nil},
		{"view", `{"path": 1}`, `{"content":"the argument path must be a string","is_error":true}`, nil},
		{"str_replace", `{"path": "./a.txt", "old_str": "one", "new_str": "$1"}`, `{"content":"edited ./a.txt"}`, a("$1\ntwo two\naaa\n")},
		{"str_replace", `{"path": "a.txt", "old_str": "two  two", "new_str": ""}`, `{"content":"old_str not found","is_error":true}`, nil},
		{"str_replace", `{"path": "a.txt", "old_str": "aa", "new_str": ""}`, `{"content":"old_str is not unique","is_error":true}`, nil},
		{"str_replace", `{"path": "a.txt", "old_str": "one"}`, `{"content":"the required argument new_str is missing","is_error":true}`, nil},
		{"str_replace", `{"path"`, `{"content":"the arguments must be one complete JSON object","is_error":true}`, nil},
		{"edit", `{"file_path": "a.txt", "old_string": "two", "new_string": "2"}`, `{"content":"edited a.txt: replaced 1 of 2 occurrences"}`, a("one\n2 two\naaa\n")},
		{"SearchAndReplaceTool", `{"file_path": "a.txt", "old_string": "two", "new_string": "2", "replace_all": true}`, `{"content":"edited a.txt: replaced 2 of 2 occurrences"}`, a("one\n2 2\naaa\n")},
		{"edit_file", `{"file_path": "a.txt", "old_string": "o", "new_string": ""}`, `{"content":"edited a.txt: replaced 3 of 3 occurrences"}`, a("ne\ntw tw\naaa\n")},
		{"search_replace", `{"file_path": "a.txt", "old_string": "six", "new_string": ""}`, `{"content":"old_string not found in a.txt","is_error":true}`, nil},
		{"read_text_file", `{"file_path": "a.txt"}`, `{"file_path":"a.txt","content":"one\ntwo two\naaa\n"}`, nil},
		{"create_text_file", `{"file_path": "n/e.txt", "content": ""}`, `{"message":"File 'n/e.txt' created successfully."}`, testtree.Tree{"n/e.txt": ""}},
		{replace, `{"file_path": "a.txt", "search": "two", "replace_with": ""}`, `{"file_path":"a.txt","new_content":"one\n \naaa\n"}`, a("one\n \naaa\n")},
		{replace, `{"file_path": "a.txt", "search_text": "a", "replacement_text": "<"}`, `{"file_path":"a.txt","new_content":"one\ntwo two\n<<<\n"}`, a("one\ntwo two\n<<<\n")},
		{"read_text_file", `{}`, `{"error":"The required file_path was not specified"}`, nil},
		{"create_text_file", `{"file_path": "n"}`, `{"error":"The required content was not specified"}`, nil},
		{replace, `{"file_path": "a.txt", "replace_with": ""}`, `{"error":"The required search_text was not specified"}`, nil},
		{replace, `{"file_path": "a.txt", "search": "a"}`, `{"error":"The required replacement_text was not specified"}`, nil},
		{"read_text_file", `{"file_path": "../x"}`, `{"error":"Access to the specified path '../x' is not allowed."}`, nil},
		{"create_text_file", `{"file_path": "../x", "content": ""}`, `{"error":"Access to the specified path '../x' is not allowed."}`, nil},
		{replace, `{"file_path": "../x", "search": "a", "replace_with": ""}`, `{"error":"The specified path '../x' is not allowed."}`, nil},
		{"read_text_file", `{"file_path": "none"}`, `{"error":"The specified file 'none' does not exist."}`, nil},
		{replace, `{"file_path": "sub/b.bin", "search": "a", "replace_with": ""}`, `{"error":"The specified file 'sub/b.bin' is not a text-based file."}`, nil},
		{"create_text_file", `{"file_path": "a.txt", "content": "one\ntwo two\naaa\n"}`, `{"error":"The file 'a.txt' already exists."}`, nil},
		{"read_text_file", `{"file_path": "locked.txt"}`, `{"error":"An error occurred while reading the file: Permission denied"}`, nil},
		{"read_text_file", `{"file_path": "sub"}`, `{"error":"An error occurred while reading the file: Is a directory"}`, nil},
		{"create_text_file", `{"file_path": "sub/x", "content": ""}`, `{"error":"An error occurred while creating the file: Permission denied"}`, nil},
		{replace, `{"file_path": "locked.txt", "search": "x", "replace_with": ""}`, `{"error":"An error occurred while modifying the file: Permission denied"}`, nil},
		{replace, `{"file_path": "a.txt", "search": "six", "replace_with": ""}`, `{"error":"An error occurred while modifying the file: Unable to find search text in the file"}`, nil},
	} {
		answer := call(t, editblock.Options{}, c.tool, c.arguments, c.changed)
		if string(answer.JSON) != c.answer || answer.IsError != strings.Contains(c.answer, `error":`) {
			t.Errorf("%s %s:\n got %s\nwant %s", c.tool, c.arguments, answer.JSON, c.answer)
		}
	}
}

func TestReports(t *testing.T) {
	const batch, nothing = "ek9_edit_file", `"summary":"Nothing to apply: shop.ek9 already has what the edits would write"`
	find := func(name, old, fresh, more string) string {
		return fmt.Sprintf(`{"path": %q, "edits": [{"mode": "find-replace", "find": %q, "replace": %q}]%s}`, name, old, fresh, more)
	}
	shop := func(old, fresh string) testtree.Tree {
		return testtree.Tree{"shop.ek9": strings.Replace(basket, old, fresh, 1)}
	}
	for _, c := range []struct {
		tool, arguments string
		changed         testtree.Tree
		holds           []string
	}{
		{batch, find("shop.ek9", "Shelf", "Shelf", ""), nil, []string{
			`"status":"unchanged","written":false`, nothing, `"edits":[]`, `"fileCount":0,"lineCount":0`,
			`"corrected":["edits[0]: its find and replace are the same text, so it changes nothing - nothing is written for it"]`,
		}},
		{batch, find("shop.ek9", "length items", "1 + length items", `, "dryRun": true`), nil, []string{
			`"status":"ready"`, `"summary":"Would apply 1 edit (1 line affected)"`, `"type":"replace"`, `"startLine":10,"endLine":10`,
			`"before":"        <- rtn as Integer: length items"`, `"advisories":["ek9-compiler-not-configured"]`,
			`"risk":{"fileCount":1,"lineCount":1,"touchesTests":false,"touchesPublicApi":false,"crossesModuleBoundary":false,"estimatedSeverity":"trivial"}`,
		}},
		{batch, find("shop.ek9", "      count()\n", "      default operator ?\n\n      count()\n", ""), nil, []string{
			`"status":"unchanged"`, nothing,
			`"corrected":["edits[0]: 'default operator ?' left out - Basket already has 'default operator ?' (line 18); it was all the edit added, so nothing is written for it"],"repairs":[{"edit":0,"kind":"duplicate"}]`,
		}},
		{batch, find("shop.ek9", "default operator ?", "default operator ?\n      default operator ?", ""), nil, []string{nothing, "(line 18); it was all"}},
		{batch, `{"path": "shop.ek9", "edits": [{"startLine": 16, "endLine": 16, "replace": "default Basket()\ndefault operator ?\ndefault operator $"}]}`,
			shop("Basket()\n", "Basket()\n      default operator $\n"), []string{`'default operator ?' (line 18)"`}},
		{batch, find("shop.ek9", `"top"`, "\"top\"\n      default operator ?", ""), shop("\"top\"\n", "\"top\"\n      default operator ?\n"), []string{`"corrected":[]`}},
		{"batch_edit", find("a.txt", "one", "1", ""), testtree.Tree{"a.txt": "1\ntwo two\naaa\n"}, []string{
			fmt.Sprintf(`"contentHash":"%x","workspaceHash":"`, sha256.Sum256([]byte("1\ntwo two\naaa\n"))), `"advisories":["non-ek9-file-not-compile-checked"]`,
		}},
		{batch, find("a.txt", "two  two", "x", ""), nil, []string{`"kind":"find-not-found"`, "only whitespace differs"}},
		{batch, find("a.txt", "one", "1", `, "expectedContentHash": "00"`), nil, []string{`"kind":"stale-content"`}},
		{batch, find("a.go", "g()", "g(", ""), nil, []string{`"status":"would-fail"`, `"wouldBeDiagnostics":[{"file":"a.go"`}},
		{batch, `{"files": [` + find("a.txt", "one", "1", "") + "," + find("a.go", "none", "x()", "") + `]}`, nil, []string{`"status":"conflicts"`}},
		{batch, `{"path": "a.json", "edits": [{"startLine": 2, "endLine": 2, "replace": "0,\n1,"}, {"startLine": 4, "endLine": 4, "replace": "4"}]}`,
			testtree.Tree{"a.json": "[\n0,\n1,\n2,\n4\n]\n"}, []string{"applied bottom-up"}},
		{batch, `{"path": "a.yaml", "edits": [{"startLine": 3, "endLine": 3, "replace": "c: 4\n- e"}]}`, nil, []string{`"status":"would-fail"`}},
		{batch, `{"path": "a.txt", "edits": [{"mode": "line-replace", "startLine": "x"}]}`, nil, []string{"edits[0].startLine must be a whole number"}},
		{"apply_patch", `{"input": "*** Begin Patch\n*** Add File: n\n+x\n*** End Patch"}`, testtree.Tree{"n": "x\n"}, []string{`"status":"applied"`}},
		{"apply_edits", `{"reply": "n.txt\n~~~\nx\n~~~"}`, testtree.Tree{"n.txt": "x\n"}, []string{`"status":"applied"`}},
		{"apply_edits", `{}`, nil, []string{"the required argument reply is missing"}},
	} {
		answer := call(t, editblock.Options{}, c.tool, c.arguments, c.changed)
		for _, text := range c.holds {
			if !strings.Contains(string(answer.JSON), text) {
				t.Errorf("%s: the answer lacks %s:\n%s", c.arguments, text, answer.JSON)
			}
		}
	}
}

func TestAShallowLineStaysWhenOnlyThatPasses(t *testing.T) {
	opts := editblock.Options{Check: func(_ context.Context, _, _, after string) ([]edit.Diagnostic, bool, error) {
		if strings.Contains(after, "        size()") {
			return []edit.Diagnostic{{Message: "a method inside a method"}}, true, nil
		}
		return nil, true, nil
	}}
	answer := call(t, opts, "ek9_edit_file", `{"path": "shop.ek9", "edits": [{"startLine": 10, "endLine": 10, "replace": "<- rtn <- 0\n      size()\n        <- rtn <- 1"}]}`,
		testtree.Tree{"shop.ek9": strings.Replace(basket, "<- rtn as Integer: length items", "<- rtn <- 0\n      size()\n        <- rtn <- 1", 1)})
	if !strings.Contains(answer.Text, "left as written") {
		t.Error(answer.Text)
	}
}

func TestApprovalSeesTheDiffFirst(t *testing.T) {
	var seen string
	opts := editblock.Options{Approve: func(_ context.Context, plan *apply.Plan) (bool, error) { seen = plan.Diff(); return false, nil }}
	answer := call(t, opts, "edit", `{"file_path": "a.txt", "old_string": "one", "new_string": "1"}`, nil)
	if !answer.IsError || answer.Report.Status != editblock.Declined || !strings.Contains(answer.Text, "declined") || !strings.Contains(seen, "-one\n+1\n") {
		t.Errorf("%s, after seeing %q", answer.JSON, seen)
	}
}

func TestSchemas(t *testing.T) {
	tools, err := toolset.New(editblock.Editor{}, toolset.Names()...)
	testtree.Must(t, err)
	for _, tool := range tools {
		var schema jsonschema.Schema
		testtree.Must(t, json.Unmarshal(tool.Schema, &schema))
		if _, err := schema.Resolve(nil); err != nil || schema.Type != "object" || tool.ReadOnly != slices.Contains([]string{"view", "read_text_file"}, tool.Name) {
			t.Errorf("%s: %v", tool.Name, err)
		}
	}
	if _, err := toolset.New(editblock.Editor{}, "nope"); !errors.Is(err, toolset.ErrUnknownTool) || !strings.Contains(err.Error(), "apply_edits") {
		t.Error(err)
	}
}
