//go:build unix

// Command bench measures clamp against its speed targets, each as a ratio to a
// yardstick timed in the same run. Run it from the repository's root.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"clamp/cmd/internal/demo"
	"clamp/transcript"
	"clamp/transcript/fake"
)

// bench is a scratch home with the binary and the transcripts in it.
type bench struct {
	dir, binary          string
	small, medium, large string
	table                *tabwriter.Writer
	missed               bool
	err                  error // the first failure; what follows it means nothing
}

func main() {
	large := pflag.String("large", "", "use this 500 MB `transcript`, not a generated one")
	pflag.Parse()
	if err := run(*large); err != nil {
		log.Fatal(err)
	}
}

func run(large string) error {
	dir, err := os.MkdirTemp("", "clamp-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{dir: dir, binary: filepath.Join(dir, "bin", "clamp"), large: large, table: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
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
	for _, measure := range []func(){b.index, b.firstFrame, b.search, b.hooks, b.appending, b.keys, b.picker, b.idle} {
		if b.err == nil {
			measure()
		}
	}
	b.check(b.table.Flush())
	if b.missed {
		b.check(errors.New("a limit was missed"))
	}
	return b.err
}

func (b *bench) check(err error) { b.err = cmp.Or(b.err, err) }

const lastWords = "THE-NEWEST-ROW"

func (b *bench) generate(path string, size int64) string {
	b.check(os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.Create(path)
	b.check(err)
	if err != nil {
		return path
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	s := fake.New(out, transcript.IDOf(path), "/srv/shop", time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))
	for n := 0; s.Err == nil; n++ {
		if info, err := file.Stat(); err != nil || info.Size() >= size {
			break
		}
		demo.Exchange(s, n)
	}
	s.Reply(lastWords)
	b.check(errors.Join(s.Err, out.Flush()))
	return path
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = b.dir
	command.Env = []string{"HOME=" + b.dir, "CLAUDE_CONFIG_DIR=" + b.dir, "LANG=C.UTF-8", "TERM=xterm-256color"}
	return command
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

func (b *bench) figure(what string, value, limit float64, unit string) {
	b.report(what, "\t", value, limit, " "+unit)
}

func (b *bench) report(what, times string, value, limit float64, unit string) {
	verdict := ""
	if value > limit {
		verdict = "MISSED"
		b.missed = true
	}
	fmt.Fprintf(b.table, "%s\t%s\t%.2f%s\t%.3g%s\t%s\n", what, times, value, unit, limit, unit, verdict)
}
