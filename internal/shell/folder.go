package shell

import (
	"path"
	"slices"
	"strings"
)

// A Folder is where a command runs. Its zero value is where the script starts.
type Folder struct {
	Path string
	// Unknown says that only a shell could work it out, as after "cd $ROOT" or "cd -".
	Unknown bool
}

// maxFolderBytes bounds a folder, since every path is joined to it.
const maxFolderBytes = 1024

// ChangesFolder reports whether a line has a command such as "cd sub".
func ChangesFolder(line string) bool {
	return MayChangeFolder(line) && slices.ContainsFunc(Parse(line), Command.ChangesFolder)
}

// MayChangeFolder is a quick test that every such line passes.
func MayChangeFolder(line string) bool {
	return strings.Contains(line, "cd ") || strings.Contains(line, "pushd ") || strings.Contains(line, "popd")
}

// ChangesFolder reports whether the command is "cd" or one of its kin.
func (c Command) ChangesFolder() bool {
	return c.Program == "cd" || c.Program == "pushd" || c.Program == "popd"
}

// add lists a command, and follows it if it changes the folder.
func (r *reader) add(c Command) {
	c.Folder = r.Folder
	r.commands = append(r.commands, c)
	if !c.ChangesFolder() {
		return
	}
	if !c.Plain || len(c.Operands) != 1 || strings.HasPrefix(c.Operands[0], "-") {
		r.Folder.Unknown = true
		return
	}
	target := path.Clean(strings.ReplaceAll(c.Operands[0], `\`, "/"))
	switch {
	case len(r.Folder.Path)+len(target) > maxFolderBytes:
		r.Folder.Unknown = true
	case path.IsAbs(target) || strings.Index(target, ":/") == 1:
		r.Folder = Folder{Path: target}
	case r.Folder == r.start && target == r.start.Path:
		// A model that starts each line with the same "cd" means one folder.
	case path.Join(r.Folder.Path, target) == ".":
		r.Folder.Path = ""
	default:
		r.Folder.Path = path.Join(r.Folder.Path, target)
	}
}

// subshell reads commands whose changes of folder end with them. One that is open goes on in the next text.
func (s *Session) subshell(open bool, read func()) {
	s.outer = append(s.outer, s.Folder)
	read()
	if !open && len(s.outer) > 0 {
		s.leaveSubshell()
	}
}

func (s *Session) leaveSubshell() {
	last := len(s.outer) - 1
	s.Folder, s.outer = s.outer[last], s.outer[:last]
}

// Skip says that some lines of the script are not read. A subshell that is open may end in them.
func (s *Session) Skip() {
	if len(s.outer) > 0 && s.outer[0] != s.Folder {
		s.Folder.Unknown = true
	}
}
