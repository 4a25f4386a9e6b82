package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

// This file guesses which files a command may have changed. It casts a wider net than [EditsFiles].

var (
	writers      = []string{"cp", "mv", "rm", "tee", "touch", "patch", "truncate", "black", "isort", "rustfmt"}
	writingWords = []string{"-w", "--write", "--fix", "fmt", "format"}
	gitWriters   = []string{"apply", "checkout", "mv", "restore", "rm"}
	interpreters = []string{"python", "node", "ruby", "perl"}
)

// Touches returns the words of a command that may name a file which it changes.
func (c Command) Touches() (words []string) {
	c = c.inner()
	if c.Output != "" && !strings.HasPrefix(c.Output, "/dev/") {
		words = append(words, c.Output)
	}
	code := strings.Join(c.Operands, " ")
	if c.Input != nil {
		code += "\n" + c.Input.Body
	}
	switch {
	case slices.Contains(writers, c.Program), c.editsOperands(false),
		c.Program == "git" && len(c.Operands) > 0 && slices.Contains(gitWriters, c.Operands[0]),
		c.Program != "grep" && c.Program != "git" && slices.ContainsFunc(c.Operands, isWritingWord):
		return append(words, c.Operands...)
	case lines.HasAnyPrefix(c.Program, interpreters...) && strings.Contains(code, "write"):
		isSign := func(r rune) bool { return strings.ContainsRune(" \t\n\"'`(),=;", r) }
		return append(words, strings.FieldsFunc(code, isSign)...)
	}
	return words
}

func isWritingWord(word string) bool { return slices.Contains(writingWords, word) }

// Names reports whether one of the words is the file's path, from any folder, or a pattern for its name.
func Names(words []string, file string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		word = path.Clean(word)
		matches, _ := path.Match(path.Base(word), path.Base(file))
		dir, fileDir := path.Join("/", path.Dir(word)), path.Join("/", path.Dir(file))
		return matches && (dir == "/" || fileDir == "/" || strings.HasSuffix(dir, fileDir) || strings.HasSuffix(fileDir, dir))
	})
}
