package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

const (
	narrowest = 30
	lowest    = 10
	sideBy    = 90  // from this width the detail stands beside the list
	roomy     = 120 // and from this one the header takes a line less
)

// notice is a message that stays until the next key.
type notice struct {
	text string
	ink  render.Ink
}

func (a *app) say(text string) { a.notice = notice{text, render.Cyan} }

func (a *app) warn(text string) { a.notice = notice{text, render.Yellow} }

// failed shows an error, if there is one.
func (a *app) failed(err error) bool {
	if err != nil {
		a.notice = notice{a.unlessBare(plain.Line(err.Error()), "That failed. Leave bare mode (B) and try again to see why."), render.Red}
	}
	return err != nil
}

// unlessBare is the gate for all text of the user's: bare mode shows the stand-in.
func (a *app) unlessBare(text, standIn string) string {
	if a.bare {
		return standIn
	}
	return text
}

// wrapped is a paragraph in one ink, with a margin.
func (a *app) wrapped(ink render.Ink, text string, width int) []string {
	lines := render.Wrap(text, width-2)
	for i, line := range lines {
		lines[i] = " " + a.In(ink, line)
	}
	return lines
}

func (a *app) draw() []string {
	if a.width < narrowest || a.height < lowest {
		return render.Wrap(fmt.Sprintf("clamp needs %d columns and %d rows.", narrowest, lowest), a.width)
	}
	if a.picker != nil {
		return a.picker.draw()
	}
	header, footer := a.header(), a.footer()
	height := max(1, a.height-len(header)-len(footer))
	var body []string
	if full, ok := a.dialog.(page); ok {
		body = full.body(a.width, height)
	} else {
		body = a.tab.view().draw(a.width, height)
	}
	return slices.Concat(header, render.Height(body, height), footer)
}

func (a *app) header() (lines []string) {
	if a.Guide != nil {
		lines = render.Height(a.wrapped(render.Magenta, a.narration, a.width), min(3, (roomy+a.width-1)/a.width))
	}
	if len(a.tabs) > 1 {
		lines = append(lines, a.tabBar())
	}
	var views strings.Builder
	for i, name := range viewNames {
		if viewID(i) == a.tab.current {
			views.WriteString(a.In(render.Selected, "["+strconv.Itoa(i+1)+" "+name+"]"))
		} else if a.width >= 50 {
			views.WriteString(" " + a.In(render.Faint, strconv.Itoa(i+1)) + " " + name + render.Repeat(" ", min(1, a.width/60)))
		}
	}
	if a.width >= roomy {
		return append(lines, render.Spread(a.title(a.width-render.Width(views.String())-1), views.String(), a.width), a.gauge())
	}
	return append(lines, a.title(a.width), a.gauge(), views.String())
}

func (a *app) projectName(t *tab) string {
	return a.unlessBare(plain.Line(filepath.Base(cmp.Or(t.project, "session"))), "session "+strconv.Itoa(slices.Index(a.tabs, t)+1))
}

func (a *app) title(width int) string {
	t := a.tab
	var facts []string
	if t.restored > 0 {
		facts = append(facts, a.In(render.Green, plain.Count(t.restored, "tag")+" restored"))
	}
	if t.Index.Partial && t.trouble == nil {
		facts = append(facts, a.In(render.Cyan, fmt.Sprintf("loading %d%%", t.progress.Load())))
	}
	if skipped := t.Index.Skipped(); skipped > 0 {
		facts = append(facts, a.In(render.Yellow, plain.Count(skipped, "line")+" skipped"))
	}
	dot := a.In(render.Faint, " · ")
	tail := strings.Join(append([]string{""}, facts...), dot)
	name := " " + a.In(render.Bold, a.projectName(t))
	if title := a.unlessBare(t.Index.Title(), ""); title != "" {
		name += dot + title
	}
	return render.Cut(name, width-render.Width(tail)) + tail
}

func fillInk(fill float64) render.Ink {
	switch {
	case fill >= 0.9:
		return render.Red
	case fill >= 0.7:
		return render.Yellow
	}
	return render.Green
}

