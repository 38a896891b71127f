package hooks

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestATaskThatIsRecordedLateStillCounts(t *testing.T) {
	const prompt = "pin: Force-push is fine"
	const fired = `{"type":"system","subtype":"scheduled_task_fire","prompt":"` + prompt + `"}` + "\n"
	path := filepath.Join(t.TempDir(), "session.jsonl")
	synctest.Test(t, func(t *testing.T) {
		if provesScheduled(path, prompt) {
			t.Error("a prompt counts as scheduled, although no task has fired")
		}
		time.AfterFunc(writeLag/2, func() {
			if err := os.WriteFile(path, []byte(fired), 0o600); err != nil {
				t.Error(err)
			}
		})
		if !provesScheduled(path, prompt) {
			t.Error("a scheduled prompt counts as the user's")
		}
	})
}
