//go:build e2e

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRealSendCompactsAndKeepsTheDraft(t *testing.T) {
	for name, setup := range map[string]struct{ notes, appWidth int }{
		"long":              {notes: 8, appWidth: 50},
		"short":             {notes: 0, appWidth: 50},
		"short in a sliver": {notes: 2, appWidth: 115},
	} {
		t.Run(name, func(t *testing.T) {
			c := newLab(t, "{}").start()
			c.say(rule)
			c.say("Hello")
			c.tag("pin", "migrations")
			for i := range setup.notes {
				topic := fmt.Sprint("Topic ", i)
				c.say(topic)
				c.clamp("tag", "arch", c.rowWith(topic), "--note", strings.Repeat("It keeps going; ", 17), c.own())
			}
			instruction := strings.TrimPrefix(strings.TrimSpace(c.clamp("compact", c.own())), "/compact ")
			if name == "long" && len(instruction) <= 2000 {
				t.Fatalf("the instruction has only %d characters", len(instruction))
			}
			c.press("-l", "half typed")
			app := c.split(setup.appWidth, "clamp")
			app.shows("restored")
			c.shows("❯ half typed")
			app.press("g")
			app.shows("this session idle; your draft is kept")
			app.press("Enter")
			app.shows("Compacted from")
			c.once(c.steering(), instruction) // the hook does not add it again
			c.shows("❯ half typed")
			c.lacks(c.api.last(mainLane), "half typed", "Always preserve")
		})
	}
}

func TestRealSendRefusesWhereEnterWouldDoHarm(t *testing.T) {
	l := newLab(t, `{"editorMode":"vim"}`)
	c := l.start()
	c.say("pin: " + rule)
	app := c.split(60, "clamp")
	app.shows("restored")
	refuses := func(why string) {
		t.Helper()
		app.press("g")
		app.shows(why)
		app.press("Enter")
		app.shows("Not sent: " + why)
		app.press("q")
	}

	c.press("!")
	c.shows("! for shell mode")
	refuses("in ! shell mode")
	c.press("BSpace")
	c.shows("❯ ─")
	c.press("Escape")
	c.waitFor("vim's normal mode", func() bool { return !strings.Contains(c.screen(), "INSERT") })
	refuses("in vim normal mode")
	c.press("i")
	c.shows("INSERT")

	made := filepath.Join(l.project, "approved")
	c.api.queue(mainLane, answer{tool: "Bash", input: map[string]string{"command": "touch " + made}})
	c.submit("Make a file")
	c.until("waiting")
	refuses("a dialog is open")
	c.until("waiting")
	if _, err := os.Stat(made); err == nil || c.compactions() > 0 {
		t.Error("the dialog was approved, or the command was sent")
	}
}
