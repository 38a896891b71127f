//go:build e2e

package acceptance

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

func startCodex(t *testing.T) *codex { return newCodexLab(t).serve().trusting().begin() }

func (a answer) overflowing() answer {
	a.tokens = overCodexsLimit
	return a
}

func TestRealCodexGetsAProjectPinOnce(t *testing.T) {
	c := startCodex(t)
	c.once(c.say("pin project: Ship on Tuesdays"), "Ship on Tuesdays")
	c.contains(c.heard, "clamp pinned that for every session")
	c.begin()
	c.once(c.say("Hello"), "Ship on Tuesdays")
	c.once(c.say("Go on"), "Ship on Tuesdays")
	c.contains(c.report(), "ok codex hooks", "ok codex trust", "ok codex run")

	c.say("unpin: Tuesdays")
	c.lacks(c.begin().say("Hello"), "Tuesdays")
	c.lacks(c.heard, "Claude")
}

func TestRealCodexGetsBackWhatTwoCompactionsDrop(t *testing.T) {
	const request = "Find out why the totals are a cent off on the invoices of customers who pay in yen, and then repair that for good"
	const finding = "The root cause is that tax is rounded before the discount."
	c := startCodex(t)
	c.say("pin: Never touch the migrations")
	c.say(request, runs("make check || true"), adds("rounding.go"), answer{text: finding})
	c.clamp("pin", c.own(), "Prices are in cents")

	c.compact()
	first := c.say("Go on")
	c.once(first, request, finding, "Never touch the migrations", "Prices are in cents")
	c.contains(first, "rounding.go", "make check")

	inMidTurn := c.say("Now add the refunds", adds("refund.go").overflowing(), answer{text: "Refunds are in."})
	if compactions := len(c.api.requests(summariser)); compactions != 2 {
		t.Fatalf("the client compacted %d times", compactions)
	}
	c.once(inMidTurn, request, finding, "Never touch the migrations", "Prices are in cents")
	c.contains(inMidTurn, "rounding.go", "refund.go")
	c.lacks(inMidTurn, "Claude")

	// The client then runs the hooks twice.
	c.compact()
	c.compact()
	c.once(c.say("And on"), request, finding, "Refunds are in.", "Prices are in cents")
}

// sentencesInChinese are all different, since a recap says nothing twice.
func sentencesInChinese(seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var text strings.Builder
	for i := range 1200 {
		text.WriteRune('一' + random.Int32N(3000))
		if i%30 == 29 {
			text.WriteString("。\n")
		}
	}
	return text.String()
}

func TestRealCodexCutsNoChinese(t *testing.T) {
	c := startCodex(t)
	for n := range 12 {
		c.say(fmt.Sprint("第", n, "步"), answer{text: fmt.Sprint("结论", n, "：", sentencesInChinese(n))})
		c.clamp("pin", c.own(), fmt.Sprint("规则", n, "：", strings.Repeat("金额一律用分来表示，", 40)))
	}
	c.compact()
	after := c.say("继续")
	c.contains(after, "结论11", "规则11", "part 1 of 2", "part 2 of 2")
	c.lacks(after, "truncated", "\ufffd")
}

func TestRealCodexGetsItsPlanBack(t *testing.T) {
	c := startCodex(t)
	c.say("Plan the cache", answer{text: "<proposed_plan>\n# Cache\n\n1. Put vouchers in Redis for ten minutes.\n</proposed_plan>"})
	c.say("Implement the plan.", adds("cache.go").overflowing(), answer{text: "Done."})
	c.once(c.api.last(mainLane), "which the user approved", "Put vouchers in Redis for ten minutes.")
}

func TestRealCodexSubagentKeepsThePins(t *testing.T) {
	c := startCodex(t)
	c.say("Hello")
	c.clamp("pin", "--project", "Ship on Tuesdays")
	c.api.queue(subagentLane, runs("true").overflowing(), runs("true"), runs("true"), answer{text: "Checked."})
	c.say("Have it checked",
		answer{tool: "collaboration.spawn_agent", input: map[string]string{"task_name": "check", "message": "sealed"}},
		answer{tool: "collaboration.wait_agent", input: map[string]string{}}, answer{text: "It is checked."})
	c.eventually(func() string { return "the subagent" }, func() bool { return len(c.api.requests(subagentLane)) == 4 })
	requests := c.api.requests(subagentLane)
	// After its compaction, the pins are one request late.
	for _, i := range []int{0, 2, 3} {
		c.once(requests[i].text, "Ship on Tuesdays")
	}
}

func TestRealCodexRewindAndFork(t *testing.T) {
	c := startCodex(t)
	c.say("Name the service", answer{text: "It is called ledger."})
	c.clamp("pin", c.own(), "Prices are in cents")
	c.say("Rewrite it in Perl", answer{text: "The Perl version is ready."})
	rewound := c.turn
	c.compact()
	c.say("Go on")
	c.call("thread/revert", fmt.Sprintf(`{"threadId":%q,"beforeTurnId":%q}`, c.thread, rewound))
	c.once(c.say("Keep it in Go"), "Prices are in cents")

	c.compact()
	after := c.say("Go on")
	c.once(after, "It is called ledger.", "Prices are in cents")
	c.lacks(after, "Perl")

	c.enter("thread/fork", fmt.Sprintf(`{"threadId":%q}`, c.thread))
	c.once(c.say("Try gRPC"), "It is called ledger.", "Prices are in cents")
	c.compact()
	c.once(c.say("Go on"), "It is called ledger.", "Prices are in cents")
}

func TestRealCodexRunsImportedHooks(t *testing.T) {
	l := newCodexLab(t)
	const imported = `[{"hooks":[{"type":"command","command":"clamp hook"}]}]`
	l.write(filepath.Join(l.folder, "hooks.json"), fmt.Sprintf(`{"hooks":{"PreCompact":%s,"PostCompact":%[1]s,"SessionStart":%[1]s,"UserPromptSubmit":%[1]s,"SessionEnd":%[1]s}}`, imported))
	c := l.serve().trusting().begin()
	c.say("Name the service", answer{text: "It is called ledger."})
	c.clamp("pin", c.own(), "Prices are in cents")
	c.compact()
	c.once(c.say("Go on"), "Prices are in cents", "It is called ledger.")
	c.contains(c.heard, "clamp install --codex")
	c.lacks(c.heard, `"status":"failed"`)
}
