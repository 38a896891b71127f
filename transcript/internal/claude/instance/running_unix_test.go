//go:build unix

package instance

import (
	"os/exec"
	"strconv"
	"testing"

	"github.com/creack/pty"
)

func TestAnotherProcessesCommandLine(t *testing.T) {
	// Like a pane's process, it leads a terminal of its own.
	attach := exec.Command("sh", "-c", "echo; read line", "attach", "job1", "--autocompact", "200k")
	terminal, err := pty.Start(attach)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = terminal.Close()
		_ = attach.Process.Kill()
		_ = attach.Wait()
	}()
	if _, err := terminal.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	pid := attach.Process.Pid
	if !(Process{Job: "job1"}).InPane("%1", pid) || (Process{Job: "job2"}).InPane("%1", pid) {
		t.Error("a background session is in the pane that is attached to it, and no other")
	}
	env := map[string]string{"CLAUDE_PID": strconv.Itoa(pid)}
	if got := ReadVariables(func(name string) string { return env[name] }); got.Flag != "200k" {
		t.Errorf("got %+v", got)
	}
}
