package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/toolset"
)

// TestMain puts the test binary on the PATH as editblock.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"editblock": main}) }

func TestScripts(t *testing.T) {
	top, err := filepath.Abs("../..")
	testtree.Must(t, err)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *testtree.Update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TOP", top)
			env.Setenv("EDITBLOCK_STATE_DIR", t.TempDir())
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "reports": reports(t)},
	})
}

// exits runs a command that must end with the given code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		_, scanErr := fmt.Sscanf(err.Error(), "exit status %d", &code)
		ts.Check(scanErr)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// reports checks that standard output is reports, true to the schema, with the given statuses.
func reports(t *testing.T) func(*testscript.TestScript, bool, []string) {
	var schema jsonschema.Schema
	data, err := os.ReadFile("../../docs/report.schema.json")
	testtree.Must(t, err)
	testtree.Must(t, json.Unmarshal(data, &schema))
	forbidUndocumented(&schema)
	resolved, err := schema.Resolve(nil)
	testtree.Must(t, err)
	return func(ts *testscript.TestScript, _ bool, want []string) {
		var statuses []string
		for line := range strings.Lines(ts.ReadFile("stdout")) {
			var report map[string]any // what the validator takes
			if ts.Check(json.Unmarshal([]byte(line), &report)); report["status"] != "error" {
				ts.Check(resolved.Validate(report))
			}
			statuses = append(statuses, fmt.Sprint(report["status"]))
		}
		if fmt.Sprint(statuses) != fmt.Sprint(want) {
			ts.Fatalf("statuses %v, want %v", statuses, want)
		}
	}
}

// forbidUndocumented tightens the published schema, which leaves room for later fields.
func forbidUndocumented(s *jsonschema.Schema) {
	if s.Items != nil {
		forbidUndocumented(s.Items)
	}
	for _, property := range s.Properties {
		s.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
		forbidUndocumented(property)
	}
}

func TestTheCommandLineIsAsRecordedAndDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	testtree.Must(t, err)
	var features []string
	for _, name := range toolset.Names() {
		features = append(features, "tool "+name)
	}
	for _, cmd := range newRootCommand(nil).Commands() {
		if features = append(features, cmd.Name()); !strings.Contains(cmd.Example, cmd.CommandPath()) || !strings.Contains(string(manual), "`"+cmd.Name()) {
			t.Errorf("%s lacks an example, or its line in the manual", cmd.Name())
		}
		flagsOf(cmd).VisitAll(func(f *pflag.Flag) {
			if features = append(features, fmt.Sprintf("%s --%s %s", cmd.Name(), f.Name, f.Value.Type())); !strings.Contains(string(manual), "--"+f.Name) {
				t.Errorf("the manual lacks --%s", f.Name)
			}
		})
	}
	testtree.Promised(t, "../../testdata/api/cli.txt", features)
}

func flagsOf(cmd *cobra.Command) *pflag.FlagSet {
	cmd.Flags().AddFlagSet(cmd.InheritedFlags())
	return cmd.Flags()
}
