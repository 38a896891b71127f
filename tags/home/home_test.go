package home

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFindHonoursTheConfigDir(t *testing.T) {
	user := t.TempDir()
	elsewhere := t.TempDir()
	for variable, want := range map[string]string{"": filepath.Join(user, ".claude"), elsewhere: elsewhere} {
		env := map[string]string{"HOME": user, "USERPROFILE": user, "CLAUDE_CONFIG_DIR": variable}
		if dirs, err := Find(func(name string) string { return env[name] }); err != nil || dirs.Claude != want {
			t.Errorf("got %v, %v; want %s", dirs, err, want)
		}
	}
}

// On Windows an open file cannot be replaced.
func TestWriteFileWaitsForAReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	must(t, WriteFile(path, []byte("first"), FileMode))
	reader, err := os.Open(path)
	must(t, err)
	closer := time.AfterFunc(200*time.Millisecond, func() { _ = reader.Close() })
	defer closer.Stop()
	defer reader.Close()
	must(t, WriteFile(path, []byte("second"), FileMode))
	if data, err := ReadFile(path, 100); string(data) != "second" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestConfig(t *testing.T) {
	dirs := Dirs{Claude: t.TempDir()}
	read := func(text string) (Config, error) {
		must(t, WriteFile(dirs.File("config.json"), []byte(text), FileMode))
		return dirs.Config()
	}
	clean := `{"bare": true, "remind_size_mb": 0, "keep_days": null}`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	for _, text := range []string{clean, "\ufeff" + clean + "\r\n", wide, "// mine\n{\"bare\": true, \"remindSizeMB\": 0,} // end"} {
		if got, err := read(text); err != nil || got != (Config{Bare: true, AutoRepack: true, FillPercent: 85, KeepWords: true, KeepReplies: true, KeepDays: 90}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"{\n\"bare\": yes}":             "line 2",
		`{"bear": true}`:                `"bear"`,
		`{"window": "200k"}`:            `"window"`,
		`{"keep_days": -1}`:             "keep_days must be",
		`{"window": 200}`:               "in tokens",
		`{"remind_fill_percent": 850}`:  "from 0 to 100",
		`{"bare": true, "bare": false}`: "duplicate",
		`[]`:                            "expected a JSON object",
		`{} {}`:                         "more after",
		strings.Repeat(`{"a":`, 100):    "nested",
		strings.Repeat(" ", 1<<17):      "over the limit",
	} {
		if got, err := read(text); err == nil || !strings.Contains(err.Error(), want) || got.SizeMB != 50 {
			t.Errorf("%.40q: got %+v, %v; want the defaults and %s", text, got, err, want)
		}
	}
}
