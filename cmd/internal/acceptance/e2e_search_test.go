//go:build e2e

package acceptance

import (
	"regexp"
	"testing"

	"clamp/transcript/fake"
)

// runs has the model run a command, and returns the request that carries the output.
// A permission dialog would keep that request from ever being made.
func (c *claude) runs(prompt, command string) string {
	c.Helper()
	c.say(prompt, answer{tool: "Bash", input: map[string]string{"command": command}}, answer{text: "Seen."})
	return c.api.last(mainLane)
}

func TestRealSearchAfterACompaction(t *testing.T) {
	l := newLab(t, "{}")
	l.keepNoReplies() // or the recap would leave nothing to search for
	l.sessionIn(l.project+"-bank", "private", func(s *fake.Session) { s.Prompt("The ledger retries are a trade secret.") })
	c := l.start()
	c.say("Pick a policy", answer{text: "The ledger gets seven retries. Each waits for backoff_ms_v3."})
	c.say("Thanks")
	c.lacks(c.overflow(), "seven retries", "backoff_ms_v3")

	found := c.runs("What was the policy?", "clamp search retries ledger")
	c.once(found, "Quoted history", "> The ledger gets seven retries.")
	c.lacks(found, "backoff_ms_v3", "trade secret", "Bash call")
	id := regexp.MustCompile(`(\w{8}) Claude, `).FindStringSubmatch(found)
	if id == nil {
		t.Fatalf("no id in:\n%s", found)
	}
	c.contains(c.runs("And the rest?", "clamp show "+id[1]), "backoff_ms_v3")

	refused := c.runs("Look everywhere", "clamp search retries --all-projects")
	c.contains(refused, "only that session's project")
	c.lacks(refused, "trade secret")
}
