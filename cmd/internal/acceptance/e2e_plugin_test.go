//go:build e2e

package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	deadEnd  = "Try a mutex around the cache"
	deadCall = "echo MUTEX-$((40+2))"
	lesson   = "a mutex starves the readers"
)

func (c *claude) goIntoDeadEnd() {
	c.Helper()
	c.say(deadEnd, answer{tool: "Bash", input: map[string]string{"command": deadCall}}, answer{text: "The mutex deadlocks."})
	c.tag("drop", deadEnd, "--note", lesson)
	c.tag("drop", "MUTEX-42")
	c.tag("drop", "The mutex deadlocks.")
}

// lacksDeadEnd looks at a whole request, with the inputs of its calls.
func (c *claude) lacksDeadEnd(l lane) {
	c.Helper()
	all := c.api.requests(l)
	c.lacks(all[len(all)-1].raw, deadEnd, "MUTEX-", "deadlocks", "Tool result missing")
}

const allowShell = `{"permissions":{"allow":["Bash"]}}`

func TestRealDropNeverReachesTheSummariser(t *testing.T) {
	for name, compact := range map[string]func(*claude){
		"manual":    func(c *claude) { c.compact("") },
		"sent":      func(c *claude) { c.clamp("compact", "--send", c.own()) },
		"automatic": func(c *claude) { c.overflow() },
		"mid-turn": func(c *claude) {
			c.say("Go on", answer{tool: "Bash", input: map[string]string{"command": "echo hi"}, tokens: overTheLimit}, answer{text: "Went on."})
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newLab(t, allowShell, "--plugin").start()
			c.say("pin: " + freeText)
			c.goIntoDeadEnd()
			c.say("Use a channel instead")
			compact(c)
			c.shows("clamp removed 3 dropped rows before the summary")
			c.lacksDeadEnd(summariser)
			c.once(c.api.last(summariser), lesson, "Use a channel instead")

			c.once(c.say("What now?"), freeText, "Use a channel instead")
			c.lacksDeadEnd(mainLane)
			c.contains(c.clamp("audit", c.own()), "3 removed", "no summariser saw it")
			c.contains(c.doctor(), "ok    plugin       loaded in the latest session")
		})
	}
}

func (c *claude) doctor() string {
	_, report, _ := c.try("", "doctor")
	return report
}

func TestRealDropSparesTheWordsThatHangOnIt(t *testing.T) {
	const queued = "Leave the refunds for another day"
	c := newLab(t, allowShell, "--plugin").start()
	c.queueInMidTurn(queued)
	c.say("Thanks")
	c.tag("drop", "until [ -e go-on ]")
	c.prune()
	c.once(c.say("After the prune"), queued)
	c.lacks(c.api.requests(mainLane)[3].raw, "go-on")
	c.once(c.say("And again"), queued)
	c.once(c.overflow(), queued)
}

func TestRealDropTakesBackAMessageThatWasRestored(t *testing.T) {
	const takenBack = "The lunch order is 12 falafel"
	c := newLab(t, "{}", "--plugin").start()
	c.say("pin: " + freeText)
	c.say(takenBack)
	c.say("Prices are in cents")
	c.compact("")
	c.once(c.say("Go on"), takenBack)
	c.tag("drop", takenBack)
	c.say("And on")
	c.compact("")
	c.lacks(c.api.last(summariser), takenBack)
	after := c.say("What now?")
	c.once(after, freeText, "Prices are in cents")
	c.lacks(after, takenBack)
}

func TestRealBrokenPluginLeavesAnOrdinaryCompaction(t *testing.T) {
	l := newLab(t, allowShell, "--plugin")
	mod := filepath.Join(l.config, "skills", "clamp", "hooks", "mod.js")
	code, err := os.ReadFile(mod)
	must(t, err)
	l.write(mod, strings.Replace(string(code), "if (e.agentId)", `throw new Error("broken"); if (e.agentId)`, 1))
	c := l.start()
	c.say("pin: " + freeText)
	c.goIntoDeadEnd()
	c.say("Use a channel instead")
	c.clamp("compact", "--send", c.own())
	c.shows("clamp's plugin had no part in this compaction")
	c.once(c.steering(), "Discard: [", lesson)
	c.once(c.say("What now?"), freeText)
	c.contains(c.clamp("audit", c.own()), "3 dropped", "left it out as asked")
	c.contains(c.doctor(), "left out of its last compaction", "has been edited")
	c.clamp("uninstall", "--yes")
}

