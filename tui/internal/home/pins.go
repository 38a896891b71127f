package home

import (
	"fmt"
	"slices"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/project"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// pinPage lists the pins of the project and of all its sessions.
type pinPage struct {
	home    *Home
	pins    []project.Pin
	problem error
	stale   bool
	loading bool
}

func (p *pinPage) name() string { return "Pins" }

func (p *pinPage) prompt() string { return "Type to filter" }

func (p *pinPage) progress() string { return "" }

func (p *pinPage) sync() action.Action {
	if !p.stale || p.loading {
		return nil
	}
	p.stale = false
	p.loading = true
	h := p.home
	files := h.catalog.files()
	return action.Background(func() action.Func {
		pins, err := project.Pins(h.Workspace, h.folder, files)
		return action.Just(func() {
			p.pins = pins
			p.problem = err
			p.loading = false
			h.relist()
		})
	})
}

func (p *pinPage) countForProject() (count int) {
	for _, pin := range p.pins {
		if pin.Stored.ForProject {
			count++
		}
	}
	return count
}

func (p *pinPage) countAlike() (count int) {
	for _, pin := range p.pins {
		if len(pin.Alike) > 0 {
			count++
		}
	}
	return count
}

const alikeFlag = "look-alike"

func (p *pinPage) items(words []string) (items []item) {
	for i := range p.pins {
		it := pinItem{home: p.home, Pin: &p.pins[i]}
		if len(words) == 0 || hasAll(transcript.Fold(it.Words+" "+it.Stored.Note+" "+it.heading()+" "+it.flag()), words) {
			items = append(items, it)
		}
	}
	return items
}

func (p *pinPage) whyEmpty() string {
	switch {
	case p.problem != nil:
		return p.home.Theme.UnlessBare(plain.Line(p.problem.Error()), "The pins cannot be read.")
	case len(p.pins) > 0:
		return "No pin has those words."
	case p.loading:
		return ""
	}
	return "No pins yet. A pin comes back word for word after every compaction.\n\n" +
		"To make one, open a session and press p on a row, or send Claude `pin: TEXT` or `pin project: TEXT`."
}

// pinItem is a pin in the list.
type pinItem struct {
	home *Home
	*project.Pin
}

func (p pinItem) key() string { return p.Stored.ID + p.Words }

func (p pinItem) heading() string {
	switch {
	case p.Stored.SharedIn != "":
		return "Shared with the team"
	case p.Stored.ForProject:
		return "The whole project"
	}
	return p.home.titleOf(p.Sessions[0])
}

// titleOf names a session, if it has been read.
func (h *Home) titleOf(file transcript.File) string {
	return h.Theme.UnlessBare(h.catalog.titleOf(file.ID()), "session")
}

func (p pinItem) flag() string {
	if len(p.Alike) == 0 {
		return ""
	}
	return alikeFlag
}

func (p pinItem) line(width int, at position) string {
	h := p.home
	right := h.Theme.In(render.Faint, render.Right(h.sessions.calendar.short(p.Stored.Time), whenWidth))
	if p.flag() != "" {
		right = " " + h.Theme.In(render.Yellow, p.flag()) + right
	}
	text := render.WithoutMarks(plain.Line(plain.Clip(p.Words, 2*width)))
	return h.name(h.Theme.UnlessBare(text, "pin"), width-render.Width(right), at) + right
}

func (p pinItem) prepare() action.Action { return nil }

func (p pinItem) preview(view viewport) widget.Panel {
	const mostLines = 400
	h := p.home
	width := view.textWidth()
	room := mostLines
	if len(p.Alike) > 0 && !view.scrolled {
		room = max(1, view.height/3)
	}
	lines := slices.Concat(
		h.labelled(render.Green, "PIN", h.wrapped(p.Words, width, room)),
		p.drawNote(width),
		h.labelled(render.Faint, "For", p.drawHolders(width)),
	)
	if len(p.Alike) > 0 {
		lines = append(lines, h.Theme.Rule(h.Theme.In(render.Yellow, "It resembles"), view.width))
	}
	for _, place := range p.Alike {
		other := pinItem{home: h, Pin: &h.pins.pins[place]}
		age := "Newer"
		if other.Stored.Time.Before(p.Stored.Time) {
			age = "Older"
		}
		lines = slices.Concat(lines,
			h.labelled(render.Yellow, age, h.wrapped(other.Words, width, room)),
			h.labelled(render.Faint, "For", other.drawHolders(width)),
		)
	}
	title := "Pin " + p.Stored.ID + " · " + plain.Tokens(transcript.Estimate(p.Words)) + " tokens"
	return widget.Panel{Title: title, Status: widget.When(p.Stored.Time, h.Workspace.Now()), Lines: lines}
}

func (p pinItem) drawNote(width int) []string {
	const mostLines = 4
	if p.Stored.Note == "" {
		return nil
	}
	return p.home.labelled(render.Faint, "Note", p.home.wrapped(p.Stored.Note, width, mostLines))
}

// drawHolders says where the pin applies.
func (p pinItem) drawHolders(width int) (lines []string) {
	const mostSessions = 3
	h := p.home
	switch {
	case p.Stored.SharedIn != "":
		lines = render.Wrap("the team, in "+h.shortPath(p.Stored.SharedIn), width)
	case p.Stored.ForProject:
		lines = []string{"every session of the project"}
	default:
		for _, file := range p.Sessions[:min(len(p.Sessions), mostSessions)] {
			lines = append(lines, render.Cut(h.titleOf(file), width))
		}
		if more := len(p.Sessions) - mostSessions; more > 0 {
			lines = append(lines, fmt.Sprint("and ", more, " more"))
		}
	}
	return h.inked(render.Faint, lines)
}

func (p pinItem) keys() widget.KeyMap {
	keys := widget.KeyMap{
		{Keys: "enter", Label: "Enter", Hint: "open", Do: p.open},
		{Keys: "ctrl+x", Label: "Ctrl-X", Hint: "remove", Do: p.askToRemove},
	}
	if !p.Stored.ForProject {
		keys = append(keys, widget.Binding{Keys: "ctrl+p", Label: "Ctrl-P", Hint: "for the project", Do: p.promote})
	}
	return keys
}

// open shows the pin among all that is kept: in its session, or for a pin of the project in the newest.
func (p pinItem) open() action.Action {
	files := slices.Concat(p.Sessions, p.home.catalog.files())
	if len(files) == 0 {
		return nil
	}
	return Chosen{Path: files[0].Path, AtPins: true, Detour: true}
}

func (p pinItem) askToRemove() action.Action {
	if p.Stored.SharedIn != "" {
		return action.Warn("This pin is shared with the team. To remove it, edit " + p.home.shortPath(p.Stored.SharedIn) + ".")
	}
	from := "the project"
	if !p.Stored.ForProject {
		from = plain.Count(len(p.Sessions), "session")
	}
	return dialog.Confirm(p.home.Theme, "Remove this pin from "+from+"?", p.change(p.Remove, "Removed."))
}

func (p pinItem) promote() action.Action {
	return p.change(p.Promote, "Every session of the project now gets this pin.")
}

// TagsWritten tells the app that the home has changed tags, which an open session may hold.
type TagsWritten struct{ action.Marker }

func (p pinItem) change(write func(*session.Workspace) error, news string) action.Background {
	w := p.home.Workspace
	return func() action.Func {
		err := write(w)
		return action.Return(action.Batch{TagsWritten{}, action.Say(news), action.Fail(err)})
	}
}
