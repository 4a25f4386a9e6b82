package transcript_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/textenc"
	"github.com/editblock/editblock/parse/transcript"
)

// outcomes has a word for each call of a log: "made", "skipped", or the edit that the log states.
func outcomes(t *testing.T, rows ...string) string {
	t.Helper()
	turns, errs := read(strings.Join(rows, "\n"))
	if errs != nil {
		t.Fatal(errs)
	}
	var words []string
	for _, turn := range turns {
		for _, part := range turn.Parts {
			switch {
			case part.Failed || part.Call != nil && turn.Skips != nil:
				words = append(words, "skipped")
			case part.Edits != nil:
				for _, e := range part.Edits {
					words = append(words, fmt.Sprintf("%s:%s:%d-%d:%q>%q", e.Type, e.Path, e.StartLine, e.EndLine, e.Old, e.New))
				}
			case part.Call != nil:
				words = append(words, "made")
			}
		}
	}
	return strings.Join(words, " ")
}

func check(t *testing.T, want string, rows ...string) {
	t.Helper()
	if got := outcomes(t, rows...); got != want {
		t.Errorf("%s\n got %s\nwant %s", strings.Join(rows, "\n"), got, want)
	}
}

func TestResultsThatShowAFailure(t *testing.T) {
	const call = `{"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": "Edit"}}]}`
	for want, results := range map[string][]string{
		"made": {
			"errors.py was updated", "error.log was written", "failed_jobs.py: ok", "Fixed the error", "",
			`{"error": null, "success": true}`, "Exit code: 0\nOutput:\nexit code: 1",
			"Error handling added to b.txt", "Wrote docs/denied", "File written; the linter failed",
			"Saved. It was not run.", "No errors", `{"status": "ok", "message": "Updated"}`, "b.txt\npermission denied",
		},
		"skipped": {
			"Error: no match", "ERROR\nno match", "Failed to edit", "The user denied this operation.",
			"[Operation Cancelled]", `{"success": false}`, "Wall time: 1\nProcess exited with code 1\nOutput:\n",
			"The user declined this edit.", "Tool call was rejected by the user", "Cancelled by user",
			"Permission denied", "b.txt: the edit was not applied", "Could not write b.txt", "OSError: disk full",
			"Error handling the request: the file was modified", "Error writing file", "File not found",
			`{"status": "Rejected"}`, `{"message": "User canceled"}`, "patch rejected by user",
		},
	} {
		for _, result := range results {
			check(t, want, call, fmt.Sprintf(`{"role": "tool", "tool_call_id": "c", "content": %q}`, result))
		}
	}
}

func TestClaudeCodeRepeatsAndOutcomes(t *testing.T) {
	const call = `{"type": "assistant", "uuid": "u", "message": {"content": [{"type": "tool_use", "id": "c", "name": "Edit"}]}}`
	result := func(outcome string) string {
		return `{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "c"}]}, "toolUseResult": ` +
			outcome + "}"
	}
	check(t, "made", call, result(`{"userModified": false}`), call, result("{}"))
	check(t, "skipped", call, result(`{"staged": true}`))
	check(t, `replace:a:0-0:"x">"mine"`,
		call, result(`{"userModified": true, "filePath": "a", "oldString": "x", "newString": "mine"}`))
	check(t, `write:a:0-0:"">"mine"`, call, result(`{"userModified": true, "filePath": "a", "content": "mine"}`))
	if turns, _ := read(call + "\n" + `{"type": "result", "subtype": "success", "result": "again"}`); len(turns) != 1 {
		t.Errorf("the result of stream-json makes %d turns of 1", len(turns))
	}
}

func TestCodexUndoTakesBackOneMessagesTurns(t *testing.T) {
	const (
		ask = `{"type": "response_item", "payload": {"type": "message", "role": "user"}}` + "\n" +
			`{"type": "event_msg", "payload": {"type": "user_message"}}`
		patch = `{"type": "response_item", "payload": {"type": "custom_tool_call", "call_id": "c", "name": "apply_patch"}}` +
			"\n" + `{"type": "response_item", "payload": {"type": "custom_tool_call_output", "call_id": "c"}}`
		undo = `{"type": "event_msg", "payload": {"type": "undo_completed", "success": true}}`
	)
	check(t, "made skipped skipped made", ask, patch, ask, patch, patch, undo, ask, patch)
	check(t, "skipped skipped", ask, patch, ask, patch, undo, undo, undo)
	check(t, "made", ask, patch, ask, undo)
	check(t, "made", ask, patch, strings.Replace(undo, "true", "false", 1))

	long := `{"type": "response_item", "payload": {"type": "message", "role": "assistant", "content": "` +
		strings.Repeat("x", 9<<20) + `"}}`
	_, errs := read(strings.Join([]string{ask, long, ask, patch, undo, undo}, "\n"))
	if len(errs) != 1 || !strings.Contains(errs[0].Error(), "line 9: it undoes a turn more than 8 MiB back") {
		t.Errorf("an undo of what has been yielded: %v", errs)
	}
}

