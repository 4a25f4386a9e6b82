package confine

import (
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/internal/phrase"
)

const (
	maxPathBytes = 4096
	maxPartBytes = 255
)

// checkSpelling refuses a name that no file below the root can have.
func checkSpelling(name string) error {
	const windows = runtime.GOOS == "windows"
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	switch {
	case strings.Contains(name, "\n") || strings.ContainsFunc(name, phrase.Control):
		return miss.ControlInPath
	case name == "~" || strings.HasPrefix(name, "~/"), hasDrive && !windows:
		return miss.OutsideRoot
	case windows && strings.ContainsAny(name[len(filepath.VolumeName(name)):], `:\`):
		return miss.ColonInPath
	case len(name) > maxPathBytes:
		return miss.PathTooLong
	case strings.Count(name, "/") > miss.MaxFolders:
		return miss.PathTooDeep
	}
	for part := range strings.SplitSeq(name, "/") {
		if len(part) > maxPartBytes {
			return miss.PathTooLong
		}
	}
	return nil
}

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// isGit also knows the spellings that Windows and macOS take for ".git".
func isGit(part string) bool {
	part = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, part)
	part, _, _ = strings.Cut(part, ":")
	part = strings.TrimRight(part, ". ")
	return strings.EqualFold(part, ".git") || strings.EqualFold(part, "git~1")
}

func within(name, dir string) bool { return strings.HasPrefix(name+"/", dir+"/") }
