package session

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"clamp/tags"
)

func (c *conversation) plannedWords() (text string) {
	c.with(func(s *Session) {
		plan, err := s.Plan()
		must(c.T, err)
		text = plan.Part("words").Text
	})
	return text
}

func TestTheWordsThatAreShownAreThoseThatAreRestored(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Add an export.\nUse semicolons.")
	for range 2 {
		c.call("Edit", "file_path", c.cwd+"/web/export.go", "ok")
		c.call("Bash", "command", "make test", "ok")
		c.call("Bash", "command", "git status", "clean")
	}
	c.reply("It works.\n\nShall I add a header?")
	c.say("yes")
	c.say("continue")
	c.overflow()
	c.say("The key is ghp_" + strings.Repeat("a1B2", 9) + ", mind it.")
	shown := c.plannedWords()
	equal(t, c.compact("manual"), shown)
	_, messages, _ := strings.Cut(shown, "\n\n")
	equal(t, messages, `1. User: Add an export.
Use semicolons.
Claude: It works. Shall I add a header?
Done: edited export.go
2. User: yes

Claude: Done.

3. User: continue
Claude: Done.

4. User: Go on.
Claude: Done.

5. User: The key is [secret removed], mind it.
Claude: Done.

Commands, with their last result:
- `+"`make test`"+` worked

Edited files:
- web/export.go

To find anything else that was said or done in this project, run `+"`clamp search WORDS`, then `clamp show ID`.")
	stored, _ := os.ReadFile(c.dirs.File("sessions", c.id, "words.json"))
	c.once(string(stored), "[secret removed]")
}

func TestAPinnedSentenceIsNotRepeatedAmongTheWords(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Fix the cart. Never round prices. Then deploy.")
	c.mark(Edit{Kind: tags.Pin, Excerpt: new("Never round prices.")}, c.lastPrompt())
	c.say("Keep the old API up.")
	c.tag(tags.Pin, c.lastPrompt())
	c.once(c.overflow(), "Never round prices.", "Fix the cart. [pinned] Then deploy.", "Keep the old API up.")
}

func TestWordsFromBeforeACompactionThatIsRewoundPastAreGone(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("The first wish")
	context := c.context
	last := c.last
	c.say("The regretted wish")
	c.overflow()
	c.overflow()
	c.context = context[:len(context):len(context)]
	c.last = last
	c.say("The better wish")
	c.overflow()
	c.once(c.has(), "The first wish", "The better wish")
	c.never(c.has(), "regretted")
}

func TestWordsFollowAForkOfAFork(t *testing.T) {
	c := newMachine(t).launch("shop")
	for _, wish := range []string{"The first wish", "The second wish"} {
		c.say(wish)
		c.overflow()
		parent := c
		c = parent.fork("shop-fix")
		c.say("Go on.")
		parent.say("Only in a parent")
		parent.overflow()
	}
	shown := c.plannedWords()
	c.once(shown, "The first wish", "The second wish")
	c.never(shown, "Only in a parent")
	equal(t, c.compact("manual"), shown)
}

func TestTheFirstReleasesHookLinesBringTheWordsWithTheNextPrompt(t *testing.T) {
	m := newMachine(t)
	m.parts = []string{"", "snapshot"}
	c := m.launch("shop")
	c.say("The first wish")
	equal(t, c.overflow(), "")
	c.once(c.say("Go on.")+c.say("Go on."), "The first wish")
}

func TestTheReceiptCountsTheMessages(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Work goes on.")
	c.say("Store the invoices in ledger_v2.")
	c.submit("And then deploy to staging_7.")
	c.compact("auto")
	c.with(func(s *Session) {
		_, sentence, err := s.AuditWords()
		must(t, err)
		equal(t, sentence, "Of your 3 messages, the summary held 1; clamp restored 2, and 1 stayed in the context.")
	})
}

func TestALongSessionKeepsTheFirstRequestAndItsRules(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.crashed = true // the hooks meet the session only when it is long
	c.say("Build the checkout.")
	c.say("From now on, never round prices.")
	for i := range 250 {
		c.say(fmt.Sprint("Look at case ", i, " of the report", strings.Repeat(", and so on", 8)))
	}
	c.crashed = false
	given := c.compact("manual")
	c.once(given, "Build the checkout.", "never round prices", "case 249 ", "more exchanges did not fit")
	c.never(given, "case 3 ")
}

func TestTheRequestAfterAVeryLongPasteIsRestored(t *testing.T) {
	for _, lines := range []int{400, 1000, 20_000} {
		c := newMachine(t).launch("shop")
		key := "ghp_" + strings.Repeat("a1B2", 9)
		c.say("Here is the log:\n" + strings.Repeat("a line of the log, é😀\n", lines) + "With " + key + ", why does the refund hang?")
		given := c.overflow()
		c.once(given, "Here is the log:", "With [secret removed], why does the refund hang?")
		c.never(given, key)
	}
}

func TestWordsPassThroughAForkThatWasNeverCompacted(t *testing.T) {
	first := newMachine(t).launch("shop")
	first.say("The first wish")
	first.overflow()
	second := first.fork("shop")
	second.say("Go on.")
	// With a record that only it has, the second looks like a fork of the third.
	second.say("The regretted wish")
	second.rewind(1)
	second.say("Go on.")
	third := second.fork("shop")
	third.say("Go on.")
	third.once(third.overflow(), "The first wish")
}
