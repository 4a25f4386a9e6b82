//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/internal/workload"
)

var kills = flag.Int("kills", 12, "how many times each signal is sent")

// project returns a folder that holds tree, and a way to make commands that run in it.
func project(t *testing.T, tree testtree.Tree) (dir string, command func(input string, args ...string) *exec.Cmd) {
	dir, state := tree.OnDisk(t), t.TempDir()
	return dir, func(input string, args ...string) *exec.Cmd {
		cmd := exec.Command("editblock", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "EDITBLOCK_STATE_DIR="+state, "GORACE=atexit_sleep_ms=0")
		if input != "" {
			cmd.Stdin = strings.NewReader(input)
		}
		return cmd
	}
}

func TestSignalsLeaveTheTreeWhole(t *testing.T) {
	change, rng := workload.Shape{Files: 200, Lines: 30, Edits: 1}.Make(), rand.New(rand.NewPCG(1, 1))
	dir, command := project(t, change.Before)
	began := time.Now()
	testtree.Must(t, command(change.Blocks, "apply").Run())
	whole := time.Since(began)
	testtree.Must(t, command("", "undo").Run())

	for _, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT} {
		outcomes := make(map[string]int)
		for range *kills {
			cmd := command(change.Blocks, "apply")
			testtree.Must(t, cmd.Start())
			time.Sleep(time.Duration(rng.Int64N(int64(whole * 5 / 4))))
			_ = cmd.Process.Signal(signal) // it may have ended
			finished := cmd.Wait() == nil
			if signal == syscall.SIGKILL {
				out, err := command("", "recover").Output()
				testtree.Must(t, err)
				outcomes[strings.Fields(string(out))[0]]++
			}
			if maps.Equal(testtree.Read(t, testtree.Dir(dir)), change.After) {
				outcomes["all new"]++
				testtree.Must(t, command("", "undo", "--no-sync").Run())
			} else if finished {
				t.Fatal("a run that succeeded did not leave the new tree")
			}
			if testtree.Tree(change.Before).Check(t, testtree.Dir(dir)); t.Failed() {
				t.FailNow()
			}
		}
		t.Log(signal, outcomes)
	}
}

func TestAKillDuringVerifyRollsBack(t *testing.T) {
	before := testtree.Tree{"a.txt": "one\n"}
	dir, command := project(t, before)
	if command(testtree.Block("a.txt", "one", "1"), "apply", "--verify", "kill -9 $PPID").Run() == nil {
		t.Fatal("it was not killed")
	}
	testtree.Tree{"a.txt": "1\n"}.Check(t, testtree.Dir(dir))
	out, err := command(testtree.Block("a.txt", "one", "uno"), "apply").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "Rolled back an interrupted transaction") {
		t.Errorf("%v: %s", err, out)
	}
	testtree.Tree{"a.txt": "uno\n"}.Check(t, testtree.Dir(dir))
}

func TestAKilledDryRunLeavesNoScratchCopy(t *testing.T) {
	_, command := project(t, testtree.Tree{"a.txt": "one\n", ".env": "KEY=1\n"})
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	isEmpty := func() bool {
		entries, err := os.ReadDir(temp)
		return err == nil && len(entries) == 0
	}
	cmd := command(testtree.Block("a.txt", "one", "1"), "apply", "--dry-run", "--verify", "test -f .env && kill -9 $PPID")
	if err := cmd.Run(); err == nil || cmd.ProcessState.Exited() {
		t.Fatal("it was not killed:", err)
	}
	for deadline := time.Now().Add(10 * time.Second); !isEmpty(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the copy stays")
		}
	}

	// A power loss leaves nobody to remove it.
	testtree.Tree{"editblock-scratch-1/lock": "", "editblock-scratch-1/content/p/.env": "KEY=1\n"}.In(t, testtree.Dir(temp))
	if err := command("", "recover").Run(); err != nil || !isEmpty() {
		t.Error("the copy stays after a recovery:", err)
	}
}

func TestProcessesQueue(t *testing.T) {
	var before, after string
	for i := range 32 {
		before, after = before+fmt.Sprintln("old", i), after+fmt.Sprintln("new", i)
	}
	dir, command := project(t, testtree.Tree{"a.txt": before})
	var running []*exec.Cmd
	for i := range 32 {
		running = append(running, command(testtree.Block("a.txt", fmt.Sprint("old ", i), fmt.Sprint("new ", i)), "apply"))
		testtree.Must(t, running[i].Start())
	}
	for _, cmd := range running {
		testtree.Must(t, cmd.Wait())
	}
	testtree.Tree{"a.txt": after}.Check(t, testtree.Dir(dir))
}

