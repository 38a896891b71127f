//go:build e2e

package acceptance

import (
	"fmt"
	"strings"
	"testing"
)

// ask is one exchange, long enough that twenty take two hooks. It returns a mark of the question and of the answer.
func (c *claude) ask(n int) []string {
	c.Helper()
	asked := fmt.Sprintf("What does part_%d do?", n)
	answered := fmt.Sprintf("Part_%d keeps the table t%d in step with the ledger.", n, n)
	c.say(asked, answer{text: answered + fmt.Sprintf(" It reads a%[1]d,%[2]s and stops. It writes b%[1]d,%[2]s and ends.", n, strings.Repeat(" and so on,", 25))})
	return []string{asked, answered}
}

func TestRealTwentyExchangesSurviveThreeCompactions(t *testing.T) {
	c := newLab(t, "{}").start()
	var marks []string
	for n := range 20 {
		marks = append(marks, c.ask(n)...)
		if n == 7 || n == 13 {
			c.overflow()
		}
	}
	// The client keeps the last answer through this one, so clamp must leave that out.
	c.compact("")
	after := c.say("What next?")
	if c.compactions() != 3 {
		t.Errorf("there were %d compactions", c.compactions())
	}
	c.once(after, marks...)
	c.once(after, "part 1 of 2", "part 2 of 2")
}

func TestRealCarryAfterAClear(t *testing.T) {
	c := newLab(t, "{}").start()
	c.say("pin: " + freeText)
	marks := append(c.ask(1), freeText)
	c.leave("/clear")
	c.lacks(c.say("Hello"), marks...)

	c.once(c.say("carry:"), marks...)
	c.shows("clamp carried")
	c.once(c.say("Go on"), marks...)
	c.once(c.overflow(), marks...)
}
