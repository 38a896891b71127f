//go:build unix

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
)

// grep counts the lines that hold a word. Finding none is no failure.
func (b *bench) grep(word, path string) func() time.Duration {
	return b.running("", "sh", "-c", `grep -rci "$0" "$1" || [ $? = 1 ]`, word, path)
}

func (b *bench) search() {
	index, err := transcript.Open(b.large, nil)
	b.check(err)
	if err != nil {
		return
	}
	for _, word := range []string{"falafel", "webhook"} {
		inIndex := func() time.Duration {
			return timed(func() {
				_, err := index.Search(context.Background(), word)
				b.check(err)
			})
		}
		b.ratio(fmt.Sprintf("search 500 MB for %q / grep -ci", word), 5, 5, inIndex, b.grep(word, b.large))
	}
}

// projectSearch looks through a project of its own for a rare word, for one that is in every session, and for three words.
// The last queries have no exact hit, so the files are read again for near ones.
func (b *bench) projectSearch() {
	const sessions, size = 100, 2.7e6
	home := filepath.Join(b.dir, "searched")
	folder := filepath.Join(transcript.ProjectsDir(home), transcript.FolderName(project))
	path := func(n int) string { return filepath.Join(folder, fmt.Sprint("searched-", n, ".jsonl")) }
	for n := range sessions {
		b.generate(path(n), size)
	}
	b.write(path(sessions/2), func(s *fake.Session) { s.Prompt("The falafel orders go to the second queue.") })
	for _, query := range []struct {
		text  string
		limit float64
	}{
		{text: "falafel", limit: 1},
		{text: "queue falafel orders", limit: 1},
		{text: "webhook", limit: 1.5}, // grep's best case: it leaves most lines after a few bytes
		{text: "falafel zebra", limit: 2},
		{text: "falafel orders: why did we send them to the zebra queue?", limit: 2},
	} {
		words := strings.Fields(query.text)
		search := func() time.Duration {
			command := b.command(b.binary, append([]string{"search", "--all-projects"}, words...)...)
			command.Env = append(command.Env, "CLAUDE_CONFIG_DIR="+home)
			return b.timeAnswer(command, words[0])
		}
		b.ratio(fmt.Sprintf("clamp search %v, 270 MB in 100 sessions / grep -rci", words), query.limit, 11, search, b.grep(words[0], folder))
	}
}
