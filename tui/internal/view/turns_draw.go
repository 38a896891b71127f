package view

import (
	"slices"
	"sort"
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

func (t *turns) Draw(width, height int) []string {
	return t.DrawSplit(width, height, widget.Listing{
		Title:      t.title(width),
		Empty:      t.whyEmpty(),
		Item:       t.item,
		Remarks:    t.suggestionRemarks(),
		FoldDetail: t.foldDetail,
		Around:     t.around,
		Beneath:    t.chart(),
	})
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
	return "No turns yet. Send " + t.Session.Client.Title + " a prompt, and it appears here."
}

// title says what narrows the list, or else what the list is for.
func (t *turns) title(width int) string {
	facts := t.filter.describe()
	if t.Ranging() {
		first, last := t.Range()
		facts = append(facts, plain.Count(last-first+1, "line")+" selected")
	}
	if t.Query != "" {
		facts = append(facts, t.finder.describe())
	}
	if t.filter.lost && len(t.Session.Queue) > 0 {
		facts = append(facts, plain.Count(len(t.Session.Queue), "row")+" to send back")
	}
	if len(facts) == 0 {
		return t.Theme.TitleWithin(t.name, " · "+t.purpose, widget.ListWidth(width)-len(t.Place())-3)
	}
	return t.Theme.In(render.Bold, t.name) + " · " + strings.Join(facts, " · ")
}

func (t *turns) item(i, width int) []string {
	lines := t.DrawCells(i, width, t.cells(i))
	if t.hasMatch(i) {
		lines[0] = strings.TrimSuffix(lines[0], " ") + t.Theme.In(render.Yellow, "•")
	}
	if heading := t.headingAbove(i); heading != "" {
		return slices.Insert(lines, 0, t.Theme.Rule(heading, width))
	}
	return lines
}

func (t *turns) cells(i int) widget.Cells {
	it := t.outline.item(i)
	if !it.isFold() {
		cells := t.RowCells(i)
		if t.restored[t.RowAt(i).ID] {
			cells.Facts += " restored"
		}
		return cells
	}
	arrow := "▸"
	if it.kind == openFold {
		arrow = "▾"
	}
	cells := t.folds.of(t.Session, t.outline.group(i)).cells(t.Theme, arrow)
	if isGone := t.DimsGone && t.RowAt(i).State != transcript.Live; isGone || cells.Tag == tags.Drop {
		cells.NameInk = render.Faint
	}
	if t.WasPruned(t.RowAt(i)) {
		cells.Facts += " pruned"
	}
	if t.Suggested == nil || it.kind == openFold {
		cells.Suggested = tags.None
	}
	return cells
}

// hasMatch reports whether the search has found an item's row, or one that it folds.
func (t *turns) hasMatch(i int) bool {
	found := t.finder.found
	if len(found) > 0 && t.outline.item(i).kind == closedFold {
		return slices.ContainsFunc(t.outline.group(i), func(row *transcript.Row) bool { return found[row.ID] })
	}
	return !t.IsFold(i) && found[t.RowAt(i).ID]
}

func (t *turns) foldDetail(in widget.Area) widget.Panel {
	return t.folds.of(t.Session, t.outline.group(t.Cursor)).panel(t.Theme, in)
}

// headingAbove names the compaction that parts an item from the one before, if one does.
func (t *turns) headingAbove(i int) string {
	count := t.compactionsBefore(i)
	all := t.listed.Compactions
	switch {
	case t.applied.bySize, i > 0 && t.compactionsBefore(i-1) == count:
		return ""
	case t.applied.lost && count < len(all):
		return describeCompaction(all[count], t.env.Now())
	case t.applied.lost:
		return "rewound"
	case count == 0:
		return ""
	}
	return describeCompaction(all[count-1], t.env.Now())
}

// compactionsBefore counts those before an item, or in Lost, before the one that took it.
func (t *turns) compactionsBefore(i int) int {
	row := t.RowAt(i)
	if t.applied.lost && row.LeftAt > 0 {
		return row.LeftAt - 1
	}
	all := t.listed.Compactions
	return sort.Search(len(all), func(k int) bool { return transcript.FileDivider(all[k]) > transcript.FilePosition(row) })
}
