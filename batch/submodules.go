package batch

import (
	"context"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/editblock/editblock"
)

var patternSigns = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[][*?{}\\!#]`) })

// applyOutsideSubmodules applies a reply, and refuses the paths inside the commit's submodules. Those
// show as empty folders, but their files are another repository's, which no diff of this one can change.
func applyOutsideSubmodules(
	ctx context.Context, editor editblock.Editor, reply string, commit fs.FS,
) (*editblock.Report, error) {
	report, err := editor.Apply(ctx, reply)
	tree, ok := commit.(interface{ Submodule(name string) string })
	if !ok || report == nil {
		return report, err
	}
	// To ask only about the paths that the reply has come to spares a walk through the whole commit.
	var denied []string
	deny := func(name string) {
		if dir := tree.Submodule(path.Clean(name)); dir != "" {
			denied = append(denied, patternSigns().ReplaceAllString(dir, `\$0`)+"/**")
		}
	}
	for _, file := range report.Files {
		deny(file.Path)
	}
	for _, c := range report.Conflicts {
		deny(c.File)
	}
	if denied == nil {
		return report, err
	}
	editor.Root = openFS(commit) // the first has the edits in it
	editor.Options.Plan.Deny = slices.Concat(editor.Options.Plan.Deny, slices.Compact(denied))
	if report, err = editor.Apply(ctx, reply); report == nil {
		return nil, err
	}
	for i, c := range report.Conflicts {
		if dir := tree.Submodule(path.Clean(c.File)); dir != "" {
			report.Conflicts[i].Message = c.File + ": it is inside the submodule " + dir + ", whose files are not in this commit"
			report.Conflicts[i].Hint = `give the submodule a job of its own, with its folder as "repo"`
		}
	}
	return report, err
}
