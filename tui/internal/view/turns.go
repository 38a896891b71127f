package view

import (
	"fmt"
	"sort"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// A wait longer than this is one that the user has noticed, so a move after it is meant for what they see.
const noticeableWait = 250 * time.Millisecond

// turns lists a transcript's rows: the session's, those that have left its context, or a subagent's.
type turns struct {
	turnList
	name     string
	finder   finder
	waitFrom time.Time // when a search or a filter began to hold up the keys; else zero
}

func newTurnsNamed(env Env, name string) *turns {
	t := &turns{name: name}
	t.init(env, t.rowAt)
	t.finder.list = &t.turnList
	t.DimsGone = true
	return t
}

func newTurns(env Env) View { return newTurnsNamed(env, "Turns") }

func newLost(env Env) View {
	t := newTurnsNamed(env, "Lost and Found")
	t.filter.lost = true
	t.DimsGone = false
	return t
}

func newSubagent(env Env, index *transcript.Index) View {
	t := newTurnsNamed(env, "Subagent")
	t.Foreign = index
	return t
}

func (t *turns) Sync(focused bool) action.Action {
	before := t.cursorID
	if row := t.Row(); row != nil {
		before = row.ID
	}
	filtering := t.syncItems(focused)
	if t.finder.from == before {
		t.finder.from = t.cursorID // new rows have moved the cursor, if anything has, and not the user
	}
	switch {
	case !t.cursorWillMove():
		t.waitFrom = time.Time{}
	case t.waitFrom.IsZero():
		t.waitFrom = t.now()
	}
	return action.Batch{filtering, t.finder.start(), t.SyncDetail()}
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
		return false
	}
	noticed := t.now().Sub(t.waitFrom) > noticeableWait
	return !noticed || !widget.MoveKeys(t).Has(key)
}

func (t *turns) Keys() widget.KeyMap {
	extra := widget.Binding{Label: "v", Hint: "range"}
	var repack widget.Binding
	if t.filter.lost {
		repack = widget.Binding{Label: "r", Hint: "repack"}
		extra = widget.Binding{}
	}
	return append(t.rowView.Keys(), widget.KeyMap{
		{Keys: "[", Label: "[ ]", Help: "previous, next prompt", Do: action.Just(func() { t.MoveTo(t.prompt(t.Cursor-1, -1)) })},
		{Keys: "]", Do: action.Just(func() { t.MoveTo(t.prompt(t.Cursor+1, 1)) })},
		repack,
		{Keys: "/", Label: "/", Help: "search all text, tool output too", Hint: "find", Do: t.finder.ask},
		{Keys: "n", Label: "n N", Help: "the match above, below", Do: func() action.Action { return t.finder.next(t.Cursor-1, -1) }},
		{Keys: "N", Do: func() action.Action { return t.finder.next(t.Cursor+1, 1) }},
		extra,
		{Keys: "x", Label: "x", Help: "select the exchange; again for the next too", Hint: "exchange", Do: action.Just(t.selectExchange)},
		{Keys: "f", Label: "f", Help: "filter by kind", Hint: "filter", Do: action.Just(t.filter.nextKind)},
		{Keys: "F", Label: "F", Help: "filter by tag", Do: action.Just(t.filter.nextTag)},
		{Keys: "s", Label: "s", Help: "sort by size", Hint: "sort", Do: action.Just(func() { t.filter.bySize = !t.filter.bySize })},
	}...)
}

// prompt is the first prompt from an item on in a direction, or one past the end.
func (t *turns) prompt(from, direction int) int {
	for from >= 0 && from < t.Count && t.rowAt(from).Kind != transcript.Prompt {
		from += direction
	}
	return from
}

func (t *turns) selectExchange() {
	if t.Count == 0 {
		return
	}
	from := t.Cursor + 1
	if !t.Ranging() {
		t.StartRange(max(0, t.prompt(t.Cursor, -1)))
	} else if from < t.Count && t.rowAt(from).Kind == transcript.Prompt {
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

func (t *turns) Draw(width, height int) []string {
	return t.DrawSplit(width, height, widget.Listing{Title: t.title(), Empty: t.whyEmpty(), Item: t.item})
}

func (t *turns) whyEmpty() string {
	switch {
	case t.Index().Partial || t.filtering:
		return "Reading…"
	case t.filter != t.unfiltered():
		return "No rows pass the filter. Esc clears it."
	case t.filter.lost:
		return "Nothing has left the context yet."
	}
	return "No turns yet. They appear as Claude Code writes them."
}

func (t *turns) title() string {
	facts := append([]string{""}, t.filter.describe()...)
	if t.Ranging() {
		first, last := t.Range()
		facts = append(facts, fmt.Sprintf("%d selected", last-first+1))
	}
	if t.Query != "" {
		facts = append(facts, t.finder.describe())
	}
	if t.filter.lost && len(t.Session.Queue) > 0 {
		facts = append(facts, fmt.Sprintf("%d queued", len(t.Session.Queue)))
	}
	place := fmt.Sprintf(" · %d of %d", min(t.Cursor+1, t.Count), t.Count)
	return t.Theme.In(render.Bold, t.name) + t.Theme.In(render.Cyan, strings.Join(facts, " · ")) + t.Theme.In(render.Faint, place)
}

func (t *turns) item(i, width int) []string {
	line := t.Line(i, width, "")
	if t.finder.found[t.rowAt(i).ID] {
		line = line[:len(line)-1] + t.Theme.In(render.Yellow, "•")
	}
	heading := t.headingAbove(i)
	if heading == "" {
		return []string{line}
	}
	return []string{" " + t.Theme.Rule(t.Theme.In(render.Yellow, heading), width-2), line}
}

// headingAbove names the compaction that parts an item from the one before, if one does.
func (t *turns) headingAbove(i int) string {
	count := t.compactionsBefore(i)
	all := t.listed.Compactions
	switch {
	case t.applied.bySize, i > 0 && t.compactionsBefore(i-1) == count:
		return ""
	case t.applied.lost && count < len(all):
		return all[count].Describe()
	case t.applied.lost:
		return "rewound"
	case count == 0:
		return ""
	}
	return all[count-1].Describe()
}

// compactionsBefore counts those before an item, or in Lost and Found, before the one that took it.
func (t *turns) compactionsBefore(i int) int {
	row := t.rowAt(i)
	if t.applied.lost && row.LeftAt > 0 {
		return row.LeftAt - 1
	}
	all := t.listed.Compactions
	return sort.Search(len(all), func(k int) bool { return t.listed.Divider(all[k]) > t.listed.Position(row) })
}
