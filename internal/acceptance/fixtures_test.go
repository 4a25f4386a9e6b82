package acceptance

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/afero"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/internal/filekind"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/parse"
)

func TestMain(m *testing.M) { testtree.Main(m) }

// A fixture is one file of testdata/replies, whose README has the format.
type fixture struct {
	before, after      testtree.Tree
	reply              string
	opts               editblock.Options
	refuse, asks, says []string
	// answers are the right ones where the first are not.
	answers []string
	repairs []string
	// resaved says that the reply is not as the fixture has it.
	resaved bool
}

func readFixture(t testing.TB, archive *txtar.Archive) fixture {
	f := fixture{before: testtree.Tree{}}
	for line := range strings.Lines(string(archive.Comment)) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case "flags":
			f.opts = optionsOf(t, strings.Fields(value))
		case "refuse":
			f.refuse = strings.Fields(value)
		case "asks":
			f.asks = strings.Fields(value)
		case "answers":
			f.answers = strings.Fields(value)
		case "repairs":
			f.repairs = strings.Fields(value)
		case "says":
			f.says = append(f.says, value)
		}
	}
	changed, gone := testtree.Tree{}, []string(nil)
	for _, file := range archive.Files {
		name, quoted := strings.CutSuffix(file.Name, " (quoted)")
		text := string(file.Data)
		if quoted {
			text = unquote(t, text)
		}
		switch part, name, _ := strings.Cut(name, "/"); part {
		case "before":
			f.before[name] = text
		case "reply":
			f.reply = text
		case "after":
			changed[name] = text
		case "gone":
			gone = append(gone, name)
		default:
			t.Fatalf("unknown section %q", file.Name)
		}
	}
	f.after = maps.Clone(f.before)
	maps.Copy(f.after, changed)
	maps.DeleteFunc(f.after, func(name, _ string) bool { return slices.Contains(gone, name) })
	return f
}

func unquote(t testing.TB, section string) (text string) {
	for line := range strings.Lines(section) {
		piece, err := strconv.Unquote(strings.TrimSpace(line))
		testtree.Must(t, err)
		text += piece
	}
	return text
}

func optionsOf(t testing.TB, flags []string) (o editblock.Options) {
	for i, flag := range flags {
		switch flag {
		case "--file":
			o.Parse.File = flags[i+1]
		case "--format":
			o.Parse.Only = strings.Split(flags[i+1], ",")
		case "--match":
			o.Plan.Exact = flags[i+1] == "exact"
		case "--allow-omissions":
			o.Plan.AllowOmissions = true
		case "--allow-private":
			o.Plan.AllowPrivate = true
		case "--encoding":
			o.Plan.Encoding = flags[i+1]
		case "--answer":
			o.Plan.Answers = append(o.Plan.Answers, flags[i+1])
		case "--strict":
			o.Strict = true
		case "--partial":
			o.Plan.Partial = true
		default:
			if strings.HasPrefix(flag, "--") {
				t.Fatalf("fixtures do not know the flag %s", flag)
			}
		}
	}
	return o
}

func fixtures(t testing.TB) map[string]fixture {
	names, err := filepath.Glob("../../testdata/replies/*/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no fixtures:", err)
	}
	all := make(map[string]fixture)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		testtree.Must(t, err)
		all[strings.TrimSuffix(filepath.ToSlash(name)[len("../../testdata/replies/"):], ".txtar")] = readFixture(t, archive)
	}
	return all
}

func applyTo(t testing.TB, files afero.Fs, reply string, opts editblock.Options) *editblock.Report {
	t.Helper()
	report, err := editblock.Editor{Root: apply.NewRoot(files, nil), Options: opts}.Apply(t.Context(), reply)
	if report == nil {
		t.Fatal(err)
	}
	return report
}

func (f fixture) check(t *testing.T, files afero.Fs, report *editblock.Report) {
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
	if len(f.asks) > 0 && len(f.refuse) == 0 {
		f.refuse = []string{string(editblock.Conflicts)}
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

func (f fixture) checkRepairs(t *testing.T, report *editblock.Report) {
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
			f.opts.Plan.Answers = slices.Concat(f.opts.Plan.Answers, f.answers, []string{"best"})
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
