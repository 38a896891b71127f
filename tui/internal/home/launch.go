package home

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/live"
	"clamp/tui/internal/project"
	"clamp/tui/internal/widget"
)

// CopyCommand asks the app to put a command on the clipboard, and to show it.
type CopyCommand struct {
	action.Marker
	Command string
	Purpose string // what running it does
}

// launchKeys pick a session up again.
func (h *Home) launchKeys(file transcript.File) widget.KeyMap {
	if h.Demo {
		return nil
	}
	resume := widget.Binding{Keys: "ctrl+r", Label: "Ctrl-R", Hint: "resume", Do: func() action.Action { return h.resume(file) }}
	if _, running := h.sessions.states[file.ID()]; running {
		resume.Hint = "go to it"
	}
	if transcript.IsKept(file.Path) {
		resume.Hint = ""
	}
	carry := widget.Binding{Keys: "ctrl+n", Label: "Ctrl-N", Hint: "carry into a new session", Do: func() action.Action { return h.carry(file) }}
	if h.isCramped() {
		carry.Hint = "carry"
	}
	return widget.KeyMap{resume, carry}
}

// resume never starts a second client on a session, since both would write to its transcript.
func (h *Home) resume(file transcript.File) action.Action {
	running := client.Running(h.Workspace.Dirs.Claude)
	if i := slices.IndexFunc(running, func(p client.Process) bool { return p.Session == file.ID() }); i >= 0 {
		return h.goTo(running[i])
	}
	launch, err := project.Resume(h.Workspace, h.projectOf(file), file)
	if err != nil {
		return action.Fail(err)
	}
	return h.start(launch, "resumes the session")
}

// projectOf is the folder of a session's project. A project that has just been moved is known only from its new place.
func (h *Home) projectOf(file transcript.File) string {
	if h.listsProjects() {
		return h.catalog.keyOf(file.Project(), file.Modified)
	}
	return h.folder
}

func (h *Home) goTo(process client.Process) action.Action {
	const elsewhere = "That session is already running, in another terminal."
	server := h.Server
	if server == nil {
		return action.Say(elsewhere)
	}
	return action.Background(func() action.Func {
		panes, err := server.Panes()
		for _, pane := range panes {
			if process.InPane(pane.ID, pane.PID) {
				return action.Return(action.Fail(server.Show(pane.ID)))
			}
		}
		return action.Return(action.Batch{action.Say(elsewhere), action.Fail(err)})
	})
}

// carry asks which client only if there is a choice.
func (h *Home) carry(file transcript.File) action.Action {
	clients := project.Clients(h.Workspace, file)
	if len(clients) == 1 {
		return h.carryInto(clients[0], file)
	}
	choice := &clientChoice{theme: h.Theme}
	for i, c := range clients {
		number := strconv.Itoa(i + 1)
		choose := func() action.Action { return dialog.Close{Result: h.carryInto(c, file)} }
		key := widget.Binding{Keys: number, Label: number, Hint: c.Title, Do: choose}
		if i == 0 {
			key.Keys += " enter ctrl+n"
			key.Label = "Enter"
		}
		choice.keys = append(choice.keys, key)
	}
	choice.keys = append(choice.keys, widget.Binding{Keys: "esc", Label: "Esc", Hint: "cancel", Do: action.Return(dialog.Close{})})
	return dialog.Open{Dialog: choice}
}

func (h *Home) carryInto(c transcript.Client, file transcript.File) action.Action {
	launch, err := project.Carry(h.Workspace, h.projectOf(file), file, c)
	if err != nil {
		return action.Fail(err)
	}
	if !h.Hooked(c, launch.Folder) {
		return action.Warn("Carrying a session into " + c.Title + " needs clamp's hooks. Run " + live.InstallCommandOf(c) + " first.")
	}
	return h.start(launch, "starts a new session that carries this one")
}

// start opens a tmux window. Where it cannot, the user gets the command.
func (h *Home) start(launch project.Launch, purpose string) action.Action {
	server := h.Server
	if server == nil || !launch.Installed() {
		command, err := launch.Command()
		if err != nil {
			return action.Fail(err)
		}
		return CopyCommand{Command: command, Purpose: purpose}
	}
	return action.Background(func() action.Func {
		if err := launch.Open(server); err != nil {
			return action.Return(action.Fail(err))
		}
		return action.Return(action.Say("A new tmux window " + purpose + "."))
	})
}

// clientChoice asks which client a new session is for.
type clientChoice struct {
	theme *widget.Theme
	keys  widget.KeyMap
}

func (c *clientChoice) Press(key tea.KeyMsg) action.Action { return c.keys.Press(key) }

func (c *clientChoice) Footer(width int) []string {
	return []string{" " + c.theme.Title("Carry it into a new session of", ""), c.theme.Hints(width, c.keys)}
}
