package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/compactgen"
	"clamp/transcript"
	"clamp/transcript/fake"
)

// growingTranscript returns a transcript to write to, and a function that indexes what it has so far.
func growingTranscript(t testing.TB) (*fake.Session, func() *transcript.Index) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return fake.New(file, "s", "/shop", time.Unix(0, 0)), func() *transcript.Index {
		index, err := transcript.Open(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		return index
	}
}

func listSuggestions(t *testing.T, suggest func(*transcript.Index) ([]compactgen.Suggestion, error), index *transcript.Index) string {
	all, err := suggest(index)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, one := range all {
		lines = append(lines, fmt.Sprintf("%s: %s", one.Kind, one.Reason))
	}
	return strings.Join(lines, "\n")
}

func TestSuggesterFollowsASession(t *testing.T) {
	session, index := growingTranscript(t)
	search := fake.Call{Tool: "Grep", Input: []string{"pattern", "token"}, Output: strings.Repeat("auth/store.go\n", 30)}
	var suggester Suggester
	check := func(want string) {
		t.Helper()
		for _, suggest := range []func(*transcript.Index) ([]compactgen.Suggestion, error){suggester.Suggest, Suggest} {
			if got := listSuggestions(t, suggest, index()); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
	session.Prompt("Find out why the login fails.")
	session.Use(search)
	check("")

	session.Use(search)
	session.Reply("The root cause is that two timers refresh one token at once.")
	session.Prompt("Never edit the migrations.\nFix it.")
	check("pin: a standing rule\nbug: a root cause that Claude found\ndrop: the same output comes again later")

	// With the file gone, any row that was read again would be an error.
	current := index()
	current.Path += ".gone"
	listSuggestions(t, suggester.Suggest, current)

	session.Compact("auto", "The login was fixed.")
	check("pin: a standing rule, from before a compaction")
}

func BenchmarkSuggest(b *testing.B) {
	session, open := growingTranscript(b)
	for n := range 5000 {
		session.Prompt(fmt.Sprintf("Look at handler %d. %s", n, strings.Repeat("It calls the store before the cart is saved. ", 4)))
		session.Reply(strings.Repeat("I checked the handler, and it calls the store once. ", 6))
	}
	index := open()
	var suggester Suggester
	for name, suggest := range map[string]func(*transcript.Index) ([]compactgen.Suggestion, error){"first": Suggest, "again": suggester.Suggest} {
		b.Run(name, func(b *testing.B) {
			if _, err := suggest(index); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				_, _ = suggest(index)
			}
		})
	}
}

func TestOnlyTheSameFinishedCommandMakesAFailureStale(t *testing.T) {
	command := "go test " + strings.Repeat("./internal/cart ", 30)
	for name, later := range map[string]fake.Call{
		"passed":            {Tool: "Bash", Input: []string{"command", command}, Output: "ok"},
		"another command":   {Tool: "Bash", Input: []string{"command", command + "-run None"}, Output: "ok"},
		"in the background": {Tool: "Bash", Input: []string{"command", command}, Output: "Command running in background with ID: b1"},
	} {
		session, index := growingTranscript(t)
		session.Use(fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: "FAIL", Failed: true})
		session.Use(later)
		got := listSuggestions(t, Suggest, index())
		if (got != "") != (name == "passed") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
