//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"clamp/cmd/internal/demo"
	"clamp/transcript"
	"clamp/transcript/fake"
)

const (
	hookLimit = 1.0 / 3 // of the time that node takes to start
	// wordsLimit is for a full journal, which the hook must read, rank and write again.
	wordsLimit = 1
	hookRuns   = 41

	afterCompaction = `"source":"compact"`
	nextPrompt      = `"prompt":"go on"`
)

func event(name, path, fields string) string {
	const format = `{"hook_event_name":%q,"session_id":%q,"transcript_path":%q,"cwd":%q,%s}`
	return fmt.Sprintf(format, name, transcript.IDOf(path), path, project, fields)
}

func (b *bench) besideNode(what string, hook func() time.Duration) {
	b.ratio(what+" / node -e 0", hookLimit, hookRuns, hook, b.running("", "node", "-e", "0"))
}

func (b *bench) pin(path string, flags ...string) {
	for i := range 10 {
		text := fmt.Sprint("Rule ", i, flags, strings.Repeat(" and so on", 40))
		b.check(b.command(b.binary, append([]string{"pin", "--session", path, text}, flags...)...).Run())
	}
}

func (b *bench) hooks() {
	// This comes first, since any other hook may read the session for it.
	firstWords := b.answering("additionalContext", event("SessionStart", b.large, afterCompaction), "hook", "words")
	b.milliseconds("hook words, its first sight of 500 MB", 5000, 1, firstWords)

	b.pin(b.large)
	b.besideNode("UserPromptSubmit, 500 MB", b.running(event("UserPromptSubmit", b.large, nextPrompt), b.binary, "hook"))
	b.besideNode("PreCompact, 500 MB", b.answering("Rule 9", event("PreCompact", b.large, `"trigger":"auto"`), "hook"))
	b.besideNode("SessionStart, 500 MB", b.answering("Rule 9", event("SessionStart", b.large, afterCompaction), "hook"))
	window := `"context_window":{"context_window_size":200000}`
	b.besideNode("status line, 500 MB", b.running(event("", b.large, window), b.binary, "statusline"))
	b.growing()
	b.keeping()
}

// keeping times the hook that writes a session's recap. The client allows the hooks of an exit 1.5 s.
func (b *bench) keeping() {
	// The other sessions have not ended, and an exit would keep them too.
	b.check(os.RemoveAll(filepath.Join(b.dir, "clamp", "history", "open")))
	path := b.generate(filepath.Join(filepath.Dir(b.medium), "ending.jsonl"), 20<<20)
	b.milliseconds("SessionEnd, its first sight of 20 MB", 1000, 1, b.running(event("SessionEnd", path, `"reason":"other"`), b.binary, "hook"))
	b.check(os.Remove(path))
	b.answering("ending", "", "sessions")()
	b.answering("Forgot", "", "forget", "--yes", "ending")()
}

// growing times the hooks on a session that goes on between them, as a real one does.
func (b *bench) growing() {
	b.pin(b.medium)
	restore := b.answering("Rule 9", event("SessionStart", b.medium, afterCompaction), "hook")
	exchanges := 0
	for _, part := range []string{"words", "recap"} {
		half := b.answering("additionalContext", event("SessionStart", b.medium, afterCompaction), "hook", part)
		half()
		afterAnExchange := func() time.Duration {
			b.write(b.medium, func(s *fake.Session) {
				s.Compact("auto", "A summary.")
				demo.Exchange(s, exchanges)
			})
			exchanges++
			return half()
		}
		b.ratio("hook "+part+", 50 MB with one new exchange / node -e 0", wordsLimit, hookRuns, afterAnExchange, b.running("", "node", "-e", "0"))
	}

	restore()
	b.write(b.medium, func(s *fake.Session) { s.Compact("auto", "A summary.") })
	prompt := b.running(event("UserPromptSubmit", b.medium, nextPrompt), b.binary, "hook")
	b.besideNode("UserPromptSubmit after a 200 kB turn", func() time.Duration {
		b.write(b.medium, func(s *fake.Session) {
			s.Prompt("Go on.")
			for range 10 {
				s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "make"}, Output: strings.Repeat("one line of output\n", 500)})
			}
			s.Reply("Done.")
		})
		return prompt()
	})
}

// projectPins times the start of a new session, whose file is not written yet.
func (b *bench) projectPins() {
	b.addSessions(1000)
	b.pin(b.sessionPath(0), "--project")
	next := 1_000_000
	b.besideNode("a start with 10 project pins, among 1,000 sessions", func() time.Duration {
		next++
		return b.answering("Rule 9", event("SessionStart", b.sessionPath(next), `"source":"startup"`), "hook")()
	})
}
