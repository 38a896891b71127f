package view

import (
	"fmt"
	"slices"
	"time"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/live"
	"clamp/tui/internal/widget"
)

// rowView is a list of rows that can be tagged. A view that embeds it need only add Sync and Draw.
type rowView struct {
	widget.Rows
	now         func() time.Time
	hooksActive func(project string) bool
	seen        live.Seen
}

func (v *rowView) init(env Env, rowAt func(item int) *transcript.Row) {
	v.Theme = env.Theme
	v.Session = env.Session
	v.RowAt = rowAt
	v.now = env.Now
	v.hooksActive = env.HooksActive
}

// env is what the view was made with, to make another.
func (v *rowView) env() Env {
	return Env{Theme: v.Theme, Session: v.Session, Now: v.now, HooksActive: v.hooksActive}
}

func (v *rowView) TagKeys() widget.KeyMap {
	tag := func(kind tags.Kind) action.Func {
		return v.onSelection(func(rows []*transcript.Row) action.Action { return v.tag(kind, rows) })
	}
	keys := widget.KeyMap{
		{Keys: "p", Label: "p", Hint: "pin", Do: tag(tags.Pin)},
		{Keys: "d", Label: "d", Hint: "drop", Do: tag(tags.Drop)},
		{Keys: "a", Do: tag(tags.Arch)},
		{Keys: "b", Do: tag(tags.Bug)},
		{Keys: "t", Do: tag(tags.Task)},
		{Keys: "c", Do: tag(tags.API)},
		{Keys: "space", Label: "Space", Help: "clear the tag", Do: tag(tags.None)},
		{Keys: "v", Label: "v", Help: "start or end a range", Do: action.Just(v.ToggleRange)},
		{Keys: "m", Label: "m", Help: "write a note on the tag", Do: v.onSelection(v.askNote)},
		{Keys: "e", Label: "e", Help: "choose the lines to keep: an excerpt", Do: v.onSelection(v.askExcerpt)},
		{Keys: "r", Label: "r", Help: "repack with the next prompt, or take that back", Do: v.onSelection(v.repack)},
	}
	if v.Foreign != nil {
		return keys.WithoutHints()
	}
	return keys
}

// onSelection makes a key act on the selected rows, and end the range.
func (v *rowView) onSelection(act func([]*transcript.Row) action.Action) action.Func {
	return func() action.Action {
		if v.Foreign != nil {
			return action.Warn("A subagent's rows are not in this session's context. Pin its report instead.")
		}
		rows := v.Selection()
		if len(rows) == 0 {
			return nil
		}
		v.EndRange()
		return act(rows)
	}
}

// mark stores an edit. Its action warns at once if the pins no longer fit.
func (v *rowView) mark(edit session.Edit, rows ...*transcript.Row) (action.Action, error) {
	if err := v.Session.Mark(edit, rows...); err != nil {
		return nil, err
	}
	v.Session.Changed()
	if edit.Kind != tags.Pin {
		return nil, nil
	}
	return v.budgetWarning(), nil
}

// budgetWarning is nil while the pins fit.
func (v *rowView) budgetWarning() action.Action {
	warning := session.BudgetWarning(v.Session.Pins())
	if warning == "" {
		return nil
	}
	return action.Warn(fmt.Sprintf("%s e keeps an excerpt; %s shows the list.", warning, Keep.Key()))
}

func (v *rowView) tag(kind tags.Kind, rows []*transcript.Row) action.Action {
	selected := len(rows)
	if kind == tags.Drop && selected > 1 {
		// A sweep over a dead end must not take with it what the user chose to keep.
		rows = slices.DeleteFunc(rows, func(row *transcript.Row) bool {
			old := v.Session.Tag(row.ID).Kind
			return old != tags.None && old != tags.Drop
		})
	}
	warning, err := v.mark(session.Edit{Kind: kind}, rows...)
	switch {
	case err != nil:
		return action.Fail(err)
	case warning != nil:
		return warning
	case len(rows) < selected:
		v.moveOntoDropped(rows, selected)
		return action.Say(fmt.Sprintf("DROP on %s. %s kept another tag.", plain.Count(len(rows), "row"), plain.Count(selected-len(rows), "row")))
	case selected > 1 && kind != tags.None:
		return action.Say(kind.Word() + " on " + plain.Count(selected, "row") + ".")
	case kind == tags.Drop && rows[0].State != transcript.Live:
		return action.Say("That row has already left the context.")
	}
	return nil
}

// moveOntoDropped moves the cursor off a spared row to the last of the dropped,
// which is within reach, so that a lesson written next goes on a DROP.
func (v *rowView) moveOntoDropped(dropped []*transcript.Row, reach int) {
	if len(dropped) == 0 || slices.Contains(dropped, v.Row()) {
		return
	}
	for i := max(0, v.Cursor-reach); i < min(v.Count, v.Cursor+reach); i++ {
		if v.RowAt(i).ID == dropped[len(dropped)-1].ID {
			v.MoveTo(i)
			return
		}
	}
}

// askNote puts a note on the tag under the cursor, or on a new pin.
func (v *rowView) askNote([]*transcript.Row) action.Action {
	row := v.Row()
	tag := v.Session.Tag(row.ID)
	label := "Note: "
	switch tag.Kind {
	case tags.Drop:
		label = "Lesson: "
	case tags.None:
		tag.Kind = tags.Pin
		label = "Pin, with a note: "
	}
	return dialog.Ask(v.Theme, label, plain.Line(tag.Note), func(note string) (action.Action, error) {
		return v.mark(session.Edit{Kind: tag.Kind, Note: &note}, row)
	})
}

func (v *rowView) askExcerpt([]*transcript.Row) action.Action {
	row := v.Row()
	doc := v.Detail.Doc
	switch {
	case v.Theme.Bare:
		return action.Warn("Leave bare mode (B) to choose lines.")
	case doc == nil:
		return action.Warn("The row's text has not been read yet.")
	}
	kind := v.Session.Tag(row.ID).Kind
	if kind == tags.None {
		kind = tags.Pin
	}
	return dialog.ChooseLines(v.Theme, doc, doc.LineAt(v.Detail.Top), func(text string) (action.Action, error) {
		return v.mark(session.Edit{Kind: kind, Excerpt: &text}, row)
	})
}

func (v *rowView) repack(rows []*transcript.Row) action.Action {
	s := v.Session
	change := s.Unqueue
	if slices.ContainsFunc(rows, func(row *transcript.Row) bool { return !s.Queued(row.ID) }) {
		change = s.Repack
	}
	if err := change(rows...); err != nil {
		return action.Fail(err)
	}
	s.Changed()
	if len(s.Queue) > 0 && !v.hooksActive(s.Folder) {
		return action.Warn("Queued, but the hooks are not installed: run `clamp install`.")
	}
	return action.Say(s.DescribeQueue())
}
