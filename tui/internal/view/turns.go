package view

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// A wait longer than this is one that the user has noticed, so a move after it is meant for what they see.
const noticeableWait = 250 * time.Millisecond

// turns lists a transcript's rows: the session's, those that have left its context, or a subagent's.
type turns struct {
	turnList
	name     string
	purpose  string
	finder   finder
	folds    foldCache
	restored map[string]bool // the ids of the rows that clamp has given back; only Lost knows them
	waitFrom time.Time       // when a search or a filter began to hold up the keys; else zero
}

func newTurnsNamed(env Env, name, purpose string) *turns {
	t := &turns{name: name, purpose: purpose}
	t.initList(env)
	t.finder.list = &t.turnList
	t.DimsGone = true
	return t
}

func newTurns(env Env) View {
	t := newTurnsNamed(env, "Turns", "pin what matters, drop dead ends")
	t.markSuggestions()
	return t
}

func newSubagent(env Env, index *transcript.Index) View {
	t := newTurnsNamed(env, "Subagent", "its own context")
	t.Foreign = index
	return t
}

func (t *turns) Sync(focused bool) action.Action {
	// The cursor does not follow new rows while a search is about to move it.
	filtering := t.syncItems(focused && !t.finder.pending)
	switch {
	case !t.cursorWillMove():
		t.waitFrom = time.Time{}
	case t.waitFrom.IsZero():
		t.waitFrom = t.env.Now()
	}
	work := action.Batch{filtering, t.finder.start(), t.SyncDetail()}
	if t.Suggested != nil {
		work = append(work, t.Session.Suggest())
	}
	return work
}

// Poll follows a subagent's file. Its rows stay as they were if the file has gone.
func (t *turns) Poll() action.Action {
	if t.Foreign == nil || t.Session.Reading() {
		return nil
	}
	grown, _ := t.Foreign.Update()
	if grown {
		t.Session.RowsChanged()
	}
	return nil
}

func (t *turns) cursorWillMove() bool { return t.finder.willMove() || t.applied != t.filter }

// MustWait keeps a key from acting on the row that the cursor is about to leave.
func (t *turns) MustWait(key tea.KeyMsg) bool {
	if !t.cursorWillMove() {
		return t.Session.AwaitsSuggestions() && t.suggestionKeys().Has(key)
	}
	noticed := t.env.Now().Sub(t.waitFrom) > noticeableWait
	return !noticed || !widget.MoveKeys(t).Has(key)
}

func (t *turns) Keys() widget.KeyMap {
	find := widget.Binding{Keys: "/", Label: "/", Help: "search all text as you type; Tab pins the sentence found, Ctrl-P its row", Do: t.finder.ask}
	next := widget.Binding{Keys: "n", Label: "n N", Help: "after a search: the match above, below", Spare: true, Do: func() action.Action { return t.finder.next(-1) }}
	exchange := widget.Binding{Keys: "x", Label: "x", Help: "select the exchange; again for the next too", Do: action.Just(t.selectExchange)}
	var cancel widget.Binding
	switch {
	case t.Zoomed, t.Count == 0:
	case t.Ranging():
		exchange.Hint = "more"
		cancel = widget.Binding{Label: "Esc", Hint: "cancel"}
	default:
		find.Hint = "find"
		exchange.Hint = "exchange"
		if len(t.finder.found) > 1 {
			next.Hint = "next"
		}
	}
	exchange.Spare = true
	return slices.Concat(t.foldKeys(), t.rowView.Keys(), t.suggestionKeys(), widget.KeyMap{
		{Keys: "[", Label: "[ ]", Help: "previous, next prompt", Do: action.Just(func() { t.MoveTo(t.prompt(t.Cursor-1, -1)) })},
		{Keys: "]", Do: action.Just(func() { t.MoveTo(t.prompt(t.Cursor+1, 1)) })},
		next,
		{Keys: "N", Do: func() action.Action { return t.finder.next(1) }},
		find,
		exchange,
		cancel,
		{Keys: "o", Label: "o", Help: "every row, with no folds; again for the exchanges", Do: action.Just(func() { t.filter.unfolded = !t.filter.unfolded })},
		{Keys: "f", Label: "f", Help: "filter by kind", Do: action.Just(t.filter.nextKind)},
		{Keys: "F", Label: "F", Help: "filter by tag", Do: action.Just(t.filter.nextTag)},
		{Keys: "s", Label: "s", Help: "sort by size", Do: action.Just(func() { t.filter.bySize = !t.filter.bySize })},
	})
}

