package acceptance

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/fixture"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

func TestMain(m *testing.M) { testtree.Main(m) }

// A replyCase is a fixture in the library's types.
type replyCase struct {
	before, after                        testtree.Tree
	reply                                string
	opts                                 editblock.Options
	refuse, asks, answers, says, repairs []string
	// resaved says that the reply is not as the fixture has it.
	resaved bool
}

func fixtures(t testing.TB) map[string]replyCase {
	const dir = "../../testdata/replies"
	read, err := fixture.ReadAll(dir)
	testtree.Must(t, err)
	all := make(map[string]replyCase)
	for _, f := range read {
		all[strings.TrimSuffix(filepath.ToSlash(f.Name)[len(dir)+1:], ".txtar")] = replyCase{
			before: treeOf(f.Before), after: treeOf(f.After), reply: string(f.Reply), opts: optionsOf(f.Options),
			refuse: f.Refuse, asks: f.Asks, answers: f.Answers, says: f.Says, repairs: f.Repairs,
		}
	}
	return all
}

func treeOf(files map[string][]byte) testtree.Tree {
	tree := testtree.Tree{}
	for name, data := range files {
		tree[name] = string(data)
	}
	return tree
}

func optionsOf(o fixture.Options) editblock.Options {
	return editblock.Options{
		Strict: o.Strict,
		Parse:  parse.Options{File: o.File, Only: o.Formats},
		Plan: apply.Options{
			Exact: o.Match == "exact", AllowOmissions: o.AllowOmissions, AllowPrivate: o.AllowPrivate,
			Encoding: o.Encoding, Answers: o.Answers, Partial: o.Partial,
		},
	}
}

func applyTo(t testing.TB, files afero.Fs, reply string, opts editblock.Options) *editblock.Report {
	t.Helper()
	report, err := editblock.Editor{Root: apply.NewRoot(files, nil), Options: opts}.Apply(t.Context(), reply)
	if report == nil {
		t.Fatal(err)
	}
	return report
}

func (f replyCase) check(t *testing.T, files afero.Fs, report *editblock.Report) {
	t.Helper()
	var rules []string
	for _, q := range report.Questions {
		rules = append(rules, q.Rule)
	}
	if !slices.Equal(rules, f.asks) {
		t.Errorf("the questions are about %v, want %v\n%s", rules, f.asks, report.Feedback)
	}
	if len(f.asks) > 0 && !f.opts.Plan.Partial {
		f.after = f.before
	}
	f.after.Check(t, files)
	refused := slices.Contains(f.refuse, string(report.Status))
	for _, c := range report.Conflicts {
		refused = refused || slices.Contains(f.refuse, string(c.Kind))
		if c.Edit >= 0 && c.ReplyLine < 1 || c.Hint == "" || len(c.Message)+len(c.Hint) >= 2000 {
			t.Errorf("a conflict needs a reply line and a hint, in under 2,000 characters: %+v", c)
		}
	}
	if wantRefusal := len(f.refuse) > 0; refused != wantRefusal || (report.Err() != nil) != wantRefusal {
		t.Errorf("status %s, want a refusal as %v\n%s", report.Status, f.refuse, report.Feedback)
	}
	f.checkRepairs(t, report)
	said := report.Feedback + strings.Join(slices.Concat(report.Corrected, report.Advisories), "\n")
	for _, ignored := range report.Ignored {
		said += "\n" + ignored.Reason
	}
	for _, q := range report.Questions {
		said += "\n" + q.Text
	}
	if len(f.refuse) > 0 && len(f.asks)+len(f.says) == 0 && len(report.Conflicts) > 0 && !f.resaved {
		t.Errorf("the fixture does not say why it is refused:\n%s", report.Feedback)
	}
	for _, text := range f.says {
		if !strings.Contains(said, text) {
			t.Errorf("the report does not say %q:\n%s", text, said)
		}
	}
}

