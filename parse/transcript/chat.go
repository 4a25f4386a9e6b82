package transcript

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/editblock/editblock/internal/phrase"
)

const (
	// maxHeldBytes is how much of the model's output waits for what the log says of it later.
	maxHeldBytes = 8 << 20
	// overheadBytes is roughly what a turn or a piece costs apart from its text.
	overheadBytes  = 256
	maxTitleLength = 80
)

// A chat turns the entries of a log into turns. It holds the latest ones back, since
// later entries tell which of their calls failed or were undone.
type chat struct {
	yield func(Turn, error) bool
	// stopped says that yield wants no more, and finished that the wanted conversation is over.
	stopped, finished bool
	// known says that some value had a known shape.
	known bool
	// firstValue is kept to name the shape if it is not known.
	firstValue value
	readers    []entryReader
	// line returns the number of the line that is being read.
	line func() int

	// wanted is the number of the conversation to read, or 0 for the only one.
	wanted int
	titles []string

	held      []*loggedTurn
	heldBytes int
	holdAll   bool
	yielded   int
	// current is the latest turn, or nil. takesItems says that it goes on with the
	// next item of the Responses API.
	current    *loggedTurn
	takesItems bool

	// These are for the fields of the same names in the next turns.
	agent        bool
	tools        Tools
	time         time.Time
	request      string
	dir, workDir string

	// shellMoved says that a command of the turns that are yielded has left the project's folder.
	shellMoved bool
	// unknownRows is about the first row of no known kind.
	unknownRows error

	calls callIndex
}

// A loggedTurn is a turn that is held back, or else a line that cannot be read.
type loggedTurn struct {
	draft
	lineErr error
	size    int
	// released says that it has been yielded, and can no longer change.
	released bool
	// indexed counts the pieces that the chat's callIndex has.
	indexed int
	// isSplit says that the calls written as tags in its text have pieces of their own.
	isSplit bool
	// statesFolder says that the log has the folder in which the turn's shell commands start.
	statesFolder bool
	// awaited is the index of the first piece that may still get a result with no id and no name.
	awaited int
}

func (c *chat) done() bool { return c.stopped || c.finished }

func (c *chat) setDir(dir string) { c.dir = strings.Clone(dir) }

func (c *chat) setTools(tools Tools) { c.agent, c.tools = true, tools }

// startConversation notes the start of one, and reports whether it is to be read.
func (c *chat) startConversation(title string) bool {
	if c.known && c.titles == nil {
		c.titles = append(c.titles, "") // entries came before it
	}
	c.known, c.titles = true, append(c.titles, shortTitle(title))
	c.finished = c.wanted > 0 && len(c.titles) > c.wanted
	return c.isWanted()
}

// noteMessage counts a conversation that is a bare list of messages, and names it
// after the user's first words.
func (c *chat) noteMessage(message value) {
	if c.titles == nil {
		c.titles = []string{""}
	}
	title := &c.titles[len(c.titles)-1]
	if *title == "" && message.str("role") == "user" {
		*title = shortTitle(message.get("content", "parts").text())
	}
}

func shortTitle(text string) string {
	words := strings.Fields(phrase.Clip(text, 4*maxTitleLength))
	return strings.Clone(phrase.Clip(strings.Join(words, " "), maxTitleLength))
}

// isWanted reports whether the conversation that is at hand is to be read.
func (c *chat) isWanted() bool { return max(len(c.titles), 1) == max(c.wanted, 1) }

// startTurn ends the current turn, and returns the next.
func (c *chat) startTurn() *loggedTurn {
	if c.current != nil {
		c.calls.add(c.current)
		c.current.size += textSize(c.current.pieces)
		c.heldBytes += c.current.size - overheadBytes
	}
	c.calls.forgetNames()
	c.known, c.takesItems = true, false
	c.current = new(loggedTurn)
	c.current.Turn = Turn{
		Agent: c.agent, Tools: c.tools, Time: c.time, Request: c.request, Dir: c.dir, WorkDir: c.workDir,
	}
	c.hold(c.current)
	return c.current
}

// turn returns the current turn if it goes on, or else starts one.
func (c *chat) turn(goesOn bool) *loggedTurn {
	if goesOn && c.current != nil {
		return c.current
	}
	return c.startTurn()
}

func textSize(pieces []*piece) (size int) {
	for _, p := range pieces {
		size += overheadBytes + p.text.Len() + len(p.arguments)
		for _, e := range p.edits {
			size += len(e.Old) + len(e.New)
		}
		for _, file := range p.copies {
			size += len(file.Text)
		}
	}
	return size
}

// weigh counts the outcome of a call that came after its turn had ended.
func (c *chat) weigh(call *piece) {
	if c.current != nil && !slices.Contains(c.current.pieces, call) {
		c.current.size += textSize([]*piece{call})
	}
}

// reportLine passes on what is wrong with the line at hand, after the turns before it.
func (c *chat) reportLine(err error) {
	if c.isWanted() {
		c.hold(&loggedTurn{lineErr: &LineError{c.line(), err}})
	}
}

func (c *chat) hold(t *loggedTurn) {
	for c.heldBytes > maxHeldBytes && !c.holdAll {
		c.releaseOldest()
	}
	t.size = overheadBytes
	c.held, c.heldBytes = append(c.held, t), c.heldBytes+t.size
}

func (c *chat) releaseOldest() {
	t := c.held[0]
	c.held[0], c.held = nil, c.held[1:]
	c.heldBytes -= t.size
	if t == c.current {
		c.current = nil
	}
	turn, err := Turn{}, t.lineErr
	if err == nil {
		c.yielded++
		c.followShell(t)
		turn = t.turn()
		turn.Number = c.yielded
		if t.err != nil {
			turn.CutOff = t.err.Error()
		}
	}
	c.calls.remove(t)
	*t = loggedTurn{released: true} // a reader may still point to it
	c.stopped = c.stopped || !c.yield(turn, err)
}

// undo rules out all edits of a turn.
func (c *chat) undo(t *loggedTurn) {
	if t.released {
		c.reportLine(fmt.Errorf("it undoes a turn more than %d MiB back, which was not skipped", maxHeldBytes>>20))
		return
	}
	t.Skips = []Skip{{Reason: "the log shows that it was undone"}}
}

// finish yields what is held back, unless it is unclear which conversation is meant.
func (c *chat) finish() error {
	count := max(len(c.titles), 1)
	if c.wanted == 0 && count > 1 {
		return &ConversationsError{Titles: c.titles}
	}
	for len(c.held) > 0 {
		c.releaseOldest()
	}
	if c.wanted > count {
		return fmt.Errorf("there is no conversation %d; the log holds %d", c.wanted, count)
	}
	return c.unknownRows
}
