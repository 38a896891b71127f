package tui

import (
	"fmt"
	"slices"
	"strings"

	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/render"
)

// The smallest screen that the app draws on.
const (
	minWidth  = 30
	minHeight = 10
)

func (a *app) View() string {
	if a.frame != "" || a.width == 0 {
		return a.frame
	}
	lines := render.Height(a.draw(), a.height)
	for i, line := range lines {
		if len(line) > a.width {
			lines[i] = render.Cut(line, a.width)
		}
	}
	a.frame = strings.Join(lines, "\n")
	return a.frame
}

func (a *app) draw() []string {
	if a.width < minWidth || a.height < minHeight {
		return render.Wrap(fmt.Sprintf("clamp needs %d columns and %d rows.", minWidth, minHeight), a.width-1)
	}
	if a.atHome {
		return a.drawHome()
	}
	top := a.header().lines
	bottom := a.footer()
	height := max(1, a.height-len(top)-len(bottom))
	drawBody := a.tab.view().Draw
	if page, covers := a.dialog.(dialog.Page); covers {
		drawBody = page.Body
	}
	return slices.Concat(top, render.Height(drawBody(a.width, height), height), bottom)
}

func (a *app) footer() []string {
	lines := a.drawNotice(a.currentNotice())
	if a.dialog != nil {
		lines = append(lines, a.dialog.Footer(a.width)...)
	}
	if len(lines) == 0 {
		v := a.tab.view()
		lines = []string{a.theme.Hints(a.width, v.TagKeys(), v.Keys(), a.keys())}
	}
	return lines
}

// currentNotice is the last notice, or else what is lastingly the matter.
func (a *app) currentNotice() action.Notice {
	switch {
	case a.notice.Text != "":
		return a.notice
	case a.tab.Trouble != nil:
		return action.Notice{Level: action.Failure, Text: a.tab.Trouble.Error()}
	case a.stopWaiting != nil:
		return action.Notice{Level: action.Info, Text: "Waiting until Claude is idle. Esc cancels."}
	}
	return action.Notice{}
}

func (a *app) drawNotice(notice action.Notice) []string {
	const mostLines = 4
	ink := render.Plain
	text := notice.Text
	switch notice.Level {
	case action.Warning:
		ink = render.Yellow
	case action.Failure:
		ink = render.Yellow
		text = a.theme.UnlessBare(plain.Line(text), "That failed. Leave bare mode (B) to see why.")
	}
	lines := a.theme.Paragraph(ink, text, a.width)
	return render.FirstLines(lines, mostLines, a.width)
}
