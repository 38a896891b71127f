package home

import (
	"strconv"
	"strings"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/tui/internal/action"
	"clamp/tui/internal/project"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// The columns at the right of a session's line.
const (
	fillWidth = 6
	whenWidth = 7
)

// sessionItem is a session in the list.
type sessionItem struct {
	home *Home
	*entry
}

func (s sessionItem) key() string { return s.id }

func (s sessionItem) title() string { return s.home.catalog.titleOf(s.id) }

func (s sessionItem) heading() string { return s.home.sessions.calendar.group(s.file.Modified) }

func (s sessionItem) state() client.State { return s.home.sessions.states[s.id] }

func stateInk(state client.State) render.Ink {
	switch state {
	case client.NeedsYou:
		return render.Yellow
	case client.Working:
		return render.Magenta
	}
	return render.Green
}

// dot marks what is running, in two cells.
func (h *Home) dot(state client.State) string {
	if state == "" {
		return "  "
	}
	return h.Theme.In(stateInk(state), "●") + " "
}

// stateOrTime is the last column. It is wider while any session runs, since a state is longer than a time.
func (h *Home) stateOrTime(state client.State, when string) string {
	width := whenWidth
	if len(h.sessions.states) > 0 {
		width = len(client.NeedsYou) + 1
	}
	if state == "" {
		return h.Theme.In(render.Faint, render.Right(when, width))
	}
	return h.Theme.In(stateInk(state), render.Right(string(state), width))
}

func (s sessionItem) line(width int, at position) string {
	h := s.home
	left := h.dot(s.state())
	right := s.fillCell() + h.stateOrTime(s.state(), h.sessions.calendar.within(s.file.Modified))
	room := width - render.Width(left+right)
	title := h.Theme.UnlessBare(s.title(), "session")
	mark := s.clientMark()
	aside := s.aside(room, render.Width(title+mark))
	return left + h.name(title, room-render.Width(mark+aside), at) + h.marked(render.Faint, mark, h.words) + aside + right
}

func (s sessionItem) client() transcript.Client { return transcript.ClientOf(s.file.Path) }

// clientMark names any client but the first, whose sessions are the usual ones.
func (s sessionItem) clientMark() string {
	if s.client() == transcript.Clients()[0] {
		return ""
	}
	return " (" + s.client().Title + ")"
}

// aside is the branch: in a column if the list is wide, and else in the room that the title can spare.
func (s sessionItem) aside(room, titleWidth int) string {
	const (
		longest         = 20
		enoughForATitle = 36
		gap             = "  "
	)
	h := s.home
	branch := s.known().Branch
	if branch != "" {
		branch = h.Theme.UnlessBare(branch, "branch")
	}
	width := min(longest, h.sessions.longestBranch)
	if room-width-len(gap) < enoughForATitle {
		width = min(longest, render.Width(branch))
		if titleWidth+len(gap)+width > room {
			return ""
		}
	}
	if width == 0 {
		return ""
	}
	if render.Width(branch) > width {
		branch = branch[strings.LastIndexByte(branch, '/')+1:] // many share what comes before
	}
	return gap + h.marked(render.Faint, render.Fit(branch, width), h.words)
}

func (s sessionItem) fillCell() string {
	d := s.known()
	if transcript.IsKept(s.file.Path) {
		return s.home.Theme.In(render.Faint, render.Right("recap", fillWidth))
	}
	if d.Context == 0 {
		return render.Repeat(" ", fillWidth)
	}
	limit := s.limit()
	ink := render.Faint
	if warning := widget.FillInk(limit.Fill(d.Context)); warning != widget.FillInk(0) {
		ink = warning
	}
	return s.home.Theme.In(ink, render.Right(strconv.Itoa(limit.Percent(d.Context))+"%", fillWidth))
}

// limit reads the settings, so it is worked out only for the sessions that come on screen.
func (s sessionItem) limit() client.Limit {
	d := s.known()
	if d.limit.Window == 0 {
		d.limit = project.Limit(s.home.Workspace, s.file, d.Glance)
	}
	return d.limit
}

func (s sessionItem) keys() widget.KeyMap {
	open := widget.Binding{Keys: "enter", Label: "Enter", Hint: "open", Do: s.open}
	return append(widget.KeyMap{open}, s.home.launchKeys(s.file)...)
}

func (s sessionItem) open() action.Action { return Chosen{Path: s.file.Path} }
