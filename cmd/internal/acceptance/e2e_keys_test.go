//go:build e2e

package acceptance

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const draft = "half typed"

func (l *lab) bind(bindings string) {
	l.write(filepath.Join(l.config, "keybindings.json"), `{"bindings": [{"context": "Chat", "bindings": {`+bindings+`}}]}`)
}

// send runs clamp compact --send against the lab's own tmux server, and returns what it said.
func (c *claude) send() (said string, err error) {
	command := c.command(c.binary, "compact", "--send", c.own())
	command.Env = append(slices.Clone(c.env), "TMUX="+filepath.Join(c.root, "tmux")+",0,0")
	out, err := command.CombinedOutput()
	return string(out), err
}

func (c *claude) mustSend() {
	c.Helper()
	before := c.compactions()
	said, err := c.send()
	if err != nil || c.compactions() != before+1 {
		c.Fatalf("it did not compact: %v: %s\n%s", err, said, c.screen())
	}
}

func (c *claude) typeDraft() {
	c.press("-l", draft)
	c.shows("❯ " + draft)
}

func TestRealPaneWaitsAndSendsBesideABackgroundShell(t *testing.T) {
	l := newLab(t, `{"permissions":{"allow":["Bash(sleep:*)"]}}`)
	l.session("older").Prompt("An older session")
	l.bind(`"ctrl+s": null, "ctrl+x s": "chat:stash"`)
	c := l.start()
	app := c.split(60, "clamp --pane "+c.id)
	app.shows("waiting for the first prompt")
	c.say("pin: "+rule, answer{text: "The first reply."})
	app.shows("The first reply.")

	c.api.queue(mainLane, answer{tool: "Bash", input: map[string]string{"command": "sleep 60", "run_in_background": "true"}})
	c.submit("Serve")
	c.until("shell")
	c.typeDraft()
	c.mustSend()
	c.shows("❯ " + draft)
}

func TestRealSendWhenCtrlSSubmits(t *testing.T) {
	l := newLab(t, "{}")
	l.bind(`"ctrl+s": "chat:submit", "enter": "chat:newline"`)
	c := l.start()
	c.press("-l", "pin: "+rule)
	c.shows("❯ pin: " + rule)
	c.press("C-s")
	c.shows("Done.")
	c.until("idle")

	c.typeDraft()
	said, _ := c.send()
	c.contains(said, "not sent: keybindings.json leaves no key to stash")
	c.shows("❯ " + draft)
	c.press("C-u")
	c.shows("❯ ─")
	c.mustSend()
	c.lacks(fmt.Sprint(c.api.requests(mainLane)), draft)
}

func TestRealSendWithVimsModeHidden(t *testing.T) {
	c := newLab(t, `{"editorMode":"vim","statusLine":{"type":"command","command":"echo mine","hideVimModeIndicator":true}}`).start()
	c.say("pin: " + rule)
	if strings.Contains(c.screen(), "INSERT") {
		t.Fatal("the mode is not hidden")
	}
	c.mustSend()

	c.until("idle")
	c.say("Again")
	c.typeDraft()
	inserting := c.format("#{cursor_x}")
	c.press("Escape")
	c.waitFor("normal mode, which moves the cursor", func() bool { return c.format("#{cursor_x}") != inserting })
	c.mustSend()
	c.shows("❯ " + draft)
	c.lacks(fmt.Sprint(c.api.requests(mainLane)), draft)
}
