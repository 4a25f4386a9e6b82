package editblock

import (
	"context"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"strings"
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
}

// Replay applies the assistant turns of a saved chat, each as a transaction, and
// yields a report for each; [Report.Err] tells a refusal. One undo takes them all
// back. A dry run carries each turn's result to the next in memory.
//
// After a *transcript.LineError the replay goes on; any other error comes last.
// The root stays locked until the loop ends.
func (e Editor) Replay(ctx context.Context, log io.Reader, opts ReplayOptions) iter.Seq2[*Report, error] {
	return func(yield func(*Report, error) bool) {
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
		for turn, err := range transcript.Turns(log) {
			var report *Report
			if err == nil && opts.Select != nil && !opts.Select(turn.Number) {
				continue
			} else if err == nil {
				report, err = r.replay(ctx, turn, opts)
			}
			_, broken := errors.AsType[*transcript.LineError](err)
			if !yield(report, err) || err != nil && !broken || err == nil && !opts.KeepGoing && errors.Is(report.Err(), ErrRefused) {
				return
			}
		}
	}
}

func (r *run) replay(ctx context.Context, turn transcript.Turn, opts ReplayOptions) (*Report, error) {
	began := time.Now()
	parsed, err := parse.Turn(turn, r.Parse)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	for i := range parsed.Edits {
		for _, name := range [...]*string{&parsed.Edits[i].Path, &parsed.Edits[i].NewPath} {
			if opts.StripPrefix != "" {
				*name = below(*name, opts.StripPrefix)
			} else if dir := filepath.ToSlash(r.root.Dir()); turn.Dir != "" && (dir == "" || below(*name, dir) == *name) {
				*name = below(*name, turn.Dir)
			}
		}
	}
	report, err := r.apply(ctx, parsed)
	if err != nil {
		return nil, err
	}
	report.Turn, report.Advisories, report.Meta.ServerMs = turn.Number, append(report.Advisories, r.notes()...), time.Since(began).Milliseconds()
	return report, nil
}

// below takes dir off the front of name, if it is there.
func below(name, dir string) string {
	return strings.TrimPrefix(name, strings.TrimRight(strings.ReplaceAll(dir, `\`, "/"), "/")+"/")
}
