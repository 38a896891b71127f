package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// keep is the Keep List: what comes back after a compaction.
type keep struct {
	rowView
	pins     []tags.Tag
	delivery compactgen.Delivery
	handoff  session.Handoff
	hooked   bool
}

func newKeep(env Env) View {
	k := &keep{}
	k.init(env, func(i int) *transcript.Row { return k.Session.RowOf(k.pins[i]) })
	return k
}

func (k *keep) Sync(bool) action.Action {
	var err error
	if k.seen.AnyChange(k.Session) {
		k.pins = k.Session.Pins()
		k.delivery = compactgen.KeepList(k.pins)
		k.Resize(len(k.pins))
		k.hooked = k.hooksActive(k.Session.Folder)
		k.handoff, err = k.Session.Handoff()
	}
	return action.Batch{action.Fail(err), k.SyncDetail()}
}

// Poll notices a snapshot or an install from outside.
func (k *keep) Poll() action.Action {
	handoff, _ := k.Session.Handoff() // Sync reports a broken file
	if k.hooked != k.hooksActive(k.Session.Folder) || handoff.FileName() != k.handoff.FileName() {
		k.Session.Changed()
	}
	return nil
}

func (k *keep) Keys() widget.KeyMap {
	return append(widget.KeyMap{
		{Keys: "w", Label: "w", Help: "preview the exact text that the model will get", Hint: "preview", Do: k.preview},
		{Keys: "+", Label: "+", Help: "add a pin in your own words", Hint: "add", Do: k.askText},
		{Keys: "K shift+up", Label: "K J", Help: "move the pin up, down", Hint: "move", Do: func() action.Action { return k.move(-1) }},
		{Keys: "J shift+down", Do: func() action.Action { return k.move(1) }},
		{Label: "m", Hint: "note"},
		{Label: "e", Hint: "excerpt"},
		{Label: "Space", Hint: "unpin"},
	}, k.ListKeys()...)
}

func (k *keep) TagKeys() widget.KeyMap { return k.rowView.TagKeys().WithoutHints() }

func (k *keep) move(direction int) action.Action {
	row := k.Row()
	if row == nil {
		return nil
	}
	if err := k.Session.MovePin(row.ID, direction); err != nil {
		return action.Fail(err)
	}
	k.MoveBy(direction)
	k.Session.Changed()
	return nil
}

func (k *keep) askText() action.Action {
	return dialog.Ask(k.Theme, "Pin: ", "", func(text string) (action.Action, error) {
		if _, err := k.Session.PinText(text); err != nil {
			return nil, err
		}
		k.Cursor = len(k.pins) // where Sync will put the new pin
		k.Session.Changed()
		return k.budgetWarning(), nil
	})
}

func (k *keep) preview() action.Action {
	text := k.delivery.Text
	if k.handoff.Snapshot != nil {
		text += "\n\n\n" + k.handoff.Restore(k.now(), !k.handoff.Fresh, compactgen.Budget)
	}
	text = cmp.Or(strings.TrimSpace(text), "Nothing: there are no pins, and no snapshot.")
	return dialog.ReadText(k.Theme, "What the model gets after a compaction", text)
}

func (k *keep) Draw(width, height int) []string {
	return k.DrawSplit(width, height, widget.Listing{
		Title: k.Theme.Title("Keep List", " · "+plain.Count(k.Count, "pin")),
		Intro: k.intro,
		Empty: "Nothing is pinned. Press p on a turn, or + here for a pin in your own words.",
		Item:  k.item,
	})
}

func (k *keep) intro(width int) []string {
	const longestBar = 24
	theme := k.Theme
	used := float64(k.delivery.Needs) / compactgen.Budget
	text := fmt.Sprintf(" %d of %d characters", k.delivery.Needs, compactgen.Budget)
	lines := []string{" " + theme.Bar(widget.FillInk(used*0.9), used, min(longestBar, width-len(text)-2)) + text}
	if !k.hooked {
		lines = append(lines, theme.Paragraph(render.Yellow, "Hooks are not installed: run `clamp install`.", width)...)
	}
	if h := k.handoff; h.Snapshot != nil {
		about := cmp.Or(h.Line(snapshot.NextAction), h.Line(snapshot.Goal))
		if !h.Fresh {
			about = cmp.Or(h.Line(snapshot.Goal), "restored already")
		}
		lines = append(lines, " "+theme.In(render.Cyan, "Snapshot, "+plain.Age(k.now().Sub(h.Saved)))+theme.UnlessBare(": "+about, ""))
	}
	return lines
}

func (k *keep) item(i, width int) (lines []string) {
	firstCut := slices.IndexFunc(k.delivery.Fits, func(fit compactgen.Fit) bool { return fit != compactgen.Whole })
	if i == firstCut {
		lines = append(lines, " "+k.Theme.Rule(k.Theme.In(render.Red, "cut line: the budget ends here"), width-2))
	}
	word := ""
	if fit := k.delivery.Fits[i]; fit != compactgen.Whole {
		word = k.Theme.In(render.Red, string(fit))
	}
	return append(lines, k.Line(i, width, word))
}
