package main

import (
	"archive/zip"
	"crypto/rand"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/editblock/editblock/internal/testtree"
)

func TestVersions(t *testing.T) {
	for _, c := range []struct{ module, npm, wheel string }{
		{"v1.2.3", "1.2.3", "1.2.3"},
		{"v1.2.3+dirty", "1.2.3", "1.2.3"},
		{"v1.2.3-rc.1", "1.2.3-rc.1", "1.2.3rc1"},
		{"v1.2.3-beta2", "1.2.3-beta2", "1.2.3b2"},
		{"v1.2.4-0.20260102030405-abcdef123456", "1.2.4-0.20260102030405-abcdef123456", "1.2.4.dev20260102030405"},
		{"devel", "0.0.0-devel", "0.0.0.dev0"},
	} {
		if npmVersion(c.module) != c.npm || wheelVersion(c.module) != c.wheel {
			t.Errorf("%s gives %s and %s", c.module, npmVersion(c.module), wheelVersion(c.module))
		}
	}
}

func TestAWheelRecordsItsFiles(t *testing.T) {
	t.Chdir(testtree.Tree{
		"LICENSE": "", "packages/python/README.md": "",
		"packages/python/editblock/__init__.py": "", "packages/python/editblock/py.typed": "",
	}.OnDisk(t))
	testtree.Must(t, writeWheels("v1.0.0", []binary{{platform{wheelTags: "one.two"}, "editblock", []byte("abc")}}))
	wheel, err := zip.OpenReader("dist/python/editblock-1.0.0-py3-none-one.two.whl")
	testtree.Must(t, err)
	defer func() { testtree.Must(t, wheel.Close()) }()

	const program = "editblock-1.0.0.data/scripts/editblock"
	for name, want := range map[string]string{
		"RECORD": program + ",sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3\n",
		"WHEEL":  "Tag: py3-none-one\nTag: py3-none-two\n",
	} {
		data, err := fs.ReadFile(wheel, "editblock-1.0.0.dist-info/"+name)
		if err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q: %v\n%s", name, want, err, data)
		}
	}
	if info, err := fs.Stat(wheel, program); err != nil || info.Mode() != 0o755 {
		t.Errorf("the program is not executable: %v, %v", info, err)
	}
}

func TestAProgramPastTheSizeLimitFailsTheBuild(t *testing.T) {
	noise := make([]byte, maxWasmBytes)
	_, _ = rand.Read(noise) // it never fails
	if checkWasmSize(noise) == nil {
		t.Error("the limit is not enforced")
	}
}

func TestReportTypes(t *testing.T) {
	var schema jsonschema.Schema
	testtree.Must(t, json.Unmarshal([]byte(`{"required": ["conflicts"], "properties": {
		"conflicts": {"items": {"required": ["replyLine"], "properties": {"replyLine": {"type": "integer"}}}},
		"from": {"enum": ["a", "b"]},
		"result": {"type": "object", "additionalProperties": {"type": ["string", "null"]}}
	}}`), &schema))
	objects := objectsOf("report", &schema)
	generated := typeScriptTypes(objects) + pythonTypes(objects)
	for _, want := range []string{
		"interface Conflict {\n  replyLine: number;", "conflicts: Array<Conflict>;", `from?: "a" | "b";`,
		"result?: Record<string, string | null>;",
		"class Conflict:\n    reply_line: int\n", `from_: Literal["a", "b"] | None`, `from_=data.get("from")`,
		`conflicts=[Conflict.from_json(item) for item in data["conflicts"]]`,
	} {
		if !strings.Contains(generated, want) {
			t.Errorf("%s is not in\n%s", want, generated)
		}
	}
}

func TestThePagesShowTheTestedRecipes(t *testing.T) {
	for recipe, page := range map[string]string{
		"packages/js/examples/agent.ts":     "javascript.md",
		"packages/js/examples/aisdk.ts":     "javascript.md",
		"packages/python/examples/agent.py": "python.md",
		"examples/sdks/anthropic.go":        "go-sdks.md",
		"examples/sdks/openai.go":           "go-sdks.md",
	} {
		source, err := os.ReadFile(filepath.Join("../..", recipe))
		testtree.Must(t, err)
		text, err := os.ReadFile(filepath.Join("../../docs", page))
		testtree.Must(t, err)
		// A page leaves out Go's imports.
		code := string(source[strings.Index(string(source), "\nfunc ")+1:])
		if !strings.Contains(string(text), code) {
			t.Errorf("%s does not show %s as it is", page, recipe)
		}
	}
}
