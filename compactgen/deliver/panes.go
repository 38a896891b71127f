package deliver

import (
	"cmp"
	"slices"

	"clamp/tmux"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Target is a pane that might be sent to.
type Target struct {
	tmux.Pane
	Verdict Verdict
	Ours    bool // it is known to run the session
}

// Targets lists the other panes, the likeliest first.
func (c Courier) Targets() ([]Target, error) {
	panes, err := c.Server.Panes()
	running := client.Running(c.Dirs.Claude)
	var targets []Target
	for _, pane := range panes {
		t := Target{Pane: pane, Verdict: NotClaude}
		if process := processIn(pane, running); process != nil || mayBeClient(pane) {
			t.Ours = process != nil && process.Session == transcript.IDOf(c.Transcript)
			t.Verdict, _ = c.Check(pane.ID) // a pane that has just closed is not Claude Code
		}
		if pane.ID != c.Server.OwnPane || t.Ours {
			targets = append(targets, t)
		}
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(a.rank(), b.rank()) })
	return targets, err
}

// rank is lower for a likelier pane.
func (t Target) rank() int {
	switch {
	case t.Ours:
		return 0
	case t.Verdict == NotClaude:
		return 3
	case t.Verdict == OtherSession:
		return 2
	}
	return 1
}

func processIn(pane tmux.Pane, running []client.Process) *client.Process {
	if i := slices.IndexFunc(running, func(p client.Process) bool { return p.InPane(pane.ID, pane.PID) }); i >= 0 {
		return &running[i]
	}
	return nil
}

// Beside returns the session that runs in clamp's own tmux window, or "".
func Beside(server *tmux.Server, running []client.Process) string {
	if server == nil || len(running) == 0 {
		return ""
	}
	panes, _ := server.Panes() // without tmux there is only no preselection
	own := slices.IndexFunc(panes, func(p tmux.Pane) bool { return p.ID == server.OwnPane })
	for _, pane := range panes {
		if own >= 0 && pane.Window == panes[own].Window {
			if process := processIn(pane, running); process != nil {
				return process.Session
			}
		}
	}
	return ""
}

// SessionIn returns the session that runs in a pane.
func SessionIn(server *tmux.Server, target string, running []client.Process) (string, error) {
	pane, _, err := server.Capture(target)
	if err != nil {
		return "", err
	}
	if process := processIn(pane, running); process != nil {
		return process.Session, nil
	}
	return "", nil
}

func (c Courier) readPane(target string) (s paneState, err error) {
	s.pane, s.screen, err = c.Server.Capture(target)
	if err != nil {
		return s, err
	}
	s.process = processIn(s.pane, client.Running(c.Dirs.Claude))
	return s, nil
}

// readPaneAndSettings adds what the screen cannot tell: vim's normal mode looks just like an idle box.
func (c Courier) readPaneAndSettings(target string) (paneState, error) {
	s, err := c.readPane(target)
	if err != nil {
		return s, err
	}
	project := ""
	if s.process != nil {
		project = s.process.Cwd
	}
	settings := client.ReadSettings(client.SettingsFiles(c.Dirs.Claude, project)...)
	s.vim = settings.EditorMode == "vim"
	s.vimHidden = s.vim && settings.StatusLine.HidesVimMode
	s.keys = readKeyMap(c.Dirs.Claude)
	return s, nil
}

// Check looks at a pane now.
func (c Courier) Check(pane string) (Verdict, error) {
	s, err := c.readPaneAndSettings(pane)
	if err != nil {
		return NotClaude, err
	}
	return s.verdict(transcript.IDOf(c.Transcript)), nil
}