type jobAnswer struct {
	ID, Line int
	Status   string
	Result   testtree.Tree
}

func jobLine(id int) string {
	return fmt.Sprintf(`{"id": %d, "reply": %q, "files": {"a.txt": "one\n"}}`+"\n", id, testtree.Block("a.txt", "one", fmt.Sprint(id)))
}

func TestBatchIsCompleteAndInOrder(t *testing.T) {
	const count, broken = 5000, 1234
	var jobs strings.Builder
	for id := 1; id <= count; id++ {
		if id == broken {
			jobs.WriteString(`{"root": ".", "id": ` + strings.Repeat("[", 10_000_000)) // deep enough to overflow a stack
		}
		jobs.WriteString(jobLine(id))
	}
	_, command := project(t, nil)
	cmd := command(jobs.String(), "batch", "--jobs", "8")
	out, _ := cmd.Output()
	id := 0
	for line := range strings.Lines(string(out)) {
		var got jobAnswer
		testtree.Must(t, json.Unmarshal([]byte(line), &got))
		if id++; id == broken && (got.Status != "error" || got.Line != id) || id != broken && (got.ID != id || got.Result["a.txt"] != fmt.Sprintln(id)) {
			t.Fatalf("answer %d is %s", id, line)
		}
	}
	if id != count || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("%d answers, exit code %d", id, cmd.ProcessState.ExitCode())
	}
}

func TestBatchAnswersBeforeItsInputEnds(t *testing.T) {
	_, command := project(t, nil)
	cmd := command("", "batch")
	in, err := cmd.StdinPipe()
	testtree.Must(t, err)
	out, err := cmd.StdoutPipe()
	testtree.Must(t, err)
	testtree.Must(t, cmd.Start())
	for id, answers := 1, bufio.NewReader(out); id <= 3; id++ {
		_, err := io.WriteString(in, jobLine(id))
		testtree.Must(t, err)
		if line, err := answers.ReadString('\n'); !strings.HasPrefix(line, fmt.Sprintf(`{"id":%d,"status":"applied"`, id)) {
			t.Fatal(line, err)
		}
	}
	testtree.Must(t, in.Close())
	testtree.Must(t, cmd.Wait())
}

func TestMCPClient(t *testing.T) {
	dir, command := project(t, testtree.Tree{"a.txt": "one two\n"})
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: command("", "mcp")}, nil)
	testtree.Must(t, err)
	listed, err := session.ListTools(t.Context(), nil)
	testtree.Must(t, err)
	var hints []string
	for _, tool := range listed.Tools {
		hints = append(hints, fmt.Sprint(tool.Name, " ", tool.Annotations.ReadOnlyHint, *tool.Annotations.DestructiveHint))
	}
	if got := strings.Join(hints, ", "); got != "apply_edits false true, str_replace false true, view true false" {
		t.Error(got)
	}
	for old, blocks := range map[string]int{"one  two": 2, "one": 1} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{
			Name: "str_replace", Arguments: json.RawMessage(`{"path": "a.txt", "old_str": "` + old + `", "new_str": "1"}`),
		})
		if err != nil || len(result.Content) != blocks || result.IsError != (blocks == 2) {
			t.Errorf("%q: %+v, %v", old, result, err)
		}
	}
	testtree.Must(t, session.Close())
	testtree.Tree{"a.txt": "1 two\n"}.Check(t, testtree.Dir(dir))
	testtree.Must(t, command("", "undo").Run())
	testtree.Tree{"a.txt": "one two\n"}.Check(t, testtree.Dir(dir))
}

func TestActionInputsReachTheShellOnlyAsEnvironment(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("..", "..", "action.yml"))
	testtree.Must(t, err)
	passed := 0
	for line := range strings.Lines(string(data)) {
		if !strings.Contains(line, "${{ inputs.") {
			continue
		}
		if passed++; !strings.HasPrefix(strings.TrimSpace(line), "INPUT_") {
			t.Errorf("an input is expanded in %q", line)
		}
	}
	if passed == 0 {
		t.Error("no inputs were found")
	}
}
