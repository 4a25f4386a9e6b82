package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/textenc"
)

// editResult opens the file as the step's edit leaves it, and takes what the person saves.
func (r *review) editResult(ctx context.Context, s *step) (next *state, err error) {
	if len(s.Edits) > 1 {
		return nil, errShared
	}
	report := r.report
	if first := s.answers["1"]; first != "" {
		if report, err = r.plan(ctx, r.with(s.line, decision{answer: first})); err != nil {
			return nil, err
		}
	}
	// A refused edit with no answers has no result, so the person starts from the edits before it.
	name, end := s.file, slices.IndexFunc(report.Edits, func(p apply.Placed) bool { return p.ReplyLine > s.line })
	result := indexAt(report, s.line)
	if result >= 0 {
		name, end = report.Edits[result].File, result+1
	} else if end < 0 {
		end = len(report.Edits)
	}
	if name == "" {
		return nil, errNoFile
	}
	earlier := report.Edits[:end]
	text := r.textAfter(earlier, name)
	// A trial comes first, so that nobody types in vain.
	if _, err := r.rewrite(ctx, s, earlier, name, text+"\ntrial\n"); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "editblock-review-")
	if err != nil {
		return nil, err
	}
	// The name comes from the reply, and an editor may be a script. Its ending is kept for the editor's colours.
	file := filepath.Join(dir, regexp.MustCompile(`[^\w.-]`).ReplaceAllString(path.Base(name), "_"))
	saved, err := r.runEditor(ctx, file, text)
	if err == nil && result < 0 && saved == text {
		err = errors.New("the file was not changed")
	}
	if err == nil {
		if next, err = r.rewrite(ctx, s, earlier, name, saved); err != nil {
			return nil, fmt.Errorf("%w; your text is kept in %s", err, file)
		}
	}
	return next, errors.Join(err, os.RemoveAll(dir))
}

// rewrite makes text the code of the step's edit, placed over all of a file. It holds the earlier edits to that file, so those go.
func (r *review) rewrite(ctx context.Context, s *step, earlier []apply.Placed, name, text string) (*state, error) {
	cannot := fmt.Errorf("%s cannot be edited at this step", name)
	next := r.state
	for _, p := range earlier {
		if p.File != name && p.NewFile != name {
			continue
		}
		for _, other := range placedAt(r.report, p.ReplyLine) {
			if other.File != name || other.NewFile != "" || other.Type == edit.Delete || other.Type == edit.Mode {
				return nil, cannot // the text would not hold all that its reply line does
			}
		}
		next = next.with(p.ReplyLine, decision{answer: edit.Skip, absorbed: true})
	}
	next.edits = slices.Clone(next.edits)
	i := slices.IndexFunc(next.edits, func(e edit.Edit) bool { return e.ReplyLine == s.line })
	// As shown code with the names that the reply gave, it does not change how the rest of the reply is read.
	was := s.Edits[0]
	doubt := &edit.Doubt{Files: cmp.Or(was.Doubt, new(edit.Doubt)).Files}
	next.edits[i] = edit.Edit{Type: edit.Snippet, Doubt: doubt, Format: was.Format, ReplyLine: s.line, Path: was.Path, New: text}
	where := name + ":0+"
	if length := lines.Count(r.onDisk(name)); length > 0 {
		where = fmt.Sprintf("%s:1-%d", name, length)
	}
	next, err := r.answer(ctx, next, s.line, where)
	if err != nil || !slices.Equal(lines.Bare(r.textAfter(next.decisions[s.line].taken, name)), lines.Bare(text)) {
		return nil, cannot
	}
	return &next, nil
}

// runEditor has the person edit text in a file, and returns what they saved. No shell is involved.
func (t *Terminal) runEditor(ctx context.Context, file, text string) (string, error) {
	program := "vi"
	if runtime.GOOS == "windows" {
		program = "notepad"
	}
	program = cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), program)
	words, _ := shellquote.Split(program)
	if _, err := exec.LookPath(program); err == nil || len(words) == 0 {
		words = []string{program} // a path, which may have spaces and backslashes
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, words[0], append(words[1:], file)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = t.in, t.out, t.out
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("the editor failed, so nothing was taken from it: %w; VISUAL or EDITOR names another", err)
	}
	saved, err := os.ReadFile(file)
	return textenc.Input(string(saved)), err
}
