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
	attached   int // rows that are neither calls nor minor, such as a remark between calls
	failed     int
	tokens     int
	tagged     int
	tag        tags.Kind // of the tagged rows, if they all have the same
	hasNote    bool
	suggested  tags.Kind       // for one of the rows
	edited     []string        // the names of files
	categories []categoryCount // the most frequent first
}

type categoryCount struct {
	category transcript.Category
	calls    int
}

// foldCache saves going through the rows of every fold on screen at each key.
type foldCache struct {
	seen        live.Seen
	suggestions int
	untagged    map[foldKey]fold // until the rows change
	tagged      map[foldKey]fold // until anything changes
}

type foldKey struct {
	first *transcript.Row
	rows  int
}

func (c *foldCache) of(s *live.Session, rows []*transcript.Row) fold {
	if c.seen.NewRows(s) {
		c.untagged = map[foldKey]fold{}
	}
	if c.seen.AnyChange(s) || c.suggestions != len(s.Suggestions()) {
		c.tagged = map[foldKey]fold{}
		c.suggestions = len(s.Suggestions())
	}
	key := foldKey{first: rows[0], rows: len(rows)}
	if _, known := c.untagged[key]; !known {
		c.untagged[key] = newFold(rows)
	}
	if _, known := c.tagged[key]; !known {
		c.tagged[key] = c.untagged[key].withTags(s)
	}
	return c.tagged[key]
}

func newFold(rows []*transcript.Row) fold {
	f := fold{rows: rows}
	for _, row := range rows {
		f.tokens += row.Tokens
		if !isMinor(row) {
			f.addRow(row)
		}
	}
	slices.SortStableFunc(f.categories, func(a, b categoryCount) int { return cmp.Compare(b.calls, a.calls) })
	return f
}

// withTags adds the tags of the fold's rows, and what is suggested for them.
func (f fold) withTags(s *live.Session) fold {
	suggestions := s.Suggestions()
	for _, row := range f.rows {
		if !isMinor(row) {
			f.addTag(s.Tag(row.ID))
			f.suggested = cmp.Or(f.suggested, suggestions[row.ID].Kind)
		}
	}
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
	} else if row.Category() == transcript.Edits {
		f.addEdited(row.Label[strings.LastIndexAny(row.Label, `/\`)+1:])
	}
	i := slices.IndexFunc(f.categories, func(c categoryCount) bool { return c.category == row.Category() })
	if i < 0 {
		i = len(f.categories)
		f.categories = append(f.categories, categoryCount{category: row.Category()})
	}
	f.categories[i].calls++
}

func (f *fold) addEdited(name string) {
	const most = 12 // more never fit on a line
	if len(f.edited) < most && !slices.Contains(f.edited, name) {
		f.edited = append(f.edited, name)
	}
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
		return plain.Count(f.attached, "message")
	}
	return plain.Count(f.calls, "call")
}

// describe counts the calls, and names the edited files if there is room.
func (f fold) describe(theme *widget.Theme, width int) string {
	const roomForAName = 14
	text := f.countCalls(width)
	if len(f.edited) == 0 || theme.Bare || len(text)+roomForAName > width {
		return text
	}
	return text + " · " + strings.Join(f.edited, ", ")
}

// countCalls counts the rarest categories as "other" until it fits, so that the counts always add up.
func (f fold) countCalls(width int) string {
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

// cells is the fold's line.
func (f fold) cells(theme *widget.Theme, arrow string) widget.Cells {
	c := widget.Cells{
		Tag:       f.wholeTag(),
		Suggested: f.suggested,
		Name:      arrow + " Work",
		NameInk:   render.Blue,
		Label:     func(width int) string { return f.describe(theme, width) },
		LabelInk:  render.Faint,
		Size:      plain.Tokens(f.tokens),
	}
	if f.rows[0].State == transcript.Rewound {
		c.Warnings = " rewound"
	}
	if f.tagged > 0 && c.Tag == tags.None {
		c.Facts = fmt.Sprint(" ", f.tagged, " ", cmp.Or(f.tag.Word(), "tags"))
	}
	if f.hasNote {
		c.Facts += " *"
	}
	return c
}

// panel lists the calls, and what was said between them.
func (f fold) panel(theme *widget.Theme, in widget.Area) widget.Panel {
	const nameWidth = 8
	const sizeWidth = 6
	panel := widget.Panel{Title: theme.In(render.Blue, f.name()) + theme.In(render.Faint, " · "+plain.Tokens(f.tokens)+" tokens")}
	major := slices.DeleteFunc(slices.Clone(f.rows), isMinor)
	if left := len(major) - in.Height; left > 0 {
		panel.Status = fmt.Sprint(left, " earlier")
		major = major[left:] // the newest say how the work ended, or what goes on now
	}
	room := in.Width - nameWidth - sizeWidth - 2
	for _, row := range major {
		ink := widget.SpeakerInk(row)
		if row.Failed {
			ink = render.Yellow
		}
		name := theme.In(ink, render.Fit(theme.ShortRowName(row), nameWidth-1))
		label := theme.UnlessBare(widget.Label(row, room), render.Fit(string(row.Kind), room))
		panel.Lines = append(panel.Lines, " "+name+" "+label+theme.In(render.Faint, render.Right(row.Size(), sizeWidth)))
	}
	return panel
}
