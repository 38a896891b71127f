//go:build e2e

package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const projectRule = "Money is int64 cents in every table"

func (l *lab) git(args ...string) {
	l.Helper()
	out, err := l.command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
	if err != nil {
		l.Fatalf("git %q: %v: %s", args, err, out)
	}
}

// repository makes the lab's project one, with a first commit.
func (l *lab) repository() {
	l.git("init", "-q")
	l.git("add", ".")
	l.git("commit", "-qm", "Start")
}

// in is the lab as seen from another folder, which the client trusts too.
func (l *lab) in(name string) *lab {
	moved := *l.rig
	moved.project = filepath.Join(l.root, name)
	must(l, os.MkdirAll(moved.project, 0o755))
	path := filepath.Join(l.config, ".claude.json")
	data, err := os.ReadFile(path)
	must(l, err)
	var config map[string]json.RawMessage
	must(l, json.Unmarshal(data, &config))
	config["projects"] = fmt.Appendf(nil, `{%q:{"hasTrustDialogAccepted":true},%s`, moved.project, config["projects"][1:])
	data, err = json.Marshal(config)
	must(l, err)
	l.write(path, string(data))
	other := *l
	other.rig = &moved
	return &other
}

// delegate has a subagent compact once. It returns that one's first and last request.
func (c *claude) delegate(kind string) (first, last string) {
	c.Helper()
	before := len(c.api.requests(subagentLane))
	read := answer{tool: "Read", input: map[string]string{"file_path": filepath.Join(c.project, "notes.txt")}}
	full := read
	full.tokens = overTheLimit
	c.api.queue(subagentLane, read, read, full, answer{text: "The helper is done."})
	c.say("Delegate", answer{tool: "Agent", input: map[string]string{"description": "Look around", "prompt": subagentMark + ": read the notes", "subagent_type": kind}})
	c.waitFor("the subagent's last request", func() bool { return len(c.api.requests(subagentLane)) == before+4 })
	c.until("idle")
	return c.api.requests(subagentLane)[before].text, c.api.last(subagentLane)
}

func TestRealProjectPinsReachEverySessionOnce(t *testing.T) {
	l := newLab(t, "{}")
	l.repository()
	l.git("worktree", "add", "-q", filepath.Join(l.root, "side"))
	side := l.in("side")
	blog := l.in("blog")

	running := side.start()
	running.say("Hello")
	l.clamp("pin", "--project", projectRule)
	l.once(running.say("Go on"), projectRule)
	l.once(running.say("And on"), projectRule)
	l.once(running.overflow(), projectRule)
	running.leave("/clear")
	l.once(running.say("After the clear"), projectRule)
	l.once(running.say("And on"), projectRule)

	c := l.start()
	l.once(c.say("A new session"), projectRule)
	c.takeBack("Not this")
	l.once(c.say("pin project: "+freeText), projectRule, freeText)
	c.shows("for every session of this project")
	parent := c.process().Session
	fork := l.start("--resume", parent, "--fork-session")
	l.once(fork.say("In a fork"), projectRule, freeText)
	l.once(fork.say("And on"), projectRule, freeText)
	c.submit("/exit")
	c.shows("exited 0")
	l.once(l.start("--resume", parent).say("Resumed"), projectRule, freeText)

	l.lacks(blog.start().say("Another project"), projectRule, freeText)
}

func TestRealSubagentGetsTheUsersPins(t *testing.T) {
	const reply = "The parent's own finding"
	l := newLab(t, `{"permissions":{"allow":["Read","Agent"]}}`)
	l.clamp("pin", "--project", projectRule)
	c := l.start()
	c.say("pin: "+freeText, answer{text: reply})
	c.tag("pin", reply)
	first, last := c.delegate("general-purpose")
	if all := c.api.requests(summariser); len(all) != 1 || !all[0].ofSubagent {
		t.Fatalf("want one compaction, the subagent's; got %d", len(all))
	}
	for _, request := range []string{first, last} {
		c.once(request, projectRule, freeText)
		c.lacks(request, reply, "clamp history")
	}
	c.lacks(c.api.last(summariser), "Always preserve")
}

func TestRealSharedPinIsThereOnceWithAndWithoutClamp(t *testing.T) {
	l := newLab(t, `{"permissions":{"allow":["Read","Agent"]}}`)
	l.repository()
	l.git("worktree", "add", "-q", filepath.Join(l.root, "side"))
	side := l.in("side")
	l.clamp("pin", "--project", projectRule)
	l.clamp("pins", "share", "--yes", decoded[row](l.rig, "pins", "list", "--project")[0].ID)

	c := l.start()
	l.once(c.say("Hello"), projectRule)
	after := c.overflow()
	l.once(after, projectRule)
	l.lacks(after, "Keep List")
	for _, kind := range []string{"general-purpose", "Explore"} {
		first, last := c.delegate(kind)
		l.once(first, projectRule)
		l.once(last, projectRule)
	}
	// The file is not committed, so the worktree does not have it.
	l.once(side.start().say("In the worktree"), projectRule)

	l.clamp("uninstall", "--yes")
	l.once(l.start().say("Without clamp"), projectRule)
}

func TestRealMovedSessionKeepsItsSnapshotAndPins(t *testing.T) {
	l := newLab(t, `{"permissions":{"allow":["EnterWorktree"]}}`)
	l.repository()
	c := l.start()
	c.say("pin: " + freeText)
	app := c.split(50, "clamp")
	app.shows("Done.")
	c.save("first")
	c.say("Isolate", answer{tool: "EnterWorktree", input: map[string]string{"name": "side"}}, answer{text: "In the worktree now."})
	app.shows("In the worktree now.")
	for _, next := range []string{"first", "second"} {
		c.leave("/clear")
		c.once(c.say("Fresh"), next+"'s goal", freeText)
		c.save("second")
	}
}
