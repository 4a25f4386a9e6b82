package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

func replayCommand(s *settings) *cobra.Command {
	var opts editblock.ReplayOptions
	var list bool
	var turns []string
	cmd := s.command(&cobra.Command{
		Use:   "replay FILE",
		Short: "Apply a saved transcript turn by turn; one undo reverts it all",
		Example: `  editblock replay --list .aider.chat.history.md
  editblock replay --turns 2-5 --strip-prefix /home/me/project session.jsonl`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			editor, err := s.editor()
			if err != nil {
				return err
			}
			if opts.Select, err = selection(turns); err != nil {
				return err
			}
			log, _, err := openInput(cmd.Context(), args, "a saved chat")
			if err != nil {
				return err
			} else if list {
				return s.listTurns(cmd.Context(), log, opts.Select)
			}
			return s.replay(cmd.Context(), editor, log, opts)
		},
	}, reportFlags, parseFlags, planFlags, writeFlags, confirmFlag)
	cmd.Flags().BoolVar(&list, "list", false, "list each turn's edits, and apply nothing")
	cmd.Flags().StringSliceVar(&turns, "turns", nil, "only these assistant `TURNS`, counted from 1: 3, 2-5, 4- or 1,3")
	cmd.Flags().BoolVar(&opts.KeepGoing, "keep-going", false, "go on after a refused turn")
	cmd.Flags().StringVar(&opts.StripPrefix, "strip-prefix", "", "the `DIR` that stands for the root in absolute paths (default: the log's own)")
	return cmd
}

func selection(texts []string) (func(int) bool, error) {
	var spans [][2]int
	for _, text := range texts {
		from, to, isRange := strings.Cut(text, "-")
		first, err := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if !isRange {
			last, lastErr = first, nil
		} else if to == "" {
			last, lastErr = math.MaxInt, nil
		}
		if err != nil || lastErr != nil || first < 1 || last < first {
			return nil, fmt.Errorf("--turns %q is not a turn or a range of turns, such as 3, 2-5 or 4-", text)
		}
		spans = append(spans, [2]int{first, last})
	}
	return func(turn int) bool {
		return spans == nil || slices.ContainsFunc(spans, func(span [2]int) bool { return span[0] <= turn && turn <= span[1] })
	}, nil
}

// A tally sums up the turns of a log.
type tally struct{ edits, refused bool }

// skip reports a broken line, and returns any other error.
func (t *tally) skip(err error) error {
	if _, broken := errors.AsType[*transcript.LineError](err); !broken {
		return err
	}
	complain(err)
	t.refused = true
	return nil
}

func (t *tally) exit() error {
	if t.refused {
		return exitRefused
	} else if !t.edits {
		complain(errors.New("these turns hold no edits"))
		return exitNoEdits
	}
	return nil
}

func (s *settings) replay(ctx context.Context, editor editblock.Editor, log io.Reader, opts editblock.ReplayOptions) error {
	var t tally
	for report, err := range editor.Replay(ctx, log, opts) {
		switch {
		case err != nil:
			err = t.skip(err)
		case report.Status != editblock.NoEdits:
			t.edits, t.refused = true, t.refused || report.Err() != nil
			fallthrough
		case s.json || len(report.Ignored) > 0:
			err = s.show(report)
		}
		if err != nil {
			return err
		}
	}
	return t.exit()
}

func (s *settings) listTurns(ctx context.Context, log io.Reader, selected func(int) bool) error {
	t := tally{edits: true} // a list with no edits is still the list
	for turn, err := range transcript.Turns(log) {
		var parsed *parse.Result
		if err != nil {
			err = t.skip(err)
		} else if selected(turn.Number) {
			if parsed, err = parse.Turn(turn, s.opts.Parse); err == nil {
				_, err = s.list(turn.Number, parsed)
			}
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	return t.exit()
}
