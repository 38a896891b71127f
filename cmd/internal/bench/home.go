//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
)

func (b *bench) home() {
	b.homeFrame()
	b.preview()
	b.weights()
}

// homeFrame has a folder of its own, so that its sessions slow no other measure.
func (b *bench) homeFrame() {
	const sessions = 5000
	claudeDir := filepath.Join(b.dir, "crowded")
	b.fillProject(claudeDir, sessions, 50e3)
	firstFrame := func() time.Duration {
		took, stop := b.onTerminal(b.homeIn(claudeDir), fmt.Sprint("1 of ", sessions))
		stop()
		return took
	}
	b.milliseconds("the home's first frame, 5,000 sessions", 100, 11, firstFrame)
	filled := b.slowest(b.goBenchmark("BenchmarkHome$", "3x"), "BenchmarkHome/")
	b.figure("the home, filled in, filtered and searched, 5,000 sessions", filled, 1000, "ms")
}

func (b *bench) fileAt(path string) transcript.File {
	info, err := os.Stat(path)
	b.check(err)
	if err != nil {
		return transcript.File{}
	}
	return transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()}
}

func (b *bench) preview() {
	file := b.fileAt(b.large)
	b.milliseconds("a preview, 500 MB", 50, 11, func() time.Duration {
		return timed(func() {
			ending, err := session.EndingOf(file)
			b.check(err)
			b.expect(fmt.Sprint(len(ending.Exchanges) > 0), "true")
		})
	})
}

// weights times the app from its start until the home's Pack lists commands.
func (b *bench) weights() {
	const sessions, size = 100, 2.8e6
	const shiftTab = "\x1b[Z"
	claudeDir := filepath.Join(b.dir, "weighed")
	b.fillProject(claudeDir, sessions, size)
	b.milliseconds("the project's weights, 280 MB in 100 sessions", 2000, 3, func() time.Duration {
		took, stop := b.drive(b.homeIn(claudeDir), step{shows: fmt.Sprint("1 of ", sessions)}, step{keys: shiftTab, shows: "Noisiest commands"})
		stop()
		return took
	})
}

// fillProject makes a project with sessions that have ended, in a folder that stands in for Claude Code's.
func (b *bench) fillProject(claudeDir string, sessions, size int) {
	work := filepath.Join(claudeDir, "shop")
	b.check(os.MkdirAll(work, 0o700))
	folder := filepath.Join(transcript.ProjectsDir(claudeDir), transcript.FolderName(work))
	for n := range sessions {
		old := time.Now().Add(-time.Duration(2+n) * time.Hour)
		b.check(os.Chtimes(b.generate(filepath.Join(folder, fmt.Sprint(n, ".jsonl")), size), old, old))
	}
}

// homeIn is the command that opens the home of the project that fillProject made.
func (b *bench) homeIn(claudeDir string) *exec.Cmd {
	command := b.command(b.binary)
	command.Dir = filepath.Join(claudeDir, "shop")
	command.Env = append(command.Env, "CLAUDE_CONFIG_DIR="+claudeDir)
	return command
}
