package home

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/project"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// packPage shows what fills the contexts of the whole project.
type packPage struct {
	home     *Home
	weights  project.Weights
	weighed  []transcript.File // as they were then
	cancel   context.CancelFunc
	percent  atomic.Int32
	due      bool // the user has just turned to the page
	showsAll bool // and not only the heaviest of each group
}

// loadGroup is one kind of load, with the words for it.
type loadGroup struct {
	title  string
	use    string // what it is called when the load comes once
	advice string
	loads  []project.Load
	fit    func(name string, width int) string
}

func (p *packPage) groups() []*loadGroup {
	return []*loadGroup{
		{
			title: "Files read most", use: "read", loads: p.weights.Files, fit: widget.FitPath,
			advice: "A file that is read again and again costs less if it is split, or if CLAUDE.md says what Claude looks for in it.",
		},
		{
			title: "Noisiest commands", use: "run", loads: p.weights.Commands, fit: render.Fit,
			advice: "A noisy command costs less with a quieter form, named in CLAUDE.md.",
		},
		{
			title: "Fixed overhead, in each context", loads: p.weights.Overhead, fit: render.Fit,
			advice: "No compaction frees this. To make it smaller, shorten CLAUDE.md, or switch off MCP servers and skills that you do not use.\n" +
				`"Not recorded" is what no row accounts for: older clients record neither the system prompt, nor the tools, nor CLAUDE.md.`,
		},
	}
}

func (p *packPage) name() string { return "Pack" }

func (p *packPage) prompt() string { return "Type to filter" }

func (p *packPage) progress() string {
	if p.cancel == nil {
		return ""
	}
	return fmt.Sprintf("weighing %d%%", p.percent.Load())
}

