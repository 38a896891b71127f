//go:build e2e

package acceptance

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// save runs /clamp-save, with the model writing what the command's text asks for.
func (c *claude) save(name string) {
	c.Helper()
	command := fmt.Sprintf("%s save '{\n  \"goal\": \"%s\\u0027s goal\",\n  \"next_action\": \"run `%[2]s` with $HOME\",\n  \"decisions\": [{\"decision\": \"%[2]s-decision\"}]\n}'", c.binary, name)
	asked := c.say("/clamp-save", answer{tool: "Bash", input: map[string]string{"command": command}}, answer{text: "Saved; you can /clear."})
	c.contains(asked, c.binary+" save '{")
	c.contains(c.api.last(mainLane), "It is restored after the next /clear")
}

func TestRealSaveClearRestore(t *testing.T) {
	l := newLab(t, `{"permissions":{"allow":["Read"]}}`)
	c := l.start()
	c.say("pin: "+freeText, answer{tool: "Read", input: map[string]string{"file_path": filepath.Join(l.project, "notes.txt")}}, answer{text: "Read."})
	c.save("first")
	app := c.split(50, "clamp")
	app.shows("Saved; you can")
	c.leave("/clear")
	after := c.say("A fresh start")
	c.once(after, "Next action: run `first` with $HOME", "Goal: first's goal", "Working set (derived from the transcript):\n- notes.txt", freeText)
	app.shows("A fresh start")

	c.leave("/clear")
	c.shows("a clean start")
	c.lacks(c.say("Nothing now"), "first's goal", freeText)
}

func TestRealSnapshotBesideAFullKeepList(t *testing.T) {
	c := newLab(t, "{}").start()
	c.say("Hello")
	for i := range 6 {
		c.clamp("pin", fmt.Sprint("Pin ", i, strings.Repeat(" 😀 filler", 200), " end of ", i), c.own())
	}
	c.save("first")
	c.say("Hello again")
	after := c.overflow()
	c.once(after, "end of 0", "end of 3", "Pin 5", "Next action: run `first`", "first-decision")
	c.contains(after, "prints it whole")
	c.lacks(after, "persisted-output")

	c.say("Later")
	after = c.overflow()
	c.once(after, "Goal: first's goal", "first-decision")
	c.lacks(after, "Next action")
}

func TestRealTwoSessionsInOneProject(t *testing.T) {
	l := newLab(t, "{}")
	one := l.start()
	two := l.start()
	one.say("pin: only in one")
	one.save("one")
	two.say("Hello")
	two.save("two")
	one.leave("/clear")
	two.leave("/clear")
	first := one.say("Go")
	second := two.say("Go")
	l.once(first, "one's goal", "only in one")
	l.lacks(first, "two's goal")
	l.once(second, "two's goal")
	l.lacks(second, "one's goal", "only in one")
}

func TestRealRemindersShowOnce(t *testing.T) {
	l := newLab(t, `{"autoCompactWindow":200000}`)
	l.write(filepath.Join(l.config, "clamp", "config.json"), `{"remind_size_mb": 1}`)
	c := l.start()
	c.say("Hello", answer{text: strings.Repeat("\n", 600_000) + "Large."})
	c.say("One", answer{text: "Ok.", tokens: 150_000})
	c.shows("the transcript has reached")
	c.say("Two", answer{text: "Ok.", tokens: 151_000})
	c.shows("89% of the way to automatic compaction")
	c.lacks(c.say("Three", answer{text: "Ok.", tokens: 152_000}), "clamp:")
	c.once(c.screen(), "the transcript has reached", "of the way to automatic")
}
