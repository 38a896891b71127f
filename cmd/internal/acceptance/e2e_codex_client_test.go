//go:build e2e

package acceptance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	pinnedCodex     = "0.177.3"
	overCodexsLimit = 250_000
)

// installCodex fetches a copy of Codex that is the suite's alone.
var installCodex = sync.OnceValues(func() (string, error) {
	version := cmp.Or(os.Getenv("CLAMP_E2E_CODEX"), pinnedCodex)
	dir := filepath.Join(os.TempDir(), "clamp-e2e-codex-"+version)
	pattern := filepath.Join(dir, "node_modules", "@openai", "codex-*", "vendor", "*", "bin", "codex")
	if found, _ := filepath.Glob(pattern); found != nil {
		return found[0], nil
	}
	out, err := exec.Command("npm", "install", "--ignore-scripts", "--prefix", dir, "@openai/codex@"+version).CombinedOutput()
	if found, _ := filepath.Glob(pattern); err == nil && found != nil {
		return found[0], nil
	}
	return "", fmt.Errorf("npm left no %s (%w): %s", pattern, err, out)
})

// codexSettings turn off what would call another host, and the server that Codex would leave running.
const codexSettings = `openai_base_url = %q
check_for_update_on_startup = false
approval_policy = "never"
sandbox_mode = "workspace-write"
sandbox_workspace_write.exclude_slash_tmp = true
sandbox_workspace_write.exclude_tmpdir_env_var = true
analytics.enabled = false
feedback.enabled = false
skills.bundled.enabled = false
[features]
apps = false
plugins = false
daemon_auto_start = false
enable_request_compression = false
[projects.%q]
trust_level = "trusted"
`

// codexLab is a rig with the real Codex, a mock API on loopback, and clamp's hooks installed but not yet trusted.
type codexLab struct {
	*rig
	api    responsesMock
	folder string
}

func newCodexLab(t *testing.T) *codexLab {
	t.Parallel()
	return addCodex(newRig(t))
}

func addCodex(r *rig) *codexLab {
	binary, err := installCodex()
	must(r, err)
	api := responsesMock{mock: &mock{queued: map[lane][]answer{}, received: map[lane][]request{}}}
	l := &codexLab{rig: r, api: api, folder: filepath.Join(r.root, ".codex")}
	server := httptest.NewServer(api)
	r.Cleanup(server.Close)
	r.link(binary, "codex")
	r.env = append(r.env, "CODEX_HOME="+l.folder, "HTTPS_PROXY="+server.URL, "HTTP_PROXY="+server.URL, "NO_PROXY=127.0.0.1")
	r.write(filepath.Join(l.folder, "auth.json"), fmt.Sprintf(`{"auth_mode":"apikey","OPENAI_API_KEY":%q}`, dummyKey))
	r.write(filepath.Join(l.folder, "config.toml"), fmt.Sprintf(codexSettings, server.URL+"/v1", r.project))
	r.clamp("install", "--codex", "--yes")
	return l
}

// codex is the client with no screen: its app server, on a pipe.
type codex struct {
	*codexLab
	in     io.Writer
	out    *json.Decoder
	calls  int
	thread string
	turn   string // the latest
	heard  string // all that the client would have shown
}

type rpcMessage struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  json.RawMessage
}

// serve starts the client. It ends with the test, when its input closes.
func (l *codexLab) serve() *codex {
	command := l.command(filepath.Join(l.root, "bin", "codex"), "app-server")
	in, err := command.StdinPipe()
	must(l, err)
	out, err := command.StdoutPipe()
	must(l, err)
	must(l, command.Start())
	watchdog := time.AfterFunc(3*time.Minute, func() { _ = command.Process.Kill() })
	l.Cleanup(func() {
		watchdog.Reset(10 * time.Second)
		_ = in.Close()
		_, _ = io.Copy(io.Discard, out)
		_ = command.Wait()
		watchdog.Stop()
	})
	c := &codex{codexLab: l, in: in, out: json.NewDecoder(out)}
	c.call("initialize", `{"clientInfo":{"name":"suite","version":"0"},"capabilities":{"experimentalApi":true}}`)
	return c
}

func (c *codex) next() (message rpcMessage) {
	c.Helper()
	must(c, c.out.Decode(&message))
	c.heard += string(message.Params) + "\n"
	return message
}

func (c *codex) call(method, params string) json.RawMessage {
	c.Helper()
	c.calls++
	fmt.Fprintf(c.in, `{"id":%d,"method":%q,"params":%s}`+"\n", c.calls, method, params)
	for {
		if message := c.next(); message.Method == "" && message.ID == c.calls {
			if message.Error != nil {
				c.Fatalf("%s: %s", method, message.Error)
			}
			return message.Result
		}
	}
}

type codexHook struct{ Key, Command, CurrentHash, TrustStatus string }

func (c *codex) hooks() []codexHook {
	var listed struct{ Data []struct{ Hooks []codexHook } }
	must(c, json.Unmarshal(c.call("hooks/list", fmt.Sprintf(`{"cwds":[%q]}`, c.project)), &listed))
	return listed.Data[0].Hooks
}

// trusting has the client record what the user's "Trust all" does.
func (c *codex) trusting() *codex {
	for _, hook := range c.hooks() {
		c.call("config/value/write", fmt.Sprintf(`{"keyPath":"hooks.state","mergeStrategy":"upsert","value":{%q:{"trusted_hash":%q}}}`, hook.Key, hook.CurrentHash))
	}
	return c
}

// begin starts a session.
func (c *codex) begin() *codex { return c.enter("thread/start", fmt.Sprintf(`{"cwd":%q}`, c.project)) }

func (c *codex) enter(method, params string) *codex {
	c.Helper()
	var entered struct{ Thread struct{ ID string } }
	must(c, json.Unmarshal(c.call(method, params), &entered))
	c.thread = entered.Thread.ID
	return c
}

func (c *codex) awaitTurn() {
	c.Helper()
	for {
		var about struct {
			ThreadID string
			Turn     struct{ ID string }
		}
		message := c.next()
		if message.Method == "turn/completed" && json.Unmarshal(message.Params, &about) == nil && about.ThreadID == c.thread {
			c.turn = about.Turn.ID
			return
		}
	}
}

// say sends a prompt, and returns the last request of its turn.
func (c *codex) say(text string, answers ...answer) string {
	c.Helper()
	c.api.queue(mainLane, answers...)
	spelled, _ := json.Marshal(text)
	c.call("turn/start", fmt.Sprintf(`{"threadId":%q,"input":[{"type":"text","text":%s}]}`, c.thread, spelled))
	c.awaitTurn()
	return c.api.last(mainLane)
}

func (c *codex) compact() {
	c.Helper()
	c.call("thread/compact/start", fmt.Sprintf(`{"threadId":%q}`, c.thread))
	c.awaitTurn()
}

// own names the client's session on a clamp command line.
func (c *codex) own() string { return "--session=" + c.thread }

// report is what doctor prints, on one line.
func (r *rig) report() string {
	_, printed, _ := r.try("", "doctor")
	return strings.Join(strings.Fields(printed), " ")
}
