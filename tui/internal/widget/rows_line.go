package widget

import (
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/render"
)

// The columns of a row's line.
const (
	tagWidth  = 5
	nameWidth = 7
	sizeWidth = 5
)

// Gutter is an item's first cell. It marks the cursor and the range in a way that needs no colour.
func (r *Rows) Gutter(item int) string {
	switch {
	case !r.IsSelected(item):
		return " "
	case item == r.Cursor:
		return r.Theme.CursorMark(true)
	}
	return r.Theme.In(render.Cyan, "│")
}

// Line draws an item's row with its tag, source, label and size. A word, if given, takes the place of the size.
// The last cell is a space.
func (r *Rows) Line(item, width int, word string) string {
	theme := r.Theme
	row := r.RowAt(item)
	tag := r.Session.Tag(row.ID)
	if word == "" {
		word = theme.In(render.Faint, render.Right(row.Size(), sizeWidth))
	}
	right := theme.In(render.Yellow, r.marks(row, tag)) + " " + word + " "

	indent := ""
	if r.IsNested != nil && r.IsNested(item) {
		indent = "  "
	}
	nameInk, labelInk := r.inks(item, row, tag)
	tagCell := theme.In(TagInk(tag.Kind), render.Fit(tag.Kind.Word(), tagWidth))
	nameCell := theme.In(nameInk, render.Fit(theme.ShortRowName(row), nameWidth)+" ")
	if r.TagsReplaceNames {
		tagCell = ""
		if tag.Kind != tags.None {
			nameCell = theme.In(TagInk(tag.Kind), render.Fit(tag.Kind.Word(), nameWidth+1))
		}
	}
	left := r.Gutter(item) + tagCell + indent + nameCell

	room := max(0, width-render.Width(left)-render.Width(right))
	label := Label(row, room)
	if theme.Bare {
		label = render.Fit(string(row.Kind), room)
	}
	return left + theme.In(labelInk, label) + right
}

func (r *Rows) inks(item int, row *transcript.Row, tag tags.Tag) (name, label render.Ink) {
	switch {
	case r.IsSelected(item):
		return render.Selected, render.Selected
	case row.State != transcript.Live && r.DimsGone, tag.Kind == tags.Drop:
		return render.Faint, render.Faint
	case row.Kind == transcript.Prompt:
		return render.Bold, render.Bold
	case row.Kind == transcript.Reply, row.Kind == transcript.Summary:
		return render.Magenta, render.Plain
	case row.Kind == transcript.Tool:
		return render.Blue, render.Plain
	}
	return render.Faint, render.Faint
}

func (r *Rows) marks(row *transcript.Row, tag tags.Tag) (marks string) {
	if row.State == transcript.Rewound {
		marks += " rewound"
	}
	if row.Failed {
		marks += " failed"
	}
	if row.Cleared {
		marks += " cleared"
	}
	if r.Session.Queued(row.ID) {
		marks += " queued"
	}
	if tag.Kind == tags.Pin && r.Session.IsProjectPin(row.ID) {
		marks += " project"
	}
	if tag.Note != "" || tag.Excerpt != "" {
		marks += " *"
	}
	return marks
}
