package tui

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/fake"
	"clamp/tui/internal/action"
)

var noon = time.Date(2020, 3, 2, 12, 0, 0, 0, time.UTC)

func TestMain(m *testing.M) {
	time.Local = time.UTC
	os.Exit(m.Run())
}

// harness drives the app as Bubble Tea would, but runs each command at once.
type harness struct {
	testing.TB
	*app
	w       *session.Workspace
	now     time.Time
	quitted bool
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHarness(t testing.TB) *harness {
	dirs := home.Dirs{Claude: t.TempDir()}
	store, err := tags.Open(dirs.File("tags.db"), time.Minute)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	// Seeming to be over SSH keeps the test away from the machine's clipboard.
	getenv := func(name string) string { return map[string]string{"SSH_CONNECTION": "test"}[name] }
	h := &harness{TB: t, now: noon}
	h.w = &session.Workspace{Dirs: dirs, Store: store, Getenv: getenv, Now: func() time.Time { return h.now }}
	return h
}

func (h *harness) path(project, id string) string {
	return filepath.Join(transcript.ProjectsDir(h.w.Dirs.Claude), transcript.FolderName(project), id+".jsonl")
}

// write plays a session into a file that was last written some time ago.
func (h *harness) write(path, project string, age time.Duration, play func(*fake.Session)) *fake.Session {
	must(h, os.MkdirAll(filepath.Dir(path), 0o700))
	must(h, os.WriteFile(path, nil, 0o600))
	s := fake.New(appender(path), transcript.IDOf(path), project, noon.Add(-age-10*time.Minute))
	play(s)
	must(h, s.Err)
	must(h, os.Chtimes(path, noon, noon.Add(-age)))
	return s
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

func (h *harness) start(options Options, width, height int) *harness {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	options.Workspace = h.w
	options.HooksActive = func(string) bool { return false }
	h.app = newApp(options, renderer, io.Discard)
	must(h, h.openFirst())
	h.send(tea.WindowSizeMsg{Width: width, Height: height})
	h.run(inBackground(h.discover()))
	return h
}

func (h *harness) send(msg tea.Msg) {
	_, cmd := h.Update(msg)
	h.run(cmd)
	h.View()
}

func (h *harness) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, part := range msg {
			h.run(part)
		}
	case tea.QuitMsg:
		h.quitted = true
	case action.Func:
		h.send(msg)
	}
}

// wait lets enough ticks pass for the app to notice everything.
func (h *harness) wait() {
	for range ticksPerSearch {
		h.poll()
		h.send(action.Return(nil))
	}
}

var namedKeys = map[string]tea.KeyType{
	"<enter>": tea.KeyEnter, "<esc>": tea.KeyEsc, "<home>": tea.KeyHome, "<end>": tea.KeyEnd, "<tab>": tea.KeyTab,
	"<right>": tea.KeyRight, "<down>": tea.KeyDown, "<pgup>": tea.KeyPgUp, "<space>": tea.KeySpace,
	"<up>": tea.KeyUp, "<ctrl+p>": tea.KeyCtrlP, "<ctrl+r>": tea.KeyCtrlR, "<ctrl+n>": tea.KeyCtrlN, "<ctrl+t>": tea.KeyCtrlT,
	"<ctrl+o>": tea.KeyCtrlO, "<ctrl+x>": tea.KeyCtrlX, "<pgdown>": tea.KeyPgDown, "<shift+down>": tea.KeyShiftDown,
}

// keyOf is a named key, or text as one message, the way fast typing arrives.
func keyOf(text string) tea.KeyMsg {
	if named, found := namedKeys[text]; found {
		return tea.KeyMsg{Type: named}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)}
}

func (h *harness) typed(keys ...string) *harness {
	for _, key := range keys {
		h.send(keyOf(key))
	}
	return h
}

func (h *harness) screen() string { return ansi.Strip(h.View()) }

func (h *harness) shows(texts ...string) {
	h.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(h.screen()), " "), text) {
			h.Fatalf("%q is not on the screen:\n%s", text, h.screen())
		}
	}
}

// hasTags checks the store, not the model, against "kind:label" in order.
func (h *harness) hasTags(want string) {
	h.Helper()
	all, err := h.w.Store.List(h.tab.ID, tags.Tagged)
	must(h, err)
	var got []string
	for _, tag := range all {
		got = append(got, string(tag.Kind)+":"+tag.Label)
	}
	if strings.Join(got, " ") != want {
		h.Fatalf("the tags are %q, want %q\n%s", strings.Join(got, " "), want, h.screen())
	}
}

// clientRuns makes it seem that a Claude Code runs a session.
func (h *harness) clientRuns(id string) {
	state := fmt.Sprintf(`{"pid":%d,"sessionId":%q}`, os.Getpid(), id)
	must(h, home.WriteFile(filepath.Join(h.w.Dirs.Claude, "sessions", "1.json"), []byte(state), home.FileMode))
	h.wait()
}

func (h *harness) lacks(texts ...string) {
	h.Helper()
	for _, text := range texts {
		if strings.Contains(strings.Join(strings.Fields(h.screen()), " "), text) {
			h.Fatalf("%q is on the screen:\n%s", text, h.screen())
		}
	}
}
