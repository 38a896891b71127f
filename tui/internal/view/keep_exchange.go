package view

import (
	"slices"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// exchangeKeys take the place of the tag keys, which would act on the message alone.
func (k *keep) exchangeKeys(it *keptItem) widget.KeyMap {
	keys := widget.KeyMap{
		{Keys: "d", Label: "d", Help: "drop the whole exchange, or take that back", Do: k.toggleDrop},
		{Keys: "space", Do: k.takeBack},
	}
	if it.answer == nil {
		return keys
	}
	return append(keys, widget.Binding{Keys: "p", Label: "p", Help: "pin the exchange's answer, so that it comes back whole", Do: k.pinAnswer})
}

func (k *keep) pinAnswer() action.Action {
	warning, err := k.mark(session.Edit{Kind: tags.Pin}, k.current().answer)
	if err != nil {
		return action.Fail(err)
	}
	return action.Batch{action.Say("The answer is pinned. u undoes that."), warning}
}

// restOf is the rows of a message's exchange that follow it, and have a tag of some kind.
func (k *keep) restOf(message *transcript.Row, kind tags.Kind) (rows []*transcript.Row) {
	index := k.Session.Index
	if index.Find(message.ID) == nil {
		return nil // it is from before a fork
	}
	for _, row := range transcript.InFileOrder(index)[transcript.FilePosition(message)+1:] {
		if isRequest(row) {
			break
		}
		if isAgents(row) && row.State != transcript.Rewound && k.Session.Tag(row.ID).Kind == kind {
			rows = append(rows, row)
		}
	}
	return rows
}

// toggleDrop spares the calls and replies that have another tag.
func (k *keep) toggleDrop() action.Action {
	it := k.current()
	if it.fit == fitDropped {
		return k.takeBack()
	}
	news := "That exchange will not come back. d takes it back."
	if it.tag.Kind != tags.None && it.tag.Kind != tags.Drop {
		news = "That exchange is dropped, and its message's " + it.tag.Kind.Word() + " is gone. u undoes that."
	}
	_, err := k.mark(session.Edit{Kind: tags.Drop, Excerpt: new("")}, slices.Insert(k.restOf(it.row, tags.None), 0, it.row)...)
	return action.Batch{action.Say(news), action.Fail(err)}
}

// takeBack clears only DROPs: a pin has a line of its own.
func (k *keep) takeBack() action.Action {
	it := k.current()
	if it.tag.Kind != tags.Drop {
		return action.Say("That exchange comes back by itself. d drops it.")
	}
	_, err := k.mark(session.Edit{Kind: tags.None}, append(k.restOf(it.row, tags.Drop), it.row)...)
	return action.Batch{action.Say("That exchange is no longer dropped."), action.Fail(err)}
}
