package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/view"
	"clamp/tui/internal/widget"
)

const (
	widthForOneLine = 76  // from here on, the title and the views share a line
	narrationLength = 130 // the most that the demo says at once
)

// header is the lines above the view, and where among them each view's name is.
type header struct {
	lines []string
	bar   viewBar
	barX  int
	barY  int
}

// viewBar is the line that names the views.
type viewBar struct {
	text string
	ends []int // the column after each view's name
}

// viewAt is the view whose name is in a cell.
func (h header) viewAt(x, y int) (view.ID, bool) {
	i := slices.IndexFunc(h.bar.ends, func(end int) bool { return x-h.barX < end })
	return view.ID(i), y == h.barY && x >= h.barX && i >= 0
}

func (a *app) header() header {
	h := header{bar: a.viewBar()}
	if a.Guide != nil {
		height := min(3, (narrationLength+a.width-1)/max(1, a.width))
		h.lines = render.Height(a.theme.Paragraph(render.Cyan, a.narration, a.width), height)
	}
	if len(a.tabs) > 1 {
		h.lines = append(h.lines, a.tabBar())
	}
	gauge := widget.NewGauge(a.tab.Session, a.width).Draw(a.theme)
	if a.width >= widthForOneLine {
		h.barX = a.width - render.Width(h.bar.text) - 1
		h.barY = len(h.lines)
		h.lines = append(h.lines, render.Spread(a.title(h.barX-1), h.bar.text+" ", a.width), gauge)
	} else {
		h.lines = append(h.lines, a.title(a.width-1), gauge, h.bar.text)
		h.barY = len(h.lines) - 1
	}
	return h
}

// viewBar is the roomiest form that fits.
func (a *app) viewBar() viewBar {
	for _, gap := range []string{"  ", " "} {
		if bar := a.drawViewBar(gap, true); render.Width(bar.text) <= a.width {
			return bar
		}
	}
	return a.drawViewBar(" ", false)
}

func (a *app) drawViewBar(gap string, withNames bool) (bar viewBar) {
	before := " "
	for i, entry := range view.All {
		id := view.ID(i)
		name := a.theme.In(render.Faint, id.Key())
		switch {
		case id == a.tab.current:
			name = a.theme.In(render.Selected, "["+id.Key()+" "+entry.Name+"]")
		case withNames:
			name += " " + entry.Name
		}
		bar.text += before + name
		bar.ends = append(bar.ends, render.Width(bar.text))
		before = gap
	}
	return bar
}

func (a *app) projectName(t *tab) string {
	name := plain.Line(filepath.Base(cmp.Or(t.Folder, "session")))
	return a.theme.UnlessBare(name, "session "+strconv.Itoa(slices.Index(a.tabs, t)+1))
}

func (a *app) title(width int) string {
	theme := a.theme
	t := a.tab
	dot := theme.In(render.Faint, " · ")
	facts := ""
	if t.Client != transcript.Clients()[0] {
		facts += dot + theme.In(render.Magenta, t.Client.Title)
	}
	if t.TagsAtStart > 0 {
		facts += dot + theme.In(render.Green, plain.Count(t.TagsAtStart, "tag")+" restored")
	}
	if t.Index.Partial && t.Trouble == nil {
		facts += dot + theme.In(render.Faint, fmt.Sprintf("loading %d%%", t.Progress()))
	}
	if skipped := t.Index.Skipped(); skipped > 0 {
		facts += dot + theme.In(render.Yellow, plain.Count(skipped, "line")+" skipped")
	}
	room := width - render.Width(facts)
	title := theme.UnlessBare(t.Index.Title(), "")
	if len(a.tabs) > 1 && strings.Contains(a.tabCell(t), title) {
		title = "" // its tab has all of it
	}
	if title != "" {
		title = dot + title
	}
	// A long project's name must not crowd the title out.
	project := render.Cut(a.projectName(t), max(room/3, room-render.Width(title)-1))
	return render.Cut(" "+theme.In(render.Bold, project)+title, room) + facts
}

// tabName is always the session's title, since several sessions may be of one project.
func (a *app) tabName(t *tab) string {
	if a.theme.Bare {
		return a.projectName(t)
	}
	return cmp.Or(t.Index.Title(), "new session")
}

// tabCell gives each tab an equal share of the line.
func (a *app) tabCell(t *tab) string {
	const shortestName, longestName, aroundName = 14, 40, 7
	name := render.Cut(a.tabName(t), min(longestName, max(shortestName, (a.width-2)/len(a.tabs)-aroundName)))
	fill := ""
	if t.Index.Context > 0 {
		fill = " " + strconv.Itoa(t.Limit.Percent(t.Index.Context)) + "%"
	}
	if t == a.tab {
		return a.theme.In(render.Bold, "["+name+fill+"]")
	}
	return " " + a.theme.In(render.Faint, name) + a.theme.In(widget.FillInk(t.Limit.Fill(t.Index.Context)), fill) + " "
}

// tabBar leaves out the first tabs if the current one would not fit otherwise.
func (a *app) tabBar() string {
	var cells []string
	for _, t := range a.tabs {
		cells = append(cells, a.tabCell(t))
	}
	current := slices.Index(a.tabs, a.tab)
	first := 0
	lead := " "
	for first < current && render.Width(strings.Join(cells[first:current+1], ""))+3 > a.width {
		first++
		lead = "…"
	}
	return render.Cut(lead+strings.Join(cells[first:], ""), a.width-1)
}
