package planner

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/apply/internal/match"
	"github.com/editblock/editblock/apply/internal/miss"
	"github.com/editblock/editblock/apply/internal/reading"
	"github.com/editblock/editblock/apply/internal/worktree"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/pathname"
	"github.com/editblock/editblock/internal/syntax"
)

// This file finds the files that shown code may be for.

// A fileList gathers them, each with the strongest tie that it has.
type fileList struct {
	*planner
	code  *reading.Code
	files []*reading.File
}

func (l *fileList) add(f *worktree.File, tie reading.Tie) {
	isListed := slices.ContainsFunc(l.files, func(other *reading.File) bool { return l.tree.Known(other.Path) == f })
	if isListed || f.Content != nil && f.Doc == nil {
		return
	}
	file := &reading.File{Path: f.Path, Tie: tie}
	if _, err := l.tree.Open(f.Path); err == nil && f.Content != nil {
		file.Doc = f.Doc
	}
	l.files = append(l.files, file)
}

// filesFor returns the files that the step's code may be for, and makes the likeliest the step's own for now.
func (p *planner) filesFor(s *step, code *reading.Code) ([]*reading.File, error) {
	e, l := s.edit, &fileList{planner: p, code: code}
	if e.Path != "" && (!isLoose(e) || code.Label != "") {
		s.name, p.names[s.index] = e.Path, e.Path
		f, err := p.tree.Open(e.Path)
		if err != nil {
			return nil, err
		}
		s.file = f
		if e.Hash != "" {
			if err := p.checkHash(e.Path, e.Hash); err != nil {
				return nil, err
			}
		}
		if f.Content == nil && p.tree.IsExample(f.Path) && p.tree.Original(f.Path) == nil {
			return nil, miss.ExamplePath
		}
		if other := l.namedInComment(f); other != nil {
			l.addAll([]*worktree.File{f, other}, reading.Guessed)
		}
		l.addStated(e, f, reading.Given)
		return l.files, nil
	}
	for _, name := range e.Doubt.Files {
		if err := l.addMentioned(s, name); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(l.files, isNamed) {
		l.keepNamed()
	} else {
		l.addPlaced(s)
		l.addEdited(e.Doubt.Language)
		if !slices.ContainsFunc(l.files, l.sharesMuch) {
			l.addFound(e.Doubt.Language)
		}
		l.keepScoped()
	}
	slices.SortStableFunc(l.files, func(a, b *reading.File) int { return cmp.Compare(a.Tie, b.Tie) })
	if len(l.files) > 0 {
		s.name, s.file = l.files[0].Path, p.tree.Known(l.files[0].Path)
	}
	return l.files, nil
}

// namedInComment returns the file that the code's first line names against its heading, or nil.
func (l *fileList) namedInComment(headed *worktree.File) *worktree.File {
	if len(l.code.Lines) == 0 || headed.IsText() && headed.Doc.Has(l.code.Lines[0]) {
		return nil
	}
	name, _ := pathname.InComment(l.code.Lines[0])
	if name == "" || pathname.Same(name, headed.Path) || path.Ext(name) != path.Ext(headed.Path) {
		return nil
	}
	if other, err := l.tree.Open(name); err == nil && other.IsText() {
		return other
	}
	return nil
}

func isNamed(f *reading.File) bool { return f.Tie <= reading.Named }

// keepNamed drops the files that are only mentioned, unless the code is much like one of them and like none that is named.
func (l *fileList) keepNamed() {
	fitsNamed := l.code.Claim.Creates || slices.ContainsFunc(l.files, func(f *reading.File) bool { return isNamed(f) && l.sharesMuch(f) })
	makesNew := l.code.Claim.Creates && slices.ContainsFunc(l.files, func(f *reading.File) bool { return isNamed(f) && f.Doc == nil })
	l.files = slices.DeleteFunc(l.files, func(f *reading.File) bool {
		return makesNew && f.Doc != nil && f.Tie <= reading.Mentioned || (f.Tie == reading.Mentioned || f.Tie == reading.Carried) && (fitsNamed || !l.sharesMuch(f))
	})
}

// keepScoped drops the files that share nothing with the code, if another has the construct that the words name.
func (l *fileList) keepScoped() {
	hasScope := func(f *reading.File) bool { return f.Doc != nil && reading.IsNamedIn(&l.code.Claim, f) }
	if slices.ContainsFunc(l.files, hasScope) {
		l.files = slices.DeleteFunc(l.files, func(f *reading.File) bool { return !hasScope(f) && !l.sharesMuch(f) })
	}
}

// addMentioned adds what a name in the prose may mean.
func (l *fileList) addMentioned(s *step, name string) error {
	isNamed := slices.Contains(l.code.Claim.Files, name) || s.edit.Doubt.Default == name
	f, err := l.tree.Open(name)
	switch {
	case err != nil && isNamed && l.code.Claim.Stance == edit.Orders:
		s.name = name
		return err
	case err != nil:
	case isNamed:
		l.addStated(s.edit, f, reading.Named)
	default:
		for _, other := range l.existingFiles(name) {
			tie := reading.Mentioned
			if other.Path == l.shown.lastFile || l.shown.lastFile == "" && other.LastEdit >= 0 {
				tie = reading.Carried
			}
			l.add(other, tie)
		}
		if f.Content == nil && len(l.existingFiles(name)) == 0 && l.code.Claim.Creates {
			l.add(f, reading.Mentioned)
		}
	}
	return nil
}

// addStated adds the file at a path that the reply gives. If there is none, it also adds those that the path may be a slip for.
func (l *fileList) addStated(e *edit.Edit, f *worktree.File, tie reading.Tie) {
	isFromProgram := e.ReplyLine == 0 || e.Recorded
	if f.Content != nil || f.LastEdit >= 0 || isFromProgram {
		l.add(f, tie)
		return
	}
	twins := slices.DeleteFunc(l.existingFiles(f.Path), l.namedByReply)
	_, isSearched := l.tree.SearchEnding(f.Path)
	isBare := !strings.Contains(f.Path, "/")
	alike := slices.DeleteFunc(slices.Clone(twins), func(twin *worktree.File) bool { return !l.isLike(twin) })
	// A file of its kind beside it makes the new path as likely, as with a second "tsconfig.json".
	mayBeNew := l.code.Claim.Creates || l.tree.HasKin(f.Path) && (tie == reading.Given || !isBare)
	switch {
	case !isSearched:
		l.add(f, reading.Guessed)
	case len(twins) == 0:
		l.addNew(f, tie)
	case l.opts.Exact, len(alike) > 1, mayBeNew && len(alike) > 0:
		l.addAll(alike, reading.Guessed)
		l.add(f, reading.Guessed)
	case len(alike) == 1:
		l.add(alike[0], tie)
		l.add(f, reading.Stray)
	case mayBeNew && l.tree.Original(f.Path) == nil:
		l.add(f, tie)
		l.addAll(twins, reading.Stray)
	case len(twins) == 1 && tie == reading.Named:
		l.add(twins[0], tie)
		l.add(f, reading.Stray)
	default:
		l.addAll(twins, reading.Guessed)
		l.add(f, reading.Guessed)
	}
}

func (l *fileList) addAll(files []*worktree.File, tie reading.Tie) {
	for _, f := range files[:min(len(files), maxFound)] {
		l.add(f, tie)
	}
}

// addNew adds a path that no file has or ends in.
func (l *fileList) addNew(f *worktree.File, tie reading.Tie) {
	near := slices.DeleteFunc(l.tree.NearNames(f.Path), func(other *worktree.File) bool {
		return !l.isLike(other) || l.namedByReply(other)
	})
	home := l.homeOf(f.Path)
	switch {
	case len(near) > 0 && !l.code.Claim.Moves:
		l.addAll(near, reading.Guessed)
	case home != "" && !slices.Contains(l.code.Claim.Files, "./"+f.Path):
		if other, err := l.tree.Open(path.Join(home, f.Path)); err == nil {
			l.add(other, reading.Guessed)
		}
	default:
		l.add(f, tie)
	}
	l.add(f, reading.Guessed)
}

// homeOf returns the folder where the likes of a bare name live, if none is in the root. Otherwise it returns "".
func (l *fileList) homeOf(name string) string {
	if strings.Contains(name, "/") || strings.Count(name, ".") != 1 || !syntax.Of(name).General || l.tree.HasKin(name) {
		return ""
	}
	paths, _ := l.tree.Paths()
	for _, other := range slices.Concat([]string{l.shown.lastFile}, paths) {
		if path.Ext(other) == path.Ext(name) && path.Dir(other) != "." {
			return path.Dir(other)
		}
	}
	return ""
}

// isLike reports whether the code shares a good part of its lines, or of a file's, with that file.
func (l *fileList) isLike(f *worktree.File) bool {
	shared, all := sharedLines(f, l.code.Lines)
	return shared > 0 && 3*shared >= min(all, f.Doc.Len())
}

func (l *fileList) sharesMuch(f *reading.File) bool {
	return f.Doc != nil && l.isLike(l.tree.Known(f.Path))
}

// addPlaced adds the file that the words right below the code put it in.
func (l *fileList) addPlaced(s *step) {
	for i := len(l.edits) - 1; i > s.index && l.edits[i].Type == edit.Told; i-- {
		told := &l.edits[i]
		next := &l.edits[s.index+1]
		isBelow := told.ReplyLine > s.edit.ReplyLine && (next.Type == edit.Told || told.ReplyLine < next.ReplyLine)
		if f, err := l.tree.Open(told.Path); isBelow && claimOf(told).Adds && err == nil && filekind.Fits(f.Path, s.edit.Doubt.Language) {
			l.add(f, reading.Guessed)
		}
	}
}

// addEdited adds the one file of a language that the reply has changed, if the prose names none.
func (l *fileList) addEdited(language string) {
	edited := slices.DeleteFunc(slices.Clone(l.tree.Files()), func(f *worktree.File) bool {
		return f.LastEdit < 0 || !f.IsText() || !filekind.WrittenIn(f.Path, language)
	})
	if len(l.files) == 0 && len(edited) == 1 {
		l.add(edited[0], reading.Carried)
	}
}

// The search for code that names no file reads at most maxSearched files, and keeps maxFound.
const (
	maxSearched      = 3000
	maxSearchedBytes = 1 << 20
	maxFound         = 4
)

// addFound adds the files of the tree that share most with the code. If it cannot read them all, none is sure.
func (l *fileList) addFound(language string) {
	type found struct {
		file  *worktree.File
		score int
	}
	paths, complete := l.tree.Paths()
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return !mayHold(name, language) && path.Ext(name) != "" || filekind.Private(name)
	})
	tie := reading.Mentioned
	if !complete || len(paths) > maxSearched {
		paths, tie, l.shown.cutShort = paths[:min(len(paths), maxSearched)], reading.Guessed, true
	}
	var list []found
	for _, name := range paths {
		if _, info, _ := l.tree.Resolve(name); info == nil || info.Size() > maxSearchedBytes {
			continue
		}
		if f, err := l.tree.Open(name); err == nil && f.IsText() {
			if score := l.likeness(f); score > 0 || mayHold(name, language) {
				list = append(list, found{f, score})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b found) int { return cmp.Compare(b.score, a.score) })
	for n, c := range list[:min(len(list), maxFound)] {
		// The only file of its language is worth a question even if it shares nothing.
		if c.score > 0 && 2*c.score >= list[0].score || n == 0 && len(list) == 1 && language != "" {
			l.add(c.file, tie)
		}
	}
}

