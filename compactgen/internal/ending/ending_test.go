package ending

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write plays a session that works in /shop.
func write(t *testing.T, play func(*fake.Session)) transcript.File {
	var lines bytes.Buffer
	play(fake.New(&lines, "s", "/shop", time.Date(2020, 3, 2, 12, 0, 0, 0, time.UTC)))
	path := filepath.Join(t.TempDir(), transcript.FolderName("/shop"), "s.jsonl")
	must(t, os.Mkdir(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, lines.Bytes(), 0o600))
	return transcript.File{Path: path, Size: int64(lines.Len())}
}

func running(command, output string) fake.Call {
	return fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: output}
}

func editing(name string) fake.Call {
	return fake.Call{Tool: "Edit", Input: []string{"file_path", "/shop/" + name, "old_string", "a", "new_string", "b"}, Output: "Updated."}
}

func TestAnEndingHasTheNewestFirst(t *testing.T) {
	file := write(t, func(s *fake.Session) {
		s.Prompt("Fix the race.")
		s.Reply("Let me look.")
		s.Use(editing("refresh.go"))
		s.Use(editing("store.go"))
		s.Reply("It was time.Now().")
		s.Prompt("Commit it.")
		s.Use(editing("refresh.go"))
		s.Use(running("git commit -am x", "[main 4be19c7] Fix the race\n 2 files changed"))
		s.Reply("Committed.")
	})
	got, err := Of(file)
	must(t, err)
	want := Ending{
		Exchanges: []Exchange{{Request: "Commit it.", Answer: "Committed."}, {Request: "Fix the race.", Answer: "It was time.Now()."}},
		Edited:    []string{"refresh.go", "store.go"},
		Commits:   []string{"4be19c7 “Fix the race”"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAnEndingSaysIfTheWorkWasNotFinished(t *testing.T) {
	for want, then := range map[string]func(*fake.Session){
		"":         func(s *fake.Session) { s.Reply("Done.") },
		unfinished: func(s *fake.Session) { s.Use(editing("a.go")) },
		stopped: func(s *fake.Session) {
			s.Use(editing("a.go"))
			s.Prompt("[Request interrupted by user]")
		},
	} {
		got, err := Of(write(t, func(s *fake.Session) {
			s.Prompt("Empty the table.")
			then(s)
		}))
		must(t, err)
		if last := got.Exchanges[0]; last.Outcome != want || last.Request != "Empty the table." {
			t.Errorf("got %+v, want the outcome %q", last, want)
		}
	}
}

func TestAnEndingFindsTheRequestBeforeALongTurn(t *testing.T) {
	file := write(t, func(s *fake.Session) {
		s.Prompt("Read it all.")
		for range 2 * windows[0] / 50_000 {
			s.Use(running("make", strings.Repeat("123456789\n", 5000)))
		}
		s.Reply("That was all.")
	})
	got, err := Of(file)
	must(t, err)
	if want := (Exchange{Request: "Read it all.", Answer: "That was all."}); got.Exchanges[0] != want {
		t.Errorf("got %+v", got.Exchanges)
	}
}

func TestAnEndingNamesTheCallThatWaits(t *testing.T) {
	file := write(t, func(s *fake.Session) {
		s.Prompt("Clean up.")
		s.Use(running("rm -r build", "gone"))
	})
	data, err := os.ReadFile(file.Path)
	must(t, err)
	withoutResult := data[:bytes.LastIndexByte(bytes.TrimSpace(data), '\n')+1]
	must(t, os.WriteFile(file.Path, withoutResult, 0o600))
	got, err := Of(file)
	must(t, err)
	if got.Pending != "Bash rm -r build" {
		t.Errorf("got %+v", got)
	}
}

func TestADamagedFileIsNotTakenForAnEmptySession(t *testing.T) {
	file := write(t, func(s *fake.Session) {
		s.Prompt("Hello.")
		s.Reply("Hello.")
	})
	data, err := os.ReadFile(file.Path)
	must(t, err)
	must(t, os.WriteFile(file.Path, bytes.ReplaceAll(data, []byte("\n"), []byte("\r")), 0o600))
	if _, err := Of(file); err == nil || !strings.Contains(err.Error(), "one record to a line") {
		t.Errorf("got %v", err)
	}
}
