// Package demo plays a made-up session in a temporary folder, standing in for
// Claude Code. The reader, the store and the hooks are the real ones.
package demo

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"clamp/cmd/internal/hook"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/fake"
	"clamp/tui"
)

const (
	sessionID  = "de300000-0000-4000-8000-000000000001"
	window     = 200_000
	compactsAt = 167_000
)

// Options are the demo's flags.
type Options struct {
	Loop  bool
	Speed float64
	Bare  bool
}

// Run shows the demo until the user quits.
func Run(ctx context.Context, options Options) error {
	dir, err := os.MkdirTemp("", "clamp-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	p, err := newPlayer(dir, options)
	if err != nil {
		return err
	}
	defer p.close()
	ctx, stop := context.WithCancel(ctx)
	played := make(chan error)
	go func() { played <- p.play(ctx) }()
	err = tui.Run(ctx, tui.Options{Workspace: p.w, Path: p.file.Name(), HooksActive: func(string) bool { return true }, Guide: p})
	stop()
	return errors.Join(err, <-played)
}

// player is the demo's Claude Code.
type player struct {
	Options
	w         *session.Workspace
	file      *os.File
	s         *fake.Session
	narration atomic.Value
	requests  chan string // instructions that the viewer has sent
}

func newPlayer(dir string, options Options) (*player, error) {
	p := &player{Options: options, requests: make(chan string, 1)}
	p.narration.Store("")
	dirs := home.Dirs{Claude: dir}
	getenv := func(name string) string { return map[string]string{"CLAUDE_CONFIG_DIR": dir}[name] }
	store, err := tags.Open(dirs.File("tags.db"), time.Second)
	if err != nil {
		return nil, err
	}
	p.w = &session.Workspace{Dirs: dirs, Config: home.Config{Window: window, Bare: options.Bare, AutoRepack: true, KeepWords: true}, Store: store, Getenv: getenv, Now: time.Now}
	path := filepath.Join(transcript.ProjectsDir(dir), transcript.FolderName(project), sessionID+".jsonl")
	p.file, err = create(path)
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	p.s = fake.New(p.file, sessionID, project, time.Now().Add(-5*time.Minute))
	rule, choice, fault := opening(p.s)

	// A viewer who only watches still has something to get back.
	s, err := p.w.Open(path, nil)
	for uuid, kind := range map[string]tags.Kind{rule: tags.Pin, choice: tags.Arch, fault: tags.Bug} {
		if err == nil {
			err = s.Mark(session.Edit{Kind: kind}, s.Index.RowsOf(uuid)...)
		}
	}
	err = errors.Join(err, p.s.Err)
	if err != nil {
		p.close()
	}
	return p, err
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), home.DirMode); err != nil {
		return nil, err
	}
	return os.Create(path)
}

func (p *player) close() {
	_ = errors.Join(p.file.Close(), p.w.Store.Close()) // the folder is about to go
}

func (p *player) Narration() string { return p.narration.Load().(string) }

func (p *player) Compact(instruction string) {
	select {
	case p.requests <- instruction:
	default:
	}
}

type event struct {
	Name         string `json:"hook_event_name"`
	Session      string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Source       string `json:"source,omitempty"`
	Prompt       string `json:"prompt,omitempty"`
	Instructions string `json:"custom_instructions,omitempty"`
	Summary      string `json:"compact_summary,omitempty"`
}

// fire runs the hook as the client would, and returns what it has for the model.
func (p *player) fire(e event, part string) string {
	e.Session = sessionID
	e.Transcript = p.file.Name()
	e.Cwd = project
	input, _ := json.Marshal(e)
	var output bytes.Buffer
	hook.Run(hook.Env{Stdin: bytes.NewReader(input), Stdout: &output, Getenv: p.w.Getenv, Now: time.Now}, hook.Entry{Part: part})
	var said struct {
		Output struct {
			Context string `json:"additionalContext"`
		} `json:"hookSpecificOutput"`
	}
	_ = json.Unmarshal(output.Bytes(), &said) // PreCompact's plain text is for the summariser
	return said.Output.Context
}

func (p *player) deliver(texts ...string) {
	for _, text := range texts {
		if text != "" {
			p.s.Hook(text)
		}
	}
}

func (p *player) prompt(text string) {
	added := p.fire(event{Name: "UserPromptSubmit", Prompt: text}, "")
	p.s.Prompt(text)
	p.deliver(added)
}

func (p *player) compact(trigger, instruction string) {
	p.fire(event{Name: "PreCompact", Instructions: instruction}, "")
	start := event{Name: "SessionStart", Source: "compact"}
	var restored []string
	for _, part := range []string{"", "snapshot", "focus", "words"} {
		restored = append(restored, p.fire(start, part))
	}
	p.fire(event{Name: "PostCompact", Summary: "<summary>" + summary + "</summary>"}, "")
	p.s.Compact(trigger, summary)
	p.deliver(restored...)
	p.s.Reply("Carrying on from the summary.")
}
