package session

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"clamp/tags"
)

const (
	question = "Why are users signed out when they have two tabs?"
	finding  = "The cause is time.Now() in refresh.go:91, which runs 40 s ahead of the database clock."
)

// solve is an exchange with a finding. It returns the id of the answer.
func (c *conversation) solve() string {
	c.submit(question)
	return c.reply(finding)
}

// talkAtLength needs more than one hook's room. It returns a mark of each message and each answer.
func (c *conversation) talkAtLength() (marks []string) {
	for n := range 30 {
		asked := fmt.Sprintf("What does part_%d do?", n)
		answer := fmt.Sprintf("Part_%d keeps the table t%d in step with the ledger.", n, n)
		c.submit(asked + strings.Repeat(" Please say more.", 12))
		c.reply(answer + fmt.Sprintf(" It reads a%[1]d, b%[1]d, c%[1]d and d%[1]d,%s and then stops.", n, strings.Repeat(" and so on,", 15)))
		marks = append(marks, asked, answer)
	}
	c.say("Thank you for all of that.")
	return marks
}

func TestCarryBringsTheLastSessionOnceAndForGood(t *testing.T) {
	m := newMachine(t)
	old := m.launch("shop")
	old.solve()
	old.say("pin: prices are in cents")
	old.save("Ship the checkout")
	c := m.launch("shop")
	c.never(c.has(), question)

	c.say("carry:")
	c.once(c.told, "clamp carried “Why are users signed out")
	c.say("Go on.")
	c.once(c.has(), question, finding, "prices are in cents", "Ship the checkout", "Where the work stands:")
	for range 2 {
		c.overflow()
		c.say("Go on.")
		c.once(c.has(), question, finding, "prices are in cents")
		c.never(c.has(), "carry:")
	}

	// A session that is carried on brings what it had carried itself.
	next := m.launch("shop")
	next.say("Carry: " + c.id)
	next.once(next.has(), finding)
}

func TestCarryFindsASessionByItsWords(t *testing.T) {
	for _, words := range []string{"two tabs", "database clock"} {
		m := newMachine(t)
		m.launch("shop").solve()
		m.launch("shop").say("Paint the footer green.")
		c := m.launch("shop")
		c.say("carry: zebra clock")
		c.once(c.told, "clamp carried nothing")
		c.say("carry: " + words)
		c.once(c.has(), finding)
		c.never(c.has(), "footer")
	}
}

func TestALongHandoffComesInTwoPromptsWithItsNewestFirst(t *testing.T) {
	m := newMachine(t)
	marks := m.launch("shop").talkAtLength()
	c := m.launch("shop")
	first := c.say("carry:")
	c.once(first, marks[len(marks)-1])
	c.never(first, marks[0])
	c.say("Go on.")
	c.never(c.say("Go on."), "clamp")
	c.once(c.has(), marks...)
}

func TestOnlyASavedClearBringsTheConversation(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.solve()
	c.save("Fix the sign-out")
	heir := c.clear()
	heir.once(heir.say("Go on.")+heir.has(), "Fix the sign-out")
	heir.once(heir.has(), finding)

	clean := heir.clear()
	clean.say("Go on.")
	clean.overflow()
	clean.never(clean.has(), finding)
}

func TestADropStillCountsAfterItsSessionIsCarried(t *testing.T) {
	m := newMachine(t)
	old := m.launch("shop")
	answer := old.solve()
	old.say("Try Zanzibar in front of the prices.")
	old.mark(Edit{Kind: tags.Drop, Note: new("A cache does not help.")}, old.lastPrompt())
	c := m.launch("shop")
	c.say("carry:")
	old.say("Said after the carry.")
	c.tag(tags.Drop, answer)
	c.overflow()
	c.once(c.has(), question, "A cache does not help.")
	c.never(c.has(), "Zanzibar", finding, "after the carry")
}

func TestASessionThatRunsInAnotherWorktreeIsNotTheLastOne(t *testing.T) {
	m := newMachine(t)
	m.launch("shop").solve()
	busy := m.launch("shop-fix")
	busy.say("Paint the footer green.")
	process := fmt.Sprintf(`{"pid": %d, "sessionId": %q}`, os.Getpid(), busy.id)
	m.write(fmt.Sprintf(".claude/sessions/%d.json", os.Getpid()), process)
	c := m.launch("shop")
	c.say("carry:")
	c.once(c.has(), finding)
	c.never(c.has(), "footer")
}

func TestCarryingASessionAgainBringsWhatItHasDoneSince(t *testing.T) {
	m := newMachine(t)
	other := m.launch("shop")
	other.solve()
	c := m.launch("shop")
	c.say("carry:")
	for _, news := range []string{"Paint the footer green.", "Round the tax last of all."} {
		other.say(news)
		c.say("carry:")
		c.never(c.say("Go on."), "clamp")
		c.once(c.has(), question, finding, news)
		c.overflow()
		c.once(c.has(), question, finding, news)
	}
}
