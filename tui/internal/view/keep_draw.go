package view

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

func (k *keep) Draw(width, height int) []string {
	listing := widget.Listing{
		Title: k.Theme.Title("Keep List", k.cost()),
		Intro: k.intro,
		Empty: "Nothing to bring back yet. Your messages appear here as you send them. + adds a pin in your own words.",
		Item:  k.item,
	}
	if k.isBehind() || k.Session.Index.Partial {
		listing.Empty = "Reading…"
	}
	it := k.current()
	if it == nil {
		return k.DrawSplit(width, height, listing)
	}
	lines := render.Height(k.DrawSplit(width, height-1, listing), height-1)
	return append(lines, " "+k.Theme.In(render.Cyan, render.Cut(k.explain(*it), width-2)))
}

func (k *keep) cost() string {
	switch {
	case k.Session.Index.Partial:
		return " · reading"
	case k.tokens == 0:
		return ""
	}
	return " · ≈" + plain.Tokens(k.tokens) + " tokens each compaction"
}

func (k *keep) intro(width int) (lines []string) {
	const longestBar = 24
	theme := k.Theme
	if !k.hooked {
		lines = theme.Paragraph(render.Yellow, "None of it comes back until you `clamp install`.", width)
	}
	if pins := k.plan.Part("pins"); pins.Needs > 0 {
		used := float64(pins.Needs) / float64(pins.Budget)
		text := fmt.Sprintf(" pins: %d of %d characters", pins.Needs, pins.Budget)
		lines = append(lines, " "+theme.Bar(widget.FillInk(used*0.9), used, min(longestBar, width-len(text)-2))+text)
	}
	if cuts := k.plan.Part("words").Cuts(); cuts != "" {
		lines = append(lines, theme.Paragraph(render.Yellow, "Your messages: "+cuts+".", width)...)
	}
	return lines
}

// name is an item's scope if it is a pin, and else its source.
func (k *keep) name(it keptItem) string {
	switch {
	case it.kind != keptPin:
		return k.Theme.RowName(it.row)
	case it.pin.SharedIn != "":
		return "team"
	case it.pin.ForProject:
		return "project"
	}
	return "session"
}

func isCut(fit compactgen.Fit) bool { return fit == compactgen.Shortened || fit == compactgen.Omitted }

// status is an item's fit, or its age if it fits whole.
func (k *keep) status(it keptItem) string {
	switch {
	case isCut(it.fit):
		return k.Theme.In(render.Yellow, string(it.fit))
	case it.fit == fitRepeat:
		return k.Theme.In(render.Faint, string(it.fit))
	case it.time.IsZero():
		return ""
	}
	age := strings.TrimSuffix(plain.Age(k.env.Now().Sub(it.time)), " ago")
	return k.Theme.In(render.Faint, strings.TrimPrefix(age, "just "))
}

func (k *keep) item(i, width int) []string {
	const tagWidth, nameWidth = 5, 9
	theme := k.Theme
	it := k.items[i]
	kind := it.tag.Kind
	if it.kind == keptMessage && it.fit != fitDropped {
		kind = tags.None // its tag has a line of its own
	}
	ink := render.Plain
	switch {
	case k.IsSelected(i):
		ink = render.Selected
	case it.fit == fitDropped, it.fit == compactgen.Omitted:
		ink = render.Faint
	}
	right := " " + k.status(it) + " "
	if it.tag.Note != "" {
		right = theme.In(render.Yellow, " *") + right
	}
	text := render.Fit(k.name(it), nameWidth) + theme.UnlessBare(render.WithoutMarks(it.line), "…")
	return []string{k.Gutter(i) +
		theme.In(widget.TagInk(kind), render.Fit(kind.Word(), tagWidth)) +
		theme.In(ink, render.Fit(text, max(0, width-1-tagWidth-render.Width(right)))) +
		right}
}

// explain says in a line what the item under the cursor is, and what becomes of it.
func (k *keep) explain(it keptItem) string {
	fate := map[compactgen.Fit]string{
		compactgen.Whole:     "comes back whole",
		compactgen.Shortened: "comes back shortened",
		compactgen.Omitted:   "left out for lack of room",
		fitDropped:           "dropped: it does not come back",
	}[it.fit]
	switch it.kind {
	case keptPin:
		return k.explainPin(it)
	case keptSnapshot:
		return "Saved " + plain.Age(k.env.Now().Sub(it.time)) + "; also comes back after /clear"
	case keptFocus:
		return "Tagged " + it.tag.Kind.Word() + " · " + fate
	case keptMessage:
		return "Your message · " + fate
	}
	return "Files edited and commands that worked come back"
}

func (k *keep) explainPin(it keptItem) string {
	pin := it.pin
	age := plain.Age(k.env.Now().Sub(pin.Time))
	origin := "this session"
	if id := transcript.IDOf(pin.Origin); pin.Origin == "" {
		origin = "the command line"
	} else if id != k.Session.ID {
		origin = fmt.Sprintf("session %.8s", plain.Line(id))
	}
	switch {
	case pin.SharedIn != "":
		return "In " + k.rulesFile(pin) + " · " + age
	case it.fit == fitRepeat:
		return "Another pin says the same, so it is given once"
	case pin.ForProject:
		return "Project pin · " + age + " · from " + origin
	}
	return "Session pin · " + age + " · from " + origin
}

// rulesFile is the file that holds a shared pin, as seen from the project.
func (k *keep) rulesFile(pin session.Pin) string {
	relative, _ := filepath.Rel(k.Session.Folder, pin.SharedIn) // empty on another drive
	return k.Theme.UnlessBare(plain.Line(cmp.Or(relative, pin.SharedIn)), "the rules file")
}
