package restore

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// allPins is the project's pins and then the session's, each once.
func (s Stored) allPins() (pins []tags.Tag) {
	seen := map[string]bool{}
	for _, pin := range slices.Concat(s.ProjectPins, tags.Only(tags.Pin, s.Tags)) {
		content := string(pin.RowKind) + "\n" + pin.Note + "\n" + pin.Answering + "\n" + cmp.Or(pin.Excerpt, pin.Text, pin.ID)
		if !seen[content] && !slices.Contains(s.InRules, keeplist.Text(pin)) {
			seen[content] = true
			pins = append(pins, pin)
		}
	}
	return pins
}

// pinsPart is the Keep List, less the pins that the model has. The budget is for
// all pins together, so one that it leaves out is not owed later either.
func pinsPart(stored Stored, context Context) Part {
	pins := stored.allPins()
	budget := stored.For.fit(budgets[Pins], func(budget int) string { return keeplist.Pack(keeplist.PinsHeading, pins, budget).Text })
	full := keeplist.Pack(keeplist.PinsHeading, pins, budget)
	var owed []tags.Tag
	hasSome := false
	replacesSome := false
	for i, pin := range pins {
		switch {
		case context.Live[pin.ID], keeplist.Find(context.Given, pin) != keeplist.Omitted:
			hasSome = true
		case full.Fits[i] != keeplist.Omitted:
			owed = append(owed, pin)
			if keeplist.Mentions(context.Given, pin.ID) {
				replacesSome = true
			}
		}
	}
	isFirstDelivery := !hasSome && !replacesSome
	if isFirstDelivery && len(owed) > 0 {
		return listPart(Pins, pins, full)
	}
	heading := keeplist.PinsHeading
	if replacesSome {
		heading += " Each replaces any earlier one with its id."
	}
	return listPart(Pins, owed, keeplist.Pack(heading, owed, budget))
}

func listPart(kind Kind, all []tags.Tag, list keeplist.List) Part {
	part := Part{Kind: kind, Text: list.Text, Needs: list.Needs}
	for i, fit := range list.Fits {
		part.Items = append(part.Items, Item{ID: all[i].ID, Fit: fit, Text: keeplist.Text(all[i]), Time: all[i].Time})
	}
	return part
}

func snapshotPart(stored Stored, context Context) Part {
	if stored.Snapshot == nil || strings.Contains(context.Given, snapshot.Opening) {
		return Part{}
	}
	write := func(budget int) string {
		return keeplist.Escape(stored.Snapshot.Restore(stored.Now, !stored.Fresh, budget))
	}
	text := write(stored.For.fit(budgets[Snapshot], write))
	item := Item{ID: stored.Snapshot.Name, Fit: keeplist.Whole, Time: stored.Snapshot.Saved}
	return Part{Kind: Snapshot, Text: text, Items: []Item{item}, Needs: plain.Units(text)}
}

const (
	focusHeading = "clamp focus: the user marked these as important for the work. They are from before the last compaction."
	// wholeFocusUnits is the longest focus row that is given whole. Of a longer one, its point is given.
	wholeFocusUnits = 1200
)

// focusRows is the ARCH, BUG, TASK and API rows, the newest first, as those matter most.
func (s Stored) focusRows() (rows []tags.Tag) {
	if !s.Config.AutoRepack {
		return nil
	}
	for _, tag := range s.Tags {
		if tag.Kind.IsFocus() {
			rows = append(rows, tag)
		}
	}
	slices.SortStableFunc(rows, func(a, b tags.Tag) int { return b.Time.Compare(a.Time) })
	return rows
}

// focusPart does not depend on the summary, which the hook that carries it cannot see.
func focusPart(stored Stored, context Context) Part {
	rows := stored.focusRows()
	pack := func(budget int) keeplist.List {
		return keeplist.PackPoints(focusHeading, rows, wholeFocusUnits, budget)
	}
	budget := stored.For.fit(budgets[Focus], func(budget int) string { return pack(budget).Text })
	list := pack(budget)
	var owed []tags.Tag
	for i, row := range rows {
		queued := slices.ContainsFunc(stored.Queue, func(q tags.Tag) bool { return q.ID == row.ID })
		has := context.Live[row.ID] || keeplist.Mentions(context.Given, row.ID)
		takenBack := context.Compacted && row.State == transcript.Rewound
		if !has && !queued && !takenBack && list.Fits[i] != keeplist.Omitted {
			owed = append(owed, row)
		}
	}
	if len(owed) > 0 && len(owed) == len(rows)-countOf(list.Fits, keeplist.Omitted) {
		return listPart(Focus, rows, list)
	}
	return listPart(Focus, owed, keeplist.PackPoints(focusHeading, owed, wholeFocusUnits, budget))
}

func countOf(fits []keeplist.Fit, wanted keeplist.Fit) int {
	return len(slices.DeleteFunc(slices.Clone(fits), func(fit keeplist.Fit) bool { return fit != wanted }))
}

func queuePart(stored Stored) Part {
	head := func(budget int) keeplist.List { return keeplist.Head(keeplist.RepackHeading, stored.Queue, budget) }
	budget := stored.For.fit(budgets[Queue], func(budget int) string { return head(budget).Text })
	return listPart(Queue, stored.Queue, head(budget))
}
