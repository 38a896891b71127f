package project

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"clamp/transcript/fake"
)

func editing(name string) fake.Call {
	return fake.Call{Tool: "Edit", Input: []string{"file_path", "/shop/" + name, "old_string", "a", "new_string", "b"}, Output: "Updated."}
}

func TestAnEndingHasTheNewestFirst(t *testing.T) {
	w := newWorkspace(t)
	file := write(t, w, "/shop", "s", func(s *fake.Session) {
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
	got, err := EndingOf(file)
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
		w := newWorkspace(t)
		got, err := EndingOf(write(t, w, "/shop", "s", func(s *fake.Session) {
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
	w := newWorkspace(t)
	file := write(t, w, "/shop", "s", func(s *fake.Session) {
		s.Prompt("Read it all.")
		for range 2 * windows[0] / 50_000 {
			s.Use(running("make", strings.Repeat("123456789\n", 5000)))
		}
		s.Reply("That was all.")
	})
	got, err := EndingOf(file)
	must(t, err)
	if want := (Exchange{Request: "Read it all.", Answer: "That was all."}); got.Exchanges[0] != want {
		t.Errorf("got %+v", got.Exchanges)
	}
}

func TestAnEndingNamesTheCallThatWaits(t *testing.T) {
	w := newWorkspace(t)
	file := write(t, w, "/shop", "s", func(s *fake.Session) {
		s.Prompt("Clean up.")
		s.Use(running("rm -r build", "gone"))
	})
	data, err := os.ReadFile(file.Path)
	must(t, err)
	withoutResult := data[:bytes.LastIndexByte(bytes.TrimSpace(data), '\n')+1]
	must(t, os.WriteFile(file.Path, withoutResult, 0o600))
	got, err := EndingOf(file)
	must(t, err)
	if got.Pending != "Bash rm -r build" {
		t.Errorf("got %+v", got)
	}
}

func TestADamagedFileIsNotTakenForAnEmptySession(t *testing.T) {
	file := write(t, newWorkspace(t), "/shop", "s", greeting)
	data, err := os.ReadFile(file.Path)
	must(t, err)
	must(t, os.WriteFile(file.Path, bytes.ReplaceAll(data, []byte("\n"), []byte("\r")), 0o600))
	if _, err := EndingOf(file); err == nil || !strings.Contains(err.Error(), "one record to a line") {
		t.Errorf("got %v", err)
	}
}
