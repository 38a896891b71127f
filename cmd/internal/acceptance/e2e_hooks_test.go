//go:build e2e

package acceptance

import (
	"fmt"
	"strings"
	"testing"
)

const (
	rule     = `Never edit "migrations" 001-014; they ran in production ✓`
	freeText = "Deploys go out on Tuesdays & never with $(date) < 10"
)

func TestRealPinsSurviveFiveAutomaticCompactions(t *testing.T) {
	l := newLab(t, "{}")
	l.clamp("install", "--project", "--yes") // installed twice, pins still arrive once
	c := l.start()
	c.say(rule)
	c.contains(c.say("pin: "+freeText), freeText)
	c.shows("clamp pinned that")
	c.contains(c.clamp("turns", "--grep", "pin: ", c.own()), " PIN ")
	c.tag("pin", "migrations")
	for round := range 5 {
		// The client stops compacting if it has to on every turn.
		for turn := range 3 {
			c.say(fmt.Sprint("ordinary ", round, turn))
		}
		c.once(c.overflow(), rule, freeText)
		c.once(c.steering(), "Always preserve:", "001-014")
	}
	c.shows("clamp restored 2 pins")
}

func TestRealManualCompactionIsSteered(t *testing.T) {
	c := newLab(t, "{}").start()
	c.say("Try a Redis cache", answer{text: "The cache is stale."})
	c.say("Next", answer{text: "POST /refunds returns 202."})
	c.say("Fine")
	c.tag("drop", "Redis cache", "--note", "it races with refunds")
	c.tag("api", "/refunds")
	c.compact("and be brief")
	c.once(c.steering(), "and be brief", `Focus summary on: ["API contract: POST /refunds returns 202."]`,
		`Discard: ["Try a Redis cache; keep only the lesson: it races with refunds"]`)

	c.say("More")
	c.compact("")
	c.contains(c.steering(), "API contract")
	c.lacks(c.steering(), "Discard")
}

func TestRealReceiptAndRepack(t *testing.T) {
	const bug, design, aside = "RotateToken in auth/store.go drops the key for 40 ms", "Sessions live in Redis under sess_id for 30 days", "The lunch order is 12 falafel"
	const tail = "Next up is wiring retry_after into jobs/export.go"
	l := newLab(t, "{}")
	c := l.start()
	for _, text := range []string{rule, bug, design, aside} {
		c.say(text)
	}
	c.say("Last", answer{text: tail})
	c.tag("pin", "migrations")
	c.tag("bug", "RotateToken")
	c.tag("arch", "sess_id")
	c.tag("drop", "falafel")
	c.tag("task", "retry_after")
	c.api.queue(summariser, answer{text: "<analysis>" + bug + "</analysis><summary>Redis holds sessions by sess_id, 30 days.</summary>"})
	c.compact("")
	receipt := func() (outcomes string) {
		for _, r := range decoded[row](l.rig, "audit", c.own()) {
			outcomes += r.Tag + "=" + r.Outcome + " "
		}
		return outcomes
	}
	c.contains(receipt(), "pin=restored bug=restored arch=restored task=kept drop=dropped")
	after := c.say("Carry on")
	_, focus, _ := strings.Cut(after, "clamp focus:")
	c.contains(focus, bug, design)

	c.clamp("repack", c.rowWith("falafel"), c.own())
	const heading = "clamp repack:"
	_, repacked, _ := strings.Cut(c.say("Once more"), heading)
	c.once(repacked, aside)
	c.once(c.say("And on"), heading)
	c.once(c.overflow(), rule, bug, design, tail)
}

func TestRealForksKeepTheirPins(t *testing.T) {
	l := newLab(t, "{}")
	c := l.start()
	c.say(rule)
	c.say("Hello")
	c.tag("pin", "migrations")
	c.clamp("pin", freeText, c.own())
	parent := c.process().Session

	flagged := l.start("--resume", parent, "--fork-session")
	flagged.say("In the fork")
	flagged.once(flagged.overflow(), rule, freeText)

	hasty := l.start("--resume", parent, "--fork-session")
	hasty.compact("")
	hasty.contains(hasty.say("Compacted before any prompt"), "Keep List", rule, freeText)

	c.leave("/branch")
	c.say("pin: only in the branch")
	c.once(c.overflow(), rule, freeText, "only in the branch")
	c.lacks(c.clamp("pins", "list", "--session", parent), "only in the branch")

	stranger := l.start()
	stranger.say("Unrelated")
	stranger.lacks(stranger.overflow(), "Keep List")
}

func TestRealCompactionPoint(t *testing.T) {
	for name, setup := range map[string]struct{ settings, args, source string }{
		"default":      {"{}", "", "statusline"},
		"short window": {"{}", "--model claude-opus-4-6", "statusline"},
		"setting":      {`{"autoCompactWindow":1000000}`, "", "settings"},
		"variable":     {`{"autoCompactWindow":300000,"env":{"CLAUDE_CODE_AUTO_COMPACT_WINDOW":"150000"}}`, "", "variable"},
		"percent":      {`{"env":{"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE":"50"}}`, "", "variable"},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, setup.settings, "--statusline")
			c := l.start(setup.args)
			c.say("Hello")
			c.shows("to auto-compact · 0 pins")
			status := decoded[struct {
				At     int    `json:"compacts_at"`
				Source string `json:"window_source"`
			}](l.rig, "status", c.own())[0]
			const margin = 1000
			c.say("Just under", answer{text: "Ok.", tokens: status.At - margin})
			c.say("Just over", answer{text: "Ok.", tokens: status.At + margin})
			under := c.compactions()
			c.say("Now")
			if under != 0 || c.compactions() != 1 || status.Source != setup.source {
				t.Errorf("clamp says %+v; the client compacted %d times below that and %d in all", status, under, c.compactions())
			}
		})
	}
}
