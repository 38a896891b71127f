//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/creack/pty"

	"clamp/transcript"
)

// app starts clamp on a terminal, and returns once it has drawn a text.
func (b *bench) app(text string, args ...string) (took time.Duration, app *exec.Cmd, stop func()) {
	app = b.command(b.binary, args...)
	took, stop = b.onTerminal(app, text)
	return took, app, stop
}

func (b *bench) onTerminal(app *exec.Cmd, text string) (took time.Duration, stop func()) {
	return b.drive(app, step{shows: text})
}

// step is some keys, and a text that the app draws after them.
type step struct{ keys, shows string }

// drive starts the app on a terminal, and returns once it has been through all the steps.
func (b *bench) drive(app *exec.Cmd, steps ...step) (took time.Duration, stop func()) {
	start := time.Now()
	terminal, err := pty.StartWithSize(app, &pty.Winsize{Cols: 160, Rows: 45})
	b.check(err)
	if err != nil {
		return 0, func() {}
	}
	for _, s := range steps {
		b.check(s.take(terminal))
	}
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	return time.Since(start), func() {
		_ = app.Process.Kill()
		_ = app.Wait()
		_ = terminal.Close()
	}
}

func (s step) take(terminal io.ReadWriter) error {
	_, err := io.WriteString(terminal, s.keys)
	var seen []byte
	for chunk := make([]byte, 1<<16); err == nil && !bytes.Contains(seen, []byte(s.shows)); {
		var n int
		n, err = terminal.Read(chunk)
		seen = append(seen, chunk[:n]...)
	}
	return err
}

func (b *bench) frame(text string, args ...string) func() time.Duration {
	return func() time.Duration {
		took, _, stop := b.app(text, args...)
		stop()
		return took
	}
}

func (b *bench) firstFrame() {
	const detailTitle = " tokens" // drawn only when there is a row
	b.ratio("first frame, 500 MB / 5 MB", 1.5, 11, b.frame(detailTitle, "--session", b.large), b.frame(detailTitle, "--session", b.small))
}

// goBenchmark runs one of the app's benchmarks, which drive it without a terminal, and returns its output.
func (b *bench) goBenchmark(name, times string) string {
	out, err := exec.Command("go", "test", "./tui", "-run", "^$", "-bench", name, "-benchtime", times).Output()
	b.check(err)
	return string(out)
}

// slowest is the most milliseconds that any case with a name took.
func (b *bench) slowest(output, name string) (slowest float64) {
	b.expect(output, name)
	for _, m := range regexp.MustCompile(name+`\S*\s+\d+\s+(\d+) ns/op`).FindAllStringSubmatch(output, -1) {
		nanoseconds, _ := strconv.ParseFloat(m[1], 64)
		slowest = max(slowest, nanoseconds/1e6)
	}
	return slowest
}

func (b *bench) keys() {
	output := b.goBenchmark("BenchmarkKey$", "40x")
	for _, size := range []string{"100000_rows", "long_exchanges", "a_10_MB_row"} {
		b.figure("the slowest key, "+strings.ReplaceAll(size, "_", " "), b.slowest(output, size), 2, "ms")
	}
}

func (b *bench) sessionPath(n int) string {
	return filepath.Join(transcript.ProjectsDir(b.dir), transcript.FolderName(project), fmt.Sprint(n, ".jsonl"))
}

// addSessions fills the project up to count small sessions of the day before.
func (b *bench) addSessions(count int) {
	old := time.Now().Add(-24 * time.Hour)
	for n := range count {
		b.check(os.Chtimes(b.generate(b.sessionPath(n), 50e3), old, old))
	}
}

// idle takes the difference between a short and a long run, to leave out the start.
func (b *bench) idle() {
	b.addSessions(1000)
	for n := range 5 {
		b.generate(b.sessionPath(n), 5e6)
	}
	used := func(wait time.Duration) time.Duration {
		_, app, stop := b.app(lastWords, "--session", b.sessionPath(0))
		time.Sleep(wait)
		stop()
		if b.err != nil {
			return 0
		}
		return app.ProcessState.UserTime() + app.ProcessState.SystemTime()
	}
	const short, long = 2 * time.Second, 32 * time.Second
	b.figure("idle, five tabs among 1,000 sessions", 100*float64(used(long)-used(short))/float64(long-short), 1, "% of a core")
}
