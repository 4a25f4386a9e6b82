package parse

import (
	"path"
	"strings"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/formats/shown"
	"github.com/editblock/editblock/formats/toolcall"
	"github.com/editblock/editblock/internal/fence"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/lines"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/shell"
	"github.com/editblock/editblock/parse/internal/markdown"
)

// An openFence is one that the walk has gone into: it wraps edits, or is only an illustration.
type openFence struct {
	// opening is the line that opens the fence.
	opening formats.Line
	quoted  bool
	// heading is the name above the fence, for the message if it turns out to hold no edit.
	heading string
	// used says that something in the fence was reported.
	used bool
	// prose counts the lines since the opening or the last edit.
	prose int
	// outer is the fence around this one.
	outer formats.Fence
}

// openFence reads the fence that opens at the line as an edit, or goes into it.
func (w *walker) openFence(b markdown.Line) {
	s := &w.site
	language, heading := pathname.InInfo(b.Info)
	if heading.Sure {
		s.Path, s.Name, s.CitedLine = heading.Name, heading.Name, heading.Line
	}
	inner := s.Fence.Length > 0
	w.describe()
	s.Fence = b.Fence
	s.Fence.Indent, s.Fence.Language = s.Line.Column(), language
	w.fence = openFence{opening: s.Line, heading: s.Path, outer: w.fence.outer}
	w.fence.quoted = strings.Contains(s.Line.WithMargin(0).Text()[:s.Fence.Indent], ">")

	s.Opening = true
	if f := w.formatOfFence(inner); f != nil {
		w.read(f)
		s.Opening, s.Fence = false, formats.Fence{}
		return
	}
	s.Line, s.Opening, s.First = s.Line.Next(), false, true
}

// formatOfFence returns the format whose edit is all of the fence that opens at the line, or nil.
// inner says that the fence opens inside another.
func (w *walker) formatOfFence(inner bool) formats.Format {
	if w.fence.outer.Length > 0 {
		return nil
	}
	f := w.detect(&w.site)
	if f == nil {
		return nil
	}
	// A model that writes blocks or calls has been taught to, so its other fences are
	// illustrations, unless it orders them. Commands may change files, whatever it says of them.
	isSnippet := f.Name() == shown.SnippetName
	switch {
	case !isSnippet && !filekind.Diff(filekind.Ext(w.site.Path)) && w.wrapsEdit():
		return nil
	case !isSnippet:
		return f
	case inner || w.holdsOnlyPath():
		return nil
	case w.taught && w.site.Claim.Stance != edit.Orders && !filekind.Shell(w.site.Fence.Language):
		return nil
	case w.holdsEdit() && !w.showsScript() && !w.showsPatchFile():
		return nil
	case w.wrapsReply():
		return nil
	}
	return f
}

// wrapsReply reports whether the fence that opens at the line has no file that the words give it,
// and either opens another before it closes, or is left open and empty.
func (w *walker) wrapsReply() bool {
	s := &w.site
	first := s.Line.Next().SkipBlank()
	end := first.SkipUntil(func(raw string) bool {
		_, isMark := s.Fence.Mark(raw)
		return isMark
	})
	info, _ := s.Fence.Mark(end.Text())
	return first.Done() || info != "" && !filekind.Prose(s.Mentioned) && s.Claim.Stance != edit.Orders
}

// holdsOnlyPath reports whether the fence that opens at the line is the heading of the block after it.
func (w *walker) holdsOnlyPath() bool {
	first := w.site.Line.Next()
	_, isMark := w.site.Fence.Mark(first.Next().Text())
	return isMark && w.headingIn(first.Text()).Sure && opensBlock(first.Next())
}

// showsPatchFile reports whether the prose creates a patch file in a folder of the project.
// A patch that is only to be saved and applied has no folder, and stands for its edits.
func (w *walker) showsPatchFile() bool {
	name := w.site.Mentioned
	isKept := filekind.Diff(filekind.Ext(name)) && strings.Index(name, "/") > 0
	return isKept && w.site.Claim.Creates
}

// showsScript reports whether the fence that opens at the line is the text of a script
// that the prose names. Here-documents in it are that script's, and no edits.
func (w *walker) showsScript() bool {
	s := &w.site
	name := s.Mentioned
	if !filekind.Shell(s.Fence.Language) || name == "" || !filekind.Script(name) {
		return false
	}
	end := s.Line.Next().SkipUntil(func(raw string) bool {
		_, isMark := s.Fence.Mark(raw)
		return isMark
	})
	for line := range strings.Lines(s.Line.Next().Until(end)) {
		writesScript := strings.Contains(line, "<<") && strings.Contains(line, path.Base(name))
		if writesScript || lines.HasAnyPrefix(line, "<<<<<", "*** Begin Patch", "+++ ", "@@ ") {
			return false
		}
	}
	return s.Claim.Stance != edit.Reports
}

