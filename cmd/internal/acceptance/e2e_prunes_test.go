//go:build e2e

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const smallWindow = `{"env":{"CLAUDE_CODE_AUTO_COMPACT_WINDOW":"100000"},"permissions":{"allow":["Bash","Edit","Write","Skill"]}}`

// writeAndRead is one turn, in which the model writes two files of about 5,000 tokens and reads two.
func (c *claude) writeAndRead(turn int) (talk []string) {
	c.Helper()
	var answers []answer
	for part := range 2 {
		name := fmt.Sprintf("part-%d-%d", turn, part)
		body := "BODY-" + name + "\n" + strings.Repeat("a line of the file, with some more words to make it long\n", 330)
		c.write(filepath.Join(c.project, "sub", name+".in"), body)
		answers = append(answers,
			answer{tool: "Read", input: map[string]string{"file_path": filepath.Join(c.project, "sub", name+".in")}},
			answer{tool: "Write", input: map[string]string{"file_path": filepath.Join(c.project, name+".out"), "content": body}})
	}
	prompt, reply := fmt.Sprintf("Copy batch %d now", turn), fmt.Sprintf("Batch %d is copied.", turn)
	c.say(prompt, append(answers, answer{text: reply})...)
	return []string{prompt, reply}
}

func (c *claude) prunes() int {
	c.Helper()
	paths, _ := filepath.Glob(filepath.Join(c.config, "projects", "*", c.process().Session+".jsonl"))
	data, err := os.ReadFile(paths[0])
	must(c.T, err)
	return strings.Count(string(data), `"subtype":"compact_boundary"`)
}

// midTurnPrunes counts the requests that shrank, and did not come with a prompt.
func (c *claude) midTurnPrunes() (count int) {
	requests := c.api.requests(mainLane)
	for i := 1; i < len(requests); i++ {
		sameTurn := strings.Count(requests[i].text, "Copy batch") == strings.Count(requests[i-1].text, "Copy batch")
		if sameTurn && len(requests[i].raw) < len(requests[i-1].raw)*2/3 {
			count++
		}
	}
	return count
}

func TestRealLongSessionNeverNeedsASummary(t *testing.T) {
	const (
		skillBody  = "Deploy on Tuesdays only"
		folderRule = "Files in sub are generated"
		job        = "until [ -e never ]; do sleep 1; done"
	)
	l := newLab(t, smallWindow, "--prune")
	l.write(filepath.Join(l.config, "skills", "deploy", "SKILL.md"), "---\nname: deploy\ndescription: how to deploy\n---\n"+skillBody+"\n")
	l.write(filepath.Join(l.project, "sub", "CLAUDE.md"), folderRule+"\n")
	l.clamp("pin", "--project", rule)
	c := l.start()
	c.say("pin: " + freeText)
	c.say("Get ready",
		answer{tool: "Skill", input: map[string]string{"skill": "deploy"}},
		answer{tool: "ToolSearch", input: map[string]string{"query": "select:WebFetch"}},
		answer{tool: "Bash", input: map[string]string{"command": job, "run_in_background": "true"}},
		answer{text: "All is ready."})
	talk := []string{rule, freeText, skillBody, "Get ready", "All is ready.", "Command running in background"}
	for turn := 0; c.prunes() < 5; turn++ {
		if turn > 25 {
			t.Fatalf("there were only %d prunes", c.prunes())
		}
		talk = append(talk, c.writeAndRead(turn)...)
	}
	if c.compactions() != 0 || c.midTurnPrunes() < 2 {
		t.Fatalf("%d summaries, and %d prunes in mid-turn:\n%s", c.compactions(), c.midTurnPrunes(), c.screen())
	}

	isWhole := func(c *claude, request string) {
		c.Helper()
		c.once(request, talk...)
		c.once(request, "[clamp pruned this conversation")
		c.contains(request, folderRule)
		c.lacks(request, "BODY-part-0-0", "clamp history")
		requests := c.api.requests(mainLane)
		c.once(requests[len(requests)-1].raw, `"command":"`+job, `"tool_name":"WebFetch"`)
		mark := regexp.MustCompile("`clamp show (\\w+_\\w+)`\\): read sub/part-0-0.in").FindStringSubmatch(request)
		if mark == nil {
			c.Fatalf("no mark is in:\n%s", request)
		}
		c.contains(c.clamp("show", mark[1]), "part-0-0.out", "BODY-part-0-1")
	}
	isWhole(c, c.say("After five prunes"))
	c.say("One more")
	c.rewind(1)
	isWhole(c, c.say("After a rewind"))
	c.once(c.clamp("turns", "--all", c.own()), "Batch 0 is copied.", "Copy batch 0 now")

	session := c.process().Session
	fork := l.start("--resume", session, "--fork-session")
	isWhole(fork, fork.say("After a fork"))

	c.endJobAndExit()
	resumed := l.start("--resume", session)
	isWhole(resumed, resumed.say("After a resume"))
	if c.compactions() != 0 {
		t.Error("a summariser ran")
	}
}

// endJobAndExit ends the job that waits for a file, since the client asks before it exits with a job that runs.
func (c *claude) endJobAndExit() {
	requests := len(c.api.requests(mainLane))
	c.write(filepath.Join(c.project, "never"), "")
	c.waitFor("the job's end", func() bool { return len(c.api.requests(mainLane)) > requests })
	c.until("idle")
	c.submit("/exit")
	c.shows("exited")
}

func TestRealPruneByCommandAndAtClaudesRequest(t *testing.T) {
	c := newLab(t, allowShell, "--prune").start()
	asks := []answer{{tool: "mcp__clamp__prune", input: map[string]string{}}, {text: "That is done."}}
	talk := c.readFiles("a", 3)
	c.say("Finish the first task", asks...)
	c.contains(c.api.last(mainLane), "No prune: it would free only")

	c.submit("/clamp-prune")
	c.shows("clamp pruned about")
	c.until("idle")
	after := c.say("After the command")
	c.once(after, talk...)
	c.lacks(after, "BODY-a0")

	talk = append(talk, c.readFiles("b", 9)...)
	c.say("Finish the second task", asks...)
	c.waitFor("the prune that Claude asked for", func() bool { return c.prunes() == 2 })
	c.until("idle")
	after = c.say("After the request")
	c.once(after, talk...)
	c.lacks(after, "BODY-b0")
	if c.compactions() != 0 {
		t.Error("a summariser ran")
	}
}
