//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/editblock/editblock/internal/testtree"
)

// A sitting is a command at a pseudo-terminal, with its reply on a pipe.
type sitting struct {
	t        *testing.T
	cmd      *exec.Cmd
	terminal *os.File
	output   *bufio.Reader
	screen   strings.Builder
}

func sit(t *testing.T, cmd *exec.Cmd) *sitting {
	terminal, err := pty.StartWithAttrs(cmd, nil, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1})
	testtree.Must(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	return &sitting{t: t, cmd: cmd, terminal: terminal, output: bufio.NewReader(terminal)}
}

// awaitPrompt reads on until a question is asked, and reports false if the command ends first.
func (s *sitting) awaitPrompt() bool {
	for {
		text, err := s.output.ReadString(' ')
		if s.screen.WriteString(text); err != nil {
			return false
		}
		if text == "[?]: " || text == "[b]ack: " || text == "[y/N] " {
			return true
		}
	}
}

func (s *sitting) press(key string) {
	if key[len(key)-1] >= ' ' {
		key += "\n" // a control key needs no Enter
	}
	_, err := io.WriteString(s.terminal, key)
	testtree.Must(s.t, err)
}

// finish presses a key at each prompt, and returns the exit code and all that was shown.
func (s *sitting) finish(keys ...string) (code int, screen string) {
	for ; s.awaitPrompt(); keys = keys[1:] {
		if len(keys) == 0 {
			s.t.Fatalf("it asks once more:\n%s", &s.screen)
		}
		s.press(keys[0])
	}
	if _ = s.cmd.Wait(); len(keys) > 0 {
		s.t.Fatalf("it did not ask for %q:\n%s", keys, &s.screen)
	}
	return s.cmd.ProcessState.ExitCode(), strings.ReplaceAll(s.screen.String(), "\r\n", "\n")
}

const (
	numbers = "one\ntwo\nthree\nfour\n"
	ports   = "[web]\nport = 80\n[admin]\nport = 80\n"
)

var (
	reviewed  = testtree.Tree{"a.txt": numbers, "ports.ini": ports}
	twoEdits  = "Use a digit:\n\n" + testtree.Block("a.txt", "one", "1") + testtree.Block("a.txt", "four", "4")
	ambiguous = testtree.Block("ports.ini", "port = 80", "port = 81")
	refused   = testtree.Block("a.txt", "no such line", "new")
)

