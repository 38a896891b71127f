package view

import (
	"fmt"
	"slices"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// rowView is a list of rows that can be tagged. A view that embeds it calls init
// when it is made, and adds Sync and Draw. Its Sync ends with ResizeAround and SyncDetail.
type rowView struct {
	widget.Rows
	env   Env // what the view was made with
	seen  live.Seen
	texts textCache
	// selection is the rows that the selected lines show, and those that they hide.
	selection func() (shown, hidden []*transcript.Row)
	// suggestedRow is the row of the cursor's item that a suggestion may be for.
	suggestedRow func() *transcript.Row
}

func (v *rowView) init(env Env, rowAt func(item int) *transcript.Row) {
	v.Theme = env.Theme
	v.Session = env.Session
	v.RowAt = rowAt
	v.selection = func() (shown, hidden []*transcript.Row) { return v.Selection(), nil }
	v.env = env
	v.texts = textCache{}
}

// chart is nil for a subagent's rows, which are not in the context that it would show,
// and while there is too little to draw.
func (v *rowView) chart() widget.Filler {
	const leastPoints = 8
	if v.Foreign != nil || len(v.Session.Index.Trail) < leastPoints {
		return nil
	}
	return func(in widget.Area) widget.Panel { return chartPanel(v.Theme, v.Session, in) }
}

func (v *rowView) TagKeys() widget.KeyMap {
	tag := func(kind tags.Kind) action.Func {
		return v.onSelection(func(rows []*transcript.Row) action.Action { return v.tag(kind, rows) })
	}
	pin := widget.Binding{Keys: "p", Label: "p", Help: "pin: it comes back word for word after every compaction", Hint: "pin", Do: tag(tags.Pin)}
	drop := widget.Binding{Keys: "d", Label: "d", Help: "drop: it goes at the next compaction", Hint: "drop", Do: tag(tags.Drop)}
	sentence := widget.Binding{Keys: "P", Label: "P", Help: "pin one sentence of the row", Spare: true, Do: v.onSelection(v.askSentence)}
	project := widget.Binding{Keys: "W", Label: "W", Help: "pin for the whole project; again for this session only", Spare: true, Do: v.onSelection(v.pinForProject)}
	switch row := v.Row(); {
	case v.Zoomed:
		drop.Hint = ""
	case row == nil, v.Ranging(), v.OnFold():
	case v.Session.Tag(row.ID).Kind == tags.Pin && !v.Session.IsProjectPin(row.ID):
		pin.Hint = ""
		project.Hint = "project"
	case isTalk(row):
		sentence.Hint = "sentence"
	}
	keys := widget.KeyMap{
		pin,
		drop,
		sentence,
		{Keys: ".", Label: ".", Help: "pin the sentence that the search has found", Do: v.onSelection(v.pinMatch)},
		project,
		{Keys: "a", Label: "a b t c", Help: "ask the summary to dwell on it; see Tags, below", Do: tag(tags.Arch)},
		{Keys: "b", Do: tag(tags.Bug)},
		{Keys: "t", Do: tag(tags.Task)},
		{Keys: "c", Do: tag(tags.API)},
		{Keys: "space", Label: "Space", Help: "clear the tag", Do: tag(tags.None)},
		{Keys: "v", Label: "v", Help: "start or end a range", Do: action.Just(v.ToggleRange)},
		{Keys: "m", Label: "m", Help: "write a note on the tag", Do: v.onSelection(v.askNote)},
		{Keys: "e", Label: "e", Help: "choose the lines to keep: an excerpt", Do: v.onSelection(v.askExcerpt)},
		{Keys: "r", Label: "r", Help: "send back: " + v.Session.Client.Agent + " gets the row again with your next prompt; again to cancel", Do: v.onSelection(v.sendBack)},
	}
	if v.Foreign != nil || v.Count == 0 {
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
		if v.Count == 0 || v.Blurred {
			return nil
		}
		defer v.EndRange()
		rows, _ := v.selection()
		return act(rows)
	}
}

// mark stores an edit. Its action warns at once if the pins no longer fit, or if the project has lost one.
func (v *rowView) mark(edit session.Edit, rows ...*transcript.Row) (action.Action, error) {
	touchesProject := slices.ContainsFunc(rows, func(row *transcript.Row) bool { return v.Session.IsProjectPin(row.ID) })
	if err := v.Session.Mark(edit, rows...); err != nil {
		return nil, err
	}
	v.Session.Changed()
	switch {
	case edit.Kind == tags.Pin:
		return v.budgetWarning(), nil
	case touchesProject:
		return action.Warn("That takes a pin from every session of the project. u puts it back."), nil
	}
	return nil, nil
}

// budgetWarning is nil while the pins fit.
func (v *rowView) budgetWarning() action.Action {
	warning := v.Session.BudgetWarning()
	if warning == "" {
		return nil
	}
	return action.Warn(fmt.Sprintf("%s e keeps an excerpt; %s shows the list.", warning, Keep.Key()))
}

func (v *rowView) tag(kind tags.Kind, rows []*transcript.Row) action.Action {
	_, hidden := v.selection()
	switch {
	case kind == tags.Drop && len(rows) > 1:
		// The reasoning goes with a dead end, but the client's notices are not part of it.
		thinking := slices.DeleteFunc(hidden, func(row *transcript.Row) bool { return row.Kind != transcript.Thinking })
		return v.dropDeadEnd(append(rows, thinking...))
	case kind == tags.None:
		rows = append(rows, hidden...)
	}
	warning, err := v.mark(session.Edit{Kind: kind}, rows...)
	switch {
	case err != nil:
		return action.Fail(err)
	case warning != nil:
		return warning
	case !v.Session.Client.Steerable && kind != tags.None && kind != tags.Pin:
		return action.Say(v.Session.Client.Title + " takes no instruction for its summary, so " + kind.Word() + " changes only what clamp restores.")
	case len(rows) > 1 && kind != tags.None:
		return action.Say(kind.Word() + " on " + plain.Count(len(rows), "row") + ".")
	case kind == tags.Drop && rows[0].State == transcript.Compacted && rows[0].FromUser():
		return action.Say("That message will not be restored again. Space takes the DROP back.")
	case kind == tags.Drop && rows[0].State != transcript.Live:
		return action.Say("DROP frees nothing here: that row has already left the context.")
	case kind == tags.Drop && rows[0].Kind == transcript.Prompt:
		return action.Say("DROP on that message. x, then d, drops its answer and calls too.")
	}
	return nil
}

// dropDeadEnd drops several rows at once, and then offers a line for the lesson.
func (v *rowView) dropDeadEnd(rows []*transcript.Row) action.Action {
	selected := len(rows)
	// A bulk drop must not take with it what the user chose to keep.
	rows = slices.DeleteFunc(rows, func(row *transcript.Row) bool {
		old := v.Session.Tag(row.ID).Kind
		return old != tags.None && old != tags.Drop
	})
	if _, err := v.mark(session.Edit{Kind: tags.Drop}, rows...); err != nil {
		return action.Fail(err)
	}
	report := "DROP on " + plain.Count(len(rows), "row") + "."
	if len(rows) < selected {
		report += " " + plain.Count(selected-len(rows), "row") + " kept another tag."
	}
	// Only a row that the summariser will see can carry the lesson to it.
	first := slices.IndexFunc(rows, func(row *transcript.Row) bool { return row.State == transcript.Live })
	if first < 0 {
		return action.Say(report)
	}
	old := plain.Line(v.Session.Tag(rows[first].ID).Note)
	ask := dialog.Ask(v.Theme, "Lesson for the model (Enter skips): ", old, func(lesson string) (action.Action, error) {
		if lesson == old {
			return action.Say(report), nil
		}
		_, err := v.mark(session.Edit{Kind: tags.Drop, Note: &lesson}, rows[first])
		return action.Say(report + " The lesson is kept."), err
	})
	return action.Batch{action.Say(report), ask}
}

// askNote puts a note on the tag under the cursor, or on a new pin.
func (v *rowView) askNote([]*transcript.Row) action.Action {
	row := v.Row()
	tag := v.Session.Tag(row.ID)
	if v.OnFold() && tag.Kind == tags.None {
		return action.Warn("Tag the fold first, or open it with → and choose a row.")
	}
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

// textToChooseFrom is Text, which bare mode must not show.
func (v *rowView) textToChooseFrom() (*render.Document, action.Action) {
	if v.Theme.Bare {
		return nil, action.Warn("Leave bare mode (B) to choose from the text.")
	}
	return v.Text()
}

func (v *rowView) askExcerpt([]*transcript.Row) action.Action {
	doc, refusal := v.textToChooseFrom()
	if doc == nil {
		return refusal
	}
	row := v.Row()
	// The readable form has about the same lines as the raw text.
	line := min(v.Detail.Doc.LineAt(v.Detail.Top), doc.LineCount()-1)
	kind := v.Session.Tag(row.ID).Kind
	if kind == tags.None {
		kind = tags.Pin
	}
	return dialog.ChooseLines(v.Theme, doc, line, func(text string) (action.Action, error) {
		return v.mark(session.Edit{Kind: kind, Excerpt: &text}, row)
	})
}

func (v *rowView) sendBack(rows []*transcript.Row) action.Action {
	s := v.Session
	change := s.Unqueue
	if slices.ContainsFunc(rows, func(row *transcript.Row) bool { return !s.Queued(row.ID) }) {
		change = s.Repack
	}
	if err := change(rows...); err != nil {
		return action.Fail(err)
	}
	s.Changed()
	if len(s.Queue) > 0 && !v.env.Hooked(s.Client, s.Folder) {
		return action.Warn("Nothing is sent back until you run " + s.InstallCommand() + ".")
	}
	return action.Say(s.DescribeQueue())
}
