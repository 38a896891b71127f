//go:build unix

package main

import (
	"bufio"
	"os"
	"path/filepath"
	"time"

	"clamp/cmd/internal/demo"
	"clamp/transcript"
	"clamp/transcript/fake"
)

const (
	project   = "/srv/shop"
	lastWords = "THE-NEWEST-ROW"
)

// growingFile is a made-up session that can be continued.
type growingFile struct {
	session *fake.Session
	out     *bufio.Writer // nil between writes
	size    int
}

func (g *growingFile) Write(data []byte) (int, error) {
	g.size += len(data)
	return g.out.Write(data)
}

// write starts or continues the session at path, and returns the path.
func (b *bench) write(path string, play func(*fake.Session)) string {
	b.check(os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	b.check(err)
	if err != nil {
		return path
	}
	defer file.Close()
	g := b.sessions[path]
	if g == nil {
		g = new(growingFile)
		g.session = fake.New(g, transcript.IDOf(path), project, time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))
		b.sessions[path] = g
	}
	g.out = bufio.NewWriter(file)
	play(g.session)
	b.check(g.out.Flush())
	g.out = nil
	return path
}

// generate fills the session at path with everyday work, up to a size in bytes.
func (b *bench) generate(path string, size int) string {
	return b.write(path, func(s *fake.Session) {
		for n := 0; s.Err == nil && b.sessions[path].size < size; n++ {
			demo.Exchange(s, n)
		}
		s.Reply(lastWords)
	})
}
