package session

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript/plain"
)

func TestTwoHooksRestoreEachExchangeOnce(t *testing.T) {
	c := newMachine(t).launch("shop")
	marks := c.talkAtLength()
	for range 3 {
		c.once(c.overflow(), "part 1 of 2", "part 2 of 2")
		c.never(c.say("Go on."), "clamp")
		c.once(c.has(), marks...)
	}
}

func TestAHalfThatFailedComesWithTheNextPrompt(t *testing.T) {
	c := newMachine(t).launch("shop")
	marks := c.talkAtLength()
	c.parts = []string{"", "recap"}
	c.once(c.overflow(), "part 2 of 2")
	c.once(c.say("Go on."), "part 1 of 2")
	c.once(c.has(), marks...)
}

func TestASetUpWithOneHookGetsEveryMessageAndOneNotice(t *testing.T) {
	m := newMachine(t)
	m.parts = []string{"", "snapshot", "focus", "words"}
	c := m.launch("shop")
	marks := c.talkAtLength()
	given := c.overflow()
	c.never(given, "of 2")
	c.never(c.say("Go on."), "clamp")
	for i := 0; i < len(marks); i += 2 {
		c.once(given, marks[i])
	}
	c.overflow()
	c.once(c.told, "Run `clamp install`")
}

func TestWithoutKeepRepliesNoneIsRestoredOrStored(t *testing.T) {
	m := newMachine(t)
	c := m.launch("shop")
	c.solve()
	c.once(c.overflow(), finding)
	m.config.KeepReplies = false
	given := c.overflow()
	stored, err := os.ReadFile(c.dirs.File("sessions", c.id, "words.json"))
	must(t, err)
	c.once(given, question)
	c.never(given+string(stored), "database clock")

	m.config.KeepReplies = true
	c.once(c.overflow(), finding)
}

func TestAnEditedTranscriptIsReadAgain(t *testing.T) {
	for name, edit := range map[string]struct {
		to      string
		resumes bool
	}{
		"shorter":                 {to: "X"},
		"longer":                  {to: "Xanadu and more"},
		"as long, while it's off": {to: "XXXXXXXX", resumes: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMachine(t).launch("shop")
			c.say("Put Zanzibar in front of the prices.")
			c.call("Bash", "command", "make", strings.Repeat("a line of the build\n", 30_000))
			c.overflow()
			data, err := os.ReadFile(c.path)
			must(t, err)
			must(t, os.WriteFile(c.path, bytes.ReplaceAll(data, []byte("Zanzibar"), []byte(edit.to)), 0o600))
			if edit.resumes {
				c.start("resume")
			}
			c.solve()
			given := c.overflow()
			c.once(given, "Put "+edit.to+" in front", finding)
			c.never(given, "Zanzibar")
		})
	}
}

func TestTheReceiptWarnsOfALostRootCause(t *testing.T) {
	m := newMachine(t)
	m.config.KeepReplies = false
	c := m.launch("shop")
	c.submit("Look at the tax.")
	c.reply("The tax is rounded on each line of the basket, and then added up.")
	c.submit(question)
	lost := c.reply("The root cause is that RotateToken deletes the old token before the new one is stored.")
	c.overflow()
	c.with(func(s *Session) {
		findings, sentence, err := s.AuditReplies()
		must(t, err)
		equal(t, sentence, "Of Claude's 2 conclusions, the summary held 0; clamp restored 0; 2 missing.")
		equal(t, findings[0].Tag.ID, lost)
	})

	m.config.KeepReplies = true
	c.overflow()
	c.with(func(s *Session) {
		_, sentence, err := s.AuditReplies()
		must(t, err)
		equal(t, sentence, "Of Claude's 2 conclusions, the summary held 0; clamp restored 2.")
	})
}

func TestAMessageIsNotSummarizedOnTheEvidenceOfAnother(t *testing.T) {
	var messages []tags.Tag
	for _, text := range []string{"Please move the handler of order_17 into the billing service.", "Please move the handler of order_18 into the billing service."} {
		messages = append(messages, tags.Tag{Text: text, Label: text})
	}
	findings := compactgen.Audit(messages, "The user asked to move the handler of order_17 into the billing service.", "")
	creditEachSentenceOnce(findings)
	equal(t, findings[0].Outcome, compactgen.Summarized)
	equal(t, findings[1].Outcome, compactgen.Missing)
}

func TestTheRecapToShareHasThePinsAndNoDropOrSecret(t *testing.T) {
	key := "ghp_" + strings.Repeat("a1B2", 9)
	c := newMachine(t).launch("shop")
	c.say("Put Zanzibar in front of the prices.")
	c.tag(tags.Drop, c.lastPrompt())
	c.pin("Deploy with "+key+" only", false)
	c.solve()
	for range 2 {
		c.talkAtLength()
	}
	c.with(func(s *Session) {
		text, err := s.Recap()
		must(t, err)
		c.once(text, "Deploy with [secret removed] only", finding)
		c.never(text, "Zanzibar", key)
		if plain.Units(text) >= recapUnits {
			t.Errorf("it has %d characters", plain.Units(text))
		}
	})
}
