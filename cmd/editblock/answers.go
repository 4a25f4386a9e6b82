package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock/edit"
)

func answerFlag(s *settings, cmd *cobra.Command) {
	addAnswerFlag(s, cmd, "settle a question with an `ANSWER`: LINE=KEY, LINE=skip, LINE=PATH:FIRST-LAST, "+
		"LINE=PATH:N+, or best for the first answer of each (repeatable)")
}

// bestFlag is --answer for a command that reads many replies, where a reply line names no one edit.
func bestFlag(s *settings, cmd *cobra.Command) {
	addAnswerFlag(s, cmd, "with `best`, take the first answer of each question that is given no other")
}

func addAnswerFlag(s *settings, cmd *cobra.Command, usage string) {
	cmd.Flags().StringArrayVar(&s.opts.Plan.Answers, "answer", nil, usage)
	choices(cmd, "answer", edit.Best)
}

// onlyBest refuses an answer for a reply line. The advice says how to give one.
func (s *settings) onlyBest(advice string) error {
	answers := s.opts.Plan.Answers
	if i := slices.IndexFunc(answers, func(a string) bool { return a != edit.Best }); i >= 0 {
		return fmt.Errorf("--answer %q: only best holds for many replies; %s", answers[i], advice)
	}
	return nil
}
