//go:build e2e

package acceptance

import (
	"cmp"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"clamp/transcript/client"
)

const (
	pinnedClient = "2.1.358"
	dummyKey     = "dummy-key-for-the-mock-00"
	overTheLimit = 980_000
)

// installClient fetches a copy of Claude Code that is the suite's alone.
var installClient = sync.OnceValues(func() (string, error) {
	version := cmp.Or(os.Getenv("CLAMP_E2E_CLIENT"), pinnedClient)
	dir := filepath.Join(os.TempDir(), "clamp-e2e-client-"+version)
	build := "claude-code-" + runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	binary := filepath.Join(dir, "node_modules", "@anthropic-ai", build, "claude")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	if out, err := exec.Command("npm", "install", "--ignore-scripts", "--prefix", dir, "@anthropic-ai/claude-code@"+version).CombinedOutput(); err != nil {
		return "", fmt.Errorf("npm: %w: %s", err, out)
	}
	_, err := os.Stat(binary)
	return binary, err
})

// lab is a rig with the real client, the mock API on loopback, and clamp installed.
type lab struct {
	*rig
	api *mock
}

func newLab(t *testing.T, settings string, install ...string) *lab {
	t.Parallel()
	binary, err := installClient()
	must(t, err)
	l := &lab{newRig(t), &mock{queued: map[lane][]answer{}, received: map[lane][]request{}}}
	server := httptest.NewServer(l.api)
	t.Cleanup(server.Close)
	l.link(binary, "claude")
	l.env = append(l.env, "ANTHROPIC_API_KEY="+dummyKey, "ANTHROPIC_BASE_URL="+server.URL, "CLAUDE_CODE_TMPDIR="+l.root, "XDG_RUNTIME_DIR="+l.root,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1")
	l.write(filepath.Join(l.config, ".claude.json"), fmt.Sprintf(
		`{"hasCompletedOnboarding":true,"theme":"dark","customApiKeyResponses":{"approved":[%q]},"projects":{%q:{"hasTrustDialogAccepted":true}}}`,
		dummyKey[len(dummyKey)-20:], l.project))
	l.write(filepath.Join(l.config, "settings.json"), settings)
	l.write(filepath.Join(l.project, "notes.txt"), "The port is 8443.\n")
	l.clamp(append([]string{"install", "--yes"}, install...)...)
	return l
}

// keepNoReplies leaves Claude's answers out of the recap.
func (l *lab) keepNoReplies() {
	l.write(filepath.Join(l.config, "clamp", "config.json"), `{"keep_replies":false}`)
}

// claude is the client in a pane.
type claude struct {
	*pane
	api *mock
}

func (l *lab) start(args ...string) *claude {
	l.Helper()
	c := &claude{l.window(150, 40, "claude --permission-mode default "+strings.Join(args, " ")), l.api}
	c.shows("❯")
	c.until("idle")
	return c
}

func (c *claude) process() client.Process {
	panePID, _ := strconv.Atoi(c.format("#{pane_pid}"))
	for _, p := range client.Running(c.config) {
		if p.InPane(c.id, panePID) {
			return p
		}
	}
	return client.Process{}
}

func (c *claude) waitFor(what string, done func() bool) {
	c.Helper()
	c.eventually(func() string { return what + "; the screen is:\n" + c.screen() }, done)
}

// until waits for a status that holds for a moment, by when the transcript is written too.
func (c *claude) until(status string) {
	c.Helper()
	since := time.Now()
	c.waitFor(status, func() bool {
		if now := c.process().Status; now != status && (status != "idle" || now != "shell") { // "shell" is idle, with a job in the background
			since = time.Now()
		}
		return time.Since(since) > 400*time.Millisecond
	})
}

func (c *claude) submit(text string) {
	c.Helper()
	c.press("-l", "--", text)
	c.shows("❯ " + text)
	time.Sleep(200 * time.Millisecond) // an Enter right behind the text is taken for part of a paste
	c.press("Enter")
}

// say sends a prompt, and returns the request that carried it.
func (c *claude) say(text string, answers ...answer) string {
	c.Helper()
	c.api.queue(mainLane, answers...)
	before := len(c.api.requests(mainLane))
	c.submit(text)
	c.waitFor("a request", func() bool { return len(c.api.requests(mainLane)) >= before+max(1, len(answers)) })
	c.until("idle")
	return c.api.requests(mainLane)[before].text
}

func (c *claude) compactions() int { return len(c.api.requests(summariser)) }

func (c *claude) compact(instructions string) {
	c.Helper()
	before := c.compactions()
	c.submit(strings.TrimSpace("/compact " + instructions))
	c.waitFor("a compaction", func() bool { return c.compactions() > before })
	c.until("idle")
}

// overflow sets off an automatic compaction, and returns the first request after it.
func (c *claude) overflow() string {
	c.Helper()
	before := c.compactions()
	c.say(fmt.Sprint("fill ", before), answer{text: "Full.", tokens: overTheLimit})
	after := c.say(fmt.Sprint("go on ", before))
	if c.compactions() != before+1 {
		c.Fatalf("the client did not compact:\n%s", c.screen())
	}
	return after
}

// leave runs a command that moves the client to a new session.
func (c *claude) leave(command string) {
	c.Helper()
	before := c.process().Session
	c.submit(command)
	c.waitFor("a new session", func() bool { return c.process().Session != before })
	c.until("idle")
}

// own names the client's session on a clamp command line.
func (c *claude) own() string { return "--session=" + c.process().Session }

func (c *claude) tag(kind, text string, args ...string) {
	c.Helper()
	c.clamp(append([]string{"tag", kind, c.rowWith(text, c.own()), c.own()}, args...)...)
}

// steering is what the last summariser was asked, beyond its usual prompt.
func (c *claude) steering() string {
	_, extra, _ := strings.Cut(c.api.last(summariser), "Additional Instructions:\n")
	return extra
}

func (r *rig) once(text string, wanted ...string) {
	r.Helper()
	for _, want := range wanted {
		if n := strings.Count(text, want); n != 1 {
			r.Errorf("%q is there %d times, not once:\n%s", want, n, text)
		}
	}
}
