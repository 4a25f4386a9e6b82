package main

import (
	"cmp"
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
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/internal/phrase"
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
  editblock replay --turns 2-5 --strip-prefix /home/me/project session.jsonl
  editblock replay --turns 4 --answer 12=2 session.jsonl
  editblock replay --conversation 3 conversations.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			editor, err := s.editor()
			if err != nil {
				return err
			}
			if opts.Select, err = selection(turns); err != nil {
				return err
			}
			if err := s.onlyBest("pick one turn with --turns N"); err != nil && !isOneTurn(turns) {
				return err
			}
			log, _, err := openInput(cmd.Context(), args, "a saved chat")
			if err != nil {
				return err
			}
			if list {
				err = s.listTurns(cmd.Context(), log, opts)
			} else {
				err = s.replay(cmd.Context(), editor, log, opts)
			}
			if several, ok := errors.AsType[*transcript.ConversationsError](err); ok {
				return s.listConversations(several, list)
			}
			return err
		},
	}, reportFlags, parseFlags, planFlags, answerFlag, writeFlags, confirmFlag)
	flags := cmd.Flags()
	flags.BoolVar(&list, "list", false, "list each turn's edits, or the conversations of the file, and apply nothing")
	flags.IntVar(&opts.Conversation, "conversation", 0, "in a file of several conversations, take number `N`")
	flags.StringSliceVar(&turns, "turns", nil, "only these assistant `TURNS`, counted from 1: 3, 2-5, 4- or 1,3")
	flags.BoolVar(&opts.KeepGoing, "keep-going", false, "go on after a refused turn")
	flags.StringVar(&opts.StripPrefix, "strip-prefix", "",
		"the `DIR` that stands for the root in absolute paths (default: the log's own)")
	return cmd
}

// A turnRange is the turns from first to last, both included.
type turnRange struct{ first, last int }

func parseTurnRange(text string) (r turnRange, ok bool) {
	from, to, isRange := strings.Cut(text, "-")
	switch {
	case !isRange:
		to = from
	case to == "":
		to = strconv.Itoa(math.MaxInt)
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	if firstErr != nil || lastErr != nil {
		return r, false
	}
	return turnRange{first, last}, 1 <= first && first <= last
}

// isOneTurn reports whether the values of --turns select a single turn.
func isOneTurn(texts []string) bool {
	if len(texts) != 1 {
		return false
	}
	r, ok := parseTurnRange(texts[0])
	return ok && r.first == r.last
}

// selection reads the values of --turns. With none, it selects every turn.
func selection(texts []string) (func(int) bool, error) {
	var ranges []turnRange
	for _, text := range texts {
		r, ok := parseTurnRange(text)
		if !ok {
			return nil, fmt.Errorf("--turns %q is not a turn or a range of turns, such as 3, 2-5 or 4-", text)
		}
		ranges = append(ranges, r)
	}
	return func(turn int) bool {
		holds := func(r turnRange) bool { return r.first <= turn && turn <= r.last }
		return ranges == nil || slices.ContainsFunc(ranges, holds)
	}, nil
}

// A conversationLine is what replay --json prints for each conversation of a file with several.
type conversationLine struct {
	Conversation int    `json:"conversation"`
	Title        string `json:"title"`
}

// listConversations prints the conversations to pick from. Unless only a list was asked for, that is an error.
func (s *settings) listConversations(several *transcript.ConversationsError, askedFor bool) error {
	var b strings.Builder
	for i, title := range several.Titles {
		if s.json {
			b.Write(render.JSON(conversationLine{i + 1, title}))
		} else {
			fmt.Fprintf(&b, "%5d  %s\n", i+1, phrase.Line(cmp.Or(title, "(no title)")))
		}
	}
	if err := emit(b.String()); err != nil {
		return err
	}
	advice := fmt.Errorf("%w with --conversation N", several)
	if !askedFor {
		return advice
	}
	complain(advice)
	return nil
}

// A tally notes whether any turn of a log had edits, and whether any was refused.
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

func (s *settings) replay(
	ctx context.Context, editor editblock.Editor, log io.Reader, opts editblock.ReplayOptions,
) error {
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

func (s *settings) listTurns(ctx context.Context, log io.Reader, opts editblock.ReplayOptions) error {
	t := tally{edits: true} // a list with no edits is still the list
	for turn, err := range transcript.Conversation(log, opts.Conversation) {
		var parsed *parse.Result
		if err != nil {
			err = t.skip(err)
		} else if opts.Select(turn.Number) {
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
