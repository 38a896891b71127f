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
	h.width = width
	header := []string{h.DrawTitle(width), h.drawField(width)}
	if len(h.items) == 0 {
		h.previewArea = widget.Area{X: width}
		return append(header, h.Theme.Frame(width, height-headerLines, h.drawList)...)
	}
	return append(header, h.Theme.Split(width, height-headerLines, h.drawList, h.drawPreview)...)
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
	if isAbovePreview := widget.ListWidth(h.width) == h.width; isAbovePreview && len(h.items) > 0 {
		inside.Height -= inside.Height / 4 // where a session stands matters more than the next few titles
	}
	h.listArea = inside
	h.listArea.Y += headerLines
	lines := h.list.DrawItems(inside.Height, func(i int) []string {
		at := position(i == h.list.Cursor)
		lines := []string{theme.CursorMark(at == underCursor) + h.items[i].line(inside.Width-2, at)}
		if next := i + 1; next < len(h.items) && h.items[next].heading() != h.items[i].heading() {
			lines = append(lines, theme.Rule(theme.In(render.Bold, h.items[next].heading()), inside.Width))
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
