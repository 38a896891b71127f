package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// keep is the Keep List: what comes back after a compaction.
type keep struct {
	pane
	pins     []tags.Tag
	delivery compactgen.Delivery
	handoff  session.Handoff
	hooked   bool
}

func newKeep(t *tab) *keep {
	k := &keep{}
	k.init(t, func(i int) *transcript.Row { return t.RowOf(k.pins[i]) })
	return k
}

func (k *keep) settle() tea.Cmd {
	if k.outdated() {
		k.pins = k.t.Pins()
		k.delivery = compactgen.KeepList(k.pins)
		k.resize(len(k.pins))
		var err error
		k.hooked = k.a.HooksActive(k.t.project)
		k.handoff, err = k.t.Handoff()
		k.a.failed(err)
	}
	return k.pane.settle()
}

// refresh notices a snapshot or an install from outside.
func (k *keep) refresh() tea.Cmd {
	handoff, _ := k.t.Handoff() // settle reports a broken file
	if k.hooked == k.a.HooksActive(k.t.project) && handoff.FileName() == k.handoff.FileName() {
		return nil
	}
	return func() tea.Msg { return step(just(k.t.changed)) }
}

func (k *keep) keys() []binding {
	return append([]binding{
		{on("w"), "w", "preview the exact text that the model will get", "preview", just(k.preview)},
		{on("+"), "+", "add a pin in your own words", "add", just(k.askText)},
		{on("K", "shift+up"), "K J", "move the pin up, down", "move", just(func() { k.move(-1) })},
		{on("J", "shift+down"), "", "", "", just(func() { k.move(1) })},
		{show: "m", hint: "note"}, {show: "e", hint: "excerpt"}, {show: "Space", hint: "unpin"},
	}, slices.DeleteFunc(k.pane.keys(), func(b binding) bool { return b.show == "J K" })...)
}

func (k *keep) tagKeys() []binding { return withoutHints(k.pane.tagKeys()) }

func (k *keep) move(direction int) {
	if row := k.row(); row != nil && !k.a.failed(k.t.MovePin(row.ID, direction)) {
		k.by(direction)
		k.t.changed()
	}
}

func (k *keep) askText() {
	k.a.ask("Pin: ", "", func(text string) step {
		return just(func() {
			if _, err := k.t.PinText(text); !k.a.failed(err) {
				k.cursor = len(k.pins)
				k.t.changed()
				k.checkBudget()
			}
		})
	})
}

func (k *keep) preview() {
	text := k.delivery.Text
	if k.handoff.Snapshot != nil {
		text += "\n\n\n" + k.handoff.Restore(k.a.now(), !k.handoff.Fresh, compactgen.Budget)
	}
	text = cmp.Or(strings.TrimSpace(text), "Nothing: there are no pins, and no snapshot.")
	k.a.read("What the model gets after a compaction", func(int) *render.Document {
		return render.TextDocument(k.a.unlessBare(text, hiddenText))
	})
}

func (k *keep) draw(width, height int) []string {
	return k.split(width, height, listing{
		title: k.a.In(render.Bold, "Keep List") + k.a.In(render.Faint, " · "+plain.Count(k.count, "pin")),
		intro: k.intro,
		empty: "Nothing is pinned. Press p on a turn, or + here for a pin in your own words.",
		item:  k.item,
	})
}

func (k *keep) intro(width int) []string {
	a := k.a
	used := float64(k.delivery.Needs) / compactgen.Budget
	text := fmt.Sprintf(" %d of %d characters", k.delivery.Needs, compactgen.Budget)
	lines := []string{" " + a.Bar(fillInk(used*0.9), used, min(24, width-len(text)-2)) + text}
	if !k.hooked {
		lines = append(lines, a.wrapped(render.Yellow, "Hooks are not installed: run `clamp install`.", width)...)
	}
	if h := k.handoff; h.Snapshot != nil {
		about := cmp.Or(h.Line(snapshot.NextAction), h.Line(snapshot.Goal))
		if !h.Fresh {
			about = cmp.Or(h.Line(snapshot.Goal), "restored already")
		}
		lines = append(lines, " "+a.In(render.Cyan, "Snapshot, "+plain.Age(a.now().Sub(h.Saved)))+a.unlessBare(": "+about, ""))
	}
	return lines
}

func (k *keep) item(i, width int) []string {
	fit, word := k.delivery.Fits[i], ""
	if fit != compactgen.Whole {
		word = k.a.In(render.Red, string(fit))
	}
	lines := []string{k.line(i, width, word)}
	if slices.IndexFunc(k.delivery.Fits, func(f compactgen.Fit) bool { return f != compactgen.Whole }) == i {
		return append([]string{" " + k.a.Rule(k.a.In(render.Red, "cut line: the budget ends here"), width-2)}, lines...)
	}
	return lines
}
