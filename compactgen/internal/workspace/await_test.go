package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyARunningClientIsAwaited(t *testing.T) {
	var w Workspace
	w.Dirs.Claude = t.TempDir()
	folder := filepath.Join(w.Dirs.Claude, "sessions")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	state := fmt.Appendf(nil, `{"pid":%d,"sessionId":"running"}`, os.Getpid())
	if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(os.Getpid(), ".json")), state, 0o600); err != nil {
		t.Fatal(err)
	}
	// The clock in here is a made-up one, and moves only in a sleep.
	synctest.Test(t, func(t *testing.T) {
		for session, want := range map[string]time.Duration{"running": writeLag, "ended": 0, "": 0} {
			start := time.Now()
			w.AwaitTranscript(session)
			if waited := time.Since(start); waited != want {
				t.Errorf("waited %v for session %q, not %v", waited, session, want)
			}
		}
	})
}
