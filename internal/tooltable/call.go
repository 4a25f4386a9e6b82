package tooltable

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/shell"
	"github.com/editblock/editblock/internal/toolargs"
)

// maxQuotedName is how much of a name from a call goes into a message.
const maxQuotedName = 80

// CorrectCall is the hint for a call whose arguments cannot be used.
const CorrectCall = "correct the arguments, and call it again"

// Options say where a call comes from.
type Options struct {
	// Served says that the call was made to a tool of ours, so that its text is taken byte for byte.
	Served bool
	// Verbatim says that another program carried the call out, and so took its text byte for byte too.
	Verbatim bool
	// Nested returns the edits of a text that an argument carries. Those that name no file get the given one.
	Nested func(reply, file string) []edit.Edit
	// Column is how many bytes stand before the call on its reply line.
	Column int
}

// Action is the kind of thing that a call asks for.
type Action int

// The actions.
const (
	Apply      Action = iota // apply Edits
	ApplyReply               // apply Reply, which a served tool leaves to its caller to parse
	View                     // show Path
	Undo                     // take back the last transaction
	Skip                     // nothing, for the reason in Ignored
	Unknown                  // an edit, by a tool whose contract is not known
)

// A Request is what one call asks for.
type Request struct {
	// Tool is nil if the table has no row for the call.
	Tool   *Tool
	Action Action
	// Err is a *[toolargs.Error] if the arguments cannot be used, or [ErrShellEdit].
	Err error

	// Path is the last file that the call names, as it spells it.
	Path string
	// Edits have no Format and no ReplyLine, unless they come from Options.Nested.
	Edits  []edit.Edit
	Reply  string
	DryRun bool
	// Answers settle the questions of an earlier call with the same arguments.
	Answers []string
	// FirstLine and LastLine are the lines to view. A LastLine of -1 is the end.
	FirstLine, LastLine int
	// Ignored says what part of the call is not carried out, and goes on from "call to NAME".
	Ignored string
}

// Read maps a call onto a request, by the contract of its tool.
func Read(name string, args *toolargs.Arguments, opts Options) Request {
	if name == "use_mcp_tool" && args.Has("tool_name") && args.Has("arguments") { // Cline's call to a server's tool
		inner, _ := args.Member("arguments")
		name, args = args.Word("tool_name"), toolargs.FromJSON(inner.Value)
	}
	// Cline and Roo themselves take wrappings off this tool's content.
	opts.Verbatim = opts.Verbatim && name != "write_to_file"
	c := &call{opts: opts, object: object{args: args}}
	c.Tool = lookUp(name, args.Members, opts.Served)
	switch {
	case c.Tool != nil:
		c.params = slices.Concat(c.Tool.accepted, c.Tool.params, []*param{&dryRun})
		c.Tool.read(c)
		c.DryRun = c.flag(roleDryRun)
		c.readAnswers()
		c.refuseUndeclared()
	case shell.IsTool(withoutNamespace(name)):
		readShell(c)
	default:
		readUnknown(c, name)
		return c.Request
	}
	c.Err = cmp.Or(c.Err, args.Err())
	return c.Request
}

// A call is a request in the making.
type call struct {
	Request
	object
	opts Options
	// nestedLines counts the lines that have gone to opts.Nested.
	nestedLines int
	// takenOff names the wrappings that were taken off the text of the next edit.
	takenOff []string
}

// readAnswers refuses answers in a reply, where the lines that they name are numbered differently.
func (c *call) readAnswers() {
	if c.has(roleAnswers) {
		c.Answers = c.args.Strings(answers.names...)
	}
	if len(c.Answers) > 0 && !c.opts.Served {
		c.refuse(roleAnswers, "counts only in a call that editblock serves")
	}
}

// target makes the path in o the file of the edits that follow.
func (c *call) target(o object) { c.Path = o.word(rolePath) }

// add adds an edit to the current file.
func (c *call) add(e edit.Edit) {
	e.Path = withSlashes(c.Path)
	c.noteWrappings(&e)
	c.Edits = append(c.Edits, e)
}

func withSlashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// nested returns the edits in a text that the call carries.
func (c *call) nested(text string) []edit.Edit {
	if c.args.Err() != nil {
		return nil
	}
	edits := c.opts.Nested(text, withSlashes(c.Path))
	if len(edits) > 0 {
		c.noteWrappings(&edits[0])
	}
	// The sections of diffs are told apart by their line numbers, and all texts on one reply line are
	// numbered from the same start. So each text's sections move past those of the texts before it.
	shift := c.opts.Column + c.nestedLines
	c.nestedLines += lines.Count(text)
	var original, moved *edit.Section
	for i, e := range edits {
		if e.Section == nil {
			continue
		}
		if e.Section != original {
			original, moved = e.Section, new(*e.Section)
			moved.Diff += shift
			moved.Line += shift
		}
		edits[i].Section = moved
	}
	return edits
}

// An object is the arguments of a call, or of one item of a list in it, with their parameters.
// Its getters are those of toolargs, by role.
type object struct {
	args   *toolargs.Arguments
	params []*param
}

// param returns the first parameter that has the role, or nil.
func (o object) param(r role) *param {
	for _, p := range o.params {
		if p.role == r {
			return p
		}
	}
	return nil
}

func (o object) has(r role) bool {
	p := o.param(r)
	return p != nil && o.args.Has(p.names...)
}

func (o object) text(r role) string { return o.args.String(o.param(r).names...) }
func (o object) integer(r role) int { return o.args.Int(o.param(r).names...) }
func (o object) flag(r role) bool   { return o.has(r) && o.args.Flag(o.param(r).names...) }

func (o object) word(r role) string {
	word := o.args.Word(o.param(r).names...)
	if inner, found := cutCDATA(word); found {
		return strings.TrimSpace(inner)
	}
	return word
}

func (o object) member(r role) toolargs.Member {
	m, _ := o.args.Member(o.param(r).names...)
	return m
}

// refuse records a fault of an argument. The problem goes on from its name.
func (o object) refuse(r role, problem string) { o.args.Refuse(o.param(r).names[0], problem) }

// list yields the objects of a list.
func (o object) list(r role) iter.Seq[object] {
	return func(yield func(object) bool) {
		p := o.param(r)
		for args := range o.args.List(p.names...) {
			item := object{args, p.members}
			if !yield(item) {
				return
			}
			item.refuseUndeclared()
		}
	}
}

// refuseUndeclared refuses an argument that the tool lacks, since it may change what the call means.
func (o object) refuseUndeclared() {
	for _, m := range o.args.Members {
		if !declares(o.params, m.Name) && !isHarmless(m) {
			o.args.Refuse(phrase.Line(phrase.Clip(m.Name, maxQuotedName)), "is not one that this tool has")
		}
	}
}

// refuseOthers refuses the arguments that belong to the tool's other commands or modes.
// Empty ones pass, since a model with a strict schema must fill in every argument.
func (o object) refuseOthers(command string, own ...role) {
	common := []role{roleMode, rolePath, roleDryRun}
	for _, p := range o.params {
		if slices.Contains(own, p.role) || slices.Contains(common, p.role) || !o.has(p.role) {
			continue
		}
		m := o.member(p.role)
		if !slices.Contains([]string{"", `""`, "0", "[]", "false"}, m.Value) {
			o.args.Refuse(m.Name, "does not go with "+command)
		}
	}
}
