package batch_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/internal/testtree"
)

func run(ctx context.Context, runner batch.Runner, line string) (*batch.Report, error) {
	job, err := batch.Decode([]byte(line))
	if err != nil {
		return nil, err
	}
	return runner.Run(ctx, job)
}

func ExampleRunner_Run() {
	report, err := batch.Runner{}.Run(context.Background(), batch.Job{
		Reply: "a.txt\n<<<<<<< SEARCH\nold\n=======\nnew\n>>>>>>> REPLACE\n",
		Files: map[string]string{"a.txt": "old\n"},
	})
	if err == nil {
		fmt.Print(report.Status, " ", *(*report.Result)["a.txt"])
	}
	// Output: applied new
}

func TestAJobsOptionsReplaceTheRunners(t *testing.T) {
	drifted := testtree.Block("a.txt", "one  ", "two")
	exact := editblock.Options{Plan: apply.Options{Exact: true}}
	stray := drifted + "\nAlso:\n\n```go\nfunc f() {\n\tg()\n}\n```\n"
	for _, c := range []struct {
		runner         editblock.Options
		reply, options string
		want           editblock.Status
	}{
		{reply: drifted, options: `null`, want: editblock.Applied},
		{reply: drifted, options: `{"match": "exact"}`, want: editblock.Conflicts},
		{runner: exact, reply: drifted, options: `{}`, want: editblock.Conflicts},
		{runner: exact, reply: drifted, options: `{"match": "repair"}`, want: editblock.Applied},
		{reply: drifted, options: `{"formats": ["unified-diff"]}`, want: editblock.NoEdits},
		{reply: drifted, options: `{"dryRun": true}`, want: editblock.Ready},
		{runner: editblock.Options{DryRun: true}, reply: drifted, options: `{"dryRun": false}`, want: editblock.Ready},
		{reply: strings.TrimPrefix(drifted, "a.txt\n"), options: `{"file": "a.txt"}`, want: editblock.Applied},
		{reply: drifted + testtree.Block("b.txt", "x", "y"), options: `{"partial": true}`, want: editblock.Partial},
		{reply: `{"answer": 42}`, options: `{"allowAnyJSON": true}`, want: editblock.NoEdits},
		{reply: stray, options: `{"strict": true}`, want: editblock.Conflicts},
		{runner: editblock.Options{Strict: true}, reply: stray, options: `{"strict": false}`, want: editblock.Applied},
	} {
		line := fmt.Sprintf(`{"reply": %q, "files": {"a.txt": "one\n"}, "options": %s}`, c.reply, c.options)
		report, err := run(t.Context(), batch.Runner{Options: c.runner}, line)
		if err != nil || report.Status != c.want {
			t.Errorf("%s: got %+v, %v; want %s", line, report, err, c.want)
		}
	}
}

func TestABadJobNamesItsFault(t *testing.T) {
	for line, want := range map[string]string{
		`[1]`:                                     "not a JSON object",
		`{"files": {"a": 1}}`:                     `"files" must map paths to strings`,
		`{"root": []}`:                            `"root" must be a string`,
		`{"reply": {"a": 1}, "files": {}}`:        "no known shape",
		`{"reply": "[1, 2]", "files": {}}`:        "no known shape",
		"{\x00}\x00":                              "NUL bytes",
		`{} {}`:                                   "more follows",
		`{"files": {}}`:                           `"reply" must be`,
		`{"reply": 1, "files": {}}`:               `"reply" must be`,
		`{"reply": ""}`:                           "needs either",
		`{"reply": "", "repo": "r"}`:              `"commit"`,
		`{"reply": "", "commit": 1}`:              `"commit" must be a string`,
		`{"reply": "", "commit": "HEAD"}`:         "cannot be read here",
		`{"reply": "", "root": "."}`:              "cannot be reached here",
		`{"reply": "", "root": ".", "files": {}}`: "needs either",
		`{"reply": "", "files": {"../a": ""}}`:    "not a path below the root",
		`{"reply": "", "files": {}, "options": {"dry": true}}`:       `"dry"`,
		`{"reply": "", "files": {}, "options": {"diff": "yes"}}`:     `"diff" cannot take a JSON string`,
		`{"reply": "", "files": {}, "options": []}`:                  "must be an object",
		`{"reply": "", "files": {}, "options": {"match": "fuzzy"}}`:  `unknown match "fuzzy"`,
		`{"reply": "", "files": {}, "options": {"formats": ["ed"]}}`: `unknown format "ed"`,
		`{"id": ` + strings.Repeat("[", 100_000):                     "nests too deeply",
	} {
		_, err := run(t.Context(), batch.Runner{}, line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %s", line, err, want)
		}
		if runnersFault := strings.HasSuffix(want, " here"); errors.Is(err, batch.ErrInvalidJob) == runnersFault {
			t.Errorf("%.80s: the blame for %v is misplaced", line, err)
		}
	}
}

