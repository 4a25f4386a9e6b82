// Command editblock applies the edits in a language model's reply to a tree of
// files, as one transaction. Run "editblock --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
)

// An exitCode ends the program. All that there is to say has been said.
type exitCode int

const (
	exitRefused exitCode = 1
	exitFailed  exitCode = 2
	exitNoEdits exitCode = 3
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func exitFor(report *editblock.Report) error {
	switch err := report.Err(); {
	case err == nil:
		return nil
	case errors.Is(err, editblock.ErrNoEdits):
		return exitNoEdits
	}
	return exitRefused
}

func main() {
	paceCollector()
	// A signal cancels the work, and a commit under way finishes or rolls back.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newRootCommand(os.Args[1:]).ExecuteContext(ctx)
	if err == nil {
		return
	}
	code, said := errors.AsType[exitCode](err)
	if !said {
		code = exitFailed
		complain(err)
	}
	os.Exit(int(code))
}

func complain(err error) {
	message, advice := err.Error(), ""
	switch {
	case errors.Is(err, apply.ErrInterrupted):
		advice = "\nRemove the cause, then run: editblock recover"
	case errors.Is(err, context.Canceled):
		message = "interrupted; the transaction under way was not written"
	}
	fmt.Fprintln(os.Stderr, "editblock:", render.Inert(message)+advice)
}

func newRootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "editblock",
		Short: "Apply the edits in a language model's reply, all or none",
		Long: `editblock finds the edits in a model's reply (SEARCH/REPLACE blocks, unified diffs,
whole files, patch envelopes, tool calls) and applies them as one transaction.

Exit codes: 0 done, 1 refused, 2 wrong usage or an I/O error, 3 no edits.
The journal and the undo history are kept in EDITBLOCK_STATE_DIR, if it is set.`,
		Example:       "  editblock pack src --copy\n  editblock review --paste\n  editblock apply reply.md\n  editblock undo",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	dir := root.PersistentFlags().StringP("directory", "C", "", "the root `DIR` (default: the working directory)")
	for _, command := range [...]func(*settings) *cobra.Command{
		applyCommand, reviewCommand, packCommand, diffCommand, parseCommand, undoCommand, recoverCommand, replayCommand,
		batchCommand, previewCommand, toolCommand, toolsCommand, fixtureCommand, mcpCommand, promptCommand, manCommand,
	} {
		cmd := command(&settings{dir: dir})
		root.AddCommand(cmd)
		if len(args) > 0 && args[0] == cmd.Name() && cmd.Name() != "man" {
			return root // building the others would add a tenth to a small run
		}
	}
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.Example = "  source <(editblock completion bash)"
			for _, shell := range cmd.Commands() {
				shell.Example = "  " + shell.CommandPath()
			}
		}
	}
	return root
}

// version is the module's version, which the Go tools take from the repository.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
