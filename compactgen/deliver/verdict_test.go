package deliver

import (
	"strings"
	"testing"

	"clamp/tmux"
	"clamp/transcript/client"
)

const rule = "────────────────────\n"

// boxed is a screen whose input box, on line 2, holds a line.
func boxed(above, inside, below string) string {
	return above + "\n" + rule + inside + "\n" + rule + below
}

type verdictCase struct {
	screen, status string
	x              int
	change         func(*paneState)
	want           Verdict
}

func TestVerdictInEveryState(t *testing.T) {
	empty := boxed("", prompt, "  manual mode on")
	menu := "❯ an old prompt\n" + rule + " ❯ 1. Yes\n   2. No\n"
	for name, c := range map[string]verdictCase{
		"fresh, idle, compacted":   {empty, "idle", 2, nil, Ready},
		"classic renderer":         {boxed("❯ /compact", prompt, "") + "\n\n\n", "idle", 2, nil, Ready},
		"a named session":          {strings.Replace(empty, rule, "─ a long name here ─\n", 1), "idle", 2, nil, Ready},
		"a dim hint":               {boxed("", prompt+"\x1b[7mT\x1b[0;2mry this\x1b[0m", ""), "idle", 2, nil, Ready},
		"draft":                    {boxed("", prompt+"half typed", ""), "idle", 12, nil, Draft},
		"draft, cursor at start":   {boxed("", prompt+"half typed", ""), "idle", 2, nil, Draft},
		"draft of spaces":          {empty, "idle", 5, nil, Draft},
		"draft stashed":            {boxed("draft stashed", prompt, ""), "idle", 2, nil, Ready},
		"a draft and a stash":      {boxed("draft stashed", prompt+"more", ""), "idle", 6, nil, StuckDraft},
		"busy, a tool, compacting": {empty, "busy", 2, nil, Busy},
		"busy with a queue":        {boxed("", prompt+"\x1b[2mPress up\x1b[0m", ""), "busy", 2, nil, Busy},
		"permission, question":     {menu, "waiting", 1, nil, Dialog},
		"model picker, rewind":     {menu, "waiting", 2, nil, Dialog},
		"permission over a draft":  {boxed("", prompt+"/compact keep", ""), "waiting", 15, nil, Dialog},
		"a dialog not yet noted":   {menu, "idle", 2, nil, NoBox},
		"a menu between rules":     {boxed("", "❯ 1. Yes", ""), "idle", 2, nil, NoBox},
		"shell mode":               {boxed("", "!\u00a0", ""), "idle", 2, nil, ShellMode},
		"a subagent's view":        {boxed("", prompt+"\x1b[2mMessage @helper…\x1b[0m", "  ◯ main\n  ● helper"), "idle", 2, nil, InSubagent},
		"a subagent listed":        {boxed("", prompt, "  ● main\n  ◯ helper"), "idle", 2, nil, Ready},
		"transcript view":          {"❯ turn\n" + rule + "Showing detailed transcript", "idle", 0, nil, NoBox},
		"history search":           {empty + "\n⌕ Filter", "idle", 4, func(s *paneState) { s.pane.CursorY = 5 }, NoBox},
		"vim insert":               {boxed("", prompt, "-- INSERT --"), "idle", 2, func(s *paneState) { s.vim = true }, Ready},
		"vim normal":               {empty, "idle", 2, func(s *paneState) { s.vim = true }, VimNormal},
		"a background shell":       {empty, "shell", 2, nil, Ready},
		"the list of agents":       {boxed("", prompt+"\x1b[2mdescribe a task for a new session", ""), "idle", 2, nil, NoBox},
		"no key submits":           {empty, "idle", 2, func(s *paneState) { s.keys.submit = nil }, noSubmitKey},
		"no key stashes":           {boxed("", prompt+"half", ""), "idle", 6, func(s *paneState) { s.keys.stash = nil }, noStashKey},
		"nothing to stash":         {empty, "idle", 2, func(s *paneState) { s.keys.stash = nil }, Ready},
		"vim's mode is hidden": {empty, "idle", 2, func(s *paneState) {
			s.vim = true
			s.vimHidden = true
		}, Ready},
		"copy mode":          {empty, "idle", 2, func(s *paneState) { s.pane.InMode = true }, CopyMode},
		"synchronized panes": {empty, "idle", 2, func(s *paneState) { s.pane.Mirrored = true }, Mirrored},
		"another session":    {empty, "idle", 2, func(s *paneState) { s.process.Session = "other" }, OtherSession},
		"exited": {empty, "", 2, func(s *paneState) {
			s.process = nil
			s.pane.Command = "bash"
		}, NotClaude},
		"an old client":          {empty, "", 2, func(s *paneState) { s.process = nil }, Ready},
		"an old client's draft":  {boxed("", prompt+"half", ""), "", 6, func(s *paneState) { s.process = nil }, StuckDraft},
		"an old client at work":  {boxed("", prompt, "esc to interrupt"), "", 2, func(s *paneState) { s.process = nil }, Busy},
		"an old client's dialog": {menu, "", 2, func(s *paneState) { s.process = nil }, NotClaude},
	} {
		s := paneState{pane: tmux.Pane{Command: "claude", CursorX: c.x, CursorY: 2}, screen: c.screen, process: &client.Process{Session: "ours", Status: c.status}}
		s.keys = parseKeyMap(nil)
		if c.change != nil {
			c.change(&s)
		}
		if got := s.verdict("ours"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEnterNeedsTheWholeCommandInTheBox(t *testing.T) {
	command := squash("/compact keep the port number, and the host's name too")
	for text, want := range map[string]bool{
		prompt + "/compact keep the port num\n  ber, and the host's name too": true,
		prompt + "/compact [Pasted text #12]":                                 true,
		"  port number, and the host's name too":                              true,
		prompt + "/compact keep the port":                                     false,
		prompt + "[Pasted text #1]":                                           false,
		prompt + "draft/compact [Pasted text #1]":                             false,
		prompt + "keep the port number, and the host's name too":              false,
	} {
		if shows(inputBox{text: text}, command) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