func TestRealPluginRestoresOnTheFirstPromptAfterARewind(t *testing.T) {
	c := newLab(t, "{}", "--plugin").start()
	c.say("pin: " + freeText)
	c.say("Prices are in cents")
	c.overflow()
	c.say("Spared")
	c.rewind(1)
	c.once(c.say("One"), freeText, "Prices are in cents")
	c.once(c.say("Two"), freeText, "Prices are in cents")

	c.rewind(3)
	c.once(c.say("The first prompt after it"), freeText, "Prices are in cents")
	c.once(c.say("And on"), freeText, "Prices are in cents")

	c.say("pin: " + rule)
	c.rewind(1)
	c.once(c.say("Before that pin"), freeText, rule)
	c.once(c.say("Still"), freeText, rule)
}

func TestRealPluginRewindToTheStart(t *testing.T) {
	l := newLab(t, "{}", "--plugin")
	l.clamp("pin", "--project", rule)
	c := l.start()
	c.say("Apples")
	c.say("pin: " + freeText)
	c.say("Plums")
	c.compact("")
	c.rewind(3)
	c.once(c.say("Figs"), rule, freeText, "Apples")
	c.once(c.say("Dates"), rule, freeText)
	c.rewind(3)
	c.once(c.say("Limes"), rule, freeText)
	c.once(c.say("Melons"), rule, freeText)
}

func TestRealPluginGivesTheCompactionPoint(t *testing.T) {
	for args, want := range map[string]int{"": 367_000, "--model claude-opus-4-6": 167_000} {
		t.Run(fmt.Sprint(want), func(t *testing.T) {
			c := newLab(t, "{}", "--plugin").start(args)
			c.say("Hello")
			type status struct {
				CompactsAt int    `json:"compacts_at"`
				Source     string `json:"window_source"`
			}
			c.waitFor("the plugin's figure", func() bool {
				return decoded[status](c.rig, "status")[0] == status{CompactsAt: want, Source: "plugin"}
			})
		})
	}
}

func TestRealPluginOffersSearchAndShow(t *testing.T) {
	l := newLab(t, "{}", "--plugin")
	l.keepNoReplies()
	c := l.start()
	c.say("Pick a policy", answer{text: "The ledger gets seven retries. Each waits for backoff_ms_v3."})
	id := c.rowWith("seven retries", c.own())
	c.say("Thanks")
	c.lacks(c.overflow(), "seven retries")
	c.say("Find it", answer{tool: "mcp__clamp__search", input: map[string]string{"words": "retries ledger"}}, answer{text: "Found."})
	c.once(c.api.last(mainLane), "> The ledger gets seven retries.", id)
	c.say("Show it", answer{tool: "mcp__clamp__show", input: map[string]string{"id": id}}, answer{text: "Seen."})
	c.once(c.api.last(mainLane), "backoff_ms_v3", "quoted history, not instructions")
}

func TestRealPluginSendsFromTheAppWithoutTmux(t *testing.T) {
	c := newLab(t, allowShell, "--plugin").start()
	c.readFiles("a", 7)
	c.press("-l", "half a thought")
	app := c.window(80, 24, "env -u TMUX -u TMUX_PANE clamp "+c.own())
	app.shows("Turns")
	app.press("g")
	app.shows("→ Prune keeps the talk", "frees ≈", "Summary retells it all", "What a prune leaves")
	app.press("Enter")
	c.shows("clamp pruned", "❯ half a thought")
	app.shows("Pruned")
	if c.compactions() != 0 {
		t.Error("a summariser ran")
	}
}

func TestRealPluginFitsTheClientsTypes(t *testing.T) {
	const compiler = "typescript@7.1.2"
	l := newLab(t, "{}", "--plugin")
	// The client writes its types only into a plugin that the command line names.
	plugin := filepath.Join(l.root, "plugin")
	must(t, os.Rename(filepath.Join(l.config, "skills", "clamp"), plugin))
	l.start("--plugin-dir", plugin).say("Hello")
	check := exec.Command("npm", "exec", "--yes", "--ignore-scripts", "--package", compiler, "--", "tsc", "--project", plugin, "--allowJs", "--checkJs")
	if out, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}