func (f replyCase) checkRepairs(t *testing.T, report *editblock.Report) {
	t.Helper()
	var repairs []string
	for _, r := range report.Repairs {
		repairs = append(repairs, strconv.Itoa(r.Edit)+":"+string(r.Kind))
	}
	if len(repairs) < len(report.Corrected) || f.repairs != nil && !slices.Equal(repairs, f.repairs) {
		t.Errorf("the repairs are %v for %q, want %v", repairs, report.Corrected, f.repairs)
	}
}

func TestFixtures(t *testing.T) {
	for name, f := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			files := f.before.InMemory(t)
			f.check(t, files, applyTo(t, files, f.reply, f.opts))
		})
	}
}

func TestFixturesWithTheirAnswers(t *testing.T) {
	for name, f := range fixtures(t) {
		if len(f.asks) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			files := f.before.InMemory(t)
			f.opts.Plan.Answers = slices.Concat(f.opts.Plan.Answers, f.answers)
			for _, q := range applyTo(t, files, f.reply, f.opts).Questions {
				if !filekind.Private(q.Answers[0].File) {
					t.Errorf("a question is left: %+v", q)
				}
			}
			f.after.Check(t, files)
		})
	}
}

// Edits are plain data, so another process may parse a reply and hand them over as JSON.
func TestFixturesSurviveAJSONRoundTrip(t *testing.T) {
	for name, f := range fixtures(t) {
		if !utf8.ValidString(f.reply) {
			continue // JSON cannot hold it
		}
		t.Run(name, func(t *testing.T) {
			parsed, err := parse.Reply(f.reply, f.opts.Parse)
			testtree.Must(t, err)
			data, err := json.Marshal(parsed)
			testtree.Must(t, err)
			decoded := new(parse.Result)
			testtree.Must(t, json.Unmarshal(data, decoded))
			files := f.before.InMemory(t)
			report, err := editblock.Editor{Root: apply.NewRoot(files, nil), Options: f.opts}.ApplyParsed(t.Context(), decoded)
			if report == nil {
				t.Fatal(err)
			}
			f.check(t, files, report)
		})
	}
}

func TestFixturesOnDiskAndUndone(t *testing.T) {
	for name, f := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			dir := f.before.OnDisk(t)
			root, err := apply.OpenRoot(dir, apply.RootOptions{})
			testtree.Must(t, err)
			defer func() { testtree.Must(t, root.Close()) }()
			editor := editblock.Editor{Root: root, Options: f.opts}
			editor.Options.NoSync = true
			report, err := editor.Apply(t.Context(), f.reply)
			if report == nil {
				t.Fatal(err)
			}
			f.check(t, testtree.Dir(dir), report)
			if _, err := editor.Undo(t.Context()); (err == nil) != report.Written {
				t.Errorf("written: %v, undo: %v", report.Written, err)
			}
			f.before.Check(t, testtree.Dir(dir))
		})
	}
}

func TestRepliesAsPeopleSaveThem(t *testing.T) {
	savings := map[string]func(string) string{
		"crlf": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"cr":   func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"bom":  func(text string) string { return "\ufeff" + text },
		"utf-16": func(text string) string {
			saved := []byte{0xff, 0xfe}
			for _, r := range utf16.Encode([]rune(strings.ReplaceAll(text, "\n", "\r\n"))) {
				saved = append(saved, byte(r), byte(r>>8))
			}
			return string(saved)
		},
		"blank-lines": func(text string) string { return "\n\n" + text },
	}
	for name, f := range fixtures(t) {
		for saving, save := range savings {
			movesAnswers := saving == "blank-lines" && len(f.opts.Plan.Answers) > 0
			if strings.ContainsAny(f.reply, "\r\ufffd") || movesAnswers {
				continue
			}
			t.Run(name+"/"+saving, func(t *testing.T) {
				files := f.before.InMemory(t)
				f.says, f.resaved = nil, true // they name reply lines
				f.check(t, files, applyTo(t, files, save(f.reply), f.opts))
			})
		}
	}
}
