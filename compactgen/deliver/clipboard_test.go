//go:build unix

package deliver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCopyWithATmuxBefore32(t *testing.T) {
	dir := t.TempDir()
	const oldTmux = "#!/bin/sh\ncase \"$*\" in *' -w '*) exit 1;; esac\ncat >\"$0.buffer\"\n"
	if err := os.WriteFile(filepath.Join(dir, "tmux"), []byte(oldTmux), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	env := map[string]string{"TMUX": filepath.Join(dir, "socket") + ",1,0", "SSH_CONNECTION": "remote"}
	copied := Clipboard{Getenv: func(name string) string { return env[name] }}.Copy("keep it", false)
	buffer, _ := os.ReadFile(filepath.Join(dir, "tmux.buffer"))
	if string(buffer) != "/compact keep it" || !strings.Contains(copied.Advice, "tmux 3.2") {
		t.Errorf("the buffer holds %q, and the advice is %q", buffer, copied.Advice)
	}
}
