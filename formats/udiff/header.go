package udiff

import (
	"bytes"
	"cmp"
	"io/fs"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/lines"
)

const (
	gitHeader = "diff --git "
	devNull   = "/dev/null"

	regularFile fs.FileMode = 0o100000 // in git's modes
	typeBits    fs.FileMode = 0o170000
)

var gitFields = []string{
	"index ", "old mode ", "new mode ", "new file mode ", "deleted file mode ", "similarity index ", "dissimilarity index ",
	"rename from ", "rename to ", "copy from ", "copy to ",
}

// A header is what the lines above a file's hunks say.
type header struct {
	path, newPath, tree, blob string

	created, deleted, copied bool
	modeChanged, executable  bool
	named                    bool // it has "---" and "+++" lines, which promise hunks

	kind          edit.Kind
	problem, hint string
}

func atFileHeader(at formats.Line) bool {
	return lines.HasAnyPrefix(at.Text(), gitHeader, "diff --cc ", "diff --combined ") || atNames(at)
}

// atNames reports whether a "---" and a "+++" line start at at.
func atNames(at formats.Line) bool {
	return strings.HasPrefix(at.Text(), "--- ") && strings.HasPrefix(at.Next().Text(), "+++ ")
}

// header reads a file's header, if it has one.
func (r *reader) header() header {
	first := r.Line.Text()
	r.git = strings.HasPrefix(first, gitHeader)
	if isBinaryNotice(first) {
		r.Line = r.Line.Next()
		return binary(header{})
	}
	if !atFileHeader(r.Line) {
		return header{path: cmp.Or(r.Path, r.Default), named: true}
	}

	raw, rest := readHeader(r.Line)
	r.Line = rest
	if !r.git && strings.HasPrefix(first, "diff ") {
		return header{kind: edit.MalformedEdit, problem: "is a combined diff of a merge", hint: "send a diff against one parent"}
	}
	f, err := raw.parse()
	if err != nil {
		return header{kind: edit.MalformedEdit, problem: "has a header that cannot be read (" + err.Error() + ")", hint: shape}
	}
	h := header{
		created: f.IsNew, deleted: f.IsDelete, copied: f.IsCopy, named: raw.old != "",
		blob: f.OldOIDPrefix, executable: f.NewMode&0o100 != 0, modeChanged: f.NewMode != 0 && f.NewMode != f.OldMode,
	}
	if h.created {
		h.blob = f.NewOIDPrefix
	}
	r.name(&h, f, raw)

	if text := r.Line.Text(); isBinaryNotice(text) || text == "GIT binary patch" {
		r.Line = r.Line.Next()
		return binary(h)
	}
	for _, mode := range [...]fs.FileMode{f.OldMode, f.NewMode} {
		if kind := mode & typeBits; kind != 0 && kind != regularFile {
			h.kind, h.problem, h.hint = edit.PathNotAllowed, "is for a symbolic link or a submodule", "only regular files can be edited; leave it out"
		}
	}
	return h
}

func binary(h header) header {
	h.kind, h.problem, h.hint = edit.NotText, "is a binary patch", "only text can be edited; leave that file out"
	return h
}

// A rawHeader holds a header's lines as written.
type rawHeader struct {
	git      string   // what follows "diff --git "
	fields   []string // index, modes, renames
	old, new string   // what follows "--- " and "+++ "
}

func readHeader(at formats.Line) (raw rawHeader, rest formats.Line) {
	if strings.HasPrefix(at.Text(), "diff ") {
		raw.git = lines.TrimRight(strings.TrimPrefix(at.Text(), gitHeader))
		for at = at.Next(); lines.HasAnyPrefix(at.Text(), gitFields...); at = at.Next() {
			// Models make up index lines; one with no hashes says nothing.
			if text := at.Text(); !strings.HasPrefix(text, "index ") || strings.Contains(text, "..") {
				raw.fields = append(raw.fields, text)
			}
		}
	}
	if atNames(at) {
		raw.old, raw.new = lines.Trim(at.Text()[4:]), lines.Trim(at.Next().Text()[4:])
		at = at.Next().Next()
	}
	return raw, at
}

// parse has go-gitdiff read the header. That library strips one folder from
// git's names and merges the two of a plain header, where we must first see
// both whole. So each name is given to it apart, in a form that it leaves as it is.
func (raw rawHeader) parse() (*gitdiff.File, error) {
	f := new(gitdiff.File)
	var err error
	if raw.git != "" {
		if f, err = parseOne(gitHeader + "a/x b/x\n" + strings.Join(raw.fields, "\n") + "\n"); err != nil {
			return nil, err
		}
		if f.IsRename || f.IsCopy {
			return f, nil
		}
	}
	oldText, newText := raw.old, raw.new
	if oldText == "" {
		oldText, newText = splitNames(raw.git)
	}
	var absent bool
	if f.OldName, absent, err = parseName(oldText); err != nil {
		return nil, err
	}
	f.IsNew = f.IsNew || absent
	f.NewName, absent, err = parseName(newText)
	f.IsDelete = f.IsDelete || absent
	return f, err
}

// parseName reads a name, perhaps quoted or dated, and whether it stands for no file.
func parseName(text string) (name string, absent bool, err error) {
	if !strings.ContainsAny(text, "\"\t") {
		// Tabs turn into spaces on their way through a chat.
		if at := strings.Index(text, "  "); at > 0 && lines.HasAnyPrefix(lines.Trim(text[at:]), "19", "20", "(") {
			text = text[:at]
		}
		text = strings.ReplaceAll(strings.Trim(text, "`"), `\`, "/")
		return text, text == devNull || text == "a/dev/null" || text == "b/dev/null", nil
	}
	f, err := parseOne("--- " + text + "\n+++ " + text + "\n@@ -0,0 +1 @@\n+\n")
	if err != nil {
		return "", false, err
	}
	return f.NewName, f.IsNew, nil
}

func parseOne(text string) (*gitdiff.File, error) {
	files, _, err := gitdiff.Parse(bytes.NewBufferString(text))
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// splitNames cuts what follows "diff --git " into its two names, which may hold spaces.
func splitNames(text string) (oldText, newText string) {
	for _, separator := range [...]string{`" `, ` "`} {
		if at := strings.Index(text, separator); at > 0 {
			at += strings.IndexByte(separator, ' ')
			return text[:at], text[at+1:]
		}
	}
	if half := len(text) / 2; len(text)%2 == 1 && text[half] == ' ' {
		return text[:half], text[half+1:]
	}
	if at := strings.Index(text, " b/"); at > 0 {
		return text[:at], text[at+1:]
	}
	oldText, newText, _ = strings.Cut(text, " ")
	return oldText, cmp.Or(newText, oldText)
}
