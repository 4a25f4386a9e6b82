package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/textenc"
)

// A Job is a reply and the files to apply it to. It has one of Files, FS, Root and Commit.
type Job struct {
	// ID is any JSON value. The report repeats it.
	ID json.RawMessage
	// Reply is raw text or an API response.
	Reply   string
	Options Options
	// Call, if it is set, is a call of an agent tool in place of a reply. [Runner.Run] is not for such a job.
	Call *edit.Call

	// Files maps paths to their text. The job runs in memory.
	Files map[string]string
	// FS is like Files, but is asked only about the paths that the reply names,
	// and listed only to find a file that is not where the reply says. It is never written.
	FS fs.FS
	// Root is a folder below the runner's root. The job writes to it.
	Root string
	// Commit is a revision of the git repository in the folder Repo, below the
	// runner's root. The job runs in memory, on the files of that commit.
	Repo, Commit string
}

// Decode reads a job from one JSON object, in the form that docs/batch.md describes.
// Even with an error, the job has its ID if that could be read.
func Decode(data []byte) (Job, error) {
	job, err := decode(data)
	if err != nil {
		return job, invalidError{err}
	}
	return job, nil
}

func decode(data []byte) (job Job, err error) {
	line, err := readLine(data)
	// SWE-bench's names count where ours are missing.
	id, reply, commit := line.get("id", "instance_id"), line.get("reply", "model_patch"), line.get("commit", "base_commit")
	if json.Valid([]byte(id.Raw)) {
		job.ID = json.RawMessage(id.Raw)
	}
	if err == nil {
		job.Files, job.Root, err = line.tree()
	}
	if err != nil && bytes.IndexByte(data, 0) >= 0 {
		return job, textenc.ErrNUL
	}
	if err != nil {
		const example = `{"id": "1", "reply": "…", "files": {"path": "text"}}`
		return job, fmt.Errorf("it is not a job such as %s: %w", example, err)
	}
	switch {
	case line["tool"].Exists() && !reply.Exists():
		job.Call, err = line.call()
	case !line["reply"].Exists() && reply.Raw == "null": // a prediction for which the model gave nothing
	case reply.Type == gjson.String, reply.Type == gjson.JSON:
		job.Reply = textOf(reply)
	default:
		err = errors.New(`"reply" must be a string or an API response`)
	}
	if err != nil {
		return job, err
	}
	if job.Options, err = decodeOptions([]byte(line["options"].Raw)); err != nil {
		return job, err
	}
	// Beside "root" or "files", these two only say where the files came from.
	if job.Root == "" && job.Files == nil {
		if job.Repo, err = decodeString("repo", line["repo"]); err == nil {
			job.Commit, err = decodeString("commit", commit)
		}
	}
	return job, err
}

// A jobLine has the members of a job in JSON. Unknown ones are ignored, so that a row of a data set can be a job.
// It is read with gjson, which is several times as quick as package json on long strings.
type jobLine map[string]gjson.Result

// readLine returns the members that it can make out, even with an error.
func readLine(data []byte) (jobLine, error) {
	// gjson has no limit on nesting and would overflow the stack, so package
	// json, which has, first judges a text with many brackets.
	const maxUncheckedBrackets = 10_000
	brackets := bytes.Count(data, []byte("[")) + bytes.Count(data, []byte("{"))
	if brackets > maxUncheckedBrackets && !json.Valid(data) {
		return nil, errors.New("it is not valid JSON, or nests too deeply")
	}
	line, whole := make(jobLine), gjson.ParseBytes(data)
	for name, value := range whole.ForEach {
		line[strings.ToLower(name.Str)] = value
	}
	switch {
	case !gjson.ValidBytes(data):
		var first json.RawMessage
		if json.NewDecoder(bytes.NewReader(data)).Decode(&first) == nil {
			return line, errors.New("more follows on its line")
		}
		return line, json.Unmarshal(bytes.TrimSpace(data), &first)
	case !whole.IsObject():
		return nil, errors.New("it is not a JSON object")
	}
	return line, nil
}

func (l jobLine) get(name, fallback string) gjson.Result {
	if l[name].Exists() {
		return l[name]
	}
	return l[fallback]
}

func (l jobLine) tree() (files map[string]string, root string, err error) {
	fits := isText(l["root"]) && (l["files"].IsObject() || l["files"].Type == gjson.Null)
	if l["root"].Type == gjson.String {
		root = cmp.Or(textOf(l["root"]), ".")
	}
	if l["files"].IsObject() {
		files = make(map[string]string)
		for name, text := range l["files"].ForEach {
			files[textOf(name)], fits = textOf(text), fits && isText(text)
		}
	}
	if !fits {
		return nil, "", errors.New(`"files" must map paths to strings, and "root" must be a string`)
	}
	return files, root, nil
}

func (l jobLine) call() (call *edit.Call, err error) {
	if l["root"].Type == gjson.Null {
		return nil, errors.New(`a job with a "tool" needs a "root"`)
	}
	call = &edit.Call{Arguments: textOf(l["arguments"])} // OpenAI's APIs send them as a string
	call.Name, err = decodeString("tool", l["tool"])
	return call, err
}

// isText reports whether a value is a string, null or missing.
func isText(value gjson.Result) bool { return value.Type == gjson.String || value.Type == gjson.Null }

// textOf returns what a string says, "" for null, and any other value as it is written.
func textOf(value gjson.Result) string {
	switch {
	case !isText(value):
		return value.Raw
	case !utf8.ValidString(value.Str):
		return string([]rune(value.Str)) // each bad byte becomes U+FFFD, as in package json
	}
	return value.Str
}

func decodeString(field string, value gjson.Result) (string, error) {
	if !isText(value) {
		return "", fmt.Errorf("%q must be a string", field)
	}
	return textOf(value), nil
}
