package widget

import (
	"cmp"
	"slices"

	"clamp/tui/internal/render"
)

// From this width a preview stands beside its list, and not below it.
const sideBySideWidth = 90

// Area is a rectangle of cells.
type Area struct{ X, Y, Width, Height int }

// Inside is what a frame around the area leaves for its lines.
func (a Area) Inside() Area {
	return Area{X: a.X + 1, Y: a.Y + 1, Width: max(0, a.Width-2), Height: max(0, a.Height-2)}
}

// Panel is what a frame holds.
type Panel struct {
	Title  string // at the left of the upper border
	Status string // faint, at the right of that border. It gives way to the title
	Lines  []string
	Below  []Panel // further sections of the same frame
	Foot   string  // in the frame's lower border
}

// Filler makes a panel for the cells inside its frame.
type Filler func(inside Area) Panel

// Frame draws a panel in exactly width by height cells. Every screen and dialog uses this one style.
func (t *Theme) Frame(width, height int, fill Filler) []string {
	inside := Area{Width: width, Height: height}.Inside()
	return t.Stack(width, fill(inside).withHeight(inside.Height))
}

// Stack draws panels one above the other in one frame. Each takes its lines and
// one for its title, and the lower border takes one more.
func (t *Theme) Stack(width int, panels ...Panel) (lines []string) {
	side := t.In(render.Faint, "│")
	left, right := "╭", "╮"
	foot := ""
	for _, panel := range sectionsOf(panels) {
		foot = cmp.Or(foot, panel.Foot)
		lines = append(lines, t.In(render.Faint, left)+t.border(panel, width-2)+t.In(render.Faint, right))
		for _, line := range panel.Lines {
			lines = append(lines, side+render.Fit(line, width-2)+side)
		}
		left, right = "├", "┤"
	}
	return append(lines, t.In(render.Faint, "╰")+t.Rule(foot, width-2)+t.In(render.Faint, "╯"))
}

func sectionsOf(panels []Panel) (sections []Panel) {
	for _, panel := range panels {
		sections = append(sections, panel)
		sections = append(sections, panel.Below...)
	}
	return sections
}

func (t *Theme) border(panel Panel, width int) string {
	const aroundTitle = 4
	status := " " + panel.Status + " ─"
	room := width - render.Width(status)
	if panel.Status == "" || render.Width(panel.Title)+aroundTitle > room {
		return t.Rule(panel.Title, width)
	}
	return t.Rule(panel.Title, room) + t.In(render.Faint, status)
}

// withHeight cuts or pads the panel's last section. Sections that have no room are left out.
func (p Panel) withHeight(height int) Panel {
	rest := height - len(p.Lines) - 1
	if len(p.Below) == 0 || rest < 1 {
		p.Lines = render.Height(slices.Clip(p.Lines), height)
		p.Below = nil
		return p
	}
	next := p.Below[0]
	next.Below = p.Below[1:]
	p.Below = sectionsOf([]Panel{next.withHeight(rest)})
	return p
}

// Split draws a list beside its preview, or above it on a narrow screen. There a
// short list leaves its spare lines to the preview. The list is filled first.
func (t *Theme) Split(width, height int, list, preview Filler) []string {
	if width >= sideBySideWidth {
		return t.splitAcross(width, height, list, preview)
	}
	const borders = 3
	room := max(0, height-borders)
	above := Area{X: 1, Y: 1, Width: width - 2, Height: (room*3 + 4) / 5}
	upper := list(above)
	above.Height = min(above.Height, max(len(upper.Lines), room/3))
	below := Area{X: 1, Y: above.Height + 2, Width: width - 2, Height: room - above.Height}
	return t.Stack(width, upper.withHeight(above.Height), preview(below).withHeight(below.Height))
}

// ListWidth is how much of a width Split gives to the list's frame.
func ListWidth(width int) int {
	if width < sideBySideWidth {
		return width
	}
	return width * 11 / 20
}

func (t *Theme) splitAcross(width, height int, list, preview Filler) []string {
	leftWidth := ListWidth(width)
	left := t.Frame(leftWidth, height, list)
	right := t.Frame(width-leftWidth, height, func(inside Area) Panel {
		inside.X += leftWidth
		return preview(inside)
	})
	for i := range left {
		left[i] += right[i]
	}
	return left
}
