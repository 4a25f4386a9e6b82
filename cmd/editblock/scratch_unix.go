//go:build unix

package main

import (
	"os/exec"
	"syscall"

	"github.com/editblock/editblock/internal/scratch"
)

func init() { scratch.Watch = watchScratch }

// watchScratch starts a shell that removes dir when this process dies, which closes
// the pipe that the shell waits on. With no shell, that is left to [scratch.Sweep].
func watchScratch(dir string) (dismiss func()) {
	cmd := exec.Command("/bin/sh", "-c", `read -r line || command -p rm -rf -- "$1"`, "editblock", dir)
	// In a group of its own, it outlives a signal to ours.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		_, _ = pipe.Write([]byte{'\n'})
		_ = cmd.Wait()
	}
}
