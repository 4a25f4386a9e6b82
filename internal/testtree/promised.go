package testtree

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

// Update is the -update flag, which refreshes golden output.
var Update = flag.Bool("update", false, "refresh golden output, and the record of the API")

// Promised compares features with a record that has one a line. With -update, it rewrites the record.
func Promised(t *testing.T, record string, features []string) {
	t.Helper()
	if *Update {
		all := slices.Compact(slices.Sorted(slices.Values(features)))
		Must(t, os.WriteFile(record, []byte(strings.Join(all, "\n")+"\n"), 0o644))
	}
	data, err := os.ReadFile(record)
	Must(t, err)
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, feature := range recorded {
		if !slices.Contains(features, feature) {
			t.Errorf("%s has what is gone or changed; if the manual showed it, CHANGELOG.md needs an upgrade step: %s",
				record, feature)
		}
	}
	for _, feature := range features {
		if !slices.Contains(recorded, feature) {
			t.Errorf("%s lacks this; to record it, run the test with -update: %s", record, feature)
		}
	}
}
