//go:build unix

// Command bench measures clamp against its speed targets, each as a ratio to a
// yardstick timed in the same run. Run it from the repository's root.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"
)

// bench is a scratch home with the binary and the transcripts in it.
type bench struct {
	dir, binary          string
	small, medium, large string
	sessions             map[string]*growingFile
	table                *tabwriter.Writer
	missed               bool
	err                  error // the first failure; what follows it means nothing
}

// measures run in this order, since those of memory must come first.
var measures = []struct {
	name string
	run  func(*bench)
}{
	{name: "index", run: (*bench).index},
	{name: "rows", run: (*bench).manyRows},
	{name: "frame", run: (*bench).firstFrame},
	{name: "find", run: (*bench).search},
	{name: "search", run: (*bench).projectSearch},
	{name: "suggest", run: (*bench).suggestions},
	{name: "append", run: (*bench).appending},
	{name: "hooks", run: (*bench).hooks},
	{name: "prune", run: (*bench).prune},
	{name: "keys", run: (*bench).keys},
	{name: "home", run: (*bench).home},
	{name: "pins", run: (*bench).projectPins},
	{name: "codex", run: (*bench).codex},
	{name: "idle", run: (*bench).idle},
}

func main() {
	var names []string
	for _, measure := range measures {
		names = append(names, measure.name)
	}
	large := pflag.String("large", "", "use this 500 MB `transcript`, not a generated one")
	only := pflag.StringSlice("only", names, "take only these `measures`")
	pflag.Parse()
	for _, name := range *only {
		if !slices.Contains(names, name) {
			log.Fatalf("there is no measure %q among %v", name, names)
		}
	}
	if err := run(*large, *only); err != nil {
		log.Fatal(err)
	}
}

func run(large string, only []string) error {
	dir, err := os.MkdirTemp("", "clamp-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{
		dir:      dir,
		binary:   filepath.Join(dir, "bin", "clamp"),
		large:    large,
		sessions: map[string]*growingFile{},
		table:    tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0),
	}
	build := exec.Command("go", "build", "-o", b.binary, "./cmd/clamp")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	b.check(build.Run())
	b.small = b.generate(filepath.Join(dir, "small.jsonl"), 5e6)
	b.medium = b.generate(filepath.Join(dir, "medium.jsonl"), 50e6)
	if large == "" {
		b.large = b.generate(filepath.Join(dir, "large.jsonl"), 500e6)
	}
	fmt.Fprintln(b.table, "what\tclamp\tyardstick\tresult\tlimit\t")
	for _, measure := range measures {
		if b.err == nil && slices.Contains(only, measure.name) {
			measure.run(b)
		}
	}
	b.check(b.table.Flush())
	if b.missed {
		b.check(errors.New("a limit was missed"))
	}
	return b.err
}

func (b *bench) check(err error) { b.err = cmp.Or(b.err, err) }

// expect fails unless an output holds a text. A command that does nothing would otherwise pass for fast.
func (b *bench) expect(output, text string) {
	if !strings.Contains(strings.ToLower(output), strings.ToLower(text)) {
		b.check(fmt.Errorf("no %q in the output %.300q", text, output))
	}
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = b.dir
	command.Env = []string{"HOME=" + b.dir, "CLAUDE_CONFIG_DIR=" + b.dir, "LANG=C.UTF-8", "TERM=xterm-256color"}
	return command
}

// running times a program with a text on its standard input.
func (b *bench) running(stdin, program string, args ...string) func() time.Duration {
	return func() time.Duration {
		command := b.command(program, args...)
		command.Stdin = strings.NewReader(stdin)
		return b.timeAnswer(command, "")
	}
}

// answering times clamp, which must print the wanted text.
func (b *bench) answering(wanted, stdin string, args ...string) func() time.Duration {
	return func() time.Duration {
		command := b.command(b.binary, args...)
		command.Stdin = strings.NewReader(stdin)
		return b.timeAnswer(command, wanted)
	}
}

func (b *bench) timeAnswer(command *exec.Cmd, wanted string) time.Duration {
	// With its output thrown away, grep would stop at the first match.
	var output strings.Builder
	command.Stdout = &output
	took := timed(func() { b.check(command.Run()) })
	b.expect(output.String(), wanted)
	return took
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// medians takes its samples in turn, so that a busy moment slows both alike.
func medians(runs int, one, other func() time.Duration) (time.Duration, time.Duration) {
	var first, second []time.Duration
	for range runs {
		first = append(first, one())
		second = append(second, other())
	}
	slices.Sort(first)
	slices.Sort(second)
	return first[runs/2], second[runs/2]
}

func (b *bench) ratio(what string, limit float64, runs int, ours, yardstick func() time.Duration) {
	a, z := medians(runs, ours, yardstick)
	b.report(what, fmt.Sprintf("%.3f ms\t%.3f ms", a.Seconds()*1e3, z.Seconds()*1e3), float64(a)/float64(z), limit, "x")
}

func (b *bench) milliseconds(what string, limit float64, runs int, ours func() time.Duration) {
	took, _ := medians(runs, ours, func() time.Duration { return 0 })
	b.figure(what, took.Seconds()*1e3, limit, "ms")
}

func (b *bench) figure(what string, value, limit float64, unit string) {
	b.report(what, "\t", value, limit, " "+unit)
}

func (b *bench) report(what, times string, value, limit float64, unit string) {
	verdict := ""
	if value > limit {
		verdict = "MISSED"
		b.missed = true
	}
	fmt.Fprintf(b.table, "%s\t%s\t%.2f%s\t%.4g%s\t%s\n", what, times, value, unit, limit, unit, verdict)
}
