package view

import (
	"cmp"
	"fmt"
	"path/filepath"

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
		Title: k.Theme.Title("Keep", k.cost()),
		Intro: k.intro,
		Empty: "Nothing to restore yet. Each exchange appears here as it happens. + adds a pin in your own words.",
		Item:  k.item,
	}
	if k.isBehind() || k.Session.Index.Partial {
		listing.Empty = "Reading…"
	}
	if it := k.current(); it != nil {
		listing.Remarks = append(k.suggestionRemarks(), render.Passage{Ink: render.Faint, Text: k.explain(*it)})
		listing.Around = k.around
		listing.Beneath = k.chart()
	}
	return k.DrawSplit(width, height, listing)
}

func (k *keep) cost() string {
	switch {
	case k.Session.Index.Partial:
		return " · reading"
	case k.tokens == 0:
		return ""
	}
	return " · ≈" + plain.Tokens(k.tokens) + " tokens after each compaction"
}

func (k *keep) intro(width int) (lines []string) {
	const longestBar = 24
	theme := k.Theme
	if !k.hooked {
		lines = theme.Paragraph(render.Yellow, "Nothing comes back until you "+k.Session.InstallCommand()+".", width)
	}
	if pins := k.plan.Part("pins"); pins.Needs > 0 {
		used := float64(pins.Needs) / float64(pins.Budget)
		text := fmt.Sprintf(" pins: %d of %d characters", pins.Needs, pins.Budget)
		lines = append(lines, " "+theme.Bar(widget.FillInk(used*0.9), used, min(longestBar, width-len(text)-2))+text)
	}
	if cuts := k.plan.Part("words").Cuts(); cuts != "" {
		lines = append(lines, theme.Paragraph(render.Faint, "Your messages: "+cuts+".", width)...)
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

func (k *keep) item(i, width int) []string {
	it := k.items[i]
	cells := widget.Cells{
		Tag:       it.tag.Kind,
		Suggested: k.Suggested(it.row),
		Name:      k.name(it),
		NameInk:   widget.SpeakerInk(it.row),
		Label:     func(int) string { return k.Theme.UnlessBare(render.WithoutMarks(it.line), "…") },
		Wraps:     true,
		Size:      plain.Tokens(it.tokens),
	}
	if it.kind == keptPin {
		cells.NameInk = render.Faint // the name is its scope, and no speaker
	}
	if it.kind == keptMessage && it.fit != fitDropped {
		cells.Tag = tags.None // its tag has a line of its own
		cells.LabelInk = render.Bold
	}
	if it.fit == fitDropped || it.fit == compactgen.Omitted {
		cells.NameInk = render.Faint
		cells.LabelInk = render.Faint
		cells.Size = ""
	}
	// A long message is mostly a paste, so shortening one needs no attention.
	if it.fit == fitRepeat || (it.kind == keptMessage && it.fit == compactgen.Shortened) {
		cells.Facts = " " + string(it.fit)
	} else if isCut(it.fit) {
		cells.Warnings = " " + string(it.fit)
	}
	if it.tag.Note != "" {
		cells.Facts += " *"
	}
	if it.answer == nil {
		return k.DrawCells(i, width, cells)
	}
	cells.Wraps = false
	return append(k.DrawCells(i, width, cells), k.DrawCells(i, width, k.answerCells(it))...)
}

// answerCells are the second line of an exchange.
func (k *keep) answerCells(it keptItem) widget.Cells {
	cells := k.CellsOf(it.answer)
	cells.Wraps = false
	cells.Size = ""
	if !it.hasAnswer && cells.Tag != tags.Pin {
		cells.NameInk = render.Faint
		cells.LabelInk = render.Faint
		cells.Facts += " left out"
	}
	return cells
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
		if it.exchange != nil {
			return "It comes back like this, in " + plain.Tokens(it.tokens) + " tokens:"
		}
		return "This exchange is " + fate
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
		return "Another pin says the same, or the client keeps it itself, so it is given once"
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
