package pattern

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// absoluteReadings reads a line whose leading slash may be the root's or the disk's.
// Under the root /app, "/app/config" is "config", or "app/config" if the root has an "app".
func absoluteReadings(line, root string) ([]string, error) {
	top, rest, _ := strings.Cut(strings.TrimPrefix(line, "/"), "/")
	rootHasTop := exists(filepath.Join(root, top))
	inside, isInside := below(root, line)
	switch {
	case isInside && rootHasTop:
		return []string{line, inside}, nil
	case isInside:
		return []string{inside, line}, nil
	case !path.IsAbs(line):
		return nil, fmt.Errorf("is outside the root %s", root)
	}
	// One name is not enough to tell: /tmp/** and /bin/ are common lines of a .gitignore.
	second, _, _ := strings.Cut(rest, "/")
	besideRoot := strings.HasPrefix(root, "/"+top+"/") && !strings.ContainsAny(second, "*?[{")
	if !rootHasTop && second != "" && (besideRoot || exists("/"+top+"/"+second)) {
		return nil, fmt.Errorf("is outside the root %s; for a path below the root, write .%s", root, line)
	}
	return []string{line}, nil
}

// below takes the root off the start of a line, however it is spelled there.
func below(root, line string) (inside string, ok bool) {
	rootInfo, err := os.Stat(root)
	for end := 1; err == nil && end <= len(line); end++ {
		if end < len(line) && line[end] != '/' {
			continue
		}
		var info os.FileInfo
		if info, err = os.Stat(line[:end]); err != nil || !os.SameFile(info, rootInfo) {
			continue
		}
		if end >= len(line)-1 {
			return "/**", true
		}
		return line[end:], true
	}
	return "", false
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
