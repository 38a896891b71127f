package widget

import (
	"fmt"
	"strings"

	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
)

// Gauge says how near a session is to its next compaction, in as many words as fit a width.
type Gauge struct {
	text  string
	fill  float64
	width int
}

// NewGauge words the gauge of a session.
func NewGauge(s *live.Session, width int) Gauge {
	context := s.Index.Context
	limit := s.Limit
	g := Gauge{fill: limit.Fill(context), width: width}
	shortestBar := width / 6
	fits := func(text string) bool { return render.Width(text)+shortestBar+3 <= width }

	sizes := fmt.Sprintf("%d%% · %s of %s", limit.Percent(context), plain.Tokens(context), plain.Tokens(limit.Goal()))
	withGoal := sizes + " until " + limit.GoalName()
	left := promptsLeft(s)
	switch {
	case context == 0:
		g.text = "size unknown until the next reply"
	case left != "" && fits(withGoal+" · "+left):
		g.text = withGoal + " · " + left
	case fits(withGoal):
		g.text = withGoal
	case limit.Source == client.Assumed:
		g.text = sizes + " (assumed)"
	default:
		g.text = sizes
	}
	return g
}

// Draw is the bar with its words.
func (g Gauge) Draw(theme *Theme) string {
	const longestBar = 48
	bar := theme.Bar(FillInk(g.fill), g.fill, min(longestBar, g.width-render.Width(g.text)-3))
	share, rest, hasRest := strings.Cut(g.text, " · ")
	if hasRest {
		rest = " · " + rest
	}
	return " " + bar + " " + share + theme.In(render.Faint, rest)
}

// promptsLeft says how many more prompts will fit. It is empty when there is too little to go by.
func promptsLeft(s *live.Session) string {
	if s.TokensPerPrompt == 0 || s.Index.Context == 0 {
		return ""
	}
	left := (s.Limit.Goal() - s.Index.Context) / s.TokensPerPrompt
	switch {
	case left < 1:
		return "under 1 prompt left"
	case left > 99:
		return "over 99 prompts left"
	}
	return "about " + plain.Count(left, "prompt") + " left"
}
