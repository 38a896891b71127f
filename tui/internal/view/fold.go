package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// noun names one of a thing, and many.
type noun struct{ one, many string }

func (n noun) count(number int) string {
	if number == 1 {
		return "1 " + n.one
	}
	return strconv.Itoa(number) + " " + n.many
}

var callNouns = map[transcript.Category]noun{
	transcript.Reads:     {one: "read", many: "reads"},
	transcript.Searches:  {one: "search", many: "searches"},
	transcript.Shell:     {one: "command", many: "commands"},
	transcript.Edits:     {one: "edit", many: "edits"},
	transcript.Web:       {one: "web call", many: "web calls"},
	transcript.MCP:       {one: "MCP call", many: "MCP calls"},
	transcript.Subagents: {one: "subagent", many: "subagents"},
}

// fold is what the line of a run of calls says.
type fold struct {
	rows       []*transcript.Row
	calls      int
	attached   int // rows that are neither calls nor minor, such as a hook's text or a folded reply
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
		return plain.Count(f.attached, "notice")
	}
	return plain.Count(f.calls, "call")
}

// describe counts the rarest categories as "other" until it fits, so that the counts always add up.
func (f fold) describe(theme *widget.Theme, width int) string {
	if f.calls == 0 {
		return theme.UnlessBare(f.describeNotices(), f.name())
	}
	failures := ""
	if f.failed > 0 {
		failures = fmt.Sprintf(", %d failed", f.failed)
	}
	named := slices.DeleteFunc(slices.Clone(f.categories), func(c categoryCount) bool { return callNouns[c.category] == noun{} })
	if len(named) == 1 && named[0].calls == f.calls {
		return callNouns[named[0].category].count(f.calls) + failures
	}
	for ; len(named) > 0; named = named[:len(named)-1] {
		var parts []string
		others := f.calls
		for _, c := range named {
			parts = append(parts, callNouns[c.category].count(c.calls))
			others -= c.calls
		}
		if others > 0 {
			parts = append(parts, fmt.Sprint(others, " other"))
		}
		if text := f.name() + ": " + strings.Join(parts, ", ") + failures; len(text) <= width {
			return text
		}
	}
	return f.name() + failures
}

// describeNotices names the slash commands among them, which the user will remember.
func (f fold) describeNotices() string {
	var commands []string
	for _, row := range f.rows {
		if row.Source == "Command" && strings.HasPrefix(row.Label, "/") {
			commands = append(commands, row.Label)
		}
	}
	if len(commands) == 0 {
		return f.name()
	}
	return f.name() + ": " + strings.Join(commands, ", ")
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
	return theme.In(widget.TagInk(tag), render.Fit(tag.Word(), tagWidth)) + theme.In(ink, arrow+render.Fit(f.describe(theme, room), room)) + right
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
		name := theme.In(ink, render.Fit(theme.ShortRowName(row), nameWidth-1))
		lines = append(lines, " "+name+" "+label+theme.In(render.Faint, render.Right(row.Size(), sizeWidth)))
	}
	return theme.Title(f.name(), " · "+plain.Tokens(f.tokens)+" tokens"), lines
}
