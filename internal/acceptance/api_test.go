package acceptance

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/editblock/editblock/internal/testtree"
)

func TestTheAPIIsAsRecorded(t *testing.T) {
	t.Chdir("../..")
	var features []string
	testtree.Must(t, filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"internal", "cmd", "examples", "testdata", ".git", "node_modules", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			for _, feature := range exported(file) {
				features = append(features, filepath.ToSlash(filepath.Join("editblock", filepath.Dir(name)))+": "+feature)
			}
		}
		return err
	}))
	testtree.Promised(t, "testdata/api/go.txt", features)
}

// exported has one line for each thing in a file that a program can depend on.
func exported(file *ast.File) (features []string) {
	ast.FileExports(file)
	add := func(format string, words ...any) { features = append(features, fmt.Sprintf(format, words...)) }
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				add("func %s%s", n.Name, signature(n.Type))
			} else if receiver := types.ExprString(n.Recv.List[0].Type); ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				add("method (%s) %s%s", receiver, n.Name, signature(n.Type))
			}
		case *ast.ValueSpec:
			value := types.ExprString(n.Values[0])
			if _, isError := n.Values[0].(*ast.CallExpr); isError {
				value = "an error"
			}
			add("value %s = %s", n.Names[0], value)
		case *ast.TypeSpec:
			var members *ast.FieldList
			switch kind := n.Type.(type) {
			case *ast.StructType:
				members = kind.Fields
				add("type %s struct", n.Name)
			case *ast.InterfaceType:
				members = kind.Methods
				add("type %s interface of %d methods", n.Name, len(members.List))
			default:
				add("type %s %s", n.Name, types.ExprString(kind))
				return false
			}
			for _, member := range members.List {
				for _, name := range member.Names {
					if member.Tag == nil {
						add("member %s.%s %s", n.Name, name, signature(member.Type))
					} else {
						add("member %s.%s %s %s", n.Name, name, signature(member.Type), member.Tag.Value)
					}
				}
			}
		default:
			return true
		}
		return false
	})
	return features
}

// signature leaves out the names of parameters, which may change.
func signature(expr ast.Expr) string {
	function, ok := expr.(*ast.FuncType)
	if !ok {
		return types.ExprString(expr)
	}
	list := func(fields *ast.FieldList) string {
		var kinds []string
		for i := 0; fields != nil && i < len(fields.List); i++ {
			kinds = append(kinds, slices.Repeat([]string{signature(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
		}
		return "(" + strings.Join(kinds, ", ") + ")"
	}
	return list(function.Params) + " " + list(function.Results)
}

// Only parse/internal/claim reads sentences, so none is read under apply or formats.
func TestImportsPointOneWay(t *testing.T) {
	t.Chdir("../..")
	const module = "github.com/editblock/editblock"
	for pkg, banned := range map[string][]string{
		".":                  {module + "/check", module + "/toolset", module + "/cmd", "cobra", "modelcontextprotocol", "yaml", "go/parser", "os/exec"},
		"./apply/...":        {module + "/parse", module + "/formats", "goldmark"},
		"./parse":            {module + "/apply", "afero"},
		"./formats/...":      {module + "/parse", module + "/apply", "goldmark"},
		"./parse/transcript": {module + "/formats"},
		"./check":            {module + "/apply", module + "/parse"},
		"./edit":             {module + "/internal"},
	} {
		out, err := exec.Command("go", "list", "-deps", pkg).Output()
		testtree.Must(t, err)
		for _, name := range banned {
			if strings.Contains(string(out), name) {
				t.Errorf("%s depends on %s", pkg, name)
			}
		}
	}
}