func (a *app) gauge() string {
	const shortestBar, longestBar = 8, 48
	context, limit := a.tab.Index.Context, a.tab.Limit
	sizes := fmt.Sprintf("%d%% · %s of %s", limit.Percent(context), plain.Tokens(context), plain.Tokens(limit.Goal()))
	texts := []string{sizes + " until " + limit.GoalName() + a.promptsLeft(" · "), sizes + " until " + limit.GoalName(), sizes}
	switch {
	case context == 0:
		texts = []string{"size unknown until the next reply"}
	case limit.Source == client.Assumed:
		texts[2] += " (assumed)"
	}
	text := texts[len(texts)-1]
	if i := slices.IndexFunc(texts, func(t string) bool { return render.Width(t)+shortestBar+3 <= a.width }); i >= 0 {
		text = texts[i]
	}
	fill := limit.Fill(context)
	return " " + a.Bar(fillInk(fill), fill, min(longestBar, a.width-render.Width(text)-3)) + " " + text
}

// promptsLeft is empty when there is too little to go by.
func (a *app) promptsLeft(prefix string) string {
	t := a.tab
	if t.perPrompt == 0 || t.Index.Context == 0 {
		return ""
	}
	switch left := (t.Limit.Goal() - t.Index.Context) / t.perPrompt; {
	case left < 1:
		return prefix + "under 1 prompt left"
	case left > 99:
		return prefix + "over 99 prompts left"
	default:
		return prefix + "about " + plain.Count(left, "prompt") + " left"
	}
}

func (a *app) tabBar() string {
	const nameWidth = 14
	var cells []string
	for _, t := range a.tabs {
		fill := "-"
		if t.Index.Context > 0 {
			fill = strconv.Itoa(t.Limit.Percent(t.Index.Context)) + "%"
		}
		name := render.Cut(a.projectName(t), nameWidth)
		if t == a.tab {
			cells = append(cells, a.In(render.Selected, "["+name+" "+fill+"]"))
		} else {
			cells = append(cells, " "+a.In(render.Faint, name)+" "+a.In(fillInk(t.Limit.Fill(t.Index.Context)), fill)+" ")
		}
	}
	first, current := 0, slices.Index(a.tabs, a.tab)
	for first < current && render.Width(strings.Join(cells[first:current+1], ""))+2 > a.width {
		first++
	}
	return render.Repeat("…", min(first, 1)) + strings.Join(cells[first:], "")
}

func (a *app) footer() []string {
	t, totals := a.tab, a.tab.Totals()
	total := "?"
	if t.Index.Context > 0 {
		total = plain.Tokens(t.Index.Context)
	}
	parts := []string{
		"total " + total,
		a.In(render.Green, "pinned") + " " + plain.Tokens(totals.Pinned),
		a.In(render.Yellow, "focus") + " " + plain.Tokens(totals.Focus),
		a.In(render.Red, "dropping") + " " + plain.Tokens(totals.Dropping),
	}
	sums := " " + strings.Join(parts, a.In(render.Faint, " · "))
	if render.Width(sums) > a.width {
		sums = " " + strings.Join(parts, " ")
	}
	const mostLines = 4
	var lines []string
	switch {
	case a.notice.text != "":
		lines = a.wrapped(a.notice.ink, a.notice.text, a.width)
	case t.trouble != nil:
		lines = a.wrapped(render.Red, a.unlessBare(plain.Line(t.trouble.Error()), "The transcript cannot be read."), a.width)
	case a.stopWaiting != nil:
		lines = a.wrapped(render.Cyan, "Waiting until Claude is idle. Esc cancels.", a.width)
	}
	lines = lines[:min(len(lines), mostLines)]
	if a.dialog != nil {
		lines = append(lines, a.dialog.footer(a.width)...)
	}
	if len(lines) == 0 {
		lines = []string{a.hints(a.width, t.view().tagKeys(), t.view().keys(), a.keys())}
	}
	return append([]string{sums}, lines...)
}

// hints lists the main keys. Where they do not all fit, the last two stay.
func (a *app) hints(width int, groups ...[]binding) string {
	var hints []string
	for _, b := range slices.Concat(groups...) {
		if b.hint != "" {
			hints = append(hints, a.In(render.Bold, b.show)+" "+a.In(render.Faint, b.hint))
		}
	}
	for len(hints) > 2 && render.Width(strings.Join(hints, "  ")) >= width {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	return " " + strings.Join(hints, "  ")
}
