package view

import (
	"cmp"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/widget"
)

func (k *keep) Keys() widget.KeyMap {
	keys := widget.KeyMap{
		{Keys: "+", Label: "+", Help: "add a pin in your own words", Do: k.askNewPin},
		{Keys: "E", Label: "E", Help: "edit the pin's text", Do: k.onPin(k.askNewText)},
		{Keys: "s", Label: "s", Help: "make it a pin of the whole project, or of this session again", Do: k.onPin(k.switchScope)},
		{Keys: "T", Label: "T", Help: "share the pin with the team, after a look at the diff", Do: k.onPin(k.askToShare)},
		{Keys: "K shift+up", Label: "K J", Help: "move the pin up, down; the top ones get room first", Do: k.move(-1)},
		{Keys: "J shift+down", Do: k.move(1)},
		{Keys: "w", Label: "w", Help: "show the exact text that " + k.Session.Client.Agent + " will get", Do: k.preview},
	}
	keys = append(keys, k.suggestionKeys(k.countSuggestions(), k.nextSuggestion)...)
	if it := k.current(); it != nil && it.kind == keptMessage && !k.Ranging() {
		keys = append(keys, k.exchangeKeys(it)...)
	}
	return slices.Concat(k.footerKeys(), keys, k.ListKeys())
}

// suggestedRowOf is an item's answer if only that has a suggestion, and else its own row.
func (k *keep) suggestedRowOf(i int) *transcript.Row {
	it := &k.items[i]
	if it.answer != nil && k.Suggested(it.row) == tags.None {
		return it.answer
	}
	return it.row
}

func (k *keep) isSuggested(i int) bool { return k.Suggested(k.suggestedRowOf(i)) != tags.None }

func (k *keep) countSuggestions() (count int) {
	for i := range k.items {
		if k.isSuggested(i) {
			count++
		}
	}
	return count
}

// nextSuggestion goes down, and round the end.
func (k *keep) nextSuggestion() action.Action {
	for step := 1; step <= k.Count; step++ {
		if i := (k.Cursor + step) % k.Count; k.isSuggested(i) {
			k.JumpTo(i)
			return nil
		}
	}
	return noSuggestion
}

// footerKeys are the few that matter for the item under the cursor, the most useful first.
func (k *keep) footerKeys() widget.KeyMap {
	always := widget.KeyMap{{Label: "+", Hint: "add"}, {Label: "w", Hint: "exact text", Spare: true}}
	it := k.current()
	var own widget.KeyMap
	switch {
	case k.Zoomed:
		return nil
	case it == nil, !it.isRow(), it.pin.SharedIn != "":
	case it.fit == fitDropped:
		own = widget.KeyMap{{Label: "d", Hint: "take back"}}
	case it.answer != nil:
		own = widget.KeyMap{{Label: "p", Hint: "pin answer"}, {Label: "d", Hint: "drop"}, {Label: "P", Hint: "sentence", Spare: true}}
	case it.kind == keptMessage:
		own = widget.KeyMap{{Label: "P", Hint: "pin sentence"}, {Label: "d", Hint: "drop"}}
	case it.kind == keptFocus:
		own = widget.KeyMap{{Label: "p", Hint: "pin"}, {Label: "Space", Hint: "untag"}}
	case it.pin.ForProject:
		own = widget.KeyMap{{Label: "E", Hint: "edit"}, {Label: "Space", Hint: "unpin"}, {Label: "T", Hint: "team"}, {Label: "s", Hint: "session"}}
	default:
		own = widget.KeyMap{{Label: "s", Hint: "project"}, {Label: "Space", Hint: "unpin"}, {Label: "E", Hint: "edit"}}
	}
	return append(own, always...)
}

// TagKeys refuse the items that are not rows.
func (k *keep) TagKeys() widget.KeyMap {
	keys := k.rowView.TagKeys().WithoutHints()
	first, last := k.Range()
	if k.Count == 0 || !slices.ContainsFunc(k.items[first:last+1], func(it keptItem) bool { return !it.isRow() }) {
		return keys
	}
	for i := range keys {
		keys[i].Do = func() action.Action {
			k.EndRange()
			return action.Warn("The snapshot, the files and the commands cannot be tagged. To leave out a file or a command, drop its call in Turns.")
		}
	}
	return keys
}

