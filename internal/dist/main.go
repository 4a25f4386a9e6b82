// Command dist builds the release archives and their checksums into dist/.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

func main() {
	log.SetFlags(0)
	scratch, err := os.MkdirTemp("", "editblock-dist-")
	if err == nil {
		err = errors.Join(release(scratch), os.RemoveAll(scratch))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// build makes a static binary. Its version comes from the repository, if there is one.
func build(binary string, env ...string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", binary, "./cmd/editblock")
	cmd.Env, cmd.Stderr = append(os.Environ(), append(env, "CGO_ENABLED=0")...), os.Stderr
	return cmd.Run()
}

func release(scratch string) error {
	host := filepath.Join(scratch, "host.exe")
	if err := errors.Join(build(host), os.RemoveAll("dist"), os.Mkdir("dist", 0o777)); err != nil {
		return err
	}
	shared, err := companions(host)
	if err != nil {
		return err
	}
	banner, err := exec.Command(host, "--version").Output()
	if err != nil {
		return err
	}
	version, sums := strings.Trim(strings.Fields(string(banner))[2], "()"), ""
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, archive, err := pack(scratch, fmt.Sprintf("editblock_%s_%s_%s", version, system, arch), system, arch, shared)
			if err == nil {
				err = os.WriteFile(filepath.Join("dist", name), archive, 0o666)
			}
			if err != nil {
				return err
			}
			sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name)
			fmt.Println(filepath.Join("dist", name))
		}
	}
	return os.WriteFile(filepath.Join("dist", "SHA256SUMS"), []byte(sums), 0o666)
}

// companions returns the files that every archive has beside the binary.
func companions(host string) (map[string][]byte, error) {
	files := make(map[string][]byte)
	docs, err := filepath.Glob("docs/*.*")
	for _, name := range append(docs, "README.md", "LICENSE") {
		data, readErr := os.ReadFile(name)
		files[filepath.ToSlash(name)], err = data, errors.Join(err, readErr)
	}
	for name, command := range map[string]string{
		"man/editblock.1": "man", "completions/editblock.bash": "completion bash", "completions/_editblock": "completion zsh",
		"completions/editblock.fish": "completion fish", "completions/editblock.ps1": "completion powershell",
	} {
		data, runErr := exec.Command(host, strings.Fields(command)...).Output()
		files[name], err = data, errors.Join(err, runErr)
	}
	return files, err
}

func pack(scratch, folder, system, arch string, shared map[string][]byte) (name string, archive []byte, err error) {
	program := "editblock"
	if system == "windows" {
		program += ".exe"
	}
	if err := build(filepath.Join(scratch, program), "GOOS="+system, "GOARCH="+arch); err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(filepath.Join(scratch, program))
	now, files := time.Now(), fstest.MapFS{}
	add := func(name string, data []byte, mode fs.FileMode) {
		files[path.Join(folder, name)] = &fstest.MapFile{Data: data, Mode: mode, ModTime: now}
		files[path.Join(folder, path.Dir(name))] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: now}
	}
	for name, data := range shared {
		add(name, data, 0o644)
	}
	add(program, binary, 0o755)

	var out bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&out)
		err = errors.Join(err, w.AddFS(files), w.Close())
		return folder + ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	err = errors.Join(err, w.AddFS(files), w.Close(), compressed.Close())
	return folder + ".tar.gz", out.Bytes(), err
}
