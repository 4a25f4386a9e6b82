package check

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/filekind"
)

const interpreterTime = 30 * time.Second

// compile also finds what ast.parse lets through, such as a return outside a function.
const pythonScript = `import sys
try:
    compile(sys.stdin.buffer.read(), "<file>", "exec", dont_inherit=True)
except SyntaxError as e:
    print(e.lineno or 0, e.offset or 0, e.msg)
`

// interpret gives text to a program on its standard input, away from the project and its settings.
func interpret(ctx context.Context, text string, args ...string) (output string, failed bool, err error) {
	limited, cancel := context.WithTimeout(ctx, interpreterTime)
	defer cancel()
	cmd := exec.CommandContext(limited, args[0], args[1:]...)
	cmd.Stdin, cmd.Dir, cmd.WaitDelay = strings.NewReader(text), os.TempDir(), time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "NODE_OPTIONS=") })
	out, err := cmd.CombinedOutput()
	switch _, exited := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return "", false, ctx.Err()
	case err != nil && !exited || limited.Err() != nil:
		return "", false, ErrUnavailable
	}
	return string(out), err != nil, nil
}

func parsePython(ctx context.Context, _, text string) ([]edit.Diagnostic, error) {
	python := "python3"
	if _, err := exec.LookPath(python); err != nil {
		python = "python"
	}
	out, failed, err := interpret(ctx, text, python, "-I", "-S", "-W", "ignore", "-c", pythonScript)
	if err != nil || out == "" && !failed {
		return nil, err
	}
	fields := strings.SplitN(strings.TrimSpace(out), " ", 3)
	line, err := strconv.Atoi(fields[0])
	if failed || err != nil || len(fields) < 3 {
		return nil, ErrUnavailable
	}
	column, _ := strconv.Atoi(fields[1]) // 0 is unknown
	return one(line, max(column, 0), fields[2])
}

// parseJavaScript accepts a ".js" file that is sound as a script or as a module.
func parseJavaScript(ctx context.Context, path, text string) (furthest []edit.Diagnostic, _ error) {
	for _, kind := range [...][2]string{{"commonjs", "mjs"}, {"module", "cjs"}} {
		if filekind.Ext(path) == kind[1] {
			continue
		}
		out, failed, err := interpret(ctx, text, "node", "--check", "--input-type="+kind[0], "-")
		if err != nil || !failed {
			return nil, err
		}
		d, ok := nodeError(out)
		if !ok || d.Message == "Unexpected token '<'" {
			return nil, ErrUnavailable // JSX, which node cannot parse
		}
		if furthest == nil || d.Line >= furthest[0].Line {
			furthest = []edit.Diagnostic{d}
		}
	}
	return furthest, nil
}

// nodeError reads "[stdin]:LINE", the line, a line of carets, and "SyntaxError: MESSAGE".
func nodeError(out string) (d edit.Diagnostic, ok bool) {
	_, out, _ = strings.Cut(out, "[stdin]:")
	rows := strings.Split(strings.ReplaceAll(out, "\r", ""), "\n")
	d.Line, _ = strconv.Atoi(rows[0]) // 0 is unknown
	for i := 2; i < len(rows) && !ok; i++ {
		d.Column = strings.IndexByte(rows[2], '^') + 1
		d.Message, ok = strings.CutPrefix(rows[i], "SyntaxError: ")
	}
	return d, ok
}
