package editblock

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

// ReplayOptions adjust [Editor.Replay].
type ReplayOptions struct {
	// Select, if set, picks turns by their numbers, which count from 1.
	Select func(turn int) bool
	// KeepGoing goes on after a refused turn.
	KeepGoing bool
	// StripPrefix is the folder that stands for the root in the log's absolute
	// paths. The default is the folder that the log names, if it does.
	StripPrefix string
	// Conversation picks one of several in the log, counted from 1. Without it, such
	// a log gives a *transcript.ConversationsError, which lists them.
	Conversation int
	// Restore starts a file that the tree lacks from the copy that the log holds. Where
	// a later copy shows that something else has changed such a file, it follows that too.
	Restore bool
}

// Replay applies the assistant turns of a saved chat, each as a transaction, and
// yields a report for each; [Report.Err] tells a refusal. One undo takes them all
// back. A dry run carries each turn's result to the next in memory. Edits to files
// outside the chat's folder are listed as ignored.
//
// After a *transcript.LineError the replay goes on; any other error comes last.
// That is transcript.ErrUnknownRows if no turn has edits, and some rows were not understood.
// The root stays locked until the loop ends.
func (e Editor) Replay(ctx context.Context, log io.Reader, opts ReplayOptions) iter.Seq2[*Report, error] {
	return func(yield func(*Report, error) bool) {
		if e.Options.Plan.Base != nil {
			yield(nil, errors.New("a replay takes no base, since each turn builds on the one before"))
			return
		}
		r, err := e.start(ctx)
		if err == nil && r.DryRun {
			r.root = r.root.Rehearsal()
			r.session, err = r.root.Begin(ctx)
		}
		if err != nil {
			yield(refusal(err))
			return
		}
		defer r.close()
		files := loggedFiles{restore: opts.Restore, copies: make(map[string]string), own: make(map[string]bool)}
		player := replayer{run: r, loggedFiles: files, opts: opts}
		for turn, err := range transcript.Conversation(log, opts.Conversation) {
			var report *Report
			if err == nil {
				report, err = player.replay(ctx, turn)
			}
			if report == nil && err == nil || player.hasEdits && errors.Is(err, transcript.ErrUnknownRows) {
				continue
			}
			if !yield(report, err) || opts.stopsAfter(report, err) {
				return
			}
		}
	}
}

func (opts ReplayOptions) stopsAfter(report *Report, err error) bool {
	if err != nil {
		_, isOneLine := errors.AsType[*transcript.LineError](err)
		return !isOneLine
	}
	return !opts.KeepGoing && errors.Is(report.Err(), ErrRefused)
}

// A replayer is a run over the turns of a log.
type replayer struct {
	*run
	loggedFiles
	opts     ReplayOptions
	hasEdits bool
}

// replay gives no report for a turn that is not selected. What that says of the files still counts.
func (r *replayer) replay(ctx context.Context, turn transcript.Turn) (*Report, error) {
	began := time.Now()
	parsed, err := parse.Turn(turn, r.Parse)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	folders := projectFolders{prefix: r.opts.StripPrefix, root: r.root.Dir(), logged: turn.Dir}
	folders.relocate(parsed, turn.WorkDir)
	starts := r.read(turn, folders, parsed.Edits)
	if r.opts.Select != nil && !r.opts.Select(turn.Number) {
		return nil, nil
	}
	parsed.Edits = r.prepare(turn, parsed.Edits, starts)
	report, err := r.apply(ctx, parsed)
	if err != nil {
		return nil, err
	}
	r.hasEdits = r.hasEdits || report.Status != NoEdits
	for i := range report.Conflicts {
		r.explain(&report.Conflicts[i], starts)
	}
	for _, part := range turn.Parts {
		if part.Command != "" {
			report.SkippedCommands++
		}
	}
	report.Turn = turn.Number
	report.Advisories = append(report.Advisories, r.notes()...)
	report.Meta.ServerMs = time.Since(began).Milliseconds()
	return report, nil
}
