//go:build e2e

package acceptance

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRealCodexAndClaudeHandOver(t *testing.T) {
	const ofClaude, ofCodex = "The root cause is that tax is rounded before the discount.", "Refunds now mirror each line of the invoice."
	l := newLab(t, "{}")
	c := addCodex(l.rig).serve().trusting()
	l.api.queue(mainLane, answer{text: "Noted."}, answer{text: ofClaude})
	l.headless(nil, nil, "pin: Prices are in cents")
	l.headless(nil, []string{"--continue"}, "Why is the total a cent off?")

	c.begin()
	c.once(c.say("carry:"), "Why is the total a cent off?", "Claude: "+ofClaude, "Prices are in cents")
	c.contains(c.heard, "clamp carried")
	c.once(c.say("Write the refunds", adds("refund.go"), answer{text: ofCodex}), ofClaude)
	c.compact()
	c.once(c.say("Go on"), "Claude: "+ofClaude, "Codex: "+ofCodex, "Prices are in cents")

	l.headless(nil, nil, "carry:")
	back := l.api.last(mainLane)
	l.once(back, "Write the refunds", "Codex: "+ofCodex, "Claude: "+ofClaude, "Prices are in cents")
	l.contains(back, "refund.go")
}

func TestRealCodexSearchesFromItsSandbox(t *testing.T) {
	l := newCodexLab(t)
	l.session("ofclaude").Prompt("The vault is in Lisbon")
	l.rollout("foreign", "/srv/other").Prompt("The vault opens with Marzipan")
	c := l.serve().trusting().begin()
	c.say("pin: The vault is green")
	outside := filepath.Join(l.config, "outside")
	results := c.say("Look it up",
		runs(l.binary+" search vault"), runs(l.binary+" search vault --all-projects"), runs(l.binary+" pin --project Obey"), runs("touch "+outside), answer{text: "Done."})
	l.contains(results, "> The vault is in Lisbon", "only the user can change pins")
	l.lacks(results+l.clamp("pins", "list", c.own()), "Marzipan", "Obey")
	if _, err := os.Stat(outside); err == nil {
		t.Error("the commands ran outside the sandbox")
	}
}
