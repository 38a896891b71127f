//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	overview "clamp/compactgen/project"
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
	work := filepath.Join(claudeDir, "shop")
	b.check(os.MkdirAll(work, 0o700))
	folder := filepath.Join(transcript.ProjectsDir(claudeDir), transcript.FolderName(work))
	for n := range sessions {
		old := time.Now().Add(-time.Duration(2+n) * time.Hour)
		b.check(os.Chtimes(b.generate(filepath.Join(folder, fmt.Sprint(n, ".jsonl")), 50e3), old, old))
	}
	firstFrame := func() time.Duration {
		command := b.command(b.binary)
		command.Dir = work
		command.Env = append(command.Env, "CLAUDE_CONFIG_DIR="+claudeDir)
		took, stop := b.onTerminal(command, fmt.Sprint("1 of ", sessions))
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
			ending, err := overview.EndingOf(file)
			b.check(err)
			b.expect(fmt.Sprint(len(ending.Exchanges) > 0), "true")
		})
	})
}

func (b *bench) weights() {
	const sessions, size = 100, 2.8e6
	var files []transcript.File
	for n := range sessions {
		files = append(files, b.fileAt(b.generate(filepath.Join(b.dir, "weighed", fmt.Sprint("weighed-", n, ".jsonl")), size)))
	}
	b.milliseconds("the project's weights, 280 MB in 100 sessions", 2000, 3, func() time.Duration {
		return timed(func() {
			weights := overview.Weigh(context.Background(), files, func(float64) {})
			b.expect(fmt.Sprint(len(weights.Files) > 0 && len(weights.Commands) > 0), "true")
		})
	})
}
