package instance

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"clamp/transcript/fake"
	"clamp/transcript/internal/index"
)

func TestAnIdleCompactionShowsNoLimit(t *testing.T) {
	const notice = `{"type":"system","subtype":"informational","uuid":"n","content":"Compacted while idle, before the prompt cache expired"}` + "\n"
	for name, c := range map[string]struct {
		size, want int
		pause      time.Duration
		after      string
	}{
		"full":             {size: 240_000, want: 240_000},
		"idle":             {size: 240_000, pause: 54 * time.Minute},
		"said to be idle":  {size: 240_000, after: notice},
		"too small for it": {size: 167_000, pause: 9 * time.Hour, want: 167_000},
	} {
		var out bytes.Buffer
		s := fake.New(&out, "s", "/p", time.Date(2020, 1, 2, 9, 0, 0, 0, time.UTC))
		s.Reply("Done.")
		s.Tokens = c.size
		s.Time = s.Time.Add(c.pause)
		s.Compact("auto", "A summary.")
		path := filepath.Join(t.TempDir(), "s.jsonl")
		if err := os.WriteFile(path, append(out.Bytes(), c.after...), 0o600); err != nil {
			t.Fatal(err)
		}
		x, err := index.Open(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := (Clues{}).WithIndex(x).AutoBefore; got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
