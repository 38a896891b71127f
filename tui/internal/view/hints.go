package view

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// hints is the review of suggested tags. Drops are many and alike, so those with one reason are folded into a group.
type hints struct {
	rowView
	suggester session.Suggester
	found     []compactgen.Suggestion
	items     []hint
	opened    map[string]bool // the open groups, by reason
	looking   bool
	looked    bool // the whole session has been read once
}

// hint is one item: a suggestion, or a group of them.
type hint struct {
	members []compactgen.Suggestion
	tokens  int
	isGroup bool
	nested  bool // it is a member of the open group above it
}

func (it hint) first() compactgen.Suggestion { return it.members[0] }

// name outlasts a change of the items.
func (it hint) name() string {
	if it.isGroup {
		return it.first().Reason
	}
	return it.first().Row.ID
}

func newHints(env Env) View {
	h := &hints{opened: map[string]bool{}}
	h.init(env, func(i int) *transcript.Row { return h.items[i].first().Row })
	h.IsFold = func(i int) bool { return h.items[i].isGroup }
	h.selection = func() (shown, hidden []*transcript.Row) { return rowsOfSuggestions(h.selected()), nil }
	return h
}

func rowsOfSuggestions(all []compactgen.Suggestion) (rows []*transcript.Row) {
	for _, one := range all {
		rows = append(rows, one.Row)
	}
	return rows
}

func (h *hints) Sync(bool) action.Action {
	var search action.Action
	if !h.looking && h.seen.NewRows(h.Session) {
		search = h.look()
	}
	var err error
	if h.seen.AnyChange(h.Session) {
		err = h.list()
	}
	return action.Batch{search, action.Fail(err), h.SyncDetail()}
}

func (h *hints) look() action.Action {
	h.looking = true
	index := h.Session.Index
	return h.Session.Read(func() action.Func {
		found, err := h.suggester.Suggest(index)
		return func() action.Action {
			h.found = found
			h.looking = false
			h.looked = !index.Partial
			h.Session.Changed()
			return action.Fail(err)
		}
	})
}

// MustWait holds the keys that were typed before there was a list.
func (h *hints) MustWait(key tea.KeyMsg) bool {
	return h.looking && h.found == nil && (h.Keys().Has(key) || h.TagKeys().Has(key))
}

// list works the items out again, with the cursor kept on its own.
func (h *hints) list() error {
	undecided, err := h.Session.Undecided(h.found)
	was := ""
	if h.Count > 0 {
		was = h.items[h.Cursor].name()
	}
	h.items = foldDrops(undecided, h.opened)
	if len(h.items) != h.Count {
		h.EndRange()
	}
	h.Resize(len(h.items))
	if i := slices.IndexFunc(h.items, func(it hint) bool { return it.name() == was }); i >= 0 {
		h.MoveTo(i)
	}
	return err
}

// foldDrops keeps the order of what is worth keeping, and puts the groups after it, the largest first.
func foldDrops(all []compactgen.Suggestion, opened map[string]bool) (items []hint) {
	var groups []hint
	for i, one := range all {
		if one.Kind != tags.Drop {
			items = append(items, hint{members: all[i : i+1], tokens: one.Row.Tokens})
			continue
		}
		at := slices.IndexFunc(groups, func(group hint) bool { return group.name() == one.Reason })
		if at < 0 {
			at = len(groups)
			groups = append(groups, hint{isGroup: true})
		}
		groups[at].members = append(groups[at].members, one)
		groups[at].tokens += one.Row.Tokens
	}
	slices.SortStableFunc(groups, func(a, b hint) int { return b.tokens - a.tokens })
	for _, group := range groups {
		items = append(items, group)
		if !opened[group.name()] {
			continue
		}
		for i, one := range group.members {
			items = append(items, hint{members: group.members[i : i+1], tokens: one.Row.Tokens, nested: true})
		}
	}
	return items
}

// selected is the suggestions of the selected items, each once.
func (h *hints) selected() (all []compactgen.Suggestion) {
	if h.Count == 0 {
		return nil
	}
	first, last := h.Range()
	afterGroup := false
	for _, it := range h.items[first : last+1] {
		if !it.nested || !afterGroup {
			all = append(all, it.members...)
		}
		afterGroup = afterGroup || it.isGroup
	}
	return all
}

func (h *hints) Keys() widget.KeyMap {
	accept := widget.Binding{Keys: "y", Label: "y", Help: "accept the suggestion, or the whole group", Hint: "accept", Do: h.accept}
	dismiss := widget.Binding{Keys: "n", Label: "n", Help: "dismiss it", Hint: "dismiss", Do: h.dismiss}
	open := widget.Binding{Keys: "right l", Label: "→", Help: "open a group", Do: h.setOpen(true)}
	shut := widget.Binding{Keys: "left h", Label: "←", Help: "fold it again", Do: h.setOpen(false)}
	if h.Count == 0 {
		return append(widget.KeyMap{accept, dismiss}.WithoutHints(), h.rowView.Keys()...)
	}
	switch it := h.items[h.Cursor]; {
	case it.nested:
		shut.Hint = "fold"
	case it.isGroup && h.opened[it.name()]:
		shut.Keys += " enter"
		shut.Hint = "fold"
	case it.isGroup:
		open.Keys += " enter"
		open.Hint = "open"
	}
	return append(widget.KeyMap{accept, dismiss, open, shut}, h.rowView.Keys()...)
}

func (h *hints) TagKeys() widget.KeyMap { return h.rowView.TagKeys().WithoutHints() }

func (h *hints) setOpen(open bool) action.Func {
	return func() action.Action {
		if h.Zoomed || h.items[h.Cursor].first().Kind != tags.Drop {
			return nil
		}
		for !open && h.items[h.Cursor].nested {
			h.Cursor--
		}
		h.opened[h.items[h.Cursor].first().Reason] = open
		return action.Fail(h.list())
	}
}

// takeSelected ends the range, and leaves the cursor where the next suggestion will be.
func (h *hints) takeSelected() []compactgen.Suggestion {
	all := h.selected()
	h.Cursor, _ = h.Range()
	h.EndRange()
	h.Session.Changed()
	return all
}

// accept tags all the drops in one step, which one undo takes back.
func (h *hints) accept() action.Action {
	var drops []*transcript.Row
	var report action.Batch
	tokens := 0
	pinned := false
	for _, one := range h.takeSelected() {
		if one.Kind == tags.Drop {
			drops = append(drops, one.Row)
			tokens += one.Row.Tokens
			continue
		}
		if err := h.Session.Accept(one); err != nil {
			return action.Fail(err)
		}
		pinned = pinned || one.Kind == tags.Pin
	}
	if len(drops) > 0 {
		if err := h.Session.Mark(session.Edit{Kind: tags.Drop}, drops...); err != nil {
			return action.Fail(err)
		}
		report = append(report, action.Say(fmt.Sprintf("DROP on %s, %s tokens. u undoes that.", plain.Count(len(drops), "row"), plain.Tokens(tokens))))
	}
	if pinned {
		report = append(report, h.budgetWarning())
	}
	return report
}

func (h *hints) dismiss() action.Action {
	for _, one := range h.takeSelected() {
		if err := h.Session.Dismiss(one.Row); err != nil {
			return action.Fail(err)
		}
	}
	return nil
}
