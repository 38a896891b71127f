//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"

	"clamp/transcript"
	"clamp/transcript/fake"
)

func (b *bench) running(stdin, program string, args ...string) func() time.Duration {
	return func() time.Duration {
		command := b.command(program, args...)
		// With its output thrown away, grep would stop at the first match.
		command.Stdin = strings.NewReader(stdin)
		command.Stdout = new(bytes.Buffer)
		return timed(func() { b.check(command.Run()) })
	}
}

func (b *bench) index() {
	// A child's peak counts this process's own, so it is taken while that is small.
	status := b.command(b.binary, "status", "--session", b.large)
	b.check(status.Run())
	if b.err != nil {
		return
	}
	peak := float64(status.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	b.ratio("index 500 MB / wc -l", 20, 5, b.running("", b.binary, status.Args[1:]...), b.running("", "wc", "-l", b.large))
	b.figure("index 500 MB, peak memory", peak/1e6, 150, "MB")
}

// app starts clamp on a terminal, and returns once it has drawn a text.
func (b *bench) app(text string, args ...string) (took time.Duration, app *exec.Cmd, stop func()) {
	start, app := time.Now(), b.command(b.binary, args...)
	terminal, err := pty.StartWithSize(app, &pty.Winsize{Cols: 160, Rows: 45})
	b.check(err)
	if err != nil {
		return 0, app, func() {}
	}
	var seen []byte
	for chunk := make([]byte, 1<<16); err == nil && !bytes.Contains(seen, []byte(text)); {
		var n int
		n, err = terminal.Read(chunk)
		seen = append(seen, chunk[:n]...)
	}
	b.check(err)
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	return time.Since(start), app, func() { _, _, _ = app.Process.Kill(), app.Wait(), terminal.Close() }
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

func (b *bench) search() {
	index, err := transcript.Open(b.large, nil)
	b.check(err)
	if err != nil {
		return
	}
	for _, query := range []string{"falafel", "webhook"} {
		b.ratio(fmt.Sprintf("search 500 MB for %q / grep -ci", query), 5, 5, func() time.Duration {
			return timed(func() {
				_, err := index.Search(context.Background(), query)
				b.check(err)
			})
		}, b.running("", "sh", "-c", `grep -ci "$0" "$1" || true`, query, b.large))
	}
}

func event(name, path, fields string) string {
	return fmt.Sprintf(`{"hook_event_name":%q,"session_id":"small","transcript_path":%q,%s}`, name, path, fields)
}

func (b *bench) hooks() {
	for i := range 10 {
		b.check(b.command(b.binary, "pin", "--session", b.small, fmt.Sprint("Rule ", i, strings.Repeat(" and so on", 40))).Run())
	}
	for _, call := range [][3]string{
		{"UserPromptSubmit", "hook", `"prompt":"go on"`},
		{"SessionStart", "hook", `"source":"compact"`},
		{"PreCompact", "hook", `"trigger":"auto"`},
		{"status line", "statusline", `"context_window":{"context_window_size":200000}`},
	} {
		b.ratio(call[0]+", 500 MB / node -e 0", 1.0/3, 41, b.running(event(call[0], b.large, call[2]), b.binary, call[1]), b.running("", "node", "-e", "0"))
	}
	b.watching()
}

// watching is a prompt's hook once pins have been restored, when it reads the last turn for a rewind.
func (b *bench) watching() {
	file, err := os.OpenFile(b.medium, os.O_APPEND|os.O_WRONLY, 0)
	b.check(err)
	if b.err != nil {
		return
	}
	defer file.Close()
	fire := func(name, fields string) time.Duration {
		return b.running(event(name, b.medium, fields), b.binary, "hook")()
	}
	fire("SessionStart", `"source":"compact"`)
	s := fake.New(file, "watched", "", time.Now())
	s.Compact("auto", "A summary.")
	b.ratio("UserPromptSubmit after a 200 kB turn / node -e 0", 1.0/3, 41, func() time.Duration {
		s.Prompt("Go on.")
		for range 10 {
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "make"}, Output: strings.Repeat("one line of output\n", 500)})
		}
		s.Reply("Done.")
		b.check(s.Err)
		return fire("UserPromptSubmit", `"prompt":"go on"`)
	}, b.running("", "node", "-e", "0"))
}

func (b *bench) appending() {
	follower := func(path string) func() time.Duration {
		index, err := transcript.Open(path, nil)
		b.check(err)
		var line bytes.Buffer
		s := fake.New(&line, "appended", "", time.Now())
		s.Parent = "the line before"
		return func() time.Duration {
			file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
			b.check(err)
			if b.err != nil {
				return 0
			}
			defer file.Close()
			s.Reply("One more line.")
			_, err = line.WriteTo(file)
			b.check(err)
			return timed(func() {
				_, err := index.Update()
				b.check(err)
			})
		}
	}
	b.ratio("an appended line, 50 MB / 5 MB", 2, 101, follower(b.medium), follower(b.small))
}

func (b *bench) keys() {
	out, err := exec.Command("go", "test", "./tui", "-run", "^$", "-bench", "Key", "-benchtime", "40x").Output()
	b.check(err)
	for _, size := range []string{"100000_rows", "a_10_MB_row"} {
		slowest := 0.0
		for _, m := range regexp.MustCompile(size+`\S*\s+\d+\s+(\d+) ns/op`).FindAllSubmatch(out, -1) {
			nanoseconds, _ := strconv.ParseFloat(string(m[1]), 64)
			slowest = max(slowest, nanoseconds/1e6)
		}
		b.figure("the slowest key, "+strings.ReplaceAll(size, "_", " "), slowest, 2, "ms")
	}
}

func (b *bench) sessionPath(n int) string {
	return filepath.Join(transcript.ProjectsDir(b.dir), transcript.FolderName("/srv/shop"), fmt.Sprint(n, ".jsonl"))
}

func (b *bench) picker() {
	old := time.Now().Add(-24 * time.Hour)
	for n := range 1000 {
		b.check(os.Chtimes(b.generate(b.sessionPath(n), 50e3), old, old))
	}
	took, _ := medians(11, b.frame("/srv/shop"), func() time.Duration { return 0 })
	b.figure("the picker's first frame, 1,000 sessions", took.Seconds()*1e3, 100, "ms")
}

// idle takes the difference between a short and a long run, to leave out the start.
func (b *bench) idle() {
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
