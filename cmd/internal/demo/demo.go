// Package demo plays a made-up session in a temporary folder, standing in for
// Claude Code. The reader, the store, the hooks and the plugin's rules are the real ones.
package demo

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/fake"
	"clamp/tui"
)

const (
	sessionID   = "de300000-0000-4000-8000-000000000001"
	yesterdayID = "de300000-0000-4000-8000-000000000000"
	window      = 200_000
	compactsAt  = 167_000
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
	deadEnd   []string // the uuids of its records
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
	if err := p.setScene(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// setScene writes yesterday's session, which has left a project pin, and the start of today's.
func (p *player) setScene() error {
	file, err := create(filepath.Join(filepath.Dir(p.file.Name()), yesterdayID+".jsonl"))
	if err != nil {
		return err
	}
	defer file.Close()
	earlier := fake.New(file, yesterdayID, project, time.Now().Add(-26*time.Hour))
	yesterday(earlier)
	s, err := p.w.Open(file.Name(), nil)
	if err != nil {
		return err
	}
	if _, _, err := s.AddPin(projectRule, true); err != nil {
		return err
	}
	p.deliver(p.fire(event{Name: "SessionStart", Source: "startup"}, ""))
	p.deadEnd = opening(p.s)
	return errors.Join(earlier.Err, p.s.Err)
}

// dropDeadEnd does for a viewer who only watches what d would do.
func (p *player) dropDeadEnd() {
	s, err := p.w.Open(p.file.Name(), nil)
	if err != nil {
		return // the app shows what is wrong with the file
	}
	var rows []*transcript.Row
	for _, uuid := range p.deadEnd {
		rows = append(rows, s.Index.RowsOf(uuid)...)
	}
	note := lesson
	_ = s.Mark(session.Edit{Kind: tags.Drop, Note: &note}, rows...) // or with the store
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
