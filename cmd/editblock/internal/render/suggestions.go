package render

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/linediff"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
)

// maxSuggestions keeps a review within what a person clicks through. Further changes go in its body.
const maxSuggestions = 50

// A Review words a report as the body of GitHub's request "Create a review for a pull request".
type Review struct {
	// Root is the folder that the reply edits.
	Root string
	// PullRequest is the diff of the pull request, or nil if it is not known. GitHub refuses
	// a whole review for one comment whose lines are not all in one hunk of it.
	PullRequest []*gitdiff.File
}

// A comment is on lines of a file as the pull request leaves it, which GitHub calls the right side.
type comment struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line,omitempty"`
	StartSide string `json:"start_side,omitempty"`
	Line      int    `json:"line"`
	Side      string `json:"side"`
	Body      string `json:"body"`
}

// JSON has a suggestion for each change of likeliest, and all else in a [Markdown] comment.
// likeliest is r, or the report of the same reply with the first answer to each of r's questions.
func (v Review) JSON(r, likeliest *editblock.Report) []byte {
	rest, title, comments := *r, unwrittenTitle, []comment{}
	if Done(likeliest) { // a part of a refused reply must not be one click away
		rest.Files, title = nil, "**Changes that cannot be suggestions**\n\n"
		folder := folderInRepository(v.Root)
		for _, file := range likeliest.Files {
			found, left := v.suggest(file, path.Join(folder, file.Path), r.Questions, maxSuggestions-len(comments))
			if comments = append(comments, found...); left.Old != left.New || len(found) == 0 {
				rest.Files = append(rest.Files, left)
			}
		}
	}
	review := JSON(struct {
		Event    string    `json:"event"`
		Body     string    `json:"body"`
		Comments []comment `json:"comments"`
	}{"COMMENT", markdown(&rest, title), comments})
	// A suggestion must stay exact, so only its spelling in JSON keeps it from being a workflow command.
	return bytes.ReplaceAll(review, []byte("##["), []byte(`##\u005b`))
}

// suggest returns at most room comments, and the file with only the changes that they lack.
func (v Review) suggest(file apply.Change, name string, questions []edit.Question, room int) ([]comment, apply.Change) {
	if file.Action != apply.Modify || file.OldMode != file.NewMode || file.Old == "" || file.Private {
		return nil, file
	}
	var comments []comment
	var left []string
	old, fresh, at := lines.Split(file.Old), lines.Split(file.New), 0
	for _, c := range anchored(linediff.Changes(old, fresh)) {
		before, after := strings.Join(old[c.A:c.AEnd], ""), strings.Join(fresh[c.B:c.BEnd], "")
		body, ok := suggestion(before, after)
		if !ok || len(comments) == room || !v.isInOneHunk(name, c.A+1, c.AEnd) {
			left, at = append(append(left, old[at:c.A]...), after), c.AEnd
			continue
		}
		body = askedAbout(questions, file.Path, old[c.A:c.AEnd], fresh[c.B:c.BEnd]) + body
		found := comment{Path: name, Line: c.AEnd, Side: "RIGHT", Body: body}
		if c.AEnd-c.A > 1 {
			found.StartLine, found.StartSide = c.A+1, "RIGHT"
		}
		comments = append(comments, found)
	}
	file.New = strings.Join(append(left, old[at:]...), "")
	file.Added, file.Removed = 0, 0 // they count the suggestions too
	return comments, file
}

// anchored gives each insertion a line to stand on, since a suggestion replaces at least one.
func anchored(changes []linediff.Change) (list []linediff.Change) {
	for _, c := range changes {
		switch {
		case c.A < c.AEnd:
		case c.A == 0:
			c.AEnd, c.BEnd = c.AEnd+1, c.BEnd+1
		default:
			c.A, c.B = c.A-1, c.B-1
		}
		if last := len(list) - 1; last >= 0 && c.A < list[last].AEnd {
			c.A, c.B, list = list[last].A, list[last].B, list[:last]
		}
		list = append(list, c)
	}
	return list
}

// suggestion returns the fence for new lines, and whether it says exactly what they are. It cannot
// say a control character such as CR, a change to the last line's ending, or one empty line.
func suggestion(before, after string) (body string, ok bool) {
	short, longestRun := shortenBackticks(after)
	sameEnding := after == "" || strings.HasSuffix(before, "\n") == strings.HasSuffix(after, "\n")
	isPlain := phrase.Printable(before+after) == before+short
	fence := strings.Repeat("`", max(longestRun+1, 3))
	body = fence + "suggestion\n" + lines.Join(lines.Bare(after)) + fence
	return body, sameEnding && isPlain && after != "\n" && len(after) <= maxDiff
}

func (v Review) isInOneHunk(name string, first, last int) bool {
	holds := func(hunk *gitdiff.TextFragment) bool {
		return int64(first) >= hunk.NewPosition && int64(last) < hunk.NewPosition+hunk.NewLines
	}
	return v.PullRequest == nil || slices.ContainsFunc(v.PullRequest, func(f *gitdiff.File) bool {
		return f.NewName == name && slices.ContainsFunc(f.TextFragments, holds)
	})
}

// askedAbout warns of a change that is only the first answer to a question: that answer's diff has one of its lines.
func askedAbout(questions []edit.Question, file string, old, fresh []string) string {
	for _, q := range questions {
		has := func(sign string) func(string) bool {
			return func(line string) bool { return strings.Contains(q.Answers[0].Diff, "\n"+sign+lines.Chomp(line)+"\n") }
		}
		if q.Answers[0].File == file && (slices.ContainsFunc(old, has("-")) || slices.ContainsFunc(fresh, has("+"))) {
			const title = "This is the likeliest answer to a question. The review has the others.\n\n"
			return section(title, "text", disarm(phrase.Line(q.Text)), maxSummary)[1:] + "\n"
		}
	}
	return ""
}

// folderInRepository returns the path to a folder from the top of its work tree, or "" if it is in none.
func folderInRepository(dir string) string {
	dir, _ = filepath.Abs(cmp.Or(dir, ".")) // it has been opened
	dir, _ = filepath.EvalSymlinks(dir)
	for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return filepath.ToSlash(pathBelow(top, dir))
		}
	}
	return ""
}