func TestUndoEditTakesBackTheLastEditToItsFile(t *testing.T) {
	editor := func(command, path string) string {
		return fmt.Sprintf(`{"role": "assistant", "content": [{"type": "tool_use", "id": "c", "name": "str_replace_editor", `+
			`"input": {"command": %q, "path": %q}}]}`+"\n"+`{"role": "tool", "tool_call_id": "c"}`, command, path)
	}
	check(t, "made skipped made made skipped",
		editor("create", "a"), editor("insert", "a"), editor("create", "b"), editor("view", "a"), editor("undo_edit", "a"))
}

func TestClineResultsGoToTheirCallsInOrder(t *testing.T) {
	user := func(texts ...string) string {
		var parts []string
		for _, text := range texts {
			parts = append(parts, fmt.Sprintf(`{"type": "text", "text": %q}`, text))
		}
		return `{"role": "user", "content": [` + strings.Join(parts, ",") + "]}"
	}
	const tags, header = `<write_to_file><path>a</path></write_to_file>\n`, "[write_to_file for 'a'] Result:"
	turns, _ := read(`{"role": "assistant", "content": "1` + tags + "2" + tags + `"}` + "\n" +
		user(header, "Saved.", "Tool [write_to_file] was not executed."))
	parts := turns[0].Parts
	if len(parts) != 5 || !parts[1].Succeeded || parts[2].Text != "\n2" || parts[2].Succeeded || !parts[3].Failed {
		t.Errorf("got %+v", parts)
	}

	const call = `{"type": "tool_use", "id": "c", "name": "write_to_file"}`
	check(t, `skipped write:a:0-0:"">"mine\n" made`, `{"role": "assistant", "content": [`+call+","+call+","+call+"]}", user(
		header+"\nThe user denied this operation.",
		header+"\nThe user made the following updates:\n<final_file_content path=\"a\">\nmine\n\n</final_file_content>",
		header+"\nSaved.\n<final_file_content path=\"a\">\nas sent\n</final_file_content>"))
}

func TestAnAISDKCallThatWaitsForApprovalIsNotMade(t *testing.T) {
	const call = `{"role": "assistant", "content": [{"type": "tool-call", "toolCallId": "c", "toolName": "Edit"}, ` +
		`{"type": "tool-approval-request", "toolCallId": "c"}]}`
	check(t, "skipped", call)
	check(t, "made", call, `{"role": "tool", "content": [{"type": "tool-result", "toolCallId": "c"}]}`)
}

func TestOpenHandsActions(t *testing.T) {
	action := func(id int, kind, args string) string {
		return fmt.Sprintf(`{"id": %d, "source": "agent", "action": %q, "args": {"path": "a", %s}}`, id, kind, args)
	}
	check(t, "skipped", action(1, "edit", `"command": "create", "confirmation_state": "awaiting_confirmation"`),
		action(2, "edit", `"command": "create", "confirmation_state": "rejected"`))
	check(t, `write:a:0-0:"">"x\n"`, action(1, "write", `"content": "x", "start": 0, "end": -1`))
	draft := action(1, "edit", `"content": "# ... x"`)
	check(t, `broken:a:0-0:"">""`, draft)
	check(t, `write:a:0-0:"">"merged"`,
		draft, `{"id": 2, "source": "agent", "observation": "edit", "cause": 1, "extras": {"new_content": "merged"}}`)
}

func TestSWEAgentsOwnEditor(t *testing.T) {
	trajectory := func(actions ...string) string {
		var steps []string
		for _, action := range actions {
			result := "[File: a (3 lines total)]"
			if strings.Contains(action, "bad") {
				result = "Your proposed edit has introduced new syntax errors.\n" + result
			}
			steps = append(steps, fmt.Sprintf(`{"action": %q, "observation": %q, "state": {"working_dir": "/p"}}`, action, result))
		}
		return `{"trajectory": [` + strings.Join(steps, ",") + "]}"
	}
	check(t, `create:/p/a:0-0:"">"" skipped write:/p/a:0-0:"">"x\n" line-range:/p/a:2-3:"">"it's\n"`,
		trajectory("create a", "edit 1:1\nbad\nend_of_edit", "edit 1:1\nx\nend_of_edit", "edit 2:3\nit's\nend_of_edit\n"))
	check(t, `replace:/p/a:0-0:"it's">"$x\ny" append:/p/a:0-0:"">"z\n" line-range:/p/a:3-2:"">"z\n"`,
		trajectory(`edit 'it'"'"'s' '$x`+"\ny' False", "insert z", "insert z 2"))
	check(t, `broken:/p/a:0-0:"">""`, trajectory("edit\nbetween the cursors\nend_of_edit"))
}

