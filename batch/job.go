package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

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

// jobLine is a job in JSON. Other fields are ignored, so that a row of a data set can be a job.
type jobLine struct {
	ID      json.RawMessage   `json:"id"`
	Reply   json.RawMessage   `json:"reply"`
	Options json.RawMessage   `json:"options"`
	Files   map[string]string `json:"files"`
	Root    *string           `json:"root"`
	Repo    json.RawMessage   `json:"repo"`
	Commit  json.RawMessage   `json:"commit"`

	// A tool's call counts where there is no reply.
	Tool      json.RawMessage `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`

	// SWE-bench's names count where ours are missing.
	InstanceID json.RawMessage `json:"instance_id"`
	ModelPatch json.RawMessage `json:"model_patch"`
	BaseCommit json.RawMessage `json:"base_commit"`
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

func decode(data []byte) (Job, error) {
	var line jobLine
	err := unmarshal(data, &line)
	job := Job{ID: bytes.Clone(orElse(line.ID, line.InstanceID)), Files: line.Files}
	if err != nil && bytes.IndexByte(data, 0) >= 0 {
		return job, textenc.ErrNUL
	}
	if err != nil {
		const example = `{"id": "1", "reply": "…", "files": {"path": "text"}}`
		return job, fmt.Errorf("it is not a job such as %s: %w", example, inPlainWords(data, err))
	}
	if len(line.Tool) > 0 && len(orElse(line.Reply, line.ModelPatch)) == 0 {
		job.Call, err = line.call()
	} else {
		job.Reply, err = line.reply()
	}
	if err != nil {
		return job, err
	}
	if job.Options, err = decodeOptions(line.Options); err != nil {
		return job, err
	}
	switch {
	case line.Root != nil:
		job.Root = cmp.Or(*line.Root, ".")
	case line.Files == nil:
		// Beside "root" or "files", these two only say where the files came from.
		job.Repo, job.Commit, err = line.revision()
	}
	return job, err
}

// inPlainWords replaces an error of the decoder that names a Go type.
func inPlainWords(data []byte, err error) error {
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); !wrongType {
		return err
	}
	var value json.RawMessage
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	if value[0] != '{' {
		return errors.New("it is not a JSON object")
	}
	return errors.New(`"files" must map paths to strings, and "root" must be a string`)
}

func (l *jobLine) reply() (string, error) {
	value := orElse(l.Reply, l.ModelPatch)
	switch {
	case len(l.Reply) == 0 && string(value) == "null":
		return "", nil // a prediction for which the model gave nothing
	case bytes.HasPrefix(value, []byte("{")), bytes.HasPrefix(value, []byte("[")):
		return string(value), nil
	case bytes.HasPrefix(value, []byte(`"`)):
		return decodeString("reply", value)
	}
	return "", errors.New(`"reply" must be a string or an API response`)
}

func (l *jobLine) call() (call *edit.Call, err error) {
	if l.Root == nil {
		return nil, errors.New(`a job with a "tool" needs a "root"`)
	}
	call = &edit.Call{Arguments: string(l.Arguments)}
	if text, err := decodeString("arguments", l.Arguments); err == nil {
		call.Arguments = text // as OpenAI's APIs send them
	}
	call.Name, err = decodeString("tool", l.Tool)
	return call, err
}

func (l *jobLine) revision() (repo, commit string, err error) {
	if repo, err = decodeString("repo", l.Repo); err != nil {
		return "", "", err
	}
	commit, err = decodeString("commit", orElse(l.Commit, l.BaseCommit))
	return repo, commit, err
}

// decodeString gives "" for a field that is missing or null.
func decodeString(field string, value json.RawMessage) (text string, err error) {
	if len(value) > 0 && unmarshal(value, &text) != nil {
		return "", fmt.Errorf("%q must be a string", field)
	}
	return text, nil
}

func orElse(value, fallback json.RawMessage) json.RawMessage {
	if len(value) == 0 {
		return fallback
	}
	return value
}