func TestReview(t *testing.T) {
	const twoCalls = `{"type": "message", "role": "assistant", "stop_reason": "tool_use", "content": [
		{"type": "tool_use", "id": "1", "name": "MultiEdit", "input": {"file_path": "a.txt", "edits": [
			{"old_string": "one", "new_string": "1"}, {"old_string": "two", "new_string": "2"}]}}]}`
	for name, c := range map[string]struct {
		reply, keys, editor string
		flags               []string
		// changed are the files that differ afterwards.
		changed testtree.Tree
		code    int
		shows   string
		hides   string
	}{
		"take, leave and answer": {
			reply: twoEdits + ambiguous, keys: "y n 2 y", shows: "> Use a digit:\nmodify a.txt\n@@ -1,4 +1,4 @@\n-one\n+1\n two\n",
			changed: testtree.Tree{"a.txt": "1\ntwo\nthree\nfour\n", "ports.ini": "[web]\nport = 80\n[admin]\nport = 81\n"},
		},
		"all still asks its questions, and y is no answer": {
			reply: twoEdits + ambiguous, keys: "a y 1 d y", shows: "no sure result",
			changed: testtree.Tree{"a.txt": "1\ntwo\nthree\n4\n", "ports.ini": "[web]\nport = 81\n[admin]\nport = 80\n"},
		},
		"later edits are planned again": {
			reply: testtree.Block("a.txt", "one", "uno") + testtree.Block("a.txt", "uno", "eins"), keys: "n n",
			shows: "does not fit",
		},
		"back":                 {reply: twoEdits, keys: "b n y b b y n y", changed: testtree.Tree{"a.txt": "1\ntwo\nthree\nfour\n"}},
		"quit":                 {reply: twoEdits, keys: "y q", code: 1, shows: "nothing was written"},
		"no at the end":        {reply: twoEdits, keys: "y y n", code: 1},
		"end of input":         {reply: twoEdits, keys: "y y y\x04\x04", code: 1},
		"Ctrl-C":               {reply: twoEdits, keys: "y \x03", code: 2},
		"Ctrl-C at the end":    {reply: twoEdits, keys: "a \x03", code: 2},
		"an unknown key":       {reply: twoEdits, keys: "7 q", code: 1, shows: "go back"},
		"no edits":             {reply: "Hello.", code: 3},
		"a failed check":       {reply: "b.json\n```json\n{\n```\n", flags: []string{"--check"}, keys: "y b e y", editor: "s/{/{}/", shows: "fails its check", changed: testtree.Tree{"b.json": "{}\n"}},
		"a failed verify":      {reply: twoEdits, flags: []string{"--verify", "false"}, keys: "a y q", code: 1},
		"a report":             {reply: twoEdits, flags: []string{"--json"}, keys: "q", code: 1, shows: `{"status":"declined","written":false`},
		"what is ignored":      {reply: twoEdits + "\nRun:\n\n```sh\nmake test\n```\n", keys: "a q", code: 1, shows: "commands\nWrite these"},
		"a reply that is cut":  {reply: twoEdits + "a.txt\n<<<<<<< SEARCH\ntwo\n", keys: "a 1-1 q", code: 1, shows: "cut off"},
		"control characters":   {reply: "Say \x1b]0;x\a:\n\n" + testtree.Block("a.txt", "one", "\x1b[2J") + testtree.Block("a.txt", "\x1b[3J", "x"), keys: "y q", code: 1, shows: `+\x1b[2J`, hides: "\x1b"},
		"a place after a line": {reply: refused, keys: "/thr 9+ 3+ y y", shows: "    3  three\n", changed: testtree.Tree{"a.txt": "one\ntwo\nthree\nnew\nfour\n"}},
		"a place in another file": {
			reply: refused, keys: "ports.ini:2-4 y y", changed: testtree.Tree{"ports.ini": "[web]\nnew\n"},
		},
		"a near miss is one key": {
			reply: testtree.Block("a.txt", "one\ntwo 2\nthree", "one\n2\nthree"), keys: "1 y",
			changed: testtree.Tree{"a.txt": "one\n2\nthree\nfour\n"},
		},
		"calls on one line": {
			reply: twoCalls, keys: "e 1+ y y", shows: "one key decides them all", changed: testtree.Tree{"a.txt": "1\n2\nthree\nfour\n"},
		},
		"the editor keeps earlier edits, and later ones meet its text": {
			reply: twoEdits + testtree.Block("a.txt", "drei", "3"), keys: "y e y y", editor: "s/three/drei/", hides: "ignored",
			changed: testtree.Tree{"a.txt": "1\ntwo\n3\n4\n"},
		},
		"the editor twice": {reply: twoEdits, keys: "e e y", editor: "s/^t/tt/", changed: testtree.Tree{"a.txt": "1\ntttwo\nttthree\n4\n"}},
		"the editor starts from the first answer": {
			reply: ambiguous, keys: "e y", editor: "s/81/82/", changed: testtree.Tree{"ports.ini": "[web]\nport = 82\n[admin]\nport = 80\n"},
		},
		"the editor for a refused edit": {reply: refused, keys: "e y", editor: "s/two/2/", changed: testtree.Tree{"a.txt": "one\n2\nthree\nfour\n"}},
		"the editor for a new file": {
			reply: testtree.Block("$(x).txt", "", "hi"), keys: "e y", editor: "s/hi/ho/", changed: testtree.Tree{"$(x).txt": "ho\n"},
		},
		"an editor that fails": {reply: twoEdits, keys: "e q", editor: "(", code: 1, shows: "the editor failed"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, command := project(t, reviewed)
			cmd := command(c.reply, append([]string{"review"}, c.flags...)...)
			cmd.Env = append(cmd.Env, "NO_COLOR=1", "EDITOR=false", "VISUAL=sed -i.old '"+c.editor+"'")
			code, screen := sit(t, cmd).finish(strings.Fields(c.keys)...)
			if code != c.code || !strings.Contains(screen, c.shows) || c.hides != "" && strings.Contains(screen, c.hides) {
				t.Errorf("exit code %d:\n%s", code, screen)
			}
			want := testtree.Tree{"a.txt": numbers, "ports.ini": ports}
			for name, text := range c.changed {
				want[name] = text
			}
			if want.Check(t, testtree.Dir(dir)); c.changed != nil {
				testtree.Must(t, command("", "undo").Run())
				reviewed.Check(t, testtree.Dir(dir))
			}
		})
	}
}

