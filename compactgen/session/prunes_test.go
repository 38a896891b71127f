package session

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"clamp/tags"
)

// build is an exchange with a large call, and two more after it, so that a prune takes the call.
func (c *conversation) build(name string) {
	c.submit("Build " + name + " now.")
	c.call("Bash", "command", "make "+name, strings.Repeat("compiling\n", 500)+"middle of "+name+strings.Repeat("linking\n", 500))
	c.reply("I have built " + name + ".")
	c.say("Good, thanks for " + name + ".")
	c.say("That is all for " + name + ".")
}

func (c *conversation) mustPrune() {
	c.Helper()
	c.told = ""
	if !c.prune() {
		c.Fatal("there was nothing to prune")
	}
}

func TestAPruneBringsBackTheTalkFromBeforeASummary(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.solve()
	c.say("Thanks.")
	c.overflow()
	for _, name := range []string{"cart", "tax"} {
		c.build(name)
		c.mustPrune()
		c.once(c.told, "clamp pruned about", " ms. The conversation is whole")
		c.never(c.say("Go on."), "clamp")
		c.once(c.has(), question, finding, "Build "+name+" now.", "ran `make "+name+"`", "clamp history:")
		c.never(c.has(), "middle of")
	}
}

func TestACarriedSessionOutlastsPrunes(t *testing.T) {
	m := newMachine(t)
	m.launch("shop").solve()
	c := m.launch("shop")
	c.say("carry:")
	for _, name := range []string{"cart", "tax"} {
		c.build(name)
		c.mustPrune()
		c.say("Go on.")
		c.once(c.has(), question, finding)
	}
}

func TestTalkThatOutgrowsAPruneBecomesItsRecap(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Prices are always in cents.")
	var asked []string
	for round := range 4 {
		for part := range 10 {
			asked = append(asked, fmt.Sprintf("Explain part_%d_%d.", round, part))
			c.submit(asked[len(asked)-1])
			c.reply(fmt.Sprintf("It has table t%d_%d. ", round, part) + strings.Repeat("It does a number of other things as well. ", 220))
		}
		c.mustPrune()
		c.once(c.told, "its oldest part as a recap")
		c.once(c.has(), append(asked, "Prices are always in cents.")...)
		if size := len(c.has()); size > 85_000 {
			t.Fatalf("prune %d leaves %d bytes", round, size)
		}
	}
}

func TestAForkOfAPrunedSessionTellsEachCallInItsExchange(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.build("cart")
	c.build("tax")
	c.mustPrune()
	fork := c.fork("shop")
	fork.say("Go on.")
	fork.with(func(s *Session) {
		for range 2 {
			text, err := s.Recap()
			must(t, err)
			_, older, _ := strings.Cut(text, "Build cart now.")
			cart, _, _ := strings.Cut(older, "Build tax now.")
			fork.once(cart, "make cart")
			fork.never(cart, "make tax")
		}
	})
}

func TestTheRecapOfAParentThatIsGoneStays(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.solve()
	c.say("Thanks.")
	c.overflow()
	c.build("cart")
	c.mustPrune()
	fork := c.fork("shop")
	must(t, os.Remove(c.path))
	must(t, os.RemoveAll(c.dirs.File()))
	for _, name := range []string{"tax", "vat"} {
		fork.build(name)
		fork.mustPrune()
		fork.once(fork.has(), question, finding)
	}
}

func TestAPruneCutsTheDroppedOneOfTwoEqualLines(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.submit("Try both.")
	id := c.reply("A mutex:\nIt failed.\nA queue:\nIt failed.")
	c.mark(Edit{Kind: tags.Drop, Excerpt: new("It failed."), Line: 4}, id)
	c.mustPrune()
	c.once(c.has(), "A mutex:\nIt failed.\nA queue:\n[clamp removed lines")
	c.with(func(s *Session) {
		findings, err := s.Audit()
		if err != nil || len(findings) != 1 || findings[0].Word() != "removed" {
			t.Errorf("the receipt is %+v; %v", findings, err)
		}
	})
}

func (c *conversation) tellPlugin(e PluginEvent) PluginAnswer {
	c.Helper()
	e.Session, e.Version = c.id, "2.1.358"
	w := c.workspace(c.cwd)
	defer w.Store.Close()
	answer, err := w.HandlePlugin(e)
	must(c.T, err)
	return answer
}

func TestNoSummaryIsWrittenAhead(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.solve()
	if answer := c.tellPlugin(PluginEvent{Name: "compact", Trigger: "precompute"}); answer.Skip == "" {
		t.Errorf("the answer is %+v", answer)
	}
}

func TestAPruneThatIsInDoubtGivesWayToASummary(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.build("cart")
	c.write(".claude/skills/clamp/hooks/mod.js", "")
	e := PluginEvent{Name: "compact", Trigger: "manual", Instructions: "clamp prune"}
	for _, r := range c.context {
		if message, isShown := r.asMessage(); isShown {
			message.Handle = "of another transcript"
			e.Messages = append(e.Messages, message)
		}
	}
	if answer := c.tellPlugin(e); answer.Prune || answer.Skip != "" {
		t.Fatalf("the answer is %+v", answer)
	}
	c.once(c.compact("manual"), "Build cart now.")
	c.once(c.told, "clamp let Claude Code summarise: the prune failed")
}
