package home

import (
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/widget"
)

var helpGroups = []dialog.KeyGroup{
	{Title: "Find", Keys: widget.KeyMap{
		{Label: "a-z", Help: `filter by title, branch, day or state, and search all that was said: words in any order, or a "phrase"`},
		{Label: "Ctrl-O", Help: "search only your own words, or everything again. In Pack, list all and not only the heaviest"},
		{Label: "↑ ↓", Help: "move; also PgUp, PgDn, Home and End"},
		{Label: "Shift-↑ ↓", Help: "scroll the preview"},
		{Label: "Tab", Help: "Sessions, Pins, Pack"},
	}},
	{Title: "On a session or a hit", Keys: widget.KeyMap{
		{Label: "Enter", Help: "open it in clamp"},
		{Label: "Ctrl-R", Help: "resume it in its folder, in a new tmux window. Outside tmux this copies the command"},
		{Label: "Ctrl-N", Help: "start a new session that carries its recap and pins"},
		{Label: "Ctrl-P", Help: "pin the hit"},
		{Label: "Ctrl-T", Help: "send the hit back with your next prompt"},
	}},
	{Title: "On a pin", Keys: widget.KeyMap{
		{Label: "Ctrl-P", Help: "make it a pin of the whole project"},
		{Label: "Ctrl-X", Help: "remove it"},
	}},
	{Title: "Leave", Keys: widget.KeyMap{
		{Label: "Esc", Help: "clear the words, and then go back to all projects"},
		{Label: "Ctrl-C", Help: "quit"},
	}},
}

const aboutTheHome = "A session's percentage is how near it is to its next compaction. ● marks one that is running: working, idle, or waiting for you. " +
	`"recap" marks one that its client has deleted: it can still be read, searched and carried.`

func (h *Home) help() action.Action { return dialog.KeyHelp(h.Theme, aboutTheHome, helpGroups...) }