// suggestionKeys leave n to a search while there is one.
func (t *turns) suggestionKeys() widget.KeyMap {
	if t.Suggested == nil {
		return nil
	}
	keys := t.rowView.suggestionKeys(len(t.Session.Suggestions()), t.nextSuggestion)
	return slices.DeleteFunc(keys, func(key widget.Binding) bool { return key.Keys == "n" && t.Query != "" })
}

// nextSuggestion goes up, since the cursor starts at the end.
func (t *turns) nextSuggestion() action.Action {
	if t.finder.moveTo(1, -1, func(row *transcript.Row) bool { return t.Suggested(row) != tags.None }) {
		return nil
	}
	return noSuggestion
}

func (t *turns) foldKeys() widget.KeyMap {
	if t.Count == 0 || t.Zoomed {
		return nil
	}
	it := t.outline.item(t.Cursor)
	setOpen := func(open bool) action.Func {
		return action.Just(func() {
			t.finder.peeked = "" // the folds are the user's now
			t.setOpen(int(it.face), open)
		})
	}
	open := widget.Binding{Keys: "right l", Label: "→", Help: "open a fold, or show the thinking beside a row", Do: setOpen(true)}
	shut := widget.Binding{Keys: "left h", Label: "←", Help: "fold it again", Do: setOpen(false)}
	switch it.kind {
	case closedFold:
		open.Keys += " enter"
		open.Hint = "open"
	case openFold:
		shut.Keys += " enter"
		shut.Hint = "fold"
	case member:
		shut.Hint = "fold"
	}
	if t.Ranging() {
		return widget.KeyMap{open, shut}.WithoutHints()
	}
	return widget.KeyMap{open, shut}
}

// TagKeys offers in Lost what can be done with a row that has left the context.
func (t *turns) TagKeys() widget.KeyMap {
	keys := t.rowView.TagKeys()
	if !t.filter.lost || t.Count == 0 {
		return keys
	}
	return lostRowKeys(keys)
}

// prompt is the first prompt from an item on in a direction, or one past the end.
func (t *turns) prompt(from, direction int) int {
	for from >= 0 && from < t.Count && !t.opensExchange(from) {
		from += direction
	}
	return from
}

func (t *turns) opensExchange(i int) bool {
	it := t.outline.item(i)
	return isRequest(t.RowAt(i)) || (it.kind == single && !t.applied.unfolded && t.RowAt(i).IsCommand())
}

func (t *turns) selectExchange() {
	if t.Count == 0 {
		return
	}
	from := t.Cursor + 1
	if !t.Ranging() {
		t.StartRange(max(0, t.prompt(t.Cursor, -1)))
	} else if from < t.Count && t.opensExchange(from) {
		from++
	}
	t.MoveTo(t.prompt(from, 1) - 1)
}

func (t *turns) unfiltered() filter { return filter{lost: t.filter.lost} }

func (t *turns) Back() bool {
	switch {
	case t.finder.pending:
		t.finder.clear()
	case t.Zoomed || t.Ranging():
		return t.rowView.Back()
	case t.Query != "":
		t.finder.clear()
	case t.filter != t.unfiltered():
		t.filter = t.unfiltered()
	default:
		return false
	}
	return true
}