// mayHold reports whether a file's extension allows code of a language.
func mayHold(name, language string) bool {
	isOpen := language == "" || filekind.Diff(language) || !filekind.Language(language) && filekind.LanguageOf(name) == ""
	return isOpen && filekind.KnownExt(name) || filekind.WrittenIn(name, language) || filekind.Hosts(name, language)
}

// likeness counts the telling lines and the defined names that a file shares with the code or its claim.
func (l *fileList) likeness(f *worktree.File) (score int) {
	const maxCompared = 60
	text := slices.Concat(match.Texts(l.code.Rows, edit.Remove), l.code.Quoted, l.code.Lines)
	names := append(slices.Clone(l.code.Claim.Names), l.code.Claim.Anchor)
	for _, line := range syntax.Read(syntax.Of(f.Path), text[:min(len(text), maxCompared)]).Lines {
		if syntax.Substance(line.Text) >= 0.5 && line.Role != syntax.Import && f.Doc.Has(line.Raw) {
			score += 2
		} else if line.Parent < 0 && line.Role > syntax.Import {
			names = append(names, line.Name)
		}
	}
	for _, name := range names {
		name, _, _ = strings.Cut(name, "(")
		if name = syntax.ShortName(name); len(name) > 2 && strings.Contains(f.Data, name) {
			score++
		}
	}
	return score
}

// sharedLines counts the lines of text that are more than punctuation, and those of them that f has too.
func sharedLines(f *worktree.File, text []string) (shared, all int) {
	for _, line := range text {
		if !match.HasWord(line) {
			continue
		}
		all++
		if f.IsText() && f.Doc.Has(line) {
			shared++
		}
	}
	return shared, all
}

// isTouched reports whether some edit of the reply has come to a file that a name may mean.
func (p *planner) isTouched(name string) bool {
	for i := range p.edits {
		e := &p.edits[i]
		isSame := func(other string) bool { return other != "" && pathname.Same(other, name) }
		if e.Type != edit.Told && (isSame(p.names[i]) || isSame(e.NewPath) || !isLoose(e) && isSame(e.Path)) {
			return true
		}
	}
	return false
}
