package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// callNouns name a call of each category, one and many.
var callNouns = map[transcript.Category][2]string{
	transcript.Reads:     {"read", "reads"},
	transcript.Searches:  {"search", "searches"},
	transcript.Shell:     {"command", "commands"},
	transcript.Edits:     {"edit", "edits"},
	transcript.Web:       {"web", "web"},
	transcript.MCP:       {"MCP", "MCP"},
	transcript.Subagents: {"subagent", "subagents"},
}

// fold is what the line of a run of calls says.
type fold struct {
	rows       []*transcript.Row
	calls      int
	attached   int // rows that are neither calls nor minor, such as a hook's text
	failed     int
	tokens     int
	tagged     int
	tag        tags.Kind // of the tagged rows, if they all have the same
	hasNote    bool
	categories []categoryCount // the most frequent first
}

type categoryCount struct {
	category transcript.Category
	calls    int
}

func newFold(s *live.Session, rows []*transcript.Row) fold {
	f := fold{rows: rows}
	for _, row := range rows {
		f.tokens += row.Tokens
		if !isMinor(row) {
			f.addTag(s.Tag(row.ID))
			f.addRow(row)
		}
	}
	slices.SortStableFunc(f.categories, func(a, b categoryCount) int { return cmp.Compare(b.calls, a.calls) })
	return f
}

func (f *fold) addTag(tag tags.Tag) {
	if tag.Kind == tags.None {
		return
	}
	if f.tagged == 0 {
		f.tag = tag.Kind
	} else if f.tag != tag.Kind {
		f.tag = tags.None
	}
	f.tagged++
	f.hasNote = f.hasNote || tag.Note != ""
}

func (f *fold) addRow(row *transcript.Row) {
	if row.Kind != transcript.Tool {
		f.attached++
		return
	}
	f.calls++
	if row.Failed {
		f.failed++
	}
	i := slices.IndexFunc(f.categories, func(c categoryCount) bool { return c.category == row.Category() })
	if i < 0 {
		i = len(f.categories)
		f.categories = append(f.categories, categoryCount{category: row.Category()})
	}
	f.categories[i].calls++
}

// wholeTag is the tag that every row of the fold has, or None.
func (f fold) wholeTag() tags.Kind {
	if f.tagged == f.calls+f.attached {
		return f.tag
	}
	return tags.None
}

func (f fold) name() string {
	if f.calls == 0 {
		return fmt.Sprintf("%d added by the client", f.attached)
	}
	return plain.Count(f.calls, "call")
}

// describe leaves out the rarest categories until it fits.
func (f fold) describe(width int) string {
	var kinds, others []string
	for _, c := range f.categories {
		if nouns, known := callNouns[c.category]; known {
			kinds = append(kinds, fmt.Sprint(c.calls, " ", nouns[min(c.calls, 2)-1]))
		}
	}
	if f.calls > 0 && f.attached > 0 {
		kinds = append(kinds, plain.Count(f.attached, "notice"))
	}
	if f.failed > 0 {
		others = append(others, fmt.Sprint(f.failed, " failed"))
	}
	for {
		text := strings.TrimSuffix(f.name()+": "+strings.Join(slices.Concat(kinds, others), ", "), ": ")
		if len(text) <= width || len(kinds) == 0 {
			return text
		}
		kinds = kinds[:len(kinds)-1]
	}
}

func (f fold) marks() (marks string) {
	if f.rows[0].State == transcript.Rewound {
		marks += " rewound"
	}
	if f.tagged > 0 && f.wholeTag() == tags.None {
		marks += fmt.Sprint(" ", f.tagged, " ", cmp.Or(f.tag.Word(), "tags"))
	}
	if f.hasNote {
		marks += " *"
	}
	return marks
}

// line is what follows the gutter. Like a row's line, it ends in a space.
func (f fold) line(theme *widget.Theme, width int, isOpen bool, ink render.Ink) string {
	const tagWidth = 5
	arrow := "▸ "
	if isOpen {
		arrow = "▾ "
	}
	right := theme.In(render.Yellow, f.marks()) + theme.In(render.Faint, render.Right(plain.Tokens(f.tokens), 6)) + " "
	room := max(0, width-1-tagWidth-2-render.Width(right))
	tag := f.wholeTag()
	return theme.In(widget.TagInk(tag), render.Fit(tag.Word(), tagWidth)) + theme.In(ink, arrow+render.Fit(f.describe(room), room)) + right
}

// detail lists the calls.
func (f fold) detail(theme *widget.Theme, width, height int) (title string, lines []string) {
	const nameWidth = 8
	const sizeWidth = 6
	major := slices.DeleteFunc(slices.Clone(f.rows), isMinor)
	for i, row := range major {
		if left := len(major) - i; i >= height-1 && left > 1 {
			lines = append(lines, theme.In(render.Faint, fmt.Sprintf(" and %d more", left)))
			break
		}
		room := width - nameWidth - sizeWidth - 2
		label := theme.UnlessBare(widget.Label(row, room), render.Fit(string(row.Kind), room))
		ink := render.Blue
		if row.Failed {
			ink = render.Red
		}
		name := theme.In(ink, render.Fit(theme.RowName(row), nameWidth-1))
		lines = append(lines, " "+name+" "+label+theme.In(render.Faint, render.Right(row.Size(), sizeWidth)))
	}
	return theme.Title(f.name(), " · "+plain.Tokens(f.tokens)+" tokens"), lines
}
