package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/clipboard"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/notebook"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/phrase"
)

// packOpening starts the text of pack. By it, --paste knows that text from a reply.
const packOpening = "A program will apply the edits in your answer to my files."

func packCommand(s *settings) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "pack PATH...",
		Short: "Print the prompt and some files, ready for a chat",
		Long: "Print the prompt and some files, ready for a chat. Paths start from the root.\n" +
			"A folder stands for the files below it that git does not ignore.\n" +
			"Private and binary files are left out, and named on standard error.",
		Example: "  editblock pack src --copy\n  editblock pack . --deny testdata > chat.md",
		RunE: func(cmd *cobra.Command, args []string) error {
			text, count, err := s.pack(format, args)
			switch {
			case err != nil:
			case s.copy:
				err = clipboard.Write(cmd.Context(), text)
			case isTerminal(os.Stdout):
				err = emit(phrase.Printable(lines.Join(lines.Bare(text))))
			default:
				err = emit(text)
			}
			if err != nil {
				return err
			}
			const bytesPerToken = 4
			done := "Packed"
			if s.copy {
				done = "Copied"
			}
			fmt.Fprintf(os.Stderr, "%s %s: %d bytes, about %d tokens\n",
				done, phrase.Count(count, "file"), len(text), len(text)/bytesPerToken)
			return nil
		},
	}
	cmd.Flags().BoolVar(&s.copy, "copy", false, "put the text on the clipboard, and do not print it")
	cmd.Flags().StringVar(&format, "format", formatNames()[0], "the `FORMAT` that the prompt teaches")
	choices(cmd, "format", formatNames()...)
	var plan cobra.Command
	planFlags(s, &plan)
	for _, name := range []string{"deny", "allow-private", "encoding", "max-file-bytes"} {
		cmd.Flags().AddFlag(plan.Flag(name))
	}
	return cmd
}

// pack returns the prompt and the files at some paths, and how many those are.
func (s *settings) pack(format string, paths []string) (text string, count int, err error) {
	if len(paths) == 0 {
		return "", 0, errors.New("name the files or folders to pack; . is all of the root")
	}
	prompt, err := promptOf(format)
	if err != nil {
		return "", 0, err
	}
	editor, err := s.editor()
	if err != nil {
		return "", 0, err
	}
	var b strings.Builder
	b.WriteString(packOpening + "\n\n" + prompt + "\nThese are the files as they stand.\n")
	seen := make(map[string]bool)
	for _, path := range paths {
		names, err := editor.Root.Files(path, s.opts.Plan)
		if err != nil {
			return "", 0, err
		}
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			if text, err := s.packedText(editor.Root, path, name); err != nil {
				fmt.Fprintln(os.Stderr, "left out:", render.Inert(err.Error()))
			} else {
				b.WriteString(fenced(name, text))
				count++
			}
		}
	}
	if count == 0 {
		return "", 0, errors.New("no file is left to pack")
	}
	return b.String(), count, nil
}

// packedText returns what a chat may see of a file, or why it may see nothing. given is the path that led to it.
func (s *settings) packedText(root *apply.Root, given, name string) (string, error) {
	if !s.opts.Plan.AllowPrivate && (filekind.Private(name) || filekind.Private(given)) {
		return "", fmt.Errorf("%s is private", name)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || phrase.Control(r) }) {
		return "", fmt.Errorf("%q has a name that a reply cannot give", name)
	}
	text, err := root.ReadFile(name, s.opts.Plan)
	if conflict, ok := errors.AsType[*edit.Conflict](err); ok {
		return "", errors.New(conflict.Message) // its hint is for a model
	}
	if !utf8.ValidString(text) {
		return "", fmt.Errorf("%s is not UTF-8; --encoding names its encoding", name)
	}
	return notebook.Shown(name, text), err
}

// fenced writes a file as a reply would, in a fence that is longer than any run of backticks in it.
func fenced(name, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	headings := []string{name, "File: " + name, "File: `" + name + "`", "File: `./" + name + "`"}
	namesIt := func(heading string) bool {
		read, sure := pathname.Alone(heading)
		return sure && strings.TrimPrefix(read, "./") == name
	}
	heading := headings[max(0, slices.IndexFunc(headings, namesIt))]
	return "\n" + heading + "\n" + fence + filekind.LanguageOf(name) + "\n" + text + fence + "\n"
}
