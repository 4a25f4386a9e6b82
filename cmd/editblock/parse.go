package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/cmd/editblock/internal/render"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/parse"
	"github.com/editblock/editblock/parse/transcript"
)

// A listing is what parse prints, and replay --list for each turn.
type listing struct {
	Turn    int              `json:"turn,omitempty"`
	Time    time.Time        `json:"time,omitzero"`
	Request string           `json:"request,omitempty"`
	Status  editblock.Status `json:"status"`
	*parse.Result
	Conflicts []edit.Conflict `json:"conflicts"`
}

// nameLimitFlags completes the hints about a limit of package parse with the flag that raises it.
func nameLimitFlags(conflicts []edit.Conflict) {
	for i := range conflicts {
		nameLimitFlag(&conflicts[i])
	}
}

func nameLimitFlag(c *edit.Conflict) {
	switch {
	case c == nil:
	case errors.Is(c.Err, parse.ErrReplyTooLong):
		c.Hint += " with --max-reply-bytes"
	case errors.Is(c.Err, parse.ErrTooManyEdits):
		c.Hint += " with --max-edits"
	}
}

func listingOf(turn transcript.Turn, parsed *parse.Result) listing {
	l := listing{turn.Number, turn.Time, turn.Request, editblock.Ready, parsed, parsed.Conflicts()}
	if len(l.Conflicts) > 0 {
		l.Status = editblock.Conflicts
	} else if len(l.Edits) == 0 {
		l.Status = editblock.NoEdits
	}
	return l
}

func (s *settings) list(turn transcript.Turn, parsed *parse.Result) (editblock.Status, error) {
	for _, e := range parsed.Edits {
		nameLimitFlag(e.Conflict)
	}
	l := listingOf(turn, parsed)
	if s.json {
		return l.Status, emitJSON(l)
	}
	return l.Status, emit(render.Listing(turn, parsed))
}

func parseCommand(s *settings) *cobra.Command {
	var stream bool
	cmd := s.command(&cobra.Command{
		Use:   "parse [FILE|-]",
		Short: "List the edits in a reply, and what was ignored, without reading any tree",
		Example: `  editblock parse --json reply.md
  curl -sN "$API" -d @request.json | editblock parse --stream`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := s.options(); err != nil {
				return err
			}
			list := s.listReply
			if stream {
				list = s.listEvents
			}
			status, err := list(cmd.Context(), args)
			if err != nil {
				return err
			}
			return exitFor(&editblock.Report{Status: status})
		},
	}, jsonFlag, parseFlags)
	cmd.Flags().BoolVar(&stream, "stream", false, "print each edit as soon as its end has arrived")
	return cmd
}

func (s *settings) listReply(ctx context.Context, args []string) (editblock.Status, error) {
	reply, err := s.readInput(ctx, args, "a model's reply")
	if err != nil {
		return "", err
	}
	parsed, err := parse.Reply(reply, s.opts.Parse)
	if err != nil {
		return "", err
	}
	return s.list(transcript.Turn{}, parsed)
}

// An eventLine is what parse --stream --json prints for each event. One of its fields
// is set, and the last line has the status.
type eventLine struct {
	Edit     *edit.Edit       `json:"edit,omitempty"`
	Ignored  *edit.Ignored    `json:"ignored,omitempty"`
	Withdraw bool             `json:"withdraw,omitempty"`
	Status   editblock.Status `json:"status,omitempty"`
}

func (s *settings) listEvents(ctx context.Context, args []string) (editblock.Status, error) {
	reply, _, err := openInput(ctx, args, "a model's reply")
	if err != nil {
		return "", err
	}
	var standing parse.Result // the edits that have not been withdrawn
	for event, err := range parse.Events(reply, s.opts.Parse) {
		if err != nil {
			return "", err
		}
		if event.Withdraw {
			standing.Edits = nil
		} else if event.Edit != nil {
			nameLimitFlag(event.Edit.Conflict)
			standing.Edits = append(standing.Edits, *event.Edit)
		}
		if err := s.printEvent(event); err != nil {
			return "", err
		}
	}
	status := listingOf(transcript.Turn{}, &standing).Status
	switch {
	case s.json:
		err = emitJSON(eventLine{Status: status})
	case status == editblock.NoEdits:
		err = emit(render.Listing(transcript.Turn{}, &standing))
	}
	return status, err
}

func (s *settings) printEvent(event parse.Event) error {
	switch {
	case s.json:
		return emitJSON(eventLine{Edit: event.Edit, Ignored: event.Ignored, Withdraw: event.Withdraw})
	case event.Withdraw:
		return emit("the edits above are withdrawn\n")
	case event.Edit != nil:
		return emit(render.Listing(transcript.Turn{}, &parse.Result{Edits: []edit.Edit{*event.Edit}}))
	}
	// A listing with no edits starts with a line that says so.
	text := render.Listing(transcript.Turn{}, &parse.Result{Ignored: []edit.Ignored{*event.Ignored}})
	_, row, _ := strings.Cut(text, "\n")
	return emit(row)
}