func TestReviewWritesNothingOverAFileThatChanged(t *testing.T) {
	for prompts := 1; prompts <= 3; prompts++ {
		dir, command := project(t, reviewed)
		s := sit(t, command(twoEdits, "review"))
		for i := range prompts {
			if s.awaitPrompt(); i == prompts-1 {
				testtree.Must(t, os.WriteFile(filepath.Join(dir, "a.txt"), []byte(numbers+"five\n"), 0o666))
			}
			s.press("y")
		}
		if code, screen := s.finish(); code != 1 || !strings.Contains(screen, "stale-content") {
			t.Errorf("at prompt %d, exit code %d:\n%s", prompts, code, screen)
		}
		testtree.Tree{"a.txt": numbers + "five\n", "ports.ini": ports}.Check(t, testtree.Dir(dir))
	}
}

func TestTheEditorKeepsHowAFileIsStored(t *testing.T) {
	dir, command := project(t, testtree.Tree{"a.txt": "\ufeffone\r\ntwo\r\nfour"})
	cmd := command(twoEdits, "review")
	cmd.Env = append(cmd.Env, "VISUAL=", "EDITOR=sed -i.old s/two/2/")
	sit(t, cmd).finish("e", "y", "y")
	testtree.Tree{"a.txt": "\ufeff1\r\n2\r\n4"}.Check(t, testtree.Dir(dir))
}

func TestReviewMarksChangedWords(t *testing.T) {
	_, command := project(t, reviewed)
	cmd := command(ambiguous, "review")
	cmd.Env = append(cmd.Env, "NO_COLOR=", "TERM=xterm")
	if _, screen := sit(t, cmd).finish("q"); !strings.Contains(screen, "\x1b[32m+port = \x1b[7m81\x1b[27m\x1b[0m\n") {
		t.Errorf("%q", screen)
	}
}

func TestReviewWithNoTerminalNamesTheFlag(t *testing.T) {
	_, command := project(t, reviewed)
	cmd := command(twoEdits, "review")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "--answer") {
		t.Errorf("%s", out)
	}
}

func TestConfirmSaysWhatWasIgnoredAndInferredFirst(t *testing.T) {
	_, command := project(t, reviewed)
	reply := testtree.Block("a.txt", "  one", "  1") + "\nRun:\n\n```sh\nmake test\n```\n"
	_, screen := sit(t, command(reply, "apply", "--confirm")).finish("n")
	if before, _, _ := strings.Cut(screen, "[y/N]"); !strings.Contains(before, "corrected:") || !strings.Contains(before, "ignored:") {
		t.Error(screen)
	}
}

func TestARefusalAtATerminalPointsToReview(t *testing.T) {
	_, command := project(t, reviewed)
	if _, screen := sit(t, command(refused, "apply")).finish(); !strings.Contains(screen, "editblock review") {
		t.Error(screen)
	}
}

func TestTheEditorLeavesALaterShortNameItsFile(t *testing.T) {
	dir, command := project(t, testtree.Tree{"src/db.py": "import os\n\ndef load():\n    x = 1\n    return x\n"})
	const reply = "Change `load` in `src/db.py`:\n```python\ndef load():\n    x = 2\n    return x\n```\n\n" +
		"Add this import at the top of `db.py`:\n```python\nimport sys\n```\n"
	cmd := command(reply, "review")
	cmd.Env = append(cmd.Env, "VISUAL=true")
	sit(t, cmd).finish("e", "y", "y")
	testtree.Tree{"src/db.py": "import os\nimport sys\n\ndef load():\n    x = 2\n    return x\n"}.Check(t, testtree.Dir(dir))
}
