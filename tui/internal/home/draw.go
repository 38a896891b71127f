package home

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// The lines above the frames.
const headerLines = 2

// position says whether an item is the one under the cursor.
type position bool

const underCursor position = true

// Draw fills all of the screen but its footer.
func (h *Home) Draw(width, height int) []string {
	height -= headerLines
	resized := width != h.width || height != h.height
	h.width = width
	h.height = height
	if resized && h.page == h.pack {
		h.relist() // it lists as much of each group as fits
	}
	header := []string{h.DrawTitle(width), h.drawField(width)}
	return append(header, h.drawFrames()...)
}

const borders = 2

// drawFrames gives a preview below the list a frame of its own. In one frame, its title would look like a day's.
func (h *Home) drawFrames() []string {
	const heightForTwoFrames = 12
	theme := h.Theme
	switch {
	case len(h.items) == 0:
		h.previewArea = widget.Area{X: h.width}
		return theme.Frame(h.width, h.height, h.drawList)
	case !h.isStacked() || h.height < heightForTwoFrames:
		return theme.Split(h.width, h.height, h.drawList, h.drawPreview)
	}
	above := min(h.listRoom(), h.linesOfList()) + borders
	below := theme.Frame(h.width, h.height-above, func(inside widget.Area) widget.Panel {
		inside.Y += above
		return h.drawPreview(inside)
	})
	return append(theme.Frame(h.width, above, h.drawList), below...)
}

func (h *Home) isStacked() bool { return widget.ListWidth(h.width) == h.width }

// listRoom is the most lines that the list can have. Where a session stands matters more than
// the next few titles, but Pack's point is in its list.
func (h *Home) listRoom() int {
	shared := h.height - 2*borders
	switch {
	case !h.isStacked():
		return h.height - borders
	case h.page == h.pack:
		return shared * 2 / 3
	}
	return shared / 2
}

// linesOfList is how many lines the whole list takes, or more than the screen has. While the
// user types it counts as long, so that the frames do not jump at each key.
func (h *Home) linesOfList() int {
	if len(h.words) > 0 || len(h.items) > h.height {
		return h.height
	}
	lines := len(h.items)
	for i := range h.items {
		if h.endsGroup(i) {
			lines++
		}
	}
	return lines
}

// endsGroup reports whether another heading follows an item.
func (h *Home) endsGroup(i int) bool {
	return i+1 < len(h.items) && h.items[i+1].heading() != h.items[i].heading()
}

// DrawTitle names the project, with as many facts as fit beside the pages' names.
func (h *Home) DrawTitle(width int) string {
	theme := h.Theme
	name := "Projects"
	if !h.listsProjects() {
		name = theme.UnlessBare(plain.Line(filepath.Base(h.folder)), "project")
	}
	bar := strings.Join(h.pageNames(), "")
	title := " " + theme.In(render.Bold, name)
	for _, fact := range h.facts() {
		longer := title + theme.In(render.Faint, " · ") + fact
		if render.Width(longer+bar) < width {
			title = longer
		}
	}
	return render.Spread(title, bar, width)
}

// facts are about the whole project, the most pressing first.
func (h *Home) facts() (facts []string) {
	add := func(ink render.Ink, count int, text string) {
		if count > 0 {
			facts = append(facts, h.Theme.In(ink, text))
		}
	}
	waiting := h.sessions.countWaiting()
	sessions := len(h.catalog.entries)
	pins := h.pins.countForProject()
	alike := h.pins.countAlike()
	add(render.Yellow, waiting, fmt.Sprint(waiting, " waiting for you"))
	add(render.Faint, sessions, plain.Count(sessions, "session"))
	add(render.Faint, pins, plain.Count(pins, "project pin"))
	add(render.Yellow, alike, fmt.Sprint(alike, " pins look alike"))
	return facts
}

// pageNames are the cells of the bar at the top right. The list of projects has none.
func (h *Home) pageNames() (names []string) {
	if len(h.pages) == 1 {
		return nil
	}
	for _, p := range h.pages {
		name := " " + h.Theme.In(render.Faint, p.name()) + " "
		if p == h.page {
			name = h.Theme.In(render.Selected, "["+p.name()+"]")
		}
		names = append(names, name)
	}
	names[len(names)-1] += " " // the top right cell stays blank
	return names
}

// pageAt is the page whose name is in a column of the first line, or else the current one.
func (h *Home) pageAt(x int) page {
	start := h.width
	for i, name := range slices.Backward(h.pageNames()) {
		start -= render.Width(name)
		if x >= start {
			return h.pages[i]
		}
	}
	return h.page
}

func (h *Home) drawField(width int) string {
	theme := h.Theme
	status := h.page.progress()
	if status == "" && h.page == h.sessions {
		status = h.sessions.summary()
	}
	if status != "" {
		status = theme.In(render.Faint, " "+status+" ")
	}
	room := width - render.Width(status) - len(" > ")
	typed := h.field.Draw(theme, room)
	if h.field.Value() == "" {
		typed += theme.In(render.Faint, h.page.prompt())
	}
	return render.Spread(" "+theme.In(render.Cyan, ">")+" "+typed, status, width)
}

// drawList puts the heading of the first visible group in the frame's border, where it stays while the group scrolls.
func (h *Home) drawList(inside widget.Area) widget.Panel {
	theme := h.Theme
	h.listArea = inside
	h.listArea.Y += headerLines
	lines := h.list.DrawItems(inside.Height, func(i int) []string {
		at := position(i == h.list.Cursor)
		lines := []string{theme.CursorMark(at == underCursor) + h.items[i].line(inside.Width-2, at)}
		if h.endsGroup(i) {
			lines = append(lines, theme.Rule(theme.In(render.Bold, h.items[i+1].heading()), inside.Width))
		}
		return lines
	})
	if len(h.items) == 0 {
		return widget.Panel{Lines: theme.Paragraph(render.Faint, h.page.whyEmpty(), inside.Width)}
	}
	return widget.Panel{
		Title:  theme.In(render.Bold, h.items[h.list.Top].heading()),
		Status: h.list.Place(),
		Lines:  lines,
	}
}

// withoutLoneHeading leaves out a last line that only announces what is out of sight.
func withoutLoneHeading(lines []string) []string {
	if n := len(lines); n > 0 && strings.HasPrefix(ansi.Strip(lines[n-1]), "─") {
		return lines[:n-1]
	}
	return lines
}

// viewport is the room for a preview. One that the user has not scrolled should put its point within the height.
type viewport struct {
	width    int
	height   int
	scrolled bool
}

func (h *Home) drawPreview(inside widget.Area) widget.Panel {
	h.previewArea = inside
	h.previewArea.Y += headerLines
	panel := h.current().preview(viewport{width: inside.Width, height: inside.Height, scrolled: h.scroll > 0})
	h.scroll = min(h.scroll, max(0, len(panel.Lines)-inside.Height))
	panel.Lines = panel.Lines[h.scroll:]
	if len(panel.Lines) > inside.Height {
		panel.Status = strings.TrimSpace(panel.Status + " ↓")
		panel.Lines = withoutLoneHeading(panel.Lines[:inside.Height])
	}
	const aroundTitle = 8
	panel.Title = h.Theme.In(render.Bold, render.Cut(panel.Title, inside.Width-render.Width(panel.Status)-aroundTitle))
	return panel
}
