// Package demo plays a made-up session in a temporary folder, standing in for
// Claude Code. The reader, the store, the hooks and the plugin's rules are the real ones.
package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
	path := p.file.Name()
	go func() { played <- p.play(ctx) }()
	err = tui.Run(ctx, tui.Options{Workspace: p.w, Path: path, HooksActive: func(string) bool { return true }, Guide: p})
	stop()
	return errors.Join(err, <-played)
}

// player plays the story through a client, and tags rows as a viewer would.
type player struct {
	Options
	client
	w         *session.Workspace
	story     landmarks
	narration atomic.Value
	requests  chan string // instructions that the viewer has sent
}

func newPlayer(dir string, options Options) (*player, error) {
	p := &player{Options: options, requests: make(chan string, 1)}
	p.narration.Store(atWork)
	p.dirs = home.Dirs{Claude: dir}
	p.getenv = func(name string) string { return map[string]string{"CLAUDE_CONFIG_DIR": dir}[name] }
	config, err := setUp(p.dirs)
	if err != nil {
		return nil, err
	}
	config.Bare = options.Bare
	store, err := tags.Open(p.dirs.File("tags.db"), time.Second)
	if err != nil {
		return nil, err
	}
	p.w = &session.Workspace{Dirs: p.dirs, Config: config, Store: store, Getenv: p.getenv, Now: time.Now}
	if err := p.setScene(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// setUp leaves the folder as the hooks find it after `clamp install --prune`. The demo itself does the mod's work.
func setUp(dirs home.Dirs) (home.Config, error) {
	settings := fmt.Appendf(nil, `{"window": %d, "prune": true}`, window)
	err := errors.Join(
		home.WriteFile(dirs.File("config.json"), settings, home.FileMode),
		home.WriteFile(filepath.Join(dirs.Plugin(), "hooks", "mod.js"), nil, home.FileMode),
	)
	if err != nil {
		return home.Config{}, err
	}
	return dirs.Config()
}

// setScene writes yesterday's session, which has left a project pin, and the start of today's.
func (p *player) setScene() error {
	if err := p.writeYesterday(); err != nil {
		return err
	}
	const storyTakes = 20 * time.Minute // by the transcript's clock, which runs faster than the real one
	if err := p.start("startup", time.Now().Add(-storyTakes)); err != nil {
		return err
	}
	p.story = opening(p.s)
	return p.s.Err
}

func (p *player) writeYesterday() error {
	file, err := create(p.transcriptOf(sessionID(0)))
	if err != nil {
		return err
	}
	earlier := fake.New(file, sessionID(0), project, time.Now().Add(-26*time.Hour))
	yesterday(earlier)
	if err := errors.Join(earlier.Err, file.Close(), os.Chtimes(file.Name(), earlier.Time, earlier.Time)); err != nil {
		return err
	}
	s, err := p.w.Open(file.Name(), nil)
	if err != nil {
		return err
	}
	_, _, err = s.AddPin(projectRule, true)
	return err
}

// tag does for a viewer who only watches what a key would do. It leaves the viewer's own tags alone.
func (p *player) tag(edit session.Edit, uuids ...string) {
	// The app notices only what another connection writes.
	store, err := tags.Open(p.dirs.File("tags.db"), time.Second)
	if err != nil {
		return // the app shows what is wrong with the store
	}
	defer store.Close()
	w := *p.w
	w.Store = store
	s, err := w.Open(p.file.Name(), nil)
	if err != nil {
		return // or with the file
	}
	var rows []*transcript.Row
	for _, uuid := range uuids {
		rows = append(rows, s.Index.RowsOf(uuid)...)
	}
	rows = slices.DeleteFunc(rows, func(row *transcript.Row) bool { return s.Tag(row.ID).Kind != tags.None })
	_ = s.Mark(edit, rows...) // the story goes on without the tag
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
