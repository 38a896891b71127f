package acceptance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"clamp/cmd/internal/cli"
	"clamp/cmd/internal/quiet"
	"clamp/cmd/internal/shell"
	"clamp/transcript"
	"clamp/transcript/fake"
)

// TestMain puts this binary on the PATH as clamp, and as a stand-in for the client.
func TestMain(m *testing.M) {
	quiet.Undo()
	testscript.Main(m, map[string]func(){
		"clamp":   func() { os.Exit(cli.Main()) },
		"standin": standIn,
		"feed":    feed,
	})
}

// feed runs a command with its first argument as the input. Scripts use it where not every system has a shell.
func feed() {
	command := exec.Command(os.Args[2], os.Args[3:]...)
	command.Stdin = strings.NewReader(os.Args[1])
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	_ = command.Run()
	os.Exit(command.ProcessState.ExitCode())
}

// rig is a scratch home with one project, in which nothing of the machine's user is visible.
type rig struct {
	*testing.T
	root, config, project, binary string
	env                           []string
}

func newRig(t *testing.T) *rig {
	t.Helper()
	// t.TempDir can be too long for a socket's path.
	root, err := os.MkdirTemp("", "clamp")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	root, err = filepath.EvalSymlinks(root)
	must(t, err)
	binary, err := exec.LookPath(cmp.Or(os.Getenv("CLAMP_TEST_BINARY"), "clamp")) // a build to test in place of this one
	must(t, err)
	r := &rig{T: t, root: root, config: filepath.Join(root, ".claude"), project: filepath.Join(root, "shop"), binary: binary}
	r.env = []string{
		"HOME=" + root, "USERPROFILE=" + root, "CLAUDE_CONFIG_DIR=" + r.config, "TMPDIR=" + root, "LANG=C.UTF-8", "TZ=UTC", "SHELL=/bin/sh",
		"PATH=" + pathOver(filepath.Join(root, "bin"), filepath.Dir(binary)), "TMP=" + root, "GORACE=atexit_sleep_ms=0",
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), // without it, a run with -cover warns on stderr
	}
	must(t, os.MkdirAll(r.project, 0o755))
	if tmux, err := exec.LookPath("tmux"); err == nil {
		r.link(tmux, "tmux")
	}
	return r
}

// pathOver is a PATH of some folders, and then the system's own.
func pathOver(folders ...string) string {
	system := []string{"/usr/bin", "/bin"}
	if runtime.GOOS == "windows" {
		system = []string{filepath.Join(os.Getenv("SystemRoot"), "System32"), filepath.Dir(shell.Here().Program)}
	}
	return strings.Join(append(folders, system...), string(filepath.ListSeparator))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) link(program, name string) {
	must(r, os.MkdirAll(filepath.Join(r.root, "bin"), 0o755))
	must(r, os.Symlink(program, filepath.Join(r.root, "bin", name)))
}

func (r *rig) write(path, text string) {
	r.Helper()
	must(r, os.MkdirAll(filepath.Dir(path), 0o755))
	must(r, os.WriteFile(path, []byte(text), 0o755))
}

func (r *rig) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Env = r.env
	command.Dir = r.project
	return command
}

// try runs clamp, and returns its exit status with what it printed.
func (r *rig) try(stdin string, args ...string) (status int, stdout, stderr string) {
	command := r.command(r.binary, args...)
	var out, complaint bytes.Buffer
	command.Stdin = strings.NewReader(stdin)
	command.Stdout = &out
	command.Stderr = &complaint
	_ = command.Run()
	return command.ProcessState.ExitCode(), out.String(), complaint.String()
}

func (r *rig) clamp(args ...string) string {
	r.Helper()
	status, stdout, stderr := r.try("", args...)
	if status != 0 {
		r.Fatalf("clamp %q exited %d: %s", args, status, stderr)
	}
	return stdout
}

func decoded[T any](r *rig, args ...string) (values []T) {
	r.Helper()
	must(r, json.Unmarshal([]byte(r.clamp(append(args, "--json")...)), &values))
	return values
}

type row struct{ ID, Kind, Label, Tag, Note, Excerpt, Outcome string }

// rowWith is the id of the first row that holds a text.
func (r *rig) rowWith(text string, args ...string) string {
	r.Helper()
	rows := decoded[row](r, append([]string{"turns", "--all", "--grep", text}, args...)...)
	if len(rows) == 0 {
		r.Fatalf("no row holds %q", text)
	}
	return rows[0].ID
}

func (r *rig) path(id string) string {
	return filepath.Join(transcript.ProjectsDir(r.config), transcript.FolderName(r.project), id+".jsonl")
}

// session starts a transcript in the rig's project.
func (r *rig) session(id string) *fake.Session {
	r.write(r.path(id), "")
	return fake.New(appender(r.path(id)), id, r.project, time.Now().Add(-24*time.Hour))
}

// appender opens its file for each write, as a client does. On Windows an open file cannot be removed.
type appender string

func (path appender) Write(data []byte) (int, error) {
	file, err := os.OpenFile(string(path), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.Write(data)
}

func (r *rig) eventually(what func() string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(45 * time.Second); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("gave up waiting for %s", what())
		}
	}
}

func (r *rig) contains(text string, wanted ...string) {
	r.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			r.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func (r *rig) lacks(text string, unwanted ...string) {
	r.Helper()
	for _, s := range unwanted {
		if strings.Contains(text, s) {
			r.Errorf("%q is in:\n%s", s, text)
		}
	}
}

func (r *rig) tmux(args ...string) string {
	r.Helper()
	out, err := r.command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(r.root, "tmux")}, args...)...).CombinedOutput()
	if err != nil {
		r.Fatalf("tmux %q: %v: %s", args, err, out)
	}
	return strings.TrimRight(string(out), "\n")
}

// pane is a pane of the rig's own tmux server.
type pane struct {
	*rig
	id string
}

// A shell stays behind each program, so that what it leaves on the screen can be read.
func thenStay(command string) string {
	// A killed app leaves the cursor anywhere, so without a new line the words might wrap.
	return command + `; printf '\r\nexited %d\n' $?; exec sh`
}

func (r *rig) window(width, height int, command string) *pane {
	r.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		r.Skip("tmux is not installed")
	}
	id := r.tmux("new-session", "-d", "-P", "-F", "#{pane_id}", "-x", fmt.Sprint(width), "-y", fmt.Sprint(height), "-c", r.project, thenStay(command))
	r.Cleanup(func() { _ = r.command("tmux", "-S", filepath.Join(r.root, "tmux"), "kill-server").Run() })
	return &pane{r, id}
}

func (p *pane) split(width int, command string) *pane {
	return &pane{p.rig, p.tmux("split-window", "-h", "-P", "-F", "#{pane_id}", "-l", fmt.Sprint(width), "-t", p.id, "-c", p.project, thenStay(command))}
}

func (p *pane) press(keys ...string) { p.tmux(append([]string{"send-keys", "-t", p.id}, keys...)...) }

func (p *pane) enter(text string) {
	p.press("-l", "--", text)
	p.press("Enter")
}

func (p *pane) screen() string { return p.tmux("capture-pane", "-p", "-t", p.id) }

func (p *pane) format(format string) string {
	return p.tmux("display-message", "-p", "-t", p.id, format)
}

// shows waits for texts, wherever the screen's lines break them.
func (p *pane) shows(texts ...string) {
	p.Helper()
	for _, text := range texts {
		p.eventually(func() string { return fmt.Sprintf("%q in:\n%s", text, p.screen()) }, func() bool {
			return strings.Contains(strings.Join(strings.Fields(p.screen()), " "), text)
		})
	}
}
