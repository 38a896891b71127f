package session

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/transcript"
)

const rule = "Prices are stored as whole cents."

// withPinnedReply is a session in which Claude has stated the rule, with the id of that row.
func withPinnedReply(t *testing.T, kind tags.Kind) (*conversation, string) {
	c := newMachine(t).launch("shop")
	c.submit("Go on.")
	row := c.reply(rule)
	c.say("Go on.")
	c.tag(kind, row)
	return c, row
}

func (c *conversation) pinTexts() (texts string) {
	c.with(func(s *Session) {
		for _, pin := range s.AllPins() {
			texts += fmt.Sprint(cmp.Or(pin.Excerpt, pin.Text), " ", pin.ForProject, ";")
		}
	})
	return texts
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTypingAPinAgainMakesItAPin(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("pin: " + rule)
	c.tag(tags.Task, transcript.PinID(rule))
	c.say("  PIN : " + rule)
	equal(t, c.pinTexts(), rule+" false;")
	c.times(2, c.told, "clamp pinned that for this session: “"+rule+"”.")
}

func TestTheLinesOfADropAreNotTheExcerptOfAPin(t *testing.T) {
	c, row := withPinnedReply(t, tags.None)
	c.mark(Edit{Kind: tags.Drop, Excerpt: new("cents")}, row)
	c.tag(tags.Pin, row)
	c.once(c.overflow(), rule)
}

func TestARowThatTheParentDroppedCanBePinnedInAFork(t *testing.T) {
	c, row := withPinnedReply(t, tags.Drop)
	c.overflow()
	fork := c.fork("shop")
	fork.say("Go on.")
	fork.tag(tags.Pin, row)
	c.once(fork.overflow(), rule)
}

func TestADropOnAFreeTextPinLeavesNoTag(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Go on.")
	c.tag(tags.Drop, c.pin(rule, false))
	c.with(func(s *Session) { equal(t, len(s.Tags()), 0) })
}

func TestARowThatIsDroppedLeavesTheQueue(t *testing.T) {
	for _, kind := range []tags.Kind{tags.Drop, tags.None} {
		c, row := withPinnedReply(t, tags.Arch)
		c.overflow()
		c.with(func(s *Session) { must(t, s.Repack(s.Index.Find(row))) })
		c.tag(kind, row)
		c.never(c.say("Go on."), rule)
	}
}

func TestARepackIsSentOnceThoughTheStoreIsLocked(t *testing.T) {
	c, row := withPinnedReply(t, tags.None)
	c.with(func(s *Session) { must(t, s.Repack(s.Index.Find(row))) })
	c.locked(func() { c.once(c.say("Go on.")+c.say("Go on."), rule) })
	c.never(c.say("Go on.")+c.say("Go on."), rule)
	c.with(func(s *Session) { equal(t, len(s.Queue), 0) })
}

func TestMorePinsNeverMeanFewerDelivered(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Go on.")
	before := 0
	added := 0
	for _, count := range []int{100, 200, 440} {
		c.with(func(s *Session) {
			var all tagset.Change
			for ; added < count; added++ {
				pin, _ := tags.FreeText(fmt.Sprintf("Rule %03d: that column must never be null.", added), c.now())
				all.Session.Put = append(all.Session.Put, pin)
			}
			must(t, s.set.Edit(all))
		})
		given := c.compact("manual")
		delivered := strings.Count(given, "never be null")
		if delivered < max(before, 100) {
			t.Errorf("of %d pins %d arrived, and %d of fewer", count, delivered, before)
		}
		if delivered < count {
			c.once(given, fmt.Sprint(count-delivered, " left out"))
		}
		c.never(c.say("Go on."), "Rule")
		before = delivered
	}
}

func TestUnpinByWords(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("pin: the port is 8443")
	c.say("pin project: port is 9000")
	c.once(c.told, "for every session of this project", "It resembles the older pin “the port is 8443”. To replace that, send `unpin: ")
	c.say("unpin: port")
	c.say("unpin: 844")
	c.once(c.told, "2 pins fit", "no pin has those words")
	c.say("Unpin: 8443 PORT")
	equal(t, c.pinTexts(), "port is 9000 true;")
	c.never(c.overflow(), "8443", "unpin")
}

func TestResemble(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"port is 8443", "The port is 9000"}:                    true,
		{"Deploy on Tuesdays only", "deploy on Fridays only"}:   true,
		{"Always use tabs", "Always use Postgres"}:              false,
		{"Never edit the migrations", "Never push on a Friday"}: false,
	} {
		equal(t, tagset.Resemble(pair[0], pair[1]), want)
	}
}

