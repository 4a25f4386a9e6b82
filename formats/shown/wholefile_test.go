package shown

import (
	"strings"
	"testing"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/formats"
	"github.com/editblock/editblock/internal/shell"
)

func TestHereDocumentCommands(t *testing.T) {
	for text, want := range map[string]hereDocument{
		"cat > a.txt <<EOF":                   {shell.Document{Delimiter: "EOF"}, "a.txt", false},
		"cat <<'END' >>a.txt":                 {shell.Document{Delimiter: "END", Quoted: true}, "a.txt", true},
		`cat > "my notes.txt" <<- \EOF`:       {shell.Document{Delimiter: "EOF", Quoted: true, TrimsTabs: true}, "my notes.txt", false},
		"tee -a a.txt > /dev/null << EOF":     {shell.Document{Delimiter: "EOF"}, "a.txt", true},
		"mkdir -p d && cat > d/a.txt <<EOF":   {shell.Document{Delimiter: "EOF"}, "d/a.txt", false},
		`cat > \(a\).sh <<EOF # a script`:     {shell.Document{Delimiter: "EOF"}, "(a).sh", false},
		"mkdir d && cd d && cat > a <<EOF":    {},
		"cat <<EOF | kubectl apply -f -":      {},
		"cat b.txt - > a.txt <<EOF":           {},
		"cat <<EOF":                           {},
		"cat > a.txt <<< 'a string, not one'": {},
	} {
		got, ok := parseHereDocument(text)
		if ok != (want.path != "") || ok && got != want {
			t.Errorf("%q gives %+v, %v", text, got, ok)
		}
	}
}

// read returns the edits of the text that starts on the first line, outside any fence.
func read(text string) (edits []edit.Edit) {
	s := &formats.Site{
		Line:   formats.Lines(text, 1),
		Emit:   func(e edit.Edit) { edits = append(edits, e) },
		Ignore: func(edit.Ignored) {},
	}
	if (WholeFile{}).Detect(s) {
		WholeFile{}.Read(s)
	}
	return edits
}

func TestContent(t *testing.T) {
	for text, want := range map[string]string{
		"<file path=\"a\">\nx\n</file>\n":                 "x\n",
		"<file path='a'>x</file>\n":                       "x\n",
		"<file path=\"a\">\n<file>\n</file>\n</file>\n":   "<file>\n</file>\n",
		"<file path=\"a\"><![CDATA[\nx < 1\n]]></file>\n": "x < 1\n",
		"cat > a <<'EOF'\n$x\n EOF\n```\nEOF\n":           "$x\n EOF\n```\n",
		"cat > a <<-EOF\n\tx\n\tEOF\n":                    "x\n",
	} {
		if edits := read(text); len(edits) != 1 || edits[0].Path != "a" || edits[0].New != want {
			t.Errorf("%q gives %+v", text, edits)
		}
	}
}

func FuzzTagsAndHereDocuments(f *testing.F) {
	f.Add("<file path=\"a\"><content>\nx\n</content></file>\n")
	f.Add("cat > 'a b' <<-\"E\"\nx\nE\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range read(text) {
			if e.Path == "" || e.New != "" && !strings.HasSuffix(e.New, "\n") {
				t.Errorf("%+v", e)
			}
		}
	})
}
