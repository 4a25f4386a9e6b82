package main

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/batch"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/internal/testtree"
)

// The table of options names these two, which are no fields of editblock.Options.
var _, _ = check.Command{}.Timeout, (*editblock.Report).AttachDiff

func TestTheTableOfOptionsIsTrueAndWhole(t *testing.T) {
	page := source(t, "docs/options.md")
	var rows [][]string
	for _, line := range matches(`(?m)^(.* \| .*)$`, page) {
		rows = append(rows, strings.Split(line, " | "))
	}
	shown, word := make(map[string][]string), strings.NewReplacer("-", "", "_", "", "`", "")
	for _, row := range rows[1:] {
		if len(row) != len(rows[0]) {
			t.Fatalf("the row of %s has %d cells", row[0], len(row))
		}
		for i, cell := range row {
			place := rows[0][i]
			if cell[0] != '`' {
				if !strings.Contains(page, "\n"+cell+": ") {
					t.Errorf("%s lacks %s, and the page does not say why", place, row[0])
				}
				continue
			}
			shown[place] = append(shown[place], strings.Trim(cell, "`"))
			if name, flag := strings.ToLower(word.Replace(cell)), word.Replace(row[0]); place != "Go" && name != flag && name != flag+"s" {
				t.Errorf("%s calls %s %s", place, row[0], cell)
			}
		}
	}
	for place, has := range optionsByPlace(t) {
		own := strings.Join(matches(`(?m)^- `+place+`: (.*(?:\n  .*)*)`, page), "")
		for _, name := range has {
			if !slices.Contains(shown[place], name) && !strings.Contains(own, "`"+name+"`") {
				t.Errorf("%s has %s, which the page lacks", place, name)
			}
		}
		for _, name := range shown[place] {
			if !slices.Contains(has, name) {
				t.Errorf("the page shows %s, which %s lacks", name, place)
			}
		}
	}
}

// optionsByPlace reads the options from where each is declared.
func optionsByPlace(t *testing.T) map[string][]string {
	has := map[string][]string{
		"Go":         {"check.Command.Timeout", "Report.AttachDiff"},
		"JavaScript": matches(`(?m)^  (\w+)\?: `, source(t, "packages/js/src/apply.ts")),
		"Python":     matches(`(?m)^    (\w+): .*\n    """`, source(t, "packages/python/editblock/_options.py")),
	}
	cmd, _, err := newRootCommand(nil).Find([]string{"apply"})
	testtree.Must(t, err)
	flagsOf(cmd).VisitAll(func(f *pflag.Flag) { has["Command"] = append(has["Command"], "--"+f.Name) })
	for f := range reflect.TypeFor[editblock.Options]().Fields() {
		if f.Type.Kind() != reflect.Struct {
			has["Go"] = append(has["Go"], f.Name)
			continue
		}
		for inner := range f.Type.Fields() {
			has["Go"] = append(has["Go"], f.Name+"."+inner.Name)
		}
	}
	for f := range reflect.TypeFor[batch.Options]().Fields() {
		has["Job"] = append(has["Job"], f.Tag.Get("json"))
	}
	// An input counts only if it reaches the script, and the script reads it.
	action, script := source(t, "action.yml"), source(t, "internal/scripts/action.sh")
	inputs, _, _ := strings.Cut(action, "\noutputs:")
	passedOn := strings.Fields(matches(`for flag in ([^;]*)`, script)[0])
	for _, name := range matches(`(?m)^  ([a-z-]+):$`, inputs) {
		variable := "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")) + ":"
		isRead := slices.Contains(passedOn, name) || strings.Contains(script, variable)
		if isRead && strings.Contains(action, variable+" ${{ inputs."+name+" }}") {
			has["Action"] = append(has["Action"], name)
		}
	}
	return has
}

func source(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("../..", name))
	testtree.Must(t, err)
	return string(data)
}

// matches returns the first group of each match.
func matches(pattern, text string) (found []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}
