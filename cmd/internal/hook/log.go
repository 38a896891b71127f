package hook

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"time"

	"clamp/tags/home"
	"clamp/transcript/plain"
)

const (
	logName  = "hook.log"
	logLimit = 32 << 10
	logUnits = 400
)

// logFailure keeps a failure for doctor. If that fails too, there is nowhere left to say so.
func logFailure(env Env, where string, failure error) {
	dirs, err := home.Find(env.Getenv)
	if failure == nil || err != nil || os.MkdirAll(dirs.File(), home.DirMode) != nil {
		return
	}
	path := dirs.File(logName)
	if old, _ := os.ReadFile(path); len(old) > logLimit {
		_, recent, _ := bytes.Cut(old[len(old)-logLimit/2:], []byte("\n"))
		_ = home.WriteFile(path, recent, home.FileMode)
	}
	_ = appendTo(path, env.Now().UTC().Format(time.RFC3339)+" "+plain.Clip(plain.Line(where+": "+failure.Error()), logUnits)+"\n")
}

func appendTo(path, line string) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, home.FileMode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	return errors.Join(err, file.Close())
}

// Failures returns the log's lines from a time on.
func Failures(dirs home.Dirs, since time.Time) (lines []string) {
	data, _ := os.ReadFile(dirs.File(logName)) // no log means no failures
	for line := range strings.Lines(string(data)) {
		stamp, _, _ := strings.Cut(line, " ")
		if at, err := time.Parse(time.RFC3339, stamp); err == nil && at.After(since) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
