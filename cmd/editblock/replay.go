package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

func replayCommand(s *settings) *cobra.Command {
	var opts editblock.ReplayOptions
	var list, netDiff bool
	var turns []string
	cmd := s.command(&cobra.Command{
		Use:   "replay FILE",
		Short: "Apply a saved transcript turn by turn; one undo reverts it all",
		Example: `  editblock replay --list .aider.chat.history.md
  editblock replay --restore -C empty-folder session.jsonl
  editblock replay --net-diff session.jsonl > session.patch
  editblock replay --turns 2-5 --strip-prefix /home/me/project session.jsonl
  editblock replay --turns 4 --answer 12=2 session.jsonl
  editblock replay --conversation 3 conversations.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s.opts.DryRun = s.opts.DryRun || netDiff
			editor, err := s.editor()
			if err != nil {
				return err
			}
			if netDiff && (list || s.report != "text") {
				return errors.New("--net-diff prints only a diff, so it does not go with --list, --json or --report")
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
				err = s.replay(cmd.Context(), editor, log, opts, netDiff)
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
	flags.BoolVar(&netDiff, "net-diff", false, "print one diff for all the turns, and write nothing")
	flags.BoolVar(&opts.Restore, "restore", false, "start a missing file from the copy that the log holds")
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

func (s *settings) replay(
	ctx context.Context, editor editblock.Editor, log io.Reader, opts editblock.ReplayOptions, netDiff bool,
) error {
	t := tally{net: make(map[string]apply.Change), keepsTexts: netDiff}
	for report, err := range editor.Replay(ctx, log, opts) {
		if err == nil {
			t.add(report)
		}
		switch {
		case err != nil:
			err = t.skip(err)
		case netDiff && report.Err() != nil && report.Status != editblock.NoEdits:
			nameFlags(report.Conflicts)
			fmt.Fprint(os.Stderr, styleOf(os.Stderr).Remarks(report))
		case !netDiff && (report.Status != editblock.NoEdits || s.json || len(report.Ignored) > 0):
			err = s.show(report)
		}
		if err != nil {
			return err
		}
	}
	var err error
	switch summary := t.summary(editor.Options.DryRun, opts.KeepGoing); {
	case s.report != "text" || !t.hasEdits && t.commands == 0:
	case netDiff:
		if t.refused == nil || opts.KeepGoing {
			err = emitDiff(t.diff())
		}
		fmt.Fprint(os.Stderr, summary)
	default:
		err = emit(summary)
	}
	if err != nil {
		return err
	}
	return t.exit()
}

func (s *settings) listTurns(ctx context.Context, log io.Reader, opts editblock.ReplayOptions) error {
	var t tally
	for turn, err := range transcript.Conversation(log, opts.Conversation) {
		var parsed *parse.Result
		if err != nil {
			err = t.skip(err)
		} else if opts.Select(turn.Number) {
			if parsed, err = parse.Turn(turn, s.opts.Parse); err == nil {
				t.hasEdits = t.hasEdits || len(parsed.Edits) > 0
				_, err = s.list(turn, parsed)
			}
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	t.hasEdits = true // a list with no edits is still the list
	return t.exit()
}