func (k *keep) onPin(act func(session.Pin) action.Action) action.Func {
	return func() action.Action {
		it := k.current()
		switch {
		case it == nil || it.kind != keptPin:
			return action.Warn("That key is for a pin. p pins a line, and + adds a pin in your own words.")
		case it.pin.SharedIn != "":
			return action.Warn("The team shares that pin. To change it, edit " + k.rulesFile(it.pin) + ".")
		}
		k.EndRange()
		return act(it.pin)
	}
}

// changed reports the result of an edit. The budget's warning goes before good news.
func (k *keep) changed(err error, news string) action.Action {
	if err != nil {
		return action.Fail(err)
	}
	k.Session.Changed()
	return action.Batch{action.Say(news), k.budgetWarning()}
}

func (k *keep) move(direction int) action.Func {
	return func() action.Action {
		if it := k.current(); it == nil || it.kind != keptPin {
			k.Detail.MoveBy(direction * (k.Detail.PageSize()/2 + 1)) // as in the other views
			return nil
		}
		defer k.Session.Changed()
		return k.onPin(func(pin session.Pin) action.Action { return action.Fail(k.Session.MovePin(pin.ID, direction)) })()
	}
}

func (k *keep) switchScope(pin session.Pin) action.Action {
	news := "Every session of this project now gets that pin."
	if pin.ForProject {
		news = "Only this session gets that pin now."
	}
	return k.changed(k.Session.Promote(!pin.ForProject, pin.ID), news)
}

func (k *keep) askNewPin() action.Action {
	return k.editText("New pin, in your own words", "", func(text string) (action.Action, error) {
		id, advice, err := k.Session.AddPin(text, false)
		if err != nil {
			return nil, err
		}
		k.wanted = id
		k.Session.Changed()
		if advice == "" {
			return action.Say("Pinned for this session. s makes it a pin of the project."), nil
		}
		return action.Warn(k.Theme.UnlessBare(advice, widget.HiddenText)), nil
	})
}

func (k *keep) askNewText(pin session.Pin) action.Action {
	old := cmp.Or(pin.Excerpt, pin.Text)
	title := "Edit the pin"
	if pin.RowKind != transcript.Prompt {
		title = "Edit the pin: it becomes your own words"
	}
	return k.editText(title, old, func(text string) (action.Action, error) {
		if text == old {
			return nil, nil
		}
		if err := k.Session.EditPin(pin.ID, text); err != nil {
			return nil, err
		}
		return k.changed(nil, "The pin is changed. u undoes that."), nil
	})
}

// editText opens the editor with its cursor after the text.
func (k *keep) editText(title, text string, accept dialog.Accept) action.Action {
	request := dialog.EditText(k.Theme, title, text, nil, accept)
	if open, isOpen := request.(dialog.Open); isOpen {
		open.Dialog.Press(tea.KeyMsg{Type: tea.KeyEnd})
	}
	return request
}

var (
	errOnlyLooking = errors.New("the diff has not been agreed to")
	errOtherDiff   = errors.New("the rules file has changed since the diff was shown. Nothing was written: press T again")
)

// askToShare goes through Share twice: to get its diff, and after a yes to write just that.
func (k *keep) askToShare(pin session.Pin) action.Action {
	const news = "Shared. Commit the file, and Claude Code loads it for the whole team."
	if k.Theme.Bare {
		return action.Warn("Leave bare mode (B) to see the diff.")
	}
	shown := ""
	_, err := k.Session.Share([]string{pin.ID}, func(diff string) error {
		shown = diff
		return errOnlyLooking
	})
	if !errors.Is(err, errOnlyLooking) {
		return k.changed(err, "The team's file has that pin already.")
	}
	return dialog.ApproveDiff(k.Theme, "Share with the team", shown, func() action.Action {
		_, err := k.Session.Share([]string{pin.ID}, func(diff string) error {
			if diff != shown {
				return errOtherDiff
			}
			return nil
		})
		return k.changed(err, news)
	})
}

func (k *keep) preview() action.Action {
	text := cmp.Or(k.plan.Text(), "Nothing yet: there are no pins, no snapshot and no exchanges.")
	return dialog.ReadText(k.Theme, "What "+k.Session.Client.Agent+" gets after a compaction", plain.Text(text))
}
