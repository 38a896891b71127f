package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

func (a *app) header() (lines []string) {
	if a.Guide != nil {
		lines = render.Height(a.wrapped(render.Magenta, a.narration, a.width), min(3, (roomy+a.width-1)/a.width))
	}
	if len(a.tabs) > 1 {
		lines = append(lines, a.tabBar())
	}
	views := a.viewBar()
	if a.width >= roomy {
		return append(lines, render.Spread(a.title(a.width-render.Width(views)-1), views+" ", a.width), a.gauge())
	}
	return append(lines, a.title(a.width-1), a.gauge(), views)
}

func (a *app) viewBar() string {
	const allNames, airy = 48, 60
	var names []string
	for i, name := range viewNames {
		switch number := strconv.Itoa(i + 1); {
		case viewID(i) == a.tab.current:
			names = append(names, a.In(render.Selected, "["+number+" "+name+"]"))
		case a.width >= allNames:
			names = append(names, a.In(render.Faint, number)+" "+name)
		default:
			names = append(names, a.In(render.Faint, number))
		}
	}
	if a.width >= airy {
		return " " + strings.Join(names, "  ")
	}
	return " " + strings.Join(names, " ")
}

// clickHeader turns to the view whose name is under a click.
func (a *app) clickHeader(x, y int) {
	line := ansi.Strip(a.header()[max(0, y)])
	if !strings.Contains(line, ansi.Strip(a.viewBar())) {
		return
	}
	for i, name := range viewNames {
		label := strconv.Itoa(i+1) + " " + name
		if at := strings.LastIndex(line, label); at >= 0 && x >= render.Width(line[:at]) && x < render.Width(line[:at])+len(label) {
			a.tab.turnTo(viewID(i))
		}
	}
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
	const longestBar = 48
	shortestBar := a.width / 6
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

// tabName is the project's, unless another tab has that too.
func (a *app) tabName(t *tab) string {
	name := a.projectName(t)
	if slices.ContainsFunc(a.tabs, func(other *tab) bool { return other != t && a.projectName(other) == name }) {
		return cmp.Or(t.Index.Title(), plain.Line(t.ID))
	}
	return name
}

func (a *app) tabBar() string {
	const nameWidth = 14
	var cells []string
	for _, t := range a.tabs {
		fill := "-"
		if t.Index.Context > 0 {
			fill = strconv.Itoa(t.Limit.Percent(t.Index.Context)) + "%"
		}
		name := render.Cut(a.tabName(t), nameWidth)
		if t == a.tab {
			cells = append(cells, a.In(render.Selected, "["+name+" "+fill+"]"))
		} else {
			cells = append(cells, " "+a.In(render.Faint, name)+" "+a.In(fillInk(t.Limit.Fill(t.Index.Context)), fill)+" ")
		}
	}
	first, current := 0, slices.Index(a.tabs, a.tab)
	for first < current && render.Width(strings.Join(cells[first:current+1], ""))+3 > a.width {
		first++
	}
	return render.Cut(cmp.Or(render.Repeat("…", min(first, 1)), " ")+strings.Join(cells[first:], ""), a.width-1)
}