func TestAnEditedPinKeepsItsIDAndItsLines(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("pin: port 8443")
	id := transcript.PinID("port 8443")
	c.with(func(s *Session) { must(t, s.EditPin(id, "port 9000\r\nand TLS")) })
	c.mark(Edit{Kind: tags.Pin, Note: new("moved")}, id)
	c.once(c.say("Go on."), "["+id+"] The user said:\nport 9000\nand TLS\nThe user's note: moved")
	c.say("pin: port 8443")
	equal(t, c.pinTexts(), "port 9000\nand TLS false;port 8443 false;")
}

func TestUndoOfAPromotion(t *testing.T) {
	c, row := withPinnedReply(t, tags.Pin)
	c.with(func(s *Session) {
		must(t, s.Promote(true, row))
		equal(t, c.pinTexts(), rule+" true;")
		_, err := s.Undo()
		must(t, err)
	})
	equal(t, c.pinTexts(), rule+" false;")
}

func TestAProjectPinReachesARunningSessionAndNoOtherProject(t *testing.T) {
	m := newMachine(t)
	running := m.launch("shop-fix")
	stranger := m.launch("blog")
	running.say("Go on.")
	running.say("Go on.")
	m.launch("shop/web").say("pin project: " + rule)
	m.once(running.say("Go on.")+running.say("Go on."), rule)
	m.never(stranger.say("Go on.")+stranger.overflow(), rule)
}

func TestASubagentGetsOnlyTheUsersStatements(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	c.tag(tags.Pin, c.call("Bash", "command", "env", "HOST=db7"))
	c.say("pin: no ORM")
	c.pin("tabs only", true)
	for _, event := range []Event{{Name: "SubagentStart", Agent: "a"}, {Name: "SessionStart", Source: "compact", Agent: "a"}} {
		given := c.fire(event)
		c.once(given, "no ORM", "tabs only")
		c.never(given, rule, "db7")
	}
	equal(t, c.fire(Event{Name: "SessionStart", Source: "compact", Agent: "a", Part: "words"}), "")
	c.once(c.say("Go on."), "tabs only") // what a subagent got is still owed to the session
}

func (c *conversation) share(id string) (err error) {
	c.with(func(s *Session) { _, err = s.Share([]string{id}, func(string) error { return nil }) })
	return err
}

func TestASharedPinIsGivenOnlyWhereTheClientDoesNotLoadIt(t *testing.T) {
	m := newMachine(t)
	c := m.launch("shop")
	c.say("pin project: Keep " + m.folder("shop/db") + " as it is")
	must(t, c.share(transcript.PinID("Keep "+m.folder("shop/db")+" as it is")))
	const file = "shop/.claude/rules/clamp-pins.md"
	written, _ := os.ReadFile(m.folder(file))
	equal(t, string(written), "# Project rules\n\n- Keep db as it is\n")

	m.never(c.overflow()+m.launch("shop/web").say("Go on."), "Keep db")
	m.never(c.fire(Event{Name: "SubagentStart", Agent: "a", AgentType: "general-purpose"}), "Keep db")
	m.once(c.fire(Event{Name: "SubagentStart", Agent: "a", AgentType: "Explore"}), "Keep db")
	worktree := m.launch("shop-fix") // git has not brought it the file yet
	m.once(worktree.given, "Keep db")

	m.write(file, "Ours:\r\n\r\n* Keep db small")
	must(t, c.share(c.pin("Two\n\nlines", false)))
	written, _ = os.ReadFile(m.folder(file))
	equal(t, string(written), "Ours:\r\n\r\n* Keep db small\r\n- Two\r\n\r\n  lines\r\n")
	equal(t, c.pinTexts(), "Ours: true;Keep db small true;Two\n\nlines true;")
}

func TestSharingRefusesWhatIsPrivate(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Go on.")
	output := c.call("Bash", "command", "env", "HOST=db7")
	c.tag(tags.Pin, output)
	for id, want := range map[string]string{
		output: "a tool's output",
		c.pin("Logs are in "+c.folder("logs"), true):               "personal path",
		c.pin(`See C:\Users\kim\notes.txt`, true):                  "personal path",
		c.pin("Sign in with ghp_"+strings.Repeat("a1B2", 9), true): "a key or a password",
	} {
		c.once(fmt.Sprint(c.share(id)), want)
	}
	if _, err := os.Stat(c.folder("shop/.claude")); err == nil {
		t.Error("something was written into the repository")
	}
}

func TestANewSessionIsToldOnceOfWhatTheLastOneLeft(t *testing.T) {
	last, _ := withPinnedReply(t, tags.Pin)
	last.save("Ship it")
	next := last.launch("shop-fix")
	last.once(next.told, "last session left 1 pin and a snapshot. To go on from it, send `carry: ")
	equal(t, next.given+strings.TrimSpace(last.launch("shop").told), "")

	next.say("Go on.")
	next.with(func(s *Session) {
		last.with(func(from *Session) {
			_, _, err := s.Carry(from)
			must(t, err)
		})
	})
	last.once(next.say("Go on.")+next.say("Go on."), rule, "Goal: Ship it")
}
