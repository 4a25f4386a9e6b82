package applypatch

import (
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/shell"
)

// An envelope often stands in a shell script, as the input of apply_patch.
// Nothing is run, but a "cd" in the script changes what the paths mean.

// maxLooseScript is how many lines may stand between a "cd" and a patch, where no fence marks them as one script.
const maxLooseScript = 8

// maxPartialLine bounds the rest of a line that is read, since it is offered again after each edit on that line.
const maxPartialLine = 1024

// atScript reports whether commands start at the line that matter to a patch below:
// apply_patch itself, or some that change the folder.
func atScript(s *formats.Site) bool {
	text := s.Line.Text()
	if s.Line.Partial() && len(text) > maxPartialLine {
		return false
	}
	if mentionsPatchCommand(text) && (endsInBegin(text) || isBegin(s.Line.Next().Text())) && callsApplyPatch(text) {
		return true
	}
	// A fence under a path is that file, and no script for us.
	opensScript := s.First && s.Path == "" && isScriptFence(s.Fence)
	if !opensScript && !shell.MayChangeFolder(text) {
		return false
	}
	begin, found := findPatch(s.Line, s.Fence, opensScript)
	if !found || !opensScript {
		return found && changesFolder(text)
	}
	return changesFolderUpTo(s.Line, begin)
}

// changesFolderUpTo reports whether a line from at up to and including last changes the folder.
func changesFolderUpTo(at, last formats.Line) bool {
	for ; at.Number() < last.Number(); at = at.Next() {
		if changesFolder(at.Text()) {
			return true
		}
	}
	return changesFolder(last.Text())
}

func isScriptFence(f formats.Fence) bool {
	mayBeShell := f.Language == "" || f.Language == "console" || filekind.Shell(f.Language)
	return f.Length > 0 && mayBeShell
}

func isBegin(text string) bool { return strings.HasPrefix(lines.Trim(text), beginPatch) }

func endsInBegin(text string) bool { return strings.HasSuffix(lines.TrimRight(text), beginPatch) }

// findPatch returns the next line of a script on which a patch begins. The script ends
// with its fence if wholeFence is set, and otherwise with its paragraph or after a few lines.
func findPatch(at formats.Line, fence formats.Fence, wholeFence bool) (begin formats.Line, found bool) {
	for count := 0; wholeFence || count <= maxLooseScript; count++ {
		text := lines.Trim(at.Raw())
		switch {
		case text == "" && (fence.Length == 0 || at.Done()), lines.HasAnyPrefix(text, "```", "~~~"):
			return at, false
		case strings.HasPrefix(text, beginPatch), endsInBegin(text) && callsApplyPatch(text):
			return at, true
		}
		at = at.Next()
	}
	return at, false
}

// script reads the patches of a script, for as long as their folder is not the root.
func (r *reader) script() {
	wholeFence := isScriptFence(r.Fence) || r.First
	begin, found := findPatch(r.Line, r.Fence, wholeFence)
	for found {
		start := r.readCommands(begin)
		if r.folder.Unknown {
			r.Refuse(edit.PathMissing, "", start, "patch", "follows a change of folder that cannot be worked out",
				"leave the cd out, and give each path from the root")
		}
		r.envelope(start)
		r.session.Skip()

		begin, found = findPatch(r.Line, r.Fence, wholeFence)
		found = found && (r.hasLeftRoot() || changesFolderUpTo(r.Line, begin))
	}
	// The rest of the script is left to other formats, which would take its paths from the root.
	for at := r.Line; r.hasLeftRoot() && at.Number() < begin.Number(); at = at.Next() {
		if strings.Contains(at.Text(), "<<") && !strings.Contains(at.Text(), "<<<") {
			r.refuseHereDocument(at.Number())
			return
		}
		r.session.Read(at.Text())
	}
}

func (r *reader) hasLeftRoot() bool { return r.session.Folder != shell.Folder{} }

// refuseHereDocument refuses one that is no patch. It may write a file or hold a diff, so it cannot be passed over.
func (r *reader) refuseHereDocument(number int) {
	r.Refuse(edit.MalformedEdit, "", number, "here-document", "is in a script that changes its folder and has a patch",
		"send it apart from the patch, with its path from the root")
}

// readCommands follows the commands up to the line on which a patch begins, and sets the
// patch's folder. It returns the reply line of the command that takes the patch.
func (r *reader) readCommands(begin formats.Line) (start int) {
	for ; ; r.Line = r.Line.Next() {
		text, number := r.Line.Text(), r.Line.Number()
		commands := r.session.Read(text)
		call := slices.IndexFunc(commands, shell.Command.TakesPatch)
		opensDocument := strings.Contains(text, "<<")
		isAbove := number == begin.Number()-1 && isBegin(begin.Text())
		if number == begin.Number() || isAbove && (call >= 0 || opensDocument) {
			r.Line, r.folder = begin, r.session.Folder
			if call >= 0 {
				r.folder = commands[call].Folder
			}
			return number
		}
		if opensDocument {
			r.refuseHereDocument(number)
		}
	}
}

func mentionsPatchCommand(text string) bool {
	return strings.Contains(text, "apply_patch") || strings.Contains(text, "applypatch")
}

func callsApplyPatch(text string) bool {
	return slices.ContainsFunc(shell.Parse(text), shell.Command.TakesPatch)
}

// changesFolder tells a command such as "cd sub" from a sentence such as "cd into the folder:".
func changesFolder(text string) bool {
	return !strings.HasSuffix(text, ":") && shell.ChangesFolder(text)
}
