package toolcall

import (
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/toolargs"
)

// A style is one way to write a call in tags. Where a closing tag is "", it
// repeats the name.
type style struct {
	callOpen, nameEnd, callClose string
	argumentOpen, argumentClose  string
}

var styles = [...]style{
	{`<invoke name="`, `">`, "</invoke>", `<parameter name="`, "</parameter>"},
	{"<function=", ">", "</function>", "<parameter=", "</parameter>"},
	{"<", ">", "", "<", ""},
}

const (
	// otherTools come as plain tags and edit nothing, or in a way that has no contract here.
	otherTools = " read_file read_text_file list_files search_files execute_command browser_action use_mcp_tool" +
		" list_code_definition_names insert_content search_and_replace "
	argumentNames = " path file_path content diff line_count command file_text old_str new_str old_string new_string insert_line" +
		" insert_text replace_all expected_replacements edits files input patch reply search replace_with search_text" +
		" replacement_text dryRun expectedContentHash task_progress start_line end_line "
)

// A tag is the opening of a call.
type tag struct {
	style
	name   string
	length int
}

func findTag(text string) (tag, bool) {
	if !strings.HasPrefix(text, "<") {
		return tag{}, false
	}
	for _, s := range styles {
		name, rest, ok := s.cutName(text, s.callOpen)
		if !ok {
			continue
		}
		_, edits := lookUp(name)
		// A plain tag is a call only by its name, and with an argument or nothing after it.
		plain := edits || filekind.In(otherTools, name)
		return tag{s, name, len(text) - len(rest)}, s.callClose != "" || plain && (lines.Blank(rest) || strings.HasPrefix(lines.Trim(rest), "<"))
	}
	return tag{}, false
}

// cutName reads the name in the tag that text starts with.
func (s style) cutName(text, open string) (name, rest string, ok bool) {
	text, ok = strings.CutPrefix(text, open)
	end := strings.Index(text[:min(len(text), 80)], s.nameEnd)
	if !ok || end < 1 {
		return "", "", false
	}
	return text[:end], text[end+len(s.nameEnd):], true
}

func closing(fixed, name string) string {
	if fixed != "" {
		return fixed
	}
	return "</" + name + ">"
}

// readTags reads a call in tags. They are not XML: values are literal, so a
// closing tag counts only where the call's next part follows it.
func readTags(s *formats.Site, t tag) {
	number, callEnd := s.Line.Number(), closing(t.callClose, t.name)
	values := make(map[string]string)
	s.Line = s.Line.Skip(t.length)
	for {
		s.Line = nextWord(s.Line)
		text := s.Line.Text()
		if rest, ok := strings.CutPrefix(text, callEnd); ok {
			s.Line = restOfLine(s.Line, rest)
			run(s, number, t.name, toolargs.FromTags(values))
			return
		}
		name, rest, ok := t.cutName(text, t.argumentOpen)
		if !ok {
			break
		}
		if values[name], ok = readValue(s, t, name, rest); !ok {
			break
		}
	}
	path := strings.TrimSpace(values["path"] + values["file_path"])
	switch _, edits := lookUp(t.name); {
	case !edits && !s.Line.Done():
		s.Ignore(edit.Ignored{ReplyLine: number, Reason: whyIgnored(t.name)})
	case s.Line.Done() || lines.Ending(s.Line.Raw()) == "":
		s.Refuse(edit.TruncatedReply, path, number, t.name+" call", "has no "+callEnd+"; the reply seems cut off", "send the whole call again")
	default:
		s.Refuse(edit.MalformedEdit, path, number, t.name+" call", "has text outside its arguments", "put each argument between its own tags")
	}
}

// nextWord moves past white space.
func nextWord(at formats.Line) formats.Line {
	at = at.SkipBlank()
	return at.Skip(len(lines.Indent(at.Text())))
}

// readValue reads an argument, whose opening tag leaves first on its line.
func readValue(s *formats.Site, t tag, name, first string) (string, bool) {
	s.Line = s.Line.Skip(len(s.Line.Text()) - len(first))
	if first == "" {
		s.Line = s.Line.Next() // one newline after the opening tag is not content
	}
	end := closing(t.argumentClose, name)
	var value strings.Builder
	for !s.Line.Done() {
		text := s.Line.Text()
		i := strings.Index(text, end)
		if i < 0 {
			value.WriteString(text + "\n")
			s.Line = s.Line.Next()
			continue
		}
		s.Line = s.Line.Skip(i + len(end))
		if t.continuesAt(nextWord(s.Line).Text()) {
			return value.String() + text[:i], true
		}
		value.WriteString(text[:i+len(end)])
	}
	return "", false
}

// continuesAt reports whether text is the call's end or its next argument.
func (t tag) continuesAt(text string) bool {
	name, _, ok := t.cutName(text, t.argumentOpen)
	_, edits := lookUp(t.name)
	return strings.HasPrefix(text, closing(t.callClose, t.name)) || ok && (t.argumentClose != "" || !edits || filekind.In(argumentNames, name))
}
