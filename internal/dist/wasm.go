package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// maxWasmBytes bounds the program after gzip, which is what a browser downloads.
const maxWasmBytes = 3_500_000

// inlinedPackages are those where a call spends most of its time.
var inlinedPackages = []string{"runtime", "internal/...", "crypto/...", "unicode/...", "math/bits", "strings", "bytes"}

// A patch changes one file of a dependency, for the WebAssembly program alone.
type patch struct{ module, file, old, new string }

// wasmPatches are still needed with regexp2 v2.18.0 and afero v1.16.1.
var wasmPatches = []patch{
	// WebAssembly never preempts a goroutine, so the one that moves regexp2's clock
	// would not run during a match, and a runaway pattern would never time out.
	{
		"github.com/dlclark/regexp2", "fastclock.go",
		"\treturn fast.current.read() >= t\n}",
		"\tif checks++; checks%(1<<16) == 0 {\n\t\truntime.Gosched()\n\t}\n" +
			"\treturn fast.current.read() >= t\n}\n\nvar checks uint32",
	},
	{"github.com/dlclark/regexp2", "fastclock.go", "import (", "import (\n\t\"runtime\""},
	// This adapter, which nothing uses, would bring in net/http and crypto/tls: 470 KB after gzip.
	{"github.com/spf13/afero", "httpFs.go", "\npackage afero", "\n//go:build ignore\n\npackage afero"},
}

func buildWasm(scratch string) ([]byte, error) {
	modfile, err := patchModules(scratch)
	if err != nil {
		return nil, err
	}
	// Without inlining the program is a tenth smaller.
	args := []string{"-modfile=" + modfile, "-gcflags=all=-l"}
	for _, hot := range inlinedPackages {
		args = append(args, "-gcflags="+hot+"=")
	}
	args = append(args, "./packages/js/internal/engine")
	program, err := goBuild("js", "wasm", filepath.Join(scratch, "editblock.wasm"), args...)
	if err != nil {
		return nil, err
	}
	return program, checkWasmSize(program)
}

func checkWasmSize(program []byte) error {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, err := w.Write(program)
	if err := errors.Join(err, w.Close()); err != nil {
		return err
	}
	if compressed.Len() > maxWasmBytes {
		return fmt.Errorf("editblock.wasm has %d bytes gzipped, and the limit is %d", compressed.Len(), maxWasmBytes)
	}
	fmt.Printf("editblock.wasm has %d bytes gzipped\n", compressed.Len())
	return nil
}

// patchModules makes patched copies of modules, and returns a go.mod that uses them.
func patchModules(scratch string) (modfile string, err error) {
	mod, modErr := os.ReadFile("go.mod")
	sums, sumErr := os.ReadFile("go.sum")
	if err := errors.Join(modErr, sumErr); err != nil {
		return "", err
	}
	copied := make(map[string]bool)
	for _, p := range wasmPatches {
		dir := filepath.Join(scratch, p.module)
		if !copied[p.module] {
			if err := copyModule(p.module, dir); err != nil {
				return "", err
			}
			copied[p.module], mod = true, fmt.Appendf(mod, "\nreplace %s => %q\n", p.module, dir)
		}
		if err := p.apply(dir); err != nil {
			return "", err
		}
	}
	modfile = filepath.Join(scratch, "go.mod")
	return modfile, errors.Join(
		os.WriteFile(modfile, mod, 0o666), os.WriteFile(filepath.Join(scratch, "go.sum"), sums, 0o666))
}

// copyModule needs the module in the cache, where the build of the command has put it.
func copyModule(module, dir string) error {
	source, err := output("go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return err
	}
	return os.CopyFS(dir, os.DirFS(strings.TrimSpace(string(source))))
}

func (p patch) apply(dir string) error {
	name := filepath.Join(dir, p.file)
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if strings.Count(string(data), p.old) != 1 {
		return fmt.Errorf("%s of %s no longer holds %q once; update its patch", p.file, p.module, p.old)
	}
	return os.WriteFile(name, []byte(strings.Replace(string(data), p.old, p.new, 1)), 0o666)
}

// glueModule puts Go's wasm_exec.js in a function. At the top level it would set
// the globals Go, fs, path and process, by which other libraries recognize Node.
const glueModule = `/*!
%s*/
export function newGoRuntime({ globalThis, fs, setTimeout }) {
%s
return new globalThis.Go();
}
`

// wasmGlue returns the JavaScript that the program needs, which must come from the Go that built it.
func wasmGlue() ([]byte, error) {
	printed, err := output("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	goroot := strings.TrimSpace(string(printed))
	glue, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	license, err := os.ReadFile(filepath.Join(goroot, "LICENSE"))
	if err != nil {
		license, err = os.ReadFile(filepath.Join(goroot, "..", "LICENSE")) // where Homebrew has it
	}
	return fmt.Appendf(nil, glueModule, license, bytes.Replace(glue, []byte(`"use strict";`), nil, 1)), err
}
