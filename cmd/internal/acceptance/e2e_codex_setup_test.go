//go:build e2e

package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestRealCodexTrustIsTheUsersAlone(t *testing.T) {
	l := newCodexLab(t)
	l.contains(l.report(), "ok codex hooks", "FAIL codex trust")
	screen := l.window(120, 40, "codex --no-daemon")
	screen.shows("Hooks need review")
	l.eventually(screen.screen, func() bool {
		screen.press("Down") // the first keys can come too early
		time.Sleep(300 * time.Millisecond)
		return strings.Contains(screen.screen(), "› 2. Trust all")
	})
	screen.press("Enter")
	l.eventually(l.report, func() bool { return strings.Contains(l.report(), "ok codex trust") })

	// Another tool's hook, added and trusted behind clamp's, stays trusted when those go.
	path := filepath.Join(l.folder, "hooks.json")
	installed, err := os.ReadFile(path)
	must(t, err)
	before, rest, _ := strings.Cut(string(installed), "\n    ],")
	l.write(path, before+`, {"hooks": [{"type": "command", "command": "true"}]}],`+rest)
	l.serve().trusting()
	l.clamp("uninstall", "--yes")
	if left := l.serve().hooks(); len(left) != 1 || left[0].Command != "true" || left[0].TrustStatus != "trusted" {
		t.Errorf("the client now has the hooks %+v", left)
	}
}
