package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// pack shows what fills the window. Its items are the heaviest rows.
type pack struct {
	pane
	weights  []transcript.Weight
	crew     crew
	heaviest []*transcript.Row
	seenRows int
}

func newPack(t *tab) *pack {
	p := &pack{}
	p.init(t, func(i int) *transcript.Row { return p.heaviest[i] })
	return p
}

const mostHeavy = 20

func (p *pack) settle() tea.Cmd {
	var cmd tea.Cmd
	if p.seenRows != p.t.rowsVersion {
		was := p.row()
		p.seenRows, p.weights, p.heaviest = p.t.rowsVersion, p.t.Index.Weights(), p.t.Index.Heaviest(mostHeavy)
		p.resizeAround(len(p.heaviest), was)
		cmd = p.refresh()
	}
	return tea.Batch(cmd, p.pane.settle())
}

// refresh looks at the subagents' files, which change while the session's own does not.
func (p *pack) refresh() tea.Cmd { return p.crew.refresh(p.t) }

func (p *pack) keys() []binding {
	if len(p.crew.agents) == 0 || p.zoomed {
		return p.pane.keys()
	}
	swap := binding{on("left", "right", "h", "l"), "← →", "between the heaviest rows and the companions", "companions", just(func() { p.blurred = !p.blurred })}
	if !p.blurred {
		return append(p.pane.keys(), swap)
	}
	swap.hint = "heaviest"
	return append(moveKeys(&p.crew), binding{on("enter"), "Enter", "open the subagent's rows", "open", func() tea.Cmd { return p.crew.open(p.t) }}, swap)
}

func (p *pack) tagKeys() []binding {
	keys := p.pane.tagKeys()
	for i := range keys {
		if p.blurred {
			keys[i].hint, keys[i].do = "", just(func() { p.a.warn("A subagent's report is a row in Turns; tag it there.") })
		}
	}
	return keys
}

func (p *pack) mouse(x, y, wheel int) {
	switch inCrew := !p.zoomed && x >= p.listArea.x && y > p.listArea.y+p.listArea.height; {
	case !inCrew:
		p.blurred = false
		p.pane.mouse(x, y, wheel)
	case wheel != 0:
		p.crew.by(wheel)
	default:
		p.blurred = p.crew.click(y - p.listArea.y - p.listArea.height - 1)
	}
}

func (p *pack) draw(width, height int) []string {
	if p.zoomed {
		return p.split(width, height, listing{})
	}
	const twoColumns, weightsWidth = 72, 34
	a := p.a
	chart := max(0, min(height*2/5, 14))
	if width < twoColumns {
		chart = height / 3
	}
	top := append([]string{p.window(width)}, a.trail(width, chart)...)
	room := height - len(top)
	if width >= twoColumns {
		left := max(weightsWidth, width/3)
		weights := append([]string{a.Rule(a.In(render.Bold, "Weight"), left-1)}, p.weightBars(left-1, room-1)...)
		return append(top, render.Beside(weights, left, p.rows(area{left, len(top), width - left, room}))...)
	}
	top = append(top, p.weightTable(width, room/3)...)
	return append(top, p.rows(area{0, len(top), width, height - len(top)})...)
}

var sourceWords = map[client.Source]string{
	client.FromOverride: "as you set it", client.FromVariable: "from a variable", client.FromSettings: "from the settings",
	client.FromCompaction: "from an earlier compaction", client.FromStatusLine: "from the status line",
	client.FromUsage: "from the usage seen", client.Assumed: "assumed",
}

func (p *pack) window(width int) string {
	limit := p.t.Limit
	text := fmt.Sprintf(" %d%% of the %s window", min(100, p.t.Index.Context*100/limit.Window), plain.Tokens(limit.Window))
	if p.t.Index.Context == 0 {
		text = " a window of " + plain.Tokens(limit.Window)
	}
	if left := p.a.promptsLeft(" · "); !strings.HasSuffix(p.a.gauge(), left) {
		text += left
	}
	if source := " · limit " + sourceWords[limit.Source]; render.Width(text+source) <= width {
		text += p.a.In(render.Faint, source)
	}
	return text
}

// fewest merges the smallest weights, so that those shown still add up.
func fewest(weights []transcript.Weight, count int) []transcript.Weight {
	if count < 1 || len(weights) <= count {
		return weights[:max(0, min(count, len(weights)))]
	}
	weights = slices.Clone(weights)
	slices.SortStableFunc(weights, func(a, b transcript.Weight) int { return b.Tokens - a.Tokens })
	rest := transcript.Weight{Category: "the rest"}
	for _, w := range weights[count-1:] {
		rest.Tokens += w.Tokens
	}
	return append(weights[:count-1], rest)
}

func (p *pack) weightBars(width, height int) (lines []string) {
	const nameWidth = 15
	weights, largest, total := fewest(p.weights, height-1), 1, 0
	for _, w := range weights {
		largest, total = max(largest, w.Tokens), total+w.Tokens
	}
	for _, w := range weights {
		cells := (w.Tokens*(width-nameWidth-8) + largest - 1) / largest
		lines = append(lines, " "+render.Fit(string(w.Category), nameWidth)+render.Right(plain.Tokens(w.Tokens), 5)+" "+p.a.In(render.Blue, render.Repeat("▬", cells)))
	}
	return append(lines, p.a.In(render.Faint, " "+render.Fit("total", nameWidth)+render.Right(plain.Tokens(total), 5)))
}

func (p *pack) weightTable(width, height int) (lines []string) {
	for pair := range slices.Chunk(fewest(p.weights, 2*height), 2) {
		line := ""
		for _, w := range pair {
			line += render.Spread(" "+string(w.Category), p.a.In(render.Blue, plain.Tokens(w.Tokens))+" ", width/2)
		}
		lines = append(lines, line)
	}
	return lines
}

func (p *pack) rows(in area) []string {
	a, crewHeight := p.a, 0
	if count := len(p.crew.agents); count > 0 {
		crewHeight = 1 + min(count, max(1, in.height/3))
	}
	heavy := area{in.x, in.y + 1, in.width, in.height - 1 - crewHeight}
	lines := p.drawList(heavy, listing{empty: "Nothing in the pack yet.", item: func(i, width int) []string {
		return []string{p.line(i, width, "")}
	}})
	lines = append([]string{a.Rule(a.In(render.Bold, "Heaviest"), in.width)}, render.Height(lines, heavy.height)...)
	if crewHeight > 0 {
		lines = append(lines, p.crew.drawAgents(a, in.width, crewHeight, p.blurred)...)
	}
	return lines
}
