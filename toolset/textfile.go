package toolset

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/private"
	"github.com/editblock/editblock/internal/textenc"
	"github.com/editblock/editblock/internal/toolargs"
	"github.com/editblock/editblock/internal/tooltable"
)

// answerTextFile answers for the three tools whose names end in text_file.
func (c *call) answerTextFile(ctx context.Context) Answer {
	switch c.Tool.Effect {
	case tooltable.Reads:
		return c.readTextFile()
	case tooltable.Adds:
		return c.createTextFile(ctx)
	}
	return c.replaceText(ctx)
}

func (c *call) readTextFile() Answer {
	name, text, err := c.Path, "", c.Err
	if err == nil {
		text, err = c.editor.Root.ReadFile(name, c.editor.Options.Plan)
	}
	if err != nil {
		return textFileError(err, name, "reading", nil)
	}
	return whole(struct {
		Path    string `json:"file_path"`
		Content string `json:"content"`
		Note    string `json:"note,omitempty"`
	}{name, text, encodingNote(text)}, false, nil)
}

func (c *call) createTextFile(ctx context.Context) Answer {
	name := c.Path
	report, err := c.apply(ctx)
	if err != nil {
		return textFileError(err, name, "creating", report)
	}
	outcome := "created successfully."
	if !report.Written {
		outcome = "would be created."
	}
	return whole(struct {
		Message string `json:"message"`
	}{"File '" + name + "' " + outcome}, false, report)
}

func (c *call) replaceText(ctx context.Context) Answer {
	name, text := c.Path, ""
	report, err := c.apply(ctx)
	switch {
	case err != nil:
	case len(report.Files) == 0:
		text, err = c.editor.Root.ReadFile(name, c.editor.Options.Plan)
	case report.Files[0].Private:
		text = private.Mask(report.Files[0].New)
	default:
		named, _ := textenc.Named(c.editor.Options.Plan.Encoding) // the plan has validated it
		text, _, _ = textenc.DecodeAs(report.Files[0].New, named) // it was text, and no edit adds NUL bytes
	}
	if err != nil {
		return textFileError(err, name, "modifying", report)
	}
	return whole(struct {
		Path    string `json:"file_path"`
		Content string `json:"new_content"`
		Note    string `json:"note,omitempty"`
	}{name, text, encodingNote(text)}, false, report)
}

// textFileError words a refusal in the fixed messages. doing is "reading", "creating" or "modifying".
func textFileError(err error, name, doing string, report *editblock.Report) Answer {
	conflict, occurred := firstConflict(err), "An error occurred while "+doing+" the file: "
	fault, badArguments := errors.AsType[*toolargs.Error](err)
	var message, hint string
	switch {
	case badArguments && fault.Problem == "":
		message = "The required " + fault.Name + " was not specified"
	case badArguments:
		message = capital(fault.Error())
	case errors.Is(err, fs.ErrPermission):
		message = occurred + "Permission denied"
	case conflict.Kind == edit.PathNotAllowed && conflict.Err != nil:
		message = occurred + capital(conflict.Err.Error())
	case conflict.Kind == edit.PathNotAllowed && doing == "modifying":
		message = "The specified path '" + name + "' is not allowed."
	case conflict.Kind == edit.PathNotAllowed:
		message = "Access to the specified path '" + name + "' is not allowed."
	case conflict.Kind == edit.FileNotFound:
		message, hint = "The specified file '"+name+"' does not exist.", conflict.Hint
	case conflict.Kind == edit.NotText:
		message, hint = "The specified file '"+name+"' is not a text-based file.", conflict.Error()
	case conflict.Kind == edit.FileExists && conflict.Err == nil:
		message = "The file '" + name + "' already exists."
	case conflict.Kind == edit.FindNotFound:
		message, hint = occurred+"Unable to find search text in the file", conflict.Hint
	case report != nil && len(report.Conflicts) == 0:
		message = occurred + report.Feedback
	case conflict.Err != nil:
		cause := conflict.Err
		if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
			cause = pathError.Err
		}
		message = occurred + capital(cause.Error())
	default:
		message = occurred + conflict.Error()
	}
	answer := whole(errorAnswer{message}, true, report)
	answer.Hint = hint
	return answer
}

func capital(text string) string {
	return strings.ToUpper(text[:min(len(text), 1)]) + text[min(len(text), 1):]
}