func TestDecodeReadsStringsAsPackageJSONDoes(t *testing.T) {
	for _, quoted := range []string{`"a\n\/\u00e9\ud83d\ude00"`, `"\udc80\udc81\ud800\u0041"`, "\"a\xff\xfeb\""} {
		var want string
		testtree.Must(t, json.Unmarshal([]byte(quoted), &want))
		job, err := batch.Decode(fmt.Appendf(nil, `{"Reply": %[1]s, "files": {%[1]s: %[1]s}}`, quoted))
		if err != nil || job.Reply != want || job.Files[want] != want {
			t.Errorf("%s gives %+v, %v; want %q", quoted, job, err, want)
		}
	}
}

func TestAPredictionRunsOnItsCommit(t *testing.T) {
	root, err := apply.OpenRoot(t.TempDir(), apply.RootOptions{})
	testtree.Must(t, err)
	t.Cleanup(func() { testtree.Must(t, root.Close()) })
	runner := batch.Runner{Root: root, OpenCommit: func(_ context.Context, dir, revision string) (fs.FS, error) {
		if dir != root.Dir() || revision != "abc" {
			t.Errorf("asked for %s of %s", revision, dir)
		}
		return fstest.MapFS{"a.txt": {Data: []byte("one\n"), Mode: 0o444}}, nil
	}}
	const row = `{"instance_id": "x-1", "repo": ".", "base_commit": "abc", "version": 3, "model_patch": %s}`
	for patch, want := range map[string]string{
		fmt.Sprintf("%q", testtree.Block("a.txt", "one", "two")): `-one\n+two\n","result":{"a.txt":"two\n"}}`,
		fmt.Sprintf("%q", testtree.Block("a.txt", "six", "two")): `"diff":"","result":{}}`,
		"null": `"status":"no-edits"`,
	} {
		report, err := run(t.Context(), runner, fmt.Sprintf(row, patch))
		testtree.Must(t, err)
		got, err := json.Marshal(report)
		if err != nil || !strings.HasPrefix(string(got), `{"id":"x-1",`) || !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, %v", patch, got, err)
		}
	}
}

// spy records the names that are opened.
type spy struct {
	files  fs.FS
	opened []string
}

func (s *spy) Open(name string) (fs.File, error) {
	s.opened = append(s.opened, name)
	return s.files.Open(name)
}

func TestAFileSystemIsAskedOnlyForWhatTheReplyNeeds(t *testing.T) {
	files := &spy{files: fstest.MapFS{"d/a.txt": {Data: []byte("one\n")}, "b.txt": {}}}
	report, err := batch.Runner{}.Run(t.Context(), batch.Job{Reply: testtree.Block("d/a.txt", "one", "two"), FS: files})
	testtree.Must(t, err)
	if *(*report.Result)["d/a.txt"] != "two\n" || !slices.Equal(slices.Compact(files.opened), []string{"d/a.txt"}) {
		t.Error(report.Summary, files.opened)
	}
}

func TestItNeedsNoProcessAndNoCommandLine(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	testtree.Must(t, err)
	for _, name := range []string{"os/exec", "cobra", "editblock/check"} {
		if strings.Contains(string(out), name) {
			t.Errorf("it depends on %s", name)
		}
	}
}

// FuzzDecode holds the quick decoder to the standard one, lone surrogates and invalid UTF-8 included.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`"a\n\t\r\"\\\/é"`, `"\u00e9\b\ud83d\ude00"`, `"\ud83d x\udc00"`, "\"\xff\"", `1`, `{`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		job, err := batch.Decode([]byte(`{"reply": ` + value + `, "files": {"a": ` + value + `}}`))
		var want *string
		if json.Unmarshal([]byte(value), &want) != nil || want == nil {
			return
		}
		if err != nil || job.Reply != *want || job.Files["a"] != *want {
			t.Errorf("got %q, %q, %v; want %q", job.Reply, job.Files["a"], err, *want)
		}
	})
}
