package view

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

const mostHeavy = 20

// pack shows what fills the window. Its items are the heaviest rows.
type pack struct {
	rowView
	weights   []transcript.Weight
	heaviest  []*transcript.Row
	subagents subagentList
	opening   bool // a subagent's file is being read
}

func newPack(env Env) View {
	p := &pack{}
	p.init(env, func(i int) *transcript.Row { return p.heaviest[i] })
	return p
}

func (p *pack) Sync(bool) action.Action {
	if !p.seen.NewRows(p.Session) {
		return p.SyncDetail()
	}
	was := p.Row()
	p.weights = p.Session.Index.Weights()
	p.heaviest = p.Session.Index.Heaviest(mostHeavy)
	p.ResizeAround(len(p.heaviest), was)
	return action.Batch{p.Poll(), p.SyncDetail()}
}

// Poll looks at the subagents' files, which change while the session's own does not.
func (p *pack) Poll() action.Action { return p.subagents.reload(p.Session.Index) }

// MustWait keeps the keys that are meant for a subagent's rows from acting here.
func (p *pack) MustWait(tea.KeyMsg) bool { return p.opening }

func (p *pack) openSubagent() action.Action {
	p.opening = true
	path := p.subagents.agents[p.subagents.Cursor].Path
	return action.Background(func() action.Func {
		index, err := transcript.Open(path, nil)
		return func() action.Action {
			p.opening = false
			if err != nil {
				return action.Batch{action.Fail(err), action.DropTypedAhead{}}
			}
			return Push{View: newSubagent(p.env(), index), Over: p}
		}
	})
}

func (p *pack) Keys() widget.KeyMap {
	if p.subagents.Count == 0 || p.Zoomed {
		return p.rowView.Keys()
	}
	swap := widget.Binding{
		Keys: "left right h l", Label: "← →", Help: "between the heaviest rows and the companions", Hint: "companions",
		Do: action.Just(func() { p.Blurred = !p.Blurred }),
	}
	if !p.Blurred {
		return append(p.rowView.Keys(), swap)
	}
	swap.Hint = "heaviest"
	open := widget.Binding{Keys: "enter", Label: "Enter", Help: "open the subagent's rows", Hint: "open", Do: p.openSubagent}
	return append(widget.MoveKeys(&p.subagents), open, swap)
}

func (p *pack) TagKeys() widget.KeyMap {
	keys := p.rowView.TagKeys()
	if !p.Blurred {
		return keys
	}
	for i := range keys {
		keys[i].Do = action.Return(action.Warn("A subagent's report is a row in Turns; tag it there."))
	}
	return keys.WithoutHints()
}

func (p *pack) Mouse(m widget.Mouse) {
	line := m.Y - p.ListArea.Y - p.ListArea.Height - 1
	inSubagents := !p.Zoomed && m.X >= p.ListArea.X && line >= 0
	switch {
	case !inSubagents:
		p.Blurred = false
		p.rowView.Mouse(m)
	case m.Wheel != 0:
		p.subagents.MoveBy(m.Wheel)
	default:
		p.Blurred = p.subagents.Click(line)
	}
}

func (p *pack) Draw(width, height int) []string {
	if p.Zoomed {
		return p.DrawSplit(width, height, widget.Listing{})
	}
	const twoColumns = 72
	const weightsWidth = 34
	chart := max(0, min(height*2/5, 14))
	if width < twoColumns {
		chart = height / 3
	}
	top := append([]string{p.window(width)}, drawChart(p.Theme, p.Session, width, chart)...)
	room := height - len(top)
	if width >= twoColumns {
		left := max(weightsWidth, width/3)
		weights := append([]string{p.Theme.Rule(p.Theme.In(render.Bold, "Weight"), left-1)}, p.weightBars(left-1, room-1)...)
		lists := p.drawLists(widget.Area{X: left, Y: len(top), Width: width - left, Height: room})
		return append(top, render.Beside(weights, left, lists)...)
	}
	top = append(top, p.weightTable(width, room/3)...)
	return append(top, p.drawLists(widget.Area{Y: len(top), Width: width, Height: height - len(top)})...)
}

var sourceWords = map[client.Source]string{
	client.FromOverride:   "as you set it",
	client.FromVariable:   "from a variable",
	client.FromSettings:   "from the settings",
	client.FromCompaction: "from an earlier compaction",
	client.FromStatusLine: "from the status line",
	client.FromUsage:      "from the usage seen",
	client.Assumed:        "assumed",
}

func (p *pack) window(width int) string {
	s := p.Session
	text := fmt.Sprintf(" %d%% of the %s window", min(100, s.Index.Context*100/s.Limit.Window), plain.Tokens(s.Limit.Window))
	if s.Index.Context == 0 {
		text = " a window of " + plain.Tokens(s.Limit.Window)
	}
	if left := widget.PromptsLeft(s); left != "" && !widget.NewGauge(s, width).HasPromptsLeft {
		text += " · " + left
	}
	if source := " · limit " + sourceWords[s.Limit.Source]; render.Width(text+source) <= width {
		text += p.Theme.In(render.Faint, source)
	}
	return text
}

// mergeSmallest leaves count weights, which still add up.
func mergeSmallest(weights []transcript.Weight, count int) []transcript.Weight {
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
	weights := mergeSmallest(p.weights, height-1)
	largest := 1
	total := 0
	for _, w := range weights {
		largest = max(largest, w.Tokens)
		total += w.Tokens
	}
	for _, w := range weights {
		cells := (w.Tokens*(width-nameWidth-8) + largest - 1) / largest
		lines = append(lines, " "+render.Fit(string(w.Category), nameWidth)+render.Right(plain.Tokens(w.Tokens), 5)+" "+p.Theme.In(render.Blue, render.Repeat("▬", cells)))
	}
	return append(lines, p.Theme.In(render.Faint, " "+render.Fit("total", nameWidth)+render.Right(plain.Tokens(total), 5)))
}

func (p *pack) weightTable(width, height int) (lines []string) {
	for pair := range slices.Chunk(mergeSmallest(p.weights, 2*height), 2) {
		line := ""
		for _, w := range pair {
			line += render.Spread(" "+string(w.Category), p.Theme.In(render.Blue, plain.Tokens(w.Tokens))+" ", width/2)
		}
		lines = append(lines, line)
	}
	return lines
}

func (p *pack) drawLists(in widget.Area) []string {
	below := widget.Area{Width: in.Width}
	if p.subagents.Count > 0 {
		below.Height = 1 + min(p.subagents.Count, max(1, in.Height/3))
	}
	above := widget.Area{X: in.X, Y: in.Y + 1, Width: in.Width, Height: in.Height - 1 - below.Height}
	lines := p.DrawList(above, widget.Listing{
		Empty: "Nothing in the pack yet.",
		Item:  func(i, width int) []string { return []string{p.Line(i, width, "")} },
	})
	lines = append([]string{p.Theme.Rule(p.Theme.In(render.Bold, "Heaviest"), in.Width)}, render.Height(lines, above.Height)...)
	if below.Height > 0 {
		lines = append(lines, p.subagents.draw(p.Theme, below, p.Blurred, p.now())...)
	}
	return lines
}
