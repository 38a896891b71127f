//go:build e2e

package acceptance

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// readFiles has the model read some files of about 5,000 tokens, each with a prompt of its own.
func (c *claude) readFiles(series string, count int) (talk []string) {
	c.Helper()
	for i := range count {
		name := fmt.Sprint(series, i)
		path := filepath.Join(c.project, name+".txt")
		c.write(path, "BODY-"+name+"\n"+strings.Repeat("a line of the file, with some more words to make it long\n", 330))
		prompt := "Look at file " + name + " now"
		reply := "File " + name + " is fine."
		c.say(prompt, answer{tool: "Read", input: map[string]string{"file_path": path}}, answer{text: reply})
		talk = append(talk, prompt, reply)
	}
	return talk
}

func (c *claude) prune() {
	c.Helper()
	before := c.compactions()
	c.contains(c.clamp("compact", "--prune", "--send", c.own()), "pruned ")
	c.until("idle")
	if c.compactions() != before {
		c.Fatalf("a summariser ran:\n%s", c.screen())
	}
}

var markOfFirstFile = regexp.MustCompile("`clamp show (\\w+)`\\): read a0.txt")

func TestRealPruneKeepsTheTalkAndFreesOverHalf(t *testing.T) {
	l := newLab(t, allowShell, "--plugin")
	l.clamp("pin", "--project", rule)
	c := l.start()
	c.say("pin: " + freeText)
	talk := append(c.readFiles("a", 8), rule, freeText, lesson)
	c.tag("pin", "BODY-a1")
	c.goIntoDeadEnd()
	before := c.say("Before the prune")
	c.prune()
	c.shows("clamp pruned about", "ms. The conversation is whole, less 3 dropped rows.")

	isPruned := func(c *claude, request string) {
		c.Helper()
		c.once(request, talk...)
		c.once(request, "BODY-a1")
		c.lacks(request, "BODY-a0", "BODY-a6", "clamp history")
		c.lacksDeadEnd(mainLane)
		if len(request) > len(before)/2 {
			c.Errorf("the request has %d bytes, and had %d", len(request), len(before))
		}
		mark := markOfFirstFile.FindStringSubmatch(request)
		if mark == nil {
			c.Fatalf("no mark is in:\n%s", request)
		}
		shown := c.runs("Get it back", "clamp show "+mark[1]+" | sed -n 's/BODY/SHOWN/p'")
		c.once(shown[strings.LastIndex(shown, "Get it back"):], "SHOWN-a0")
	}
	isPruned(c, c.say("After the prune"))
	c.contains(c.clamp("audit", c.own()), "No summary was written", "3 removed")

	session := c.process().Session
	c.submit("/exit")
	c.shows("exited")
	resumed := l.start("--resume", session)
	isPruned(resumed, resumed.say("After a resume"))
	resumed.rewind(3)
	isPruned(resumed, resumed.say("After a rewind"))
	fork := l.start("--resume", session, "--fork-session")
	isPruned(fork, fork.say("After a fork"))
}

func TestRealPrunesNeverPileUpWhatWasRestored(t *testing.T) {
	const (
		early  = "Prices are in cents"
		queued = "Leave the refunds for another day"
	)
	c := newLab(t, allowShell, "--plugin").start()
	c.say("pin: " + freeText)
	c.say(early)
	c.say("Thanks")
	c.compact("")
	c.queueInMidTurn(queued)
	for _, series := range []string{"a", "b", "c"} {
		talk := c.readFiles(series, 3)
		c.prune()
		after := c.say("After " + series)
		c.once(after, freeText, early, queued, "clamp history")
		c.once(after, talk...)
		c.lacks(after, "BODY-"+series+"0")
	}
	c.say("Read it again", answer{tool: "Read", input: map[string]string{"file_path": filepath.Join(c.project, "a0.txt")}}, answer{text: "Read."})
	c.contains(c.api.last(mainLane), "BODY-a0")
	c.say("Fill")
	c.once(c.overflow(), freeText, early, queued, "Look at file a0 now")
}

func TestRealAutomaticPruneGivesWayToASummary(t *testing.T) {
	l := newLab(t, `{"env":{"CLAUDE_CODE_AUTO_COMPACT_WINDOW":"100000"}}`, "--plugin")
	l.write(filepath.Join(l.config, "clamp", "config.json"), `{"prune":true}`)
	c := l.start()
	c.say("pin: " + freeText)
	talk := c.readFiles("a", 12)
	c.contains(c.clamp("audit", c.own()), "pruned ", "auto")
	after := c.say("After the prune")
	c.once(after, append(talk, freeText)...)
	c.lacks(after, "BODY-a0")
	if c.compactions() != 0 {
		t.Fatal("a summariser ran")
	}

	// Now the context is full of what no prune can take.
	c.once(c.overflow(), freeText, talk[0])
	c.shows("a prune would have left too little room")
}
