package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/cmd/editblock/internal/review"
	"github.com/editblock/editblock/internal/gitfs"
	"github.com/editblock/editblock/parse"
)

// settings are the flags of one command.
type settings struct {
	dir  *string
	opts editblock.Options

	json, diff, check, confirm bool
	paste, copy                bool
	report, match              string
	expect, saveReports        []string
	verify                     check.Command
	suggesting

	base string
	// hasBase is true for an empty --base too, so that a script's unset variable is an error.
	hasBase func() bool
}

// A flagSet is a group of flags that several commands share.
type flagSet func(*settings, *cobra.Command)

func (s *settings) command(cmd *cobra.Command, sets ...flagSet) *cobra.Command {
	for _, add := range sets {
		add(s, cmd)
	}
	return cmd
}

// choices lets a shell complete the values of a flag.
func choices(cmd *cobra.Command, flag string, words ...string) {
	complete := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(flag, complete) // the flag was just added
}

func formatNames() (names []string) {
	for _, f := range parse.Formats() {
		names = append(names, f.Name())
	}
	return names
}

func jsonFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.json, "json", false, "print JSON on standard output, and nothing else there")
}

func diffFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.diff, "diff", false, `add the change to the report, as a diff that "git apply" accepts`)
}

func reportFlags(s *settings, cmd *cobra.Command) {
	jsonFlag(s, cmd)
	diffFlag(s, cmd)
	cmd.Flags().StringVar(&s.report, "report", "",
		"print the report in a `STYLE`: text, json, markdown (a comment), github (annotations) or suggestions (a review)")
	choices(cmd, "report", reportStyles...)
}

func saveFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&s.saveReports, "save-report", nil,
		"also save the report, given as `STYLE=FILE` (repeatable)")
}

func parseFlags(s *settings, cmd *cobra.Command) {
	f, o := cmd.Flags(), &s.opts.Parse
	f.StringSliceVar(&o.Only, "format", nil, "accept only these `FORMATS`: "+strings.Join(formatNames(), ", "))
	f.StringVar(&o.File, "file", "", "the `PATH` for edits that name none")
	f.IntVar(&o.Choice, "choice", 0, "take the API response's choice with index `N`, from 0")
	f.IntVar(&o.MaxReplyBytes, "max-reply-bytes", parse.DefaultMaxReplyBytes, "refuse a reply of more than `N` bytes")
	f.IntVar(&o.MaxEdits, "max-edits", parse.DefaultMaxEdits, "refuse a reply of more than `N` edits")
	choices(cmd, "format", formatNames()...)
}

func planFlags(s *settings, cmd *cobra.Command) {
	f, o := cmd.Flags(), &s.opts.Plan
	f.StringVar(&s.match, "match", "repair", "how old text must match: `MODE` exact, or repair")
	f.BoolVar(&o.AllowOmissions, "allow-omissions", false, "accept new text that looks abridged")
	f.BoolVar(&o.Partial, "partial", false, "write the files whose edits all fit, and leave the others whole")
	f.BoolVar(&s.opts.Strict, "strict", false, "refuse if a code block that is no command or output would be ignored")
	f.StringArrayVar(&o.Allow, "allow", nil, "touch only paths that match a `GLOB` from the root (repeatable)")
	f.StringArrayVar(&o.Deny, "deny", nil,
		"never touch paths that match a `PATTERN`, as in .gitignore (repeatable; wins over --allow)")
	f.BoolVar(&o.AllowPrivate, "allow-private", false, "treat files that hold credentials, such as .env, as any other")
	f.StringVar(&o.Encoding, "encoding", "", "the `NAME` of the encoding of files that are not UTF-8, such as windows-1252")
	f.IntVar(&o.MaxFileBytes, "max-file-bytes", apply.DefaultMaxFileBytes, "refuse a file of more than `N` bytes")
	f.BoolVar(&s.check, "check", false, "check the syntax of the planned files")
	f.StringVar(&s.verify.Line, "verify", "",
		"run the shell command `CMD` in the edited tree, and roll back if it fails")
	f.DurationVar(&s.verify.Timeout, "verify-timeout", check.DefaultTimeout,
		"stop the verify command after this `TIME`")
	choices(cmd, "match", "exact", "repair")
}

func expectFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&s.expect, "expect", nil,
		"refuse unless a file has a hash, given as `PATH=SHA256` (repeatable)")
}

func baseFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.base, "base", "", "the git revision `REV` that the model saw; later changes are merged")
	s.hasBase = func() bool { return cmd.Flags().Changed("base") }
}

func writeFlags(s *settings, cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.opts.DryRun, "dry-run", false, "plan and check, but write nothing")
	cmd.Flags().BoolVar(&s.opts.NoSync, "no-sync", false,
		"skip flushes: safe against a killed process, not against power loss")
}

func confirmFlag(s *settings, cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.confirm, "confirm", false, "show the diff and ask on the terminal before writing")
}

// options checks the flags, and completes s.opts from them.
func (s *settings) options() error {
	if err := s.chooseReport(); err != nil {
		return err
	}
	o := &s.opts
	lowest := min(o.Parse.Choice, o.Parse.MaxEdits, o.Parse.MaxReplyBytes, o.Plan.MaxFileBytes)
	switch {
	case s.match != "" && s.match != "exact" && s.match != "repair":
		return fmt.Errorf("unknown --match %q; use exact or repair", s.match)
	case lowest < 0 || s.verify.Timeout < 0:
		return errors.New("--choice, the limits and --verify-timeout cannot be negative")
	}
	o.Plan.Exact = s.match == "exact"
	for _, pair := range s.expect {
		i := strings.LastIndexByte(pair, '=')
		if i < 1 {
			return fmt.Errorf("--expect %q is not PATH=SHA256", pair)
		}
		o.Plan.Expect = append(o.Plan.Expect, apply.Expectation{Path: pair[:i], Hash: pair[i+1:]})
	}
	if s.check {
		o.Check = check.Syntax{}.Check
	}
	if s.verify.Line != "" {
		o.Verify = s.verify.Verify
	}
	if s.confirm && !o.DryRun {
		t, err := review.OpenTerminal(styleOf)
		if err != nil {
			return fmt.Errorf("--confirm %w", err)
		}
		o.Approve = t.Confirm
	}
	return errors.Join(o.Parse.Validate(), o.Plan.Validate())
}

// chooseReport checks the flags about the report, and makes --json and --report agree.
func (s *settings) chooseReport() error {
	if s.json && cmp.Or(s.report, "json") != "json" {
		return errors.New("--json and --report cannot both have standard output")
	}
	if s.json {
		s.report = "json"
	}
	s.report = cmp.Or(s.report, "text")
	s.json = s.report == "json"
	if !slices.Contains(reportStyles, s.report) {
		return fmt.Errorf("unknown --report %q; use text, json, markdown, github or suggestions", s.report)
	}
	for _, pair := range s.saveReports {
		style, name, _ := strings.Cut(pair, "=")
		if name == "" || !slices.Contains(reportStyles, style) {
			return fmt.Errorf("--save-report %q is not STYLE=FILE, with a style of --report", pair)
		}
	}
	return nil
}

// editor opens the root, which stays open until the process ends.
func (s *settings) editor() (editblock.Editor, error) {
	if err := s.options(); err != nil {
		return editblock.Editor{}, err
	}
	root, err := apply.OpenRoot(cmp.Or(*s.dir, "."), apply.RootOptions{})
	if err == nil {
		err = root.Validate(s.opts.Plan)
	}
	return editblock.Editor{Root: root, Options: s.opts}, err
}

func (s *settings) gitReader() *gitfs.Reader { return gitfs.NewReader(s.maxFileBytes()) }

// maxFileBytes and maxReplyBytes leave room for sums that do not overflow.
func (s *settings) maxFileBytes() int {
	return min(cmp.Or(s.opts.Plan.MaxFileBytes, apply.DefaultMaxFileBytes), math.MaxInt/8)
}

func (s *settings) maxReplyBytes() int {
	return min(cmp.Or(s.opts.Parse.MaxReplyBytes, parse.DefaultMaxReplyBytes), math.MaxInt/8)
}
