package acceptance

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"

	"clamp/transcript/fake"
)

// standIn is as much of Claude Code as sending needs: an input box with a stash,
// and a status file. It writes each submitted line to "submitted", and compacts
// on /compact. Its arguments are a transcript and a status.
func standIn() {
	path := os.Args[1]
	status := os.Args[2]
	id := strings.TrimSuffix(filepath.Base(path), ".jsonl")
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	_, err := term.MakeRaw(os.Stdin.Fd())
	check(err)
	check(os.MkdirAll(filepath.Join(config, "sessions"), 0o700))
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	check(err)

	var box, shown, stash string
	for keys := bufio.NewReader(os.Stdin); ; {
		state := fmt.Sprintf(`{"pid":%d,"sessionId":%q,"status":%q,"tmux":"0:@0.%s"}`, os.Getpid(), id, status, os.Getenv("TMUX_PANE"))
		check(os.WriteFile(filepath.Join(config, "state"), []byte(state), 0o600))
		check(os.Rename(filepath.Join(config, "state"), filepath.Join(config, "sessions", "1.json")))
		footer := "stand-in"
		if stash != "" {
			footer = "draft stashed"
		}
		fmt.Printf("\x1b[?2004h\x1b[2J\x1b[H──────────\r\n\r\n──────────\r\n%s\x1b[2;1H❯\u00a0%s", footer, shown)
		key, _, err := keys.ReadRune()
		check(err)
		switch key {
		case '\x05': // Ctrl-E ends the turn
			status = "idle"
		case '\x13':
			box, shown, stash = stash, stash, box
		case '\x1b':
			_, _ = keys.Discard(len("[200~"))
			pasted, _ := keys.ReadString('\x1b')
			_, _ = keys.Discard(len("[201~"))
			box = box + strings.TrimSuffix(pasted, "\x1b")
			shown = shown + "[Pasted text #1]"
		case '\r':
			check(os.WriteFile(filepath.Join(config, "submitted"), []byte(box), 0o600))
			if strings.HasPrefix(shown, "/compact") {
				fake.New(file, "compaction", "", time.Now()).Compact("manual", "A summary.")
			}
			box = stash
			shown = stash
			stash = ""
		default:
			box = box + string(key)
			shown = shown + string(key)
		}
	}
}
