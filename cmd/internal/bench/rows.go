//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/fake"
)

// peakMemory runs clamp, and returns the most megabytes that it held. A child's
// peak counts this process's own, so it must be taken while that is small.
func (b *bench) peakMemory(args ...string) float64 {
	command := b.command(b.binary, args...)
	b.check(command.Run())
	if b.err != nil {
		return 0
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak / 1e6
}

func (b *bench) index() {
	status := []string{"status", "--session", b.large}
	peak := b.peakMemory(status...)
	b.ratio("index 500 MB / wc -l", 10, 5, b.running("", b.binary, status...), b.running("", "wc", "-l", b.large))
	b.figure("index 500 MB, peak memory", peak, 150, "MB")
}

func shortRows(s *fake.Session, count int) {
	for n := range count / 2 {
		s.Prompt(fmt.Sprintf("Check case %d.", n))
		s.Reply(fmt.Sprintf("Case %d is safe.", n))
	}
}

func (b *bench) manyRows() {
	few := b.write(filepath.Join(b.dir, "few.jsonl"), func(s *fake.Session) { shortRows(s, 100_000) })
	many := b.write(filepath.Join(b.dir, "many.jsonl"), func(s *fake.Session) { shortRows(s, 1_000_000) })
	for _, command := range []string{"status", "turns", "turns --json"} {
		peak := b.peakMemory(append(strings.Fields(command), "--session", many)...)
		b.figure(command+", 1,000,000 short rows, peak memory", peak, 350, "MB")
	}
	status := func(path string) func() time.Duration { return b.running("", b.binary, "status", "--session", path) }
	b.ratio("status, 1,000,000 short rows / 100,000", 12, 3, status(many), status(few))

	b.write(many, func(s *fake.Session) { shortRows(s, 500_000) })
	refused := b.command(b.binary, "status", "--session", many)
	took := timed(func() { b.expect(refusal(refused), "too long to read") })
	b.figure("refusing 1,500,000 rows", took.Seconds(), 5, "s")
}

// refusal is what a command prints when it fails, or "" if it does not.
func refusal(command *exec.Cmd) string {
	out, err := command.CombinedOutput()
	if err == nil {
		return ""
	}
	return string(out)
}

// work writes prompts with a call and a reply each, and never compacts, so that all of it may be suggested.
func work(s *fake.Session, prompts int) {
	for n := range prompts {
		s.Prompt(fmt.Sprintf("Look at handler %d. It calls the store before the cart is saved.\nNever edit migration %d.", n, n%20))
		s.Think("The handler may refresh a token too.")
		s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "go test ./..."}, Output: strings.Repeat("--- PASS: TestCart\n", 20)})
		s.Reply(strings.Repeat("I checked the handler, and it calls the store once. ", 4))
	}
}

func (b *bench) suggestions() {
	long := b.write(filepath.Join(b.dir, "suggest.jsonl"), func(s *fake.Session) { work(s, 25_000) })
	b.milliseconds("suggest, 100,000 rows", 1000, 5, b.answering("Never edit", "", "suggest", "--session", long))

	path := b.write(filepath.Join(b.dir, "hints.jsonl"), func(s *fake.Session) { work(s, 5000) })
	index, err := transcript.Open(path, nil)
	b.check(err)
	if err != nil {
		return
	}
	suggestWith := func(suggester *session.Suggester) {
		_, err := suggester.Suggest(index)
		b.check(err)
	}
	var following session.Suggester
	suggestWith(&following)
	afterALine := func() time.Duration {
		b.write(path, func(s *fake.Session) { s.Prompt("One more line.") })
		_, err := index.Update()
		b.check(err)
		return timed(func() { suggestWith(&following) })
	}
	fromScratch := func() time.Duration { return timed(func() { suggestWith(new(session.Suggester)) }) }
	b.ratio("Hints at 5,000 prompts, an appended line / all", 0.25, 11, afterALine, fromScratch)
}

func (b *bench) appending() {
	follower := func(path string) func() time.Duration {
		index, err := transcript.Open(path, nil)
		b.check(err)
		return func() time.Duration {
			b.write(path, func(s *fake.Session) { s.Reply("One more line.") })
			if b.err != nil {
				return 0
			}
			return timed(func() {
				_, err := index.Update()
				b.check(err)
			})
		}
	}
	b.ratio("an appended line, 50 MB / 5 MB", 2, 101, follower(b.medium), follower(b.small))
}
