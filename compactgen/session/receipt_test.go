package session

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheReceiptSaysWhenItCountsOnlyTheLastConclusions(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.crashed = true // the hooks meet the session only when it is long
	for i := range 200 {
		c.submit(fmt.Sprint("Look at case ", i, "."))
		c.reply(fmt.Sprint("Case ", i, " is sound", strings.Repeat(", and so on", 400)))
	}
	c.crashed = false
	c.compact("manual")
	c.with(func(s *Session) {
		_, sentence, err := s.AuditReplies()
		must(t, err)
		c.once(sentence, "Of Claude's last ")
	})
}
