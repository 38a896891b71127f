package tui

import (
	"fmt"
	"slices"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

func (p *pane) tagKeys() []binding {
	tagKey := func(key string, kind tags.Kind, help, hint string) binding {
		return binding{on(key), key, help, hint, p.withRows(func(rows []*transcript.Row) { p.tag(kind, rows) })}
	}
	clearKey := tagKey(" ", tags.None, "clear the tag", "")
	clearKey.show = "Space"
	keys := []binding{
		tagKey("p", tags.Pin, "PIN", "pin"), tagKey("d", tags.Drop, "DROP", "drop"),
		tagKey("a", tags.Arch, "ARCH", ""), tagKey("b", tags.Bug, "BUG", ""), tagKey("t", tags.Task, "TASK", ""), tagKey("c", tags.API, "API", ""),
		clearKey,
		{on("v"), "v", "start or end a range", "", just(func() { p.anchor = toggled(p.anchor, p.cursor) })},
		{on("m"), "m", "write a note on the tag", "", p.withRows(p.askNote)},
		{on("e"), "e", "choose the lines to keep: an excerpt", "", p.withRows(p.askExcerpt)},
		{on("r"), "r", "repack with the next prompt, or take that back", "", p.withRows(p.repack)},
	}
	if p.index != nil {
		return withoutHints(keys) // a subagent's rows take no tags
	}
	return keys
}

// withRows makes an action on the selection, which it then lets go of.
func (p *pane) withRows(action func([]*transcript.Row)) step {
	return just(func() {
		switch rows := p.selection(); {
		case p.index != nil:
			p.a.warn("A subagent's rows are not in this session's context. Pin its report instead.")
		case len(rows) > 0:
			p.anchor = noRange
			action(rows)
		}
	})
}

func (p *pane) tag(kind tags.Kind, rows []*transcript.Row) {
	selected := len(rows)
	if kind == tags.Drop && selected > 1 {
		// A sweep over a dead end must not take with it what the user chose to keep.
		rows = slices.DeleteFunc(rows, func(row *transcript.Row) bool {
			old := p.t.Tag(row.ID).Kind
			return old != tags.None && old != tags.Drop
		})
	}
	if !p.mark(session.Edit{Kind: kind}, rows...) || p.a.notice.text != "" {
		return
	}
	switch {
	case len(rows) < selected:
		p.stepOnto(rows, selected)
		p.a.say(fmt.Sprintf("DROP on %s. %s kept another tag.", plain.Count(len(rows), "row"), plain.Count(selected-len(rows), "row")))
	case selected > 1 && kind != tags.None:
		p.a.say(kind.Word() + " on " + plain.Count(selected, "row") + ".")
	case kind == tags.Drop && rows[0].State != transcript.Live:
		p.a.say("That row has already left the context.")
	}
}

// stepOnto moves the cursor off a spared row to the last of the dropped, which
// is within reach, so that a lesson written next goes on a DROP.
func (p *pane) stepOnto(dropped []*transcript.Row, reach int) {
	if len(dropped) == 0 || slices.Contains(dropped, p.row()) {
		return
	}
	for i := max(0, p.cursor-reach); i < min(p.count, p.cursor+reach); i++ {
		if p.rowAt(i).ID == dropped[len(dropped)-1].ID {
			p.moveTo(i)
			return
		}
	}
}

// mark stores an edit, and warns at once if the pins no longer fit.
func (p *pane) mark(edit session.Edit, rows ...*transcript.Row) bool {
	if p.a.failed(p.t.Mark(edit, rows...)) {
		return false
	}
	if p.t.changed(); edit.Kind == tags.Pin {
		p.checkBudget()
	}
	return true
}

func (p *pane) checkBudget() {
	if warning := session.BudgetWarning(p.t.Pins()); warning != "" {
		p.a.warn(fmt.Sprintf("%s e keeps an excerpt; %d shows the list.", warning, keepView+1))
	}
}

// askNote puts a note on the tag under the cursor, or on a new pin. Tagging a range leaves the cursor inside it.
func (p *pane) askNote([]*transcript.Row) {
	row := p.row()
	tag, label := p.t.Tag(row.ID), "Note: "
	switch tag.Kind {
	case tags.Drop:
		label = "Lesson: "
	case tags.None:
		tag.Kind, label = tags.Pin, "Pin, with a note: "
	}
	p.a.ask(label, plain.Line(tag.Note), func(note string) step {
		return just(func() { p.mark(session.Edit{Kind: tag.Kind, Note: &note}, row) })
	})
}

func (p *pane) askExcerpt([]*transcript.Row) {
	row := p.row()
	switch {
	case p.a.bare:
		p.a.warn("Leave bare mode (B) to choose lines.")
	case row == nil || p.detail.doc == nil:
		p.a.warn("The row's text has not been read yet.")
	default:
		kind := p.t.Tag(row.ID).Kind
		if kind == tags.None {
			kind = tags.Pin
		}
		p.a.dialog = newExcerpt(p.a, p.detail.doc, p.detail.top, func(text string) {
			p.mark(session.Edit{Kind: kind, Excerpt: &text}, row)
		})
	}
}

func (p *pane) repack(rows []*transcript.Row) {
	change := p.t.Unqueue
	if slices.ContainsFunc(rows, func(row *transcript.Row) bool { return !p.t.Queued(row.ID) }) {
		change = p.t.Repack
	}
	if p.a.failed(change(rows...)) {
		return
	}
	p.t.changed()
	if p.a.say(p.t.DescribeQueue()); len(p.t.Queue) > 0 && !p.a.HooksActive(p.t.project) {
		p.a.warn("Queued, but the hooks are not installed: run `clamp install`.")
	}
}
