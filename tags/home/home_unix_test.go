//go:build unix

package home

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteFileKeepsALinkAndAMode(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	target := filepath.Join(dir, "target")
	must(t, os.Symlink("target", link))
	must(t, WriteFile(link, []byte("first"), FileMode))
	must(t, os.Chmod(target, 0o664))
	must(t, WriteFile(link, []byte("second"), FileMode))
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(dir)
	if _, err := os.Readlink(link); err != nil || string(data) != "second" || info.Mode().Perm() != 0o664 || len(entries) != 2 {
		t.Errorf("link: %v; content %q; mode %v; %d files", err, data, info.Mode(), len(entries))
	}
}
