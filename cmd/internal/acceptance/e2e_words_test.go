//go:build e2e

package acceptance

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"
)

// queueInMidTurn types a message while a tool call runs.
func (c *claude) queueInMidTurn(text string) {
	c.Helper()
	before := len(c.api.requests(mainLane))
	c.api.queue(mainLane, answer{tool: "Bash", input: map[string]string{"command": "until [ -e go-on ]; do sleep 0.1; done"}}, answer{text: "It ran."})
	c.submit("Run the slow job")
	c.waitFor("a request", func() bool { return len(c.api.requests(mainLane)) > before })
	c.until("busy")
	c.submit(text)
	time.Sleep(time.Second)
	c.write(filepath.Join(c.project, "go-on"), "")
	c.waitFor("the result's request", func() bool { return len(c.api.requests(mainLane)) > before+1 })
	c.until("idle")
	c.contains(c.api.requests(mainLane)[before+1].text, text)
}

func TestRealWordsSurviveFourCompactionsUntagged(t *testing.T) {
	const (
		first   = "Build the checkout, with prices in whole cents"
		queued  = "Leave the refunds for another day"
		third   = "The staging host is called heron-7"
		dropped = "The lunch order is 12 falafel"
		design  = "Sessions live in Redis under sess_id, because two tabs can refresh at once."
	)
	l := newLab(t, `{"permissions":{"allow":["Read","Bash"]}}`)
	c := l.start()
	c.say(first, answer{text: design})
	c.queueInMidTurn(queued)
	c.say(third)
	c.say(dropped)
	c.tag("drop", "falafel")
	c.tag("arch", "sess_id")

	// The first compaction comes in mid-turn, so that no prompt follows it.
	read := answer{tool: "Read", input: map[string]string{"file_path": filepath.Join(l.project, "notes.txt")}, tokens: overTheLimit}
	c.say("Read the notes", read, answer{text: "Read."})
	after := c.api.last(mainLane)
	c.once(after, first, queued, third, design, "Read the notes")
	for round := range 3 {
		// The client stops compacting if it has to on every turn.
		for turn := range 3 {
			c.say(fmt.Sprint("ordinary ", round, turn))
		}
		after = c.overflow()
	}
	if c.compactions() != 4 {
		t.Errorf("there were %d compactions", c.compactions())
	}
	c.once(after, first, queued, third, design, "ordinary 2 2", "go on 3")
	c.lacks(after, "falafel")
	c.contains(c.clamp("audit", c.own()), "; clamp restored 1")
}