func TestConversationsAreNeverRunTogether(t *testing.T) {
	for name, shape := range map[string]string{
		"ChatGPT": `{"title": "$", "current_node": "a", "mapping": {"a": {"parent": "a",` +
			` "message": {"author": {"role": "assistant"}, "content": {"parts": ["$"]}}}}}`,
		"Claude":   `{"name": "$", "chat_messages": [{"sender": "assistant", "text": "$"}]}`,
		"ShareGPT": `{"conversations": [{"from": "human", "value": "$"}, {"from": "gpt", "value": "$"}]}`,
		"messages": `{"messages": [{"role": "user", "content": "$"}, {"role": "assistant", "content": "$"}]}`,
		"arrays":   `[{"role": "user", "content": "$"}, {"role": "assistant", "content": "$"}]`,
		"a batch":  `{"custom_id": "$", "response": {"body": {"choices": [{"message": {"content": "$"}}]}}}`,
	} {
		first, second := strings.ReplaceAll(shape, "$", "first"), strings.ReplaceAll(shape, "$", "second")
		for _, log := range []string{"[" + first + "," + second + "]", first + "\n" + second + "\n"} {
			turns, errs := read(log)
			several, ok := errors.AsType[*transcript.ConversationsError](errors.Join(errs...))
			if !ok || turns != nil || len(several.Titles) != 2 {
				t.Fatalf("%s: %+v, %v", name, turns, errs)
			}
			if !slices.Equal(several.Titles, []string{"first", "second"}) {
				t.Errorf("%s: the titles are %q", name, several.Titles)
			}
			for number, want := range map[int]string{1: "1 first", 2: "1 second", 3: "0 there is no conversation 3; the log holds 2"} {
				got := ""
				for turn, err := range transcript.Conversation(strings.NewReader(log), number) {
					got += strings.TrimSuffix(fmt.Sprint(turn.Number, " ", turn.Text(), err), "<nil>")
				}
				if got != want {
					t.Errorf("%s, number %d: got %q", name, number, got)
				}
			}
		}
	}
}

func TestALongFirstConversationIsHeldBackToo(t *testing.T) {
	answer := `{"from": "gpt", "value": "` + strings.Repeat("x", 5<<20) + `"}`
	long := `{"conversations": [` + answer + "," + answer + "," + answer + "]}\n"
	if turns, errs := read(long + `{"conversations": [{"from": "gpt"}]}`); turns != nil || len(errs) != 1 {
		t.Errorf("%d turns, %v", len(turns), errs)
	}
}

func TestLogsThatCannotBeRead(t *testing.T) {
	_, errs := read("{\x00\"\x00a\x00\"\x00\n\x00")
	if len(errs) != 1 || !errors.Is(errs[0], textenc.ErrNUL) {
		t.Errorf("UTF-16 with no mark: %v", errs)
	}
	_, errs = read(`[{"speaker": "bot", "said": "x"}]`)
	if len(errs) != 1 || !errors.Is(errs[0], transcript.ErrUnknownShape) ||
		!strings.HasSuffix(errs[0].Error(), `SWE-agent. This is JSON with the members "speaker", "said"`) {
		t.Errorf("an unknown shape: %v", errs)
	}
}

func TestShareGPTResultsAnswerTheCallsInOrder(t *testing.T) {
	const call = `<tool_call>{"name": "write_file"}</tool_call>`
	const results = `<tool_response>{"name": "write_file", "content": "Error: no"}</tool_response>` +
		"\n<tool_response>\nok\n</tool_response>"
	turns, _ := read(fmt.Sprintf(`{"conversations": [{"from": "gpt", "value": %q}, {"from": "tool", "value": %q}]}`,
		"<think>"+call+"</think>"+call+call, results))
	want := []transcript.Part{
		{Text: "<think>" + call + "</think>"}, {Text: call, Failed: true}, {Text: call, Succeeded: true},
	}
	if len(turns) != 1 || !reflect.DeepEqual(turns[0].Parts, want) {
		t.Errorf("%+v", turns)
	}
}
