package instance

import (
	"cmp"
	"strconv"
	"strings"

	"clamp/transcript/internal/claude"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// Measured on the client; docs/setup.md has the results.
const (
	shortWindow   = 200_000
	smallestAuto  = 100_000
	defaultAuto   = 400_000 // the auto-compact window of a long-window model
	longWindow    = 1_000_000
	reserve       = 33_000
	outputReserve = 20_000
	countSlack    = 2000 // the client's own count runs a little apart from usage

	lastWithFullAuto = "2.1.328"
	firstWithDefault = "2.1.358"
)

// Clues are what has been seen of a session's limits. They are stored, so that
// a hook can use what the app saw, and the other way round.
type Clues struct {
	Model      string     `json:"model,omitempty"`
	Version    string     `json:"version,omitempty"`
	Window     int        `json:"window,omitempty"`      // as the status line reported it for Model
	Variables  *Variables `json:"variables,omitempty"`   // of the client, as a hook saw them
	AutoBefore int        `json:"auto_before,omitempty"` // the size at the last automatic compaction
	Survived   int        `json:"survived,omitempty"`    // the largest size that set off none
	Threshold  int        `json:"threshold,omitempty"`   // where the client has told the plugin that it will compact

	stated row.Limit // by a transcript, which says so each time that it is read
}

// WithGlance adds what the ends of a transcript tell.
func WithGlance(c Clues, g index.Glance) Clues {
	c.stated = index.LimitIn(g)
	return c.WithModel(g.Model, g.Version)
}

// WithModel notes the session's model. What was seen under another no longer holds.
func (c Clues) WithModel(model, version string) Clues {
	// The status line names the model itself, where replies may name an alias.
	alias := c.Window > 0 && mayBeAlias(model, c.Model)
	if model != "" && !alias && model != strings.TrimSuffix(c.Model, longSuffix) {
		if c.Model != "" && c.Model != model {
			c.Window = 0
			c.AutoBefore = 0
			c.Survived = 0
			c.Threshold = 0
		}
		c.Model = model
	}
	c.Version = cmp.Or(version, c.Version)
	return c
}

// WithIndex adds what a transcript tells.
func (c Clues) WithIndex(x *index.Index) Clues {
	c = c.WithModel(x.Model, x.Version)
	c.stated = index.LimitOf(x)
	since := 0
	for i := len(x.Compactions) - 1; i >= 0; i-- {
		if k := x.Compactions[i]; k.Auto && !mayBeForIdleness(k) {
			c.AutoBefore = k.Before
			since = i
			break
		}
	}
	if !x.Partial {
		c.Survived = 0
	}
	for i := len(x.Trail) - 2; i >= 0 && x.Trail[i].Compactions >= since; i-- {
		if x.Trail[i].Compactions == x.Trail[i+1].Compactions {
			c.Survived = max(c.Survived, x.Trail[i].Tokens)
		}
	}
	return c
}

// mayBeForIdleness reports whether a compaction could be the one that the client runs on a large
// session before its cache expires. That says nothing of the size at which a context is full.
func mayBeForIdleness(k *index.Compaction) bool {
	return index.FollowedPause(k) && k.Before >= shortWindow-countSlack
}

// Source says how a limit is known.
type Source string

// The sources, the strongest first.
const (
	FromTranscript Source = "transcript"
	FromOverride   Source = "override"
	FromPlugin     Source = "plugin"
	FromVariable   Source = "variable"
	FromFlag       Source = "flag"
	FromSettings   Source = "settings"
	FromCompaction Source = "compaction"
	FromStatusLine Source = "statusline"
	FromUsage      Source = "usage"
	Assumed        Source = "assumed"
)

// Limit is a session's window, and the size at which it compacts by itself.
type Limit struct {
	Window     int
	CompactsAt int // 0 when automatic compaction is off
	Source     Source
}

// Goal is what a gauge counts toward.
func (l Limit) Goal() int { return cmp.Or(l.CompactsAt, l.Window) }

// GoalName says what happens at the goal, and whether that is a guess.
func (l Limit) GoalName() string {
	switch {
	case l.CompactsAt == 0:
		return "a full window"
	case l.Source == Assumed:
		return "auto-compact (assumed)"
	}
	return "auto-compact"
}

// Fill is the share of the way to the goal, at most 1.
func (l Limit) Fill(context int) float64 { return min(1, float64(context)/float64(l.Goal())) }

// Percent is Fill in whole percent, rounded down.
func (l Limit) Percent(context int) int { return min(100, context*100/l.Goal()) }

// SmallestWindow is the least that an override can be.
const SmallestWindow = reserve + 1000

// Facts are all that decides a limit.
type Facts struct {
	Clues
	Settings Settings
	Own      Variables // clamp's, which stand in until a hook has seen the client's
	Peak     int       // the largest context seen
	Override int       // the auto-compact window, as the user states it
}

// Limit works the limit out from the strongest fact at hand.
func (f Facts) Limit() Limit {
	if f.stated.CompactsAt > 0 {
		return Limit{Window: f.stated.Window, CompactsAt: f.stated.CompactsAt, Source: FromTranscript}
	}
	if f.Override > 0 {
		return Limit{Window: f.Override, CompactsAt: f.Override - reserve, Source: FromOverride}
	}
	f.Model = f.Settings.realModel(f.Model)
	env := cmp.Or(f.Variables, &f.Own).under(f.Settings.Env)
	window := f.window(env)
	auto, source := f.autoWindow(env)
	auto = min(auto, window)
	percent, _ := strconv.ParseFloat(env.Percent, 64)
	switch {
	case isOn(env.NoAuto), isOn(env.NoCompact):
		return Limit{Window: window, CompactsAt: 0, Source: FromVariable}
	case env.Flag == flagOff:
		return Limit{Window: window, CompactsAt: 0, Source: FromFlag}
	case f.Settings.autoCompactOff():
		return Limit{Window: window, CompactsAt: 0, Source: FromSettings}
	case percent > 0 && percent <= 100:
		auto = cmp.Or(auto, window)
		return Limit{
			Window:     window,
			CompactsAt: min(auto-reserve, int(float64(auto-outputReserve)*percent/100)),
			Source:     FromVariable,
		}
	case f.trustsThreshold():
		return Limit{Window: max(window, f.Threshold+reserve), CompactsAt: f.Threshold, Source: FromPlugin}
	case auto > 0:
		return Limit{Window: window, CompactsAt: auto - reserve, Source: source}
	case window == f.statedWindow(env):
		return Limit{Window: window, CompactsAt: window - reserve, Source: FromVariable}
	}
	return f.inferred(window)
}

// trustsThreshold is false where the client's own figure is known to be wrong.
// It is also wrong under a percentage, which Limit takes first.
func (f Facts) trustsThreshold() bool {
	return f.Threshold > 0 && !f.waitsForRefusal() && f.Survived <= f.Threshold+countSlack
}

// waitsForRefusal is true for the models that are known to compact only once the API refuses a request.
func (f Facts) waitsForRefusal() bool {
	known := strings.HasPrefix(f.Model, "claude-sonnet-4-5") || f.Model == "claude-opus-4-6[1m]"
	return known && !claude.Older(f.Version, firstWithDefault)
}

// autoWindow is the auto-compact window that the user has chosen, or 0.
func (f Facts) autoWindow(env Variables) (int, Source) {
	if tokens := parseWindow(env.Window); tokens > 0 {
		return max(tokens, smallestAuto), FromVariable
	}
	if env.Flag != "" {
		tokens := parseWindow(env.Flag)
		if tokens < smallestAuto {
			tokens *= 1000 // the flag takes 200 for 200k, and refuses a window that small
		}
		return tokens, FromFlag
	}
	for _, tokens := range []int{f.Settings.Models[strings.TrimSuffix(f.Model, longSuffix)].AutoCompactWindow, f.Settings.AutoCompactWindow} {
		if tokens >= smallestAuto {
			return tokens, FromSettings
		}
	}
	return 0, FromSettings
}

// statedWindow is CLAUDE_CODE_MAX_CONTEXT_TOKENS where the client heeds it, or 0.
func (f Facts) statedWindow(env Variables) int {
	tokens, _ := strconv.Atoi(env.MaxContext)
	custom := isCustom(f.Model) && !strings.HasSuffix(f.Model, longSuffix)
	heeded := custom || isOn(env.NoCompact)
	if !heeded || tokens < SmallestWindow {
		return 0
	}
	return tokens
}

// unknownToClient reports whether the client takes the model for one with a long window, and uses all of that.
func (f Facts) unknownToClient() bool {
	return isCustom(f.Model) && !claude.Older(f.Version, firstWithDefault)
}

func (f Facts) window(env Variables) int {
	mayBeLong := !isOn(env.NoLongWindow)
	switch {
	case f.Window >= SmallestWindow:
		return f.Window
	case f.statedWindow(env) > 0:
		return f.statedWindow(env)
	case f.Peak > shortWindow+outputReserve, f.Survived > shortWindow, f.Peak > shortWindow && mayBeLong:
		return max(longWindow, f.Peak)
	case mayBeLong && longWindowModel().MatchString(f.Model), mayBeLong && f.unknownToClient():
		return longWindow
	}
	return shortWindow
}

// inferred takes the client's default, unless what happened in the session rules it out.
func (f Facts) inferred(window int) Limit {
	usual := window - reserve
	sure := true
	if window > defaultAuto && claude.Older(lastWithFullAuto, f.Version) && !f.unknownToClient() {
		usual = defaultAuto - reserve
		sure = !claude.Older(f.Version, firstWithDefault)
	}
	if f.waitsForRefusal() {
		usual = window
		sure = false
	}
	points := []int{usual, longWindow - reserve, defaultAuto - reserve, shortWindow - reserve}
	if f.AutoBefore > f.Survived {
		for _, point := range points {
			if point > f.Survived && point <= f.AutoBefore+countSlack && point <= window {
				return Limit{Window: window, CompactsAt: point, Source: FromCompaction}
			}
		}
		return Limit{Window: max(window, f.AutoBefore), CompactsAt: f.AutoBefore, Source: FromCompaction}
	}
	switch {
	case f.Survived >= usual && window >= longWindow && f.Survived < window-reserve:
		return Limit{Window: window, CompactsAt: window - reserve, Source: FromUsage}
	case f.Window > 0 && sure && f.Survived < usual:
		return Limit{Window: window, CompactsAt: usual, Source: FromStatusLine}
	case f.Survived >= usual:
		return Limit{Window: window, CompactsAt: window, Source: Assumed}
	}
	return Limit{Window: window, CompactsAt: usual, Source: Assumed}
}
