//go:build e2e

package acceptance

import (
	"strings"
	"testing"
	"time"
)

// takeBack presses Esc before a prompt is answered, which returns it to the input box.
func (c *claude) takeBack(text string) {
	c.Helper()
	before := len(c.api.requests(mainLane))
	c.api.queue(mainLane, answer{never: true})
	c.submit(text)
	c.waitFor("a request", func() bool { return len(c.api.requests(mainLane)) > before })
	c.until("busy")
	c.press("Escape")
	c.until("idle")
	c.press("C-u")
}

// rewind goes back to before one of the last prompts.
func (c *claude) rewind(prompts int) {
	c.Helper()
	c.submit("/rewind")
	c.shows("(current)")
	for range prompts {
		time.Sleep(200 * time.Millisecond)
		c.press("Up")
	}
	time.Sleep(200 * time.Millisecond)
	c.press("Enter")
	c.shows("Restore conversation")
	time.Sleep(400 * time.Millisecond)
	c.press("Enter")
	c.waitFor("the menu to close", func() bool { return !strings.Contains(c.screen(), "Restore conversation") })
	c.until("idle")
	c.press("C-u")
}

func TestRealEscLosesNothing(t *testing.T) {
	l := newLab(t, "{}")
	l.keepNoReplies() // so that the reply has to be sent back
	c := l.start()
	c.say("pin: " + freeText)
	c.say("What is for lunch?", answer{text: "The order is 12 falafel."})
	c.save("first")
	c.say("Fill", answer{text: "Full.", tokens: overTheLimit})
	c.takeBack("Go no")
	c.once(c.say("Go on"), freeText, "Next action: run `first`")
	c.once(c.say("And on"), freeText, "Next action: run `first`")

	c.clamp("repack", c.rowWith("falafel"), c.own())
	c.takeBack("Whit was it")
	c.once(c.say("What was it"), "falafel", freeText)
	c.once(c.say("Thanks"), "falafel", freeText)
}

func TestRealPinsReturnAfterARewind(t *testing.T) {
	c := newLab(t, "{}").start()
	c.say("pin: " + freeText)
	c.overflow()
	c.say("Spared")
	c.rewind(1)
	c.say("One")
	c.once(c.say("Two"), freeText)

	c.rewind(3)
	c.lacks(c.say("The client has written nothing of the rewind yet"), freeText)
	c.contains(c.clamp("audit", c.own()), "1 missing")
	c.once(c.say("Now it has"), freeText)
	c.shows("clamp restored 1 pin and 1 message of yours again")
	c.contains(c.clamp("audit", c.own()), "1 restored")
	c.once(c.say("And on"), freeText)
}

func TestRealRewindUndoesACompaction(t *testing.T) {
	c := newLab(t, "{}").start()
	for _, text := range []string{"Apples", "Pears", "Plums"} {
		c.say(text)
	}
	c.compact("")
	c.rewind(3)
	for _, view := range []string{c.say("Figs"), c.clamp("turns", c.own())} {
		c.contains(view, "Apples", "Figs")
		c.lacks(view, "Pears", "Some work was done")
	}
}

func TestRealPastedPin(t *testing.T) {
	c := newLab(t, "{}").start()
	text := strings.Repeat("A long pasted rule.\n", 12) + "Its end."
	c.tmux("set-buffer", "pin: "+text)
	c.tmux("paste-buffer", "-p", "-t", c.id)
	c.shows("Pasted text")
	time.Sleep(200 * time.Millisecond)
	c.press("Enter")
	c.shows("clamp pinned that")
	c.until("idle")
	c.contains(c.api.last(mainLane), "<pasted_content")
	after := c.overflow()
	c.once(after, "The user said:\n"+text)
	c.lacks(after, "<pasted_content")
}
