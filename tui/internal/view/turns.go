package view

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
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
	restored map[string]bool // the ids of the rows that clamp has given back; only Lost knows them
	waitFrom time.Time       // when a search or a filter began to hold up the keys; else zero
}

func newTurnsNamed(env Env, name string) *turns {
	t := &turns{name: name}
	t.initList(env)
	t.finder.list = &t.turnList
	t.DimsGone = true
	return t
}

func newTurns(env Env) View { return newTurnsNamed(env, "Turns") }

func newSubagent(env Env, index *transcript.Index) View {
	t := newTurnsNamed(env, "Subagent")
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
	noticed := t.env.Now().Sub(t.waitFrom) > noticeableWait
	return !noticed || !widget.MoveKeys(t).Has(key)
}

func (t *turns) Keys() widget.KeyMap {
	find := widget.Binding{Keys: "/", Label: "/", Help: "search all text as you type; Tab pins the sentence found, Ctrl-P its row", Do: t.finder.ask}
	next := widget.Binding{Keys: "n", Label: "n N", Help: "the match above, below", Spare: true, Do: func() action.Action { return t.finder.next(-1) }}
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
	return slices.Concat(t.foldKeys(), t.rowView.Keys(), widget.KeyMap{
		{Keys: "[", Label: "[ ]", Help: "previous, next prompt", Do: action.Just(func() { t.MoveTo(t.prompt(t.Cursor-1, -1)) })},
		{Keys: "]", Do: action.Just(func() { t.MoveTo(t.prompt(t.Cursor+1, 1)) })},
		next,
		{Keys: "N", Do: func() action.Action { return t.finder.next(1) }},
		find,
		exchange,
		cancel,
		{Keys: "o", Label: "o", Help: "fewer lines: only each prompt's last reply; again for every row", Do: action.Just(t.filter.nextDepth)},
		{Keys: "f", Label: "f", Help: "filter by kind", Do: action.Just(t.filter.nextKind)},
		{Keys: "F", Label: "F", Help: "filter by tag", Do: action.Just(t.filter.nextTag)},
		{Keys: "s", Label: "s", Help: "sort by size", Do: action.Just(func() { t.filter.bySize = !t.filter.bySize })},
	})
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
	return append(keys.WithoutHints(), widget.Binding{Label: "r", Hint: "send back"}, widget.Binding{Label: "p", Hint: "pin", Spare: true})
}

// prompt is the first prompt from an item on in a direction, or one past the end.
func (t *turns) prompt(from, direction int) int {
	for from >= 0 && from < t.Count && t.RowAt(from).Kind != transcript.Prompt {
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
	} else if from < t.Count && t.RowAt(from).Kind == transcript.Prompt {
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
	return t.DrawSplit(width, height, widget.Listing{Title: t.title(width), Empty: t.whyEmpty(), Item: t.item, FoldDetail: t.foldDetail})
}

func (t *turns) whyEmpty() string {
	switch {
	case t.Index().Partial || t.filtering:
		return "Reading…"
	case t.filter != t.unfiltered():
		return "No rows pass the filter. Esc clears it."
	case t.filter.lost:
		return "Nothing has left the context yet. After a compaction, look here for what the summary missed, and press r to send it back."
	}
	return "No turns yet. Send Claude Code a prompt, and it appears here."
}

func (t *turns) title(width int) string {
	facts := append([]string{""}, t.filter.describe()...)
	if t.Ranging() {
		first, last := t.Range()
		facts = append(facts, plain.Count(last-first+1, "line")+" selected")
	}
	if t.Query != "" {
		facts = append(facts, t.finder.describe())
	}
	if t.filter.lost && len(t.Session.Queue) > 0 {
		facts = append(facts, fmt.Sprintf("%d queued", len(t.Session.Queue)))
	}
	title := t.Theme.In(render.Bold, t.name) + t.Theme.In(render.Cyan, strings.Join(facts, " · "))
	place := fmt.Sprintf(" · %d of %d", t.Cursor+1, t.Count)
	const frame = 4
	if t.Count == 0 || render.Width(title+place)+frame > width {
		return title
	}
	return title + t.Theme.In(render.Faint, place)
}

func (t *turns) item(i, width int) []string {
	line := t.line(i, width)
	if t.hasMatch(i) {
		line = line[:len(line)-1] + t.Theme.In(render.Yellow, "•")
	}
	heading := t.headingAbove(i)
	if heading == "" {
		return []string{line}
	}
	return []string{" " + t.Theme.Rule(t.Theme.In(render.Yellow, heading), width-2), line}
}

func (t *turns) line(i, width int) string {
	it := t.outline.item(i)
	if !it.isFold() && t.restored[t.RowAt(i).ID] {
		return t.Line(i, width, t.Theme.In(render.Green, "restored"))
	}
	if !it.isFold() {
		return t.Line(i, width, "")
	}
	f := newFold(t.Session, t.outline.group(i))
	isGone := t.DimsGone && t.RowAt(i).State != transcript.Live
	ink := render.Blue
	switch {
	case t.IsSelected(i):
		ink = render.Selected
	case isGone, f.wholeTag() == tags.Drop:
		ink = render.Faint
	}
	return t.Gutter(i) + f.line(t.Theme, width, it.kind == openFold, ink)
}

// hasMatch reports whether the search has found an item's row, or one that it folds.
func (t *turns) hasMatch(i int) bool {
	found := t.finder.found
	if len(found) > 0 && t.outline.item(i).kind == closedFold {
		return slices.ContainsFunc(t.outline.group(i), func(row *transcript.Row) bool { return found[row.ID] })
	}
	return !t.IsFold(i) && found[t.RowAt(i).ID]
}

func (t *turns) foldDetail(width, height int) (title string, lines []string) {
	return newFold(t.Session, t.outline.group(t.Cursor)).detail(t.Theme, width, height)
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

// compactionsBefore counts those before an item, or in Lost, before the one that took it.
func (t *turns) compactionsBefore(i int) int {
	row := t.RowAt(i)
	if t.applied.lost && row.LeftAt > 0 {
		return row.LeftAt - 1
	}
	all := t.listed.Compactions
	return sort.Search(len(all), func(k int) bool { return t.listed.Divider(all[k]) > t.listed.Position(row) })
}
