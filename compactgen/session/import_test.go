package session

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"clamp/tags"
	"clamp/tags/home"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestClampCCsTagsAreImportedOnceAndDoNotSpread(t *testing.T) {
	dirs := home.Dirs{Claude: t.TempDir(), User: t.TempDir()}
	record := func(kind string, second int, content string) string {
		return fmt.Sprintf(`{"type":%q,"uuid":"u%d","timestamp":"2020-01-01T00:00:0%[2]dZ","message":{"content":%s}}`+"\n", kind, second, content)
	}
	call := func(command string) string {
		return `{"type":"tool_use","id":"` + command + `","name":"Bash","input":{"command":"` + command + `"}}`
	}
	// The first two lines are out of order in time, as clamp-cc sorts them.
	path := filepath.Join(dirs.Claude, "s.jsonl")
	must(t, os.WriteFile(path, []byte(record("user", 1, `"second"`)+record("user", 0, `"first"`)+
		record("assistant", 2, `[{"type":"thinking","thinking":"hm"},{"type":"text","text":"said"},`+call("one")+`]`)+
		record("assistant", 3, "["+call("two")+"]")+record("assistant", 4, "["+call("three")+"]")), 0o600))

	legacy := filepath.Join(dirs.User, ".claude", "clamp_cc_tags.db")
	must(t, home.WriteFile(legacy, nil, home.FileMode))
	db, err := sql.Open("sqlite", legacy)
	must(t, err)
	_, err = db.Exec("CREATE TABLE tagging_events (id INTEGER PRIMARY KEY, session_id, turn_index, turn_content_hash, tag, timestamp)")
	must(t, err)
	for _, event := range []struct {
		turn       int
		shown, tag string
	}{
		{0, "first", "bug"}, {0, "first", "pin"}, {1, "second", "api"}, {1, "second", "none"},
		{2, "[Thinking: hm]\nsaid\n[Tool: Bash]", "task"}, {3, "[Tool: Bash]", "drop"}, {4, "another text", "arch"}, {9, "first", "arch"},
	} {
		sum := sha256.Sum256([]byte(event.shown))
		_, err = db.Exec("INSERT INTO tagging_events VALUES (NULL, 's', ?, ?, ?, '')", event.turn, fmt.Sprintf("%x", sum[:8]), event.tag)
		must(t, err)
	}
	must(t, db.Close())
	before, _ := os.ReadFile(legacy)

	store, err := tags.Open(dirs.File("tags.db"), time.Minute)
	must(t, err)
	defer store.Close()
	w := &Workspace{Dirs: dirs, Store: store, Getenv: func(string) string { return "" }, Now: time.Now}
	for _, want := range []string{"pin:first task:said drop:two ", "task:said drop:two "} {
		s, err := w.Open(path, nil)
		must(t, err)
		got := ""
		for _, tag := range s.Tags() {
			got += string(tag.Kind) + ":" + tag.Label + " "
		}
		if after, _ := os.ReadFile(legacy); got != want || string(after) != string(before) {
			t.Errorf("got %q, want %q and an unchanged database", got, want)
		}
		must(t, s.Mark(Edit{}, s.Index.At(1)))
	}
}