// sync weighs the project when the user turns to the page, unless no file has changed since last time.
func (p *packPage) sync() action.Action {
	if !p.due || p.cancel != nil {
		return nil
	}
	p.due = false
	files := p.home.catalog.files()
	if slices.Equal(files, p.weighed) {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	p.percent.Store(0)
	return action.Background(func() action.Func {
		weights := project.Weigh(ctx, files, func(share float64) { p.percent.Store(int32(100 * share)) })
		return action.Just(func() {
			if ctx.Err() == nil {
				p.stop()
				p.weights = weights
				p.weighed = files
				p.home.relist()
			}
		})
	})
}

func (p *packPage) stop() {
	if p.cancel != nil {
		p.cancel()
		p.cancel = nil
	}
}

func (p *packPage) items(words []string) (items []item) {
	groups := p.groups()
	perGroup := max(2, (p.home.listRoom()+1)/len(groups)-1) // so that every group is in sight
	for _, group := range groups {
		listed := 0
		for i := range group.loads {
			load := &group.loads[i]
			if len(words) == 0 && !p.showsAll && listed == perGroup {
				break
			}
			if hasAll(transcript.Fold(load.Name), words) {
				items = append(items, loadItem{home: p.home, group: group, Load: load})
				listed++
			}
		}
	}
	return items
}

func (p *packPage) allKey() widget.Binding {
	key := widget.Binding{Keys: "ctrl+o", Label: "Ctrl-O", Hint: "list all", Do: action.Just(func() {
		p.showsAll = !p.showsAll
		p.home.relist()
	})}
	if p.showsAll {
		key.Hint = "only the heaviest"
	}
	return key
}

func (p *packPage) whyEmpty() string {
	switch {
	case p.cancel != nil:
		return "Reading every session, to find what fills this project's contexts…"
	case len(p.home.words) > 0:
		return "No file or command has those words."
	}
	return "No session of this project has read a file or run a command."
}

// loadItem is a file, a command or a part of the overhead.
type loadItem struct {
	home  *Home
	group *loadGroup
	*project.Load
}

func (l loadItem) key() string { return l.group.title + l.Name }

func (l loadItem) heading() string { return l.group.title }

func (l loadItem) isOverhead() bool { return l.group.use == "" }

func (l loadItem) shownName() string {
	if l.isOverhead() {
		return l.Name
	}
	return l.home.Theme.UnlessBare(l.Name, "…")
}

// bar draws a size against the largest of its kind.
func (h *Home) bar(tokens, largest, width int) string {
	cells := max(1, tokens*width/max(1, largest))
	return h.Theme.In(render.Blue, render.Fit(render.Repeat("▬", cells), width))
}

const sizeWidth = 6

func (l loadItem) line(width int, at position) string {
	const (
		usesWidth        = 6
		sessionsWidth    = 13
		barWidth         = 10
		widthForSessions = 50
		widthForBar      = 70
	)
	h := l.home
	counts := ""
	if !l.isOverhead() {
		counts = fmt.Sprint(l.Count, "×")
	}
	counts = render.Right(counts, usesWidth)
	if width >= widthForSessions {
		counts += render.Right(plain.Count(len(l.Shares), "session"), sessionsWidth)
	}
	right := h.Theme.In(render.Faint, counts) + render.Right(plain.Tokens(l.Tokens), sizeWidth)
	if width >= widthForBar {
		right += " " + h.bar(l.Tokens, l.group.loads[0].Tokens, barWidth)
	}
	room := width - render.Width(right)
	return h.name(l.group.fit(l.shownName(), room), room, at) + right
}

func (l loadItem) prepare() action.Action { return nil }

func (l loadItem) preview(view viewport) widget.Panel {
	const mostSessions = 100
	h := l.home
	lines := h.Theme.Paragraph(render.Plain, l.describe(), view.width)
	if l.Example != "" && l.Example != l.Name {
		lines = append(lines, h.labelled(render.Faint, "Largest", h.wrapped(l.Example, view.textWidth(), max(1, view.height/8)))...)
	}
	lines = append(lines, h.section("By session", view.width))
	for _, share := range l.Shares[:min(len(l.Shares), mostSessions)] {
		lines = append(lines, l.drawShare(share, view.width))
	}
	lines = append(lines, "")
	lines = append(lines, h.Theme.Paragraph(render.Faint, l.group.advice, view.width)...)
	return widget.Panel{Title: l.shownName(), Lines: lines}
}

func (l loadItem) describe() string {
	sessions := plain.Count(len(l.Shares), "session")
	if l.isOverhead() {
		return fmt.Sprintf("%s tokens in each context, on average over %s.", plain.Tokens(l.Tokens), sessions)
	}
	return fmt.Sprintf("%s tokens, from %s in %s. That is %s of the %s that the project's work has put in its contexts.",
		plain.Tokens(l.Tokens), plain.Count(l.Count, l.group.use), sessions, l.shareOfWork(), plain.Tokens(l.home.pack.weights.Work))
}

func (l loadItem) shareOfWork() string {
	work := max(1, l.home.pack.weights.Work)
	percent := (100*l.Tokens + work/2) / work
	if percent == 0 {
		return "under 1%"
	}
	return fmt.Sprint(percent, "%")
}

func (l loadItem) drawShare(share project.Share, width int) string {
	h := l.home
	count := ""
	if !l.isOverhead() {
		count = render.Right(fmt.Sprint(share.Count, "×"), sizeWidth)
	}
	right := h.Theme.In(render.Faint, count) + render.Right(plain.Tokens(share.Tokens), sizeWidth) +
		" " + h.bar(share.Tokens, l.Shares[0].Tokens, width/8) + " "
	return render.Spread(" "+h.titleOf(share.Session), right, width)
}

func (l loadItem) keys() widget.KeyMap {
	heaviest := l.Shares[0]
	open := Chosen{Path: heaviest.Session.Path, RowID: heaviest.RowID, Detour: true}
	return widget.KeyMap{{Keys: "enter", Label: "Enter", Hint: "open its largest", Do: action.Return(open)}}
}
