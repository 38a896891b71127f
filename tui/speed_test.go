package tui

import (
	"fmt"
	"strings"
	"testing"

	"clamp/transcript/fake"
)

// BenchmarkKey is the time from a key to its frame, without the work that it leaves to the background.
func BenchmarkKey(b *testing.B) {
	for name, play := range map[string]func(*fake.Session){
		"100000 rows": func(s *fake.Session) {
			for i := range 50_000 {
				s.Prompt(fmt.Sprint("Look at case ", i))
				s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "go test ./..."}, Output: strings.Repeat("--- PASS: TestCart\n", 20)})
			}
		},
		"long exchanges": func(s *fake.Session) {
			for range 30 {
				s.Prompt("Carry on")
				for i := range 300 {
					s.Reply("Let me look at the next one.")
					s.Use(readFile(fmt.Sprint("file", i), 3))
				}
				s.Reply(strings.Repeat("- **Done:** the `handler` keeps the old token.\n", 100))
			}
		},
		"a 10 MB row": func(s *fake.Session) {
			s.Prompt("Look")
			s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "cat log"}, Output: strings.Repeat("a line of the log, and it failed. ", 300_000)})
		},
	} {
		h := newHarness(b)
		h.write(h.path("/p", "s"), "/p", 0, play)
		for _, keys := range []string{"k j", "<pgup> <end>", "J K", "p <space>", "d <space>", "s s"} {
			b.Run(name+"/"+keys, func(b *testing.B) {
				h.start(Options{Path: h.path("/p", "s")}, 160, 45)
				pair, terminal := strings.Fields(keys), &screen{app: h.app}
				for i := 0; b.Loop(); i++ {
					_, background := h.Update(keyOf(pair[i%2]))
					terminal.View()
					b.StopTimer()
					h.run(background)
					b.StartTimer()
				}
			})
		}
	}
}
