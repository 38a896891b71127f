package session

import (
	"os"
	"testing"

	"clamp/compactgen/internal/rewrite"
	"clamp/tags"
	"clamp/transcript"
)

// askForPrune plays the plugin's part, while the transcript has only its first bytes.
func (c *conversation) askForPrune(written int64) {
	c.Helper()
	whole, err := os.ReadFile(c.path)
	must(c.T, err)
	must(c.T, os.WriteFile(c.path, whole[:written], 0o600))

	e := PluginEvent{Name: "compact", Session: c.id, Version: "2.1.358", Trigger: "manual", Instructions: "clamp prune"}
	for _, r := range c.context {
		switch {
		case r.isPrompt:
			e.Messages = append(e.Messages, rewrite.Message{Role: "user", Text: r.text, Handle: r.uuid})
		case r.isReply:
			e.Messages = append(e.Messages, rewrite.Message{Role: "assistant", Text: r.text, Handle: r.uuid})
		}
	}
	w := c.workspace(c.cwd)
	defer w.Store.Close()
	answer, err := w.HandlePlugin(e)
	must(c.T, err)
	if !answer.Prune {
		c.Fatalf("there is no prune: %+v", answer)
	}
	must(c.T, os.WriteFile(c.path, whole, 0o600))
}

func TestAPruneRepeatsNothingThatTheClientHadNotWrittenYet(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.submit("Add an export.")
	c.tag(tags.Drop, c.reply("I will try a mutex."))
	c.say("Use semicolons.")
	c.pin("Prices are in cents.", true)

	written := transcript.EndOf(c.path).Offset
	c.once(c.submit("Now add a header."), "Prices are in cents.")
	c.askForPrune(written)
	equal(t, c.start("compact"), "")
}