// holdsEdit reports whether an edit of some format starts anywhere in the fence that opens at
// the line, before the next fence line. JSON that merely starts as a call does is none.
func (w *walker) holdsEdit() (found bool) {
	probe := w.site
	probe.Line, probe.Opening, probe.First = probe.Line.Next(), false, true
	probe.Emit = func(edit.Edit) { found = true }
	probe.Ignore = func(edit.Ignored) {}
	probe.Nested = func(string, string) []edit.Edit { return []edit.Edit{{}} }
	for ; !found; probe.First = false {
		start := w.unindent(probe.Line.SkipBlank())
		if _, isMark := probe.Fence.Mark(start.Text()); isMark || start.Done() {
			return false
		}
		probe.Line = start
		f := w.detect(&probe)
		switch {
		case f == nil:
		case f.Name() != toolcall.Name:
			return true
		default:
			f.Read(&probe)
		}
		if probe.Line.Number() == start.Number() {
			probe.Line = start.Next()
		}
	}
	return true
}

// wrapsEdit reports whether the fence that opens at the line starts with an
// edit of some format, with at most a name before it.
func (w *walker) wrapsEdit() bool {
	probe := &w.probe
	*probe = w.site
	probe.Opening, probe.First = false, true
	named := false
	for range 4 {
		probe.Line = w.unindent(probe.Line.Next().SkipBlank())
		text := probe.Line.Text()
		if _, isMark := probe.Fence.Mark(text); isMark {
			if !named {
				return false
			}
			continue // the path had a fence of its own
		}
		if w.detect(probe) != nil {
			return true
		}
		heading := w.headingIn(text)
		name, sure := heading.Name, heading.Sure
		if name == "" || !probe.First {
			return false
		}
		named, probe.First = sure && (name == w.site.Path || w.site.Path == ""), false
		if !sure && !filekind.Language(name) && w.site.Path != "" {
			return false
		}
	}
	return false
}

// innerFence handles a line inside a fence that closes it or opens another.
func (w *walker) innerFence(text string) bool {
	s := &w.site
	if text[0] != '`' && text[0] != '~' {
		return false
	}
	info, isMark := s.Fence.Mark(text)
	if isMark && info == "" {
		outer := w.fence.outer
		w.closeFence()
		if outer.Length > 0 && (outer.Length == s.Fence.Length || !outer.ClosedBy(text)) {
			s.Fence, w.fence.used = outer, true
		} else {
			s.Fence = formats.Fence{}
		}
		s.Line, s.First, w.fence.outer = s.Line.Next(), false, formats.Fence{}
		return true
	}
	b := markdown.Classify(text)
	if b.Fence.Length == 0 || !isMark && s.Line.Column() > s.Fence.Indent+3 {
		return false
	}
	inDocument := !w.fence.used && filekind.WrittenIn(".md", s.Fence.Language) && w.fence.prose > 1
	if w.fence.outer.Length == 0 && (!isMark || inDocument) {
		w.fence.outer = s.Fence
	} else {
		// Opened twice, or never closed. What heads the new one is still its path.
		path, name := s.Path, s.Name
		w.closeFence()
		s.Path, s.Name = path, name
	}
	w.openFence(b)
	return true
}

// closeFence lists a fence that held no edit. A path at its end heads the next block.
func (w *walker) closeFence() {
	s := &w.site
	if s.Fence.Length == 0 {
		return
	}
	holdsPath := w.fence.prose == 1 && s.Path != ""
	if !w.fence.used && (!holdsPath || !opensBlock(s.Line)) {
		reason := "code block with no path"
		if w.fence.heading != "" {
			reason = "code block under " + w.fence.heading + " that is not that file's content"
		}
		w.countRead()
		w.ignore(edit.Ignored{ReplyLine: w.fence.opening.Number(), Reason: reason, Unplaced: w.mayBeCode()})
	}
	w.endPassage()
	if !holdsPath {
		s.Name = ""
	}
	s.Path = ""
}

// mayBeCode reports whether the fence that ends at the line is neither commands nor output.
func (w *walker) mayBeCode() bool {
	s := &w.site
	body := fence.Body{Language: s.Fence.Language, Text: w.fence.opening.Next().Until(s.Line)}
	if body.IsOutput() || body.IsCommands("") {
		return shell.EditsFiles(body.Text)
	}
	return filekind.Program(body.Language) || s.Claim.Stance != edit.Reports
}

// opensBlock reports whether a fence or a marker starts at or right after the fence line at.
func opensBlock(at formats.Line) bool {
	return strings.Trim(at.Text(), "`~ ") != "" ||
		lines.HasAnyPrefix(lines.Trim(at.Next().SkipBlank().Text()), "```", "~~~", "<<<<<", "-----")
}
