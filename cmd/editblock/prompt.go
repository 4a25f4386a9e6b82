package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock/parse"
)

func promptCommand(*settings) *cobra.Command {
	names := formatNames()
	return &cobra.Command{
		Use:   "prompt [FORMAT]",
		Short: "Print the system prompt that teaches a model a format",
		Long: "Print the system prompt that teaches a model a format.\n" +
			"The formats are " + strings.Join(names, ", ") + "; the first is the default.",
		Example:   "  editblock prompt unified-diff",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			prompt, err := promptOf(append(args, names[0])[0])
			if err != nil {
				return err
			}
			return emit(prompt)
		},
	}
}

func promptOf(format string) (string, error) {
	if err := (parse.Options{Only: []string{format}}).Validate(); err != nil {
		return "", err
	}
	return parse.Formats()[slices.Index(formatNames(), format)].Prompt(), nil
}
