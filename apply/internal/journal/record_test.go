package journal

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
)

// sampleRecord has what a record keeps, and content that looks like its own lines.
func sampleRecord() *Record {
	return &Record{
		Root: "/a \"b\"\n", ID: "0123456789abcdef",
		Made:   []string{"new dir"},
		Pruned: []Folder{{"old", 0o750}},
		Entries: []Entry{
			{Path: "old/é\xff", Old: State{true, "\ndata\ncrc32 00000000\n\x00", 0o640, 7, 8}},
			{Path: "new dir/f", New: State{Exists: true, Mode: 0o755}, Hash: Hash("x")},
		},
		Again: []Entry{{Path: "twice", New: State{Exists: true, Mode: 0o644}, Hash: Hash("y")}},
	}
}

func written(t testing.TB, r *Record) string {
	var file bytes.Buffer
	size, err := r.writeTo(&file)
	if err != nil || size != int64(file.Len()) {
		t.Fatalf("wrote %d bytes, and says %d, %v", file.Len(), size, err)
	}
	return file.String()
}

func TestARecordReadsBackAsItWasWritten(t *testing.T) {
	got, err := parseRecord(written(t, sampleRecord()))
	testtree.Must(t, err)
	if !reflect.DeepEqual(got, sampleRecord()) {
		t.Errorf("got %+v", got)
	}
}

func TestEveryDamageToARecordIsNoticed(t *testing.T) {
	text := written(t, sampleRecord())
	for i := range len(text) {
		flipped := []byte(text)
		flipped[i] ^= 1
		for _, damaged := range []string{text[:i], string(flipped)} {
			if _, err := parseRecord(damaged); err == nil {
				t.Fatalf("accepted %q", damaged)
			}
		}
	}
	_, err := parseRecord(strings.Replace(text, "journal 2", "journal 3", 1))
	if err == nil || !strings.Contains(err.Error(), "newer editblock") {
		t.Errorf("a later version gives %v", err)
	}
}
